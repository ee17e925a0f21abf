"""Portraits, descriptions and notes, in a real browser."""

from playwright.sync_api import expect

from tests.campaigns.test_journal import PICTURE
from tests.web.test_files import pick

CAST = "Ren: join pl 1500\nMara: join pl 2k\nNinja: join pl 777; hide"


def unfold(part, label):
    part.locator("summary", has_text=label).first.click()


def test_a_player_gives_their_character_a_face_and_a_past(person, served):
    path = served.campaign("ki", CAST)
    player = person(served.invite(path, "player", "Ren")["token"], phone=True)
    gm = person(served.token)
    gm.open(path)
    gm.press("Ren", "#stage")
    player.open(f"{path}/notes")
    expect(player.page.locator(".gallery b")).to_have_text(["Ren", "Mara"])
    player.press("Ren", ".gallery")
    pick(player, "Add a portrait", "ren.png", PICTURE[:40])
    player.sees("not a picture", "#toast")
    pick(player, "Add a portrait", "ren.png", PICTURE)
    for each in (player, gm):
        expect(each.sheet.locator(".face")).to_have_js_property("naturalWidth", 256)

    unfold(player.sheet, "Add a description")
    player.sheet.get_by_label("What anyone").fill("A *tall* <b>stranger</b>.")
    player.page.reload()
    player.press("Ren", ".gallery")
    unfold(player.sheet, "Add a description")
    player.press("Save the description", "#sheet")
    expect(player.sheet.locator(".likeness em")).to_have_text("tall")
    player.sees("<b>stranger</b>", ".likeness")
    for count, text in enumerate(("Owes Mara.", "Fears moths."), 1):
        unfold(player.sheet, "Add a note")
        player.sheet.locator(".note-form textarea").first.fill(text)
        player.press("Save the note", "#sheet")
        expect(player.sheet.locator(".journal-note")).to_have_count(count)
    player.check_access()

    gm.press("Portrait and notes", "#sheet")
    gm.sees("Read by: Ren's player and the GM", "#sheet")
    gm.press("Remove it", "#sheet")
    expect(gm.sheet.locator(".face")).not_to_have_js_property("naturalWidth", 256)


def test_the_campaigns_notes(person, served):
    path = served.campaign("ki", CAST + "\nOld Bo: join pl 5\nMook #12: join pl 5")
    gm = person(served.token, dark=True)
    gm.open(path)
    gm.press("Menu")
    gm.sheet.get_by_role("link", name="Notes").click()
    for title, readers in (("The twist", "The GM alone"), ("The city", "Everyone")):
        unfold(gm.page, "Add a note")
        form = gm.page.locator(".note-form").first
        form.get_by_label("Title").fill(title)
        form.locator("textarea").fill("It rains.")
        form.get_by_label(readers).check()
        gm.press("Save the note")
        expect(gm.page.locator(".journal-note h3").first).to_have_text(title)
    gm.check_access()
    guest = person(served.invite(path, "spectator")["token"], phone=True)
    guest.open(f"{path}/notes")
    expect(guest.page.locator(".journal-note h3")).to_have_text(["The city"])
    expect(guest.page.locator("summary")).to_have_count(0)

    city = gm.page.locator(".journal-note").first
    unfold(city, "Edit")
    expect(city.get_by_label("Everyone")).to_be_checked()
    city.locator("textarea").fill("It snows.")
    city.get_by_role("button", name="Save").click()
    expect(city.locator(".prose")).to_have_text("It snows.")
    unfold(city, "Edit")
    city.get_by_role("button", name="Erase").click()
    expect(gm.page.locator(".journal-note h3")).to_have_text(["The twist"])
