"""A stored campaign as a table's log. The latest entries and states are at hand in memory."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, TypeAlias

from dantian.campaigns.sql.entries import SPAN, Archive, Unsaved
from dantian.campaigns.sql.schema import now
from dantian.core.state import AnyState
from dantian.table.log.entry import Entry, landmarks_among
from dantian.table.log.landmarks import Landmark
from dantian.table.log.stored import dump_entry

_AT_HAND = 3
_CAMPAIGNS_AT_HAND = 300

Recent: TypeAlias = tuple[tuple[Entry, AnyState], ...]
Marks: TypeAlias = tuple[Landmark, ...] | None
"""All of a log's landmarks, once any but the latest have been asked for."""


class PinnedLog:
    """The log up to one version. Entries never change, so any thread can read it at any time."""

    def __init__(self, archive: Archive, recent: Recent = (), marks: Marks = None) -> None:
        self.archive = archive
        self._recent = recent
        self._marks = marks

    @property
    def version(self) -> int:
        return self._recent[-1][0].number if self._recent else 0

    @property
    def _archived(self) -> int:
        """The number of the latest entry that is not at hand."""
        return self.version - len(self._recent)

    def entry(self, number: int) -> Entry:
        if number > self._archived:
            return self._recent[number - self._archived - 1][0]
        return next(self.archive.entries(number, number))

    def state(self, number: int) -> AnyState:
        if number > self._archived:
            return self._recent[number - self._archived - 1][1]
        return self.archive.state(number)

    def entries(self, after: int, limit: int | None) -> Iterator[Entry]:
        after = max(after, 0)
        last = self.version if limit is None else min(self.version, after + limit)
        yield from self.archive.entries(after + 1, min(last, self._archived))
        yield from (entry for entry, _ in self._recent if after < entry.number <= last)

    def walk(self) -> "PinnedLog":
        return _Walk(self)

    def landmarks(self, after: int) -> list[Landmark]:
        recent = (entry for entry, _ in self._recent)
        if after >= self._archived:
            return landmarks_among(entry for entry in recent if entry.number > after)
        if self._marks is None:
            self._marks = (*self.archive.landmarks(1, self._archived), *landmarks_among(recent))
        return [mark for mark in self._marks if mark.number > after]

    def _marks_with(self, entry: Entry) -> Marks:
        if self._marks is None or not entry.landmark:
            return self._marks
        return (*self._marks, entry.landmark)

    def append(self, entry: Entry, state: AnyState) -> None:
        raise RuntimeError("this table is for reading: play through its campaign")

    def at(self, version: int) -> "PinnedLog":
        """The log up to a version that others have since written."""
        if version == self.version:
            return self
        if not 0 < version - self.version <= SPAN:
            latest = next(self.archive.entries(version, version)), self.archive.state(version)
            return PinnedLog(self.archive, (latest,))
        log = self
        for entry in self.archive.entries(self.version + 1, version):
            state = self.archive.apply(entry, log.state(entry.base))
            recent = (*log._recent, (entry, state))[-_AT_HAND:]
            log = PinnedLog(self.archive, recent, log._marks_with(entry))
        return log


class _Walk(PinnedLog):
    """Makes each state from the one before, where the archive would start from a snapshot."""

    def __init__(self, log: PinnedLog) -> None:
        super().__init__(log.archive, log._recent, log._marks)
        self._passed: dict[int, Entry] = {}
        self._states: dict[int, AnyState] = {}

    def entries(self, after: int, limit: int | None) -> Iterator[Entry]:
        for entry in super().entries(after, limit):
            self._passed[entry.number] = entry
            self._passed.pop(entry.number - SPAN, None)
            self._states.pop(entry.number - SPAN, None)
            yield entry

    def state(self, number: int) -> AnyState:
        path = []
        while number in self._passed and number <= self._archived:
            path.append(self._passed.pop(number))
            number = path[-1].base
        if number not in self._states:
            self._states[number] = super().state(number)
        state = self._states[number]
        for entry in reversed(path):
            state = self._states[entry.number] = self.archive.apply(entry, state)
        return state


class Draft(PinnedLog):
    """A log that takes new entries, and holds them until they are saved."""

    def __init__(self, log: PinnedLog) -> None:
        super().__init__(log.archive, log._recent, log._marks)
        self.unsaved: list[Unsaved] = []

    def append(self, entry: Entry, state: AnyState) -> None:
        self.adopt(entry, state, dump_entry(entry), now())

    def adopt(self, entry: Entry, state: AnyState, record: Any, written: str) -> None:
        """Takes an entry that already has a stored form."""
        self._recent, self._marks = (*self._recent, (entry, state)), self._marks_with(entry)
        self.unsaved.append(Unsaved(entry, state, record, written))

    def save(self) -> None:
        if self.unsaved:
            self.archive.add(self.unsaved)
        self.unsaved, self._recent = [], self._recent[-_AT_HAND:]

    def pinned(self) -> PinnedLog:
        return PinnedLog(self.archive, self._recent, self._marks)


class LogCache:
    """The latest known log of the campaigns that were used last. It holds only what is durable."""

    def __init__(self) -> None:
        self._logs: OrderedDict[str, PinnedLog] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, campaign: str) -> PinnedLog | None:
        with self._lock:
            if campaign in self._logs:
                self._logs.move_to_end(campaign)
            return self._logs.get(campaign)

    def put(self, campaign: str, log: PinnedLog) -> None:
        with self._lock:
            if self._logs.setdefault(campaign, log).version < log.version:
                self._logs[campaign] = log
            if len(self._logs) > _CAMPAIGNS_AT_HAND:
                self._logs.popitem(last=False)

    def drop(self, campaign: str) -> None:
        with self._lock:
            self._logs.pop(campaign, None)
