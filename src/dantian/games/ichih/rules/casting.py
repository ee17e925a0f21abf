"""Casting: paying for a spell, to roll it once or as a ritual."""

from typing import Annotated, TypeVar

from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.rules import book, fortunes, pricing, receipt, rolls
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.state import Caster, Casting, Handful, IChihAct
from dantian.kit import (
    Character,
    Command,
    Flag,
    Help,
    Illegal,
    Labelled,
    Mark,
    Rule,
    Whole,
    counted,
    figure,
    limits,
    listed,
    spell,
    words,
)

CASTING = Rule(
    "ichih.cast",
    Mark.READING,
    "`cast` pays the Yugen and allows one roll. Too little Yugen is refused, a caster works one "
    "spell at a time, failure refunds nothing, and there is no partial effect.",
)
RITUAL = Rule(
    "ichih.ritual",
    Mark.READING,
    "`ritual` pays the Yugen once and adds up successes over as many rolls as it takes "
    "(`ritual-rolls`), or until it is abandoned. A botch ends it and loses all that it gathered. "
    "We lack the book's own ritual rule.",
)
RITUAL_TIME = Rule(
    "ichih.ritual-time",
    Mark.CONTEXT,
    "A roll of a ritual takes a minute (`ritual-minutes`), or an hour (`long-ritual-minutes`) "
    "where the successes needed exceed the pool by more than 10 (`long-ritual-gap`). The GM can "
    "veto a ritual for lack of time. This is one chronicle's house rule.",
)
HOPELESS = Rule(
    "ichih.hopeless",
    Mark.READING,
    "A casting that no dice could satisfy is refused before anything is paid.",
)
ADJUSTMENTS = Rule(
    "ichih.adjustments",
    Mark.READING,
    "`bonus` and `penalty` add and remove dice; `easier` and `harder` shift the difficulty. On "
    "`cast` or `ritual` they hold for every roll, and on `roll` or `test` for that line alone. A "
    f"pool has from 1 to {limits.DICE} dice.",
)

P = TypeVar("P", bound=Handful)
_Dice = Annotated[int, Whole(0, limits.DICE), Labelled()]
_Steps = Annotated[int, Whole(0, 10), Labelled()]


class DiceCommand(Command):
    """A command that takes one-off changes to the dice."""

    bonus: Annotated[_Dice, Help("More dice")] = 0
    penalty: Annotated[_Dice, Help("Fewer dice")] = 0
    easier: Annotated[_Steps, Help("A lower difficulty")] = 0
    harder: Annotated[_Steps, Help("A higher difficulty")] = 0

    def needs_approval(self) -> bool:
        return bool(self.bonus or self.easier)

    def adjusted(self, dice: P) -> P:
        pool = dice.pool + self.bonus - self.penalty
        if not 1 <= pool <= limits.DICE:
            raise Illegal(ADJUSTMENTS, "That makes {}.", receipt.dice(max(0, pool))).hint(
                "A pool has from 1 to {} dice: change it with bonus or penalty.", limits.DICE
            )
        return dice.but(pool=pool, difficulty=dice.difficulty + self.harder - self.easier)

    def say_adjustments(self, act: IChihAct, before: Handful) -> None:
        after, me = self.adjusted(before), act.me
        if self.bonus or self.penalty:
            terms = _terms((self.bonus, "+ {} bonus"), (self.penalty, "− {} penalty"))
            act.say(ADJUSTMENTS, "Dice: {}.", me.secret(f"{before.pool} {terms} = {after.pool}"))
        if self.harder or self.easier:
            terms = _terms((self.harder, "+ {} harder"), (self.easier, "− {} easier"))
            working = f"{before.difficulty} {terms} = {after.difficulty}"
            act.say(ADJUSTMENTS, "Difficulty: {}.", me.secret(working))
            if (kept := pricing.bounded(act.rules, after.difficulty)) != after.difficulty:
                act.say(pricing.BOUNDS, "It is kept at {}.", me.secret(kept))


def _terms(*terms: tuple[int, str]) -> str:
    return " ".join(template.format(amount) for amount, template in terms if amount)


def unpaid(rules: IChihRules, price: Price, *, ritual: bool = True) -> Casting:
    """The casting that a price would begin, as yet on nobody."""
    is_long = price.needed - price.pool.dice > rules.long_ritual_gap
    minutes = rules.long_ritual_minutes if is_long else rules.ritual_minutes
    return Casting(
        spell=price.spell,
        target="",
        ritual=ritual,
        element=price.element,
        needed=price.needed,
        pool=price.pool.dice,
        difficulty=price.raw_difficulty,
        minutes=minutes if ritual else 0,
    )


def rolls_allowed(rules: IChihRules, begun: Casting) -> int | None:
    return rules.ritual_rolls if begun.ritual else 1


def rule_of(begun: Casting) -> Rule:
    return RITUAL if begun.ritual else CASTING


