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

from starlette.concurrency import run_in_threadpool

from dantian.pages.rendering import Drawing, finish, finish_all
from dantian.table.table import Table
from dantian.web.workers import Worker

_SMALL_CAST = 8
_PATIENCE = 0.5
"""Seconds. While the other process is later than this, it is given no more."""
_HUNG = 10
"""Seconds, after which it is replaced."""


class Studio:
    def __init__(self, busy_at: int) -> None:
        """It is busy at so many drawings a second, or with 0 never."""
        self._recent = deque([-math.inf] * busy_at, maxlen=busy_at)
        self._worker = Worker()
        self._waiting: list[tuple[Drawing, asyncio.Future[str]]] = []
        self._sending: asyncio.Task[None] | None = None
        self._late_at = math.inf

    def draw(self, table: Table, prepare: Callable[[], Drawing]) -> asyncio.Future[str]:
        """Gives JSON. A large table has a thread, so that it keeps no other waiting."""
        if len(table.state.cast) > _SMALL_CAST:
            return asyncio.ensure_future(run_in_threadpool(lambda: finish(prepare())))
        drawing, done, now = prepare(), asyncio.Future[str](), time.monotonic()
        is_busy = self._recent and now < self._recent[0] + 1
        self._recent.append(now)
        if self._worker.is_running and now < self._late_at:
            self._hand_over(drawing, done)
        else:
            done.set_result(finish(drawing))
            if is_busy and not self._sending:
                self._hand_over(drawing, done)  # to start the process, which nobody waits for
        return done

    async def close(self) -> None:
        if self._sending:
            self._sending.cancel()
            await asyncio.wait([self._sending])
        await self._worker.close()

    def _hand_over(self, drawing: Drawing, done: asyncio.Future[str]) -> None:
        self._waiting.append((drawing, done))
        self._sending = self._sending or asyncio.create_task(self._send())

    async def _send(self) -> None:
        """All that waits goes together, since the drawings of one change share its state."""
        while batch := self._waiting:
            self._waiting, texts = [], None
            self._late_at = time.monotonic() + _PATIENCE * self._worker.is_running
            with suppress(Exception):  # each is then drawn here, and meets only its own fault
                async with asyncio.timeout(_HUNG):
                    texts = await self._worker.run(partial(finish_all, [d for d, _ in batch]))
            for place, (drawing, done) in enumerate(batch):
                try:
                    if not done.done():
                        done.set_result(texts[place] if texts else finish(drawing))
                except Exception as error:
                    done.set_exception(error)
        self._sending, self._late_at = None, math.inf
