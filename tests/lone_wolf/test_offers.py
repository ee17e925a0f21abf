"""The moves that are put before a seat, and what their forms start with."""

import pytest

from dantian import NotPermitted, Seat
from tests.support import Play

OWNER = Seat("player", "Owner")


def option(play, who, label, **seat):
    (found,) = (option for option in play.table.options(who, **seat) if option.label == label)
    return found


def test_the_form_defends_with_a_whole_set_and_best_with_the_least():
    play = Play("lone-wolf", "Ren: join effort 2\nMara: join effort 6, technique Willow Bends")
    play.say("Ren: roll 3 3\nMara: roll 5 5 5 5 7 7\nRen: attack Mara 23")
    assert option(play, "Mara", "defend").line == "Mara: defend 27"
    assert "meets 23 with 25" in play.say("preview Mara: defend best")


@pytest.mark.parametrize(("attack", "plain", "boosted"), [(23, 25, 19), (37, 25, 25)])
def test_a_technique_lets_a_smaller_set_do(fight, attack, plain, boosted):
    fight.say(f"Crane: learn Willow Bends\nNuke: attack Crane {attack}")
    assert option(fight, "Crane", "defend").line == f"Crane: defend {plain}"
    assert f"defend {boosted} " in option(fight, "Crane", "defend, using Willow Bends").line


def test_a_player_takes_their_own_hero_off_auto(play):
    play.say("assign Crane to Owner\nauto Crane, Nuke")
    play.say(option(play, "Crane", "leave auto", seat=OWNER).line, seat=OWNER)
    assert [sheet.auto for sheet in play.table.state.on_stage()] == [True, False]
    for line in ("auto Nuke off", "Nuke: auto off"):
        play.refuses(line, kind=NotPermitted, seat=OWNER)


def test_a_transfer_out_of_reach_is_one_closed_move_with_its_reason(fight):
    fight.say("afflict Crane head effort; afflict Crane eyes effort")
    assert "takes Spirit Rank 6" in option(fight, "Nuke", "transfer an Imbalance").closed.reason


def test_a_curse_is_offered_closed_until_a_montage(play):
    assert "Montage" in option(play, "Nuke", "learn a curse").closed.reason
    play.say("scene montage")
    assert not option(play, "Nuke", "learn a curse").closed


def test_what_changes_a_sheet_starts_from_it(play):
    play.say("Nuke: wield Iron Fan; team Heroes\nset Nuke: health 33, aura 4, prana 1")
    before = play.table.state
    changing = [o for o in play.table.options("Nuke") if o.label.startswith("change ")]
    assert len(changing) == 3
    for each in changing:
        play.say(play.table.compose("Nuke", each.verb, {i.name: i.values for i in each.inputs}))
        assert play.table.state == before


def test_a_move_that_loses_dice_says_so(play):
    assert not option(play, "Nuke", "roll 7d10").note + option(play, None, "new Action scene").note
    play.say("Nuke: roll")
    assert "lost" in option(play, "Nuke", "roll 7d10").note
    assert "empty" in option(play, None, "new Action scene").note
    play.say("scene action; round; initiative\nNuke: roll")
    assert "lost" in option(play, None, "start round 2").note


def test_a_brisk_round_calls_initiative_after_the_last_choice(play):
    play.say("afflict Nuke head effort; afflict Nuke eyes effort\nscene action; round brisk")
    assert "Initiative:" not in play.say("Nuke: choose head mechanical")
    assert "Initiative:" in play.say("Nuke: choose eyes dramatic")
    play.say("expect Nuke: effort 6\ncure Nuke head; cure Nuke eyes")
    assert "Initiative:" in play.say("round brisk")
    assert "Initiative:" not in play.say("round")


def test_the_computer_plays_mooks_only_where_the_table_says_so(play):
    play.say("add Bandit\nrule mooks master\nadd Soldier")
    assert [sheet.autoplay for sheet in play.table.state.on_stage()] == [None] * 3 + ["master"]


def test_join_takes_kharma_and_a_roster_keeps_it(play):
    assert "Kharma 4" in play.say("Sage: join effort 6, kharma 4")
    play.say("expect Sage: kharma 4")
    assert play.table.game.rejoin(play.table.view().named("Sage")).kharma == 4
