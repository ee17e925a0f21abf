"""The dice of a roll, as typed or as pasted from another roller."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from dantian.core.refusal import Illegal, Unreadable
from dantian.core.rules import LANGUAGE
from dantian.language.cursor import Cursor
from dantian.language.slots import MISS, Face, Many

_END = r"(?=[ ,;]|$)"
_POOL = re.compile(rf"([0-9]{{0,3}})d10(?:{_END}|(?=[:(\[]))", re.IGNORECASE)
_ITEM = r"[*~_`]*+[0-9]++(?:[x×][0-9]++)?[*~_`]*+"
_LIST = re.compile(
    # In a post, the last `]` of `[[roll [7, 3]]]` is lost to the brackets round the line.
    rf"[\[({{]? *+({_ITEM}(?:[ ,+/|-]++{_ITEM})*)(?: *+[\])}}])?(?: *+= *+{_ITEM})?{_END}"
)
_FACES = re.compile(r"(?:([0-9]+)[x×])?([0-9]+)")


class RealDice(Many):
    """All the dice of a roll: `7 7 3`, `[7, 7, 3]`, `2x7 3`, `773`, or `3d10` to have them rolled.

    What only the size of the pool can settle stays text, until the rule asks for the `faces`.
    """

    def __init__(self) -> None:
        super().__init__(Face())

    def read(self, cursor: Cursor) -> Any:
        if pool := cursor.match(_POOL):
            cursor.take(":")
        listed = cursor.match(_LIST)
        if listed is None:
            return [f"{int(pool[1] or 1)}d10"] if pool else MISS
        if cursor.match(_POOL):
            raise Unreadable(LANGUAGE, "The dice are given twice.").hint("Give them once.")
        run = listed[1]
        if run.isdigit() and run != "10":
            return [run] if "10" in run else _one_by_one(run)
        faces = []
        for count, face in _FACES.findall(run):
            if (face != "10" and len(face) > 1) or len(count) > 2:
                raise Unreadable(LANGUAGE, "No die shows {}.", face[:40]).hint("Use 0 to 10.")
            faces += [int(face) or 10] * int(count or 1)
        return faces or MISS

    @staticmethod
    def given(dice: Sequence[int | str]) -> bool:
        """Whether any faces were given."""
        return any(str(die).isdigit() for die in dice)

    @staticmethod
    def faces(
        dice: Sequence[int | str],
        pool: int,
        *,
        sides: int = 10,
        due: Callable[[Sequence[int]], int] | None = None,
    ) -> tuple[int, ...]:
        """The faces that were given, or none if the referee is to roll.

        `due` says how many faces there must be, if some of them bring more dice.
        """
        texts = [die for die in dice if isinstance(die, str)]
        if not texts:
            return tuple(map(int, dice))
        if len(dice) > 1:
            raise Illegal(LANGUAGE, "{} stands for the whole roll.", texts[0]).hint(
                "Give it alone."
            )
        if texts[0].isdigit():  # a 10 in it is one die or two
            apart = _one_by_one(texts[0])
            joined = _one_by_one(texts[0].replace("10", "0"))
            return tuple(joined if len(joined) == (due(joined) if due else pool) else apart)
        if texts[0] != (asked := f"{pool}d{sides}"):
            raise Illegal(LANGUAGE, "This roll is {}, not {}.", asked, texts[0]).hint(
                "Leave out the dice, and the right number is rolled."
            )
        return ()


def _one_by_one(run: str) -> list[int]:
    return [int(digit) or 10 for digit in run]
