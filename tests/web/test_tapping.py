"""Each game by tapping alone: a GM at a laptop, and a player on a phone over plain HTTP."""

import re

from playwright.sync_api import expect


def open_table(person, served, game, characters):
    """The GM makes a campaign and a link. The player comes in by it, and makes a character."""
    gm = person(served.token, by_link=True)
    gm.press("New campaign", f'[data-game="{game}"]')
    gm.press("Open the table")
    gm.page.get_by_role("link", name="Invite").click()
    gm.press("Make the link")
    expect(gm.sheet.locator(".qr svg")).to_be_visible()
    token = gm.sheet.locator("textarea").input_value().split("#")[1]
    gm.press("Close")
    gm.page.get_by_role("link", name="Back to the table").click()
    player = person(token, phone=True, dark=True, by_link=True)
    assert player.page.evaluate("isSecureContext") is False
    (own, own_values), (other, other_values) = characters.items()
    player.join(own, **own_values)
    gm.join(other, "#cast", **other_values)
    return gm, player


def test_ki(person, served):
    gm, player = open_table(person, served, "ki", {"Ren": {"pl": "1500"}, "Mara": {"pl": "2k"}})
    gm.move("start a fight")
    player.sees("It is Ren's post", "#prompts")
    player.option("punch")
    player.sheet.locator("[type=range]").press("PageDown")
    expect(player.sheet.locator(".preview")).to_contain_text("[[ 405 @ 750 ]]")
    player.check_access()
    player.press("Add, and go on")
    player.sees("45 / 450", ".composer")
    player.move("blast", preview="[[ 45 @ 750 ]]")

    gm.sees("Ren's punch", ".incoming-attack >> nth=0")
    gm.check_access()
    gm.move("take", preview="4,000 → 3,595")
    gm.move("block", preview="nothing lands")
    gm.press("charge", "#moves")
    expect(gm.sheet).to_contain_text("no room for a charge")
    gm.press("Close")
    gm.move("kick", preview="[[ 555 @ 1,000 ]]")
    player.move("dodge", preview="The GM may veto")
    gm.sees("Ren dodges")
    gm.page.locator("#log .number").last.click()
    gm.press("Veto this")
    gm.commit("is vetoed")
    player.move("take", preview="3,000 → 2,445")
    player.move("charge", "stream", preview="Charge 450")
    player.sees("Charging stream", "#stage")
    player.press("Undo")
    player.sees("Charge 450", "#sheet")
    player.press("Take it back")
    expect(player.page.locator("#stage")).not_to_contain_text("Charging")
    player.move("yield")
    gm.sees("Mara wins")


def test_lone_wolf(person, served):
    nuke = {"effort": "7", "focus": "2", "chakra": "2", "pool": "3", "boxes": "8", "aura": "20"}
    characters = {"Nuke": nuke, "Crane": {"effort": "3", "boxes": "7"}}
    gm, player = open_table(person, served, "lone-wolf", characters)
    gm.move("put on auto", "Crane")
    gm.move("new Action scene")
    gm.move("start round 1")
    player.option("roll 7d10")
    player.sheet.locator("summary").click()
    for face in "7777733":
        player.sheet.locator(f'[data-append="{face}"]').click()
    player.press("4", "#sheet .keys")
    player.press("Take off the last die")
    player.commit("57")
    player.press("Use the Set 57")
    player.check_access()
    player.commit("57")
    player.move("wound Crane", "left arm", "effort", preview="left arm")
    while "wound" in player.page.locator("#prompts").inner_text():  # Crane's dice decide how many
        player.move("worsen a wound of Crane")
    expect(gm.page.locator(".card .body .hurt")).to_have_count(1)

    gm.speak_for("GM")
    gm.move("new Real-time scene")
    gm.move("afflict", "Nuke", "head", "effort")
    player.move("Mechanical", preview="1 die fewer")
    player.check_access()
    player.move("Harmonious Path", preview="Kharma")
    gm.move("new Real-time scene")
    player.move("Discordant Path", preview="Zui")
    player.move("heal a Rank")
    gm.move("new Montage scene")
    expect(player.page.locator(".card", has_text="Nuke").locator(".hurt")).to_have_count(0)


def test_ichih(person, served):
    yan = {"tieh_tan": "4", "di_tan": "3", "dexterity": "4", "yang": "4", "yugen": "10"}
    gm, player = open_table(person, served, "ichih", {"Yan": yan, "Mei": {}})
    player.option("strengthen")
    player.press("Dexterity", "#sheet")
    player.sees("= 3", ".preview")
    player.sheet.get_by_role("checkbox", name="make an offering").check()
    expect(player.sheet.locator(".preview .chart")).to_be_visible()
    player.check_access()
    player.commit("offering")
    player.move("begin a ritual", preview="Yugen")
    gm.sees("Successes", "#stage")
    player.option("roll 8 dice")
    player.sheet.locator("summary").click()
    for face in "77889234":
        player.sheet.locator(f'[data-append="{face}"]').click()
    player.commit()
    gm.sees("In force", "#stage")
    gm.speak_for("GM")
    gm.move("end the scene")
    expect(player.page.locator("#stage")).not_to_contain_text("In force")


def test_a_game_from_another_package(person, served):
    gm, player = open_table(
        person, served, "push-hands", {"Ren": {"root": "2"}, "Mara": {"root": "3"}}
    )
    player.move("push Mara", preview="The dice decide")
    gm.sees(re.compile("Ren pushes Mara with a [1-6]"))
