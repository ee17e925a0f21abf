"""Where two rules meet."""

import pytest


@pytest.mark.parametrize("line", ["scene montage", "rest Crane 8"])
def test_a_deadly_wound_is_put_before_the_gm_when_time_passes_without_rounds(play, line):
    assert "dying" not in play.say(line)
    play.say("afflict Crane torso effort deadly")
    assert "Crane is slowly dying (torso)" in play.say(line, "lone-wolf.deadly-loss")


def test_a_wound_that_is_cured_under_a_taunt_does_not_come_back_as_an_emotion(fight):
    fight.say("rule aggravate any\nafflict Crane head effort\nNuke: sway Crane 23 head")
    fight.say("cure Crane head\nCrane: defend")
    assert "head, Physical, Rank 2" in fight.say("show Crane")


def test_the_vanquished_carry_out_no_held_action(fight):
    fight.say("Nuke: hold leaping kick; yield")
    fight.refuses("Nuke: release leaping kick", "lone-wolf.roll-timing")


def test_the_unhurt_have_nothing_to_choose(play):
    play.refuses("Nuke: choose all dramatic", "lone-wolf.choice")


def test_a_tie_in_initiative_goes_by_joining(play):
    play.say("Sage: join\nscene action; round; initiative Crane 5, Sage 6, Nuke 5")
    assert "Sage (6) → Nuke (5) → Crane (5)" in play.say("show")


@pytest.mark.parametrize("line", ["attack Nuke 47", "sway Nuke 47 fear effort"])
def test_nobody_is_their_own_target(fight, line):
    fight.refuses(f"Nuke: {line}", "lone-wolf.targets")


def test_only_an_emotion_has_an_object(play):
    play.refuses("afflict Nuke head effort about the dark", "lone-wolf.objects")
