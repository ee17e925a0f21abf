"""The table's upkeep, and the pages around it, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.browsing import NAME
from tests.web.serving import Served

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"
HIDE = """Object.defineProperty(document, 'hidden', {value: %s, configurable: true});
document.dispatchEvent(new Event('visibilitychange'))"""


def test_the_gms_tools(person, served, tmp_path):
    path = served.campaign("ki", DUEL)
    gm, guest = person(served.token), person(served.invite(path, "spectator")["token"])
    gm.open(path)
    guest.sees("Mara joins")
    gm.press("Mara", "#stage")
    gm.sheet.get_by_role("button", name="Hide", exact=True).click()
    expect(guest.page.locator("main")).not_to_contain_text("Mara")
    gm.press("Mara", "#stage")
    gm.press("Overrule a value")
    gm.pick("stamina")
    gm.press("More", "#sheet")
    gm.commit("8,000 → 8,001")
    gm.press("Menu")
    gm.press("House rules")
    gm.press("dodging:")
    gm.pick("strict")
    gm.commit("flagged → strict")
    gm.press("Menu")
    gm.press("House rules")
    gm.press("budget:")
    gm.press("More", "#sheet")
    gm.commit("30% → 35%")
    gm.press("Menu")
    gm.press("House rules")
    gm.press("Preset")
    gm.commit("dodg")
    gm.press("Menu")
    gm.press("Library")
    gm.press("+ New technique")
    gm.sheet.get_by_label("name", exact=True).fill("Moon Fist")
    gm.sheet.get_by_label("power", exact=True).fill("45%")
    gm.commit("Moon Fist is defined")
    (tmp_path / "roster.csv").write_text("Name,PL\nKai,900\n")
    gm.press("Menu")
    gm.sheet.get_by_label("Import a roster").set_input_files(tmp_path / "roster.csv")
    gm.commit("Kai joins")
    guest.sees("Kai joins")
    gm.press("Kai", "#stage")
    gm.press("Remove", "#sheet")
    gm.commit("Kai")
    expect(guest.page.locator("#stage")).not_to_contain_text("Kai")
    gm.press("Line 2:")
    gm.press("BBCode")
    assert "[[ Ren: join pl 1500 ]]" in expect_text(gm)


def test_a_line_is_amended_from_its_menu_and_then_again(person, served):
    path = served.campaign("ki", f"{DUEL}\nRen: blast Mara 400\nMara: take; punch Ren 100")
    gm = person(served.token)
    gm.open(path)
    for number, old, new, change in ((5, 400, 40, "3,600 → 3,960"), (7, 40, 4, "3,960 → 3,996")):
        gm.press(f"Line {number}:")
        gm.press("Amend this")
        box = gm.sheet.get_by_label("It should have been")
        expect(box).to_have_value(f"Ren: blast Mara {old}")
        box.fill(f"Ren: blast Mara {new}")
        gm.commit(change)
    gm.press("Line 8:")
    gm.press("Amend this")
    gm.fill(It_should_have_been="Ren: pass")
    gm.sees("6", ".preview .problem")
    gm.sheet.get_by_role("checkbox", name="strike later lines").check()
    gm.commit("Ren passes")
    expect(gm.page.locator('.entry[data-number="6"]')).to_contain_class("undone")
    served.say(path, "expect Mara: durability 4000")


def test_a_player_is_offered_no_veto_that_they_cannot_make(person, served):
    path = served.campaign("ki", f"{DUEL}\nRen: blast Mara 400")
    player = person(served.invite(path, "player", "Mara")["token"])
    player.press("Line 5:")
    player.sees("Copy for a post", "#sheet")
    expect(player.sheet.get_by_role("button", name=re.compile("Veto|Amend"))).to_have_count(0)


def expect_text(person):
    area = person.sheet.locator("textarea")
    expect(area).to_be_visible()
    return area.input_value()


def test_typing_survives_changes_and_a_double_tap_acts_once(person, served):
    path = served.campaign("ki", DUEL)
    player = person(served.invite(path, "player", "Ren")["token"], phone=True)
    bar = player.page.locator("#line")
    player.press("Type")
    bar.fill("gain 1 stam")
    served.say(path, "Mara: gain 5 stamina")
    player.sees("8,005", "#latest")
    player.press("stamina", "#completions")
    expect(bar).to_have_value("gain 1 stamina ")
    player.page.get_by_role("button", name="Say").dblclick()
    player.sees("6,001", "#latest")
    expect(bar).to_have_value("")
    served.say(path, "expect Ren: stamina 6001")


def test_a_latecomer_to_a_crowd_sees_their_own_card_and_long_names_fit(person, served):
    names = ["W" * 90, "<b>Bold</b>", "李小龍", *(f"Monk {letter}" for letter in "ABCDEF")]
    path = served.campaign("ki", "\n".join(f'"{name}": join pl 900' for name in names))
    player = person(served.invite(path, "player", name="Late")["token"], phone=True)
    player.press("Add a character", "#moves")
    player.sheet.locator("[data-name]").fill("Tien")
    player.sheet.get_by_label("pl", exact=True).fill("3k")
    player.commit("PL 3,000")
    expect(player.page.locator(".card", has_text="Tien")).to_be_in_viewport(ratio=1)
    served.say(path, "rule turn-order free")
    served.say(path, "fight")
    player.option("punch")
    expect(player.sheet).to_contain_text("<b>Bold</b>")
    assert player.sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")


def test_a_small_card_says_who_has_fallen(person, served):
    path = served.campaign("lone-wolf", "Nuke: join\nCrane: join\nBo: join\nscene action")
    served.say(path, "Crane: yield")
    guest = person(served.invite(path, "spectator")["token"], phone=True)
    expect(guest.page.locator("#stage").get_by_text("Vanquished")).to_be_visible()
    guest.check_access()


@pytest.mark.parametrize("width", [1360, 360])
def test_a_move_by_keyboard_alone(person, served, width):
    path = served.campaign("ki", DUEL)
    player = person(served.invite(path, "player", "Ren")["token"])
    player.page.set_viewport_size({"width": width, "height": 740})
    player.settle()
    keys = player.page.keyboard
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter", "Tab"):  # skip, punch, amount
        keys.press(key)
    player.previewed()
    keys.type("123\n")
    player.sees("[[ 123 @ 750 ]]")
    expect(player.sheet).to_be_hidden()
    keys.press("/")
    expect(player.page.locator("#line")).to_be_focused()


@pytest.mark.parametrize("phone", [False, True])
def test_enter_does_the_move_that_was_just_opened(person, served, phone):
    path = served.campaign("ki", DUEL)
    player = person(served.invite(path, "player", "Ren")["token"], phone=phone)
    player.option("pass")
    player.previewed()
    player.page.keyboard.press("Enter")
    player.sees("Ren: pass")


def test_the_arrows_keep_a_half_typed_line(person, served):
    player = person(served.invite(served.campaign("ki", DUEL), "player", "Ren")["token"])
    player.settle()
    bar, keys = player.page.locator("#line"), player.page.keyboard
    player.type("gain 1 stamina")
    keys.press("Enter")
    expect(bar).to_have_value("")
    player.type("blast Ma")
    for key, text in (("Down", "blast Ma"), ("Up", "gain 1 stamina"), ("Down", "blast Ma")):
        keys.press(f"Arrow{key}")
        expect(bar).to_have_value(text)


def test_a_phone_catches_up_after_sleep_and_after_a_restart(person, tmp_path):
    db = str(tmp_path / "web.db")
    with Served(db, "--allow-host", NAME) as first:
        path = first.campaign("ki", DUEL)
        player = person(first.invite(path, "player", "Mara")["token"], server=first, phone=True)
        player.sees("live", "#connection")
        player.page.evaluate(HIDE % "true")
        player.sees("paused", "#connection")
        first.say(path, "Ren: blast Mara 7")
        player.page.evaluate(HIDE % "false")
        player.sees("caught up", "#toast")
        player.sees("[[ 7 @ 750 ]]", "#latest")
    player.sees("reconnecting", "#connection")
    with Served(db, "--allow-host", NAME, port=first.port):
        player.sees("live", "#connection")
        player.move("take")


def test_one_browser_holds_seats_in_several_campaigns(person, served):
    paths = [served.campaign("ki", name=name) for name in ("Rooftops", "The Pit")]
    guest = person(served.invite(paths[0], "spectator")["token"])
    guest.open("/join#" + served.invite(paths[1], "gm")["token"])
    guest.sees("The Pit", "h1")
    guest.open("/")
    expect(guest.page.locator(".campaigns li")).to_have_count(2)


def test_the_tools_need_no_campaign(person, served):
    guest = person(phone=True)
    guest.open("/odds")
    guest.sees("Durability", ".question[open] .preview")
    guest.page.locator(".question summary", has_text="Lone Wolf").first.click()
    expect(guest.page.locator(".chart").first).to_be_visible()
    guest.check_access()
    gm = person(served.token)
    gm.open("/check")
    gm.page.locator("#thread").fill(
        (ROOT / "examples" / "thread-example.txt").read_text().replace("5,550", "5,555")
    )
    gm.press("Check it")
    gm.sees("1 fault", "#report")
    gm.check_access()


@pytest.mark.parametrize("dark", [False, True])
def test_every_page_is_accessible_on_a_phone(person, served, dark):
    gm = person(served.token, phone=True, dark=dark)
    for game in ("ichih", "ki", "lone-wolf"):
        gm.open("/")
        gm.press("Try an example", f'[data-game="{game}"]')
        gm.settle()
        gm.check_access()
    gm.press("Characters")
    gm.check_access()
    table = gm.page.url.removeprefix(gm.url)
    served.invite(table.replace("/t/", "/campaigns/"), "spectator")
    for page in ("/", f"{table}/invite", f"{table}/sheets", "/rules/ki", "/t/none"):
        gm.open(page)
        gm.check_access()
