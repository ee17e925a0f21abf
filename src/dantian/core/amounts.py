"""Exact amounts: reading them as people write them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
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
_UNIT = r"(?: *(%|percent|[x×k]|thousand|million|billion|trillion)|(mil|bn|[mbt]))?"
_DIGITS = r"\.?[0-9]+(?:[.,'][0-9]+)*"
_SPACED = r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?|"
_FIGURE = re.compile(rf"({_SPACED}{_DIGITS}){_UNIT}", re.IGNORECASE | re.ASCII)


def _sum_of(digits: str) -> re.Pattern[str]:
    figure = f"(?:{digits}){_UNIT}"
    return re.compile(rf"{figure}(?: *[-+*] *{figure})*(?=[\s,;:@]|$)", re.IGNORECASE | re.ASCII)


AMOUNT = _sum_of(_SPACED + _DIGITS)
UNSPACED_AMOUNT = _sum_of(_DIGITS)
_TERM = re.compile(r"([-+])([^-+]+)")
_DATE = re.compile(r"[0-9]{4}-[01][0-9]-[0-3][0-9]")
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


@lru_cache(maxsize=256)  # a slot reads a figure to check it, then its command; and figures recur
def read_amount(text: str) -> Amount:
    """The amount that the whole of `text` spells: one figure, or a sum such as `150+2*50`."""
    amount = read_change(f"+{text.strip()}")
    if amount.value < 0:
        raise Unreadable(AMOUNTS, "{} comes to {}.", text[:40], str(amount)).hint(
            "No amount is negative."
        )
    return amount


def read_change(text: str) -> Amount:
    """As `read_amount`, for a text that begins with `+` or `-`. The result may be negative."""
    if not AMOUNT.fullmatch(spelt := text[1:].strip()) or _DATE.fullmatch(spelt):
        raise Unreadable(AMOUNTS, '"{}" is not an amount.', spelt[:40]).hint(
            "Write it like 1500, 1.5k or 30%."
        )
    terms, shares = [], set()
    for sign, term in _TERM.findall(text):
        product = reduce(_times, map(_figure, term.split("*")))
        terms.append(product.value if sign == "+" else -product.value)
        shares.add(product.share)
    if len(shares) > 1:
        raise Unreadable(AMOUNTS, "{} mixes a percentage with a figure.", spelt[:40]).hint(
            "Use the one or the other."
        )
    return Amount(_within_limits(sum(terms[1:], terms[0])), shares.pop())


def _times(one: Amount, other: Amount) -> Amount:
    if one.share or other.share:
        raise Ambiguous(AMOUNTS, "That product could be a figure, or a percentage.").hint(
            "Write the one that you mean."
        )
    product = _within_limits(one.value * other.value)
    if 10**limits.DECIMALS % product.denominator:
        raise Unreadable(LIMITS, "An amount has at most {} decimals.", limits.DECIMALS)
    return Amount(product)


def _within_limits(value: Fraction) -> Fraction:
    if abs(value.numerator) > limits.AMOUNT * value.denominator:
        raise Unreadable(LIMITS, "Amounts go up to 10^30.").hint("Use a smaller one.")
    return value


def _figure(text: str) -> Amount:
    found = _FIGURE.fullmatch(text.strip())
    assert found is not None
    digits, unit = found[1].replace(" ", ""), (found[2] or found[3] or "").lower()
    share = unit in _SHARES
    if not share and TWO_READINGS.fullmatch(digits):
        raise Ambiguous(AMOUNTS, "{} could be two amounts.", digits).hint(
            "Write {} or {}.", digits.replace(".", ""), typed(Fraction(digits))
        )
    value = _number(digits) * _UNITS[unit] if len(digits) <= 80 else Fraction(limits.AMOUNT + 1)
    return Amount(_within_limits(value), share)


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
