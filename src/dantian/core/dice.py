"""Dice are handed to the rules, which have no random source of their own."""

import random
from typing import Protocol


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """`count` faces, each from 1 to `sides`."""
        ...


class RandomDice:
    """The system's randomness, or with a seed the same dice every time."""

    def __init__(self, seed: str | None = None) -> None:
        self._seed = seed
        self._source: random.Random | None = None

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if self._source is None:  # seeding is slow, and most lines roll nothing
            self._source = (
                random.SystemRandom() if self._seed is None else random.Random(self._seed)
            )
        below = self._source.randrange
        return tuple([below(sides) + 1 for _ in range(count)])


class DiceNeeded(Exception):  # noqa: N818 - a signal, not an error
    """A preview has come as far as it can without rolling."""


class NoDice:
    """The dice of a preview."""

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if count:
            raise DiceNeeded
        return ()
