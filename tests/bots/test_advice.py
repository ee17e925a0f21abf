"""Hints, the review and practice."""

import re
from fractions import Fraction

import pytest

from dantian import NotPermitted, Seat
from dantian.table.bots import practice
from tests.support import Play, dantian

ANN = Seat("player", "Ann")
DUEL = """preset contest
rule post-limit 2
Ren: join pl 1000
Mara: join pl 1000
assign Ren to Ann
fight"""


def test_a_hint_is_a_line_with_its_figures():
    play = Play("ki", f"{DUEL}\nrule dodge-limit 0\nRen: pass\nMara: blast Ren")
    version = play.table.version
    (told,) = play.table.play("hint", ANN).panels[0].parts
    assert (told.line, play.table.version) == ("Ren: block", version)
    assert told.note.startswith("It leaves Ren's stamina at 3,700 (from 4,000)")
    assert told.note.count(". ") == 0


def test_a_hint_says_what_is_worse_about_the_other_move():
    sheet = "degree 2, effort 7, focus 2, chakra 2, pool 3, recovery 3, boxes 6, aura 15"
    sheet += ", technique Falling Mountain, technique Willow Bends"
    play = Play("lone-wolf", f"Nuke: join {sheet}\nCrane: join {sheet}")
    play.say("scene action; round; initiative Nuke 3, Crane 2\nNuke: roll 1 1 3 4 8 6 10")
    play.say("Crane: roll 9 9 9 1 2 3 4; attack Nuke 19")
    hint = play.say("Nuke: hint")
    instead, best = re.search(r"would leave Nuke's \D+ at (\d+) \(not (\d+)\)", hint).groups()
    assert int(instead) < int(best), hint


def test_a_hint_tells_of_a_defeat_and_of_the_answers_that_it_counts_on():
    start = f"{DUEL}\nrule dodge-limit 0; rule post-limit 9"
    weak = Play("ki", f"{start}\nset Mara: durability 10, stamina 1")
    assert "It defeats Mara, if Mara answers" in weak.say("Ren: hint")
    twice = Play("ki", f"{DUEL}\nrule dodge-limit 0\nRen: pass\nMara: blast Ren 100; blast Ren 200")
    assert "at 3,700 (from 4,000), if you go on with “block”" in twice.say("Ren: hint")


def test_there_is_no_hint_on_a_challenge():
    play = Play("ki", "Ren: join pl 5\nMara: join pl 5\nRen: challenge Mara")
    assert "hint" not in [option.verb for option in play.table.options("Mara")]
    assert "in no fight" in play.say("Mara: hint")


def test_hints_are_ones_own_and_can_be_switched_off():
    play = Play("ki", DUEL)
    play.refuses("Mara: hint", kind=NotPermitted, seat=ANN)
    assert "nothing to decide" in play.say("Mara: hint")
    assert "hint" in [option.verb for option in play.table.options("Ren", ANN)]
    play.say("rule hints off")
    play.refuses("hint", "table.hints", seat=ANN)
    assert "hint" not in [option.verb for option in play.table.options("Ren", ANN)]


SLIP = f"""{DUEL}
Ren: blast Mara
Mara: block; pass
Ren: blast Mara
Mara: take
Mara: pass"""


def test_a_review_charts_both_sides_and_finds_the_slip():
    play = Play("ki", f"{SLIP}\nooc Good fight.")
    assert "review" in [option.verb for option in play.table.options("Ren", ANN)]
    trend, stamina, *moments = play.table.play("review", ANN).panels[0].parts
    assert [(name, shares[0], shares[-1]) for name, shares in trend.series] == [
        ("Ren", 1, 1),
        ("Mara", 1, Fraction(1700, 2000)),
    ]
    assert stamina.series[0][1][-1] == Fraction(4000 - 2 * 300, 4000)
    (slip,) = [moment.text for moment in moments if "“Mara: take”" in moment.text]
    assert "towards Ren, leaving Mara's durability at 1,700" in slip
    assert "would have said" in slip
    assert len(moments) <= 4
    assert moments[-1].text.startswith("Line 12 ended it.")


def test_a_review_does_not_favour_the_side_that_gave_up():
    blows = "Ren: blast Mara\nMara: take; pass\nRen: blast Mara\nMara: take; yield"
    told = Play("ki", f"{DUEL.replace('limit 2', 'limit 20')}\n{blows}").say("review")
    assert "towards Mara" not in told


