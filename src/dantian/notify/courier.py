"""Filling the outbox from the log, and emptying it. No move ever waits for either."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import NamedTuple

import httpx

from dantian.campaigns import Campaign, Campaigns, InvalidError, StoreError, owed
from dantian.campaigns.deadlines import Deadlines
from dantian.campaigns.sql.outbox import MIRROR, OWED, Address, Delivery
from dantian.core.seats import Seat
from dantian.notify import news
from dantian.notify.ways import Notice, Way, Ways
from dantian.posts.write.pieces import clip

Seen = Callable[[str, Seat], int]
"""The last line of a campaign that a seat's pages have told this server that they show."""

_TIMEOUT = 10
_LEASE = 60
_FIRST_WAIT, _LONGEST_WAIT = 5, 3600
_MOST_TRIES = 35
"""About a day's worth."""
_AT_ONCE = 50
_PAGE = 100
_TEXT = 400
_BETWEEN_TESTS = 5
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    trouble: str = ""
    """It never holds the address, which is a secret."""
    wait: float | None = None
    """The least time until another try, if one could help."""
    is_final: bool = False
    """The address will never work."""


class Courier:
    def __init__(
        self,
        store: Campaigns,
        ways: Ways,
        seen: Seen,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.ways = ways
        self._store, self._outbox = store, store.outbox
        self._seen, self._clock = seen, clock
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._tested: dict[tuple[str, str], float] = {}

    # What a seat asks

    def address(self, campaign: Campaign, holder: str, seat: Seat) -> Address | None:
        """A seat has one, whichever of its links it comes by."""
        is_named = seat.name and holder != MIRROR
        for each in self._outbox.addresses(campaign.id):
            if each.holder == holder or (is_named and each.seat.identity == seat.identity):
                return each
        return None

    def choose(
        self,
        campaign: Campaign,
        holder: str,
        seat: Seat,
        way: Way,
        address: str,
        keys: Mapping[str, str],
    ) -> None:
        """It takes the place of the seat's earlier way, so that nothing comes twice."""
        self._begin(campaign, holder, seat, way, self.ways.target(way, address, keys))

    def _begin(
        self, campaign: Campaign, holder: str, seat: Seat, way: str, target: Mapping[str, str]
    ) -> None:
        with campaign.batch() as batch:
            self.end(campaign, holder, seat)
            table = batch.table()
            known = owed.decisions(table.view(seat))
            self._outbox.add(campaign.id, holder, way, target, table.version, known)

    def end(self, campaign: Campaign, holder: str, seat: Seat) -> None:
        if address := self.address(campaign, holder, seat):
            self._outbox.remove(address)

    async def test(self, campaign: Campaign, address: Address) -> str:
        """Sends a message at once, and gives what went wrong. One that was stopped may go on."""
        now, whose = self._clock(), (campaign.id, address.holder)
        if now < self._tested.get(whose, 0) + _BETWEEN_TESTS:
            return "A test has just been sent. Wait a few seconds."
        self._tested[whose] = now
        outcome = await self._post(address, "This is a test from Dantian. It works.")
        if address.trouble and not outcome.trouble:
            same = address.holder, address.seat, address.way, address.target
            await asyncio.to_thread(self._begin, campaign, *same)
        return outcome.trouble

    # The rounds

    async def run(self, every: float = 1) -> None:
        try:
            while True:
                with suppress(StoreError):  # the next round tries again
                    await self.round()
                await asyncio.sleep(every)
        finally:
            for task in self._sending.values():
                task.cancel()

    async def round(self) -> list[asyncio.Task[None]]:
        """Each address has a task of its own, so a dead one keeps no other waiting."""
        await asyncio.to_thread(self._collect)
        self._sending = {id_: task for id_, task in self._sending.items() if not task.done()}
        for delivery in await asyncio.to_thread(self._outbox.waiting):
            address = delivery.address
            line = self._seen(address.campaign, address.seat)
            if address.holder != MIRROR and delivery.line and delivery.line <= line:
                await asyncio.to_thread(self._outbox.drop_seen, address, line)
            elif delivery.due <= self._clock() and self._has_room_for(address):
                self._sending[address.id] = asyncio.create_task(self._deliver(delivery))
        return list(self._sending.values())

    def _has_room_for(self, address: Address) -> bool:
        return address.id not in self._sending and len(self._sending) < _AT_ONCE

    def _collect(self) -> None:
        for address in self._outbox.behind():
            with self._alone(address):
                table = self._store.by_id(address.campaign).table()
                after, last = min(address.read, table.version), table.version
                if address.holder == MIRROR:
                    last = min(last, after + _PAGE)
                keys = [(m.key, m.line) for m in news.messages(table, address, after, last)]
                if news.owes_anew(table, address, after):
                    keys.append((OWED, last))
                known = owed.decisions(table.view(address.seat))
                self._outbox.advance(address, last, known, keys, self._clock())

    @contextmanager
    def _alone(self, address: Address) -> Iterator[None]:
        """One campaign's fault must not silence the others."""
        try:
            yield
        except StoreError:
            pass  # it is tried again
        except Exception:
            log.exception("A fault in the notifications of campaign %s", address.campaign)
            self._outbox.stop(address, "The server has a fault. Its owner can see it in the log.")

    async def _deliver(self, delivery: Delivery) -> None:
        with self._alone(delivery.address):
            if await asyncio.to_thread(self._outbox.claim, delivery, self._clock() + _LEASE):
                text = await asyncio.to_thread(self._words, delivery)
                outcome = await self._post(delivery.address, text) if text else Outcome()
                await asyncio.to_thread(self._settle, delivery, outcome)

    def _words(self, delivery: Delivery) -> str:
        """What is true now, which may be nothing."""
        address, line = delivery.address, delivery.line or 0
        campaign = self._store.by_id(address.campaign)
        if delivery.key == OWED:
            waits = Deadlines(self._store, self._clock).look(campaign)
            view = campaign.table().view(address.seat)
            return " ".join(owed.with_time(view, waits, self._clock()))
        messages = news.messages(campaign.table(), address, line - 1, line)
        return next((message.text for message in messages if message.key == delivery.key), "")

    def _settle(self, delivery: Delivery, outcome: Outcome) -> None:
        if outcome.is_final:
            self._outbox.stop(delivery.address, outcome.trouble)
        elif outcome.wait is None:
            self._outbox.finish(delivery)
        elif delivery.tries >= _MOST_TRIES:
            self._outbox.stop(delivery.address, f"{outcome.trouble} It was tried for a day.")
        else:
            wait = outcome.wait or _FIRST_WAIT * 2**delivery.tries
            self._outbox.put_off(delivery, self._clock() + min(wait, _LONGEST_WAIT))

    async def _post(self, address: Address, text: str) -> Outcome:
        try:
            request = await asyncio.to_thread(self._request, address, text)
            # Making a client reads the system's certificates.
            client = await asyncio.to_thread(httpx.AsyncClient, follow_redirects=False)
            async with asyncio.timeout(_TIMEOUT), client:
                answer = await client.send(request, stream=True)  # its body is never read
                await answer.aclose()
        except InvalidError as error:  # the owner has changed the list of hosts
            return Outcome(str(error), is_final=True)
        except (httpx.HTTPError, TimeoutError):
            return Outcome("The address does not answer.", wait=0)
        return _outcome(answer, address.way)

    def _request(self, address: Address, text: str) -> httpx.Request:
        if address.holder == MIRROR:
            return self.ways.to_discord(address.target, text)
        name = self._store.by_id(address.campaign).name
        notice = Notice(name, clip(text, _TEXT), f"/t/{address.campaign}")
        return self.ways.request(address.way, address.target, notice)


def _outcome(answer: httpx.Response, way: str) -> Outcome:
    status = answer.status_code
    if answer.is_success:
        return Outcome()
    if status == HTTPStatus.TOO_MANY_REQUESTS or answer.is_server_error:
        seconds = answer.headers.get("Retry-After", "").partition(".")[0][:9]
        wait = int(seconds) + 1 if seconds.isascii() and seconds.isdecimal() else 0
        return Outcome(f"The address is busy (status {status}).", wait)
    if status in _GONE or not answer.is_client_error:
        return Outcome(f"The address is gone, or has moved (status {status}).", is_final=True)
    forum = " For a forum, add ?thread_id= and the id of a post to the address." * (
        way == "discord"
    )
    return Outcome(f"The address refused the message (status {status}).{forum}")
