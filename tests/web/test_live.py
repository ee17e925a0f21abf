"""A table stays live through any proxy, and in any number of windows."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.web.browsing import LAPTOP, NAME

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"


def socket_to(served, path, token, **headers):
    id_ = path.rpartition("/")[2]
    headers["Cookie"] = f"dantian-seat-{id_}={token}"
    url = f"ws://127.0.0.1:{served.port}/t/{id_}/live"
    return connect(url, additional_headers=headers, proxy=None)


def next_change(socket):
    return next(each for each in map(json.loads, socket) if each["event"] == "change")


def asked_for(page, part):
    urls = []
    page.on("request", lambda request: part in request.url and urls.append(request.url))
    return urls


def test_a_socket_brings_each_change_with_the_seats_own_moves(served):
    path = served.campaign("ki", f"{DUEL}\nNinja: join pl 77777; hide")
    link = served.invite(path, "player", "Mara")
    with socket_to(served, path, link["token"]) as socket:
        socket.send(json.dumps({"after": 0, "who": "Ninja", "follow": True}))
        told = [next_change(socket)]
        number = served.say(path, "Ren: blast Mara 100")["number"]
        told.append(next_change(socket))
        moves = told[-1]["moves"]["answer"]
        assert (moves["version"], moves["who"]) == (number, "Mara")
        assert "dodge" in moves["html"]
        assert "Ninja" not in str([(each["data"], each["moves"]["answer"]) for each in told])
        served.owner.delete(f"{path}/invitations/{link['id']}")
        assert [each for each in socket if '"change"' in each] == []


def test_a_socket_needs_a_seat_and_our_own_page(served):
    path, other = (served.campaign("ki") for _ in range(2))
    token = served.invite(path, "spectator")["token"]
    for where, key, headers in (
        (path, "none", {}),
        (other, token, {}),
        (path, token, {"Origin": "http://elsewhere.test"}),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(served, where, key, **headers)


@pytest.mark.parametrize("message", ["", "[]", '{"after": -1}', b"\0", "x" * 3000])
def test_a_socket_that_talks_nonsense_is_closed(served, message):
    path = served.campaign("ki")
    with socket_to(served, path, served.invite(path, "spectator")["token"]) as socket:
        socket.send(message)
        with pytest.raises(ConnectionClosed):
            socket.recv(30)


def test_a_page_asks_for_nothing_after_a_change(person, served):
    path = served.campaign("ki", DUEL)
    mara = person(served.invite(path, "player", "Mara")["token"])
    mara.sees("live", "#connection")
    served.say(path, "Ren: pass")  # by now it knows whose moves it shows
    mara.option("punch")
    mara.press("Close")
    asked = asked_for(mara.page, "/parts/")
    mara.page.clock.install(time=0)
    mara.page.clock.pause_at(40)  # so that a slow machine does not make it lose patience
    served.say(path, "Mara: pass")
    served.say(path, "Ren: blast Mara 100")
    mara.sees("dodge", "#moves")
    assert asked == []


def test_a_phone_folds_the_moves_of_one_who_waits(person, served):
    path = served.campaign("ki", DUEL)
    mara = person(served.invite(path, "player", "Mara")["token"], phone=True)
    buttons = mara.page.locator("#moves .option")
    for _ in range(2):
        mara.settle()
        expect(buttons).to_have_count(0)
        mara.press("All moves")
        expect(buttons.filter(has_text="punch")).to_contain_class("closed")
        mara.press("All moves")
        expect(buttons).to_have_count(0)
        served.say(path, "Ren: pass")
        mara.move("pass")
    mara.page.set_viewport_size(LAPTOP["viewport"])
    mara.move("yield")
    mara.sees("Ren wins")


def test_one_who_waits_is_told_for_whom_and_sees_their_moves_on_a_turned_phone(person, served):
    bouts = "Kai: join pl 900\nOda: join pl 900\nfight Kai, Oda\nfight Ren, Mara"
    path = served.campaign("ki", DUEL.replace("fight", bouts))
    mara = person(served.invite(path, "player", "Mara")["token"], phone=True)
    expect(mara.page.locator("#prompts p:visible")).to_have_text("It is Ren's post.")
    mara.page.set_viewport_size({"width": 740, "height": 360})
    served.say(path, "Ren: punch Mara 100")
    expect(mara.page.get_by_role("button", name="dodge")).to_be_in_viewport()


def test_nothing_is_folded_for_a_seat_that_owes_a_move(person, served):
    path = served.campaign("ki", DUEL)
    both = person(served.invite(path, "player", "Ren", "Mara")["token"], phone=True)
    both.speak_for("Mara")
    expect(both.page.locator("#moves .option", has_text="punch")).to_contain_class("closed")
    assert both.page.title().startswith("●")


@pytest.mark.parametrize("sockets", [True, False], ids=["by socket", "behind a buffer"])
def test_eight_windows_all_stay_live(person, served, relay, sockets):
    relay.passes_sockets = sockets
    path = served.campaign("ki", DUEL)
    ren = person(served.invite(path, "player", "Ren")["token"], server=relay)
    windows = [ren.page.context.new_page() for _ in range(7)]
    for window in windows:
        window.goto(f"http://{NAME}:{relay.port}{path.replace('/campaigns', '/t')}")
        expect(window.locator("#connection")).to_have_text("live")
    ren.move("pass")
    for window in windows:
        assert window.evaluate("document.hidden") is False
        expect(window.locator("#prompts")).to_contain_text("Mara")


def test_a_socket_that_has_gone_silent_is_given_up(person, served, relay):
    relay.passes_sockets = True
    path = served.campaign("ki", DUEL)
    ren = person(served.invite(path, "player", "Ren")["token"], server=relay)
    ren.sees("live", "#connection")
    relay.mutes_sockets = True
    ren.move("pass")
    served.say(path, "Mara: kick Ren 123")
    ren.sees("123", "#prompts")
    expect(ren.page.locator("#log").get_by_text("Ren: pass")).to_have_count(1)
