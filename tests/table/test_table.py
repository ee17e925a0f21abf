import pytest

from dantian import GM, SPECTATOR, Mismatch, NotPermitted, Refusal, Seat, Table, Unreadable
from dantian.table.log.entry import MemoryLog
from tests.support import SCRIPTS, Play

PLAYER = Seat("player", "Player One")


@pytest.fixture
def play():
    return Play("ki", "Ren: join pl 1500\nMara: join pl 2k\nfight\nassign Ren to Player One")


@pytest.mark.parametrize("script", sorted(SCRIPTS.glob("*.txt")), ids=lambda path: path.stem)
def test_scenario(script):
    text = script.read_text(encoding="utf-8")
    game = next(line.split()[1] for line in text.splitlines() if line.startswith("game "))
    assert Play(game, text).table.version > 1


def test_a_line_takes_effect_whole_or_not_at_all(play):
    play.refuses("Ren: punch Mara 200; blast Mara 300")
    play.say("expect Ren: stamina 6000")


def test_a_refused_line_uses_no_dice():
    first, second = (Play("push-hands", "A: join root 0\nB: join", seed=7) for _ in range(2))
    first.refuses("B: push A; spend 99 footing")
    first.say("preview B: push A")
    assert first.say("B: push A") == second.say("B: push A")


def test_unseeded_dice_differ():
    def roll():
        return Play("push-hands", "A: join\nB: join", seed=None).say("B: push A")

    assert len({roll() for _ in range(40)}) > 1


def test_preview(play):
    assert "6,000 → 5,550" in play.say("preview Ren: move; blast Mara")
    assert "is taken back" in str(play.table.preview("undo"))
    play.say("expect Ren: stamina 6000")
    play.refuses("preview preview Ren: pass", kind=Unreadable)


def test_expectations(play):
    text = play.refuses("expect Ren: pl 1500, stamina 1", "table.expect", Mismatch)
    assert "stamina is 6,000, not 1" in text
    assert "stamina" in play.refuses("expect Ren: stamnia 1", kind=Unreadable)
    play.refuses("expect refused Ren: pass", kind=Mismatch)
    play.refuses("expect refused Nobody: pass", kind=Unreadable)


def test_overrides_and_spending(play):
    assert "6,000 → 150" in play.say("set Ren: stamina 150", "table.override")
    play.refuses("set Ren: budget 1", "table.override")
    assert "(a sprint)" in play.say("Ren: spend 50 stamina a sprint", "table.spending", PLAYER)
    play.refuses("Ren: spend 101 stamina", "table.spending")
    play.refuses("Ren: gain 1 pl", "table.spending")
    play.say("gain all 5 stamina\nall: gain 5 stamina\nexpect Ren: stamina 110")


def test_house_rules(play):
    play.say("rule dodge limit 2", "table.house-rules")
    assert "2 → none" in play.say("rule dodge-limit default")
    assert "dodging" in play.refuses("rule dodgng strict", kind=Unreadable)
    assert "strict" in play.refuses("rule dodging strct", kind=Unreadable)
    assert "concentration" in play.say("rules")


def test_the_bench_keeps_a_characters_state(play):
    play.say("set Ren: stamina 7\nbench Ren", "table.cast")
    play.refuses("Ren: pass", "table.cast")
    play.say("enter Ren\nrename Ren to Ren Ishida\nexpect Ishida: stamina 7\nremove Ren")
    play.refuses("Ren: pass", kind=Unreadable)


def test_undo_walks_back_and_stays_in_the_log(play):
    play.say("Ren: blast Mara 1\nMara: take\nshow\nundo\nundo", "table.undo")
    play.say("expect Ren: stamina 6000\nRen: pass\nundo\nundo\nundo\nundo\nundo")
    play.refuses("undo", "table.undo")
    assert [r.line for r in play.table.log() if r.undone][-3:] == [
        "Ren: blast Mara 1",
        "Mara: take",
        "Ren: pass",
    ]