def test_a_review_is_of_the_latest_fight_as_it_stands():
    play = Play("ki", "Ren: join pl 1")
    assert "No fight" in play.say("review")
    play = Play("ki", f"{SLIP}\nfight\nRen: blast Mara\nMara: take\nundo\nMara: dodge")
    trend = play.table.play("review").panels[0].parts[0]
    assert [shares for _, shares in trend.series] == [(1, 1, 1), (1, 1, 1)]


def charted(play):
    return play.table.play("Ren: review").panels[0].parts[0].series


@pytest.mark.parametrize(
    ("correction", "first_post"),
    [("amend line 8 to blast Mara 1", "blast Mara 1"), ("veto line 8", None)],
)
def test_a_review_after_a_correction_is_that_of_the_lines_that_stand(correction, first_post):
    duel, rest = DUEL.replace("limit 2", "limit 20"), "Mara: take; kick Ren\nRen: take; pass"
    corrected = Play("ki", f"{duel}\nRen: blast Mara\n{rest}\n{correction}")
    fresh = Play("ki", f"{duel}\nRen: {first_post}\n{rest}" if first_post else duel)
    for play in (corrected, fresh):
        play.say("Mara: pass" if first_post else "Ren: kick Mara\nMara: take; pass")
    assert charted(corrected) == charted(fresh)


def test_a_review_leaves_other_bouts_out():
    pairs = "Kai: join pl 1000\nTao: join pl 1000\nfight Kai, Tao\nfight Ren, Mara"
    blows = "Ren: blast Mara\nKai: pass\nMara: take; pass\nTao: pass"
    play = Play("ki", f"{DUEL.removesuffix('fight')}{pairs}\n{blows}")
    play.say("Ren: kick Mara", seat=ANN)
    play.say("Kai: pass")
    play.say("undo", seat=ANN)
    assert charted(play)[1] == ("Mara", (1, 1, Fraction(1700, 2000)))


def test_a_review_favours_the_winner_though_the_loser_is_hidden():
    blows = "Ren: pass\nMara: blast Ren 10\nRen: take; pass\nMara: pass"
    play = Play("ki", f"{DUEL}\nassign Mara to Bo\nhide Ren figures\n{blows}")
    told = play.say("review", seat=Seat("player", "Bo"))
    assert ("Mara wins" in told, "towards Ren" in told) == (True, False)


def test_a_review_keeps_secrets():
    hidden = SLIP.replace("fight", "fight\nhide Mara figures")
    one, other = (
        Play("ki", hidden.replace("Mara: join pl 1000", f"Mara: join pl {pl}"))
        for pl in (1000, 1900)
    )
    assert one.say("review", seat=ANN) == other.say("review", seat=ANN)
    assert one.say("review") != other.say("review")


@pytest.mark.parametrize("game", ["ki", "lone-wolf"])
def test_practice_is_guided_at_first_and_at_the_end(game):
    play = Play(game)
    table, told = play.table, []
    play.say("\n".join(practice.setup(table.game)))
    while True:
        list(table.autoplay())
        told.append(practice.coaching(table.view()))
        me = table.state.on_stage()[0]
        if table.game.tactics().is_decided(table.state, me):
            break
        calls = "initiative" if getattr(table.state.board, "choosing", False) else "round"
        play.say(table.computer.line_for(me, "novice") or calls)
    assert all(told[:3])
    assert "Review" in told[-1]


def test_an_ordinary_table_gets_no_guide_that_is_untrue_there():
    play = Play("ki", f"{DUEL}\nautoplay Mara")
    assert practice.coaching(play.table.view(ANN)) == ""
    play = Play("ki", "Ren: join pl 5\nMara: join pl 5\nautoplay Mara\nfight")
    assert practice.coaching(play.table.view()) == ""
    play.say("rule post-limit 7")
    assert "after 7 posts" in practice.coaching(play.table.view())


def test_practice_from_the_command_line():
    done = dantian("play", "--practice", "--game", "ki", stdin="Ren: blast Mara\n")
    assert (done.returncode, "> Mara: " in done.stdout.partition("Ren: blast")[2]) == (0, True)
    refused = dantian("play", "--practice", "--game", "ichih")
    assert (refused.returncode, "cannot play" in refused.stderr) == (2, True)
