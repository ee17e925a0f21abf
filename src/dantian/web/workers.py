"""Questions that may take a second go to other processes, so that they hold up nobody."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.requests import Request

from dantian.core.refusal import Illegal
from dantian.core.rules import LIMITS
from dantian.processes import OverdueError, process_pool, within

T = TypeVar("T")

_PROCESSES = 3
_MOST_WAITING = 16


class Lane(NamedTuple):
    """Jobs that take turns at one worker, so that they leave the others free."""

    owner: Hashable
    seconds: int = 5
    """Of the processor's, for each job."""
    way_out: str = "Ask for less at a time."


STRANGERS = Lane("strangers")
THREADS = Lane("threads", seconds=180)


class Workers:
    """The processes start with the first question, and another only if all are busy."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turns: WeakValueDictionary[Lane, asyncio.Lock] = WeakValueDictionary()
        self._waiting = Counter[Lane]()

    async def run(
        self, request: Request | None, lane: Lane, job: Callable[..., T], *args: object
    ) -> T:
        if self._waiting[lane] >= _MOST_WAITING:
            raise HTTPException(429, "Many questions are being worked out. Try again in a moment.")
        turn = self._turns.setdefault(lane, asyncio.Lock())
        had_to_wait = turn.locked()
        self._waiting += Counter([lane])
        try:
            async with turn:
                if had_to_wait and request and await request.is_disconnected():
                    raise HTTPException(408, "Nobody is waiting for the answer.")
                return await self._work(lane, partial(job, *args))
        finally:
            self._waiting -= Counter([lane])

    async def _work(self, lane: Lane, job: Callable[[], T]) -> T:
        self._pool = self._pool or process_pool(_PROCESSES)
        try:
            return await asyncio.wrap_future(self._pool.submit(within, lane.seconds, job))
        except OverdueError:
            overdue = Illegal(LIMITS, "That takes over {} seconds to work out.", lane.seconds)
            raise overdue.hint("{}", lane.way_out) from None
        except BrokenExecutor:
            self.close()
            raise HTTPException(503, "That question could not be finished. Try again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None