def test_an_unstored_table_can_limit_its_reach():
    table = Table("ki", log=MemoryLog(3))
    for line in ("A: join pl 1", "B: join pl 1", "C: join pl 1", "undo"):
        table.play(line)
    with pytest.raises(Refusal, match="Only the last 3"):
        table.play("undo")


def test_a_veto_takes_what_followed_and_leaves_the_rest():
    play = Play("ki", "\n".join(f"{name}: join pl 100" for name in ("Ren", "Mara", "Kai", "Otto")))
    play.say("fight Ren, Mara\nfight Kai, Otto\nRen: punch Mara 10\nKai: punch Otto 20")
    play.say("Mara: take; pass\nOtto: take; pass")
    text = play.say("veto Ren: his hands are tied", "table.veto")
    assert "his hands are tied" in text
    play.say("expect Mara: durability 200\nexpect Ren: stamina 400\nexpect Otto: durability 180")
    play.say("veto line 9\nexpect Otto: durability 200\nexpect Mara: durability 200\nundo\nundo")
    play.say("expect Mara: durability 190\nexpect Otto: durability 180")
    assert not any(ruling.undone for ruling in play.table.log() if ruling.speaker)
    play.refuses("veto line 99", "table.veto")


def test_a_player_speaks_only_for_their_own(play):
    for line in ("Mara: pass", "fight", "set Ren: stamina 1", "Ren: hide", "gain all 1 stamina"):
        play.refuses(line, "table.seats", NotPermitted, PLAYER)
    play.refuses("veto", "table.veto", NotPermitted, PLAYER)
    for line in ("Ren: pass", "Kai: join pl 1", "undo"):
        play.refuses(line, kind=NotPermitted, seat=SPECTATOR)
    assert play.table.play("blast Mara 1", PLAYER).line == "Ren: blast Mara 1"
    play.say("Kai: join pl 5\nKai: gain 1 stamina", seat=PLAYER)


def test_a_player_undoes_only_their_latest_line_without_dice(play):
    play.say("Ren: pass\nundo\nRen: blast Mara 1", seat=PLAYER)
    play.say("Mara: take; punch Ren 1\nrule dodging rolled")
    play.refuses("undo", "table.undo", NotPermitted, PLAYER)
    play.say("Ren: dodge", seat=PLAYER)
    assert "rolled dice" in play.refuses("undo", "table.undo", NotPermitted, PLAYER)
    play.say("undo", seat=GM)


def everything_seen(play):
    table = play.table
    seen = [
        table.log(PLAYER),
        table.panels(PLAYER),
        table.prompts(PLAYER),
        table.complete("Ren: blast ", PLAYER),
    ]
    seen.append([option.to_json() for option in table.options("Ren", PLAYER)])
    for line in (
        "show",
        "standings",
        "preview Ren: take; blast Mara",
        "Ren: pass; fly",
        "show Nin",
    ):
        try:
            seen.append(table.preview(line, PLAYER))
        except Refusal as refusal:
            seen.append(str(refusal))
    return repr(seen)


@pytest.mark.parametrize("ending", ["", "remove Ninja", "undo\n" * 6, "veto Ninja"])
def test_nothing_of_a_hidden_character_reaches_a_player(play, ending):
    play.say("Ninja: join pl 77777; hide", "table.secrets")
    play.say("set Ninja: stamina 4321\nRen: pass\nMara: pass\nNinja: gain 1 stamina\nNinja: move")
    play.say(ending)
    for secret in ("Ninja", "77777", "77,777", "4321", "4,321"):
        assert secret not in everything_seen(play)


def test_hidden_figures(play):
    play.say("hide Mara figures\nRen: blast Mara 100\nMara: take; charge blast")
    seen = everything_seen(play)
    assert "Mara takes [[ 100 @ 750 ]]" in seen
    for secret in ("2k", "2,000", "3,900", "3900", "8,000"):
        assert secret not in seen
    play.refuses("Mara: show", "table.secrets", NotPermitted, PLAYER)
    play.say("reveal Mara")
    assert "3,900" in everything_seen(play)


