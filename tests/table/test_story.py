"""Talk, whispers, edits, plain dice and approvals."""

import pytest

from dantian import GM, SPECTATOR, Illegal, NotPermitted, Seat, Table, Unreadable
from dantian.campaigns import Campaigns, Stale
from tests.support import Play

PAT, SAM, LEE = (Seat("player", name) for name in ("Pat", "Sam", "Lee"))
CAST = (
    "Ren: join pl 1500\nMara: join pl 2k\nKai: join pl 900\n"
    "assign Ren to Pat\nassign Mara to Sam\nassign Kai to Lee\n"
)


@pytest.fixture
def play():
    return Play("ki", CAST)


def last(table, seat=GM):
    return table.log(seat)[-1]


class Faces:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        return tuple(self.faces.pop(0) for _ in range(count))


@pytest.mark.parametrize(
    "words",
    [
        "You first; I insist.",
        "“Don’t — please…”  she said",
        "Listen: join us, or die",
        "... well // see https://example.org #sorry",
        "*softly* **now**",
        "来吧、少年！",
        '"Quoted."',
    ],
)
def test_prose_runs_to_the_end_of_the_line_as_it_was_typed(play, words):
    for line, seat in [
        ("Ren: say", GM),
        ("say", PAT),
        ("/me", PAT),
        ("narrate", GM),
        ("ooc", PAT),
        ("whisper Mara", PAT),
        ("Ren: gain 1 stamina; say", PAT),
    ]:
        assert play.table.play(f"{line} {words}", seat).narration == words, line


def test_each_voice_reads_as_plain_text(play):
    assert play.say("say You first.", seat=PAT) == "Ren says: You first."
    assert play.say("/me lands badly.", seat=PAT) == "Ren lands badly."
    assert play.say("ooc: back soon", seat=PAT) == "(Pat, at the table: back soon)"
    assert play.say("whisper gm Hm.", seat=PAT) == "Ren whispers to the GM: Hm."
    assert play.say("whisper Ren Look up.") == "GM whispers to Ren: Look up."
    assert play.say("chapter The rooftop") == "Chapter: The rooftop"


def test_a_name_that_begins_as_a_verb_of_talk_is_still_a_name(play):
    play.say("Chapter Master: join pl 5\nChapter Master: gain 1 stamina\nChapter: say Hello")
    assert last(play.table).speaker == "Chapter Master"


def test_who_may_talk(play):
    for line in ("narrate It rains.", "chapter One", "Mara: say Hi", "Mara: whisper gm Hi"):
        play.refuses(line, "table.seats", NotPermitted, PAT)
    for line in ("ooc hi", "roll 2d6", "whisper gm hi"):
        play.refuses(line, "table.seats", NotPermitted, SPECTATOR)
    for line, seat in (("Mara: show", PAT), ("", SPECTATOR), ("", Seat("player", "New"))):
        with pytest.raises(NotPermitted):
            play.table.play(line, seat, narration="Forged.")
    for line in ("all: say Forged.", "all: show // Forged.", "all: roll d6"):
        play.refuses(line, "table.crowds", seat=SPECTATOR)
    play.say("ooc I have no character yet", seat=Seat("player", "New"))


def test_talk_needs_words_and_has_limits(play):
    play.refuses("Ren: say", "table.talk", Unreadable)
    play.refuses("Ren: gain 1 stamina; whisper Mara psst", "table.whispers", Unreadable)
    play.refuses("chapter " + "long " * 30, "table.limits")
    assert len(play.table.play("ooc", narration="x" * 20_000).narration) == 20_000
    with pytest.raises(Illegal, match="20,000"):
        play.table.play("ooc", narration="x" * 20_001)


def test_narration_with_no_move_is_a_post(play):
    ruling = play.table.play("", PAT, narration="Ren waits.\n\nAnd waits.")
    assert (ruling.speaker, last(play.table, SPECTATOR).narration) == ("Ren", ruling.narration)
    looked = play.table.play("show Mara", PAT, narration="He sizes her up.")
    assert looked.panels[0].title == "Mara"
    assert last(play.table, SAM).narration == "He sizes her up."


def test_talk_takes_no_turn_and_a_players_undo_passes_over_it(play):
    play.say("fight Ren, Mara")
    owed = play.table.prompts()
    play.say("Mara: say You first.\nKai: emote watches.")
    assert play.table.prompts() == owed
    move = play.table.play("blast Mara 100", PAT).number
    play.say("say Ouch.\nroll d20", seat=SAM)
    assert play.table.play("undo", PAT).undoes == (move,)


