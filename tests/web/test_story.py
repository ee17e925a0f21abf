"""The story column and its composer, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import not_in_firefox

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"


@pytest.fixture
def duel(served):
    return served.campaign("ki", DUEL)


@pytest.fixture
def seat(person, served, duel):
    """Seats a character's player at the duel, or with no name the GM."""

    def take(name=None, **how):
        someone = person(
            served.invite(duel, "player", name)["token"] if name else served.token, **how
        )
        someone.open(duel)
        someone.settle()
        return someone

    return take


def box(someone):
    return someone.page.get_by_label("Your post")


def write(someone, words, voice=None):
    box(someone).fill(words)
    if voice:
        someone.page.get_by_label("Who hears it").select_option(label=voice)


def post(someone, words, voice=None):
    write(someone, words, voice)
    someone.press("Post", "#composer")
    expect(box(someone)).to_have_value("")


def last(someone):
    return someone.page.locator("#log .entry").last


def test_words_outlast_their_tab_until_they_are_posted(seat):
    def in_a_new_tab():
        tab = ren.page.context.new_page()
        tab.goto(ren.page.url)
        expect(tab.locator("#moves .moves")).to_be_attached()
        return tab.get_by_label("Your post")

    ren = seat("Ren", phone=True)
    write(ren, "Ren waits.")
    expect(in_a_new_tab()).to_have_value("Ren waits.")
    ren.press("Post")
    expect(box(ren)).to_have_value("")
    expect(in_a_new_tab()).to_have_value("")


def test_words_and_moves_go_as_one_post_and_survive_a_reload(seat, served, duel):
    ren, mara, start = seat("Ren", phone=True), seat("Mara"), served.version(duel)
    write(ren, "Ren *leaps*.\n\n<b>Both</b> palms burn.")
    ren.option("move")
    ren.previewed()
    ren.press("Add, and go on")
    ren.page.reload()
    ren.sees("Ren: move", ".draft")
    ren.option("blast")
    ren.sees("palms burn", "#sheet .words")
    ren.commit()
    assert served.lines(duel, start) == ["Ren: move; blast Mara"]
    expect(last(mara).locator(".prose em")).to_have_text("leaps")
    expect(last(mara).locator(".prose")).to_contain_text("<b>Both</b> palms")
    expect(last(mara).locator("summary > span")).to_have_count(2)
    expect(last(mara).get_by_text("Stamina 6,000")).to_be_hidden()
    last(mara).locator("summary").click()
    expect(last(mara).get_by_text("Stamina 6,000")).to_be_visible()
    expect(box(ren)).to_have_value("")
    expect(ren.page.locator(".draft")).to_be_hidden()
    ren.check_access()


def test_a_whisper_never_rides_on_a_move_and_reaches_only_its_ear(seat):
    ren, mara, gm = seat("Ren"), seat("Mara"), seat()
    write(ren, "I only feint.", "Whisper to the GM")
    ren.move("pass")
    ren.press("Post", "#composer")
    gm.sees("I only feint.")
    post(ren, "Back in five.", "Table talk")
    mara.sees("Back in five.")
    assert "feint" not in mara.page.content()
    post(ren, "Yield now.", "Whisper to Mara")
    expect(last(mara)).to_contain_text("whispers to Mara")


def test_a_whisper_to_someone_who_has_left_stays_unsent(seat, served, duel):
    ren = seat("Ren")
    write(ren, "Meet me at dawn.", "Whisper to Mara")
    served.say(duel, "remove Mara")
    expect(ren.page.locator("#stage")).not_to_contain_text("Mara")
    ren.settle()
    ren.press("Post", "#composer")
    ren.sees("Mara", "#toast")
    expect(box(ren)).to_have_value("Meet me at dawn.")
    assert served.lines(duel)[-1] == "remove Mara"


def test_the_composer_keeps_to_the_speaker_whose_post_is_begun(seat, served, duel):
    gm = seat()
    write(gm, "Ren hesitates.")
    served.say(duel, "Ren: pass")
    gm.sees("Mara's post", "#prompts")
    gm.settle()
    gm.press("Post", "#composer")
    expect(last(gm).locator("header b")).to_have_text("Ren")
    gm.sees("Mara", '.speakers [aria-pressed="true"]')


def test_talk_holds_up_no_open_form(seat, served, duel):
    ren = seat("Ren")
    ren.option("pass")
    ren.previewed()
    served.say(duel, "Ren: say One moment.")
    ren.sees("One moment.")
    ren.commit()


def test_a_post_whose_answer_is_cut_is_told_once(seat, relay):
    ren = seat("Ren", server=relay)
    relay.spoil("/events", "lose", times=2)
    relay.spoil("/lines", "cut")
    relay.cut_streams()
    post(ren, "Again?")
    post(ren, "Again?")
    relay.release()
    expect(ren.page.locator("#log .prose")).to_have_text(["Again?", "Again?"])


def test_an_author_edits_their_words_and_nobody_else_does(seat):
    ren, mara = seat("Ren"), seat("Mara")
    post(ren, "Teh rain.")
    mara.sees("Teh rain.")
    last(mara).get_by_role("button").click()
    mara.sees("Teh rain.", "#sheet")
    expect(mara.sheet.get_by_label("Your words")).to_have_count(0)
    last(ren).get_by_role("button").click()
    ren.sheet.get_by_label("Your words").fill("The rain.")
    ren.press("Save the words")
    expect(last(mara).locator(".prose")).to_have_text("The rain.")
    expect(last(mara).locator("header")).to_contain_text("edited")