def test_joining_under_a_hidden_name_does_not_give_it_away(play):
    play.say("Ninja: join pl 5; hide")
    assert "#2" not in play.say("Ninja: join pl 9", seat=PLAYER)
    play.say("expect Ninja: pl 9\nexpect Ninja #2: pl 5")


PACK = """game = "ki"
[rules]
concentration = "50%"
wounds-carry-over = true
[[technique]]
name = "Big Bang: Final"
natural_charge = "45%"
melee = true
"""


def test_a_pack_loads_whole_or_not_at_all(play):
    for fault, words in [
        (PACK.replace("45%", "45"), "In technique 1 of the pack: power"),
        (PACK.replace("melee", "mele"), 'Did you mean "melee"'),
        (PACK.replace("[[technique]]", "[[tecnique]]"), 'Did you mean "technique"'),
        (PACK.replace('"50%"', "50%"), "not valid TOML"),
        (PACK + 'rate = "5%"', "both a rate and a cap"),
    ]:
        with pytest.raises(Refusal, match=words):
            play.table.load_pack(fault)
    assert "table.definitions" in play.table.load_pack(PACK.replace('"ki"', "“ki”")).rules
    assert "[[ 675 @ 750 ]]" in play.say('Ren: learn "Big Bang: Final"; use "Big Bang: Final" Mara')


def test_options_say_why_they_are_closed_and_follow_a_half_written_line(play):
    closed = {option.verb: option.closed for option in play.table.options("Mara")}
    assert closed["blast"].rule == "ki.turn"
    blast = next(o for o in play.table.options("Ren", after="punch Mara 100") if o.verb == "blast")
    assert {field.name: field.span for field in blast.inputs}["amount"] == ("0.01", "350")


def test_guessing_a_hidden_speaker_tells_nothing(play):
    def answer():
        with pytest.raises(Refusal) as caught:
            play.table.play("pass", PLAYER, speaker="Ninja")
        return str(caught.value)

    absent = answer()
    play.say("Ninja: join pl 5; hide")
    assert answer() == absent


def test_a_player_cannot_roll_until_the_rest_of_the_line_fits(play):
    play.say("rule dodging rolled\nRen: pass\nMara: punch Ren 1")
    play.refuses("Ren: dodge; pass", "table.seats", NotPermitted, PLAYER)
    play.say("Ren: dodge\nRen: pass", seat=PLAYER)


def test_a_veto_leaves_hiding_and_seats_alone(play):
    play.say("Mara: team Foes\nRen: team Foes2\nhide Mara\nRen: gain 1 stamina; hide figures")
    play.say("assign Ren to Another\nveto line 7\nveto line 6")
    ren, mara = play.table.state.cast.values()
    assert (mara.team, mara.hidden) == ("", "everything")
    assert (ren.team, ren.stamina, ren.hidden, ren.player) == ("", 6001, "figures", "Another")
    play.say("veto line 8")
    assert "Mara" in repr(play.table.panels(SPECTATOR))


def test_undoing_a_hidden_character_away_does_not_show_them(play):
    play.say("Ninja: join pl 9k; hide\nremove Ninja\nundo\nundo")
    assert "Ninja" not in everything_seen(play)


def test_a_veto_never_makes_twins():
    play = Play("ki", "Ren: join pl 1\nremove Ren\nRen: join pl 2\nveto line 3\nexpect Ren: pl 1")
    assert len(play.table.state.cast) == 1


def test_the_gms_narration_is_for_everyone(play):
    play.say("hide Mara figures")
    play.table.play("fight", narration="The bell rings.")
    assert play.table.log(PLAYER)[-1].narration == "The bell rings."


def test_a_repeated_line_is_read_afresh_once_its_names_or_words_have_changed():
    play = Play("lone-wolf", "Red Fox: join\nNuke: join\nNuke: team Foes")
    assert play.table.read("Red: roll").speaker == "Red Fox"
    assert play.table.read("Foes: roll").speaker == "Foes"
    play.say("Nuke: team Friends")
    play.refuses("Foes: roll", "table.names", Unreadable)
    play.say("Red Crane: join")
    assert "Red Fox or Red Crane" in play.refuses("Red: roll", "table.names", Refusal)