def test_a_whisper_reaches_its_two_seats_and_the_gm_alone(play):
    number = play.table.play("whisper Mara The vault.", PAT).number
    play.say(f"edit line {number} to The cellar.", seat=PAT)
    play.say("whisper gm A trap.", seat=SAM)
    heard = {seat: repr(play.table.log(seat)) for seat in (GM, PAT, SAM, LEE, SPECTATOR)}
    assert [seat for seat in heard if "cellar" in heard[seat]] == [GM, PAT, SAM]
    assert [seat for seat in heard if "A trap" in heard[seat]] == [GM, SAM]
    assert play.table.log(LEE) == play.table.log(LEE, limit=number - 1)
    play.refuses(f"veto line {number}", "table.veto", NotPermitted, LEE)
    play.refuses("pass; whisper Mara Now.", "table.whispers", Unreadable, PAT)
    play.refuses("whisper K is lying", kind=Unreadable, seat=PAT)


def test_a_hidden_character_is_not_heard_until_revealed(play):
    play.say("hide Kai\nKai: say Boo.\nhide Mara figures\nMara: say Hm.")
    play.say("ooc hello", seat=LEE)
    assert [r.narration for r in play.table.log(PAT) if r.narration] == ["Hm.", "hello"]
    play.say("reveal Kai")
    assert "Boo." in repr(play.table.log(PAT))


def test_a_struck_post_comes_back_when_the_strike_is_vetoed(play):
    post = play.table.play("whisper Mara The vault.", PAT).number
    strike = play.table.play(f"veto line {post}").number
    assert "vault" not in repr(play.table.log(SAM))
    play.refuses(f"veto line {strike}", kind=NotPermitted, seat=PAT)
    play.say(f"veto line {strike}")
    assert "vault" in repr(play.table.log(SAM))
    assert play.table.log(SPECTATOR, after=post - 1) == []
    assert "edit line" in play.refuses(f"amend line {post} to Ren: pass", "table.amend")


def test_an_author_edits_their_prose_and_no_old_word_is_left(play):
    number = play.table.play("gain 1 stamina; say Teh end", PAT).number
    for seat in (SAM, GM):
        play.refuses(f"edit line {number} to Mine", "table.talk", NotPermitted, seat)
    play.say(f"edit line {number} to The edn\nedit line {number} to The end", seat=PAT)
    post = play.table.log(SAM, after=number - 1, limit=1)[0]
    assert (post.narration, post.edited, post.line) == ("The end", True, "Ren: gain 1 stamina")
    assert not any(word in repr(play.table.log(SAM)) for word in ("Teh", "edn"))
    assert play.table.play("undo", PAT).undoes == (number,)


def test_struck_talk_is_gone_for_all_but_the_gm(play):
    number = play.table.play("ooc something rude", PAT).number
    play.refuses(f"veto line {number}", "table.veto", NotPermitted, SAM)
    play.say(f"veto line {number}")
    assert "rude" not in repr(play.table.log(SAM))
    assert "rude" in repr(play.table.log())
    play.refuses(f"edit line {number} to again", "table.talk", seat=PAT)
    rolled = play.table.play("roll d20 // please", PAT).number
    play.refuses(f"veto line {rolled}", "table.veto", seat=PAT)


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [
        ("2d6+3 for the weather", (4, 5), "2d6+3 for the weather: [4 5] + 3 = 12"),
        ("d20 - 1d4 - 2", (7, 4), "[7] − [4] − 2 = 1"),
        ("4d6kh3", (3, 1, 6, 3), "[3 (1) 6 3] = 12"),
        ("4d6 keep 3", (3, 1, 6, 3), "[3 (1) 6 3] = 12"),
        ("2D20kl1", (18, 2), "[(18) 2] = 2"),
        ("4d10>=7", (7, 6, 10, 1), "at 7 or more = 2"),
        ("4d10>7", (7, 6, 10, 1), "at 8 or more = 1"),
        ("d%", (100,), "[100] = 100"),
    ],
)
@pytest.mark.parametrize("game", ["ki", "lone-wolf", "ichih"])
def test_plain_dice(game, dice, faces, told):
    ruling = Table(game).play(f"roll {dice}", PAT, dice=Faces(*faces))
    assert str(ruling).startswith("Pat rolls ")
    assert f"{told}. [table.dice]" in str(ruling)


def test_plain_dice_are_bounded(play):
    play.say("roll 100d1000")
    for dice in ("101d6", "60d6+60d6", "999999999d6", "0d6", "d1", "d1001", "2d6kh3", "2d6k0"):
        play.refuses(f"roll {dice}")


def test_bare_tens_mean_the_games_own_roll():
    play = Play("lone-wolf", "Nuke: join effort 5")
    assert "5d10, not 4d10" in play.refuses("Nuke: roll 4d10")
    play.refuses("roll 4d10", "table.dice")
    play.say("Nuke: roll 4d10 for the weather", "table.dice")
    play.say("Nuke: roll 2d6", "table.dice")
    play.say("Nuke: roll 5d10", "lone-wolf.roll")


