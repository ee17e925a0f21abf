"""Play over days: the home page, unread posts, a second device, time limits and being away."""

import segno
from playwright.sync_api import expect

from tests.web.serving import changes

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"


def seat(served, path, *characters):
    return served.invite(path, "player", *characters)["token"]


def test_the_home_page_puts_first_the_tables_that_wait_on_you(person, served):
    waiting, quiet = (served.campaign("ki", DUEL, name=name) for name in ("Owed", "Quiet"))
    served.campaign("ki", DUEL, name="Another's")
    player = person(seat(served, waiting, "Ren"), phone=True)
    player.open(f"/join#{seat(served, quiet, 'Mara')}")
    player.settle()
    with player.page.expect_response("**/bookmark"):
        player.page.evaluate("dispatchEvent(new Event('pagehide'))")
    served.say(quiet, "narrate Rain.")
    served.say(quiet, "whisper Ren Not for Mara.")
    player.open("/")
    rows = player.page.locator(".campaigns li")
    expect(rows).to_contain_text(["Waits on you. It is Ren's post", "Quiet 1 new"])
    expect(rows).to_have_count(2)
    expect(rows.last).not_to_contain_text("Waits")
    player.check_access()
    rows.last.get_by_role("link").click()
    player.settle()
    player.page.get_by_role("link", name="Dantian: home").click()
    expect(rows).to_have_count(2)
    expect(rows.last).not_to_contain_text("new")


def test_the_home_page_tells_the_gm_of_a_late_player(person, served):
    path = served.campaign("ki", f"{DUEL}\nassign Ren to One\nrule time-limit 0.0001")
    gm = person(served.invite(path, "gm")["token"])
    gm.sees("Ren's time is up", "#waits")
    gm.open("/")
    gm.sees("Waits on you. Ren's time is up.", ".campaigns")


def test_a_second_device_gets_the_seat_and_opens_at_the_first_unread_post(person, served):
    path = served.campaign("ki", DUEL)
    invited = served.invite(path, "player", "Ren")
    laptop = person(invited["token"])
    laptop.settle()
    laptop.press("Menu")
    laptop.press("Another device")
    link = laptop.sheet.get_by_label("The link").input_value()
    assert link == f"{laptop.url}/join#{invited['token']}"
    drawn = laptop.sheet.locator(".qr path").last.get_attribute("d")
    assert drawn in segno.make(link).svg_inline(light="#fff")
    with laptop.page.expect_response("**/bookmark"):
        laptop.page.evaluate("dispatchEvent(new Event('pagehide'))")
    laptop.open("/odds")
    for number in range(60):
        served.say(path, f"narrate Post {number} of the night.")
    phone = person(link.partition("#")[2], phone=True, by_link=True)
    phone.settle()
    expect(phone.page.locator(".first-unread + .entry")).to_contain_text("Post 0 ")
    expect(phone.page.locator(".first-unread + .entry")).to_be_in_viewport()
    phone.press("New posts")
    expect(phone.page.locator("#log .entry").last).to_be_in_viewport()
    with phone.page.expect_response("**/bookmark"):
        phone.page.evaluate("dispatchEvent(new Event('pagehide'))")
    laptop.open(path)
    laptop.settle()
    expect(laptop.page.locator(".first-unread")).to_have_count(0)


def test_a_player_sees_their_time_and_can_go_away(person, served):
    path = served.campaign("ki", f"{DUEL}\nrule time-limit 24")
    player, gm = person(seat(served, path, "Ren"), phone=True), person(served.token)
    gm.open(path)
    player.sees("Ren's time runs out in 2", "#waits")
    player.sees("none → 24 hours")
    player.press("Menu")
    player.press("Being away")
    player.press("I am going away")
    player.sheet.get_by_label("Until when?").fill("until Friday")
    player.commit("away until Friday")
    player.sees("away until Friday", "#waits")
    expect(player.page.locator("#waits button")).to_have_text(["I am back"])
    player.check_access()
    gm.press("skip Ren", "#waits")
    gm.commit()
    player.sees("Mara's post", "#prompts")
    player.press("Menu")
    player.press("Being away")
    player.press("I am back", "#sheet")
    player.commit("is back")


def test_the_ways_past_an_away_player_go_when_the_bout_ends(person, served):
    path = served.campaign("ki", f"{DUEL}\nRen: away")
    gm = person(served.token, phone=True)
    gm.open(path)
    gm.sees("skip Ren", "#waits")
    served.say(path, "Mara: yield")
    gm.sees("can start a fight", "#prompts")
    expect(gm.page.locator("#waits button")).to_have_count(0)


def test_the_server_goes_on_with_no_page_open(served):
    path = served.campaign("ki", f"{DUEL}\nassign Ren to One\nrule when-late skip")
    version = served.say(path, "rule time-limit 0.0001")["number"]
    with served.owner.stream("GET", f"{path}/events", params={"after": version}) as stream:
        change = next(changes(stream.iter_lines()))
    assert change["rulings"][0]["line"] == "skip Ren"
