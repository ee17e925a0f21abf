"""Logs that hold only `[[ 300 @ 500 ]]`. At PL 1,000: budget 300, speed 500, stamina 4,000."""

import pytest

from dantian import Refusal
from dantian.posts.audit import Options, audit, pairs
from tests.posts.threads import SIGNED, irc, of_kind

LEVELS = Options(levels=(("Goro", "1k"), ("yuki", "2,000")))
IDLE = "He waits."


def goro(*posts):
    """Yuki posts after each of his, so his are numbered 1, 3, 5 and so on."""
    return audit(irc(p for text in posts for p in [("goro", text), ("yuki", "Hm.")]), LEVELS)


def figures(report):
    return [(f.post, f.rule, f.claimed, f.true) for f in report.faults]


@pytest.mark.parametrize("save", SIGNED)
def test_damage_and_speed_go_by_each_authors_pl(save):
    posts = [("goro", "[[ 300 @ 500 ]]"), ("yuki", "[[600@1,000]]"), ("goro", "[[ 301 @ 501 ]]")]
    report = audit(save(posts), LEVELS)
    assert figures(report) == [(3, "ki.figures", "501", "500"), (3, "ki.charge", "301", "300")]
    assert report.checked == 3


@pytest.mark.parametrize("heading", ["{}: ", "**{}**\n", "[b]{}:[/b] ", "## {}\n", "[9:05] {}: "])
def test_the_given_authors_are_known_in_plain_text(heading):
    posts = [("Goro", "[[ 300 @ 500 ]]"), ("Yuki", "[[ 700 @ 1000 ]]")]
    report = audit("\n".join(heading.format(author) + text for author, text in posts), LEVELS)
    assert figures(report) == [(2, "ki.charge", "700", "600")]


@pytest.mark.parametrize(("idle", "most"), [(0, 300), (1, 400), (2, 500), (4, 700), (9, 700)])
def test_a_charge_needs_its_posts(idle, most):
    assert goro(*[IDLE] * idle, f"[[ {most} @ 500 ]]").passed
    report = goro(*[IDLE] * idle, f"[[ {most + 1} @ 500 ]]")
    assert figures(report) == [(2 * idle + 1, "ki.charge", str(most + 1), str(most))]


def test_attacks_of_one_post_share_the_budget_and_no_charge():
    assert goro("[[ 10% @ 50% ]] [[ 200 dmg @ 500 spd ]]").passed
    assert figures(goro(IDLE, "[[ 200 @ 500 ]] [[ 101 @ 500 ]]")) == [
        (3, "ki.budget", "301", "300")
    ]


def test_a_charge_may_have_been_paused_but_flies_once():
    report = goro(IDLE, IDLE, IDLE, "[[ 100 @ 500 ]]", "[[ 400 @ 500 ]]", "[[ 400 @ 500 ]]")
    assert [finding.post for finding in of_kind(report, "unverified")] == [9]
    assert figures(report) == [(11, "ki.charge", "400", "300")]


def test_stamina_runs_out():
    assert "stamina 100 of 4,000" in str(goro(*["[[ 300 @ 500 ]]"] * 13))
    assert figures(goro(*["[[ 300 @ 500 ]]"] * 14)) == [(27, "ki.stamina", "300", "100")]


def test_the_aura_comes_once_and_costs_nothing():
    report = goro("His aura bursts! [[ 1000 @ 500 ]]", "His aura again! [[ 1000 @ 500 ]]")
    assert [(fault.post, fault.rule) for fault in report.faults] == [(3, "ki.aura")]
    assert "stamina 4,000 of 4,000" in str(report)
    assert not goro("A huge blast! [[ 1000 @ 500 ]]").passed


def test_a_defender_may_repeat_the_attack():
    posts = [("yuki", "[[ 600 @ 1000 ]]"), ("goro", "He takes [[ 600 @ 1k ]]. [[ 300 @ 500 ]]")]
    assert audit(irc(posts), LEVELS).passed


def test_it_says_what_it_cannot_know():
    report = audit(irc([("goro", "[[ 300 @ 400 ]]"), ("kai", "[[ 9000 @ 9000 ]]")]), LEVELS)
    assert report.verdict.startswith("Cannot vouch for what is listed as not verified")
    assert "Passed as far as can be known" in report.verdict
    for doubt in ("lowered their power", "kai's attacks", "cannot know hits", 'by "yuki"'):
        assert doubt in str(report)


def test_with_no_levels_or_no_authors_nothing_is_checked():
    assert not audit(irc([("goro", "[[ 300 @ 500 ]]")])).passed
    assert not audit("[[ 300 @ 500 ]]", LEVELS).passed


def test_an_unreadable_figure_is_reported():
    assert [fault.kind for fault in goro("[[ 1.500 @ 500 ]]", "[[ 1,2,3 @ 5 ]]").faults] == [
        "near miss"
    ] * 2


@pytest.mark.parametrize("level", ["goro", "goro=", "goro=lots", "goro=30%", "goro=0"])
def test_a_bad_level_is_refused(level):
    with pytest.raises(Refusal, match="goro"):
        audit("<goro> [[ 1 @ 1 ]]", Options(levels=pairs([level], "goro=1500")))
