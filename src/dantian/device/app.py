"""The web table's own routes, answering in a web worker, where there are no threads or sockets."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar
from urllib.parse import unquote

import anyio.to_thread
from fastapi import FastAPI
from starlette.types import Message

from dantian.campaigns import Campaigns
from dantian.core.registry import game_names
from dantian.device import files, seats
from dantian.pages.rendering import serve_on_device, template_compilers
from dantian.web.access import SEATS_IN_HAND
from dantian.web.computer import ComputerSeat
from dantian.web.live import Hub
from dantian.web.routes import add_routes
from dantian.web.services import Services
from dantian.web.settings import Settings
from dantian.web.workers import Lane, Workers

T = TypeVar("T")

_BREATH = 0.1
"""Before each of the computer's thoughts, so that the page first shows the move that it answers."""


class _Inline(Workers):
    async def _work(self, lane: Lane, job: Callable[[], T]) -> T:
        return job()


class _Unhurried(_Inline):
    async def _work(self, lane: Lane, job: Callable[[], T]) -> T:
        await asyncio.sleep(_BREATH)
        return job()


async def _without_a_thread(function: Callable[..., T], *arguments: object, **_: object) -> T:
    return function(*arguments)


def warm_up() -> Iterator[float]:
    """Loads what every table needs, for a snapshot of the memory. It yields the share done."""
    games = (partial(_try_out, name) for name in game_names())
    steps: list[Callable[[], object]] = [*games, *template_compilers()]
    for done, step in enumerate(steps, 1):
        step()
        yield (done / len(steps)) ** 0.3  # the games take far longer than the templates


def _try_out(game: str) -> None:
    with Campaigns("/tmp/warm-up.db") as store:
        store.create(game, game).table().options()


class Device:
    def __init__(self, root: str) -> None:
        """`root` is the path under which the browser finds its pages."""
        anyio.to_thread.run_sync = _without_a_thread  # type: ignore[assignment]
        serve_on_device(root)
        self._app = FastAPI(openapi_url=None)
        add_routes(self._app, Settings(), [files.router], [files.pages, seats.pages])
        self._computer: ComputerSeat | None = None

    def open(self, db: str, moved: Callable[[], object]) -> None:
        """Serves that database from now on, and calls `moved` when a table may have changed."""
        self.close()
        store, settings = Campaigns(db), Settings(db, busy_at=0)
        hub = Hub(store, settings)
        self._computer = ComputerSeat(db, hub, _Unhurried())
        hub.listeners += [self._computer.wake, lambda *_: moved()]
        self._app.state.store, self._app.state.services = store, Services(settings, hub, _Inline())
        self._app.state.hands = seats.Hands(store)

    def close(self) -> None:
        if self._computer:
            self._computer.close()
            self._app.state.store.close()

    async def answer(
        self, method: str, target: str, headers: Iterable[Sequence[str]], body: bytes
    ) -> tuple[int, list[tuple[str, str]], bytes]:
        """`target` is the path below the root, and any query."""
        path, _, query = target.partition("?")
        scope: dict[str, Any] = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(n.encode(), v.encode()) for n, v in (("host", "localhost"), *headers)],
            "client": None,
            SEATS_IN_HAND: self._app.state.hands.seats,
        }
        sent: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        async def send(message: Message) -> None:
            sent.append(message)

        await self._app(scope, receive, send)
        start, *parts = sent
        told = [(name.decode(), value.decode()) for name, value in start["headers"]]
        return start["status"], told, b"".join(part["body"] for part in parts)
