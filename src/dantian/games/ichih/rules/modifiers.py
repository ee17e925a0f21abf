"""Modifiers: their levels, and the names that a table gives them."""

from collections.abc import Mapping
from typing import Annotated, Any

from dantian.games.ichih.elements import titled
from dantian.games.ichih.spells import HIGHEST_LEVEL, MODIFIERS, Modifier
from dantian.games.ichih.state import IChihAct, IChihState
from dantian.kit import (
    MISS,
    Choice,
    Cursor,
    Definition,
    Help,
    Illegal,
    Many,
    Mark,
    Phrase,
    Rule,
    Slot,
    Text,
    Whole,
    key,
    listed,
)

LEVELS = Rule(
    "ichih.modifiers",
    Mark.READING,
    "A Modifier adds one success for each level (`modifier-successes`), once for the whole spell. "
    "The text shows this only for Continuance 1, a scene.",
)
NAMED_LEVELS = Rule(
    "ichih.modifier-levels",
    Mark.CONTEXT,
    "The Modifiers are Continuance, Abundance, Circumstances, Domain, Harm and Form. No "
    "Continuance is a turn, 1 a scene and 4 ten days. We do not know what the other levels mean: "
    "give the number, or have the GM name them with `modifier`.",
)

_NUMBER = Whole(0, HIGHEST_LEVEL)
_NAME = Phrase(expects="a name for the level")


class Level(Phrase):
    """A Modifier's level, as a number or by the table's name for it."""

    widget = "number"
    whole_cell = False

    def __init__(self, modifier: Modifier) -> None:
        super().__init__(modifier, expects="a level", known_first=True)

    def read(self, cursor: Cursor) -> Any:
        number = _NUMBER.read(cursor)
        if number is not MISS or cursor.text.startswith("-", cursor.at):
            return number
        return super().read(cursor)

    def write(self, value: int | str) -> str:
        return super().write(value) if isinstance(value, str) else str(value)


class _NamedLevel(Slot):
    """`4 ten days`."""

    expects = "a level and its name, such as 4 ten days"

    def read(self, cursor: Cursor) -> Any:
        start, level = cursor.at, _NUMBER.read(cursor)
        name = MISS if level is MISS else _NAME.read(cursor)
        if name is MISS:
            cursor.at = start
            return MISS
        return level, name

    def write(self, value: tuple[int, str]) -> str:
        level, name = value
        return f"{level} {(Text() if any(map(str.isdigit, name)) else _NAME).write(name)}"


class NameLevels(Definition):
    """Name the levels of a Modifier, as your book has them. This replaces its earlier names."""

    verb = "modifier"
    example = "modifier continuance: 0 a turn, 1 a scene, 4 ten days"
    name: Annotated[Modifier, Choice(MODIFIERS)]
    levels: Annotated[
        tuple[tuple[int, str], ...], Many(_NamedLevel()), Help("Each number with its name")
    ]

    def check(self, act: IChihAct) -> None:
        if len({_bare(name) for _, name in self.levels}) < len(self.levels):
            raise Illegal(NAMED_LEVELS, "One name stands for two levels.").hint(
                "Give each its own."
            )


def names(state: IChihState, modifier: str) -> Mapping[int, str]:
    """What the table calls each level of a Modifier."""
    found = NameLevels.find(state, modifier)
    return dict(found.levels) if found else {}


def level_of(state: IChihState, modifier: Modifier, level: int | str) -> int:
    if isinstance(level, int):
        return level
    known = names(state, modifier)
    for number, name in known.items():
        if _bare(name) == _bare(level):
            return number
    raise Illegal(NAMED_LEVELS, '{} has no level called "{}".', titled(modifier), level).hint(
        "Give {}.", listed(["its number", *known.values()], "or")
    )


def duration(state: IChihState, continuance: int) -> str:
    """Completes `It lasts …`."""
    return names(state, "continuance").get(continuance, f"for Continuance {continuance}")


def _bare(name: str) -> str:
    return key(name).removeprefix("a ").removeprefix("an ")
