"""When Discord or the database says no, the users are told, and no move is lost."""

import time

import pytest

from dantian.campaigns import BusyError, Campaign, StoreError
from dantian.discord.bindings import Bindings
from tests.discord.fake import GUILD, Exchange
from tests.discord.world import CHANNEL, OTHER_CHANNEL, until


def test_a_missing_permission(duel, caplog):
    duel.fake.lacking = {"send"}
    reply = duel.one.do("punch Mara")
    assert "Send Messages" in reply.text
    assert "[[ 450 @ 750 ]]" in reply.text
    assert "lacks a permission" in caplog.text
    duel.two.do("take")
    refused = duel.fake.refused
    duel.settle()
    duel.settle(1)
    assert duel.fake.refused <= refused + 1  # Discord bans a bot that keeps on asking
    duel.fake.lacking = set()
    duel.settle(30)
    text = duel.text()
    assert text.count("Ren punches Mara") == text.count("Mara takes") == 1
    assert text.index("Ren punches Mara") < text.index("Mara takes")


@pytest.mark.parametrize(
    ("refusal", "way_out"),
    [((403, 50001), "mention it once"), ((403, 160005), "Unlock it"), ((400, 160005), "Unlock it")],
)
def test_a_private_or_locked_thread(duel, refusal, way_out):
    duel.fake.closed[CHANNEL] = refusal
    reply = duel.one.do("punch Mara").text
    assert way_out in reply
    assert "Manage Threads" in reply
    assert "Send Messages" not in reply
    duel.fake.closed.clear()
    duel.settle(30)
    assert duel.text().count("Ren punches Mara") == 1


def test_no_ruling_waits_for_an_edit_of_the_status(duel):
    duel.fake.edits_wait = 3600
    duel.deliver(duel.one.command("do", move="punch Mara"), wait=False)
    until(lambda: duel.fake.refused)
    duel.deliver(duel.two.command("do", move="take"), wait=False)
    until(lambda: "Mara takes" in duel.text())
    assert "Durability: 4,000 of 4,000" in duel.status().text


def test_a_status_that_could_not_be_edited_catches_up(duel):
    duel.fake.edits_wait = 0.001
    assert duel.one.do("punch Mara").text == ""
    assert "Incoming" not in duel.status().text
    duel.fake.edits_wait = 0
    duel.settle(30)
    assert "Incoming" in duel.status().text


def test_no_permission_to_pin(world):
    world.fake.lacking = {"pin"}
    world.gm("table new", name="Arena", game="ki")
    world.one("join", name="Ren", details="pl 1500")
    assert world.text().count("Pin Messages") == 1
    assert "Ren" in world.posts()[0].text
    world.fake.lacking = set()
    world.two("join", name="Mara", details="pl 2k")
    assert "Mara" in world.status().text


def test_no_permission_to_attach(duel):
    duel.fake.lacking = {"attach"}
    assert "Attach Files" in duel.one.do("pass", narration="*" * 5000).text
    duel.fake.lacking = set()
    duel.settle(30)
    assert "*" * 5000 in duel.text()


def test_a_post_that_automod_blocks_holds_up_no_other(duel):
    duel.one.do("punch Mara", narration="A forbidden word.")
    assert "would not take the post for line 5" in duel.text()
    duel.two.press(duel.last(), "take")
    assert "Mara takes" in duel.text()


def test_a_rate_limit(duel):
    duel.restart(patience=0.05)
    duel.fake.limited_until = time.monotonic() + 1.5
    reply = duel.one.do("punch Mara")
    assert "rate limit" in reply.text
    assert "saved" in reply.text
    until(lambda: "Incoming" in duel.status().text)
    assert duel.fake.refused
    assert duel.text().count("Ren punches Mara") == 1


def test_a_post_whose_answer_is_lost_is_not_repeated(duel):
    duel.fake.drop_next_answer = True
    assert "cannot reach Discord" in duel.one.do("punch Mara").text
    duel.settle(30)
    assert duel.text().count("Ren punches Mara") == 1
    assert "take" in duel.last().buttons


@pytest.mark.parametrize("how", ["alone", "in bulk", "while the bot is off"])
def test_a_deleted_status_comes_back(duel, how):
    old = duel.status()
    if how == "in bulk":
        old.deleted = True
        event = {"ids": [str(old.id)], "channel_id": str(CHANNEL), "guild_id": str(GUILD)}
        duel.run(duel.fake.dispatch("MESSAGE_DELETE_BULK", event))
    elif how == "alone":
        duel.run(duel.fake.remove(old))
    else:
        old.deleted = True
        duel.restart()
    duel.deliver()
    duel.settle()
    assert duel.status().text == old.text


def test_a_deleted_call_stops_nothing(duel):
    duel.run(duel.fake.remove(duel.last()))
    menu = duel.one.press(duel.status(), "My moves")
    assert duel.one.press(menu.messages[0], "pass").text == ""
    assert "It is Mara's post" in duel.last().text


def test_an_archived_thread_is_left_asleep_until_a_move(duel, caplog):
    duel.fake.archived.add(CHANNEL)
    duel.restart()
    assert duel.fake.archived
    assert "Channel" not in caplog.text
    duel.say("Ren: punch Mara")
    assert "Incoming" in duel.status().text


def test_a_deleted_channel_is_forgotten(duel):
    duel.gm("table open", OTHER_CHANNEL, campaign="Arena")
    duel.fake.gone.add(CHANNEL)
    duel.say("Ren: punch Mara")
    assert list(Bindings(duel.web).all()) == [OTHER_CHANNEL]
    assert "Ren punches Mara" in duel.text(OTHER_CHANNEL)


def test_a_deleted_campaign_frees_its_channel(duel):
    duel.web.delete("Arena")
    assert "deleted" in duel.one.do("pass").text
    duel.settle()
    assert "has been deleted" in duel.last().text
    assert "you are its GM" in duel.gm("table new", name="Arena", game="ichih").text


def test_what_was_played_while_the_bot_was_off_arrives_whole(duel):
    duel.stop()
    before = len(duel.posts())
    duel.say("\n".join(f"set Ren: stamina {1000 + n}" for n in range(120)))
    duel.start()
    assert all(duel.text().count(f"set Ren: stamina {1000 + n}") == 1 for n in range(120))
    assert len(duel.posts()) - before < 15


def test_a_locked_database_holds_up_no_answer(duel):
    with duel.campaign.batch():
        (move,) = duel.deliver(duel.one.command("do", move="punch Mara"), wait=False)
        until(lambda: move.acknowledged)
        (look,) = duel.deliver(duel.two.command("show"), wait=False)
        until(lambda: "It is Ren's post" in look.text)
        assert move.text == "thinking…"
    duel.deliver()
    assert "Ren punches Mara" in duel.text()


@pytest.mark.parametrize(("error", "told"), [(BusyError, "Try again"), (StoreError, "its log")])
def test_a_failing_database_keeps_its_path_to_itself(duel, monkeypatch, error, told):
    def fail(*_, **__):
        raise error(f"The database {duel.web.place} cannot be used.")

    monkeypatch.setattr(Campaign, "play", fail)
    reply = duel.one.do("pass", narration="Keep me.").text
    assert told in reply
    assert "Keep me." in reply
    assert "dantian.db" not in reply


def test_a_command_that_discord_has_given_up_on_is_not_played(duel):
    payload = duel.one.command("do", move="spend 100 stamina")
    duel.fake.exchanges[payload["token"]] = Exchange(payload, duel.now, time.monotonic() - 4)
    duel.deliver(payload)
    assert duel.value("Ren", "stamina") == 6000
