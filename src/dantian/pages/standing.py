"""How each table stands for a visitor, for the home page."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from dantian.campaigns import Campaign, Campaigns, StoreError, Summary, owed
from dantian.campaigns.deadlines import Deadlines
from dantian.core.seats import GM, Seat
from dantian.posts.forum import following, unposted
from dantian.table.bots.practice import rematch

_OWNERS_LOOKED_AT = 20
"""An owner may host hundreds of tables. Only those last played are opened."""
_MOST_COUNTED = 100


class Standing(NamedTuple):
    campaign: Summary
    seat: Seat
    owed: str = ""
    """What the table waits on this seat for."""
    unread: str = ""


def standings(
    store: Campaigns, campaigns: Iterable[Summary], seats: Mapping[str, Seat]
) -> list[Standing]:
    """Those that wait on the visitor come first, and then those with news."""
    found = []
    for place, summary in enumerate(campaigns):
        standing = Standing(summary, seats.get(summary.id, GM))
        if summary.id in seats or place < _OWNERS_LOOKED_AT:
            with suppress(StoreError):  # its own page says what is wrong
                campaign, seat = store.by_id(summary.id), standing.seat
                standing = Standing(
                    summary, seat, _owed(store, campaign, seat), _unread(campaign, seat)
                )
        found.append(standing)
    return sorted(found, key=lambda standing: (not standing.owed, not standing.unread))


def _owed(store: Campaigns, campaign: Campaign, seat: Seat) -> str:
    waits, table = Deadlines(store).look(campaign), campaign.table()
    view = table.view(seat)
    told = [] if rematch(view) else owed.with_time(view, waits, time.time())  # a practice is over
    if seat.role == "gm" and (forum := following(campaign)):  # where the rival has no seat
        told = [p.text for p in view.prompts() if p.character == forum.character]
        told += ["Your post is not copied yet."] * unposted(table, forum)
    if seat.role == "gm" and table.proposals():
        told.append("A line waits for your approval.")
    return told[0] if told else ""


def _unread(campaign: Campaign, seat: Seat) -> str:
    if (read := campaign.bookmarks.of(seat)) is None:
        return ""
    table = campaign.table()
    count = sum(r.seat != seat for r in table.records(seat, after=read, limit=_MOST_COUNTED))
    return f"{count}{'+' * (table.version - read > _MOST_COUNTED)} new" if count else ""
