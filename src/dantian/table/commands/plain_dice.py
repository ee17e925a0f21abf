"""Plain dice: any roll that a game's rules do not call for."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from dantian.core import limits
from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.refusal import Illegal
from dantian.core.rules import LIMITS, Mark, Rule
from dantian.language.cursor import Cursor
from dantian.language.slots import MISS, Help, Labelled, Slot
from dantian.language.word_slots import Text

PLAIN_DICE = Rule(
    "table.dice",
    Mark.READING,
    "`roll 2d6+3` rolls plain dice in any game. `4d6kh3` keeps the highest three, `2d20kl1` the "
    "lowest one, and `8d10>=7` counts successes. In a game that rolls d10s, bare d10s mean its own "
    "roll, so add a purpose: `roll 4d10 for the weather`. Such a roll cannot be taken back.",
)

_MOST_SIDES = 1000
_POOL = (
    r"(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%)"
    r"(?: ?(?P<keep>keep (?:highest |lowest )?|kh|kl|k)(?P<kept>\d{0,3}))?"
    r"(?: ?(?P<test>>=|>) ?(?P<target>\d{1,9}))?"
)
_TERM = re.compile(rf" ?(?P<sign>[-+]?) ?(?:{_POOL}|(?P<flat>\d{{1,9}}))", re.ASCII)
_ANY_POOL = re.sub(r"\?P<\w+>", "?:", _POOL)
_SUM = re.compile(rf"(?i){_ANY_POOL}(?: ?[-+] ?(?:{_ANY_POOL}|\d{{1,9}}))*(?![\w%])", re.ASCII)
_BARE_TENS = r"\d*d10(?!\d| *(?:[-+>]|k|for\b))"


class _Sum(Slot):
    expects = "dice such as 2d6+3"

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(_SUM)
        return found[0].lower() if found else MISS


class RollDice(Command):
    """Roll plain dice: 2d6+3, 4d6kh3 to keep the highest three, 8d10>=7 to count successes."""

    verb = "roll"
    by = "anyone"
    talks = open_to_players = True
    claims = re.compile(rf"(?i)(?!{_BARE_TENS})\d*d[\d%]")
    example = "roll 2d6+3 for the weather"
    dice: Annotated[str, _Sum(), Help("Such as 2d6+3, 4d6kh3 or 8d10>=7")]
    for_: Annotated[str, Text(prose=False), Labelled(), Help("What it decides")] = ""

    def decide(self, act: AnyAct) -> None:
        rolls_tens = any(command.verb == self.verb for command in act.game.commands)
        if rolls_tens and re.fullmatch(_BARE_TENS, self.dice) and not self.for_:
            raise Illegal(PLAIN_DICE, "Bare d10s mean a character's own roll here.").hint(
                "Say who rolls, or what for: roll {} for the weather", self.dice
            )
        terms = list(_TERM.finditer(self.dice))
        if sum(int(term["count"] or 1) for term in terms if term["sides"]) > limits.DICE:
            raise Illegal(LIMITS, "A roll holds at most {} dice.", str(limits.DICE)).hint(
                "Use fewer."
            )
        shown, values = zip(*_rolled(act, terms), strict=True)
        who = act.me if act.speaker else str(act.seat)
        why = self.for_ and f" for {self.for_}"
        working = " ".join(shown).removeprefix("+ ")
        act.say(
            PLAIN_DICE, "{} rolls {}{}: {} = {}.", who, self.dice, why, working, f"{sum(values):,}"
        )


def _rolled(act: AnyAct, terms: list[re.Match[str]]) -> Iterator[tuple[str, int]]:
    """Each term as it is shown, and what it adds."""
    for term in terms:
        shown, value = _pool(act, term) if term["sides"] else (term["flat"], int(term["flat"]))
        yield (f"− {shown}", -value) if term["sign"] == "-" else (f"+ {shown}", value)


def _pool(act: AnyAct, term: re.Match[str]) -> tuple[str, int]:
    count, sides = int(term["count"] or 1), int(term["sides"].replace("%", "100"))
    keep = int(term["kept"] or 1) if term["keep"] else count
    if not (1 <= keep <= count and 2 <= sides <= _MOST_SIDES):
        raise Illegal(PLAIN_DICE, "{} cannot be rolled.", term[0].strip(" +-")).hint(
            "A die has 2 to {} sides. Roll at least one, and keep from one to all.",
            f"{_MOST_SIDES:,}",
        )
    faces = act.roll(count, sides=sides)
    lowest = "l" in (term["keep"] or "")
    kept = sorted(range(count), key=faces.__getitem__, reverse=not lowest)[:keep]
    shown = " ".join(str(face) if at in kept else f"({face})" for at, face in enumerate(faces))
    if not term["test"]:
        return f"[{shown}]", sum(faces[at] for at in kept)
    least = int(term["target"]) + (term["test"] == ">")
    return f"[{shown}] at {least} or more", sum(faces[at] >= least for at in kept)