def time_of(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    units = [counted(count, unit) for count, unit in ((hours, "hour"), (rest, "minute")) if count]
    return " ".join(units) or "no time"


def spend_willpower(act: IChihAct, rule: Rule = rolls.WU_TAN_ROLLS) -> None:
    me, cost = act.me, act.rules.willpower_cost
    if not rolls.sure_successes(act.rules, me):
        has = figure(me, "willpower", me.willpower)
        raise Illegal(rolls.WILLPOWER, "{} has {} Willpower, and it takes {}.", me, has, cost).hint(
            "Leave out willpower."
        )
    act.adjust(rule, me, "willpower", me.willpower - cost)


class BeginSpell(DiceCommand):
    """What `cast` and `ritual` have in common."""

    spell: book.PlanOrName = ""
    on: Annotated[str | None, Character(), Labelled("on", "at"), Help("If not yourself")] = None

    def casting(self, rules: IChihRules, price: Price) -> Casting:
        """What it would begin, before any adjustment."""
        return unpaid(rules, price)

    def decide(self, act: IChihAct) -> None:
        me = act.me
        if me.casting:
            raise Illegal(CASTING, "{} is already working a spell.", me).hint(
                "Roll for it, or abandon it."
            )
        target = act.named(self.on) if self.on else me
        price = book.quote(act, self.spell)
        plain = self.casting(act.rules, price)
        begun = self.adjusted(plain).but(target=target.id)
        _require_yugen(me, price)
        _require_hope(act.rules, me, begun)

        rule, deed = rule_of(begun), "begins a ritual" if begun.ritual else "casts a spell"
        on = "" if target is me else words(" on {}", target)
        act.say(rule, "{} {}{}.", me, deed, on)
        name = f"{price.spell.name}, " if price.spell.name else ""
        paid = f": {name}{price.yugen} Yugen, {receipt.successes(begun.needed)} needed"
        act.gist("{} {}{}{}.", me, deed, on, me.secret(paid, otherwise=""))
        act.say(rule, "It is {}.", me.secret(price.spell.title))
        act.adjust(rule, me, "yugen", me.yugen - price.yugen)
        if begun.willpower:
            spend_willpower(act)
        self.say_adjustments(act, plain)
        task = receipt.task(begun.needed, begun.pool, pricing.bounded(act.rules, begun.difficulty))
        act.say(rule, "It needs {}.", me.secret(task))
        if begun.ritual:
            act.say(RITUAL_TIME, "Each roll takes {}.", me.secret(time_of(begun.minutes)))
        claims = fortunes.left_after(me, price.counted)
        if spent := spell(listed(str(claim) for claim in me.claims if claim not in claims)):
            act.say(fortunes.CLAIMS, "It uses up the {}.", me.secret(spent))
        act.change(
            me, plan=price.spell, casting=begun, gathered=0, outcome="pending", claims=claims
        )


def _require_yugen(me: Caster, price: Price) -> None:
    if me.yugen < price.yugen:
        has = figure(me, "yugen", me.yugen)
        raise Illegal(
            CASTING, "It costs {} Yugen, and {} has {}.", me.secret(price.yugen), me, has
        ).hint("Say advise to look for cheaper spells, or gain more Yugen.")


def _require_hope(rules: IChihRules, me: Caster, begun: Casting) -> None:
    best, allowed = rolls.most_successes(rules, begun.pool), rolls_allowed(rules, begun)
    if best is None or allowed is None:
        return
    points = rolls.sure_successes(rules, me)
    most = best * allowed + (min(points, allowed) if begun.ritual else begun.willpower)
    source = counted(allowed, "roll") if begun.ritual else "one roll"
    short = begun.needed - most
    if short <= 0:
        return
    ways = [] if begun.ritual else ["work it as a ritual"]
    if short == 1 and points and not (begun.ritual or begun.willpower):
        ways.append("cast willpower")
    ways.append("say advise for Fortunes and smaller spells")
    working = (
        f"It needs {receipt.successes(begun.needed)}, and {source} of {receipt.dice(begun.pool)} "
        f"can give {most} at most: {short} short."
    )
    raise Illegal(HOPELESS, "{}", me.secret(working)).hint("You can {}.", listed(ways, "or"))


class Cast(BeginSpell):
    """Pay for your plan, or a spell from your book, to roll it once."""

    verb = "cast"
    example = "Yan: cast on Mei willpower"
    willpower: Annotated[bool, Flag(), Help("Spend a point for one sure success")] = False

    def casting(self, rules: IChihRules, price: Price) -> Casting:
        return unpaid(rules, price, ritual=False).but(willpower=self.willpower)


class Ritual(BeginSpell):
    """Pay for your plan, or a spell from your book, to gather successes over many rolls."""

    verb = "ritual"
    example = "Yan: ritual"
