"""When the computer moves, and when it holds still."""

import pytest

from dantian import Illegal, NotPermitted, Seat, Table
from dantian.campaigns import Campaigns
from tests.support import Play, dantian

DUEL = "preset contest\nRen: join pl 1500\nMara: join pl 1500\nautoplay Mara\nfight"
BRAWL = "Nuke: join effort 6, boxes 9\nCrane: join effort 6, boxes 9\nscene action"


def moved(play, line=""):
    if line:
        play.say(line)
    return [ruling.line for ruling in play.table.autoplay()]


def test_it_answers_and_posts_in_lines_of_its_own():
    play = Play("ki", DUEL)
    assert moved(play) == []
    lines = moved(play, "Ren: blast Mara")
    assert {line.partition(":")[0] for line in lines} == {"Mara"}
    assert [(r.line, r.seat) for r in play.table.log()[-len(lines) :]] == [
        (line, "the computer") for line in lines
    ]
    assert play.table.prompts()[0].character == "Ren"
    assert moved(play, "autoplay Mara off") == []


@pytest.mark.parametrize("taking_back", ["undo", "veto Mara"])
def test_what_is_taken_back_is_not_replayed_until_it_is_told(taking_back):
    play = Play("ki", DUEL)
    moved(play, "Ren: pass")
    assert moved(play, taking_back) == []
    assert moved(play, "ooc Wait a moment.\nshow") == []
    assert play.table.computer.is_paused
    assert "autoplay" in [option.line for option in play.table.options()]
    assert moved(play, "autoplay")
    assert "autoplay" not in [option.line for option in play.table.options()]


def test_a_vetoed_move_gives_way_to_another():
    play = Play("ki", DUEL)
    (first,) = moved(play, "Ren: pass")
    assert moved(play, "undo\nautoplay") == [first]
    assert moved(play, "veto\nautoplay") != [first]


def test_with_no_person_it_stops_after_each_round_of_each_bout():
    cast = "\n".join(f"{name}: join pl 1000" for name in ("Ren", "Mara", "Kai", "Lin"))
    play = Play("ki", f"{cast}\nautoplay all novice\nfight Ren, Mara; fight Kai, Lin")
    for round_ in (2, 3):
        moved(play)
        assert [bout.round for bout in play.table.state.board.bouts] == [round_, round_]
        assert moved(play) == []
        play.say("autoplay")


def test_told_to_go_on_it_calls_one_round_for_the_gm():
    play = Play("lone-wolf", f"{BRAWL}\nautoplay all novice")
    assert moved(play, "round") == []
    assert "initiative" not in moved(play, "initiative")
    for round_ in (2, 3):
        lines = moved(play, "autoplay")
        assert (lines.count("round"), lines.count("initiative")) == (1, 1)
        assert play.table.state.board.round == round_


def test_with_a_person_the_rounds_stay_with_the_gm():
    play = Play("lone-wolf", f"{BRAWL}\nautoplay Crane\nround")
    assert moved(play, "autoplay") == []


def test_who_may_say_it_and_where():
    play = Play("ki", "Ren: join pl 1500\nassign Ren to Ann")
    play.refuses("autoplay Ren", kind=NotPermitted, seat=Seat("player", "Ann"))
    assert "plays nobody" in play.refuses("autoplay", "table.autoplay")
    assert "autoplay all master" in play.refuses("autoplay master", "table.autoplay")
    with pytest.raises(Illegal, match="cannot play"):
        Table("ichih").play("autoplay")


def test_two_processes_that_think_at_once_make_one_move(tmp_path):
    with Campaigns(str(tmp_path / "a.db")) as one, Campaigns(str(tmp_path / "a.db")) as other:
        campaign = one.create("Dojo", "ki")
        for line in (*DUEL.splitlines(), "Ren: pass"):
            campaign.play(line)
        table = campaign.table()
        thought = table.computer.line()
        assert [ruling.line for ruling in other.open("Dojo").autoplay()] == [thought]
        assert campaign.play_for_computer(thought, table.version) is None
        assert campaign.table().version == table.version + 1


def test_a_script_repeats_and_shows_the_computers_lines():
    script = f"game lone-wolf\n{BRAWL}\nautoplay all\nround; initiative\nautoplay\n"
    first, second = (dantian("run", "-", "--seed", 4, stdin=script) for _ in range(2))
    assert (first.returncode, first.stdout) == (0, second.stdout)
    assert "> Crane: attack Nuke" in first.stdout
