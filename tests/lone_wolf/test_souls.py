"""Aggravation, curses and healing."""

import pytest

from dantian import NotPermitted, Seat

SAGE = "Sage: join degree 4, effort 7, chakra 3, pool 10, mastery spirit, curse thirst"
SIX = "Sage: roll 4 4 4 4 4 8 9"


@pytest.mark.parametrize(("defence", "left", "rank"), [(38, 9, 0), (37, 10, 1), (18, 29, 2)])
def test_each_full_ten_is_a_rank(play, defence, left, rank):
    face = defence % 10
    play.say("Nuke: roll 7 7 7 7 1 2 3; sway Crane 47 fear effort", "lone-wolf.manipulation")
    play.say(f"Crane: roll {face} {face} {face} 1 2 3; defend {defence}", "lone-wolf.aggravation")
    play.say(f"expect Crane: fear aggravation {left}, fear rank {rank}, aura 10, health 70")
    play.refuses("Crane: absorb")


def test_ranks_outlast_aggravation(fight):
    fight.say("afflict Crane fear effort rank 2\nCrane: hold 9\nscene real-time")
    fight.say("Nuke: roll 5 1 2 3 4 6 7; sway Crane 15 fear")
    fight.say("Crane: defend", "lone-wolf.feeding")
    fight.say("expect Crane: fear rank 3, fear aggravation 15")


def test_an_attack_that_leaves_nothing_creates_nothing(fight):
    fight.say("Nuke: sway Crane 23 fear effort\nCrane: defend 25\nexpect Crane: imbalances 0")


def test_only_the_same_skill_resists(play):
    play.say("Crane: advance mastery heart; learn Willow Bends, Honeyed Barb; roll 1 2 3 4 5 6")
    play.say("Nuke: advance mastery heart; roll 7 7 7 1 2 3 4; sway Crane 37 fear effort of fire")
    play.refuses("Crane: defend 16 using Willow Bends", "lone-wolf.techniques")
    assert "fear (fire)" in play.say("Crane: defend 16 using Honeyed Barb")
    play.say("expect Crane: fear aggravation 11")


def test_heart_feeds_emotions_unless_the_table_says_otherwise(fight):
    fight.refuses("Nuke: sway Crane 47 boredom effort", "lone-wolf.emotions")
    fight.say("afflict Crane head effort")
    fight.refuses("Nuke: sway Crane 23 head", "lone-wolf.feeding")
    fight.say("rule aggravate any\nNuke: sway Crane 23 head\nCrane: defend")
    fight.say("expect Crane: head rank 3")


def test_curses_are_learned_but_anyone_can_worsen_one(play):
    play.say("Nuke: roll 7 7 1 2 3 4 5")
    play.refuses("Nuke: curse Crane 27 thirst effort", "lone-wolf.curses")
    play.refuses("Nuke: learn curse thirst from teacher", "lone-wolf.curses")
    play.say("afflict Crane thirst focus\nNuke: curse Crane 27 thirst\nCrane: defend")
    play.say("expect Crane: thirst rank 3\nscene montage")
    play.say("Nuke: learn curse Crow's Tongue from a long-term project", "lone-wolf.curses")
    play.refuses("Nuke: learn curse anger from manual", "lone-wolf.forms")


def test_the_vanquished_answer_by_themselves(fight):
    fight.say("Crane: yield\nNuke: sway Crane 23 shame effort\nexpect Crane: shame rank 2")


def test_one_path_per_imbalance_per_scene(play):
    play.say("afflict Nuke fear effort; afflict Nuke head effort rank 0")
    assert "spurn counsel" in play.say("Nuke: path fear discordant", "lone-wolf.paths")
    play.refuses("Nuke: path fear harmonious", "lone-wolf.path-limit")
    play.refuses("Nuke: path head harmonious", "lone-wolf.path-limit")
    play.say('scene action; paths Nuke fear: harmonious "sleep without a lamp"')
    assert "without a lamp" in play.say("Nuke: path fear harmonious")
    play.say("expect Nuke: kharma 2, zui 1\nveto Nuke\nexpect Nuke: kharma 1")


