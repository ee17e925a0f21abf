"""Questions that may take a second go to other processes, so that they hold up nobody."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException
from starlette.requests import Request

from dantian.core.refusal import Illegal
from dantian.core.rules import LIMITS
from dantian.web.pickling import LENGTH, framed
from dantian.web.worker import OverdueError, within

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


class WorkerLostError(Exception):
    """Its process has died, or could not start."""


class Worker:
    """A process for one job at a time. It starts with the first, and again if it has died.

    A `ProcessPoolExecutor` would add two threads to the server, and a helper process of 12 MB.
    """

    def __init__(self) -> None:
        self._process: Process | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def run(self, job: Callable[[], T]) -> T:
        message = framed(job)
        try:
            result, error = pickle.loads(await self._exchange(message))
        except (OSError, EOFError) as trouble:
            await self.close()
            raise WorkerLostError from trouble
        except asyncio.CancelledError:
            await self.close()  # or the next job would get this one's answer
            raise
        if error:
            raise error
        return cast(T, result)

    async def _exchange(self, message: bytes) -> bytes:
        if not self.is_running:
            command = sys.executable, "-Pc", "from dantian.web.worker import serve; serve()"
            same_code = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, env=same_code, start_new_session=True
            )
        pipes: Any = self._process
        pipes.stdin.write(message)
        read: Callable[[int], Awaitable[bytes]] = pipes.stdout.readexactly
        return await read(*LENGTH.unpack(await read(LENGTH.size)))

    def kill(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def close(self) -> None:
        self.kill()
        process, self._process = self._process, None
        if process:
            await process.communicate()


class Workers:
    """The processes start with the first question, and another only if all are busy."""

    def __init__(self) -> None:
        self._all = [Worker() for _ in range(_PROCESSES)]
        self._idle = asyncio.LifoQueue[Worker]()
        for worker in self._all:
            self._idle.put_nowait(worker)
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
        worker = await self._idle.get()
        try:
            return await worker.run(partial(within, lane.seconds, job))
        except OverdueError:
            overdue = Illegal(LIMITS, "That takes over {} seconds to work out.", lane.seconds)
            raise overdue.hint("{}", lane.way_out) from None
        except WorkerLostError:
            raise HTTPException(503, "That question could not be finished. Try again.") from None
        finally:
            self._idle.put_nowait(worker)

    def stop_jobs(self) -> None:
        """Their askers are told to try again."""
        for worker in self._all:
            worker.kill()

    async def close(self) -> None:
        for worker in self._all:
            await worker.close()
