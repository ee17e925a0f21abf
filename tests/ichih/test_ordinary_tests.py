from fractions import Fraction
from itertools import product

import pytest

from dantian import Seat
from dantian.kit import chance


def test_a_raised_attribute_rolls_more_dice(play):
    play.say("Yan: test int 6 5", "ichih.tests")
    play.say("expect Yan: successes 1\nYan: plan yang raise int 2; ritual\nset Yan: gathered 9")
    play.refuses("Yan: test int 6 5", "ichih.roll")
    play.say("Yan: test int 6 5 10 9 8, ability 1\nexpect Yan: successes 4")


@pytest.mark.parametrize(
    ("script", "successes", "word"),
    [
        ("Yan: test dex 7 6 1 8, difficulty 7", 1, "succeeds"),
        ("Yan: test dex 7 1 2 2", 0, "fails"),
        ("Yan: test dex 7 1 1 2", 0, "botch"),
        ("rule botch revised\nYan: test dex 7 1 1 2", 0, "fails"),
        ("Yan: test dex 1 1 1 1 willpower", 1, "Willpower 2 → 1"),
        ("rule tens double\nYan: test int 10 2", 2, "twice"),
        ("rule test-difficulty 8\nYan: test int + 1, 7 8 9 7, bonus 1, easier 1", 4, "= 7"),
    ],
)
def test_successes_count_as_for_a_spell(play, script, successes, word):
    assert word in play.say(script)
    assert play.table.value("Yan", "successes") == successes


def test_a_test_leaves_a_ritual_alone(play):
    play.say("Yan: plan yin metal 9; ritual; roll 9 9 2 2 2 2 2 2; test int 1 1")
    play.say("expect Yan: gathered 2, outcome pending")


def test_what_cannot_be_rolled_is_refused(play):
    assert "ability 3" in play.refuses("Yan: test dex 3", "ichih.tests")
    play.refuses("Mei: test dex willpower", "ichih.willpower")
    play.say("set Mei: wits 0")
    play.refuses("Mei: test wits", "ichih.adjustments")


def test_the_odds_are_those_of_every_roll(play):
    nets = [sum(d >= 7 for d in roll) - roll.count(1) for roll in product(range(1, 11), repeat=3)]
    text = str(play.table.preview("Yan: test int, ability 1, difficulty 7"))
    assert f"One roll: {chance(Fraction(sum(net > 0 for net in nets), 1000))}" in text
    assert f"Botch in one roll: {chance(Fraction(sum(net < 0 for net in nets), 1000))}" in text


@pytest.mark.parametrize(("more", "waits"), [("", 0), (", ability 50", 1), (", difficulty 2", 1)])
def test_a_players_own_figures_wait_for_approval(play, more, waits):
    play.say("rule approval on\nassign Yan to Pat")
    play.say(f"Yan: test dex{more}", seat=Seat("player", "Pat"))
    assert len(play.table.proposals()) == waits
