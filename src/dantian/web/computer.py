"""Playing the computer's moves. It thinks in a worker, so that no table waits for it."""

import asyncio
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from dantian.campaigns import Campaign, Campaigns, StoreError
from dantian.core.refusal import Refusal
from dantian.table.table import Table
from dantian.web import jobs
from dantian.web.live import Hub
from dantian.web.workers import Lane, Workers

_RESUMED = 50
"""The latest campaigns, which are looked at on starting. Any other is when somebody opens it."""
_RETRY_SECONDS = (1, 5, 25)


class ComputerSeat:
    """It keeps nothing: what the computer owes follows from the log."""

    def __init__(self, db: str | None, hub: Hub, workers: Workers) -> None:
        self._db, self._hub, self._workers = db, hub, workers
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()

    def wake(self, campaign: Campaign, table: Table) -> None:
        """Looks at a table that has changed, or has been opened."""
        if any(sheet.autoplay for sheet in table.state.cast.values()):
            self._woken.add(campaign.id)
            if campaign.id not in self._tasks:
                self._tasks[campaign.id] = asyncio.create_task(self._attend(campaign))

    async def resume(self, store: Campaigns) -> None:
        """Takes up the moves that were being thought of when the server last stopped."""
        with suppress(StoreError):
            for summary in (await run_in_threadpool(store.list))[:_RESUMED]:
                with suppress(StoreError):
                    campaign = await run_in_threadpool(store.by_id, summary.id)
                    self.wake(campaign, await run_in_threadpool(campaign.table))

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _attend(self, campaign: Campaign) -> None:
        pauses = iter(_RETRY_SECONDS)
        try:
            while campaign.id in self._woken:
                self._woken.discard(campaign.id)
                try:
                    await self._move(campaign)
                except (StoreError, Refusal, HTTPException):  # the store or a worker is away
                    if pause := next(pauses, None):
                        await asyncio.sleep(pause)
                        self._woken.add(campaign.id)
        finally:
            del self._tasks[campaign.id]

    async def _move(self, campaign: Campaign) -> None:
        if not await run_in_threadpool(lambda: campaign.table().computer.is_due):
            return
        lane = Lane(("computer", campaign.id))
        line, version = await self._workers.run(None, lane, jobs.think, self._db, campaign.id)
        if line:
            await run_in_threadpool(campaign.play_for_computer, line, version)
            self._hub.announce(campaign, await run_in_threadpool(campaign.table))
