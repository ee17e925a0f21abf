"""Contests, releasing first, and the ways in which a bout could once be bent."""

import pytest

from dantian import Seat, Table
from dantian.games.ki.odds.questions import Duel
from dantian.lab import simulate
from tests.support import Play

RIVAL = Seat("player", "Rival")


def test_the_first_question_offers_the_defaults_and_the_contest():
    written, contest = Table("ki").game.first_question.answers
    assert not written.line
    rules = Play("ki", contest.line).table.state.rules
    assert (rules.block_cost, rules.dodging, rules.dodge_limit, rules.post_limit) == (
        1,
        "strict",
        3,
        20,
    )


def test_a_block_costs_its_share_in_stamina(duel):
    duel.say("rule block-cost 50%\nRen: blast Mara 300")
    duel.say("Mara: block 200", "ki.block-cost")
    duel.say("expect Mara: stamina 7900, durability 3900")


def test_a_block_is_limited_by_the_stamina_in_hand(duel):
    duel.say("rule block-cost 200%\nrule empty-stamina winded\nset Mara: stamina 100")
    duel.say("Ren: blast Mara 100; blast Mara 100")
    duel.refuses("Mara: block 51", "ki.paying")
    block = next(option for option in duel.table.options("Mara") if option.verb == "block")
    assert block.inputs[0].span == ("0.01", "50")
    duel.say("Mara: block\nexpect Mara: stamina 0, durability 3950")
    duel.refuses("Mara: block", "ki.block-cost")


def test_the_last_attacks_are_answered_and_then_the_larger_share_wins(duel):
    duel.say("rule post-limit 1\nRen: blast Mara 300\nMara: take; blast Ren 160")
    assert [prompt.text[:15] for prompt in duel.table.prompts()] == ["Ren must answer"]
    duel.refuses("Ren: take; blast Mara", "ki.post-limit")
    duel.refuses("Mara: pass", "ki.post-limit")
    # Mara has lost more points, but 7.5% of hers against 8% of his.
    assert "Ren: 92% of durability left. Mara: 92.5%" in duel.say(
        "Ren: take; pass", "ki.post-limit"
    )
    duel.say("expect Mara: wins 1\nexpect Ren: losses 1")
    assert duel.table.state.board.results[-1].rounds == 1


def test_equal_shares_draw_and_a_smaller_one_loses():
    play = Play("ki", "rule post-limit 1\nRen: join pl 1000\nMara: join pl 2k\nKai: join pl 500")
    play.say("fight\nRen: blast Kai 1\nMara: pass\nKai: take; pass")
    play.say("expect Ren: draws 1\nexpect Mara: draws 1\nexpect Kai: losses 1, draws 0")


def test_a_team_gains_nothing_by_sending_off_its_wounded():
    play = Play("ki", "rule post-limit 1\nRen: join pl 1000, team Red\nKai: join pl 1000, team Red")
    play.say("Mara: join pl 1000\nfight\nset Kai: durability 100\nset Mara: durability 1200")
    assert "Ren and Kai: 50% of" in play.say("Kai: yield\nRen: pass\nMara: pass")
    play.say("expect Mara: wins 1")


@pytest.mark.parametrize(("rules", "winner"), [("", "Mara"), ("preset contest", "Ren")])
def test_in_a_contest_the_stronger_blaster_beats_the_blocker(rules, winner):
    table = Play("ki", f"{rules}\nRen: join pl 1500\nMara: join pl 1000").table
    results = simulate(table, fights=4, strategies={"Ren": "blaster", "Mara": "blocker"})
    assert results.trials[0].tally.wins == {winner: 4}


def test_the_odds_know_that_a_blocker_tires():
    play = Play("ki", "rule block-cost 100%\nRen: join pl 1000\nMara: join pl 1000\nfight")
    # Mara can pay for 3 blocks of 300. Then 2,000 durability takes 7 blasts.
    assert "If Mara always blocks: in 10 posts;" in play.say("set Mara: stamina 1000\nRen: odds")
    assert "in 10 posts, past the limit;" in play.say("rule post-limit 9\nRen: odds")
    assert "nothing lands; it costs them 300 stamina" in play.say("preview Ren: blast Mara")


