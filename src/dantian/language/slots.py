"""Slots are the field types of commands. Each owns its parsing, printing, completion and widget."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, get_args

from dantian.core.amounts import AMOUNT, UNSPACED_AMOUNT, Amount, read_amount
from dantian.core.numbers import typed
from dantian.core.refusal import Unreadable
from dantian.core.rules import AMOUNTS, LIMITS
from dantian.core.sentences import listed, spell
from dantian.language.cursor import Cursor, Scope

MISS: Any = object()
"""What `Slot.read` gives when its kind of value is not next."""


class Slot:
    """Reads one value at a cursor. It raises a refusal only for a value that is surely its own."""

    expects = "a value"
    """Completes `Expected …`."""
    widget = "text"
    """One of text, number, amount, choice, character, flag and dice."""
    whole_cell = False
    """A cell of a form or a file is one such value, whatever punctuation it holds."""
    takes_crowds = False
    """A team or a state can stand here for its members."""
    keeps_all = False
    """Its command says for itself what `all` means."""

    def read(self, cursor: Cursor) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        """What could be typed here."""
        return ()

    @property
    def keywords(self) -> Iterable[str]:
        """Its fixed words, which end a free phrase before it."""
        return ()

    @property
    def one(self) -> "Slot":
        """The slot of one plain value, inside any that wraps it."""
        return self

    def in_a_list(self) -> "Slot":
        """This slot as it reads one item of several."""
        return self


class Labelled:
    """Marks a field as `label value`, free to come in any order. The label defaults to its name."""

    def __init__(self, *labels: str) -> None:
        self.labels = labels


class Help:
    """What a field is for, in a few words."""

    def __init__(self, text: str) -> None:
        self.text = text


class Quantity(Slot):
    """An `Amount`: a figure, or a share of something that the rule names."""

    expects = "an amount"
    widget = "amount"

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(AMOUNT if cursor.spaced_thousands else UNSPACED_AMOUNT)
        return self.convert(read_amount(found[0])) if found else MISS

    def convert(self, amount: Amount) -> Any:
        return amount


class Number(Quantity):
    """A `Fraction`, with no percentages."""

    def convert(self, amount: Amount) -> Any:
        if amount.share:
            raise Unreadable(AMOUNTS, "A percentage will not do here.").hint("Give the figure.")
        return amount.value

    def write(self, value: Fraction) -> str:
        return typed(value)


class Share(Quantity):
    """A `Fraction` written as `30%` or `0.3x`."""

    expects = "a percentage"

    def __init__(self, low: Fraction | int = 0, high: Fraction | int = 1000) -> None:
        self.low, self.high = Fraction(low), Fraction(high)

    def convert(self, amount: Amount) -> Any:
        if amount.value and not amount.share:
            raise Unreadable(AMOUNTS, "This takes a percentage.").hint(
                "Write {}% or {}x.", str(amount), str(amount)
            )
        if not self.low <= amount.value <= self.high:
            raise Unreadable(LIMITS, "{} is out of range.", str(amount)).hint(
                "Use {} to {}.", self.write(self.low), self.write(self.high)
            )
        return amount.value

    def write(self, value: Fraction) -> str:
        return str(Amount(value, share=True))


class Whole(Quantity):
    """An `int` within bounds."""

    expects = "a whole number"
    widget = "number"

    def __init__(self, low: int = 0, high: int = 1_000_000) -> None:
        self.low, self.high = low, high

    def read(self, cursor: Cursor) -> Any:
        is_small = self.high < 1000  # so `4 100 days` is a level and its name
        found = cursor.match(UNSPACED_AMOUNT) if is_small else None
        return self.convert(read_amount(found[0])) if found else super().read(cursor)

    def convert(self, amount: Amount) -> Any:
        if amount.share or amount.value.denominator != 1:
            raise Unreadable(AMOUNTS, "{} is not a whole number.", str(amount))
        if not self.low <= amount.value <= self.high:
            raise Unreadable(LIMITS, "{} is out of range.", amount.value).hint(
                "Use {} to {}.", self.low, self.high
            )
        return int(amount.value)


class Face(Slot):
    """One real d10, from 1 to 10. A `0` is the 10."""

    expects = "a die from 0 to 10"
    widget = "dice"
    _PATTERN = re.compile(r"(10|[0-9])(?=[ ,;]|$)")

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(self._PATTERN)
        return int(found[1]) or 10 if found else MISS


class Choice(Slot):
    """One of some fixed words: a `Literal`'s or a sequence. `aliases` map others to them."""

    widget = "choice"

    def __init__(self, words: Any, aliases: Mapping[str, str] | None = None) -> None:
        self.words: Sequence[str] = get_args(words) or tuple(words)
        spaced = {word.replace("-", " "): word for word in self.words}
        self._meanings = {**spaced, **{word: word for word in self.words}, **(aliases or {})}
        self.expects = spell(listed(self.words, "or"))

    def read(self, cursor: Cursor) -> Any:
        return cursor.keyword(self._meanings) or MISS

    def suggest(self, scope: Scope) -> Iterable[str]:
        return self.words

    @property
    def keywords(self) -> Iterable[str]:
        return self._meanings


class Switch(Choice):
    """A `bool`, written `on` or `off`."""

    def __init__(self) -> None:
        super().__init__(("on", "off"), {"yes": "on", "true": "on", "no": "off", "false": "off"})

    def read(self, cursor: Cursor) -> Any:
        word = super().read(cursor)
        return word if word is MISS else word == "on"

    def write(self, value: bool) -> str:
        return "on" if value else "off"


class Flag(Slot):
    """A `bool` that is true when its label is there. It is always labelled."""

    widget = "flag"

    def read(self, cursor: Cursor) -> Any:
        return True

    def write(self, value: bool) -> str:
        return ""


class Wrapper(Slot):
    """A slot that is another with a difference."""

    def __init__(self, inner: Slot) -> None:
        self.inner, self.expects, self.widget = inner, inner.expects, inner.widget

    def read(self, cursor: Cursor) -> Any:
        return self.inner.read(cursor)

    def write(self, value: Any) -> str:
        return self.inner.write(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return self.inner.suggest(scope)

    @property
    def keywords(self) -> Iterable[str]:
        return self.inner.keywords

    @property
    def one(self) -> Slot:
        return self.inner.one


class Many(Wrapper):
    """A tuple. It reads and writes one item; the form repeats it, with its label if it has one."""

    def __init__(self, inner: Slot) -> None:
        super().__init__(inner.in_a_list())
        self.whole_cell, self.takes_crowds = inner.whole_cell, self.inner.takes_crowds


def items(value: Any) -> list[Any]:
    """What a slot has read, which gives a list if it read several items at once."""
    return value if isinstance(value, list) else [value]


class OrNone(Wrapper):
    """A value, or `none`."""

    def __init__(self, inner: Slot) -> None:
        super().__init__(inner)
        self.expects, self.widget = f"{inner.expects} or none", "text"

    def read(self, cursor: Cursor) -> Any:
        return None if cursor.skip(("none", "off")) else super().read(cursor)

    def write(self, value: Any) -> str:
        return "none" if value is None else super().write(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return ("none", *super().suggest(scope))
