"""The checks that every request passes first: its host, its origin, its rate and its size."""

import re
import time
from collections import OrderedDict
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dantian.core import limits
from dantian.web.problems import problem
from dantian.web.settings import Settings

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'self'; frame-ancestors 'self'; manifest-src 'self'"
)
_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
)
_TAKES_A_FILE = re.compile(
    r"/api/v1/(imports|checks|campaigns/[^/]+/(roster|packs|portrait))(/preview)?"
    r"|/threads|/t/[^/]+/thread/posts"
)
_SMALL_BODY = 200_000
_BURST_SECONDS = 5
_ADDRESSES_REMEMBERED = 10_000


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            is_barred = scope["type"] == "websocket" and self._objection(scope, _SMALL_BODY)
            await (WebSocketClose() if is_barred else self._app)(scope, receive, send)
            return
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                MutableHeaders(scope=message).setdefault("cache-control", caching)
            await send(message)

        most = limits.FILE_BYTES if _TAKES_A_FILE.fullmatch(scope["path"]) else _SMALL_BODY
        app = self._objection(scope, most) or self._app
        await app(scope, _limited(receive, most), send_with_headers)

    def _objection(self, scope: Scope, most: int) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._settings.answers_to(_host_name(host)):
            return problem(
                400,
                "This server does not go by that name. Start it with --public-url or --allow-host.",
            )
        origin = headers.get("origin")
        ours = (f"http://{host}", f"https://{host}", self._settings.public_url.lower() or None)
        if origin is not None and origin.lower() not in ours:
            return problem(403, "That request came from another site. Use the table's own page.")
        if not self._within_rate((scope["client"] or ("",))[0]):
            return problem(429, "Too many requests. Wait a second and try again.")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length[:20]) > most:
            return problem(413, _too_large(most))
        return None

    def _within_rate(self, address: str) -> bool:
        now, rate = time.monotonic(), self._settings.requests_a_second
        saved, then = self._allowances.pop(address, (rate * _BURST_SECONDS, now))
        allowance = min(rate * _BURST_SECONDS, saved + (now - then) * rate)
        self._allowances[address] = allowance - (allowance >= 1), now
        if len(self._allowances) > _ADDRESSES_REMEMBERED:
            self._allowances.popitem(last=False)
        return allowance >= 1


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _too_large(most: int) -> str:
    return f"That is over the limit of {most / 10**6:g} MB. Send less at a time."


def _limited(receive: Receive, most: int) -> Receive:
    """Counts a body that came with no length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > most:
            raise HTTPException(413, _too_large(most))
        return message

    return counting
