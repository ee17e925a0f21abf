"""Keeps every campaign's time limit while the server runs, whether or not a page is open."""

import asyncio
import logging
import math
import time

from anyio import from_thread
from starlette.concurrency import run_in_threadpool

from dantian.campaigns import Campaigns, StoreError
from dantian.campaigns.deadlines import Deadlines, allowed_at
from dantian.web.live import Hub

_EVERY = 5

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, store: Campaigns, hub: Hub) -> None:
        self._hub = hub
        self._store, self._deadlines = store, Deadlines(store)
        self._versions: dict[str, int] = {}
        self._due: dict[str, float] = {}

    async def run(self) -> None:
        is_first = True
        while True:
            try:
                for id_ in await run_in_threadpool(self._needing, is_first):
                    await run_in_threadpool(self._keep, id_)
                is_first = False
            except StoreError:
                pass  # the next round tries again
            await asyncio.sleep(_EVERY)

    def _needing(self, is_first: bool) -> list[str]:
        """Those that have moved or are due. At the start, only those known to have a limit."""
        versions, kept, now = self._store.versions(), set(self._deadlines.kept()), time.time()
        if is_first:
            self._versions, self._due = versions, dict.fromkeys(kept, 0.0)
        moved = {
            id_: 0.0
            for id_, new in versions.items()
            if self._versions.get(id_) != new and (id_ in kept or not self._is_untimed(id_, new))
        }
        self._due = {id_: due for id_, due in (self._due | moved).items() if id_ in versions}
        self._versions = versions
        return [id_ for id_, due in self._due.items() if due <= now]

    def _is_untimed(self, id_: str, version: int) -> bool:
        """Whether that is known from its watchers' table, which spares the store three queries."""
        table = self._hub.table(id_)
        return table is not None and table.version >= version and not allowed_at(table)

    def _keep(self, id_: str) -> None:
        try:
            campaign = self._store.by_id(id_)
            self._due[id_] = self._deadlines.keep(campaign).due or math.inf
            from_thread.run_sync(self._hub.announce, campaign, campaign.table(at_least=0))
        except Exception as error:  # one campaign's fault must not stop the others' clocks
            self._due[id_] = time.time() + 60
            if not isinstance(error, StoreError):
                log.exception("The time limit of campaign %s could not be kept.", id_)
