"""Every route from every seat, and the limits."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from threading import Event, Semaphore

import pytest
from fastapi.testclient import TestClient

from dantian import Table
from dantian.campaigns import Campaigns
from dantian.web import (
    api_invitations,
    api_journal,
    api_notices,
    fairness_routes,
    forum_routes,
    live_routes,
    page_routes,
    part_routes,
    seat_routes,
)
from dantian.web.app import create_app
from dantian.web.settings import Settings

SEATS = ("owner", "gm", "player", "spectator", "other gm", "nobody")
OWNER, GM, PLAYING, SEATED, KNOWN, ANYONE = (SEATS[:n] for n in range(1, 7))
REN = {"params": {"name": "Ren"}}
C, T = "/api/v1/campaigns/{campaign_id}", "/t/{campaign_id}"
LINE, QUESTION = {"json": {"line": "show"}}, {"json": {"verb": "best-set"}}

ROUTES = {
    ("GET", "/api/v1/campaigns"): (OWNER, {}),
    ("POST", "/api/v1/campaigns"): (OWNER, {"json": {"game": "ki"}}),
    ("POST", "/api/v1/imports"): (OWNER, {"content": b"{}"}),
    ("POST", "/api/v1/imports/preview"): (OWNER, {"content": b"{}"}),
    ("PATCH", C): (OWNER, {"json": {"name": "Renamed"}}),
    ("DELETE", C): (OWNER, {}),
    ("GET", f"{C}/invitations"): (GM, {}),
    ("POST", f"{C}/invitations"): (GM, {"json": {"role": "gm"}}),
    ("PATCH", C + "/invitations/{invitation_id}"): (GM, {"json": {"name": "Sam"}}),
    ("DELETE", C + "/invitations/{invitation_id}"): (GM, {}),
    ("POST", f"{C}/roster"): (GM, {"content": b"name,pl\nKai,5"}),
    ("POST", f"{C}/packs"): (GM, {"content": b"[rules]\ncollision = 2"}),
    ("POST", f"{C}/roster/preview"): (GM, {"content": b"name,pl\nOda,5"}),
    ("POST", f"{C}/packs/preview"): (GM, {"content": b"[rules]\ncollision = 3"}),
    ("GET", f"{C}/portrait"): (SEATED, REN),
    ("PUT", f"{C}/portrait"): (PLAYING, REN | {"content": b"not a picture"}),
    ("DELETE", f"{C}/portrait"): (PLAYING, REN),
    ("PUT", f"{C}/description"): (PLAYING, REN | {"json": {"text": "Tall."}}),
    ("PUT", C + "/notes/{note_id}"): (PLAYING, {"json": {"text": "Rain.", "audience": "public"}}),
    ("DELETE", C + "/notes/{note_id}"): (SEATED, {}),
    **{
        (method, C + "/notifications/{whose}" + rest): (PLAYING, request)
        for method, rest, request in (
            ("GET", "", {}),
            ("PUT", "", {"json": {"way": "ntfy", "address": "no topic"}}),
            ("DELETE", "", {}),
            ("POST", "/test", {}),
        )
    },
    ("POST", f"{T}/parts/bookmark"): (SEATED, {"json": {"number": 1}}),
    **{("GET", f"{T}/parts/{part}"): (SEATED, {}) for part in ("waits", "away", "device")},
    ("POST", "/threads"): (OWNER, {"content": b"[[ game ki ]]"}),
    ("GET", f"{T}/parts/thread"): (GM, {}),
    ("PUT", f"{T}/thread/character"): (GM, {"json": {"name": "Ren"}}),
    ("POST", f"{T}/thread/copies"): (GM, {"params": {"style": "plain"}}),
    ("DELETE", f"{T}/thread/copies"): (GM, {}),
    ("POST", f"{T}/thread/posts"): (GM, {"content": b"[[ Mara: pass ]]"}),
    ("GET", f"{T}/notifications"): (PLAYING, {}),
    ("POST", f"{T}/parts/fairness"): (GM, {"params": {"level": "novice"}, "json": {}}),
    ("GET", f"{C}/journal"): (SEATED, {}),
    **{("GET", f"{T}/{rest}"): (SEATED, REN) for rest in ("face", "notes", "parts/about")},
    ("POST", f"{C}/lines"): (SEATED, LINE),
    ("POST", f"{T}/lines"): (SEATED, LINE),
    ("POST", f"{C}/previews"): (SEATED, LINE),
    ("DELETE", f"{C}/session"): (SEATED, {}),
    ("POST", "/api/v1/checks"): (KNOWN, {"content": b"[[ game ki ]]"}),
    ("GET", "/api/v1/health"): (ANYONE, {}),
    ("POST", "/api/v1/odds"): (ANYONE, QUESTION),
    ("POST", "/api/v1/games/{game}/previews"): (ANYONE, LINE),
    ("GET", f"{T}/parts/sheet"): (SEATED, {"params": {"name": "Ren"}}),
    ("GET", f"{T}/parts/form"): (SEATED, {"params": {"verb": "show"}}),
    ("GET", f"{T}/parts/entry"): (SEATED, {"params": {"number": 2}}),
    **{("GET", f"{T}/{page}"): (GM, {}) for page in ("invite", "parts/house-rules")},
    **{
        ("GET", C + rest): (SEATED, {})
        for rest in (
            "",
            "/options",
            "/completions",
            "/log",
            "/events",
            "/export",
            "/roster",
            "/block",
            "/transcript",
            "/story",
        )
    },
    **{
        ("GET", T + rest): (SEATED, {})
        for rest in (
            "",
            "/sheets",
            "/changes",
            "/story",
            "/parts/moves",
            "/parts/log",
            "/parts/chapters",
            "/parts/commands",
            "/parts/library",
        )
    },
    **{
        ("GET", path): (ANYONE, {})
        for path in (
            *(
                "/",
                "/join",
                "/odds",
                "/check",
                "/rules/{name}",
                "/builder/{name}",
                "/static/games/{name}/{file}",
            ),
            *(
                "/api/v1/games",
                "/api/v1/games/{game}/commands",
                "/api/v1/games/{game}/rules",
                "/api/v1/odds",
            ),
        )
    },
}
SECRETS = ("Ninja", "77777", "77,777", "8,000")


def test_the_table_of_routes_is_complete(served):
    paths = served.owner.get("/openapi.json").json()["paths"]
    api = {(method.upper(), path) for path in paths for method in paths[path]}
    routers = page_routes, part_routes, live_routes, seat_routes, fairness_routes, forum_routes
    with_pages = api_invitations, api_journal, api_notices
    html = {
        (method, route.path)
        for router in (*(each.router for each in routers), *(each.pages for each in with_pages))
        for route in router.routes
        for method in getattr(route, "methods", ())
    }
    assert api | html | {("POST", f"{T}/lines")} == {*ROUTES, ("POST", "/api/v1/session")}


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"line": 5}', b"[" * 100_000], ids=len)
def test_a_pages_line_that_is_malformed_is_refused(served, body):
    place = served.campaign("ki").replace("/campaigns", "/t")
    answer = served.owner.post(f"{served.url}{place}/lines", content=body)
    assert (answer.status_code, answer.json()["error"]["kind"]) == (422, "bad request")


@pytest.fixture(scope="module")
def stranger(served):
    return served.invite(served.campaign("ki"), "gm")["token"]


@pytest.mark.parametrize(("method", "route"), ROUTES)
def test_each_route_from_each_seat(served, stranger, method, route):
    allowed, request = ROUTES[method, route]
    path = served.campaign(
        "ki", "Ren: join pl 9\nMara: join pl 2k; hide figures\nNinja: join pl 77777; hide\nfight"
    )
    tokens = {"owner": served.token, "other gm": stranger, "nobody": "guess"}
    tokens |= {
        role: served.invite(path, role, *["Ren"] * (role == "player"))["token"]
        for role in SEATS[1:4]
    }
    parts = {
        "invitation_id": "none",
        "note_id": "n",
        "whose": "mine",
        "game": "ki",
        "name": "ichih",
        "file": "style.css",
    }
    url = served.url + route.format(campaign_id=path.split("/")[-1], **parts)
    for seat in reversed(SEATS):  # the owner goes last, since they may delete it
        headers = {"Authorization": f"Bearer {tokens[seat]}"}
        with served.owner.stream(method, url, headers=headers, **request) as answer:
            text = (
                ""
                if "event-stream" in answer.headers.get("content-type", "")
                else answer.read().decode()
            )
        assert answer.status_code < 500
        assert (answer.status_code not in (401, 403)) == (seat in allowed), (seat, text)
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        if seat not in GM:
            assert [secret for secret in SECRETS if secret in text] == [], seat


def test_only_its_own_names_and_origin(served):
    assert served.owner.get("/campaigns", headers={"Host": "rebound.example"}).status_code == 400
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{served.port + 1}"):
        assert (
            served.owner.post(
                "/campaigns", json={"game": "ki"}, headers={"Origin": origin}
            ).status_code
            == 403
        )


def test_a_body_past_the_limit(served):
    big = b" " * 200_001
    for content in (big, iter([big])):  # with a length, and without
        answer = served.owner.post(
            "/odds", content=content, headers={"Content-Type": "application/json"}
        )
        assert answer.status_code == 413
        assert "limit" in answer.json()["error"]["text"]


def test_too_many_streams(served):
    path = served.campaign("ki")
    guest = served.invite(path, "spectator")["token"]
    with ExitStack() as streams:
        clients = [streams.enter_context(served.client(guest)) for _ in range(2)]
        lines = [
            streams.enter_context(clients[n % 2].stream("GET", f"{path}/events")).iter_lines()
            for n in range(100)
        ]
        assert {next(each) for each in lines} == {"event: alive"}
        assert clients[0].get(f"{path}/events").status_code == 429
        assert served.owner.get(path).status_code == 200


def test_one_seats_long_lines_leave_threads_for_the_others(tmp_path, monkeypatch):
    begun, release, preview = Semaphore(0), Event(), Table.preview

    def held(*arguments, **how):
        begun.release()
        assert release.wait(60)
        return preview(*arguments, **how)

    monkeypatch.setattr(Table, "preview", held)
    with Campaigns(tmp_path / "turns.db") as store, ThreadPoolExecutor(10) as pool:
        campaign = store.create("Busy", "ki")
        url = f"/api/v1/campaigns/{campaign.id}"
        one, two = ({"Authorization": f"Bearer {campaign.invite('gm')[1]}"} for _ in range(2))
        app = create_app(store, Settings(notify_hosts=("none",)))
        with TestClient(app, "http://localhost") as client:
            ask = partial(client.post, json={"line": "Ren: join pl 9"})
            long = [pool.submit(ask, f"{url}/previews?odds=false", headers=one) for _ in range(10)]
            assert begun.acquire(timeout=60)
            assert ask(f"{url}/lines", headers=two).status_code == 200
            assert not begun.acquire(blocking=False)
            release.set()
            assert all(answer.result().status_code in (200, 422) for answer in long)


def test_too_many_requests(tmp_path):
    with Campaigns(tmp_path / "rate.db") as store:
        client = TestClient(
            create_app(store, Settings(requests_a_second=1)), base_url="http://localhost"
        )
        answer = next(a for a in (client.get("/join") for _ in range(200)) if a.status_code != 200)
    assert (answer.status_code, answer.headers["retry-after"]) == (429, "1")


def test_users_text_stays_text(served):
    name = "<img src=x onerror=alert(1)>'{{7*7}}"
    path = served.campaign("ki", f"{name}: join pl 5, team <b>\nMara: join pl 5\nfight", name=name)
    page = served.url + path.replace("/campaigns/", "/t/")
    for url in (
        served.url,
        page,
        f"{page}/sheets",
        f"{page}/invite",
        f"{page}/parts/moves?who=Mara",
    ):
        html = served.owner.get(url, headers={"Cookie": f"dantian-owner={served.token}"}).text
        assert "&lt;img src=x onerror=alert(1)&gt;&#39;{{7*7}}" in html
        assert "<img src=x" not in html
