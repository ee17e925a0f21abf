"""The exact chances of casting rolls and rituals, by counting.

Counts stay whole numbers until the last step, which divides by the number of all rolls.
"""

from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from dantian.games.ichih.house_rules import Botch, Tens
from dantian.games.ichih.rules.rolls import TEN, worth
from dantian.kit import afford


class Course(NamedTuple):
    """The ways in which a ritual can end, and how long it takes."""

    success: Fraction
    botch: Fraction
    unfinished: Fraction
    """The chance that the rolls run out first."""
    rolls: Fraction
    """The expected number of rolls until it ends, in whichever way."""


class _Roll(NamedTuple):
    """One roll of a ritual, as counts out of `whole`."""

    gains: list[int]
    """The rolls that add 0, 1, 2… successes and leave the ritual going."""
    botches: int
    whole: int


class Attempt(NamedTuple):
    """All that the chances of a spell depend on."""

    dice: int
    difficulty: int
    needed: int = 1
    rolls: int | None = None
    """The most that a ritual may take."""
    botch: Botch = "original"
    tens: Tens = "plain"
    willpower: int = 0
    """Sure successes, one on each of the first rolls."""

    def nets(self) -> dict[int, Fraction]:
        """The chance of each number of successes less 1s in one roll.

        With re-rolled 10s, the last key means "this many or more".
        """
        counts, whole = _nets(self, max(2 * self.dice, 10))
        lowest = -self.dice
        if self.willpower:
            counts, lowest = [sum(counts[: self.dice + 1]), *counts[self.dice + 1 :]], 1
        return {net: Fraction(count, whole) for net, count in enumerate(counts, lowest) if count}

    def once(self) -> Course:
        """How one roll ends. It is far less work than a ritual, so less is refused."""
        if self.needed <= 0:
            return self.ritual()
        gains, botches, whole = _roll(self, willpower=self.willpower > 0)
        botched, short = Fraction(botches, whole), Fraction(sum(gains), whole)
        return Course(1 - botched - short, botched, short, Fraction(1))

    def ritual(self) -> Course:
        """How all the rolls that are allowed end."""
        needed, rolls = self.needed, self.rolls
        if needed <= 0:
            return Course(Fraction(1), Fraction(0), Fraction(0), Fraction(0))
        if rolls == 1:
            return self.once()
        willed = min(self.willpower, needed, needed if rolls is None else rolls)
        afford(_work(self, willed), "Ask about fewer dice, successes or rolls.")
        going, whole, safe_rolls = [1], 1, Fraction(0)
        if willed:
            roll = _roll(self, willpower=True)
            safe_rolls, going, whole = _stretch(going, whole, roll, needed, willed)
        roll = _roll(self, willpower=False)
        left = None if rolls is None else rolls - willed
        risky_rolls, going, whole = _stretch(going, whole, roll, needed, left)
        # Every roll runs the same risk, so the chance of a botch is that risk times their number.
        botched = risky_rolls * Fraction(roll.botches, roll.whole)
        unfinished = Fraction(sum(going), whole)
        return Course(1 - botched - unfinished, botched, unfinished, safe_rolls + risky_rolls)


def _nets(attempt: Attempt, ceiling: int) -> tuple[list[int], int]:
    """The counts of each net result from `-dice` up, and their sum.

    With re-rolled 10s, the results from `ceiling` up are counted as one.
    """
    dice, tens = attempt.dice, attempt.tens
    length = dice + ceiling if tens == "reroll" else 3 * dice
    afford(
        length * (length + dice) * (length + dice + 500) // 9, "Ask about fewer dice or successes."
    )
    # One die is a polynomial in 2 ** width, so that a power of it counts a whole pool.
    width = (TEN**dice).bit_length()
    faces = range(1, TEN if tens == "reroll" else TEN + 1)
    die = sum(1 << (worth(tens, face, attempt.difficulty) + (face > 1)) * width for face in faces)
    pool, mask = die**dice, (1 << width) - 1
    counts = [pool >> shift & mask for shift in range(0, pool.bit_length(), width)]
    if tens != "reroll":
        return counts, TEN**dice
    # Before its last face each die shows any number of 10s, each a tenth as likely as one fewer.
    counts = [count * TEN**place for place, count in enumerate(counts)]
    counts = (counts + [0] * length)[:length]
    for _ in range(dice):
        counts = [*accumulate(counts)]
    counts = [count * TEN ** (length - place) for place, count in enumerate(counts)]
    whole = TEN ** (dice + length)
    return [*counts, whole - sum(counts)], whole


