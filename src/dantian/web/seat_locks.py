"""A seat's lines are worked out one at a time, so that its long ones cannot fill every thread."""

import asyncio
from collections.abc import Callable
from typing import Annotated, TypeVar
from weakref import WeakValueDictionary

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from dantian.web.access import Bearer, seat_token

T = TypeVar("T")


class _Lock(asyncio.Lock):
    async def run(self, job: Callable[[], T]) -> T:
        async with self:
            return await run_in_threadpool(job)


_LOCKS: WeakValueDictionary[tuple[str, str | None], _Lock] = WeakValueDictionary()


async def lock_of(campaign_id: str, request: Request, bearer: Bearer) -> _Lock:
    return _LOCKS.setdefault((campaign_id, seat_token(campaign_id, request, bearer)), _Lock())


SeatLock = Annotated[_Lock, Depends(lock_of)]
