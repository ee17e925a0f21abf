"""Time limits: how long each player has been waited for, and what follows.

The rules are pure and have no clock, so the waits are notes of the store. Any number of servers and
bots can keep them, since each step is taken under the campaign's lock.
"""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dantian.campaigns.batch import Batch
from dantian.campaigns.campaign import Campaign
from dantian.campaigns.service import Campaigns
from dantian.campaigns.sql.outbox import OWED
from dantian.core.model import Model
from dantian.core.seats import GM, Seat
from dantian.core.state import Sheet
from dantian.language.forms import written
from dantian.table.table import Table
from dantian.table.ways_past import ways_past

CLOCK = Seat("gm", "The clock")
MOST_UNATTENDED = 4
"""After going on so many times in a row, it asks the GM, so that no fight plays itself out."""

_PREFIX = "waits/"
_NOTICE = 1 / 4
"""The share of the time that is left when the reminder comes."""
_HARMLESS = ("skip", "settle")
_LINES_A_TURN = 20


class Wait(Model):
    """A player's post that is being waited for. Times are seconds since the epoch."""

    name: str
    prompt: str
    since: float
    reminded: float | None = None
    late: bool = False

    def ends(self, allowed: float) -> float:
        """A reminder that came late, as after a restart, still gives its full notice."""
        return max(self.since + allowed, (self.reminded or 0) + allowed * _NOTICE)

    def due(self, allowed: float) -> float | None:
        """When its next step is to be taken."""
        if self.reminded is None:
            return self.since + allowed * (1 - _NOTICE)
        return None if self.late else self.ends(allowed)


class _Kept(Model):
    version: int = 0
    unattended: int = 0
    waits: dict[str, Wait] = {}  # noqa: RUF012 - pydantic copies it


class Waits(NamedTuple):
    """Those of one campaign, by character. They hold secrets, so show only whom a seat awaits."""

    allowed: float
    """Seconds."""
    by_character: dict[str, Wait]

    @property
    def due(self) -> float | None:
        times = (wait.due(self.allowed) for wait in self.by_character.values())
        return min(filter(None, times), default=None)


