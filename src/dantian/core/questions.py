"""Questions of odds that need no campaign, and the chart that answers most of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import ClassVar

from dantian.core.model import Model
from dantian.core.panels import Chart, Panel

_RARE = Fraction(1, 2000)
"""Outcomes at either end of a chart share a row until they are this likely together."""
_ROWS = 40


class Question(Model):
    """Declared like a command. The docstring is its help, and every input has a default."""

    verb: ClassVar[str]
    game: ClassVar[str]
    example: ClassVar[str]

    def answer(self) -> list[Panel]:
        """The panels to draw, or a refusal if there is too much to count."""
        raise NotImplementedError


def grouped(chances: Mapping[int, Fraction], group: Callable[[int], int]) -> dict[int, Fraction]:
    groups: dict[int, Fraction] = defaultdict(Fraction)
    for value, share in chances.items():
        groups[group(value)] += share
    return groups


def outcome_chart(label: str, chances: Mapping[int, Fraction]) -> Chart:
    """Bars for outcomes in rising order, with the rare ends lumped and a long range in bands."""
    values, below = list(chances), list(accumulate(chances.values()))
    low = next(value for value, share in zip(values, below, strict=True) if share >= _RARE)
    high = next(value for value, share in zip(values, below, strict=True) if share > 1 - _RARE)
    width = next(n for n in (1, 5, 10, 50, 100, 10**3, 10**4) if (high - low) // n < _ROWS)

    def band(value: int) -> int:
        """The first value of its row. 0 is a miss, so it stands alone."""
        value = min(max(value, low), high)
        return value - value % width or int(value > 0)

    rows: list[tuple[str, Fraction]] = []
    for first, share in grouped(chances, band).items():
        last = first and min(first - first % width + width - 1, values[-1])
        name = str(last) if first == last else f"{first} to {last}"
        if not rows and values[0] < first:
            name = f"{last} or less"
        elif last >= high and values[-1] > last:
            name = f"{first} or more"
        rows.append((name, share))
    return Chart(label, tuple(rows))
