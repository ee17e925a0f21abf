"""`dantian.odds` on large pools, against icepool, and its refusals."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from dantian import Refusal, odds
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.lone_wolf.odds import set_odds as lone_wolf


def chances(die):
    return {value: Fraction(count, die.denominator()) for value, count in die.items() if count}


def best(dice, held=(), rank_value=10):
    pool = icepool.z(10).pool(dice) + list(held)
    if rank_value >= 10:
        return pool.largest_count_and_outcome().map(lambda rank, face: rank_value * rank + face)
    return HighestValue(rank_value).evaluate(pool)


class HighestValue(icepool.MultisetEvaluator):
    def __init__(self, rank_value):
        self.rank_value = rank_value

    def next_state(self, state, order, outcome, count):
        return max(state or 0, count and self.rank_value * count + outcome)


def net(dice, difficulty, ten=1):
    return dice @ icepool.d10.map(lambda f: ten if f == 10 else (f >= difficulty) - (f == 1))


def step(gathered, result, needed):
    if gathered in (-1, needed):
        return gathered
    return -1 if result < 0 else min(gathered + result, needed)


@pytest.mark.parametrize(
    ("dice", "held", "rank_value"),
    [
        (9, (), 10),
        (10, (), 10),
        (11, (), 12),
        (21, (), 10),
        (32, (), 10),
        (14, (7, 7, 2), 10),
        (12, (1,), 4),
    ],
)
def test_best_set(dice, held, rank_value):
    found = odds.best_set(dice, held=held, rank_value=rank_value)
    assert found == chances(best(dice, held, rank_value))


def test_the_two_ways_of_counting_sets_agree_on_the_largest_pool():
    by_rank, by_cap = lone_wolf._sets_by_rank(100, 10), lone_wolf._sets_by_cap(100, (), 10)
    assert Counter(by_rank) == Counter(by_cap)
    assert sum(odds.best_set(100).values()) == 1


def test_margin():
    expected = best(12, (9,)) + 10 - (best(9) - 25).clip(0, None)
    assert odds.margin(12, 9, attack_held=[9], attack_bonus=10, defence_bonus=-25) == chances(
        expected
    )


@pytest.mark.parametrize(("attack", "defence", "attacks"), [(10, 8, 5), (6, 12, 4)])
def test_ranks_gained(attack, defence, attacks):
    gathered = attacks @ (best(attack) - best(defence)).clip(0, None)
    assert odds.ranks_gained(attack, defence, attacks) == chances(gathered // 10)
    found = odds.ranks_gained(attack, defence, attacks, aggravation=27)
    assert found == chances((gathered + 27) // 10 - 2)


@pytest.mark.parametrize("difficulty", [2, 5, 10])
@pytest.mark.parametrize("dice", [7, 20, 100])
def test_net_successes(dice, difficulty):
    assert odds.net_successes(dice, difficulty) == chances(net(dice, difficulty))
    assert odds.net_successes(dice, difficulty, tens="double") == chances(net(dice, difficulty, 2))


def test_rerolled_tens_lump_their_tail():
    die = icepool.d10.map(
        lambda f: icepool.Again + 1 if f == 10 else (f >= 6) - (f == 1), again_depth=25, again_end=0
    )
    assert odds.net_successes(8, 6, tens="reroll") == chances((8 @ die).clip(None, 16))


@pytest.mark.parametrize("question", [(8, 7, 12, 10), (15, 4, 40, 6), (5, 2, 9, 4), (6, 9, 5, 30)])
def test_ritual(question):
    dice, difficulty, needed, rolls = question
    roll = net(dice, difficulty)
    end = icepool.Die([0]).map(lambda g, r: step(g, r, needed), roll, repeat=rolls, star=False)
    assert odds.ritual(*question) == end.probability(needed)
    assert odds.ritual_course(*question).botch == end.probability(-1)
    assert odds.chance(dice, difficulty, 3) == roll.probability(">=", 3)
    assert odds.botch_chance(dice, difficulty) == roll.probability("<", 0)


def test_ritual_with_no_limit():
    end = icepool.Die([0]).map(lambda g, r: step(g, r, 12), net(8, 7), repeat="inf", star=False)
    assert odds.ritual(8, 7, 12, None) == end.probability(12)


def test_the_budget_admits_what_is_promised():
    assert sum(odds.ranks_gained(20, 20, 10).values()) == 1
    assert sum(odds.margin(100, 100).values()) == 1
    assert sum(odds.net_successes(100, 6, tens="reroll").values()) == 1
    for tens in ("plain", "double", "reroll"):
        assert 0 < odds.ritual(20, 9, 100, 100, tens=tens) < odds.ritual(20, 9, 100, tens=tens) < 1


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: odds.best_set(101), "dice is out of range"),
        (lambda: odds.best_set(-1), "dice is out of range"),
        (lambda: odds.best_set(2.0), "whole number"),
        (lambda: odds.best_set(3, held=[11]), "face in held"),
        (lambda: odds.best_set(3, held=7), "list"),
        (lambda: odds.net_successes(5, 1), "difficulty"),
        (lambda: odds.net_successes(5, 6, tens="explode"), "plain, reroll or double"),
        (lambda: odds.chance(5, 6, 2, willpower=2), "willpower"),
        (lambda: odds.ritual(5, 6, 3, botch=None), "original or revised"),
        (lambda: odds.ritual(5, 6, 3, 10**5000), "rolls is out of range"),
        (lambda: odds.ritual(100, 6, 10**6, 10**6), "too much"),
        (lambda: odds.chance(100, 6, 10**6, tens="reroll"), "too much"),
        (lambda: odds.ranks_gained(100, 100, 10**6), "too much"),
        (lambda: lone_wolf.best_set(10**30), "too much"),
        (lambda: Attempt(10**30, 6).nets(), "too much"),
    ],
)
def test_a_bad_or_huge_question_is_refused(ask, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        ask()
    assert isinstance(caught.value, Refusal)
    assert caught.value.rule == "table.odds"
