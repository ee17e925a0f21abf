"""The built site in a real browser, offline after its first visit."""

import io
import json
import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from dantian.campaigns import Campaigns
from tests import forum_bout
from tests.campaigns.make_samples import SAMPLES
from tests.site.hosting import PATH, SITE, Visitor
from tests.support import ROOT

pytestmark = pytest.mark.xdist_group("site")


def campaign(visitor, game, *lines):
    path = "/campaigns/" + visitor.ask("POST", "/campaigns", {"game": game})["json"]["id"]
    for line in lines:
        answer = visitor.ask("POST", f"{path}/lines", {"line": line})
        assert answer["status"] == 200, (line, answer)
    return path


def log(visitor, path):
    return visitor.ask("GET", f"{path}/log?limit=500")["json"]["rulings"]


def test_the_first_visit_takes_each_file_once_and_stays_under_12_mb(host):
    sizes = [size for _, size in host.first_visit]
    assert all(sizes), host.first_visit
    assert sum(sizes) < 12_000_000


def test_a_scenario_of_each_game_and_the_tools(visitor):
    for name in "ki-duel", "lone-wolf-fight", "ichih-yan":
        rows = (ROOT / f"examples/scripts/{name}.txt").read_text(encoding="utf-8").splitlines()
        game, *lines = [row for row in rows if row and not row.startswith("#")]
        assert sum(line.startswith("expect") for line in lines) > 5
        visitor.open(campaign(visitor, game.split()[1], *lines))
        visitor.settle()
    odds = visitor.ask("POST", "/odds", {"verb": "best-set", "dice": 1})
    assert "10%" in odds["json"]["ruling"]["text"]
    for page in "/rules/ki", "/builder/ichih", "/odds", "/":
        visitor.open(page)
        expect(visitor.page.locator("main h1").first).to_be_visible()
        outside = f"[href^='/']:not([href^='{PATH}']), [src^='/']:not([src^='{PATH}'])"
        expect(visitor.page.locator(outside)).to_have_count(0)
    visitor.check_access()


def test_a_practice_goes_on_after_a_reload(visitor):
    visitor.press("Practise", '[data-game="ki"]')
    visitor.press("Begin")
    for number in 2, 3:
        visitor.settle()
        while visitor.page.locator(".first b", has_text="take").count():
            visitor.move("take")
        visitor.move("blast")
        visitor.sees(f"round {number} of", "#board")
        visitor.tab.reload()
        visitor.arrive()


def test_closing_the_tab_at_any_moment_loses_no_answered_line(phone, host):
    visitor, chance, answered, throws = Visitor(phone, host).arrive(), random.Random(1), [], set()
    path = campaign(visitor, "ki")
    for turn in range(3):
        rolled = visitor.ask("POST", f"{path}/lines", {"line": "roll 20d10"})
        throws.add(rolled["json"]["ruling"]["text"])
        visitor.tab.expose_function("answered", lambda line: answered.append(line))
        visitor.page.evaluate(
            """([url, turn]) => void (async () => {
              for (let n = 0; n < 100; n++) {
                const line = `narrate Word ${turn}-${n}.`, body = JSON.stringify({ line });
                const headers = { "Content-Type": "application/json" };
                if ((await fetch(url, { method: "POST", headers, body })).ok) answered(line);
              }
            })()""",
            [f"{PATH}app/api/v1{path}/lines", turn],
        )
        wanted = len(answered) + chance.randint(1, 12)
        while len(answered) < wanted:
            visitor.tab.wait_for_timeout(chance.randint(1, 20))
        visitor.tab.close()
        visitor = Visitor(phone, host).arrive()
        kept = [f"narrate {ruling['narration']}" for ruling in log(visitor, path)]
        assert [line for line in answered if kept.count(line) != 1] == []
    assert len(throws) == 3, "each start begins from one snapshot, and must not repeat its dice"


def test_one_tab_at_a_time(visitor, phone, host):
    path = campaign(visitor, "ki", "Ren: join pl 9")
    second = Visitor(phone, host)
    second.tab.get_by_role("button", name="Use it here").click()
    expect(visitor.tab.locator("iframe")).to_have_count(0)
    second.arrive().ask("POST", f"{path}/lines", {"line": "Mara: join pl 9"})
    visitor.tab.get_by_role("button", name="Use it here").click()
    expect(second.tab.locator("#status")).to_contain_text("another tab")
    assert [ruling["speaker"] for ruling in log(visitor.arrive(), path)[1:]] == ["Ren", "Mara"]


def test_a_full_storage_refuses_the_line_and_keeps_the_rest(new_phone, host, tmp_path):
    with new_phone(tmp_path / "phone") as phone:
        path = campaign(Visitor(phone, host).arrive(), "ki", "Ren: join pl 9")
    phone = new_phone(tmp_path / "phone")  # a running browser remembers the room that it had
    browser, origin = phone.new_cdp_session(phone.pages[0]), {"origin": host.url.removesuffix(PATH)}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    visitor = Visitor(phone, host).arrive()
    for _ in range(2):
        answer = visitor.ask("POST", f"{path}/lines", {"line": "Mara: join pl 9"})
        assert "may be full" in answer["json"]["error"]["text"]
        assert len(visitor.ask("GET", f"{path}/export")["json"]["log"]) == 2
    browser.send("Storage.overrideQuotaForOrigin", origin)
    answer = visitor.ask("POST", f"{path}/lines", {"line": "Mara: join pl 9"})
    assert answer["json"]["ruling"]["number"] == 3


