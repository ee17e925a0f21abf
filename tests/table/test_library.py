"""Renaming and removing what a table has defined."""

import pytest

from dantian.core.refusal import Ambiguous, Illegal, NotPermitted
from dantian.core.seats import SPECTATOR, Seat
from dantian.table.table import Table
from tests.support import Play


def table_of(game, *lines):
    table = Table(game, seed=1)
    for line in lines:
        table.play(line)
    return table


def sheet(table, name):
    return table.view().named(name)


def test_those_who_have_it_keep_it_under_its_new_name():
    table = table_of(
        "lone-wolf",
        "Nuke: join technique Ember Fist, technique Willow Bends, weapon Iron Fan",
        "template Monk: technique Ember Fist",
        "library rename ember fist to Fist No. 9",
        "library rename Iron Fan to Steel Fan",
        "add 1 Monk",
    )
    nuke, monk = table.view().state.cast.values()
    assert (nuke.techniques, nuke.weapon) == (("Fist No. 9", "Willow Bends"), "Steel Fan")
    assert monk.techniques == ("Fist No. 9",)
    assert "nothing of the kind" in str(table.play("library Ember Fist"))


def test_those_who_have_it_lose_it_and_undo_gives_it_back():
    table = table_of("ki", "Ren: join pl 1500, technique Sun Spear")
    before = table.state
    assert "Ren no longer has the technique Sun Spear" in str(
        table.play("library remove Sun Spear")
    )
    assert sheet(table, "Ren").techniques == ()
    table.play("expect refused Ren: learn Sun Spear")
    table.play("undo")
    assert table.state == before


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("library remove Embre Fist", 'Did you mean "Ember Fist"'),
        ("library rename Ember Fist to Willow Bends", "already"),
        ("library rename Ember Fist to Iron Fan", "cannot share a name"),
        ("library remove left leg", "The pair both legs has left leg"),
        ("library remove head", "in play on Nuke"),
        ("library rename head to skull", "in play on Nuke"),
    ],
)
def test_what_would_leave_a_loose_end_is_refused(line, why):
    table = table_of("lone-wolf", "Nuke: join", "afflict Nuke head effort")
    with pytest.raises(Illegal, match=why):
        table.play(line)


def test_a_name_that_two_kinds_share_needs_its_kind():
    table = table_of("lone-wolf", "template Ember Fist: effort 2")
    with pytest.raises(Ambiguous, match="technique and the template"):
        table.play("library remove Ember Fist")
    table.play("library remove Ember Fist kind template")
    assert "ember fist" in table.state.library["technique"]
    assert "ember fist" not in table.state.library["template"]


def test_it_is_the_gms_to_do():
    with pytest.raises(NotPermitted):
        table_of("ki").play("library remove Sun Spear", Seat("player", "Ren"))


def test_it_gives_no_secret_away():
    table = table_of(
        "lone-wolf",
        "technique Doom Palm: heals 5, kept secret",
        "Lurker: join technique Doom Palm, technique Ember Fist; hide",
        "library rename Doom Palm to Dread Palm",
        "library remove Dread Palm",
        "library remove Ember Fist",
    )
    told = " ".join(f"{ruling.line} {ruling}" for ruling in table.log(SPECTATOR)).casefold()
    assert "ember fist is removed" in told
    assert [word for word in ("palm", "lurker", "someone") if word in told] == []


def test_a_secret_definition_that_is_typed_again_stays_secret():
    play = Play("lone-wolf", "template Dragon: effort 12, boxes 30, kept secret")
    assert "stays secret" in play.say("template Dragon: effort 13, boxes 30")
    assert "Dragon" not in repr(play.table.log(SPECTATOR))
    assert "Dragon" not in play.say("library", seat=SPECTATOR)
    play.say("library remove Dragon\ntemplate Dragon: effort 13, boxes 30")
    assert "Dragon" in play.say("library", seat=SPECTATOR)


def test_advice_to_the_gm_is_not_read_once_the_secret_is_out():
    play = Play("lone-wolf", "template Guard: effort 3")
    assert "Players can read Guard" in str(play.table.preview("add Guard hidden"))
    assert "leave a gap" in play.say("add 2 Guard hidden")
    assert "Guard #2 comes into sight" in play.say("hide Guard #2 figures")
    play.say("reveal Guard #2")
    told = " ".join(map(str, play.table.log(SPECTATOR)))
    assert "Guard #2 joins" in told
    assert [words for words in ("gap", "can read", "Guard #1") if words in told] == []


@pytest.mark.parametrize(
    "correction", ["amend line 2 to template Boss: effort 9, boxes 12", "veto line 2"]
)
def test_a_correction_leaves_a_secret_definition_secret(correction):
    retyped = "template Boss: effort 8" if "veto" in correction else "add Boss hidden"
    play = Play("lone-wolf", f"template Boss: effort 9, kept secret\n{retyped}\n{correction}")
    assert "Boss" in play.say("library")
    assert "Boss" not in play.say("library", seat=SPECTATOR) + repr(play.table.log(SPECTATOR))
