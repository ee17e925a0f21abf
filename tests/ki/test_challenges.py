"""A bout that two players agree to."""

import pytest

from dantian import NotPermitted, Seat
from tests.support import Play

ANN, BO = Seat("player", "Ann"), Seat("player", "Bo")


@pytest.fixture
def dojo():
    """Ann's Ren has challenged Bo's Mara."""
    play = Play("ki")
    play.say("Ren: join pl 1000\nKai: join pl 500", seat=ANN)
    play.say("Mara: join pl 2000", seat=BO)
    play.say("Ren: challenge Mara", "ki.challenge", seat=ANN)
    return play


def test_two_players_fight_a_whole_bout_with_no_gm(dojo):
    (prompt,) = (prompt for prompt in dojo.table.prompts(BO) if prompt.yours)
    assert prompt.text == "Mara can accept or decline Ren's challenge."
    dojo.say(dojo.table.options("Mara", BO)[0].line, seat=BO)
    dojo.say("Ren: blast Mara", seat=ANN)
    dojo.say("Mara: take; blast Ren", seat=BO)
    dojo.say("Ren: take; yield", seat=ANN)
    dojo.say("expect Mara: wins 1, durability 3700\nexpect Kai: losses 0")
    dojo.refuses("Mara: accept", "ki.challenge", seat=BO)


def test_nobody_is_drawn_into_a_bout_against_their_will(dojo):
    dojo.refuses("Ren: accept", "ki.challenge", seat=ANN)
    dojo.refuses("Mara: accept", kind=NotPermitted, seat=ANN)
    dojo.refuses("Ren: challenge Kai", "ki.challenge", seat=ANN)


@pytest.mark.parametrize(("line", "seat"), [("Mara: decline", BO), ("Ren: decline", ANN)])
def test_either_can_call_it_off(dojo, line, seat):
    dojo.say(line, seat=seat)
    dojo.refuses("Mara: accept", "ki.challenge", seat=BO)


def test_one_challenge_waits_while_another_is_fought(dojo):
    dojo.say("Kai: challenge Mara", seat=ANN)
    assert "several" in dojo.refuses("Mara: accept", seat=BO)
    dojo.say("Mara: accept Kai", seat=BO)
    dojo.refuses("Mara: accept Ren", "ki.challenge", seat=BO)
    dojo.say("Kai: blast Mara; yield", seat=ANN)
    dojo.refuses("Mara: accept Ren", "ki.challenge", seat=BO)  # it would wipe the blast
    dojo.say("Mara: take\nMara: accept Ren\nexpect Mara: durability 4000", seat=BO)
