"""Where two rules meet."""

import pytest

from dantian import Unreadable, odds
from dantian.kit import Suggestion, chance


def test_raising_an_element_points_to_its_magnitude(play):
    assert "metal 2" in play.refuses("Yan: plan yang raise metal 1", "ichih.parts", Unreadable)


def test_a_roll_below_nothing_takes_nothing_from_a_ritual(play):
    play.say("rule botch revised\nYan: plan yin metal 9; ritual; roll 9 9 2 2 2 2 2 2")
    play.say("Yan: roll 1 1 1 9 2 2 2 2\nexpect Yan: gathered 2, outcome pending")
    play.say("Yan: roll 1 1 2 2 2 2 2 2 willpower", "ichih.wu-tan-rolls")
    play.say("expect Yan: gathered 3, willpower 1, outcome pending")
    play.say("Yan: roll 1 2 2 2 2 2 2 2\nexpect Yan: gathered 0, outcome botch")


def test_no_question_is_offered_on_a_plan_that_is_no_longer_allowed(play):
    def verbs():
        return {option.verb for option in play.table.options("Yan")}

    play.say("Yan: plan yin fire 1")
    assert {"odds", "advise", "price"} <= verbs()
    play.say("set Yan: hou tan 0")
    assert not {"odds", "advise", "price"} & verbs()


def test_in_mid_ritual_price_and_advice_are_of_what_is_left(play):
    play.say("Yan: plan yang raise dex 1, raise int 3, continuance 1; save Keen; ritual")
    play.say("Yan: roll 7 7 7 2 2 2 2 2\nYan: wear white")
    left = "7 successes on 8 dice at difficulty 7, with 3 of 10 gathered"
    under_way, afresh = play.table.play("Yan: price").panels
    assert left in str(under_way)
    assert afresh.title == "Price of a fresh casting"
    assert "Needed: 9 successes" in str(afresh)
    advice = play.say("Yan: advise Keen")
    assert left in advice
    assert f"As a ritual: {chance(odds.ritual(8, 7, 7))}" in advice
    assert "Yan: fortune" not in advice
    for look in ("price", "advise", "odds"):
        assert "fresh casting" in play.say(f"Yan: {look} Ear for Lies")


@pytest.mark.parametrize(
    "script",
    ["plan yin fire 3, metal 3, earth 3", "plan yin metal 2; save Ward", "ritual Quick Hands"],
)
def test_every_suggestion_can_be_played(play, script):
    play.say(f"Yan: {script}")
    panels = play.table.play("Yan: advise; book").panels
    lines = [part.line for panel in panels for part in panel.parts if isinstance(part, Suggestion)]
    assert len(lines) > 5
    for line in lines:
        assert play.table.fork().play(line).number, line
