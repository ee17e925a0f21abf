"""The story for reading: its pages, a line's own link, and the one file."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from dantian import SPECTATOR
from dantian.campaigns import Campaigns
from dantian.pages import reading
from tests.support import Play, dantian

SCENE = """Ren: join pl 1500
Mara: join pl 2k
Ninja: join pl 900; hide
chapter The <b>rooftop
narrate Rain drums on the *tiles*.
fight Ren, Mara
Ren: blast Mara 20% // Both palms.
ooc back in five
Mara: whisper gm It did not hurt.
Ninja: say Soon.
Mara: take
undo"""
UNTOLD = ("back in five", "did not hurt", "Soon.", "Ninja", "takes", "taken back")


def portrait():
    Image.new("RGB", (64, 64), "red").save(picture := io.BytesIO(), "PNG")
    return picture.getvalue()


def test_a_spectators_link_opens_the_story_alone_and_it_grows(person, served):
    path = served.campaign("ki", SCENE)
    guest = person(served.invite(path, "spectator")["token"], phone=True, by_link=True)
    guest.sees("live", "#connection")
    expect(guest.page.locator("#told h2")).to_have_text("The <b>rooftop")
    expect(guest.page.locator("#told em")).to_have_text("tiles")
    assert [word for word in UNTOLD if word in guest.page.content()] == []
    expect(guest.page.locator("button:visible, input, textarea")).to_have_count(0)
    first, second = (guest.page.locator(f"#line-{n}").bounding_box()["y"] for n in (5, 6))
    assert first < second
    guest.check_access()
    number = served.say(path, "Mara: say Is that all?")["number"]
    guest.sees("Is that all?", "#told")
    served.say(path, f"edit line {number} to Again.")
    guest.sees("Again.", f"#line-{number}")
    served.say(path, "reveal Ninja")
    guest.sees("Soon.", "#told")
    expect(guest.page.locator(f"#line-{number}")).to_have_count(1)


def test_the_growing_page_follows_chapters_names_and_a_correction_past_its_end(person, served):
    path = served.campaign("ki", "Ren: join pl 1500")
    with Campaigns(served.db) as store, store.by_id(path.rpartition("/")[2]).batch() as batch:
        for number in range(95):
            batch.play(f"Ren: say Word {number}.")
    guest = person(served.invite(path, "spectator")["token"], by_link=True)
    guest.sees("live", "#connection")
    expect(guest.page.locator(".contents")).to_be_hidden()
    served.say(path, "chapter Dawn")
    expect(guest.page.locator(".contents")).to_be_visible()
    guest.sees("Dawn", ".contents")
    served.say(path, "rename Ren to Zed")
    guest.sees("Zed", "#line-3")
    for _ in range(3):
        last = served.say(path, "narrate Rain.")["number"]
    guest.page.locator(f"#line-{last}").scroll_into_view_if_needed()
    served.say(path, f"edit line {last} to Snow.")
    guest.sees("Snow.", f"#line-{last}")
    served.say(path, "narrate Sun.")
    guest.sees("Sun.", "#told")


def test_a_line_has_its_own_link_and_a_roll_stays_when_it_is_undone(person, served):
    path = served.campaign("lone-wolf", "Nuke: join\nscene real-time")
    with Campaigns(served.db) as store, store.by_id(path.rpartition("/")[2]).batch() as batch:
        for line in (*(f"Nuke: say Word {n}." for n in range(150)), "Nuke: roll", "undo"):
            batch.play(line)
    gm = person(served.token)
    gm.open(path)
    gm.press("Line 154")
    gm.sheet.get_by_role("link", name="own link").click()
    expect(gm.page.locator("#line-154.undone .ruling")).to_be_in_viewport()
    gm.page.get_by_role("link", name="Earlier").first.click()
    gm.sees("Word 0.", "#told")
    expect(gm.page.locator("#line-101")).to_have_count(0)


@pytest.mark.parametrize("line", [-5, 0, 1, 100, 101, 10**30])
def test_every_line_is_on_just_one_page(line):
    table = Play("ki", "\n".join(f"narrate Drop {n}." for n in range(2, 201))).table
    page = reading.page(table, SPECTATOR, line)
    told = [ruling.number for ruling in page["rulings"] if ruling.narration]
    assert told == list(range(2, 101) if line <= 100 else range(101, 201))
    assert (page["earlier"], page["later"]) == ((0, 101) if line <= 100 else (1, 0))


def test_the_one_file_reads_and_prints_with_no_server(person, served, tmp_path):
    path = served.campaign("ki", f"{SCENE}\nRen: say One.\nRen: say Two.")
    for name in ("Ren", "Ninja"):
        served.owner.put(f"{path}/portrait", params={"name": name}, content=portrait())
        served.owner.put(f"{path}/description", params={"name": name}, json={"text": "Tall."})
    text = served.owner.get(f"{path}/story").raise_for_status().text
    assert [word for word in UNTOLD if word in text] == []
    assert (text.count("data:image/webp"), text.count("Tall.")) == (1, 1)
    assert not LexborHTMLParser(text).css("script, link")
    assert "did not hurt" in served.owner.get(f"{path}/story?secrets=true").text
    guest = served.client(served.invite(path, "spectator")["token"])
    assert guest.get(f"{path}/story?secrets=true").text == text

    (tmp_path / "story.html").write_text(text, encoding="utf-8")
    reader, loaded = person(phone=True), []
    reader.page.on("request", lambda request: loaded.append(request.url.partition(":")[0]))
    reader.page.goto((tmp_path / "story.html").as_uri())
    reader.page.emulate_media(media="print")
    face = reader.page.locator("#line-8 .face")
    shown = Image.open(io.BytesIO(face.screenshot())).convert("RGB")
    red, green, _ = shown.getpixel((shown.width // 2, shown.height // 2))
    assert red > 200 > 50 > green
    assert set(loaded) <= {"file", "data"}


def test_the_command(tmp_path):
    db = tmp_path / "saga.db"
    dantian("run", "-", "--campaign", "Saga", "--db", db, stdin=f"game ki\n{SCENE}")
    public, whole = (dantian("story", "Saga", "--db", db, *f).stdout for f in ([], ["--secrets"]))
    assert ("Both palms." in public, "Soon." in public, "Soon." in whole) == (True, False, True)


def test_an_amended_move_is_told_once_and_its_answer_with_it(served):
    lines = "Ren: blast Mara 400\nMara: take\namend line 5 to Ren: blast Mara 40"
    path = served.campaign("ki", f"Ren: join pl 1500\nMara: join pl 2k\nfight\n{lines}")
    told = served.owner.get(f"{path}/story").text
    assert told.count("Ren blasts Mara, 40.") == told.count("Mara takes 40.") == 1
    assert "Mara, 400" not in told
    assert "takes 400" not in told
