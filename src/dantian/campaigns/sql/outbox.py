"""The addresses at which seats are notified, and what waits to be sent to them.

Every claim is one conditional update, so of several servers exactly one wins it.
"""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, func, select

from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import addresses, campaigns, deliveries, invitations
from dantian.core.seats import GM, SPECTATOR, Seat

OWNER = "owner"
MIRROR = "mirror"
"""These two hold an address with no invitation."""

OWED = "owed"
"""The key of the one delivery that tells a seat what it owes."""

_GRACE = 3
"""Seconds in which any server may find that the seat is looking."""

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
    """The decisions that its seat owed then."""
    trouble: str
    """Why nothing more is sent there, if it is not."""


class Delivery(NamedTuple):
    """It is put into words as it is sent, so that nothing struck or hidden meanwhile goes out."""

    address: Address
    key: str
    line: int | None
    """A seat that has been shown this line needs it no longer."""
    made: float
    due: float
    tries: int


@cache
def _next_deliveries() -> Executable:
    order = deliveries.c.made, deliveries.c.key
    place = func.row_number().over(partition_by=deliveries.c.address, order_by=order)
    next_ = select(deliveries, place.label("place")).subquery()
    joined = _SEATED.join(next_, next_.c.address == addresses.c.id)
    return select(*_COLUMNS, next_).select_from(joined).where(_STANDS, next_.c.place == 1)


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
        news: Iterable[tuple[str, int]],
        now: float,
    ) -> None:
        """Queues the keys, each with its line, unless another server has just done so."""
        claim = addresses.update().filter_by(id=address.id, read=address.read)
        with self._database.transaction():
            if self._database.change(claim.values(read=read, owed=json.dumps(owed))):
                for key, line in news:
                    self.queue(address, key, line, now)

    def queue(self, address: Address, key: str, line: int | None, now: float) -> None:
        """It takes the place of any with that key that still waits."""
        if not address.trouble:
            due = now + _GRACE * (address.holder != MIRROR)
            row = {"address": address.id, "key": key, "line": line, "made": now, "due": due}
            self._database.put(deliveries, row | {"tries": 0})

    def waiting(self) -> list[Delivery]:
        """The next delivery for each address, so that they arrive in order."""
        return [
            Delivery(_address(row), row.key, row.line, row.made, row.due, row.tries)
            for row in self._database.rows(_next_deliveries())
        ]

    def claim(self, delivery: Delivery, until: float) -> bool:
        """Whether this caller is the one to send it. If it then dies, another will."""
        claim = deliveries.update().filter_by(**_row(delivery), tries=delivery.tries)
        return self._database.change(claim.values(due=until, tries=delivery.tries + 1))

    def put_off(self, delivery: Delivery, until: float) -> None:
        self._database.change(deliveries.update().filter_by(**_row(delivery)).values(due=until))

    def finish(self, delivery: Delivery) -> None:
        self._database.change(deliveries.delete().filter_by(**_row(delivery)))

    def drop_seen(self, address: Address, line: int) -> None:
        """Ends all that tells of the lines up to that one."""
        its_own = deliveries.delete().filter_by(address=address.id)
        self._database.change(its_own.where(deliveries.c.line <= line))

    def stop(self, address: Address, trouble: str) -> None:
        self._database.change(addresses.update().filter_by(id=address.id).values(trouble=trouble))
        self._database.change(deliveries.delete().filter_by(address=address.id))

    def _addresses(self, which: ColumnElement[bool]) -> list[Address]:
        query = select(*_COLUMNS).select_from(_SEATED).where(_STANDS, which)
        return list(map(_address, self._database.rows(query)))


def _row(delivery: Delivery) -> dict[str, object]:
    return {"address": delivery.address.id, "key": delivery.key, "made": delivery.made}


def _address(row: Any) -> Address:
    seat = {OWNER: GM, MIRROR: SPECTATOR}.get(row.holder) or Seat(row.role, row.name)
    target, owed = json.loads(row.target), tuple(json.loads(row.owed))
    return Address(
        row.id, row.campaign, row.holder, seat, row.way, target, row.read, owed, row.trouble
    )
