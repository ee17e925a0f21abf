"""The GM's word on a spell whose effect has no number."""

import pytest

from dantian import GM, SPECTATOR, NotPermitted, Seat
from dantian.files import exports
from dantian.posts.blocks import transcript

CASTER, OTHER = Seat("player", "One"), Seat("player", "Two")
READING = "Yan: cast Ear for Lies on Mei; roll 9 9 9 9 9 9 9 9"


def asked(play):
    return [option.note for option in play.table.options() if option.verb == "answer"]


def test_the_gm_is_asked_and_nobody_waits(play):
    assert "by Honesty 3 on Mei" in play.say(READING, "ichih.answers")
    assert asked(play) == ["Honesty 3"]
    assert play.table.prompts() == []
    play.say("turn\nYan: plan yang raise dex 1, fire 1; ritual\nset Yan: gathered 9")
    assert asked(play) == ["Honesty 3; Fire 1"]
    play.refuses("answer Yan She lies.", kind=NotPermitted, seat=OTHER)
    play.say("answer Yan She lies.")
    assert "She lies." in str(play.table.log(SPECTATOR)[-1])
    assert asked(play) == []


@pytest.mark.parametrize(
    "script",
    [
        "Yan: cast Quick Hands; roll 9 9 9 9 9 9 9 9",
        "Yan: cast Ear for Lies; roll 2 2 2 2 2 2 2 2",
        f"{READING}\nscene",
        f"{READING}\nanswer Yan",
        f"{READING}\nwhisper to Yan She lies.",
    ],
)
def test_when_nothing_is_asked(play, script):
    play.say(script)
    assert asked(play) == []
    play.refuses("answer Yan", "ichih.answers")


@pytest.mark.parametrize(
    "script",
    [
        "whisper Yan Jade!",
        "whisper Yan Jade!; whisper Mei Tea.",
        "whisper Yan Jade!\nundo",
        "whisper Yan Jade!\nturn\nveto line {}",
        "whisper Yan Jade!\namend line {} to turn\nundo",
        "turn\namend line {} to whisper Yan Jade!\nundo",
    ],
)
def test_a_whisper_reaches_the_casters_player_alone(play, script):
    play.say(f"assign Yan to One\nassign Mei to Two\n{READING}")
    table = play.table
    play.say(script.format(table.version + 1))
    for seat in (GM, CASTER, OTHER, SPECTATOR):
        hears = seat in (GM, CASTER)
        assert ("Jade" in repr(table.log(seat))) == hears
        assert ("Jade" in exports.write_view("Tea house", table, seat)) == hears
        assert hears or "Jade" not in transcript(table, seat, "bbcode")
    assert "The GM whispers to Yan." in repr(table.log(SPECTATOR))
