"""Is this encounter fair?"""

from collections import Counter

import pytest

from dantian.lab import Tally, fairness, simulate
from tests.support import Play

THREE = "Ann: join\nBo: join\nCy: join"


@pytest.mark.parametrize(
    ("script", "sides"),
    [
        ("Ann: join\nBo: join\nassign Ann to Guest", ["Ann", "Bo"]),
        (THREE, ["Ann", "Bo", "Cy"]),
        (f"{THREE}\nassign Ann to A; assign Bo to B", ["The players", "The players", "The GM"]),
        (f"{THREE}\nadd Bandit hidden\nbench Cy", ["The others"] * 2 + ["Foes"]),
        ("Ann: join\nadd 2 Bandit", ["Ann", "Foes", "Foes"]),
        ("Ann: join team Red\nBo: join team red\nadd Bandit", ["Red", "Red", "Foes"]),
    ],
)
def test_those_with_no_team_take_the_likeliest_side(script, sides):
    matchup = fairness.encounter(Play("lone-wolf", script).table, "novice", seed=1)
    assert list(matchup.sides.values()) == sides


@pytest.mark.parametrize(
    ("fights", "wins", "told"),
    [
        (200, (104, 96), "A fair fight"),
        (200, (70, 130), "It leans to Bo"),
        (200, (190, 10), "One-sided, in favour of Ann"),
        (200, (20, 20), "no winner"),
        (3, (3, 0), "Too few"),
        (10, (5, 5), "Too few"),
        (1, (0, 0), "Too few"),
    ],
)
def test_the_verdict_says_only_what_the_fights_bear_out(fights, wins, told):
    tally = Tally(fights, Counter(Ann=wins[0], Bo=wins[1]))
    assert told in fairness.verdict(["Ann", "Bo"], tally)


def test_the_batches_are_the_labs_own_fights(monkeypatch):
    monkeypatch.setattr(fairness, "FIGHTS", 4)
    monkeypatch.setattr(fairness, "_BATCH_SECONDS", -1)
    table, tally = Play("lone-wolf", "Ann: join boxes 3\nBo: join boxes 3").table, Tally()
    matchup = fairness.encounter(table, "novice", seed=7)
    for played in range(4):
        tally.add(fairness.play_on(matchup, played))
    (trial,) = simulate(table, fights=4, strategies={"all": "novice"}, rounds=30, seed=7).trials
    assert tally == trial.tally
