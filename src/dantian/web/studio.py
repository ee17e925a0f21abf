"""Where changes are drawn: on the spot, or on a busy server in a second process.

Python runs one thread at a time, and drawing is half of what a move costs.
"""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool

from dantian.core.refusal import Refusal
from dantian.pages.rendering import Drawing, finish, finish_all
from dantian.table.table import Table
from dantian.web.workers import Worker, WorkerLostError

_SMALL_CAST = 8
_PATIENCE = 0.5
"""Seconds. While the other process is later than this, it is given no more."""
_HUNG = 10

log = logging.getLogger(__name__)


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
        is_handed_over = is_busy and now < self._late_at
        if not (is_handed_over and self._worker.is_running):
            done.set_result(finish(drawing))
        if is_handed_over:
            self._waiting.append((drawing, done))
            self._sending = self._sending or asyncio.create_task(self._send())
        return done

    async def close(self) -> None:
        if self._sending:
            self._sending.cancel()
            await asyncio.wait([self._sending])
        await self._worker.close()

    async def _send(self) -> None:
        """All that waits goes together. The first has been drawn here, and only warms it up."""
        while batch := self._waiting:
            self._waiting = []
            self._late_at = time.monotonic() + _PATIENCE * self._worker.is_running
            texts = await self._elsewhere([drawing for drawing, _ in batch])
            for place, (drawing, done) in enumerate(batch):
                try:
                    if not done.done():
                        done.set_result(texts[place] if texts else finish(drawing))
                except Exception as error:
                    done.set_exception(error)
        self._sending, self._late_at = None, math.inf

    async def _elsewhere(self, drawings: list[Drawing]) -> list[str] | None:
        try:
            async with asyncio.timeout(_HUNG):
                return await self._worker.run(partial(finish_all, drawings))
        except (WorkerLostError, TimeoutError, Refusal):
            pass  # each is drawn here instead, and gets its own refusal
        except Exception:
            log.exception("From now on, all changes are drawn in the server's own process.")
            self._recent = deque(maxlen=0)
        return None
