import json
import pickle

import pytest

from dantian.posts.audit import Options, audit
from tests.posts.threads import (
    DUEL,
    OPENING,
    THREADS,
    discord_json,
    duel,
    faults,
    of_kind,
    proboards,
    unsigned,
)

LATER_SLIP = "[[ expect Mara: pl 1 ]]"


def test_each_wrong_total_has_both_figures():
    report = duel("[[ Ren: blast Mara 450 ]] [[ expect Ren: stamina 5.6k, pl 1500, state down ]]")
    assert [(f.post, f.kind, f.claimed, f.true) for f in report.faults] == [
        (2, "wrong total", "5.6k", "5,550"),
        (2, "wrong total", "down", "fighting"),
    ]


def test_a_slip_that_is_carried_forward_is_one_fault():
    report = duel(
        "[[ Ren: blast Mara 450 ]] [[ expect Ren: stamina 5600 ]]",
        "[[ Mara: take; pass ]]",
        "[[ Ren: blast Mara 100 ]] [[ expect Ren: stamina 5500 ]]",
        "[[ Mara: take; pass ]]",
        "[[ Ren: blast Mara 100 ]] [[ expect Ren: stamina 5500 ]]",
        "[[ expect Ren: stamina 5350 ]]",
    )
    assert faults(report) == [(2, "wrong total"), (6, "wrong total")]
    assert [(f.post, f.true) for f in of_kind(report, "note") if f.post] == [(4, "5,450")]


