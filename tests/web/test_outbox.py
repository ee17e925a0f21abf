"""The page never loses, doubles or invents a move, whatever the connection does."""

import random
from collections import Counter

import pytest
from playwright.sync_api import expect

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"
TWO_ATTACKS = f"{DUEL}\nRen: punch Mara 100; blast Mara 200"


@pytest.fixture
def mara(person, served, relay):
    """Mara's player, who has two attacks to answer, on a connection that a test can spoil."""
    path = served.campaign("ki", TWO_ATTACKS)
    player = person(served.invite(path, "player", "Mara")["token"], server=relay, phone=True)
    player.sees("live", "#connection")
    player.settle()
    player.path, start = path, served.version(path)
    player.played = lambda: served.lines(path, start)
    return player


def draft(player, label):
    player.option(label)
    player.previewed()
    player.press("Add, and go on")
    player.sees(label, ".draft")


def tap(player, label):
    """Confirms a move, and does not wait to see what comes of it."""
    player.option(label)
    player.previewed()
    player.sheet.locator(".commit .primary").click()


@pytest.mark.parametrize("fault", [None, "cut", "hang", "lose", "delay", "repeat"])
def test_a_post_of_two_takes_is_played_once_and_nothing_complains(mara, relay, fault):
    draft(mara, "take")
    relay.spoil("/lines", fault)
    mara.move("take")
    relay.release()
    assert mara.played() == ["Mara: take; take"]
    expect(mara.page.locator(".draft")).to_be_hidden()
    expect(mara.page.locator("#toast")).to_be_empty()


def test_the_take_after_a_cut_is_not_swallowed(mara, relay):
    relay.spoil("/changes", "lose", times=2)
    relay.spoil("/lines", "cut", times=100)
    relay.cut_streams()
    mara.move("take", preview="100")
    mara.move("take", preview="200")
    assert mara.played() == ["Mara: take", "Mara: take"]


def test_a_draft_that_was_sent_as_the_line_was_cut_is_not_sent_again(mara, relay):
    draft(mara, "take")
    relay.spoil("/lines", "cut", times=100)
    mara.press("Post", "#composer")
    mara.commit("100")
    expect(mara.page.locator(".draft")).to_be_hidden()
    mara.move("block")
    assert mara.played() == ["Mara: take", "Mara: block"]


@pytest.mark.parametrize("fault", ["lose", "cut"])
def test_a_move_that_is_on_its_way_survives_a_reload(mara, relay, fault):
    relay.fault = lambda target: (
        fault if "/lines" in target else "lose" if "/changes" in target else None
    )
    relay.cut_streams()
    tap(mara, "take")
    mara.sees("not through yet", "#outbox")
    mara.page.reload()
    relay.fault = lambda target: None
    expect(mara.page.locator("#outbox")).to_be_empty()
    mara.sees("blast", ".incoming-attack >> nth=0")
    assert mara.played() == ["Mara: take"]


def test_a_move_that_another_overtook_during_a_reload_is_not_played(mara, served, relay):
    relay.fault = lambda target: "delay" if "/lines" in target else None
    tap(mara, "take")
    relay.wait_for("delay")
    served.say(mara.path, "Mara: block")
    mara.page.reload()
    relay.fault = lambda target: None
    mara.sees("was not played", "#toast")
    relay.release()
    assert mara.played() == ["Mara: block"]


def test_the_moves_catch_up_after_their_request_is_cut(mara, served, relay):
    relay.fault = lambda target: "lose" if "/moves" in target else None
    served.say(mara.path, "Mara: take; take")
    expect(mara.page.locator("#moves")).to_have_attribute("aria-busy", "true")
    relay.wait_for("lose")
    relay.fault = lambda target: None
    mara.option("punch")


@pytest.mark.parametrize("part", ["/lines", "/previews", "/moves"])
def test_a_request_that_hangs_is_given_up_and_tried_again(mara, relay, part):
    mara.page.clock.install()
    relay.spoil(part, "hold")
    mara.option("take")
    if part != "/previews":
        mara.previewed()
        mara.press("Do it")
    relay.wait_for("hold")
    mara.page.clock.fast_forward(11_000)
    if part == "/previews":
        mara.commit("100")
    mara.sees("Answer now: Ren's blast", "#moves")
    relay.release()
    assert mara.played() == ["Mara: take"]


