"""Exact numbers as text."""

import re
from fractions import Fraction

from dantian.core import limits

TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def typed(value: Fraction) -> str:
    """A number as one would type it, so that it reads back the same."""
    text = _decimal(value, limits.DECIMALS, "")
    return text + "0" if TWO_READINGS.fullmatch(text) else text


def shown(value: int | Fraction) -> str:
    """A number for people to read: 5,905.5. An endless fraction is cut at two decimals."""
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return f"{top:,}"
    ends = 10**limits.DECIMALS % bottom == 0
    return _decimal(Fraction(value), limits.DECIMALS if ends else 2, ",")


def percent(share: int | Fraction) -> str:
    """A share as a rule states it: 30%."""
    return shown(share * 100) + "%"


def chance(value: int | Fraction) -> str:
    """A chance at two decimals, never rounded to a certainty that it is not."""
    rounded = round(Fraction(value), 4)
    if rounded != value and rounded in (0, 1):
        return ">99.99%" if rounded else "<0.01%"
    return percent(rounded)


def _decimal(value: Fraction, places: int, thousands: str) -> str:
    whole, rest = divmod(abs(value.numerator) * 10**places // value.denominator, 10**places)
    text = f"{whole:{thousands}}.{rest:0{places}}".rstrip("0").rstrip(".")
    return "-" + text if value.numerator < 0 else text
