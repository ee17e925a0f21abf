"""The server behind each proxy that `deploy/` sets up."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import httpx
import pytest
from websockets.sync.client import connect

from tests.deploy.proxies import KINDS, behind
from tests.web.serving import Served, changes

DUEL = "Ren: join pl 1500\nMara: join pl 2k"


@pytest.mark.parametrize("kind", KINDS)
def test_a_table_works_through_it(kind, tmp_path):
    with Served(str(tmp_path / "web.db")) as served, behind(kind, tmp_path, served) as proxy:
        path = served.campaign("ki", DUEL)
        token = served.invite(path, "player", "Ren")["token"]
        with proxy.client(Origin=proxy.url) as browser:
            opened = browser.post("/session", json={"token": token}).raise_for_status()
            assert "Secure" in opened.headers["set-cookie"]
            assert "Mara" in browser.get(proxy.url + opened.json()["page"]).text

            with browser.stream("GET", f"{path}/events") as stream:
                served.say(path, "fight")
                assert next(changes(stream.iter_lines()))["rulings"][0]["line"] == "fight"

            address = proxy.url.replace("https", "wss") + opened.json()["page"] + "/live"
            cookie = {"Cookie": opened.headers["set-cookie"].partition(";")[0]}
            how = {"ssl": proxy.trust, "origin": proxy.url, "proxy": None}
            with connect(address, additional_headers=cookie, **how) as socket:
                socket.send(json.dumps({"after": served.version(path)}))
                browser.post(f"{path}/lines", json={"line": "blast Mara"}).raise_for_status()
                while "blasts Mara" not in socket.recv(30):
                    pass

            upload = browser.put(f"{path}/portrait?name=Ren", content=bytes(21_000_000))
            assert "at most 20 MB" in upload.json()["error"]["text"]


def _say_each(proxy, token, path, lines, halfway):
    """As a page does: a line is sent again under its id until it has an answer."""
    with proxy.client(token) as client:
        for count, line in enumerate(lines):
            _until_answered(client, path, {"line": line, "request_id": line})
            if count == len(lines) // 2:
                halfway.set()


def _until_answered(client, path, said):
    for _ in range(300):
        with suppress(httpx.TransportError):
            if client.post(f"{path}/lines", json=said).status_code == 200:
                return
        time.sleep(0.1)
    raise AssertionError(f"no server took {said}")


def _watch(proxy, token, path, after, last):
    """As a browser does: a stream that breaks is asked for again, from where it had got."""
    heard = []
    with proxy.client(token) as client:
        for _ in range(50):
            reached = {"Last-Event-ID": str(heard[-1]["number"] if heard else after)}
            with (
                suppress(httpx.TransportError),
                client.stream("GET", f"{path}/events", headers=reached) as stream,
            ):
                for change in changes(stream.iter_lines()):
                    heard += change["rulings"]
                    if heard and heard[-1]["line"] == last:
                        return [ruling["line"] for ruling in heard]
    return None


@pytest.mark.parametrize("kind", KINDS)
def test_two_servers_lose_and_repeat_nothing_when_one_is_killed(kind, postgres, tmp_path):
    scripts = [[f"set {name}: stamina {n}" for n in range(1, 41)] for name in ("Ren", "Mara")]
    with Served(postgres) as lasting, Served(postgres) as doomed, ThreadPoolExecutor(8) as pool:
        path, halfway = lasting.campaign("ki", DUEL), Event()
        with behind(kind, tmp_path, lasting, doomed) as proxy:
            seat = proxy, lasting.token, path
            watchers = [pool.submit(_watch, *seat, 3, "fight") for _ in range(6)]
            players = [pool.submit(_say_each, *seat, lines, halfway) for lines in scripts]
            assert halfway.wait(120)
            doomed.process.kill()
            for player in players:
                player.result()
            alone = [*(f"ooc {n}" for n in range(9)), "fight"]  # with no other traffic to help it
            _say_each(*seat, alone, halfway)
            log = lasting.lines(path, after=3)
            assert [watcher.result(60) for watcher in watchers] == [log] * len(watchers)
    assert len(log) == 90
    for lines in scripts:
        assert [line for line in log if line in lines] == lines