class Deadlines:
    def __init__(self, store: Campaigns, clock: Callable[[], float] = time.time) -> None:
        self._notes, self._outbox, self._clock = store.notes, store.outbox, clock

    def kept(self) -> list[str]:
        """The ids of the campaigns that had a time limit when they were last looked at."""
        return [key.removeprefix(_PREFIX) for key in self._notes.list(_PREFIX)]

    def forget(self, campaign: str) -> None:
        self._notes.delete(_PREFIX + campaign)

    def look(self, campaign: Campaign) -> Waits:
        """As they stand, with no step taken."""
        table = campaign.table()
        if not (allowed := allowed_at(table)):
            return Waits(0, {})
        kept = _Kept.model_validate(self._notes.get(_PREFIX + campaign.id, {}))
        return Waits(allowed, self._follow(kept, table).waits)

    def keep(self, campaign: Campaign) -> Waits:
        """Starts and ends waits as the table has moved, and takes each step that is due."""
        key, table = _PREFIX + campaign.id, campaign.table()
        allowed, note = allowed_at(table), self._notes.get(key)
        kept = _Kept.model_validate(note or {})
        waits = Waits(allowed, kept.waits)
        is_current = kept.version == table.version and not _has_come(waits.due, self._clock())
        if is_current or not (allowed or note):
            return waits
        with campaign.batch() as batch:
            if not (allowed := allowed_at(batch.table())):
                self.forget(campaign.id)
                return Waits(0, {})
            kept = self._follow(_Kept.model_validate(self._notes.get(key, {})), batch.table())
            for id_ in list(kept.waits):
                kept = self._step(kept, id_, allowed, batch, campaign.id)
            self._notes.put(key, kept.model_dump())
        return Waits(allowed, kept.waits)

    def _follow(self, kept: _Kept, table: Table) -> _Kept:
        """A wait goes on while its character is asked the same, and has not moved."""
        moved, unattended = set(), kept.unattended
        for record in table.records(GM, after=kept.version or table.version):
            if record.kind != "talk":
                moved.add(record.speaker)
                unattended = unattended if record.seat == CLOCK else 0
        waits = {}
        for sheet, prompt in _awaited(table):
            old = kept.waits.get(sheet.id)
            goes_on = old and old.prompt == prompt and sheet.id not in moved
            fresh = Wait(name=sheet.name, prompt=prompt, since=self._clock())
            waits[sheet.id] = old if old and goes_on else fresh
        return _Kept(version=table.version, unattended=unattended, waits=waits)

    def _step(self, kept: _Kept, id_: str, allowed: float, batch: Batch, campaign: str) -> _Kept:
        wait, now = kept.waits.get(id_), self._clock()
        if wait is None or not _has_come(wait.due(allowed), now):
            return kept
        sheet = batch.table().view().state.cast[id_]
        if wait.reminded is None:
            self._notify(campaign, lambda seat: seat.role == "player" and seat.plays(sheet))
            return kept.but(waits=kept.waits | {id_: wait.but(reminded=now)})
        if kept.unattended < MOST_UNATTENDED and _go_on(batch, sheet):
            others = {other: wait for other, wait in kept.waits.items() if other != id_}
            kept = kept.but(waits=others, unattended=kept.unattended + 1)
            return self._follow(kept, batch.table())
        self._notify(campaign, lambda seat: seat.role == "gm")
        return kept.but(waits=kept.waits | {id_: wait.but(late=True)})

    def _notify(self, campaign: str, is_meant: Callable[[Seat], bool]) -> None:
        for address in self._outbox.addresses(campaign):
            if is_meant(address.seat):
                self._outbox.queue(address, OWED, None, self._clock())


def allowed_at(table: Table) -> float:
    """Seconds for a post, or 0 with no limit."""
    return float(table.view().state.rules.time_limit or 0) * 3600


def _has_come(moment: float | None, now: float) -> bool:
    return moment is not None and moment <= now


def _awaited(table: Table) -> Iterator[tuple[Sheet, str]]:
    """The players' characters who can move now. Of each bout, that is only the first who owes."""
    view, seen = table.view(), set[str | None]()
    groups = {id_: name for name, ids in table.game.groups(view.state).items() for id_ in ids}
    for prompt in view.prompts():
        sheet = view.named(prompt.character) if prompt.character else None
        group = groups.get(sheet.id) if sheet else None
        if sheet and sheet.player and not sheet.away and group not in seen:
            yield sheet, prompt.text
        seen.add(group)


def _go_on(batch: Batch, sheet: Sheet) -> bool:
    """Whether the table went on without a character's player, who is told by the mention."""
    narration = "Time is up." if sheet.hidden == "everything" else f"Time is up, @{sheet.name}."
    for line in _instead(batch, sheet):
        batch.play(line, CLOCK, narration=narration)
        narration = ""
    return not narration


def _instead(batch: Batch, sheet: Sheet) -> Iterator[str]:
    """Each line follows from the one before. A forfeit or the bench is for the GM alone."""
    table = batch.table()
    view, when_late = table.view(), table.view().state.rules.when_late
    if when_late == "computer" and table.game.tactics():
        for _ in range(_LINES_A_TURN):
            table = batch.table()
            me = table.view().state.cast.get(sheet.id)
            if not (me and _is_awaited(table, me) and (line := table.computer.line_for(me))):
                return
            yield line
    elif when_late != "ask":
        yield from [written(way) for way in ways_past(view, sheet) if way.verb in _HARMLESS][:1]


def _is_awaited(table: Table, sheet: Sheet) -> bool:
    return any(awaited.id == sheet.id for awaited, _ in _awaited(table))