def test_a_proposal_waits_unseen_and_is_played_as_its_authors(play):
    play.say("rule approval on")
    before = play.table.state
    assert "waits for the GM" in str(play.table.preview("Otto: join pl 9k", PAT))
    number = play.table.play("Otto: join pl 9k // From the hills.", PAT).number
    assert play.table.state == before
    assert [len(play.table.proposals(seat)) for seat in (GM, PAT, SAM)] == [1, 1, 0]
    assert "Otto" not in repr(play.table.log(SAM))
    assert "Otto: join" in play.say("proposals")
    play.refuses("approve", "table.seats", NotPermitted, PAT)
    play.say("approve", "table.approval")
    assert last(play.table, SAM).narration == "From the hills."
    play.refuses(f"approve line {number}", "table.approval")
    play.say("amend line 2 to Ren: join pl 10")
    assert play.table.view().named("Otto").player == "Pat"
    play.say("undo\nundo")
    assert [record.number for record in play.table.proposals()] == [number]
    assert "by Pat: too strong" in play.say("reject because too strong")
    assert (play.table.proposals(), play.table.state) == ([], before)
    assert ["too strong" in repr(play.table.log(seat)) for seat in (PAT, SAM)] == [True, False]
    play.refuses(f"veto line {play.table.version}", kind=NotPermitted, seat=PAT)
    assert f"Line {number} is back" in play.say(f"veto line {play.table.version}")
    assert [record.number for record in play.table.proposals()] == [number]
    play.refuses(f"veto line {play.table.version}")


@pytest.mark.parametrize(
    ("game", "setup", "lines"),
    [
        (
            "ki",
            "Ren: join pl 1500\nMara: join pl 9",
            ["gain 50 stamina", "learn Quiet Pond", "advance pl 9k", "technique Doom power 90%"],
        ),
        ("lone-wolf", "Ren: join", ["gain 50 kharma", "roll bonus 50", "advance effort 9"]),
        ("ichih", "Ren: join", ["gain 5 yugen", "advance fire 3"]),
    ],
)
def test_what_changes_a_sheet_outside_play_waits(game, setup, lines):
    play = Play(game, f"{setup}\nassign Ren to Pat\nrule approval on")
    for line in lines:
        before = play.table.state
        play.say(line, "table.approval", PAT)
        assert play.table.state == before
        play.say("approve")
        assert play.table.state != before


def test_an_illegal_proposal_is_refused_at_once_and_play_does_not_wait(play):
    play.say("rule approval on\nfight Ren, Mara")
    play.refuses("learn Nothing Known", kind=(Illegal, Unreadable), seat=PAT)
    play.say("blast Mara 100", "ki.attacks", PAT)
    play.say("gain 1 stamina\ngain 2 stamina", seat=PAT)
    assert "approve line" in play.refuses("approve", "table.approval")


def test_a_table_can_refuse_the_players_own_dice():
    play = Play("lone-wolf", "Nuke: join effort 3\nassign Nuke to Pat\nrule real-dice off")
    play.refuses("roll 7 7 7", "table.approval", NotPermitted, PAT)
    play.say("roll", seat=PAT)
    play.say("Nuke: roll 7 7 7")


def test_the_gist_is_a_short_line_for_each_move(play):
    play.say("fight Ren, Mara")
    gist = play.table.play("Ren: punch Mara 100; blast Mara 200").gist
    assert len(gist) == 2
    assert all("Mara" in line and "Stamina" not in line for line in gist)


def test_a_stored_story_keeps_its_chapters_edits_and_proposals(tmp_path):
    with Campaigns(tmp_path / "store.db") as store:
        campaign = store.create("Saga", "ki")
        for line in f"{CAST}rule approval on\nchapter Teh roof\nchapter Oops".splitlines():
            campaign.play(line)
        seen = campaign.table().version
        campaign.play("edit line 9 to The roof")
        campaign.play("veto line 10")
        campaign.play("gain 5 stamina", PAT)
        campaign.play("whisper Mara Psst.", PAT)
        for number in range(6):
            campaign.play(f"ooc chatter {number}", SAM)
        campaign.play("fight", version=seen)
        with pytest.raises(Stale):
            campaign.play("Ren: pass", version=seen)
        for each in (campaign, store.import_campaign(campaign.export(), "Copy")):
            table = each.table()
            assert table.chapters() == {9: "The roof"}
            assert [record.ruling.line for record in table.proposals()] == ["Ren: gain 5 stamina"]
            assert "Psst" in each.export(SAM)
            assert "Psst" not in each.export(LEE)


def test_a_proposal_does_not_pass_to_another_who_takes_its_targets_name():
    cast = "Ren: join pl 9k\nMara: join pl 9k\nKai: join pl 9k\nassign Ren to Pat"
    play = Play("ki", f"{cast}\nrule approval on\nfight")
    play.say("Ren: blast Mara 100 bonus 500", seat=PAT)
    play.say("rename Mara to Old\nrename Kai to Mara")
    assert "renamed since" in play.refuses("approve", "table.approval")
