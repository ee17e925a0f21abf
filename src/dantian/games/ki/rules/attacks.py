"""Attacks: melee and ki, paid in budget and stamina."""

from fractions import Fraction
from math import ceil
from typing import Annotated, ClassVar

from dantian.games.ki.rules import figures, hiding, posts
from dantian.games.ki.state import ZERO, Fighter, Incoming, KiAct
from dantian.kit import (
    Amount,
    Character,
    Command,
    Exact,
    Help,
    Illegal,
    Labelled,
    Mark,
    Number,
    Quantity,
    Refusal,
    Rule,
    counted,
    figure,
)

ATTACKS = Rule(
    "ki.attacks",
    Mark.TEXT,
    "A plain attack is melee (`punch`, `kick`, `strike`) or ki (`blast`, `stream`), and flies at "
    "the attacker's speed.",
)
AMOUNT = Rule(
    "ki.attack-amount",
    Mark.READING,
    "An attack's amount is above 0. With none given, it takes all that is left of the budget.",
)
STAMINA = Rule("ki.stamina", Mark.TEXT, "An attack drains its amount from the attacker's stamina.")
PAYING = Rule(
    "ki.paying",
    Mark.READING,
    "Stamina is paid when the attack is thrown, hit or miss. One that cannot be paid is refused.",
)
TARGETS = Rule(
    "ki.targets", Mark.READING, "A target is another fighter who still stands in the same bout."
)
ADJUSTED = Rule(
    "ki.bonus",
    Mark.READING,
    "`bonus N` or `penalty N` on an attack changes its damage once, for a circumstance that the "
    "table agrees on. It changes neither budget nor stamina, and is flagged.",
)

MELEE = ("punch", "kick", "strike")
BASIC = (*MELEE, "blast", "stream")


def opponent(act: KiAct, name: str) -> Fighter:
    bout, target = posts.require_bout(act), act.named(name)
    if target.id == act.speaker:
        raise Illegal(TARGETS, "{} cannot be their own target.", target).hint(
            "Name another fighter."
        )
    if target.id not in bout.order:
        raise Illegal(TARGETS, "{} is not in this bout.", target).hint(
            "The GM can say: add {}", target
        )
    if not target.standing:
        raise Illegal(TARGETS, "{} is already {}.", target, target.state).hint(
            "Name another fighter."
        )
    return target


def require_stamina(act: KiAct, cost: Fraction, way_out: str) -> None:
    me = act.me
    if cost > me.stamina:
        raise Illegal(
            PAYING,
            "That costs {} stamina, and {} has {}.",
            cost,
            me,
            figure(me, "stamina", me.stamina),
        ).hint(way_out)


def pay(act: KiAct, cost: Fraction, rule: Rule = STAMINA) -> None:
    if cost:
        act.adjust(rule, act.me, "stamina", act.me.stamina - cost)


def throw(act: KiAct, target: Fighter, attack: Incoming) -> None:
    act.change(target, incoming=(*act.state.cast[target.id].incoming, attack))


class Adjustable(Command):
    bonus: Annotated[Exact, Number(), Labelled(), Help("Extra damage, agreed at the table")] = ZERO
    penalty: Annotated[Exact, Number(), Labelled(), Help("Less damage, agreed at the table")] = ZERO

    def adjusted(self, amount: Fraction) -> Fraction:
        return (
            max(ZERO, amount + self.bonus - self.penalty) if self.bonus or self.penalty else amount
        )

    def flag_adjustment(self, act: KiAct, amount: Fraction) -> None:
        if self.bonus or self.penalty:
            template = "{} + bonus {} − penalty {} = {}."
            act.flag(ADJUSTED, template, amount, self.bonus, self.penalty, self.adjusted(amount))


class Attack(Adjustable):
    told: ClassVar[str]
    target: Annotated[str, Character()]
    amount: Annotated[
        Amount | None,
        Quantity(),
        Help("A figure or a share of PL; by default, all the budget left"),
    ] = None

    def decide(self, act: KiAct) -> None:
        me = posts.start_acting(act, "mixed", "attack")
        target, left = opponent(act, self.target), figures.left(act.rules, me)
        amount = left if self.amount is None else worked_out(self.amount, figures.post_pl(me))
        if not left:
            raise posts.nothing_left(me).hint("Attack in the next one.")
        if not amount:
            raise Illegal(AMOUNT, "An attack needs an amount above 0.").hint("To do nothing, pass.")
        if amount > left:
            raise _too_much(act, amount, left)
        require_stamina(act, amount, "Use no more than that.")
        posts.use_budget(act, amount)
        attack = Incoming(
            attacker=me.id,
            attack=self.verb,
            amount=self.adjusted(amount),
            speed=hiding.apparent_speed(act.rules, act.me),
            melee=self.verb in MELEE,
        )
        act.say(ATTACKS, "{} {} {}: {}.", me, self.told, target, attack.notation)
        if me.post.pl != figures.pl(me) or "lower" in me.post.did:
            level = figure(me, "pl", figures.post_pl(me))
            act.say(posts.BUDGET_TIMING, "This post goes by PL {}.", level)
        throw(act, target, attack)
        pay(act, amount)
        if amount < left:
            posts.say_what_is_left(act)
        self.flag_adjustment(act, amount)


def worked_out(amount: Amount, whole: Fraction) -> Fraction:
    """A figure as it was typed, or a share of `whole`, rounded."""
    return figures.rounded(amount.of(whole)) if amount.share else amount.value


def _too_much(act: KiAct, amount: Fraction, left: Fraction) -> Refusal:
    me, rules, level = act.me, act.rules, figures.pl(act.me)
    refusal, most = posts.over_budget(act, amount), figure(me, "budget", left)
    if me.post.used or me.charge or amount > rules.charge_cap * level:
        return refusal.hint("Use {}.", most)
    further = max(0, ceil((amount / level - rules.natural_charge) / rules.charge_rate))
    reach = figures.rounded(
        level * min(rules.charge_cap, rules.natural_charge + further * rules.charge_rate)
    )
    spelled = {1: "two posts", 2: "three posts", 3: "four posts", 4: "five posts"}
    length = spelled.get(further) or counted(further + 1, "post")
    return refusal.hint(
        "Use {}, or charge for {} to reach {}.", most, length, figure(me, "charge", reach)
    )


class Punch(Attack):
    """Attack with a fist."""

    verb, told, example = "punch", "punches", "Ren: punch Mara 10%"


class Kick(Attack):
    """Attack with a foot."""

    verb, told, example = "kick", "kicks", "Ren: kick Mara 400"


class Strike(Attack):
    """Attack with any other blow."""

    verb, told, example = "strike", "strikes", "Ren: strike Mara"


class Blast(Attack):
    """Throw a burst of ki."""

    verb, told, example = "blast", "blasts", "Ren: move; blast Mara 20%"


class Stream(Attack):
    """Send a beam of ki."""

    verb, told, example = "stream", "sends a stream at", "Ren: stream Mara 300"
