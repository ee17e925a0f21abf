"""The GM's word on a spell whose effect has no number."""

import pytest

from dantian import GM, SPECTATOR, NotPermitted, Seat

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
    ],
)
def test_when_nothing_is_asked(play, script):
    play.say(script)
    assert asked(play) == []
    play.refuses("answer Yan", "ichih.answers")


def test_the_answer_can_be_whispered(play):
    play.say(f"assign Yan to One\nassign Mei to Two\n{READING}")
    (offer,) = (option for option in play.table.options() if option.verb == "whisper")
    cells = {field.name: field.start for field in offer.inputs} | {"text": "She has the jade."}
    play.say(play.table.compose(None, "whisper", cells))
    hearing = [s for s in (GM, CASTER, OTHER, SPECTATOR) if "jade" in repr(play.table.log(s))]
    assert hearing == [GM, CASTER]
