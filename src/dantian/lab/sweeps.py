"""Sweeps: one house rule or statistic, over several values."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dantian.core.amounts import Amount, read_amount
from dantian.core.refusal import Illegal, Unreadable
from dantian.core.rules import LAB
from dantian.language.text import normalise

MOST_TRIALS = 200

_RANGE = re.compile(r"(.+?) *(?:\.\.| to ) *(.+?)(?: +(?:by|step) +(.+))?", re.IGNORECASE)


class Sweep(NamedTuple):
    """What to vary, and its values.

    `what` is a house rule (`concentration`), a character's field (`Ren: normal pl`), or any line
    with a `{}` for the value. `values` is a sequence, or text: `1..6`, `10%..50% by 5%`, `on, off`.
    """

    what: str
    values: str | Sequence[str | int]

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each value, with the line that sets it."""
        what = normalise(self.what).strip()
        if "{}" not in what:
            what = f"set {what} {{}}" if ":" in what else f"rule {what} {{}}"
        values = _read(self.values) if isinstance(self.values, str) else self.values
        if not values:
            raise Unreadable(LAB, "The sweep has no values.").hint("Give a range such as 1..6.")
        require_few(len(values))
        for value in dict.fromkeys(map(str, values)):
            yield value, what.replace("{}", value)


def require_few(trials: int) -> None:
    if trials > MOST_TRIALS:
        raise Illegal(LAB, "That makes {} trials, and the most is {}.", trials, MOST_TRIALS).hint(
            "Take larger steps, or compare fewer strategies."
        )


def _read(text: str) -> list[str]:
    text = normalise(text).strip()
    found = _RANGE.fullmatch(text)
    if found is None:  # in a list with spaces, a comma may stand within a number: 1,500
        return [value for value in re.split(r",* +" if " " in text else ",", text) if value]
    first, last = read_amount(found[1]), read_amount(found[2])
    step = read_amount(found[3]) if found[3] else _natural_step(first, last)
    if not step.value or last.value < first.value:
        raise Unreadable(LAB, '"{}" is not a range.', text).hint(
            "Go upwards, in steps above 0: 10%..50% by 5%"
        )
    if step.share != last.share or (first.value and first.share != last.share):
        raise Unreadable(LAB, '"{}" mixes figures and percentages.', text).hint("Use one kind.")
    count = (last.value - first.value) // step.value + 1
    require_few(count)
    return [str(Amount(first.value + step.value * index, last.share)) for index in range(count)]


def _natural_step(first: Amount, last: Amount) -> Amount:
    """The least power of ten that covers the range in twenty steps, and is a whole 1 or 1%."""
    step = Fraction(1, 100) if last.share else Fraction(1)
    while last.value - first.value > 20 * step:
        step *= 10
    return Amount(step, last.share)
