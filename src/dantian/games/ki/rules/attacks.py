"""Attacks: melee and ki, paid in budget and stamina."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated, ClassVar

from dantian.games.ki.rules import budget, figures, hiding, posts
from dantian.games.ki.state import ZERO, Deed, Fighter, Incoming, KiAct
from dantian.games.ki.techniques import MELEE
from dantian.kit import (
    Character,
    Command,
    Exact,
    Help,
    Illegal,
    Labelled,
    Mark,
    Number,
    Refusal,
    Rule,
    Words,
    counted,
    figure,
    openly,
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
STATED_SPEED = Rule(
    "ki.stated-speed",
    Mark.READING,
    "An attack may state its speed as the game writes it, `300 @ 750`. That changes nothing, and "
    "a wrong speed is refused.",
)


_IN_WORDS = {2: "two posts", 3: "three posts", 4: "four posts", 5: "five posts"}


def opponent(act: KiAct, name: str) -> Fighter:
    bout, target, another = posts.require_bout(act), act.named(name), "Name another fighter."
    if target.id == act.speaker:
        raise Illegal(TARGETS, "{} cannot be their own target.", target).hint(another)
    if target.id not in bout.order:
        raise Illegal(TARGETS, "{} is not in this bout.", target).hint(
            "The GM can say: add {}", target
        )
    if not target.standing:
        raise Illegal(TARGETS, "{} is already {}.", target, target.state).hint(another)
    return target


def pay(act: KiAct, cost: Fraction, way_out: str, rule: Rule = STAMINA) -> None:
    me = act.me
    if cost > me.stamina:
        why = "That costs {} stamina, and {} has {}."
        raise Illegal(PAYING, why, cost, me, me.stamina).hint(way_out)
    if cost:
        act.adjust(rule, me, "stamina", me.stamina - cost)


def throw(act: KiAct, target: Fighter, attack: Incoming) -> Callable[[], Words]:
    """Makes an attack wait on its target, and gives its notation."""
    act.change(target, incoming=(*act.state.cast[target.id].incoming, attack))
    return partial(hiding.notation, act.state, attack, target)


class Adjustable(Command):
    bonus: Annotated[Exact, Number(), Labelled(), Help("Extra damage, agreed at the table")] = ZERO
    penalty: Annotated[Exact, Number(), Labelled(), Help("Less damage, agreed at the table")] = ZERO
    speed: Annotated[Exact | None, Number(), Labelled("@", "speed"), Help("To have it checked")] = (
        None
    )

    def checked(self, attack: Incoming) -> Incoming:
        if self.speed is not None and self.speed != attack.speed:
            why = "This attack flies at {}, not {}."
            raise Illegal(STATED_SPEED, why, attack.speed, self.speed).hint(
                "Correct it, or leave it out."
            )
        return attack

    def adjusted(self, act: KiAct, amount: Fraction) -> Fraction:
        if not (self.bonus or self.penalty):
            return amount
        total = max(ZERO, amount + self.bonus - self.penalty)
        terms = map(openly, (amount, self.bonus, self.penalty, total))
        act.flag(ADJUSTED, "{} + bonus {} − penalty {} = {}.", *terms)
        return total


class Attack(Adjustable):
    told: ClassVar[str]
    target: Annotated[str, Character()]
    amount: budget.Asked = None

    def decide(self, act: KiAct) -> None:
        me, target = posts.act_with(act, Deed.ATTACK), opponent(act, self.target)
        amount, left = budget.asked(act, self.amount, "Attack in the next one.")
        if not amount:
            raise Illegal(AMOUNT, "An attack needs an amount above 0.").hint("To do nothing, pass.")
        if amount > left:
            raise _too_much(act, amount, left)
        budget.spend(act, amount)
        attack = Incoming(
            attacker=me.id,
            attack=self.verb,
            amount=self.adjusted(act, amount),
            speed=hiding.apparent_speed(act.rules, act.me),
            melee=self.verb in MELEE,
        )
        shown = throw(act, target, self.checked(attack))
        act.say(ATTACKS, "{} {} {}: {}.", me, self.told, target, shown)
        act.gist("{} {} {}, {}.", me, self.told, target, openly(attack.amount))
        if me.post.pl != figures.pl(me) or Deed.LOWER in me.post.did:
            level = figure(me, "pl", figures.post_pl(me))
            act.say(budget.TIMING, "This post goes by PL {}.", level)
        pay(act, figures.attack_cost(me, amount), "Use no more than that pays for.")
        if amount < left:
            budget.say_what_is_left(act)
        else:
            hiding.warn(act, "A whole budget")


def _too_much(act: KiAct, amount: Fraction, left: Fraction) -> Refusal:
    me, refusal = act.me, budget.exceeded(act, amount, left)
    for length, reach in enumerate(figures.charges(act.rules, None, figures.pl(me)), 1):
        if reach >= amount and not (me.post.used or me.charge):
            spelt = _IN_WORDS.get(length) or counted(length, "post")
            return refusal.hint("Use {}, or charge for {} to reach {}.", left, spelt, reach)
    return refusal.hint("Use {}.", left)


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
