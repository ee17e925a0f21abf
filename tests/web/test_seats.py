"""Seats and their links, in a browser."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.web.browsing import not_in_firefox

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"


def inviting(person, served, path, **how):
    gm = person(served.token, **how)
    gm.open(f"{path}/invite")
    return gm


def make_link(gm, name="", *picks):
    gm.page.get_by_label("Their name").fill(name)
    for value in picks:
        gm.page.locator(f'#invite input[value="{value}"]').check()
    gm.press("Make the link")


def token_shown(gm, title):
    gm.sees(f"The link for {title}", "#sheet")
    token = gm.sheet.locator("textarea").input_value().split("#")[1]
    expect(gm.page.locator(".busy")).to_have_count(0)
    gm.press("Close")
    return token


def card(name):
    return f'.seat[aria-label="{name}"]'


def revoke(gm, name):
    gm.press("Revoke", card(name))
    gm.press("Revoke it", "#sheet")
    expect(gm.page.locator(".busy")).to_have_count(0)


def players(served, path):
    return {each["name"]: each["player"] for each in served.owner.get(path).json()["characters"]}


def works(served, path, token):
    return served.client(token).get(path).status_code == 200


def test_a_nameless_link_never_shares_a_seat(person, served):
    path = served.campaign("ki")
    served.invite(path, "player", name="Player 2")
    gm = inviting(person, served, path)
    make_link(gm)
    gm.sees("The link for Player 3", "#sheet")


def test_a_nameless_link_for_a_character_is_a_new_seat_and_tells_no_secret(served):
    path = served.campaign("ki", f"{DUEL}\nNinja: join pl 900; hide")
    seats = [served.invite(path, "player", name)["name"] for name in ("Ren", "Ren", "Ninja")]
    assert seats == ["Ren", "Ren #2", "Player 3"]


def test_the_next_link_does_not_inherit_a_revoked_seat(person, served):
    path = served.campaign("ki")
    gm = inviting(person, served, path)
    make_link(gm)
    first = served.client(token_shown(gm, "Player 1"))
    first.post(f"{path}/lines", json={"line": "Ninja: join pl 900"}).raise_for_status()
    served.say(path, "hide Ninja")
    revoke(gm, "Player 1")
    gm.sees("Plays Ninja", card("Player 1"))
    gm.sees("No link works", card("Player 1"))
    for name, answer, title in (("", "", "Player 2"), ("player 1", "It is someone", "player 1 #2")):
        make_link(gm, name)
        if answer:
            gm.press(answer, "#sheet")
        newcomer = person(token_shown(gm, title))
        newcomer.settle()
        assert "Ninja" not in newcomer.page.content()
    make_link(gm, "player 1")
    gm.press("It is the same Player 1", "#sheet")
    person(token_shown(gm, "Player 1")).sees("Ninja", "#cast")


def test_an_undo_after_inviting_takes_no_character_away(person, served):
    path = served.campaign("ki", DUEL)
    gm = inviting(person, served, path)
    make_link(gm, "Sam", "Ren")
    token_shown(gm, "Sam")
    gm.page.get_by_role("link", name="Back to the table").click()
    gm.press("Undo")
    gm.commit('"fight"')
    assert players(served, path) == {"Ren": "Sam", "Mara": None}


def test_inviting_asks_before_it_moves_a_character(person, served):
    path = served.campaign("ki", DUEL)
    gm = inviting(person, served, path, phone=True)
    served.invite(path, "player", "Ren", name="<b>Sam")  # while the page is open
    make_link(gm, "Bo", "Ren", "Mara")
    gm.sees("Take Ren away?", "#sheet")
    gm.sees("<b>Sam plays Ren.", "#sheet")
    gm.check_access()
    gm.press("Leave things", "#sheet")
    gm.sees("Ren · <b>Sam", "#characters")
    assert players(served, path) == {"Ren": "<b>Sam", "Mara": None}
    gm.press("Make the link")
    gm.press("Give to the new link", "#sheet")
    token_shown(gm, "Bo")
    assert players(served, path) == {"Ren": "Bo", "Mara": "Bo"}
    gm.sees("Plays Ren, Mara", card("Bo"))
    gm.check_access()


def test_every_link_has_a_name_and_a_date(person, served):
    start, path = datetime.now(UTC).isoformat()[:19], served.campaign("ki", DUEL)
    gm = inviting(person, served, path)
    make_link(gm, "The club", "spectator")
    token_shown(gm, "The club")
    make_link(gm, "", "gm")
    token_shown(gm, "a GM")
    gm.press("Name it")
    gm.sheet.locator("input").fill("Alex")
    gm.press("Save the name")
    for name in ("The club", "Alex"):
        made = gm.page.locator(f"{card(name)} time")
        expect(made).to_contain_text(":")
        assert start <= made.get_attribute("datetime") <= datetime.now(UTC).isoformat()


def test_a_new_link_offers_to_revoke_the_old_one(person, served):
    path = served.campaign("ki", DUEL)
    tokens = [served.invite(path, "player", "Ren", name="Sam")["token"]]
    gm = inviting(person, served, path)
    for answer, working in (("Keep", [True, True]), ("Revoke", [False, False, True])):
        gm.press("New link", card("Sam"))
        gm.press(f"{answer} the old link", "#sheet")
        tokens.append(token_shown(gm, "Sam"))
        assert [works(served, path, token) for token in tokens] == working
    assert players(served, path)["Ren"] == "Sam"


def test_a_player_cannot_pass_as_the_gm(person, served):
    path = served.campaign("ki")
    gm = inviting(person, served, path)
    make_link(gm, "gm")
    gm.sees("would pass for the GM", "#toast")
    assert served.owner.get(f"{path}/invitations").json() == []


@not_in_firefox
def test_the_transcript_warns_of_its_secrets(person, served):
    gm = person(served.token)
    gm.open(served.campaign("ki", f"{DUEL}\nNinja: join pl 900; hide"))
    gm.press("Menu")
    gm.press("Transcript", "#sheet")
    gm.sees("everything that is hidden", "#sheet")
    for name, is_secret in (("To share", False), ("With my secrets", True)):
        with gm.page.expect_download() as coming:
            gm.sheet.get_by_role("link", name=name).click()
        text = coming.value.path().read_text(encoding="utf-8")
        assert ("Mara" in text, "Ninja" in text) == (True, is_secret)


def test_a_revoked_or_deleted_table_says_which_and_drops_its_buttons(person, served):
    path = served.campaign("ki", DUEL)
    links = [served.invite(path, "player", name) for name in ("Ren", "Mara")]
    ren, mara = (person(link["token"], phone=True) for link in links)
    gm = person(served.token)
    gm.open(path)
    ren.option("punch")
    served.owner.delete(f"{path}/invitations/{links[0]['id']}").raise_for_status()
    ren.sees("Your link was revoked", "main")
    ren.open(f"/join#{links[0]['token']}")
    ren.sees("Your link was revoked", "main")
    ren.open(path)
    ren.sees("Your link was revoked", "main")
    served.owner.delete(path).raise_for_status()
    for each in (mara, gm):
        each.sees("has been deleted", "main")
        expect(each.page.get_by_role("button")).to_have_count(0)
        each.check_access()
    mara.open(f"/join#{links[1]['token']}")
    mara.sees("has been deleted", "main")


def test_a_new_name_reaches_open_pages(person, served):
    path = served.campaign("ki", DUEL)
    link = served.invite(path, "player", "Ren", name="Player 1")
    player = person(link["token"])
    player.sees("live", "#connection")
    served.owner.patch(path, json={"name": "The <Long> Night"}).raise_for_status()
    player.sees("The <Long> Night", "h1")
    expect(player.page).to_have_title("● The <Long> Night · Dantian")
    served.owner.patch(f"{path}/invitations/{link['id']}", json={"name": "Sam"}).raise_for_status()
    player.sees("Sam · live", ".heading")
    player.move("pass")


def test_the_check_page_asks_for_a_seat_before_the_paste(person, served):
    guest = person()
    guest.open("/check")
    guest.sees("First you need a seat", "main")
    expect(guest.page.locator("textarea")).to_have_count(0)
    token = served.invite(served.campaign("ki"), "spectator")["token"]
    guest.open(f"/join#{token[:-1]}")
    guest.sees("This link is incomplete", "main")
    guest.open(f"/join#{token}).")
    guest.sees("live", "#connection")
    guest.open("/check")
    expect(guest.page.locator("#thread")).to_be_visible()


def test_the_owner_takes_the_gms_seat_to_a_phone(person, served):
    path, laptop = served.campaign("ki", DUEL), person(served.token)
    laptop.open(path)
    laptop.press("Menu")
    laptop.page.get_by_role("link", name="Another device").click()
    laptop.sees("Scan it yourself", "#invite .hint:visible")
    make_link(laptop)
    with served.client(token_shown(laptop, "a GM")) as phone:
        assert phone.get(path).json()["role"] == "gm"
