"""One line of the log, and the log itself."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Protocol

from dantian.core.events import Event, Whispered, evolve
from dantian.core.refusal import Illegal
from dantian.core.rules import LIMITS
from dantian.core.seats import GM, Seat
from dantian.core.sentences import Step, owned
from dantian.core.state import AnyState
from dantian.table.log.landmarks import Landmark

OPENING = 1
"""The number of the entry that names the game."""

Kind = Literal["line", "undo", "veto", "amend", "talk"]

PROPOSAL = "proposal"
"""The voice of a line that waits for the GM."""


class Played(NamedTuple):
    """A line as it stands today, which may be as it was refereed again."""

    number: int = 0
    """Of the entry that said it. It is 0 for the seating that is kept from a struck line."""
    seat: Seat = GM
    speaker: str | None = None
    events: tuple[Event, ...] = ()
    lines: tuple[str, ...] = ()
    """In full words. If there are none, it is the `text` that its seat typed."""
    text: str = ""
    replaces: tuple[int, ...] = ()
    """The lines in whose place it was put."""
    steps: tuple[Step, ...] = ()
    """Its new working, if it has come out otherwise than at first."""

    @property
    def first_number(self) -> int:
        """That of its place in the story, which an amend keeps."""
        return self.replaces[0] if self.replaces else self.number


class Entry(NamedTuple):
    """The state after an entry is that after entry `base`, with its events and `revised` lines.

    For a plain line `base` is the entry before it. The other kinds build on an earlier one.
    """

    number: int
    kind: Kind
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
    """The lines that stand again, if this undoes a veto or an amend."""
    secret: tuple[str, ...] = ()
    """Those in it who had secrets. They stay hidden if their joining is later undone."""
    lines: tuple[str, ...] = ()
    """What it stands for, if its `text` is only a title, as a pack's is."""
    lasting: bool = False
    """`undo` passes over it."""
    revised: tuple[Played, ...] = ()
    """The lines that stand after `base`, as they were refereed again."""
    kept: int | None = None
    """For a veto or an amend, how many of the lines that `base` holds still stand."""
    voice: str = ""
    """The verb that its narration was said with, if any."""
    edits: int | None = None
    """The line whose narration it replaces."""
    proposer: str | None = None
    """The player whose line it is, if the GM only approved it; or whose line it rejects."""

    @property
    def head(self) -> int:
        """The entry from which the next line goes on."""
        is_passed = self.kind in ("undo", "talk") and not self.revised
        return self.previous if is_passed else self.number

    @property
    def author(self) -> Seat:
        is_own = self.proposer is None or self.kind == "talk"
        return self.seat if is_own else Seat("player", self.proposer or "")

    def is_told_to(self, seat: Seat) -> bool:
        """Whether that seat said it, or made the proposal that it rejects."""
        return seat == self.seat or (self.kind, seat) == ("talk", ("player", self.proposer))

    @property
    def landmark(self) -> Landmark | None:
        chapter = self.narration if self.voice == "chapter" else ""
        proposes = self.voice == PROPOSAL and not self.edits
        if not (self.undoes or self.edits or chapter or proposes):
            return None
        return Landmark(self.number, self.undoes, self.restores, self.edits, chapter, proposes)

    @property
    def is_format_1_veto(self) -> bool:
        """Its events are those of the lines that it spared."""
        return self.kind == "veto" and self.kept is None

    @property
    def played(self) -> Played:
        return Played(self.number, self.author, self.speaker, self.events, self.lines, self.text)

    @property
    def whispers(self) -> list[Whispered]:
        """What keeps all of it private, if it is talk."""
        return [e for e in self.events if isinstance(e, Whispered)] if self.kind == "talk" else []

    @property
    def all_events(self) -> tuple[Event, ...]:
        return (*self.events, *(event for line in self.revised for event in line.events))

    def apply(self, base: AnyState) -> AnyState:
        return evolve(base, self.all_events)

    def involves(self) -> set[str]:
        """The characters that it names, and every part of the state that it wrote."""
        named = {value.owner for step in self.steps for value in owned(step.words)}
        written = {part for event in self.events for part in event.touches()}
        return named | written | ({self.speaker} if self.speaker else set())


def landmarks_among(entries: Iterable[Entry]) -> list[Landmark]:
    return [landmark for entry in entries if (landmark := entry.landmark)]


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

    def walk(self) -> "Log":
        """This log for one reader of its `entries`, who may want the state at each."""
        ...

    def landmarks(self, after: int) -> Iterable[Landmark]:
        """Those of the entries after that one, in order."""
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

    def walk(self) -> Log:
        return self

    def landmarks(self, after: int) -> list[Landmark]:
        return landmarks_among(self.entries(after, None))

    def append(self, entry: Entry, state: AnyState) -> None:
        self._kept[entry.number], self.version = (entry, state), entry.number
        if self._keep:
            self._kept.pop(entry.number - self._keep, None)