@pytest.fixture
def charging(duel):
    """Ren holds a charge of 300, and a blast that would break it is on its way."""
    duel.say("Ren: charge blast\nMara: blast Ren 200")
    return duel


@pytest.mark.parametrize("line", ["release Mara; take", "release Mara, then take"])
def test_a_release_can_come_before_the_hit(charging, line):
    charging.say(f"Ren: {line}", "ki.release-first")
    charging.say(
        "expect Ren: durability 1800, stamina 3700\nMara: take\nexpect Mara: durability 3700"
    )


def test_after_a_release_the_hit_can_only_be_taken(charging):
    assert "Say take, in the same line." in charging.refuses("Ren: release Mara", "ki.post")
    for answer in ("block", "dodge", "graze"):
        charging.refuses(f"Ren: release Mara; {answer}", "ki.brackets")


@pytest.mark.parametrize("move", ["release Mara", "charge", "pause", "drop"])
def test_a_refusal_says_that_the_take_broke_the_charge(charging, move):
    assert "just broken" in charging.refuses(f"Ren: take; {move}", "ki.charge-broken")
    assert "just broken" not in charging.refuses(f"Ren: drop; take; {move}")


def test_a_paused_charge_can_share_a_post_where_the_table_says_so(duel):
    duel.say("Ren: charge blast\nMara: pass\nRen: pause\nMara: blast Ren 100")
    line = "Ren: block; release Mara; punch Mara"
    duel.refuses(line, "ki.brackets")
    duel.say(f"rule paused-release free\n{line}", "ki.paused-release")
    duel.say("Mara: take; take\nexpect Mara: durability 3500")


@pytest.fixture
def teams():
    play = Play("ki", "Mara: join pl 2k, team Red\nKai: join pl 500")
    play.say("Ren: join pl 1000", seat=RIVAL)
    play.say("fight")
    return play


def test_a_player_cannot_change_sides_in_a_bout_even_after_yielding(teams):
    teams.refuses("Ren: team Red", "ki.sheet", seat=RIVAL)
    teams.say("Ren: yield", seat=RIVAL)
    teams.refuses("Ren: team Red", "ki.sheet", seat=RIVAL)
    teams.say("Tao: join pl 100; team Red", seat=RIVAL)
    teams.say("forfeit Kai\nexpect Ren: wins 0, losses 1")
    teams.say("Ren: team Red", seat=RIVAL)


def test_the_gm_can_stage_a_betrayal_but_no_win_for_all(teams):
    teams.say("Ren: team Red")
    teams.refuses("Kai: team Red", "ki.sheet")


@pytest.mark.parametrize(
    "change", ["rule durability 100%\nrule stamina 200%", "set Mara: normal pl 1000"]
)
def test_a_new_full_figure_keeps_the_share_that_is_left(duel, change):
    duel.say("set Mara: durability 3050, stamina 6000")
    duel.say(change, "ki.rescaling")
    card = duel.say("show Mara")
    assert "Durability: 1,525 of 2,000" in card
    assert "Stamina: 3,000 of 4,000" in card
    assert "scuffed" in card


def test_the_calculator_takes_a_block_cost():
    # 13 blocks of 300 are paid for, and each lets 150 through. The 14th blast ends it.
    answer = Duel(pl=1500, foe=1000, block_cost=1).answer()
    assert "If Foe always blocks: in 14 posts; stamina lasts (5,900 of 6,000)" in str(answer[1])


def test_a_block_after_a_release_is_not_put_off_to_the_next_post():
    play = Play("ki", "Ren: join pl 1000\nMara: join pl 1000\nfight")
    play.say("Ren: charge blast\nMara: blast Ren 200")
    assert "Take the hit" in play.refuses("Ren: release Mara; block", "ki.brackets")


def test_a_free_order_gives_no_more_posts_than_the_limit():
    rules = "rule post-limit 2\nrule turn-order free"
    play = Play("ki", f"Ren: join pl 1000\nMara: join pl 1000\n{rules}\nfight\nMara: blast Ren")
    play.refuses("Mara: blast Ren", "ki.post-limit")
    play.say("Ren: take; pass\nMara: blast Ren")