@pytest.mark.parametrize("told_in_time", [True, False])
@pytest.mark.parametrize("answer", ["take", "block"])
def test_two_who_tap_the_same_answer_make_it_once(person, served, relay, answer, told_in_time):
    path = served.campaign("ki", f"{DUEL}\nRen: punch Mara 100; punch Mara 100")
    player = person(served.invite(path, "player", "Mara")["token"], server=relay)
    gm, start = person(served.token), served.version(path)
    gm.open(path)
    gm.speak_for("Mara")
    player.option(answer)
    player.previewed()
    if not told_in_time:
        relay.spoil("/lines", "hold")
        player.press("Do it")
        relay.wait_for("hold")
    gm.move(answer)
    relay.release()
    expect(player.sheet.locator(".changed")).to_be_visible()
    player.sheet.get_by_role("button", name="Do it").click(force=True)
    expect(player.sheet.locator("form")).not_to_contain_class("busy")
    assert served.lines(path, start) == [f"Mara: {answer}"]
    player.press("I have read it")
    player.commit()
    assert served.lines(path, start) == [f"Mara: {answer}"] * 2


def test_a_move_whose_outcome_has_changed_waits_to_be_read_again(mara, served):
    mara.option("take")
    mara.sees("4,000 → 3,900", ".preview")
    served.say(mara.path, "set Mara: durability 50")
    expect(mara.sheet.locator(".changed")).to_be_visible()
    expect(mara.sheet.get_by_role("button", name="Do it")).to_be_disabled()
    mara.check_access()


def test_a_line_of_another_that_makes_no_difference_holds_nobody_up(mara, served, relay):
    relay.spoil("/lines", "hold")
    tap(mara, "take")
    relay.wait_for("hold")
    served.say(mara.path, "Ren: gain 5 stamina")
    relay.release()
    expect(mara.sheet).to_be_hidden()
    assert mara.played() == ["Ren: gain 5 stamina", "Mara: take"]


def test_the_bar_shows_its_speaker_and_keeps_to_them(person, served):
    path = served.campaign("ki", DUEL)
    gm = person(served.token)
    gm.open(path)
    gm.sees("Ren", "#speaker")
    gm.type("yield")
    served.say(path, "Ren: pass")
    gm.sees("Mara", '.speakers [aria-pressed="true"]')
    gm.page.reload()
    gm.settle()
    gm.sees("Ren", "#speaker")
    gm.press("Say")
    gm.sees("Mara wins")
    assert served.lines(path)[-1] == "Ren: yield"


def test_a_draft_survives_a_reload_and_a_look_at_another(person, served):
    path = served.campaign("ki", TWO_ATTACKS)
    gm = person(served.token)
    gm.open(path)
    draft(gm, "take")
    gm.speak_for("Ren")
    gm.page.reload()
    gm.speak_for("Mara")
    gm.page.reload()
    gm.sees("Mara: take", ".draft")
    gm.move("block")
    assert served.lines(path)[-1] == "Mara: take; block"


def test_a_draft_that_no_longer_holds_is_dropped_with_a_word(mara, served):
    draft(mara, "take")
    served.say(mara.path, "Mara: block; block")
    mara.sees('"Mara: take" was dropped unsent', "#toast")
    mara.option("punch")


def test_a_line_that_acts_and_looks_shows_what_it_asked_for(mara):
    mara.type("take; show Ren")
    mara.press("Say")
    mara.sees("Stamina", "#sheet .panel")
    assert mara.played() == ["Mara: take; show Ren"]


@pytest.mark.parametrize("lost", [1, 3])
def test_an_example_that_is_asked_for_again_is_made_once(person, served, relay, lost):
    gm, before = (
        person(served.token, server=relay, by_link=True),
        len(served.owner.get("/campaigns").json()),
    )
    relay.spoil("/campaigns", "cut", times=lost)
    gm.press("Try an example", '[data-game="ki"]')
    if lost == 3:
        gm.sees("cannot be reached", "#toast")
        gm.press("Try an example", '[data-game="ki"]')
    gm.settle()
    assert len(served.owner.get("/campaigns").json()) == before + 1
    path = "/campaigns/" + gm.page.url.rpartition("/")[2]
    assert served.lines(path) == served.lines(served.campaign("ki", example=True))


