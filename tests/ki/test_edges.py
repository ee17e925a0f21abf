"""Where two rules meet."""

import pytest

from dantian import Seat
from tests.support import Play


def test_an_attack_with_no_amount_takes_the_budget_and_one_of_nothing_is_refused(duel):
    duel.refuses("Ren: punch Mara 0", "ki.attack-amount")
    assert "[[ 200 @ 500 ]]" in duel.say("Ren: kick Mara 100; punch Mara")


@pytest.mark.parametrize(
    "line", ["use Rust Palm Mara; release Mara", "release Mara; use Rust Palm Mara"]
)
def test_a_paused_charge_shares_no_post_with_a_technique(duel, line):
    duel.say("Ren: learn Rust Palm; charge blast\nMara: pass\nRen: pause\nMara: pass")
    duel.refuses(f"Ren: {line}")


@pytest.mark.parametrize("deed", ["aura Ren", "move", "lower to 50%", "charge blast"])
def test_a_fighter_who_is_drained_to_nothing_acts_no_more(duel, deed):
    duel.say("set Mara: stamina 100\nRen: learn Hungry Tide; use Hungry Tide Mara")
    assert "unconscious" in duel.refuses(f"Mara: take; {deed}", "ki.post")
    duel.say("Mara: take; pass\nexpect Mara: state unconscious")


def test_a_winded_fighter_acts_on_after_a_drain(duel):
    duel.say("rule empty-stamina winded\nset Mara: stamina 100")
    duel.say("Ren: learn Hungry Tide; use Hungry Tide Mara\nMara: take; move", "ki.move")


def test_a_fighter_whom_their_own_attack_exhausts_ends_the_post(duel):
    duel.say("set Ren: stamina 100\nRen: punch Mara 100; move\nexpect Ren: state unconscious")


def test_a_figure_can_be_lowered_on_oneself(duel):
    duel.say("Ren: learn Leaden Air; use Leaden Air on Ren\nexpect Ren: speed 300, stamina 3750")


@pytest.mark.parametrize("kind", ["raise", "lower"])
def test_lowering_reaches_the_named_pl_under_a_technique(duel, kind):
    duel.say(f"technique Tilt: kind {kind}, figure pl, power 20%")
    duel.say("Ren: learn Tilt; use Tilt on Ren\nMara: pass\nRen: lower to 600\nexpect Ren: pl 600")


def test_lowered_durability_comes_back_no_higher_than_full(duel):
    duel.say("""
        technique Brittle: kind lower, figure durability, power 30%, posts 1
        Ren: learn Brittle; use Brittle Mara
        Mara: take; learn Spring Rain; use Spring Rain
        expect Mara: durability 4000
    """)
    duel.say("Ren: pass", "ki.duration")
    duel.say("expect Mara: durability 4000")


def test_one_who_is_out_before_a_draw_has_lost(duel):
    duel.say("""
        Kai: join pl 1000
        Tao: join pl 1000
        forfeit Kai
        set Tao: durability 0
        draw
        expect Kai: losses 1, draws 0
        expect Tao: losses 1, draws 0
        expect Ren: losses 0, draws 1
    """)


def test_the_gm_is_reminded_to_ask_after_a_player_s_story():
    Play("ki").say("Ren: join pl 1000", "ki.background", Seat("player", "Guest"))


def test_a_lower_does_nothing_once_its_owner_has_left_the_bout(duel):
    duel.say("Kai: join pl 1000\nRen: learn Leaden Air; use Leaden Air Mara\nRen: yield")
    duel.say("Mara: take\nexpect Mara: speed 1000")
