"""What many fights came to. It holds exact sums alone, so their order cannot matter."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

_Z = 1.959964
"""95% of a normal distribution lies within so many standard deviations."""


class Rate(NamedTuple):
    """An observed share, with Wilson's 95% interval, which holds up near 0 and 1."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, fights: int) -> "Rate":
        middle = (count + _Z**2 / 2) / (fights + _Z**2)
        reach = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
        low, high = middle - reach if count else 0.0, middle + reach if count < fights else 1.0
        return cls(count / fights, low, high)


@dataclass
class Tally:
    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    """By side."""
    draws: int = 0
    """Fights in which everyone fell."""
    stalemates: int = 0
    """Fights that were still going at the limit of rounds."""
    lengths: Counter[int] = field(default_factory=Counter)
    """How many fights ended in each round. Stalemates are not among them."""
    wounds: dict[tuple[str, str], int | Fraction] = field(default_factory=lambda: defaultdict(int))
    """Totals, by character and the game's heading."""
    commands: int = 0

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.draws += other.draws
        self.stalemates += other.stalemates
        self.lengths += other.lengths
        self.commands += other.commands
        for heading, total in other.wounds.items():
            self.wounds[heading] += total

    def win_rate(self, side: str) -> Rate:
        """Of all fights, stalemates included."""
        return Rate.of(self.wins[side], self.fights)

    @property
    def mean_rounds(self) -> float | None:
        """Of the fights that ended; None if none did."""
        ended = self.lengths.total()
        return sum(rounds * n for rounds, n in self.lengths.items()) / ended if ended else None

    def mean_wounds(self, character: str) -> dict[str, float]:
        return {
            heading: float(total / self.fights)
            for (name, heading), total in self.wounds.items()
            if name == character
        }
