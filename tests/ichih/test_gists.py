"""The short lines that the story shows of each move."""

from dantian import SPECTATOR, Seat

EIGHT = "9 9 9 9 9 9 9 9"


def gist(play, line):
    return list(play.table.play(line).gist)


def test_a_spell_is_told_in_a_line_for_each_step(play):
    assert gist(play, "Yan: plan yang raise dex 1, continuance 1") == [
        "Yan plans a Yang spell (raise Dexterity 1): "
        "1 Yugen, 4 successes on 8 dice at difficulty 7."
    ]
    assert gist(play, "Yan: save Deft; ritual on Mei; roll 7 7 2 2 2 2 2 2")[1:] == [
        "Yan begins a ritual on Mei: Deft, 1 Yugen, 4 successes needed.",
        "Yan rolls: 2 successes of the 4 needed.",
    ]
    assert gist(play, "Yan: roll 7 7 2 2 2 2 2 2") == [
        "Yan rolls: 4 successes of the 4 needed, after 2 rolls.",
        "Yan's spell works on Mei.",
        "Dexterity 1 → 2.",
    ]
    assert gist(play, "scene")[1:] == ["1 spell on Mei ends.", "Dexterity 2 → 1."]


def test_a_failure_and_a_botch_are_told(play):
    assert gist(play, "Yan: cast Quick Hands; roll 2 2 2 2 2 2 2 2")[-1] == "Yan's spell fails."
    assert gist(play, "Yan: cast; roll 1 2 2 2 2 2 2 2")[-1] == "A botch! Yan's spell is lost."


def test_a_long_ritual_is_told_by_its_end(play):
    play.say("set Yan: willpower 50\nYan: plan yin metal 30; ritual")
    ruling = play.table.play("Yan: roll until done, willpower")
    assert len(ruling.paragraphs) > 4
    assert [line.split(":")[0] for line in ruling.gist[:2]] == ["Yan rolls", "Yan's spell works."]


def test_a_hidden_casters_story_has_no_figures(play):
    play.say(f"hide Yan figures\nYan: plan yin metal 2; cast on Mei; roll {EIGHT}")
    assert play.table.log(SPECTATOR)[-1].gist == (
        "Yan plans a spell.",
        "Yan casts a spell on Mei.",
        "Yan rolls.",
        "Yan's spell works on Mei.",
    )


def test_an_easier_roll_waits_for_approval(play):
    play.say("assign Yan to Guest\nrule approval on")
    guest = Seat("player", "Guest")
    assert play.table.play("Yan: test dex, easier 3", guest).voice == "proposal"
    assert play.table.play("Yan: test dex, harder 3", guest).voice == ""
