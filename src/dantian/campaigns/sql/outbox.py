"""The addresses at which seats are notified, and what waits to be sent to them.

Every claim is one conditional update, so of several servers exactly one wins it.
"""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import addresses, campaigns, deliveries, invitations
from dantian.core.seats import GM, SPECTATOR, Seat

OWNER = "owner"
MIRROR = "mirror"
"""These two hold an address with no invitation."""

_GRACE = 3
"""Seconds in which any server may find that the seat is looking."""
_REMEMBERED = 30 * 24 * 3600

_SEATED = addresses.outerjoin(invitations, invitations.c.id == addresses.c.holder)
_COLUMNS = addresses, invitations.c.role, invitations.c.name
_STANDS = invitations.c.revoked.is_(None)


class Address(NamedTuple):
    id: str
    campaign: str
    holder: str
    """The id of an invitation, `OWNER` or `MIRROR`."""
    seat: Seat
    way: str
    target: Mapping[str, str]
    read: int
    """The last line that was looked at for it."""
    owed: tuple[str, ...]
    """Whose decisions its seat owed then."""
    trouble: str
    """Why nothing more is sent there, if it is not."""


class Delivery(NamedTuple):
    address: Address
    key: str
    text: str
    line: int | None
    """The line of the log that it tells of, if any."""
    made: float
    due: float
    tries: int


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def addresses(self, campaign: str) -> list[Address]:
        return self._addresses(addresses.c.campaign == campaign)

    def behind(self) -> list[Address]:
        """Those whose campaign has lines that have not been looked at for them."""
        version = select(campaigns.c.version).where(campaigns.c.id == addresses.c.campaign)
        unread = addresses.c.read != version.scalar_subquery()
        return self._addresses(unread & (addresses.c.trouble == ""))

    def add(
        self,
        campaign: str,
        holder: str,
        way: str,
        target: Mapping[str, str],
        read: int,
        owed: Sequence[str],
    ) -> None:
        row = {"id": secrets.token_hex(8), "campaign": campaign, "holder": holder, "way": way}
        state = {"read": read, "owed": json.dumps(owed), "trouble": ""}
        self._database.put(addresses, row | state | {"target": json.dumps(target)}, replace=False)

    def remove(self, address: Address) -> None:
        self._database.change(addresses.delete().filter_by(id=address.id))

    def advance(
        self,
        address: Address,
        read: int,
        owed: Sequence[str],
        news: Iterable[tuple[int, str]],
        now: float,
    ) -> None:
        """Queues the texts, each with its line, unless another server has just done so."""
        claim = addresses.update().filter_by(id=address.id, read=address.read)
        with self._database.transaction():
            if self._database.change(claim.values(read=read, owed=json.dumps(owed))):
                for index, (line, text) in enumerate(news):
                    self.queue(address, f"line {read:012} {index:06}", text, now, line)

    def queue(
        self, address: Address, key: str, text: str | None, now: float, line: int | None = None
    ) -> bool:
        """Whether the key is new. With no text it is only used up."""
        due = None if text is None else now + _GRACE * (address.holder != MIRROR)
        row = {"address": address.id, "key": key, "text": text or "", "made": now, "due": due}
        return self._database.put(deliveries, row | {"line": line, "tries": 0}, replace=False)

    def waiting(self) -> list[Delivery]:
        """The next delivery for each address, so that they arrive in order."""
        order = deliveries.c.made, deliveries.c.key
        place = func.row_number().over(partition_by=deliveries.c.address, order_by=order)
        queue = select(deliveries, place.label("place")).where(deliveries.c.due.is_not(None))
        next_ = queue.subquery()
        joined = _SEATED.join(next_, next_.c.address == addresses.c.id)
        query = select(*_COLUMNS, next_).select_from(joined).where(_STANDS, next_.c.place == 1)
        return [
            Delivery(_address(row), row.key, row.text, row.line, row.made, row.due, row.tries)
            for row in self._database.rows(query)
        ]

    def claim(self, delivery: Delivery, until: float) -> bool:
        """Whether this caller is the one to send it. If it then dies, another will."""
        row = self._row(delivery) & (deliveries.c.tries == delivery.tries)
        claim = deliveries.update().where(row, deliveries.c.due.is_not(None))
        return self._database.change(claim.values(due=until, tries=delivery.tries + 1))

    def put_off(self, delivery: Delivery, until: float) -> None:
        waiting = deliveries.update().where(self._row(delivery), deliveries.c.due.is_not(None))
        self._database.change(waiting.values(due=until))

    def finish(self, delivery: Delivery) -> None:
        is_old = deliveries.c.due.is_(None) & (deliveries.c.made < delivery.made - _REMEMBERED)
        self._end(self._row(delivery))
        self._database.change(
            deliveries.delete().filter_by(address=delivery.address.id).where(is_old)
        )

    def drop_seen(self, address: Address, line: int) -> None:
        """Ends all that tells of the lines up to that one."""
        self._end((deliveries.c.address == address.id) & (deliveries.c.line <= line))

    def stop(self, address: Address, trouble: str) -> None:
        self._database.change(addresses.update().filter_by(id=address.id).values(trouble=trouble))
        self._end(deliveries.c.address == address.id)

    def _end(self, which: ColumnElement[bool]) -> None:
        waiting = deliveries.update().where(which, deliveries.c.due.is_not(None))
        self._database.change(waiting.values(due=None, text=""))

    def _row(self, delivery: Delivery) -> ColumnElement[bool]:
        return (deliveries.c.address == delivery.address.id) & (deliveries.c.key == delivery.key)

    def _addresses(self, which: ColumnElement[bool]) -> list[Address]:
        query = select(*_COLUMNS).select_from(_SEATED).where(_STANDS, which)
        return list(map(_address, self._database.rows(query)))


def _address(row: Any) -> Address:
    seat = {OWNER: GM, MIRROR: SPECTATOR}.get(row.holder) or Seat(row.role, row.name)
    target, owed = json.loads(row.target), tuple(json.loads(row.owed))
    return Address(
        row.id, row.campaign, row.holder, seat, row.way, target, row.read, owed, row.trouble
    )
