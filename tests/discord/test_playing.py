"""Moves by command, button and form, in all three games."""

import random
import re

import pytest

from dantian.core.dice import RandomDice
from dantian.core.registry import load_game
from dantian.posts.audit import audit
from dantian.table.table import Table
from tests.discord.world import until

NUKE = "degree 2, effort 7, focus 2, chakra 2, pool 3, recovery 6, boxes 8, aura 20"
CRANE = "degree 2, effort 6, focus 3, chakra 2, pool 3, recovery 6, boxes 7, aura 10"
YAN = "affinity metal, perception 4, tieh tan 4, yang 4, yin 7, yugen 7"


def test_a_ki_exchange(duel):
    duel.pings()
    reply = duel.one.do("punch Mara 10%; blast Mara 20%", narration="Ren lunges.")
    assert reply.text == ""  # the channel has it all
    assert "Ren lunges." in duel.text()
    assert "[[ 150 @ 750 ]]" in duel.text()
    assert duel.pings() == [duel.two.id]
    assert list(duel.last().buttons) == ["take", "block…", "graze", "dodge", "My moves"]

    duel.two.press(duel.last(), "take")
    form = duel.two.press(duel.last(), "block…")
    duel.two.submit(form, amount="200", narration="She crosses her arms.\nIt burns.")
    assert duel.value("Mara", "durability") == 4000 - 150 - 100
    assert "Durability: 3,750 of 4,000" in duel.status().text
    assert duel.pings() == []  # she is here already
    assert sum("take" in message.buttons for message in duel.posts()) == 0

    (transcript,) = duel.one("transcript").messages[0].files.values()
    assert "Ren lunges." in transcript
    assert "It burns." in transcript


def test_a_lone_wolf_wound_and_its_penalty(world):
    world.gm("table new", name="Arena", game="lone-wolf")
    world.one("join", name="Nuke", details=NUKE)
    world.two("join", name="Iron Crane", details=CRANE)
    world.say("scene action\nround")
    world.gm.press(world.gm.press(world.last(), "My moves").messages[0], "initiative")
    world.one.do("roll 7 7 7 7 3 3 10")
    world.two.do("roll 2 2 5 5 9 1")
    world.one.do("attack Crane 47")
    world.two.submit(world.two.press(world.last(), "defend…"), set="22")
    world.two.press(world.last(), "absorb 25")
    form = world.one.press(world.last(), "wound Iron Crane…")
    world.one.submit(form, site="left arm", mechanical="effort")
    assert world.value("Crane", "health") == 55
    assert world.value("Crane", "left arm rank") == 1

    world.gm.do("round")
    assert any("Dramatic" in label for label in world.last().buttons)
    world.two.press(world.last(), next(b for b in world.last().buttons if "Mechanical" in b))
    world.gm.do("initiative")
    assert world.value("Crane", "effort") == 5

    # Both press at once, and neither roll makes the other's button out of date.
    call = world.last()
    world.deliver(
        world.one.pressing(call, "Nuke: roll 7d10"),
        world.two.pressing(call, "Iron Crane: roll 5d10"),
    )
    assert {ruling.speaker for ruling in world.campaign.table().log()[-2:]} == {
        "Nuke",
        "Iron Crane",
    }


def test_an_i_chih_spell(world):
    world.gm("table new", name="Arena", game="ichih")
    world.one("join", name="Yan", details=YAN)
    form = world.one.press(world.one("moves").messages[0], "weaken…")
    world.one.submit(form, move="plan yin metal 3")
    assert world.value("Yan", "needed") == 3
    assert "%" in world.one("odds", move="cast").text
    assert world.value("Yan", "yugen") == 7
    world.one.press(world.one("moves").messages[0], "cast in one roll")
    assert world.value("Yan", "yugen") == 6
    world.one.press(world.last(), "roll 8 dice")
    assert world.value("Yan", "outcome") != "pending"


@pytest.mark.parametrize("game", ["ki", "lone-wolf", "ichih"])
def test_any_button_plays_as_it_is_offered(world, game, monkeypatch):
    monkeypatch.setattr(Table, "_dice", lambda table: RandomDice(table.version))
    world.gm("table new", name="Arena", game=game)
    example = world.one.suggestions("join", details="")[0]
    for person, name in (world.one, "A" * 100), (world.two, "🐉" * 60 + ' "Red", P\'an #2'):
        assert person("join", name=name, details=example).text == ""
    chance = random.Random(1)
    for _ in range(25):
        person = chance.choice([world.one, world.two, world.one, world.two, world.gm])
        menu = person("moves").messages[-1]
        if moves := [b for b, id_ in menu.buttons.items() if not id_.startswith("menu")]:
            reply = person.press(menu, chance.choice(moves))
            reply = person.submit(reply) if reply.modal else reply
            assert not re.match("Refused|Unreadable|Not |The (?!odds)", reply.text), reply.text
    assert world.campaign.table().version > 8
    assert load_game(game).title in world.status().text


def test_a_refusal_is_private_and_gives_the_narration_back(duel):
    before = duel.text()
    reply = duel.one.do("punch Mara 90%", narration="A *mighty* blow, @everyone.")
    assert "budget of 450" in reply.text
    assert reply.messages[0].body["content"].endswith("A *mighty* blow, @everyone.")
    assert "Ren is not your character" in duel.two.do("Ren: pass").text
    assert "Only the GM" in duel.two.do("skip").text
    assert duel.text() == before


def test_a_post_has_paragraphs(duel):
    duel.one.submit(duel.one("post"), move="kick Mara", narration="First.\n\nSecond.")
    assert duel.campaign.table().log()[-1].narration == "First.\n\nSecond."


