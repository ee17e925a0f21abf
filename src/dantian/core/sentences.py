"""The working of a ruling, as data.

Text is made from it only after a view has filtered it, so every name and figure says whose it is.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from dantian.core.numbers import shown
from dantian.core.state import Sheet


class Name(NamedTuple):
    """A character, under the name they had at the time."""

    owner: str
    label: str


class Figure(NamedTuple):
    """A value that only those who may see `field` of `owner` get to read."""

    owner: str
    field: str
    value: int | Fraction | str


class Words(NamedTuple):
    """Our own sentence, with a `{}` for each value. Users' text goes in the values only."""

    template: str
    values: tuple["Value", ...] = ()


Value: TypeAlias = Name | Figure | Words | int | Fraction | str
"""A bare number or string is out in the open, like a die on the table."""

Tone = Literal["plain", "flag", "reminder"]


class Step(NamedTuple):
    """One sentence of a ruling. A viewer gets it whole or not at all."""

    rule: str
    words: Words
    tone: Tone
    paragraph: int
    speaker: str | None


def words(template: str, *values: Value | Sheet) -> Words:
    """A sentence or a piece of one. A sheet stands for its character's name."""
    return Words(template, tuple(map(_as_value, values)))


def _as_value(value: Any) -> Value:
    # Quicker than `isinstance`, which pydantic makes costly for all that is not a model.
    return Name(value.id, value.name) if Sheet in type(value).__mro__ else value


def figure(sheet: Sheet, field: str, value: int | Fraction | str) -> Figure:
    """Marks a value as `sheet`'s own, so that it is hidden whenever that field is."""
    return Figure(sheet.id, field, value)


def listed(values: Iterable[Value | Sheet], last: str = "and") -> Words:
    """`a, b and c`."""
    items = list(values)
    if len(items) < 2:
        return words("{}" * len(items), *items)
    return words(", ".join(["{}"] * (len(items) - 1)) + f" {last} {{}}", *items)


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 die`, `3 dice`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def owned(sentence: Words) -> Iterator[Name | Figure]:
    """Every name and figure in a sentence."""
    for value in sentence.values:
        if isinstance(value, Words):
            yield from owned(value)
        elif isinstance(value, Name | Figure):
            yield value


def spell(value: Value) -> str:
    """The text of a value, with nothing held back."""
    if isinstance(value, str):
        return value
    if isinstance(value, Words):
        return _pattern(value.template) % tuple(map(spell, value.values))
    if isinstance(value, Name):
        return value.label
    return spell(value.value) if isinstance(value, Figure) else shown(value)


@lru_cache(maxsize=1024)
def _pattern(template: str) -> str:
    """Not `str.format`, which would let an imported template reach into its values."""
    return template.replace("%", "%%").replace("{}", "%s")
