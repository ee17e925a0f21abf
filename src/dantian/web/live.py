"""Telling everyone at a table what changed.

A watcher holds only the version that it has reached, never a queue, so a slow one costs nothing and
misses nothing. Each change is rendered once for each kind of viewer.
"""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from dantian.campaigns import Campaign, Campaigns, Invitation, StoreError
from dantian.core.seats import Seat
from dantian.pages.changes import PAGE
from dantian.pages.rendering import Drawing, finish
from dantian.table.record import Record
from dantian.table.table import Table
from dantian.web.access import Visit
from dantian.web.settings import Settings
from dantian.web.studio import Studio

Painter: TypeAlias = Callable[[Table, Seat, int], tuple[int, Drawing]]
"""From a table, a seat and the version that it has: the version that it will have, and the data."""
MovesAt: TypeAlias = Callable[[Table], Awaitable[str]]
"""Gives a page's own moves, as JSON, to go with a change."""

_POLL_SECONDS = 0.15


class Update(NamedTuple):
    name: str
    data: str
    """As JSON."""
    version: int = 0
    """For a change, the one that it leads to."""
    requests: tuple[tuple[str, int], ...] = ()
    """The ids and numbers of the watcher's own lines in it, which settle a page's outbox."""
    moves: str = ""


async def no_moves(_: Table) -> str:
    return ""


class _Channel:
    """The watchers of one campaign."""

    def __init__(self, campaign: Campaign, table: Table, studio: Studio) -> None:
        self.campaign = campaign
        self._studio = studio
        self.table = table
        self.seats: Counter[Seat] = Counter()
        self.admitted: set[tuple[str | None, Seat]] = set()
        """The invitations that its watchers came by, while each stands for the same seat."""
        self.portraits: dict[str, float] = {}
        """When this process last changed one, by the id of its character."""
        self.closed = False
        self.beat = time.monotonic()
        """When its seats were last checked, and its watchers given a sign of life."""
        self.news = asyncio.Event()
        self._painted: dict[Hashable, asyncio.Future[str]] = {}

    def advance(self, table: Table) -> None:
        if table.version > self.table.version:
            self.table, self._painted = table, {}
            self.wake()

    def close(self) -> None:
        self.closed = True
        self.wake()

    def wake(self) -> None:
        self.news.set()
        self.news.clear()

    async def recheck(self) -> None:
        """Looks for what changes without a line: the campaign's name, and who has which seat."""
        watching = {visitor for visitor in self.admitted if visitor[0]}
        standing = await run_in_threadpool(self._reread)
        self.admitted -= watching - {(invitation.id, invitation.seat) for invitation in standing}
        self.beat = time.monotonic()
        self.wake()

    def _reread(self) -> list[Invitation]:
        self.campaign.table()  # which renews its name
        return self.campaign.invitations()

    def faces(self, seat: Seat) -> float:
        """A mark that changes with any portrait that this seat can see."""
        seen = self.table.view(seat).state.cast if self.portraits else {}
        return max((when for id_, when in self.portraits.items() if id_ in seen), default=0)

    async def paint(self, painter: Painter, moves_at: MovesAt, seat: Seat, after: int) -> Update:
        table = self.table

        def read() -> list[Record]:
            return list(table.records(seat, after=max(after, table.version - PAGE)))

        def catch_up() -> tuple[int, str, list[Record]]:
            reached, drawing = painter(table, seat, after)
            return reached, finish(drawing), read()

        if after != table.version - 1:  # that is one watcher's own affair
            reached, data, records = await run_in_threadpool(catch_up)
            moves = await moves_at(table)
        else:
            reached, records = table.version, read()
            key = painter, table.view(seat).outlook, *(record.outlook for record in records)
            if key not in self._painted:
                self._painted[key] = self._studio.draw(
                    table, lambda: painter(table, seat, after)[1]
                )
            shared = self._painted[key]  # begun first, so that the two are drawn together
            moves, data = await moves_at(table), await asyncio.shield(shared)
        requests = tuple([(r.request, r.number) for r in records if r.request])
        return Update("change", data, reached, requests, moves)


