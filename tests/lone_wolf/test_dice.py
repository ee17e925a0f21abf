"""Characters, scenes, Sets, Focus and skill actions."""

import pytest

from dantian import Unreadable


def test_what_is_left_out_of_a_sheet(play):
    play.say("Farmer: join", "lone-wolf.sheet")
    play.say("expect Farmer: degree 1, effort 5, health 10, aura 0, focus 0, chakra 0, prana 0")


def test_a_roll_shows_its_sets(play):
    assert "Sets: 37, 20, 19, 11" in play.say("Nuke: roll 7 0 7 10 1 7 9", "lone-wolf.sets")
    assert "7 dice" in play.refuses("Nuke: roll 1 2 3", "lone-wolf.roll")


def test_one_roll_a_round(fight):
    fight.refuses("Nuke: roll", "lone-wolf.roll")
    fight.say("round")
    fight.refuses("Nuke: roll", "lone-wolf.roll-timing")
    fight.say("initiative")
    fight.refuses("Nuke: act power 47", "lone-wolf.set-value")


def test_outside_action_a_new_roll_replaces_the_old(play):
    play.say("Nuke: roll 7 7 7 1 2 3 4; roll 8 8 1 2 3 4 5")
    play.refuses("Nuke: act power 17")


def test_no_effort_rolls_nothing(play):
    play.say("afflict Nuke head effort rank 9\nNuke: choose head mechanical")
    assert "rolls nothing" in play.say("Nuke: roll")
    play.refuses("Nuke: roll 5", "lone-wolf.roll")
    # 7 − 9 + 2 is summed before it is clamped.
    assert "rolls nothing" in play.say("Nuke: roll bonus 2")
    play.say("Nuke: roll 5 bonus 3")


def test_part_of_a_set_can_be_used(fight):
    assert "Sets left: 27, 23, 10" in fight.say("Nuke: act power 27", "lone-wolf.set-value")
    fight.refuses("Nuke: act power 37", "lone-wolf.set-value")
    assert "17" in fight.refuses("Nuke: act power 7", kind=Unreadable)


def test_mastery_bonus_and_the_floor(play):
    play.say("Nuke: advance mastery power; roll 7 7 7 1 2 3 4")
    play.say("Nuke: act power 37", "lone-wolf.skills")
    play.say("expect Nuke: result 4")
    play.say("Nuke: act power 14 penalty 3, bonus 2", "lone-wolf.adjusting")
    play.say("expect Nuke: result 1\nNuke: act senses 13 penalty 5\nexpect Nuke: result 0")


def test_held_dice_last_and_are_spent_after_rolled_ones(fight):
    fight.say("Nuke: hold 7 7", "lone-wolf.holding")
    fight.refuses("Nuke: hold 3", "lone-wolf.focus")
    fight.say("round; initiative")
    assert "47" in fight.say("Nuke: roll 7 7 1 2 3 4 5")
    fight.say("Nuke: act power 37\nexpect Nuke: held 1\nscene action\nexpect Nuke: held 0")


def test_a_slot_holds_an_action(fight):
    fight.say("Nuke: hold leaping kick\nexpect Nuke: held 1")
    fight.refuses("Nuke: hold 5", "lone-wolf.holding")
    fight.refuses("Nuke: hold 77", "lone-wolf.holding")
    fight.refuses("Nuke: release sweep", "lone-wolf.holding")
    fight.say("Nuke: release Leaping Kick\nexpect Nuke: held 0")


@pytest.mark.parametrize(("weapon", "allowed"), [("none", 2), ("Iron Fan", 1)])
def test_lone_die_attacks_are_limited(play, weapon, allowed):
    play.say(f"Nuke: wield {weapon}; roll 1 2 3 4 5 6 6")
    for face in range(1, allowed + 1):
        play.say(f"Nuke: attack Crane 1{face}")
    play.refuses("Nuke: attack Crane 15", "lone-wolf.lone-dice")
    play.refuses("Nuke: sway Crane 15 fear effort", "lone-wolf.lone-count")
    play.say("Nuke: attack Crane 26\nrule lone-attacks physical\nNuke: sway Crane 15 fear effort")


def test_lone_defences_are_not(play):
    play.say("Nuke: roll 7 7 7 7 7 7 1" + "; attack Crane 27" * 3)
    play.say("Crane: roll 1 2 3 4 5 6; defend 11; defend 12; defend 13")


def test_prana_through_a_scene(play):
    play.say("Nuke: spend 4 prana")
    play.say("scene action", "lone-wolf.prana")
    play.say("round\nexpect Nuke: prana 10\ninitiative")
    play.say("round", "lone-wolf.prana-timing")
    play.say("expect Nuke: prana 22")
    play.say("scene montage", "lone-wolf.scenes")
    play.say("expect Nuke: prana 10")


def test_the_steps_of_a_round(play):
    play.refuses("round", "lone-wolf.rounds")
    play.say("scene action")
    play.refuses("initiative", "lone-wolf.rounds")
    play.say("round")
    assert "Crane on 8 (entered). Nuke on 3" in play.say(
        "initiative Nuke 3, Crane 8", "lone-wolf.initiative"
    )
    play.refuses("initiative", "lone-wolf.rounds")
    play.say("Nuke: roll 1 1 2 3 4 5 6; act power 21")  # the order is not enforced


def test_the_turn_goes_round(fight):
    for name in ("Nuke", "Crane"):
        assert [prompt.character for prompt in fight.table.prompts()] == [name]
        fight.say(f"{name}: pass")
    assert [prompt.character for prompt in fight.table.prompts()] == [None]


def test_advancing(play):
    play.say("harm Nuke 25\nNuke: absorb; gain 6 kharma")
    play.say("Nuke: advance effort 8, boxes 9, aura 25, chakra 3, kharma 5", "lone-wolf.advancing")
    play.say("expect Nuke: effort 8, health 85, aura 5, prana 15, kharma 1")
    play.refuses("Nuke: advance effort 9, kharma 2", "lone-wolf.advancing")
    play.refuses("Nuke: advance effort 8", "lone-wolf.advancing")
    play.say("scene action")
    play.refuses("Nuke: advance effort 9", "lone-wolf.advancing")


def test_the_gm_can_set_figures(play):
    play.say("afflict Nuke head effort\nNuke: choose head mechanical; roll")
    play.say("set Nuke: effort 4, health 33\nexpect Nuke: effort 4, health 33")
    play.say("set Nuke: head rank 3\nexpect Nuke: effort 2")
    play.refuses("set Nuke: health 81")
    play.refuses("set Nuke: effort 101")
    assert "left arm" in play.refuses("expect Nuke: lfet arm rank 0", kind=Unreadable)


def test_a_sheet_can_be_carried_to_another_table(play):
    play.say(
        "Sage: join aura 9, mastery spirit, curse thirst, training mouth, weapon Iron Fan, auto"
    )
    sage = play.table.view().named("Sage")
    again = play.table.game.rejoin(sage)
    assert play.table.read(
        "X: join aura 9, mastery spirit, curse thirst, training mouth, weapon Iron Fan, auto"
    ).commands == (again,)
