"""Slots for amounts and dice."""

import re
from fractions import Fraction
from typing import Any

from dantian.core.amounts import AMOUNT, Amount, read_amount
from dantian.core.numbers import percent, shown, typed
from dantian.core.refusal import Unreadable
from dantian.core.rules import AMOUNTS, LIMITS
from dantian.language.cursor import Cursor
from dantian.language.slots.base import MISS, Slot


class Quantity(Slot):
    """An `Amount`: a figure, or a share of something that the rule names."""

    expects = "an amount"
    widget = "amount"

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(AMOUNT)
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
        return _within(Amount(amount.value, share=True), self.low, self.high)

    def write(self, value: Fraction) -> str:
        return str(Amount(value, share=True))


class Whole(Quantity):
    """An `int` within bounds."""

    expects = "a whole number"
    widget = "number"

    def __init__(self, low: int = 0, high: int = 1_000_000) -> None:
        self.low, self.high = low, high

    def convert(self, amount: Amount) -> Any:
        if amount.share or amount.value.denominator != 1:
            raise Unreadable(AMOUNTS, "{} is not a whole number.", str(amount))
        return int(_within(amount, self.low, self.high))


def _within(amount: Amount, low: Fraction | int, high: Fraction | int) -> Fraction:
    if low <= amount.value <= high:
        return amount.value
    given, *ends = (percent(n) if amount.share else shown(n) for n in (amount.value, low, high))
    raise Unreadable(LIMITS, "{} is out of range.", given).hint("Use {} to {}.", *ends)


class Face(Slot):
    """One real d10, from 1 to 10. A `0` is the 10."""

    expects = "a die from 0 to 10"
    widget = "dice"
    _PATTERN = re.compile(r"(10|[0-9])(?=[ ,;]|$)")

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(self._PATTERN)
        return int(found[1]) or 10 if found else MISS
