"""Threads that keep to one bout, and turns that run out."""

import pytest

from dantian.discord.bindings import Bindings
from tests.discord.world import HOUR, OTHER_THREAD, THREAD, Person


@pytest.fixture
def tournament(duel):
    duel.three, duel.four = Person(duel, 104, "Three"), Person(duel, 105, "Four")
    duel.gm.do("draw")
    duel.three("join", name="Kai", details="pl 1000")
    duel.four("join", name="Lin", details="pl 1000")
    duel.say("fight Ren, Mara\nfight Kai, Lin")
    duel.gm("table open", THREAD, campaign="Arena", bout="Bout 2")
    duel.gm("table open", OTHER_THREAD, campaign="Arena", bout="3")
    duel.settle()
    duel.pings()
    return duel


def test_each_thread_keeps_to_its_bout(tournament):
    world = tournament
    world.one.do("punch Mara", at=THREAD)
    call = world.last(THREAD)
    world.three.do("kick Lin", at=OTHER_THREAD)
    world.settle()
    assert world.pings() == [world.two.id, world.four.id]
    assert "Kai" not in world.text(THREAD)
    assert "Ren" not in world.text(OTHER_THREAD)
    assert "punches Mara" in world.text()
    assert "kicks Lin" in world.text()
    world.say("set Kai: stamina 10")
    world.two.press(call, "take")
    assert "Durability: 3,550" in world.status(THREAD).text
    # A move of another bout is not shown here, so the reply shows it.
    assert "Lin takes" in world.four.do("take", at=THREAD).text


def test_a_thread_hears_its_bout_end_and_no_more(tournament):
    world = tournament
    world.stop()
    world.say("Ren: yield\nfight Mara, Ren\nMara: spend 7 stamina")
    world.start()
    assert "Mara wins" in world.text(THREAD)
    assert "spend 7" not in world.text(THREAD)
    assert "This bout is over" in world.status(THREAD).text
    assert "post" in world.last().text
    world.say("undo\nundo\nundo")
    assert "It is Ren's post" in world.status(THREAD).text


def test_only_a_running_bout_can_be_chosen(duel):
    assert duel.gm.suggestions("table open", THREAD, campaign="Arena", bout="") == ["Bout 1"]
    assert duel.one.suggestions("table open", THREAD, campaign="Arena", bout="") == []
    assert "Pick one of: Bout 1" in duel.gm("table open", THREAD, campaign="Arena", bout="9").text


@pytest.mark.parametrize(
    ("choice", "outcome"), [("skip Ren", "Mara's post"), ("forfeit Ren", "Mara wins")]
)
def test_a_deadline_warns_and_then_asks_the_gm(duel, choice, outcome):
    duel.gm("table deadline", hours=24)
    start, version = duel.now, duel.campaign.table().version
    duel.pings()
    duel.settle(18 * HOUR - 1)
    assert duel.pings() == []
    duel.settle(1)
    assert duel.pings() == [duel.one.id]
    assert f"<t:{start + 24 * HOUR:.0f}:R>" in duel.last().text
    duel.restart()
    duel.settle(6 * HOUR - 1)
    assert duel.pings() == []
    duel.settle(1)
    offer = duel.last()
    duel.settle(100 * HOUR)
    assert duel.pings() == [duel.gm.id]
    assert "the GM's" in duel.two.press(offer, choice).text
    assert duel.campaign.table().version == version
    duel.gm.press(offer, choice)
    assert outcome in duel.text()


def test_a_late_move_still_counts_and_ends_the_offer(duel):
    duel.gm("table deadline", hours=4)
    duel.settle(3 * HOUR)
    duel.settle(HOUR)
    offer = duel.last()
    duel.one.do("pass")
    assert "moved on" in duel.gm.press(offer, "forfeit Ren").text
    duel.pings()
    duel.settle(2 * HOUR)
    assert duel.pings() == []
    duel.gm("table deadline", hours=0)
    duel.settle(100 * HOUR)
    assert duel.pings() == []


def test_a_bot_that_was_off_still_warns_first(duel):
    duel.gm("table deadline", hours=4)
    duel.stop()
    duel.pings()
    duel.now += 50 * HOUR
    duel.start()
    duel.settle(HOUR - 1)
    assert duel.pings() == [duel.one.id]
    duel.settle(1)
    assert duel.pings() == [duel.gm.id]


def test_a_game_with_no_skip_offers_the_bench(world):
    world.gm("table new", name="Arena", game="ichih")
    world.gm("table deadline", hours=4)
    world.one("join", name="Yan", details="perception 4, tieh tan 4, yin 7, yugen 7")
    world.one.do("plan yin metal 1; cast")
    world.settle(3 * HOUR)
    world.settle(HOUR)
    world.gm.press(world.last(), "bench Yan")
    assert "Yan goes off stage" in world.text()


def test_the_bot_keeps_a_limit_that_was_set_elsewhere_and_skips(duel):
    duel.campaign.play("rule time-limit 4; rule when-late skip")
    duel.settle()
    duel.pings()
    duel.settle(3 * HOUR)
    assert duel.pings() == [duel.one.id]
    duel.settle(HOUR)
    assert "Time is up" in duel.text()
    assert duel.pings() == [duel.two.id]


def test_a_deadline_of_the_first_release_becomes_the_time_limit(duel):
    bindings = Bindings(duel.store)
    ((channel, binding),) = bindings.all().items()
    bindings.put(channel, binding.but(deadline_hours=0.5))
    duel.settle()
    assert duel.campaign.table().state.rules.time_limit == 0.5
    duel.gm("table deadline", hours=0)
    duel.restart()
    assert duel.campaign.table().state.rules.time_limit is None
