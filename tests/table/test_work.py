"""One line can do, and store, only so much."""

import json

import pytest

from dantian import NotPermitted, Seat, Table
from dantian.table.log import stored
from dantian.table.log.entry import MemoryLog
from tests.support import Play


def test_a_line_that_multiplies_a_crowd_is_refused():
    play = Play("lone-wolf", "add 100 Bandit\n" * 5)
    assert "20,000" in play.refuses("all: " + "team a; team b; " * 240, "table.limits")
    play.say("scene action; round; initiative\nall: team Foes")


def test_what_a_line_stores_grows_no_faster_than_the_line():
    def stored_size(kicks):
        log = MemoryLog()
        table = Table("ki", log=log)
        for line in ("Ren: join pl 9m", "Mara: join pl 9m", "fight"):
            table.play(line)
        entry = log.entry(table.play("Ren: " + "kick Mara 1; " * kicks).number)
        assert entry.apply(log.state(entry.base)) == table.state
        return len(json.dumps(stored.dump_entry(entry)))

    assert stored_size(300) < 11 * stored_size(30)


def test_one_player_cannot_fill_the_cast():
    table, player = Table("ki"), Seat("player", "Sam")
    for number in range(100):
        table.play(f"Clone {number}: join pl 1", player)
    with pytest.raises(NotPermitted, match="100 characters"):
        table.play("One More: join pl 1", player)
    table.play("One More: join pl 1")
    table.play("Kim: join pl 1", Seat("player", "Kim"))
