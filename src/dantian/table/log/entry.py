"""One line of the log, and the log itself."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Protocol

from dantian.core.events import Event
from dantian.core.refusal import Illegal
from dantian.core.rules import LIMITS
from dantian.core.seats import Seat
from dantian.core.sentences import Step, owned
from dantian.core.state import AnyState


class Entry(NamedTuple):
    """The state after an entry is the state after entry `base`, with its events applied.

    For a plain line `base` is the entry before it; an undo or a veto builds on an earlier one.
    """

    number: int
    kind: Literal["line", "undo", "veto"]
    seat: Seat
    text: str
    speaker: str | None
    events: tuple[Event, ...]
    steps: tuple[Step, ...]
    base: int
    previous: int
    """The latest line that still stood before this one, or after it if this is an undo."""
    request: str = ""
    narration: str = ""
    undoes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    """The vetoed lines that stand again, if this undoes a veto."""
    secret: tuple[str, ...] = ()
    """Those in it who had secrets. They stay hidden if their joining is later undone."""
    lines: tuple[str, ...] = ()
    """What it stands for, if its `text` is only a title, as a pack's is."""

    @property
    def head(self) -> int:
        """The line that an `undo` right after this entry would take back."""
        return self.previous if self.kind == "undo" else self.number

    def involves(self) -> set[str]:
        """The characters that it names, and every part of the state that it wrote."""
        named = {value.owner for step in self.steps for value in owned(step.words)}
        written = {part for event in self.events for part in event.touches()}
        return named | written | ({self.speaker} if self.speaker else set())


def undone_among(entries: Iterable[Entry]) -> set[int]:
    """The lines that no longer stand, given at least every undo and veto, in order."""
    undone: set[int] = set()
    for entry in entries:
        undone.update(entry.undoes)
        undone.difference_update(entry.restores)
    return undone


class Log(Protocol):
    """Where a table keeps its entries, which are numbered from 1."""

    @property
    def version(self) -> int:
        """The number of the latest entry, or 0."""
        ...

    def entry(self, number: int) -> Entry: ...

    def state(self, number: int) -> AnyState:
        """The state after that entry."""
        ...

    def entries(self, after: int, limit: int | None) -> Iterable[Entry]: ...

    def undone(self, after: int) -> set[int]:
        """The lines after that one which no longer stand."""
        ...

    def append(self, entry: Entry, state: AnyState) -> None: ...


class MemoryLog:
    """A log that is not stored. It may go on from a `trunk`, which it leaves as it is.

    With `keep`, only so many entries stay within reach of undo.
    """

    def __init__(self, keep: int | None = None, trunk: Log | None = None) -> None:
        self._kept: dict[int, tuple[Entry, AnyState]] = {}
        self._keep, self._trunk = keep, trunk
        self._root = self.version = trunk.version if trunk else 0

    def _at(self, number: int) -> tuple[Entry, AnyState]:
        if number not in self._kept:
            raise Illegal(
                LIMITS, "Only the last {} lines can be taken back.", len(self._kept)
            ).hint("A stored campaign has no such limit.")
        return self._kept[number]

    def entry(self, number: int) -> Entry:
        if self._trunk and number <= self._root:
            return self._trunk.entry(number)
        return self._at(number)[0]

    def state(self, number: int) -> AnyState:
        if self._trunk and number <= self._root:
            return self._trunk.state(number)
        return self._at(number)[1]

    def entries(self, after: int, limit: int | None) -> Iterator[Entry]:
        last = self.version if limit is None else min(self.version, after + limit)
        if self._trunk and after < self._root:
            yield from self._trunk.entries(after, min(last, self._root) - after)
        first = max(after, self.version - len(self._kept)) + 1
        yield from [self._kept[number][0] for number in range(first, last + 1)]

    def undone(self, after: int) -> set[int]:
        return undone_among(self.entries(after, None))

    def append(self, entry: Entry, state: AnyState) -> None:
        self._kept[entry.number], self.version = (entry, state), entry.number
        if self._keep:
            self._kept.pop(entry.number - self._keep, None)
