"""Rolling: gathering successes until the spell works or is lost."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from dantian.games.ichih.rules import casting, effects, pricing, receipt, rolls
from dantian.games.ichih.rules.casting import CASTING, RITUAL, RITUAL_TIME, DiceCommand
from dantian.games.ichih.rules.rolls import TEN, Throw
from dantian.games.ichih.state import Caster, Casting, IChihAct, Outcome
from dantian.kit import Command, Flag, Help, Illegal, Mark, NothingToDo, RealDice, Rule, counted

ROLLING = Rule(
    "ichih.roll",
    Mark.READING,
    "`roll` rolls the pool, or takes real dice: one face for each, then any re-rolled 10s. `roll "
    "until done` goes on until the ritual ends, pausing after about fifty rolls; with `willpower` "
    "it spends a point on each roll while any is left.",
)

_LONGEST_RULING = 300
"""Sentences. Counting these bounds a whole line, however many commands it joins."""


def under_way(caster: Caster) -> Casting:
    if caster.casting is None:
        raise NothingToDo(CASTING, "{} is not working a spell.", caster).hint(
            "Say cast or ritual first."
        )
    return caster.casting


class Roll(DiceCommand):
    """Roll for the spell that you are working, or enter real dice."""

    verb = "roll"
    example = "Yan: roll 7 8 9 10 7 2 3 1"
    dice: Annotated[tuple[int | str, ...], RealDice(), Help("Real dice; else they are rolled")] = ()
    willpower: Annotated[bool, Flag(), Help("Spend a point for one sure success")] = False
    until_done: Annotated[bool, Flag(), Help("Keep rolling until the ritual ends")] = False

    def decide(self, act: IChihAct) -> None:
        begun = under_way(act.me)
        real = RealDice.given(self.dice)
        if real and self.until_done:
            raise Illegal(ROLLING, "Real dice are entered one roll at a time.").hint(
                "Leave out the dice, or until done."
            )
        self.say_adjustments(act, begun)
        act.say(ROLLING, "{} {}.", act.me, "enters real dice" if real else "rolls")
        self._once(act, willpower=self.willpower)
        while self.until_done and act.me.casting:
            act.paragraph()
            if len(act.steps) >= _LONGEST_RULING:
                act.flag(ROLLING, "{}'s ritual is not done yet. Roll again to go on.", act.me)
                return
            # How many rolls it took would tell others of a hidden pool.
            act.say(ROLLING, "{} {}.", act.me, act.me.secret("rolls"))
            affordable = rolls.sure_successes(act.rules, act.me) > 0
            self._once(act, willpower=self.willpower and affordable)

    def _once(self, act: IChihAct, *, willpower: bool) -> None:
        begun = under_way(act.me)
        shifted = self.adjusted(begun)
        difficulty = pricing.bounded(act.rules, shifted.difficulty)
        if willpower and not begun.willpower:
            casting.spend_willpower(act)
        willpower = willpower or begun.willpower
        throw = throw_dice(act, shifted.pool, difficulty, self.dice, willpower=willpower)
        _gather(act, begun.but(rolls=begun.rolls + 1), throw, until_done=self.until_done)


def throw_dice(
    act: IChihAct, pool: int, difficulty: int, typed: Sequence[int | str], *, willpower: bool
) -> Throw:
    """Rolls a pool, or takes the real dice that were entered, and tells what they come to."""
    entered = RealDice.faces(typed, pool, due=partial(rolls.dice_due, act.rules, pool))
    faces = act.roll(pool, entered)
    while (due := rolls.dice_due(act.rules, pool, faces)) != len(faces):
        if entered:
            again = ", counting one more for each 10" if due > pool else ""
            wanted = act.me.secret(receipt.dice(due) + again)
            raise Illegal(ROLLING, "The roll takes {}, not {}.", wanted, len(entered)).hint(
                "Enter a face for each, or leave the dice out."
            )
        faces += act.roll(due - len(faces))
    throw = rolls.read(act.rules, faces, difficulty, willpower=willpower)
    _tell(act, faces, pool, difficulty, throw)
    if willpower:
        act.say(rolls.WILLPOWER, "Willpower adds {}.", act.me.secret("a sure success"))
    return throw


def _faces(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _tell(act: IChihAct, faces: Sequence[int], pool: int, difficulty: int, throw: Throw) -> None:
    secret = act.me.secret
    act.say(rolls.SUCCESSES, "{}.", secret(f"At difficulty {difficulty}: {_faces(faces[:pool])}"))
    if faces[pool:]:
        act.say(rolls.TENS, "The 10s roll again: {}.", secret(_faces(faces[pool:])))
    if act.rules.tens == "double" and TEN in faces:
        act.say(rolls.TENS, "Each {} counts twice.", secret(TEN))
    text = f"Successes: {_faces(throw.hits)}" if throw.hits else "No successes"
    if throw.ones:
        ones = "a 1 cancels" if throw.ones == 1 else f"{throw.ones} ones cancel"
        text += f"; {ones} {'the ' + _faces(throw.cancelled) if throw.hits else 'nothing'}"
    act.say(rolls.SUCCESSES, "{}.", secret(text))


def _gather(act: IChihAct, begun: Casting, throw: Throw, *, until_done: bool) -> None:
    old = act.me.gathered
    me = act.change(act.me, casting=begun, gathered=0 if throw.botched else old + throw.gain)
    rule, allowed = casting.rule_of(begun), casting.rolls_allowed(act.rules, begun)
    if not throw.botched:
        total = f"{old} + {throw.gain} = {me.gathered}" if begun.ritual else str(me.gathered)
        act.say(rule, "That makes {}.", me.secret(f"{total} of the {begun.needed} needed"))
    score = f"{receipt.successes(me.gathered)} of the {begun.needed} needed"
    if throw.botched or (until_done and me.gathered < begun.needed and begun.rolls != allowed):
        act.gist("")
    else:
        after = f", after {counted(begun.rolls, 'roll')}" if begun.rolls > 1 else ""
        act.gist("{} rolls{}.", me, me.secret(f": {score}{after}", otherwise=""))
    if begun.ritual:
        spent = casting.time_of(begun.rolls * begun.minutes)
        act.say(RITUAL_TIME, "Time spent: {}.", me.secret(spent))
    if throw.botched:
        act.flag(rolls.BOTCH, "A botch! {}'s spell is lost.", _close(act, me, "botch"))
        if old:
            act.flag(RITUAL, "So is what it gathered: {}.", me.secret(receipt.successes(old)))
    elif me.gathered >= begun.needed:
        succeed(act, me)
    elif allowed is not None and begun.rolls >= allowed:
        if begun.ritual:
            act.say(RITUAL, "A ritual here has {}.", me.secret(counted(allowed, "roll")))
        act.paragraph()
        act.say(rule, "{}'s spell fails.", _close(act, me, "failure"))


def succeed(act: IChihAct, caster: Caster) -> None:
    begun = under_way(caster)
    act.paragraph()
    act.say(casting.rule_of(begun), "{}'s spell works.", _close(act, caster, "success"))
    bearer = act.state.cast.get(begun.target)
    if bearer is None or bearer.benched:
        act.flag(effects.EFFECTS, "Its target has left, so {}'s spell has no effect.", caster)
    else:
        effects.begin(act, caster, bearer, begun.spell)


def _close(act: IChihAct, caster: Caster, outcome: Outcome) -> Caster:
    return act.change(caster, casting=None, outcome=outcome)


class Abandon(Command):
    """Give up the spell that you are working. Its Yugen is gone."""

    verb = "abandon"
    example = "Yan: abandon"

    def decide(self, act: IChihAct) -> None:
        rule = casting.rule_of(under_way(act.me))
        me = _close(act, act.me, "failure")
        act.say(rule, "{} abandons the spell. Nothing is refunded.", me)