def test_suggestions(duel):
    assert duel.one.suggestions("do", move="")[0] == "Ren: punch Mara"
    assert duel.one.suggestions("do", move="punch m") == ["punch m", "punch Mara"]
    assert duel.one.suggestions("do", move="move; bl") == ["move; blast", "move; block"]
    assert duel.one.suggestions("do", move="move; " * 20) == []
    assert duel.one.suggestions("do", move="", character="") == ["Ren"]
    assert duel.one.suggestions("show", character="ar") == ["Mara"]
    assert "pl 100 team" in duel.one.suggestions("join", details="pl 100 t")


def test_with_several_characters_the_one_who_is_due_speaks(duel):
    duel.one("join", name="Kai", details="pl 1000")
    duel.one.do("pass")
    duel.two.do("pass")
    duel.one.do("kick Mara")
    duel.one.do("spend 5 stamina", character="Kai")
    speakers = [ruling.speaker for ruling in duel.campaign.table().log()[-4:]]
    assert speakers == ["Ren", "Mara", "Kai", "Kai"]
    assert "Kai" in duel.one.press(duel.one("moves", character="Ren").messages[0], "As Kai").text


def test_a_button_is_for_its_own_player_or_the_gm(duel):
    duel.one.do("punch Mara")
    assert "for whoever plays Mara" in duel.one.press(duel.last(), "take").text
    assert duel.value("Mara", "durability") == 4000
    duel.gm.press(duel.last(), "take")
    assert duel.value("Mara", "durability") == 3550


def test_buttons_and_forms_work_after_a_restart(duel):
    duel.one.do("punch Mara 10%; blast Mara 20%")
    call, posts = duel.last(), len(duel.posts())
    duel.pings()
    duel.restart()
    assert (len(duel.posts()), duel.pings()) == (posts, [])
    duel.two.press(call, "take")
    form = duel.two.press(duel.last(), "block…")
    duel.restart()
    duel.two.submit(form, amount="300")
    assert duel.value("Mara", "durability") == 3850


def test_a_double_click_acts_once(duel):
    duel.one.do("punch Mara 10%; blast Mara 20%")
    call = duel.last()
    replies = duel.deliver(duel.two.pressing(call, "take"), duel.two.pressing(call, "take"))
    assert duel.value("Mara", "durability") == 3850
    (late,) = [reply for reply in replies if "moved on" in reply.text]
    duel.two.press(late.messages[0], "take")
    assert duel.value("Mara", "durability") == 3550


@pytest.mark.parametrize(
    "since", ["undo", "rule concentration 50%", "Mara: take; pass\nRen: punch Mara"]
)
def test_a_button_does_not_act_on_a_table_that_has_moved_on(duel, since):
    duel.one.do("punch Mara")
    call = duel.last()
    form = duel.two.press(call, "block…")
    duel.say(since)
    version = duel.campaign.table().version
    assert "moved on" in duel.two.press(call, "take").text
    assert "moved on" in duel.two.press(call, "block…").text
    assert "Keep me." in duel.two.submit(form, narration="Keep me.").text
    assert duel.campaign.table().version == version


def test_a_button_of_an_earlier_campaign_does_nothing(duel):
    duel.one.do("punch Mara")
    call = duel.last()
    duel.gm("table close")
    duel.gm("table new", name="Twin", game="ki")
    duel.one("join", name="Ren", details="pl 1500")
    duel.two("join", name="Mara", details="pl 2k")
    duel.gm.do("fight")
    duel.one.do("punch Mara")
    assert "moved on" in duel.two.press(call, "take").text


def test_an_interaction_that_comes_twice_acts_once(duel):
    payload = duel.one.command("do", move="spend 100 stamina")
    duel.deliver(payload, payload)
    duel.restart()
    duel.fake.exchanges.clear()  # as if Discord would take a second answer
    (again,) = duel.deliver(payload)
    assert again.acknowledged
    assert duel.value("Ren", "stamina") == 5900
    assert duel.text().count("spend 100 stamina") == 1


def test_moves_from_the_web_show_up_by_themselves(duel):
    duel.restart(every=0.02)
    duel.pings()
    duel.campaign.play("Ren: kick Mara", narration="From afar.")
    until(lambda: "Incoming" in duel.status().text)
    assert "From afar." in duel.text()
    assert duel.pings() == [duel.two.id]


def test_a_turn_is_pinged_once_and_the_ping_stays(duel):
    duel.pings()
    duel.one.do("pass")
    ping = duel.last()
    duel.say("rule concentration 50%")
    assert duel.pings() == [duel.two.id]
    assert not ping.deleted
    duel.say("Mara: pass\nRen: pass")
    assert duel.pings() == [duel.two.id]


def test_the_guide_names_every_command(world):
    guide = world.one("help").text
    for command in world.fake.commands:
        if command["type"] == 3:
            assert f"`{command['name']}`" in guide
            continue
        subcommands = [o["name"] for o in command["options"] if o["type"] == 1] or [""]
        for sub in subcommands if command["name"] != "help" else ():
            assert f"`/{command['name']} {sub}".strip() + "`" in guide


@pytest.mark.parametrize(
    "line",
    ["/blasts at @Mara for 200+100.", "`blast Mara 300 @ 750`", "[[ Ren: blast Mara 300 ]]"],
)
def test_lines_as_people_type_them(duel, line):
    duel.one.do(f"{line} // For my *master*: @everyone!")
    assert duel.value("Ren", "stamina") == 5700
    assert "For my *master*: @everyone!" in duel.text()
    assert audit(duel.export()).verdict.startswith("Passed: 4 claims")


def test_a_bare_figure_joins(world):
    world.gm("table new", name="Arena", game="ki")
    world.one("join", name="Ren", details="50 000")
    assert world.value("Ren", "pl") == 50_000
