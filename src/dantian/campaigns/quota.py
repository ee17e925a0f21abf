"""How much a player may add to a campaign's log, so that one visitor cannot fill the disk."""

import threading
import time

from dantian.core.refusal import Illegal
from dantian.core.rules import LIMITS
from dantian.core.seats import Seat

BYTES_A_DAY = 5_000_000
"""About three thousand posts."""

_DAY = 24 * 3600


class Quota:
    """Each seat's allowance fills again evenly. It is counted by each process for itself."""

    def __init__(self) -> None:
        self._full_at: dict[object, float] = {}
        self._lock = threading.Lock()

    def spend(self, campaign: str, seat: Seat, size: int) -> None:
        who, now = (campaign, seat.identity), time.monotonic()
        with self._lock:
            full_at = max(now, self._full_at.get(who, now)) + _DAY * size / BYTES_A_DAY
            if full_at > now + _DAY:
                raise Illegal(
                    LIMITS, "A player can add {} MB a day to the log.", BYTES_A_DAY // 10**6
                ).hint("Wait an hour, or ask the GM to say it for you.")
            self._full_at[who] = full_at
