"""Questions that may take a second go to other processes, so that they hold up nobody."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from starlette.exceptions import HTTPException

from dantian.processes import process_pool

P = ParamSpec("P")
T = TypeVar("T")

_PROCESSES = 2
_MOST_WAITING = 32


class Workers:
    """The processes start with the first question, and a second only if the first is busy."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= _MOST_WAITING:
            raise HTTPException(429, "Many questions are being worked out. Try again in a moment.")
        self._pool = self._pool or process_pool(_PROCESSES)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(partial(job, *args, **kwargs)))
        except BrokenExecutor:
            self.close()
            raise HTTPException(503, "That question could not be finished. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None