class Hub:
    def __init__(self, store: Campaigns, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._channels: dict[str, _Channel] = {}
        self._streams = 0
        self.studio = Studio(settings.busy_at)
        self.listeners: list[Callable[[Campaign, Table], object]] = []
        """Told of each table that has changed, or that someone has begun to watch."""
        self._shown: dict[tuple[str, object], int] = {}

    def shown(self, visit: Visit, line: int) -> None:
        """Takes a page's own word, since a phone that has lost its signal keeps its socket."""
        last = max(line, self.seen(visit.campaign.id, visit.seat))
        self._shown[visit.campaign.id, visit.seat.identity] = last

    def seen(self, campaign: str, seat: Seat) -> int:
        return self._shown.get((campaign, seat.identity), 0)

    def table(self, campaign: str) -> Table | None:
        """As its watchers here were last told of it."""
        channel = self._channels.get(campaign)
        return channel.table if channel else None

    def announce(self, campaign: Campaign, table: Table) -> None:
        """Passes on a change that this process made, ahead of the next poll."""
        if channel := self._channels.get(campaign.id):
            channel.advance(table)
        for listener in self.listeners:
            listener(campaign, table)

    def portrayed(self, campaign: Campaign, character: str) -> None:
        """Has open pages fetch a character's face again."""
        if channel := self._channels.get(campaign.id):
            channel.portraits[character] = time.time()
            channel.wake()

    async def recheck(self, campaign: Campaign) -> None:
        """Passes on a renaming or a revoking that this process made, ahead of the next beat."""
        if channel := self._channels.get(campaign.id):
            await channel.recheck()

    def close(self) -> None:
        for channel in self._channels.values():
            channel.close()

    async def poll(self) -> None:
        """Picks up what the terminal, the bot or another server wrote."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if channels := list(self._channels.values()):
                with suppress(StoreError):  # the next poll tries again
                    versions = await run_in_threadpool(self._store.versions)
                    for channel in channels:
                        await self._catch_up(channel, versions.get(channel.campaign.id))

    async def _catch_up(self, channel: _Channel, version: int | None) -> None:
        if version is None:
            channel.close()
            return
        try:
            if version > channel.table.version:
                table = await run_in_threadpool(channel.campaign.table, at_least=version)
                self.announce(channel.campaign, table)
            if time.monotonic() - channel.beat >= self._settings.heartbeat:
                await channel.recheck()
        except StoreError:
            channel.close()  # its pages reconnect, and are then told what is wrong

    def admit(self, visit: Visit) -> None:
        channel = self._channels.get(visit.campaign.id)
        at_seat = channel.seats[visit.seat] if channel else 0
        if (
            self._streams >= self._settings.most_streams
            or at_seat >= self._settings.most_streams_a_seat
        ):
            raise HTTPException(429, "Too many pages are open on this table. Close some.")

    async def stream(
        self,
        visit: Visit,
        table: Table,
        after: int,
        painter: Painter,
        moves_at: MovesAt = no_moves,
        *,
        waits: bool = True,
    ) -> AsyncGenerator[Update, None]:
        """What came after that version, and if it `waits`, what comes while the seat lasts."""
        id_, after = visit.campaign.id, min(after, table.version)
        if id_ not in self._channels or self._channels[id_].closed:
            self._channels[id_] = _Channel(visit.campaign, table, self.studio)
        channel, beat, faces = self._channels[id_], None, 0.0
        self.announce(visit.campaign, table)
        del table  # or each watcher would keep the state at which it came
        channel.seats[visit.seat] += 1
        channel.admitted.add(visitor := (visit.invitation, visit.seat))
        self._streams += 1
        try:
            while not channel.closed and visitor in channel.admitted:
                if beat != channel.beat:
                    beat = channel.beat
                    about = {"name": channel.campaign.name, "seat": str(visit.seat)}
                    yield Update("alive", json.dumps({"version": channel.table.version, **about}))
                elif faces < (latest := channel.faces(visit.seat)):
                    faces = latest
                    yield Update("faces", json.dumps(faces))
                elif after < channel.table.version:
                    event = await channel.paint(painter, moves_at, visit.seat, after)
                    after = event.version
                    yield event
                    del event  # or each page would keep its last moves
                elif waits:
                    await channel.news.wait()
                else:
                    return
        except StoreError:
            return  # the page reconnects, and is then told what is wrong
        finally:
            self._streams -= 1
            channel.seats[visit.seat] -= 1
            if not channel.seats.total() and self._channels.get(id_) is channel:
                del self._channels[id_]
