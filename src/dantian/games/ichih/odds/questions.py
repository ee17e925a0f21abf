"""What the odds calculator can be asked about casting rolls."""

from typing import Annotated

from dantian.games.ichih.house_rules import Botch, Tens
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.ichih.rules import receipt
from dantian.kit import (
    Chart,
    Choice,
    Fact,
    Flag,
    Help,
    Labelled,
    Model,
    OrNone,
    Panel,
    Part,
    Question,
    Whole,
    chance,
    counted,
    limits,
    outcome_chart,
    shown,
)

_Dice = Annotated[int, Whole(0, limits.DICE), Labelled()]
_Needed = Annotated[int, Whole(1, 10_000), Labelled(), Help("The successes needed")]


class _Pool(Question):
    game = "I Chih"
    dice: Annotated[_Dice, Help("The pool")] = 8
    difficulty: Annotated[int, Whole(2, 10), Labelled(), Help("The least face that succeeds")] = 7
    needed: _Needed = 3

    @property
    def title(self) -> str:
        return f"{receipt.dice(self.dice)} at difficulty {self.difficulty}"


class _Variants(Model):
    botch: Annotated[Botch, Choice(Botch), Labelled(), Help("The rule for botches")] = "original"
    tens: Annotated[Tens, Choice(Tens), Labelled(), Help("The rule for 10s")] = "plain"


class NetSuccesses(_Variants, _Pool):
    """Successes less 1s in one casting roll."""

    verb, example = "net-successes", "net-successes 8 7, needed 3"
    willpower: Annotated[bool, Flag(), Help("Spend a point of Willpower")] = False

    def answer(self) -> list[Panel]:
        attempt = Attempt(**dict(self))
        once = attempt.once()
        parts = (
            Fact(f"Chance of {self.needed:,} or more", chance(once.success)),
            Fact("Chance to botch", chance(once.botch)),
            outcome_chart("Net successes", attempt.nets()),
        )
        return [Panel(self.title, parts)]


class _Lasting(_Pool):
    needed: _Needed = 12
    rolls: Annotated[
        int | None, OrNone(Whole(1, 10_000)), Labelled(), Help("The most rolls allowed")
    ] = None
    willpower: Annotated[_Dice, Help("Points to spend, one on each of the first rolls")] = 0


class Ritual(_Variants, _Lasting):
    """Gathering successes over several rolls before a botch."""

    verb, example = "ritual", "ritual 8 7 12, botch revised"

    def answer(self) -> list[Panel]:
        attempt = Attempt(**dict(self))
        course = attempt.ritual()
        ends = [("success", course.success), ("botch", course.botch)]
        if self.rolls:
            ends.append(("out of rolls", course.unfinished))
        parts: list[Part] = [
            Fact("Chance to finish", chance(course.success)),
            Fact("Average rolls until it ends", shown(round(course.rolls, 2))),
            Chart("How it ends", tuple(ends)),
        ]
        if self.dice * self.needed <= 600 and self.needed <= 40:  # each row is a count of its own
            step = int(course.rolls) // 6 + 1
            lengths = range(step, min(self.rolls or 10**4, 2 * int(course.rolls) + 2) + 1, step)
            within = {n: attempt._replace(rolls=n).ritual() for n in lengths if n <= 100}
            rows = tuple((counted(n, "roll"), each.success) for n, each in within.items())
            parts += [Chart("Finished within", rows)] if rows else []
        title = f"A ritual of {receipt.successes(self.needed)}"
        return [Panel(title, tuple(parts), self.title)]


QUESTIONS = NetSuccesses, Ritual