MOVES = 12


class Storm:
    """Spoils requests at random, but no route three times running, so that play goes on."""

    def __init__(self, seed):
        self.chance, self.running = random.Random(seed), Counter()

    def __call__(self, target):
        route = target.partition("?")[0].rpartition("/")[2]
        faults = {
            "lines": ["lose", "cut", "clip", "delay", "repeat", None, None],
            "previews": ["lose", "clip", *[None] * 8],
            "moves": ["lose", "cut", "clip", *[None] * 7],
            "changes": ["lose", "clip", None, None],
            "live": ["lose", None],
        }.get(route, [None])
        fault = self.chance.choice(faults) if self.running[route] < 2 else None
        self.running[route] = self.running[route] + 1 if fault else 0
        return fault


def open_some_move(gm, chance):
    """Opens a move at random, and gives its previewed line if it can be played."""
    gm.settle()
    if chance.random() < 0.3 and gm.page.locator(".draft").is_hidden():
        speakers = gm.page.locator(".speakers button")
        speakers.nth(chance.randrange(speakers.count())).click()
        gm.settle()
    gm.page.evaluate(
        "share => { const all = document.querySelectorAll('#moves .option[data-option]');"
        " all[Math.floor(share * all.length)]?.click() }",
        chance.random() ** 2,  # what is owed comes first
    )
    if gm.sheet.is_hidden():
        return None
    gm.choose_what_is_needed(chance)
    gm.wait_for_preview()
    would_add_lines = gm.sheet.locator('[data-verb="autoplay"]').count()
    if gm.sheet.locator(".commit .primary").is_enabled() and not would_add_lines:
        return gm.previewed()
    gm.press("Close")
    return None


@pytest.mark.parametrize("game", ["ki", "lone-wolf", "ichih"])
def test_through_a_storm_the_log_holds_just_what_was_confirmed(person, served, relay, game):
    path, chance = served.campaign(game, example=True), random.Random(game)
    gm, start, confirmed = person(served.token, server=relay), served.version(path), []
    relay.passes_sockets = True
    gm.open(path)
    relay.fault = Storm(game)
    for _ in range(200):
        if (line := open_some_move(gm, chance)) is None:
            continue
        if chance.random() < 0.2 and gm.sheet.locator("[data-more]").count():
            gm.press("Add, and go on")
            expect(gm.sheet).to_be_hidden()
            continue
        if chance.random() < 0.3:
            relay.cut_streams()
        gm.sheet.locator(".commit .primary").click()
        confirmed.append(line)
        if chance.random() < 0.15:
            gm.page.reload()
        expect(gm.sheet).to_be_hidden()
        expect(gm.page.locator("#outbox")).to_be_empty()
        if chance.random() < 0.4:
            relay.release()
        if len(confirmed) == MOVES:
            break
    relay.release()
    assert len(confirmed) == MOVES
    assert len(dict(relay.done)) >= 3
    assert served.lines(path, start) == confirmed
    expect(gm.page.locator(f"#log .entry:nth-last-child(-n+{MOVES}) code")).to_have_text(confirmed)


def test_no_button_shows_before_its_script_has_come(person, served):
    path, gm, held = served.campaign("ki", DUEL), person(served.token), []
    gm.page.route("**/static/moves.js", lambda route: held.append(route))
    with gm.page.expect_request("**/static/moves.js"):
        gm.page.goto(gm.url + path.replace("/campaigns/", "/t/"), wait_until="commit")
    expect(gm.page.get_by_text("A fight begins.").first).to_be_visible()
    expect(gm.page.get_by_role("button")).to_have_count(0)
    expect(gm.page.get_by_role("textbox")).to_have_count(0)
    held[0].continue_()
    gm.press("Undo")
    gm.commit('"fight"')