def _roll(attempt: Attempt, *, willpower: bool) -> _Roll:
    dice, difficulty, needed, *_ = attempt
    counts, whole = _nets(attempt, needed)
    if willpower:
        botches = 0
    elif attempt.botch == "original":
        botches = sum(counts[:dice])
    else:  # no success at all, but not without a 1
        botches = ((difficulty - 1) ** dice - (difficulty - 2) ** dice) * whole // TEN**dice
    gains = [0] * willpower + [sum(counts[: dice + 1]) - botches, *counts[dice + 1 :]]
    return _Roll(gains[:needed], botches, whole)


def _stretch(
    going: list[int], whole: int, roll: _Roll, needed: int, rolls: int | None
) -> tuple[Fraction, list[int], int]:
    """Rolls on from `going`, the counts out of `whole` of each number of successes gathered.

    Returns the expected number of rolls made, and the rituals still going after them.
    """
    stay, *gains = roll.gains
    moves = roll.whole - stay
    if not moves:  # an empty pool is never rolled
        return Fraction(0), going, whole
    # The expected rolls made with 0, 1, 2… more successes in hand, were there no limit.
    visits = [moves ** (needed - 1)]
    for _ in range(needed - 1):
        visits.append(sum(map(mul, gains, reversed(visits))) // moves)
    to_come = [*accumulate(visits)][::-1]
    made = sum(map(mul, going, to_come))
    if rolls is None:
        going = []
    else:  # less those that would be made after the limit
        going = _product(going, _power(roll.gains, rolls, needed), needed)
        scale = roll.whole**rolls
        made, whole = made * scale - sum(map(mul, going, to_come)), whole * scale
    return Fraction(made * roll.whole, whole * visits[0] * moves), going, whole


def _power(counts: list[int], times: int, length: int) -> list[int]:
    """The first counts of the sum of so many rolls, by J. C. P. Miller's recurrence."""
    least = next((gain for gain, count in enumerate(counts) if count), length)
    if not times or least * times >= length:
        return [] if times else [1]
    first, *rest = counts[least:]
    weighted = [(times + 1) * gain * count for gain, count in enumerate(rest, 1)]
    power = [first**times]
    for total in range(1, min(length - least * times, len(rest) * times + 1)):
        factors = [weight - total * count for weight, count in zip(weighted, rest, strict=True)]
        power.append(sum(map(mul, factors, reversed(power))) // (total * first))
    return [0] * (least * times) + power


def _product(first: list[int], second: list[int], length: int) -> list[int]:
    if first == [1]:
        return second
    product = [0] * length
    for gathered, count in enumerate(first):
        for total, ways in enumerate(second[: length - gathered], gathered):
            product[total] += count * ways
    return product


def _work(attempt: Attempt, willed: int) -> int:
    """The steps of long multiplication in a ritual, whose machine digits hold nine decimal ones."""
    dice, needed, rolls, tens = attempt.dice, attempt.needed, attempt.rolls or 0, attempt.tens
    decimals, gains = (2 * dice + needed, needed) if tens == "reroll" else (dice, 2 * dice + 1)
    roll = decimals // 9 + 1
    short, long = decimals * needed // 9 + 1, decimals * (rolls + willed) // 9 + 1
    recurrences = needed * (min(gains, needed) + 30) * (roll * (short + long) // 2 + 100)
    products = needed * long * (short + min(needed, willed * gains) * willed * roll // 3)
    lowest_terms = 4 * (short + long) ** 2
    return recurrences * (2 if willed else 1) + products // 2 + lowest_terms
