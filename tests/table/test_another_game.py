"""A game from another package, found through the entry point, gets all that the engine has."""

from dantian import SPECTATOR, game_names
from tests.machine import run_machine
from tests.support import Play, dantian

SETUP = "Ren: join root 0\nMara: join root 3"


def test_it_is_found():
    assert "push-hands" in game_names()


def test_it_has_house_rules_help_undo_and_secrets():
    play = Play("push-hands", f"rule footing 9\n{SETUP}\nhide Mara figures")
    assert "push TARGET" in play.say("help push")
    play.say("Mara: push Ren", "push-hands.push")
    assert 3 <= play.table.value("Ren", "footing") <= 8
    play.say("undo\nexpect Ren: footing 9\nRen: push Mara")
    assert "root" not in str(play.table.log(SPECTATOR)[-1])
    play.say("set Ren: footing 0")
    play.refuses("Ren: push Mara", "push-hands.footing")


def test_it_runs_in_the_terminal():
    done = dantian("run", "-", stdin=f"game push-hands\n{SETUP}\nRen: push Mara")
    assert done.returncode == 0
    assert "Ren pushes Mara" in done.stdout


def test_random_play_keeps_every_promise():
    run_machine("push-hands", [SETUP], ["{a}: push {b}", "set {a}: footing {n}"])
