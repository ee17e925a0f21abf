"""Where changes are drawn: on the spot, or on a busy server in a second process.

Python runs one thread at a time, and drawing is half of what a move costs.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from starlette.concurrency import run_in_threadpool

from dantian.pages.rendering import Drawing, finish, finish_all
from dantian.table.table import Table
from dantian.web.workers import Worker

_Order: TypeAlias = tuple[Drawing, asyncio.Future[str]]

_SMALL_CAST = 8
_BATCH = 40
_PATIENCE_SECONDS = 1
_REST_SECONDS = 5
"""After the process has died or hung, before another may start."""


class Studio:
    def __init__(self, busy_at: int) -> None:
        """It is busy at so many drawings a second, or with 0 never."""
        self._recent = deque([-math.inf] * busy_at, maxlen=busy_at)
        self._worker = Worker()
        self._helping: asyncio.Task[None] | None = None
        self._queue: asyncio.Queue[_Order] | None = None
        """There is one while the other process is ready."""

    def draw(self, table: Table, prepare: Callable[[], Drawing]) -> asyncio.Future[str]:
        """Gives JSON. A large table has a thread, so that it keeps no other waiting."""
        if len(table.state.cast) > _SMALL_CAST:
            return asyncio.ensure_future(run_in_threadpool(lambda: finish(prepare())))
        drawing, done = prepare(), asyncio.Future[str]()
        if self._queue:
            self._queue.put_nowait((drawing, done))
        else:
            _settle(drawing, done)
            if self._is_busy() and not self._helping:
                self._helping = asyncio.create_task(self._help(drawing))
        return done

    async def close(self) -> None:
        if self._helping:
            self._helping.cancel()
            await asyncio.wait([self._helping])
        await self._worker.close()

    def _is_busy(self) -> bool:
        now = time.monotonic()
        is_busy = bool(self._recent) and now < self._recent[0] + 1
        self._recent.append(now)
        return is_busy

    async def _help(self, warm_up: Drawing) -> None:
        """Lasts as long as one process. What waits goes together, since it shares its states."""
        await self._elsewhere([warm_up], None)
        self._queue = queue = asyncio.Queue[_Order]()
        while self._worker.is_running:
            batch = [await queue.get()]
            batch += [queue.get_nowait() for _ in range(min(queue.qsize(), _BATCH))]
            texts = await self._elsewhere([drawing for drawing, _ in batch], _PATIENCE_SECONDS)
            for place, (drawing, done) in enumerate(batch):
                _settle(drawing, done, texts[place] if texts else None)
        self._queue = None
        while not queue.empty():
            _settle(*queue.get_nowait())
        await asyncio.sleep(_REST_SECONDS)
        self._helping = None

    async def _elsewhere(self, drawings: list[Drawing], seconds: float | None) -> list[str] | None:
        with suppress(Exception):  # each is then drawn here, and meets only its own fault
            async with asyncio.timeout(seconds):
                return await self._worker.run(partial(finish_all, drawings))
        return None


def _settle(drawing: Drawing, done: asyncio.Future[str], text: str | None = None) -> None:
    if not done.cancelled():
        try:
            done.set_result(text or finish(drawing))
        except Exception as error:
            done.set_exception(error)
