"""Watching the store, so that a move shows up in its channels wherever it was made."""

import asyncio
import logging

import discord

from dantian.campaigns import Campaigns, StoreError
from dantian.discord.bindings import Bindings
from dantian.discord.feed import Clock, Feed

_SLOW = "Discord is making the bot wait, most likely for a rate limit."

log = logging.getLogger(__name__)


class Relay:
    """Each channel has a feed of its own, so one that is held up keeps no other waiting."""

    def __init__(self, client: discord.Client, store: Campaigns, clock: Clock) -> None:
        self._client = client
        self._store = store
        self._clock = clock
        self._feeds: dict[int, Feed] = {}
        self._seen: dict[int, object] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, every: float) -> None:
        self._keep(asyncio.create_task(self._watch(every)))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def refresh(self, channel: int, patience: float) -> str:
        """Updates a channel now. Gives the reason if it is behind after `patience` seconds."""
        done, _ = await asyncio.wait([self._update(channel)], timeout=patience)
        return self._feeds[channel].trouble if done else _SLOW

    def notice_deletion(self, channel: int, message: int) -> None:
        if feed := self._feeds.get(channel):
            feed.notice_deletion(message)

    async def poll(self) -> list[asyncio.Task[None]]:
        """Starts an update of each channel that needs one."""
        started = []
        for channel, now in (await asyncio.to_thread(self._look)).items():
            feed = self._feed(channel)
            if not feed.is_busy and (self._seen.get(channel) != now or feed.due <= self._clock()):
                self._seen[channel] = now
                started.append(self._update(channel))
        return started

    async def _watch(self, every: float) -> None:
        trouble = ""
        while True:
            try:
                await self.poll()
                trouble = ""
            except Exception as error:  # if this task ended, every channel would fall silent
                if trouble != str(error):
                    log.error("%s", error, exc_info=not isinstance(error, StoreError))
                trouble = str(error)
            await asyncio.sleep(every)

    def _look(self) -> dict[int, object]:
        """For each channel, a value that changes with its campaign and with how that is bound."""
        bindings, versions = Bindings(self._store).all(), self._store.versions()
        return {
            channel: (
                versions.get(binding.campaign),
                [other for other in bindings.values() if other.campaign == binding.campaign],
            )
            for channel, binding in bindings.items()
        }

    def _feed(self, channel: int) -> Feed:
        if channel not in self._feeds:
            self._feeds[channel] = Feed(self._client, channel, self._store, self._clock)
        return self._feeds[channel]

    def _update(self, channel: int) -> asyncio.Task[None]:
        return self._keep(asyncio.create_task(self._feed(channel).update()))

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