def test_a_post_keeps_its_words_when_its_move_is_amended(seat, served, duel):
    served.say(duel, "Ren: blast Mara 400 // Both palms.")
    number, gm = served.version(duel), seat()
    served.say(duel, f"amend line {number} to Ren: blast Mara 40")
    served.say(duel, f"amend line {number + 1} to Ren: blast Mara 4")
    told = gm.page.locator(f"#line-{number}")
    expect(told.locator("summary")).to_contain_text(re.compile(r"^\s*Ren blasts Mara\D*4\b"))
    expect(told).not_to_contain_class("undone")
    expect(told.locator(".prose")).to_have_text("Both palms.")
    gm.press(f"Line {number}:")
    expect(gm.sheet.get_by_label("Your words")).to_have_value("Both palms.")
    gm.press("Amend this")
    expect(gm.sheet.get_by_label("It should have been")).to_have_value("Ren: blast Mara 4")


@pytest.mark.parametrize("game", ["ki", "lone-wolf", "ichih"])
def test_the_gm_whispers_in_every_game(person, served, game):
    path = served.campaign(game, "Yan: join" + " pl 5" * (game == "ki"))
    gm = person(served.token)
    gm.open(path)
    gm.speak_for("GM")
    post(gm, "You hear a step.", "Whisper to Yan")
    gm.sees("You hear a step.")
    assert (
        "step"
        not in served.client(served.invite(path, "spectator")["token"]).get(f"{path}/log").text
    )


def test_chapters_are_jumped_to_and_new_posts_leave_a_reader_in_place(seat, served, duel):
    gm = seat(phone=True)
    gm.speak_for("GM")
    post(gm, "The rooftop", "New chapter")
    post(gm, "Rain drums on the tiles.")
    for number in range(15):
        served.say(duel, f"Mara: say Taunt {number}.")
    expect(gm.page.locator("#log").get_by_text("Taunt 14.")).to_be_in_viewport()
    gm.press("Menu")
    gm.press("Chapters", "#sheet")
    gm.sheet.get_by_role("link", name="The rooftop").click()
    served.say(duel, "Mara: say The last.")
    expect(gm.page.locator("#unread")).to_be_visible()
    expect(gm.page.get_by_role("heading", name="The rooftop")).to_be_in_viewport()
    gm.press("New posts")
    expect(last(gm)).to_be_in_viewport()


def test_at_an_open_table_the_gm_answers_each_proposal_with_one_tap(person, served):
    gm = person(served.token, by_link=True)
    gm.press("New campaign", '[data-game="ki"]')
    gm.pick("Open")
    gm.press("Open the table")
    gm.settle()
    path = "/campaigns/" + gm.page.url.rpartition("/")[2]
    player = person(served.invite(path, "player", name="Guest")["token"], phone=True)
    for pl, answer in (("9m", "Reject"), ("900", "Approve")):
        player.join("Tien", pl=pl)
        player.sees("Waiting for the GM", ".inbox")
        expect(gm.page.locator("#stage")).not_to_contain_text("Tien")
        gm.check_access()
        gm.press(answer, ".inbox")
        expect(player.page.locator(".inbox")).to_have_count(0)
    served.say(path, "expect Tien: pl 900")
    player.press("Menu")
    player.press("Library")
    player.press("+ Propose a new technique")
    player.fill(name="Moon Fist", power="45%")
    player.commit("approval")
    gm.press("Approve", ".inbox")
    gm.sees("Moon Fist is defined")


@not_in_firefox
def test_a_double_tap_answers_one_proposal(person, served):
    path = served.campaign("ki", "rule approval on")
    for name in "Uno", "Dos", "Tres":
        guest = served.client(served.invite(path, "player", name=name)["token"])
        guest.post(f"{path}/lines", json={"line": f"{name}: join pl 9"}).raise_for_status()
    gm = person(served.invite(path, "gm")["token"], phone=True)
    first = gm.page.get_by_role("button", name="Approve").first
    first.click()
    expect(gm.page.locator(".inbox > div")).to_have_count(2)
    first.hover()  # which waits until the next row takes taps
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    post(gm, "Who is next?")
    expect(gm.page.locator(".inbox > div")).to_have_count(2)


def test_words_written_before_joining_stay_in_the_box(person, served):
    path = served.campaign("ki")
    guest = person(served.invite(path, "player", name="Guest")["token"], phone=True)
    guest.settle()
    write(guest, "I come from the hills.")
    guest.join("Tien", pl="900")
    expect(guest.page.locator("#composer")).to_have_attribute("data-who", "Tien")
    expect(box(guest)).to_have_value("I come from the hills.")


TWO_WOUNDS = """Nuke: join
Crane: join
afflict Nuke head effort
afflict Nuke left arm focus
scene action; round"""


@pytest.mark.parametrize("game", ["ki", "lone-wolf", "ichih", TWO_WOUNDS])
def test_a_small_phone_shows_the_post_what_is_owed_and_its_answers(person, served, game):
    gm, is_example = person(served.token, phone=True), game != TWO_WOUNDS
    gm.page.set_viewport_size({"width": 360, "height": 640})
    gm.open(
        served.campaign(game, example=True) if is_example else served.campaign("lone-wolf", game)
    )
    gm.settle()
    answers = gm.page.locator(".first .option").all()
    assert len(answers) >= (1 if is_example else 4)
    for part in (*answers, gm.page.locator("#prompts p").first, box(gm)):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(last(gm)).to_be_in_viewport()
    assert gm.page.locator("#story").bounding_box()["height"] > 100
    if game != "ichih":
        expect(gm.page.locator("#board").get_by_text("round").first).to_be_in_viewport()
