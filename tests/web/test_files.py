"""Files going in and out of the web table, in a real browser."""

from playwright.sync_api import expect

from tests.web.browsing import not_in_firefox


def pick(person, label, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    person.page.get_by_label(label).set_input_files(file)


def test_a_roster_shows_what_it_will_do_and_what_it_leaves_out(person, served):
    path = served.campaign("ki")
    gm = person(served.token, phone=True)
    gm.open(path)
    roster = b"Name,PL,Hidden?,<b>Notes\nKai,900,,tall\nBoss,9000,x,\n"
    gm.press("Menu")
    pick(gm, "Import a roster", "cast.csv", roster.replace(b"tall", b'"tall'))
    gm.sees("row 2: a quote is not closed", "#sheet")
    expect(gm.sheet.get_by_role("button", name="Import")).to_be_disabled()
    gm.press("Cancel", "#sheet")
    for agrees in (False, True):
        gm.press("Menu")
        pick(gm, "Import a roster", "cast.csv", roster)
        for told in ('left out: "<b>Notes"', "Kai joins", "Boss is hidden"):
            gm.sees(told, "#sheet")
        assert served.owner.get(path).json()["version"] == 1
        gm.check_access()
        gm.commit() if agrees else gm.press("Cancel", "#sheet")
    gm.sees("Boss", "#stage")

    gm.press("Menu")
    pick(gm, "Load a pack", "rules.toml", b'[rules]\nbudget = "40%"')
    gm.commit("30% → 40%")
    served.say(path, "expect Kai: budget 360")


@not_in_firefox
def test_a_campaign_goes_out_under_its_name_and_comes_back(person, served):
    path = served.campaign("ki", "Ren: join pl 1500", name="Сага 龍")
    gm = person(served.token, phone=True)
    gm.open(path)
    gm.press("Menu")
    with gm.page.expect_download() as download:
        gm.sheet.locator('a[href$="/export"]').click()
    assert download.value.suggested_filename == "Сага 龍.json"

    gm.open("/")
    before = served.owner.get("/campaigns").json()
    pick(gm, "Import a campaign", "saga.json", download.value.path().read_bytes())
    for told in ("up to line 2", "You have one called Сага 龍 already"):
        gm.sees(told, "#sheet")
    assert served.owner.get("/campaigns").json() == before
    gm.check_access()
    gm.press("Import", "#sheet")
    gm.sees("Ren", "#stage")
    gm.sees("Сага 龍 #2", "header.top")
