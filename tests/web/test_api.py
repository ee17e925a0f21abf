import json
import sqlite3

import pytest

from tests.support import ROOT, dantian
from tests.web.serving import Served, changes

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"


@pytest.fixture
def duel(served):
    return served.campaign("ki", DUEL)


def test_typed_commands_and_lines_are_one_language(served, duel):
    commands = [{"verb": "move"}, {"verb": "blast", "target": "Mara", "amount": "20%", "bonus": 5}]
    ruling = served.owner.post(
        f"{duel}/lines", json={"speaker": "Ren", "commands": commands}
    ).json()["ruling"]
    assert ruling["line"] == "Ren: move; blast Mara 20% bonus 5"
    assert "[[ 305 @ 750 ]]" in ruling["text"]
    blast = next(c for c in served.owner.get("/games/ki/commands").json() if c["verb"] == "blast")
    assert blast["schema"]["required"] == ["verb", "target"]


def test_a_refusal_is_structured(served, duel):
    answer = served.owner.post(f"{duel}/lines", json={"line": "Ren: blast Mara 451"})
    error = answer.json()["error"]
    assert (answer.status_code, error["kind"], error["rule"]) == (422, "illegal", "ki.budget")
    assert error["way_out"].startswith("Use 450")


def test_a_repeat_acts_once_and_a_stale_line_not_at_all(served, duel):
    said = {"line": "Ren: gain 1 stamina", "request_id": "tap-1"}
    first, second = (served.owner.post(f"{duel}/lines", json=said).json() for _ in range(2))
    assert first == second
    stale = served.owner.post(f"{duel}/lines", json={"line": "Ren: gain 1 stamina", "version": 4})
    assert (stale.status_code, stale.json()["error"]["kind"]) == (409, "stale")
    served.say(duel, "expect Ren: stamina 6001")
    said = {"line": "remove Ren", "request_id": "tap-2"}
    first, second = (served.owner.post(f"{duel}/lines", json=said) for _ in range(2))
    assert (second.status_code, second.json()) == (200, first.json())


def test_previews_options_completions_and_odds(served, duel):
    ruling = served.owner.post(f"{duel}/previews", json={"line": "Ren: blast Mara"}).json()[
        "ruling"
    ]
    assert ruling["number"] is None
    assert ruling["panels"]
    options = served.owner.get(f"{duel}/options", params={"character": "Mara"}).json()
    assert options[0]["closed"]["rule"] == "ki.turn"
    found = served.owner.get(f"{duel}/completions", params={"text": "Ren: kick M"}).json()
    assert found == [{"start": 10, "word": "Mara"}]
    odds = served.client().post("/odds", json={"verb": "best-set", "dice": 1}).json()
    assert "10%" in odds["ruling"]["text"]


def test_the_log_comes_in_pages(served, duel):
    first = served.owner.get(f"{duel}/log", params={"limit": 3}).json()
    last = served.owner.get(f"{duel}/log", params={"after": first["next"]}).json()
    assert [ruling["number"] for ruling in first["rulings"] + last["rulings"]] == [1, 2, 3, 4]
    assert last["next"] is None


def test_a_stream_catches_up_keeps_secrets_and_ends_when_revoked(served, duel):
    seat = served.invite(duel, "spectator")
    with served.client(seat["token"]).stream(
        "GET", f"{duel}/events", headers={"Last-Event-ID": "3"}
    ) as stream:
        events = changes(stream.iter_lines())
        assert [ruling["line"] for ruling in next(events)["rulings"]] == ["fight"]
        served.say(duel, "Ninja: join pl 777; hide")
        assert "Ninja" not in json.dumps(next(events))
        name = served.owner.get(duel).json()["name"]
        assert (
            dantian("run", "-", "--campaign", name, "--db", served.db, stdin="Ren: pass").returncode
            == 0
        )
        assert next(events)["rulings"][0]["line"] == "Ren: pass"
        served.owner.delete(f"{duel}/invitations/{seat['id']}").raise_for_status()
        assert list(events) == []
    assert served.client(seat["token"]).get(duel).status_code == 401


def test_files_in_and_out(served, duel):
    served.owner.post(
        f"{duel}/roster", content="name;PL\r\n=Kai;1,5k\r\n".encode("utf-16")
    ).raise_for_status()
    served.owner.post(f"{duel}/packs", content=b'[rules]\nbudget = "40%"').raise_for_status()
    assert "'=Kai" in served.owner.get(f"{duel}/roster").text
    export = served.owner.get(f"{duel}/export").content
    assert served.owner.post("/imports", content=export).status_code == 409
    copy = served.owner.post("/imports", params={"name": 'A "copy"\u2603'}, content=export).json()
    served.say(f"/campaigns/{copy['id']}", "expect =Kai: budget 600")
    answer = served.owner.get(f"/campaigns/{copy['id']}/transcript")
    assert answer.headers["content-disposition"] == (
        "attachment; filename=\"A--copy.txt\"; filename*=UTF-8''A%20-copy-%E2%98%83.txt"
    )


def test_a_thread_is_checked_and_blocks_pass(served, duel):
    thread = (ROOT / "examples" / "thread-example.txt").read_bytes()
    assert served.owner.post("/checks", content=thread).json()["passed"]
    assert not served.owner.post("/checks", content=thread.replace(b"5,550", b"5,551")).json()[
        "passed"
    ]
    blocks = (
        served.owner.get(f"{duel}/block", params={"number": n}).json()["text"] for n in range(1, 5)
    )
    assert served.owner.post("/checks", content="\n\n".join(blocks)).json()["passed"]
    guest = served.client(served.invite(duel, "spectator")["token"])
    assert guest.post("/checks", params={"campaign": "Mine"}, content=thread).status_code == 403


def test_links_outlast_a_restart_and_tokens_are_kept_hashed(tmp_path):
    db = str(tmp_path / "web.db")
    with Served(db, "--public-url", "https://table.example.org/") as first:
        duel = first.campaign("ki", DUEL)
        seat = first.invite(duel, "player", "Ren")
        assert seat["links"][0]["url"] == f"https://table.example.org/join#{seat['token']}"
        proxied = {"Host": "table.example.org", "Origin": "https://table.example.org"}
        cookie = (
            first.client()
            .post("/session", json={"token": seat["token"]}, headers=proxied)
            .headers["set-cookie"]
        )
        assert "HttpOnly" in cookie
        assert "Secure" in cookie
        busy = dantian("serve", "--port", first.port, "--db", db)
        assert busy.returncode == 2
        assert "is in use" in busy.stderr
    with Served(db) as second:
        assert second.client(seat["token"]).get(duel).json()["seat"] == "Ren"
        assert second.client(first.token).get("/campaigns").status_code == 200
    with Served(db, "--new-owner") as third:
        assert third.client(first.token).get("/campaigns").status_code == 401
    stored = "".join(sqlite3.connect(db).iterdump())
    assert seat["token"] not in stored
    assert third.token not in stored


def test_two_servers_on_one_postgresql_serve_one_table(postgres):
    with Served(postgres) as one, Served(postgres) as other:
        duel = one.campaign("ki", DUEL)
        mara = other.client(one.invite(duel, "player", "Mara")["token"])
        with (
            mara.stream("GET", f"{duel}/events") as there,
            one.owner.stream("GET", f"{duel}/events") as here,
        ):
            one.say(duel, "Ren: blast Mara")
            assert next(changes(there.iter_lines()))["state"]["prompts"][0]["character"] == "Mara"
            mara.post(f"{duel}/lines", json={"line": "take"}).raise_for_status()
            assert any("4,000 → 3,550" in str(change) for change in changes(here.iter_lines()))
