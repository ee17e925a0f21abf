"""The working of a ruling, as data.

Text is made from it only after a view has filtered it, so every name and figure says whose it is.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from dantian.core.numbers import shown
from dantian.core.state import Sheet

_new = tuple.__new__
"""Makes a named tuple at half the cost, which a search pays at every step."""


class Name(NamedTuple):
    """A character, under the name they had at the time."""

    owner: str
    label: str


class Figure(NamedTuple):
    """A value that only those who may see `field` of `owner` get to read."""

    owner: str
    field: str
    value: int | Fraction | str
    otherwise: "Value | None" = None
    """What the others read in its place. Without it, they lose the sentence."""


class Open(NamedTuple):
    """A number that everyone may read, like a die on the table."""

    value: int | Fraction


class Words(NamedTuple):
    """Our own sentence, with a `{}` for each value. Users' text goes in the values only."""

    template: str
    values: tuple["Value", ...] = ()


Value: TypeAlias = Name | Figure | Open | Words | int | Fraction | str
"""A bare number is only for those who know all about everyone whom its sentence names."""

Tone = Literal["plain", "flag", "reminder", "gist"]


class Step(NamedTuple):
    """One sentence of a ruling. A viewer gets it whole or not at all."""

    rule: str
    words: Words
    tone: Tone
    paragraph: int
    speaker: str | None


def words(template: str, *values: Value | Sheet) -> Words:
    """A sentence or a piece of one. A sheet stands for its character's name."""
    # Quicker than `isinstance`, which pydantic makes costly for all that is not a model.
    held: Any = values
    told = [_new(Name, (v.id, v.name)) if Sheet in type(v).__mro__ else v for v in held]
    return _new(Words, (template, tuple(told)))


def figure(
    sheet: Sheet, field: str, value: int | Fraction | str, *, otherwise: Value | None = None
) -> Figure:
    """Marks a value as `sheet`'s own, so that it is hidden whenever that field is."""
    return _new(Figure, (sheet.id, field, value, otherwise))


def openly(number: int | Fraction) -> Open:
    """Marks a number as one that gives no secret away."""
    return Open(number)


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
    if isinstance(value, (Figure, Open)):
        return spell(value.value)  # in the first format, a figure can hold an open number
    return shown(value)


@lru_cache(maxsize=1024)
def _pattern(template: str) -> str:
    """Not `str.format`, which would let an imported template reach into its values."""
    return template.replace("%", "%%").replace("{}", "%s")
