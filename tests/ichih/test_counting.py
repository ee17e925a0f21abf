"""The chances of rolls and rituals, against every roll of a small pool."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from dantian import odds

ENOUGH = 14
"""So many 10s in a row finish any ritual here, whatever follows them."""
RULES = list(product(["original", "revised"], ["plain", "double", "reroll"]))


def one_die(difficulty, tens):
    """Each (successes, 1s) with its chance."""
    for run in range(ENOUGH if tens == "reroll" else 1):
        for face in range(1, 10 if tens == "reroll" else 11):
            worth = 2 if face == 10 and tens == "double" else face >= difficulty
            yield (run + worth, face == 1), Fraction(1, 10 ** (run + 1))
    if tens == "reroll":
        yield (ENOUGH, 0), Fraction(1, 10**ENOUGH)


@cache
def every_roll(dice, difficulty, tens):
    if not dice:
        return {(0, 0): Fraction(1)}
    rolls = Counter()
    for ((hits, ones), p), ((hit, one), q) in product(
        every_roll(dice - 1, difficulty, tens).items(), one_die(difficulty, tens)
    ):
        rolls[hits + hit, ones + one] += p * q
    return rolls


@cache
def gains(dice, difficulty, botch, tens, willpower):
    """What a roll adds to a ritual; None is a botch."""
    found = Counter()
    for (hits, ones), p in every_roll(dice, difficulty, tens).items():
        botched = ones > hits if botch == "original" else ones and not hits
        found[None if botched and not willpower else max(hits - ones, 0) + willpower] += p
    return found


def played_out(dice, difficulty, needed, rolls, botch, tens, willpower):
    going, success, botched, made = {0: Fraction(1)}, 0, 0, 0
    for number in range(rolls):
        made += sum(going.values())
        before, going = going, Counter()
        roll = gains(dice, difficulty, botch, tens, number < willpower)
        for (gathered, p), (gain, q) in product(before.items(), roll.items()):
            if gain is None:
                botched += p * q
            elif gathered + gain >= needed:
                success += p * q
            else:
                going[gathered + gain] += p * q
    return success, botched, sum(going.values()), made


@pytest.mark.parametrize("tens", ["plain", "double", "reroll"])
@pytest.mark.parametrize("willpower", [False, True])
def test_net_successes(tens, willpower):
    for dice, difficulty in product(range(4), [2, 6, 10]):
        expected = Counter()
        for (hits, ones), p in every_roll(dice, difficulty, tens).items():
            net = min(hits - ones, 10)
            expected[max(net, 0) + 1 if willpower else net] += p
        assert odds.net_successes(dice, difficulty, tens=tens, willpower=willpower) == expected


@pytest.mark.parametrize(("botch", "tens"), RULES)
@pytest.mark.parametrize("willpower", [False, True])
def test_one_roll(botch, tens, willpower):
    options = {"botch": botch, "tens": tens, "willpower": willpower}
    for dice, difficulty, needed in product(range(4), [2, 7, 10], [1, 2, 5]):
        success, botched, _, _ = played_out(dice, difficulty, needed, 1, **options)
        assert odds.chance(dice, difficulty, needed, **options) == success
        assert odds.botch_chance(dice, difficulty, **options) == botched


@pytest.mark.parametrize(("botch", "tens"), RULES)
@pytest.mark.parametrize("willpower", [0, 1, 3, 9])
def test_a_ritual_with_a_limit(botch, tens, willpower):
    options = {"botch": botch, "tens": tens, "willpower": willpower}
    for question in product([1, 3], [2, 7, 10], [1, 2, 6], [0, 1, 2, 5]):
        assert odds.ritual_course(*question, **options) == played_out(*question, **options)


@pytest.mark.parametrize(("botch", "tens"), RULES)
@pytest.mark.parametrize("willpower", [0, 2])
def test_a_ritual_with_no_limit_lies_where_a_long_one_pins_it(botch, tens, willpower):
    success, botched, going, made = played_out(3, 6, 5, 40, botch, tens, willpower)
    found = odds.ritual_course(3, 6, 5, None, botch=botch, tens=tens, willpower=willpower)
    assert going < Fraction(1, 10**15)
    assert success <= found.success <= success + going
    assert botched <= found.botch <= botched + going
    assert made <= found.rolls <= made + 10 * going
    assert found.unfinished == 0


def test_nothing_needed_and_nothing_to_roll():
    assert odds.ritual_course(3, 6, 0).success == odds.chance(3, 6, 0) == 1
    assert odds.ritual_course(0, 6, 1).success == 0
    assert odds.ritual_course(0, 6, 2, willpower=2).success == 1