def test_a_refused_storage_is_said_at_the_start(phone, host):
    visitor = Visitor(phone, host, "manifest.json")
    visitor.tab.evaluate(  # without its store, every reading of the database fails
        """name => new Promise((done) => {
          const opening = indexedDB.open(name, 99);
          opening.onupgradeneeded = () => opening.result.deleteObjectStore("blocks");
          opening.onsuccess = () => done();
        })""",
        PATH,
    )
    visitor.tab.goto(host.url)
    expect(visitor.tab.locator("#status")).to_contain_text("does not let Dantian store")


def test_seats_keep_their_secrets_behind_the_cover(visitor):
    visitor.open(campaign(visitor, "ki", "Ren: join pl 900", "Ninja: join pl 77777; hide"))
    visitor.sees("Ninja", "#stage")
    for turn, name in enumerate(("Ann", "the GM", "Ann")):
        visitor.press("Menu")
        visitor.sheet.get_by_role("link", name="Pass it on").click()
        visitor.sees("Nothing secret", "main")
        assert "Ninja" not in visitor.page.content()
        if not turn:
            visitor.page.get_by_label("Their name").fill("Ann")
            visitor.page.get_by_label("Ren").check()
            visitor.press("Add the player")
        visitor.press(f"I am {name}")
        visitor.settle()
        assert ("Ninja" in visitor.page.content()) == (name == "the GM")
    visitor.tab.reload()
    visitor.arrive().settle()
    expect(visitor.page.locator(".moves")).to_have_attribute("data-who", "Ren")
    assert "Ninja" not in visitor.page.content()


def test_exports_go_both_ways(visitor, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (900, 600), "red").save(picture, "JPEG")
    with Campaigns(tmp_path / "server.db") as server:
        ours = server.create("From the server", "ki")
        ours.play("Ren: join pl 9")
        ours.play("Mara: join pl 9")
        ours.journal().set_portrait("Ren", picture.getvalue())
        for text in (SAMPLES / "1" / "ki.json").read_bytes(), ours.export().encode():
            visitor.open("/")
            file = {"name": "saga.json", "mimeType": "application/json", "buffer": text}
            visitor.page.locator("#import").set_input_files(file)
            visitor.press("Import", "#sheet")
            if json.loads(text)["seats"]:
                visitor.press("I am the GM")
            visitor.settle()
            version = visitor.page.get_attribute("body", "data-version")
            assert int(version) == len(json.loads(text)["log"])
        visitor.press("Mara", "#stage")
        visitor.press("Portrait and notes")
        file = {"name": "mara.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
        visitor.page.locator("[data-portrait]").set_input_files(file)
        visitor.sees("The portrait is saved", "#toast")

        visitor.open("/")
        row = visitor.page.locator("#saved li", has_text="From the server")
        expect(row).to_contain_text("Never saved")
        with visitor.tab.expect_download() as saving:
            row.get_by_role("link").click()
        expect(row).to_contain_text("Saved to a file on")
        back = server.import_campaign(saving.value.path().read_text(), "Back")
        assert back.table().state == ours.table().state
        portrait = Image.open(io.BytesIO(back.journal().portrait("Mara")))
        red, green, *_ = portrait.getpixel((9, 9))
        assert red > 240 > 15 > green


def test_a_table_asks_to_be_kept_and_reminds_until_it_is_saved(visitor, phone):
    phone.add_init_script("navigator.storage.persist = async () => (window.hasAsked = true)")
    path = campaign(visitor, "ki", *(f"narrate Word {n}." for n in range(49)))
    visitor.open(path)
    visitor.sees("50 lines are only in this browser", "#toast")
    assert visitor.page.evaluate("window.hasAsked")
    visitor.press("Menu")
    with visitor.tab.expect_download():
        visitor.sheet.get_by_role("link", name="Save to a file").click()
    visitor.ask("POST", f"{path}/lines", {"line": "narrate One more."})
    assert visitor.ask("GET", f"{path}/unsaved")["json"] == 1
    visitor.open("/")
    expect(visitor.page.locator("#unpromised")).to_be_visible()


def test_an_update_waits_until_the_site_is_closed(phone, host):
    visitor = Visitor(phone, host).arrive()
    path = campaign(visitor, "ki", "Ren: join pl 9")
    worker = (SITE / "service-worker.js").read_bytes()
    host.changed["service-worker.js"] = worker.replace(b'"version": "', b'"version": "next-')
    host.is_up = True
    visitor.tab.evaluate(
        """async () => {
          const registration = await (await navigator.serviceWorker.ready).update();
          while (!registration.waiting) await new Promise((resume) => setTimeout(resume, 100));
        }"""
    )
    assert visitor.ask("POST", f"{path}/lines", {"line": "Mara: join pl 9"})["status"] == 200
    assert len(visitor.tab.evaluate("caches.keys()")) == 2
    visitor.tab.goto("about:blank")
    while visitor.tab.url == "about:blank" or len(visitor.tab.evaluate("caches.keys()")) > 1:
        visitor.tab.goto("about:blank")
        visitor.tab.wait_for_timeout(500)
        visitor.tab.goto(f"{host.url}manifest.json")
    assert "next-" in visitor.tab.evaluate("caches.keys()")[0]


def test_two_phones_fight_a_whole_bout_on_a_forum(new_phone, host):
    forum_bout.fight(*(Visitor(new_phone(), host).arrive() for _ in range(2)))