SLIPS = {
    "over the budget, and play goes on from it": (
        "ki.budget",
        "[[ Ren: blast Mara 500 ]] [[ expect Ren: stamina 5500 ]]",
        "[[ Mara: take; kick Ren 600 ]] [[ expect Mara: durability 3500, budget 600 ]]",
    ),
    "over the budget, and posted again": (
        "ki.budget",
        "[[ Ren: blast Mara 500 ]]",
        "[[ Ren: blast Mara 450 ]] [[ expect Ren: stamina 5550 ]] [[ Mara: take; pass ]]",
    ),
    "over the budget, and undone": (
        "ki.budget",
        "[[ Ren: blast Mara 500 ]]",
        "[[ undo ]] [[ expect Ren: stamina 6000, budget 450 ]] [[ Ren: pass ]]",
    ),
    "over the budget, and vetoed": (
        "ki.budget",
        "[[ Ren: blast Mara 500 ]]",
        "[[ veto Ren ]] [[ expect Ren: stamina 6000, budget 450 ]] [[ Ren: pass ]]",
    ),
    "out of turn": (
        "ki.turn",
        "[[ Mara: kick Ren 100 ]]",
        "[[ Ren: take; pass ]] [[ Mara: pass ]] [[ Ren: pass ]] [[ expect Ren: durability 2900 ]]",
    ),
    "twice in a row": (
        "ki.turn",
        "[[ Ren: pass ]] [[ Ren: kick Mara 100 ]]",
        "[[ Mara: take; pass ]] [[ Ren: pass ]]",
    ),
    "no answer, but the hit is counted": (
        "ki.post",
        "[[ Ren: kick Mara 100 ]] [[ Mara: kick Ren ]] [[ expect Mara: durability 3900 ]]",
        "[[ Ren: take; pass ]] [[ expect Ren: durability 2400 ]]",
    ),
    "no answer, and the hit is forgotten": (
        "ki.post",
        "[[ Ren: kick Mara 100 ]] [[ Mara: kick Ren ]] [[ expect Mara: durability 4000 ]]",
        "[[ Ren: take; pass ]] [[ expect Ren: durability 2400 ]]",
    ),
    "an answer to nothing": ("ki.post", "[[ Ren: take; kick Mara 9 ]]", "[[ Mara: take; pass ]]"),
    "two brackets": (
        "ki.brackets",
        "[[ Ren: move; charge blast ]]",
        "[[ Mara: pass ]] [[ Ren: charge; release Mara ]] [[ expect Ren: stamina 5400 ]]",
    ),
    "an attack while charging": (
        "ki.while-charging",
        "[[ Ren: charge blast ]] [[ Mara: pass ]] [[ Ren: kick Mara 9 ]]",
        "[[ Mara: take; pass ]] [[ Ren: pass ]]",
    ),
    "a release of nothing": ("ki.charge", "[[ Ren: release Mara ]]", "[[ Mara: take; pass ]]"),
    "a second aura": (
        "ki.aura",
        "[[ Ren: aura ]] [[ Mara: pass ]] [[ Ren: aura Mara ]]",
        "[[ Mara: collide 500; pass ]] [[ expect Mara: durability 3500 ]]",
    ),
    "no stamina": (
        "ki.paying",
        "[[ set Ren: stamina 100 ]] [[ Ren: kick Mara 200 ]]",
        "[[ Mara: take ]] [[ expect Mara: durability 3800 ]]",
    ),
    "a block that cannot be paid": (
        "ki.paying",
        "[[ preset contest ]] [[ set Mara: stamina 100 ]] [[ Ren: kick Mara ]] "
        "[[ Mara: block 400 ]]",
        "[[ Mara: pass ]] [[ expect Mara: durability 3950 ]]",
    ),
    "a block with no stamina": (
        "ki.block-cost",
        "[[ preset contest ]] [[ rule empty-stamina winded ]] [[ set Mara: stamina 0 ]] "
        "[[ Ren: kick Mara ]] [[ Mara: block ]]",
        "[[ Mara: pass ]] [[ expect Mara: durability 4000 ]]",
    ),
    "a post past the limit": (
        "ki.post-limit",
        "[[ rule post-limit 1 ]] [[ Ren: pass ]] [[ Mara: kick Ren 9 ]] [[ Ren: take; kick Mara ]]",
        "[[ Mara: take ]] [[ expect Mara: durability 3550 ]]",
    ),
    "a release after the hit that broke it": (
        "ki.charge-broken",
        "[[ Ren: charge blast ]] [[ Mara: kick Ren ]] [[ Ren: take; release Mara ]]",
        "[[ Mara: take; pass ]] [[ expect Mara: durability 3550 ]]",
    ),
    "a release that forgets the hit": (
        "ki.post",
        "[[ Ren: charge blast ]] [[ Mara: kick Ren ]] [[ Ren: release Mara ]]",
        "[[ Mara: take; pass ]] [[ expect Mara: durability 3550 ]]",
    ),
    "a technique used too often": (
        "ki.uses",
        "[[ Ren: learn Last Sunrise; use Last Sunrise Mara ]] [[ Mara: take; pass ]] "
        "[[ Ren: use Last Sunrise Mara ]]",
        "[[ Mara: pass ]] [[ Ren: pass ]]",
    ),
    "a dodge while blinded": (
        "ki.blind",
        "[[ Ren: learn Noon Flash; use Noon Flash Mara ]] [[ Mara: take; pass ]] "
        "[[ Ren: kick Mara ]] [[ Mara: dodge; pass ]]",
        "[[ Ren: pass ]] [[ Mara: pass ]]",
    ),
    "a change of sides that would win": (
        "ki.sheet",
        "[[ Mara: team Red ]] [[ Ren: team Red ]]",
        "[[ Ren: pass ]] [[ expect Ren: wins 0 ]]",
    ),
    "a bad join, and play goes on with them": (
        "ki.no-physical",
        "[[ Kai: join pl 100, physical 5 ]]",
        "[[ Ren: kick Kai 5 ]] [[ Mara: pass ]] [[ Kai: take; pass ]]",
    ),
    "a bad join, and no more of them": (
        "ki.no-physical",
        "[[ Kai: join pl 100, physical 5 ]]",
        "[[ Ren: pass ]] [[ Mara: pass ]] [[ Ren: pass ]]",
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_an_illegal_move_is_one_fault_and_buries_nothing(slip):
    rule, *posts = SLIPS[slip]
    report = duel(*posts, LATER_SLIP)
    assert faults(report) == [(2, "illegal"), (4, "wrong total")], str(report)
    assert report.faults[0].rule == rule


def test_an_illegal_move_is_told_with_its_figures():
    (fault,) = duel("[[ Ren: blast Mara 500 ]]").faults
    assert "500 is over Ren's budget of 450" in fault.message


def test_a_line_that_breaks_two_rules_is_reported_for_both():
    report = duel("[[ Mara: kick Ren 700 ]]", "[[ Ren: take ]] [[ expect Ren: durability 2300 ]]")
    assert [fault.rule for fault in report.faults] == ["ki.turn", "ki.budget"]


@pytest.mark.parametrize(
    "text",
    [
        "Ren: blsat Mara 450",
        "Rne: blast Mara 450",
        "Ren: blast Mraa 450",
        "Ren blast Mara 450",
    ],
)
def test_a_near_miss_is_reported_and_mended(text):
    report = duel(f"[[ {text} ]]", "[[ Mara: take; pass ]] [[ expect Mara: durability 3550 ]]")
    assert faults(report) == [(2, "near miss")], str(report)
    assert 'Did you mean "Ren: blast Mara 450"?' in report.faults[0].message


@pytest.mark.parametrize("join", ["Kai: jion pl 1500", "Kai: join pl 1.500", "Kai: join lp 1500"])
def test_a_mistyped_join_is_one_fault(join):
    report = duel(f"[[ {join} ]]", "[[ Ren: kick Kai 5 ]] [[ Mara: pass ]] [[ Kai: take; pass ]]")
    assert faults(report) == [(2, "near miss")], str(report)


def test_a_join_that_is_posted_again_leaves_no_doubt():
    report = duel("[[ Kai: join ]]", "[[ Kai: join pl 900 ]] [[ expect Kai: pl 1 ]]")
    assert faults(report) == [(2, "near miss"), (3, "wrong total")]


@pytest.mark.parametrize(
    "post",
    [
        "[[ Ren: blast Mara 450 ]",
        "[ Ren: blast Mara 450 ]]",
        "[[ Ren: blast Mara 1.500 ]]",
        "[[ Ren: blast Mara lots ]]",
        "[[ Ren: blast Mara for a really big amount of damage ]]",
        "[[ Kai: blast Mara 450 ]]",
        "[[ Kai: jion pl 900 ]]",
        "[[ Kai: join ]]",
        "[[ blast Mara 450 ]]",
        "[[ fihgt ]]",
        "[[ expct Ren: stamina 6000 ]]",
        "[[ expect Ren: stamna 6000 ]]",
        "[[ expect Kai: stamina 6000 ]]",
        "[[ set Ren: stamina ]]",
    ],
)
def test_other_near_misses(post):
    assert faults(duel(post)) == [(2, "near miss")]


@pytest.mark.parametrize(
    "text",
    [
        "Ren",
        "Rooftop Arena",
        "Fight Club",
        "Flight",
        "Category:Fighters",
        "Ren|the young master",
        "File:Ren 2.png",
        "OOC: take your time",
        "OOC: pass",
        "ooc - back in 5",
        "Ren: what a day this has been",
        "sorry for the late post",
        "take your time, no rush",
        "help me",
        "why is this so hard",
        "game over",
        "brb 5 min",
        "1d20+3",
    ],
)
def test_asides_and_wiki_links_are_listed_as_ignored(text):
    report = duel(f"[[{text}]]")
    assert report.passed, str(report)
    assert [finding.text for finding in of_kind(report, "ignored")] == [text]


@pytest.mark.parametrize(
    "text", ["", "Only prose.", "[[Ren]]", "[[ game ki ]]", f"> {OPENING}", "[[ Ren: pass ]]"]
)
def test_nothing_to_check_is_not_a_pass(text):
    report = audit(text)
    assert not report.passed
    assert "nothing to check" in report.verdict


def test_the_game_is_known_by_its_join():
    report = audit("[[ Ren: join pl 1500 ]] [[ expect Ren: speed 750 ]]")
    assert (report.passed, report.game) == (True, "ki")


def test_notation_beside_the_lines_is_no_command():
    report = duel("A [[450@750]] blast! [[ Ren: blast Mara 450 ]] [[ 300 @ 500 ]]")
    assert report.passed
    assert [finding.text for finding in of_kind(report, "unverified")] == ["300 @ 500"]


def test_a_pack_holds_what_was_agreed_outside_the_thread():
    assert duel("[[ Ren: blast Mara 600 ]]", packs=('[rules]\nbudget = "40%"',)).passed


def test_dice_come_from_the_thread():
    # Mara dodges with chance 1000 ÷ 1750, which is 4 in 7.
    opening = "[[ rule dodging rolled ]] [[ Ren: blast Mara 450 ]] [[ Mara: dodge ]]"
    assert duel(f"{opening} [[ dice 4 ]] [[ expect Mara: durability 4000 ]]").passed
    assert duel(f"{opening} [[ dice 5 ]] [[ expect Mara: durability 3550 ]]").passed
    assert faults(duel(f"{opening} [[ dice 4 4 ]]")) == [(2, "wrong total")]
    for dice in ("", "[[ dice 8 ]]"):
        report = duel(opening + dice, "[[ expect Mara: durability 1 ]]")
        assert faults(report) == [(2, "no dice")]
        assert [finding.post for finding in of_kind(report, "unverified")] == [3]


def signed(*posts, **options):
    return audit(discord_json([*DUEL, *posts]), Options(**options))


def test_a_file_with_no_authors_says_so():
    assert "names no authors" in str(audit(unsigned(DUEL)))
    assert "gm1 is the GM, player1 plays Ren, player2 plays Mara" in str(signed())


def test_the_verdict_says_first_what_it_cannot_vouch_for():
    cheat = duel("[[ secret line ]]", "[[ expect Ren: stamina 9,000 ]]")
    assert cheat.verdict == (
        "Cannot vouch for who posted each line, as the thread names no authors. "
        "Cannot vouch for Ren and Mara, as the thread leaves out a line or its dice. "
        "Cannot vouch for 1 claim in post 3, listed as not verified. "
        "Passed as far as can be known: 4 claims checked in 3 posts."
    )
    guest = audit(proboards([*DUEL, ("", "[[ Ren: take ]]")]))
    assert guest.verdict.startswith("Cannot vouch for who wrote post 7,")
    assert signed().verdict.startswith("Passed:")


@pytest.mark.parametrize(
    ("author", "line"),
    [
        ("player2", "Ren: take"),
        ("outsider", "Ren: take"),
        ("player1", "set Ren: stamina 9000"),
        ("player1", "rule budget 90%"),
        ("player1", "gain Ren 5 stamina"),
        ("player1", "undo"),
        ("player1", "veto Mara"),
        ("player1", "amend line 5 to Ren: blast Mara 40"),
    ],
)
def test_a_line_that_is_not_the_authors_to_say(author, line):
    report = signed((author, f"[[ {line} ]]"), ("player1", "[[ Ren: take; pass ]]"))
    assert [(f.post, f.author, f.kind) for f in report.faults] == [(7, author, "not permitted")]


def test_a_players_all_means_their_own_as_at_the_table():
    totals = "[[ expect Ren: stamina 5,545 ]] [[ expect Mara: stamina 7,600 ]]"
    assert signed(("player1", f"[[ all: spend 5 stamina ]] {totals}")).passed


def test_a_player_is_refused_a_second_undo_as_at_the_table():
    (fault,) = audit((THREADS / "two-undos.txt").read_bytes()).faults
    assert (fault.post, fault.author, fault.kind) == (6, "two", "not permitted")
    assert fault.rule == "table.undo"


def test_a_pasted_veto_finds_a_line_that_was_typed_in_other_words():
    veto = "[[ veto line 40 ]] [[ meaning: Mara: blocks 200; kicks Ren for 400 ]]"
    assert signed(("gm1", f"{veto} [[ expect Mara: stamina 8,000 ]]")).passed
    assert faults(signed(("gm1", veto.replace("400", "300")))) == [(7, "illegal")]


def test_an_amend_counts_the_threads_own_lines_though_the_audit_added_some():
    report = duel(
        "[[ Ren: blast Mara 500 ]] [[ Mara: take; kick Ren 600 ]] [[ Ren: take; pass ]]",
        "[[ amend line 6 to Mara: take; kick Ren 60 ]] [[ expect Ren: durability 2,940 ]]",
    )
    assert faults(report) == [(2, "illegal")], str(report)


def test_play_may_go_on_from_a_line_that_was_not_permitted():
    report = signed(("player2", "[[ fight ]]"), ("player1", "[[ Ren: pass ]]"))
    assert faults(report) == [(7, "not permitted")]


def test_what_authors_may_say():
    report = signed(
        ("player2", "[[ undo ]] [[ expect Ren: pl 1500 ]] [[ take; pass ]]"),
        ("gm1", "[[ Ren: pass ]] [[ assign Mara to player3 ]]"),
        ("player3", "[[ Mara: pass ]]"),
    )
    assert report.passed, str(report)
    assert "The GM speaks for Ren, whom player1 plays" in str(report)


def test_characters_that_the_gm_brought_go_to_whoever_first_speaks_for_them():
    posts = [("gm1", OPENING), ("player1", "[[ Ren: pass ]]"), ("player1", "[[ Mara: pass ]]")]
    assert faults(audit(discord_json(posts))) == [(3, "not permitted")]
    both = (("Ren", "player1"), ("mara", "Master player1"))
    assert audit(discord_json(posts), Options(players=both)).passed


def test_the_gm_can_be_named():
    assert signed(("player2", "[[ skip ]]"), gms=("gm1", "PLAYER2")).passed
    assert 'No post here is by "gmm1". Did you mean "gm1"?' in str(signed(gms=("gmm1",)))


def test_every_override_and_gain_is_listed():
    report = signed(
        ("gm1", "[[ set Ren: stamina 150 ]] [[ gain all 5 stamina ]] [[ rule budget 40% ]]"),
        (
            "player1",
            "[[ Ren: gain 900 stamina from a bean ]] [[ Ren: take; kick Mara 9 bonus 99 ]]",
        ),
    )
    assert report.passed
    overrides = of_kind(report, "override")
    assert [finding.author for finding in overrides] == ["gm1"] * 3 + ["player1"] * 2
    assert "155 → 1,055" in overrides[3].message


def test_a_report_is_plain_data():
    report = duel("[[ Ren: blast Mara 500 ]]")
    assert pickle.loads(pickle.dumps(report)) == report
    assert json.loads(json.dumps(report.to_json()))["findings"][0]["post"] == 2


@pytest.mark.parametrize(
    "line",
    [
        "Ren: take; blast Mara 300 // for my master: may he rest",
        'take; blast Mara 300 "For my master!"',
        "take; blast Mara 300 # at last",
        "/take; blast @Mara 200+100.",
        "`Ren: takes; blasts at Mara for 300 @ 750`",
        "@Ren: take; blast Mara 20 %",
    ],
)
def test_lines_as_people_type_them(line):
    totals = "[[ /expect Ren: stamina=5 250, durability 2 600. ]]"
    report = signed(("player1", f"[[ {line} ]] {totals}"))
    assert (report.verdict, of_kind(report, "ignored")) == (
        "Passed: 9 claims checked in 7 posts.",
        [],
    )
    assert faults(signed(("player1", f"[[ {line} ]] {totals.replace('5 250', '5 550')}"))) == [
        (7, "wrong total")
    ]
    assert faults(signed(("player2", f"[[ {line} ]]")))


@pytest.mark.parametrize("dress", ["/{}", "`{}`", "{}.", "{} // at last"])
def test_the_game_and_an_undo_as_people_type_them(dress):
    posts = [("gm1", f"[[ {dress.format('game ki')} ]]"), *DUEL[1:3]]
    posts.append(("gm1", f"[[ {dress.format('undo')} ]] [[ meaning: Ren: join pl 1,500 ]]"))
    report = audit(discord_json(posts))
    assert "gm1 is the GM, player2 plays Mara." in str(report)
    assert (report.passed, of_kind(report, "ignored")) == (True, [])


@pytest.mark.parametrize("dice", ["77301", "[7, 7, 3, 10, 1]", "[7, 7, 3, 10, 1] "])
def test_dice_pasted_from_another_roller(dice):
    opening = "[[ game lone-wolf ]] [[ Nuke: join effort 5, boxes 8 ]] [[ scene real-time ]]"
    report = audit(f"{opening} [[Nuke: roll {dice}]]\nNuke rolls 7 7 3 1 0. Sets: 27, 13, 11, 10.")
    assert (report.passed, report.checked) == (True, 3), str(report)


def test_talk_in_a_thread():
    talk = ("player1", "[[ say Enough; I yield. ]] [[ Chapter 2 ]]")
    assert signed(talk, ("player2", "[[ undo ]] [[ expect Mara: stamina 8,000 ]]")).passed
    assert faults(signed(("player2", "[[ Ren: say I yield. ]]"))) == [(7, "not permitted")]


def test_a_players_gain_waits_for_approval_as_at_the_table():
    asking = [("gm1", "[[ rule approval on ]]"), ("player1", "[[ gain 50 stamina ]]")]
    total = ("player1", "[[ expect Ren: stamina 5,600 ]]")
    assert faults(signed(*asking, total)) == [(9, "wrong total")]
    assert signed(*asking, ("gm1", "[[ approve ]]"), total).passed
    assert faults(signed(*asking, ("player1", "[[ approve ]]"))) == [(9, "not permitted")]
