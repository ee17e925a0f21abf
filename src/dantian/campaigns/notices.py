"""Notifying a campaign's seats, each in the way that it has chosen."""

import time

from dantian.campaigns.sql.outbox import MIRROR, Address, Outbox
from dantian.core.seats import Seat


class Notices:
    def __init__(self, outbox: Outbox, campaign: str) -> None:
        self._outbox, self._campaign = outbox, campaign

    def seats(self) -> list[Seat]:
        """Those that have chosen a way."""
        return list(dict.fromkeys(address.seat for address in self._working()))

    def send(self, seat: Seat, key: str, text: str) -> None:
        """Queues plain text, once for a key. Inside a batch it is part of its transaction."""
        for address in self._working():
            if address.seat.identity == seat.identity:
                self._outbox.queue(address, key, text, time.time())

    def _working(self) -> list[Address]:
        found = self._outbox.addresses(self._campaign)
        return [address for address in found if address.holder != MIRROR and not address.trouble]
