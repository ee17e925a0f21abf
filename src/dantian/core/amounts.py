"""Exact amounts: reading them as people write them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic_core import core_schema

from dantian.core import limits
from dantian.core.numbers import TWO_READINGS, typed
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import AMOUNTS, LIMITS

_SHARES: dict[str, Fraction | int] = {
    "%": Fraction(1, 100),
    "percent": Fraction(1, 100),
    "x": 1,
    "×": 1,
}
_SCALES = ("", "k thousand", "m mil million", "b bn billion", "t trillion")
_UNITS = {u: 1000**n for n, units in enumerate(_SCALES) for u in units.split(" ")} | _SHARES
AMOUNT = re.compile(
    r"(\.?[0-9]+(?:[.,'][0-9]+)*)"
    r"(?: *(%|percent|[x×k]|thousand|million|billion|trillion)|(mil|bn|[mbt]))?(?=[\s,;:]|$)",
    re.IGNORECASE | re.ASCII,
)
_NOTATIONS = (  # a pattern, its thousands separator and its decimal mark
    (re.compile(r"[0-9]*\.?[0-9]+"), ",", "."),
    (re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"), ",", "."),
    (re.compile(r"[1-9][0-9]{0,2}('[0-9]{3})+(\.[0-9]+)?"), "'", "."),
    (re.compile(r"[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+)?|[0-9]+,[0-9]+"), ".", ","),
)


@dataclass(frozen=True, slots=True)
class Amount:
    """A plain figure, or a share of some whole that a rule will name."""

    value: Fraction
    share: bool = False

    def of(self, whole: Fraction) -> Fraction:
        return self.value * whole if self.share else self.value

    def __str__(self) -> str:
        return typed(self.value * 100) + "%" if self.share else typed(self.value)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            _validate,
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )


def _validate(value: object) -> Amount:
    if isinstance(value, Amount):
        return value
    try:
        return read_amount(str(value))
    except Refusal as refusal:
        raise ValueError(refusal.reason) from None


def read_amount(text: str) -> Amount:
    """The amount that the whole of `text` spells."""
    found = AMOUNT.fullmatch(text.strip())
    if not found:
        raise Unreadable(AMOUNTS, '"{}" is not an amount.', text[:40]).hint(
            "Write it like 1500, 1.5k or 30%."
        )
    digits, unit = found[1], (found[2] or found[3] or "").lower()
    share = unit in _SHARES
    if not share and TWO_READINGS.fullmatch(digits):
        raise Ambiguous(AMOUNTS, "{} could be two amounts.", digits).hint(
            "Write {} or {}.", digits.replace(".", ""), typed(Fraction(digits))
        )
    if len(digits) > 80 or (value := _number(digits) * _UNITS[unit]) > limits.AMOUNT:
        raise Unreadable(LIMITS, "Amounts go up to 10^30.").hint("Use a smaller one.")
    return Amount(value, share)


def _number(digits: str) -> Fraction:
    if digits.isdigit():
        return Fraction(int(digits))
    for pattern, thousands, point in _NOTATIONS:
        if pattern.fullmatch(digits):
            plain = digits.replace(thousands, "").replace(point, ".")
            if len(plain.partition(".")[2]) > limits.DECIMALS:
                raise Unreadable(LIMITS, "An amount has at most {} decimals.", limits.DECIMALS)
            return Fraction(plain)
    raise Unreadable(AMOUNTS, "{} is not an amount.", digits).hint("Write it like 1,500 or 94.5.")
