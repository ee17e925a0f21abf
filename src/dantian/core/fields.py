"""The named values of a character, as `expect`, `set`, `spend` and `gain` know them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple


class Field(NamedTuple):
    name: str
    read: Callable[[Any, Any], int | Fraction | str]
    """From the state and the sheet."""
    write: Callable[[Any, Any, Any], object] | None = None
    """From the act, the sheet and the value. None for a value that is derived."""
    kind: Literal["whole", "amount", "chance", "word"] = "whole"
    words: tuple[str, ...] = ()
    """What a word field can be set to."""
    spendable: bool = False
    """A player may `spend` and `gain` it."""
    aliases: tuple[str, ...] = ()


def stored(name: str, **details: Any) -> Field:
    """The field for a value that the sheet holds under the same name."""
    attribute = name.replace(" ", "_")
    return Field(
        name,
        lambda _, sheet: getattr(sheet, attribute),
        lambda act, sheet, value: act.change(sheet, **{attribute: value}),
        **details,
    )
