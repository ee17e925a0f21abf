"""Where two rules meet."""

from dantian import Unreadable


def test_raising_a_soul_points_to_its_magnitude(play):
    assert "honesty 2" in play.refuses("Yan: plan yang raise honesty 1", "ichih.parts", Unreadable)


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
