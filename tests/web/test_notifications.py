"""Choosing a way on the page, and hearing from a real server. It posts only to a stand-in."""

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from dantian.web.access import SEAT_COOKIE
from tests.discord.world import until
from tests.notify.conftest import certificate, service  # noqa: F401 - fixtures
from tests.web.browsing import NAME
from tests.web.serving import Served

DUEL = "Ren: join pl 1500\nMara: join pl 2000\nfight"


@pytest.fixture
def server(tmp_path, service):  # noqa: F811
    flags = "--allow-host", NAME, "--notify-host", service.host
    with Served(str(tmp_path / "web.db"), *flags) as server:
        yield server


def test_a_player_is_told_only_while_away(server, service, person):  # noqa: F811
    path = server.campaign("ki", DUEL)
    mara = person(server.invite(path, "player", "Mara")["token"], server, phone=True)
    page = mara.page
    mara.open(f"{path}/notifications")
    mara.press("Tell me this way")
    expect(page.locator("#toast")).to_contain_text("only from an https address")
    page.get_by_label("ntfy", exact=True).check()
    page.get_by_label("Topic").fill("not a topic")
    mara.press("Tell me this way")
    expect(page.locator("#toast")).to_contain_text("A topic's name has")
    page.get_by_label("Topic").fill(service.topic)
    mara.press("Tell me this way")
    mara.press("Send a test")
    expect(page.get_by_role("status")).to_contain_text("Sent.")
    assert service.texts() == ["This is a test from Dantian. It works."]
    assert "secret-topic" not in page.content()
    mara.check_access()

    server.say(path, "Ren: pass")
    until(lambda: service.received)
    assert service.texts() == ["It is Mara's post."]

    mara.open(path)
    server.say(path, "whisper Mara Seen on the page.")
    expect(page.locator("#log")).to_contain_text("Seen on the page.")
    mara.open(f"{path}/notifications")
    server.say(path, "whisper Mara Not seen.")
    until(lambda: service.received)
    assert service.texts() == ["GM whispers to Mara: Not seen."]
    mara.press("Turn off")
    expect(page.get_by_text("How should it tell you?")).to_be_visible()


def test_a_socket_that_answers_nothing_is_not_looking(server, service):  # noqa: F811
    path = server.campaign("ki", DUEL)
    token, id_ = server.invite(path, "player", "Mara")["token"], path.rpartition("/")[2]
    choice = {"way": "ntfy", "address": service.topic}
    server.client(token).put(f"{path}/notifications/mine", json=choice).raise_for_status()
    url, cookie = f"ws://127.0.0.1:{server.port}/t/{id_}/live", f"{SEAT_COOKIE}{id_}={token}"
    with connect(url, additional_headers={"Cookie": cookie}, proxy=None) as socket:
        socket.send(f'{{"after": {server.version(path)}}}')
        socket.recv(30)
        server.say(path, "Ren: pass")
        until(lambda: service.received)
    assert service.texts() == ["It is Mara's post."]


def test_the_mirror_is_the_gms_and_no_address_comes_back(server, service):  # noqa: F811
    path = server.campaign("ki", DUEL)
    player, spectator = (
        server.client(server.invite(path, role)["token"]) for role in ("player", "spectator")
    )
    choice, mirror = {"way": "discord", "address": service.webhook}, f"{path}/notifications/mirror"
    assert player.put(mirror, json=choice).status_code == player.get(mirror).status_code == 403
    assert spectator.put(f"{path}/notifications/mine", json=choice).status_code == 403
    server.owner.put(mirror, json=choice).raise_for_status()
    service.answers = [(400, {}), (404, {})]
    assert "thread_id" in server.owner.post(f"{mirror}/test").json()["trouble"]
    server.say(path, "Ren: pass")
    until(lambda: "404" in server.owner.get(mirror).json()["trouble"])
    assert "Ren passes" in service.received[-1].json["content"]
    assert (
        "secret-token"
        not in server.owner.get(mirror).text + server.owner.get(f"{path}/export").text
    )