def test_kharma_heals_in_whole_or_in_part(play):
    play.say("afflict Nuke head effort rank 3\nNuke: gain 7 kharma")
    play.say("Nuke: heal head kharma 3", "lone-wolf.part-payment")
    play.say("expect Nuke: head rank 2, kharma 4")
    play.refuses("Nuke: heal head kharma 4", "lone-wolf.part-payment")
    play.say("Nuke: heal head", "lone-wolf.healing")
    play.say("expect Nuke: head rank 1, kharma 3\nNuke: heal head\nexpect Nuke: imbalances 1")
    play.refuses("Nuke: heal head", "lone-wolf.healing")
    play.say("scene montage\nexpect Nuke: imbalances 0, kharma 1")


def test_rest(play):
    play.say("harm Crane 40 head effort\nCrane: absorb; yield")
    play.refuses("rest Crane 2 4", "lone-wolf.rest")
    play.say("rest Crane 2 4 10", "lone-wolf.standing-up")
    play.say("expect Crane: health 54, state standing, head rank 3")
    play.say("rest all 16", "lone-wolf.rest")
    play.say("expect Crane: health 70\nexpect Nuke: health 80")


def test_a_transfer_keeps_what_matters(play):
    play.say(f"{SAGE}\nafflict Nuke head effort rank 3 deadly; afflict Nuke eyes focus")
    play.say(f"Nuke: gain 1 kharma; heal head kharma 1; choose head mechanical; roll\n{SIX}")
    play.refuses("Sage: transfer Nuke head to ears chakra with 44", "lone-wolf.transfer-terms")
    play.refuses("Sage: transfer Nuke head to eyes chakra with 54", "lone-wolf.transfer-terms")
    play.refuses("Sage: transfer Nuke head to fear chakra with 54", "lone-wolf.transfer")
    play.refuses("Sage: transfer Nuke head to mouth chakra with 54", "lone-wolf.training")
    play.say("Sage: learn Still Lake Mind")
    play.say("Sage: transfer Nuke head to ears chakra with 34 using Still Lake Mind")
    moved = play.table.view().named("Nuke").imbalance("ears")
    assert (moved.rank, moved.kharma_paid, moved.deadly) == (3, 1, True)
    assert (moved.mechanical, moved.in_force) == ("chakra", "dramatic")


def test_a_curse_moves_only_to_one_that_the_healer_knows(play):
    play.say(f"{SAGE}\nafflict Nuke hiccups effort\n{SIX}")
    play.refuses("Sage: transfer Nuke hiccups to Leaden Shadow focus with 54", "lone-wolf.curses")
    play.say("Sage: transfer Nuke hiccups to thirst focus with 54\nexpect Nuke: thirst rank 1")


def test_the_patient_can_veto_a_transfer(play):
    play.say(f"{SAGE}\nassign Nuke to Patient; assign Crane to Other; afflict Nuke head effort")
    play.say(f"{SIX}\nSage: transfer Nuke head to ears chakra with 54", "lone-wolf.transfer")
    play.refuses("veto", kind=NotPermitted, seat=Seat("player", "Other"))
    play.say("veto", seat=Seat("player", "Patient"))
    play.say("expect Nuke: head rank 1, ears rank 0")


def test_magical_healing(play):
    play.say(f"{SAGE}; learn Warm Spring Palm, Knitting Breath, Still Lake Mind")
    play.say("harm Crane 35 head effort; afflict Crane fear effort rank 5\nCrane: absorb")
    play.say("Sage: use Warm Spring Palm on Crane", "lone-wolf.magical-healing")
    play.refuses("Sage: use Knitting Breath on Crane for fear", "lone-wolf.magical-healing")
    play.refuses("Sage: use Still Lake Mind", "lone-wolf.magical-healing")
    play.say("Sage: use Knitting Breath Crane")
    play.say("expect Crane: health 55, head rank 1, fear rank 5\nexpect Sage: prana 16")
