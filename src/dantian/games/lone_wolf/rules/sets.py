"""Sets: equal faces, written as their Rank and then their Facing."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Final, Literal, TypeAlias

from dantian.games.lone_wolf.state import Fighter
from dantian.kit import MISS, Cursor, Mark, Rule, Scope, Slot, Unreadable

SETS = Rule(
    "lone-wolf.sets",
    Mark.CONTEXT,
    "Dice that show the same face form a Set. Its Rank is their count, and its Facing is that "
    "face, from 0 to 9. A lone die is Rank 1.",
)
SET_VALUE = Rule(
    "lone-wolf.set-value",
    Mark.READING,
    "A Set is worth 10 × Rank + Facing, so three 7s are `37`. Using it spends its dice, rolled "
    "ones before held ones, and a part of a Set may be used. `best` names the highest Set, or in "
    "a defence the smallest that is enough.",
)

RANK = 10
"""What a Rank is worth. It is the notation of Sets, so no house rule can change it."""
BEST: Final = "best"
Pick: TypeAlias = int | Literal["best"]


class SetSlot(Slot):
    """A Set as its value, `37`, as its dice, `3x7`, or as `best`."""

    expects = "a Set, such as 37"
    _PATTERN = re.compile(r"[0-9]{1,4}(?=[ ,;]|$)")
    _RANK_AND_FACING = re.compile(r"([1-9][0-9]{0,2}) ?[xX×] ?(10|[0-9])(?=[ ,;]|$)")

    def read(self, cursor: Cursor) -> Any:
        if cursor.keyword({BEST: True}, 1):
            return BEST
        if spelt := cursor.match(self._RANK_AND_FACING):
            return RANK * int(spelt[1]) + int(spelt[2]) % 10
        found = cursor.match(self._PATTERN)
        if found is None:
            return MISS
        value = int(found[0])
        if value < RANK:
            raise Unreadable(SET_VALUE, "A Set is its Rank, then its Facing.").hint(
                "A lone {} is {}.", value, RANK + value
            )
        return value

    def suggest(self, scope: Scope) -> Iterable[str]:
        return (BEST,)


def held_dice(fighter: Fighter) -> list[int]:
    return [item for item in fighter.held if isinstance(item, int)]


@lru_cache(maxsize=4096)
def sets_in(facings: tuple[int, ...]) -> tuple[int, ...]:
    """The whole Sets among some dice, best first."""
    values = [RANK * facings.count(facing) + facing for facing in set(facings)]
    return tuple(sorted(values, reverse=True))


def sets_of(fighter: Fighter) -> tuple[int, ...]:
    """With held dice joined in."""
    return sets_in((*fighter.dice, *held_dice(fighter)) if fighter.held else fighter.dice)


def usable(fighter: Fighter) -> list[int]:
    """Every Set that could be used, parts included, best first."""
    return list(_parts_of(sets_of(fighter)))


@lru_cache(maxsize=4096)
def _parts_of(wholes: tuple[int, ...]) -> tuple[int, ...]:
    parts = [part for whole in wholes for part in range(whole, RANK - 1, -RANK)]
    return tuple(sorted(parts, reverse=True))


def has(fighter: Fighter, value: int) -> bool:
    rank, facing = divmod(value, RANK)
    return fighter.dice.count(facing) + fighter.held.count(facing) >= rank


def without(fighter: Fighter, value: int) -> tuple[tuple[int, ...], tuple[int | str, ...]]:
    """The rolled dice and the Focus slots once that Set is spent."""
    rank, facing = divmod(value, RANK)
    dice, held = list(fighter.dice), list(fighter.held)
    for _ in range(rank):
        (dice if facing in dice else held).remove(facing)
    return tuple(dice), tuple(held)


def in_hand(fighter: Fighter) -> str:
    """`47, 23, 10`."""
    return ", ".join(map(str, sets_of(fighter))) or "none"
