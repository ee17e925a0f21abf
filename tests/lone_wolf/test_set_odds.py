"""The chances of Sets, against every roll of a small pool."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from dantian.games.lone_wolf.odds import set_odds


@cache
def every_roll(dice, held=(), rank_value=10):
    values = Counter(
        max((rank * rank_value + face for face, rank in Counter(roll + held).items()), default=0)
        for roll in product(range(10), repeat=dice)
    )
    return {value: Fraction(count, 10**dice) for value, count in values.items()}


def paired(first, second, outcome):
    chances = Counter()
    for (a, p), (b, q) in product(first.items(), second.items()):
        chances[outcome(a, b)] += p * q
    return dict(chances)


def total(value, bonus):
    return max(value + bonus, 0) if value else 0


@pytest.mark.parametrize("dice", range(5))
@pytest.mark.parametrize(
    ("held", "rank_value"),
    [((), 10), ((), 15), ((), 3), ((7,), 10), ((0, 0, 9), 10), ((2, 2, 2, 8), 4), ((5,), 1)],
)
def test_best_set(dice, held, rank_value):
    found = set_odds.best_set(dice, held, rank_value=rank_value)
    assert found == every_roll(dice, held, rank_value)
    assert list(found) == sorted(found)


def test_a_held_ten_is_a_zero():
    assert set_odds.best_set(3, (10,)) == every_roll(3, (0,))


@pytest.mark.parametrize(("attack", "defence"), [(0, 0), (0, 2), (2, 0), (3, 2), (1, 4)])
@pytest.mark.parametrize(("up", "down"), [(0, 0), (10, -10), (-15, 20), (0, -100)])
def test_margin(attack, defence, up, down):
    expected = paired(
        every_roll(attack), every_roll(defence), lambda a, d: total(a, up) - total(d, down)
    )
    assert set_odds.margin(attack, defence, attack_bonus=up, defence_bonus=down) == expected


def test_margin_with_held_dice():
    expected = paired(every_roll(2, (7,), 5), every_roll(0, (3, 3), 5), lambda a, d: a - d)
    found = set_odds.margin(2, 0, attack_held=(7,), defence_held=(3, 3), rank_value=5)
    assert found == expected


@pytest.mark.parametrize("attacks", range(6))
@pytest.mark.parametrize(("attack", "defence"), [(0, 1), (1, 0), (3, 2), (1, 3)])
@pytest.mark.parametrize(
    ("up", "down", "already", "per_rank"),
    [(0, 0, 0, 10), (10, 0, 17, 10), (0, -10, 9, 4), (0, 90, 0, 10), (0, 0, 0, 1)],
)
def test_ranks_gained(attacks, attack, defence, up, down, already, per_rank):
    one = paired(
        every_roll(attack), every_roll(defence), lambda a, d: max(total(a, up) - total(d, down), 0)
    )
    gathered = {already: Fraction(1)}
    for _ in range(attacks):
        gathered = paired(gathered, one, int.__add__)
    expected = paired(gathered, {already: 1}, lambda now, was: now // per_rank - was // per_rank)
    options = {"attack_bonus": up, "defence_bonus": down, "aggravation": already}
    assert set_odds.ranks_gained(attack, defence, attacks, per_rank=per_rank, **options) == expected
