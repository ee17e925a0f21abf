"""Which lines stand, and in what order, once undos, vetoes and amends have had their way."""

from collections.abc import Iterator
from typing import NamedTuple

from dantian.core.state import AnyState
from dantian.table.log.entry import Entry, Log, Played


class Place(NamedTuple):
    """The point in play just after the first `kept` lines that an entry holds."""

    holder: Entry
    kept: int = 1

    @property
    def line(self) -> Played:
        return self.holder.revised[self.kept - 1] if self.holder.revised else self.holder.played

    @property
    def is_last(self) -> bool:
        return self.kept >= len(self.holder.revised)

    def state(self, log: Log) -> AnyState:
        if self.is_last:
            return log.state(self.holder.number)
        shortened = self.holder._replace(revised=self.holder.revised[: self.kept])
        return shortened.apply(log.state(self.holder.base))


def standing(log: Log) -> Iterator[Place]:
    """The lines that make today's state, the latest first, down to the opening one."""
    number, kept = log.entry(log.version).head, None
    while number:
        entry = log.entry(number)
        if entry.kind == "line":
            yield Place(entry)
            number, kept = entry.previous, None
            continue
        if entry.is_format_1_veto:
            entry = _from_format_1(entry, log)
        yield from (Place(entry, n) for n in range(kept or len(entry.revised), 0, -1))
        number, kept = entry.base, entry.kept


def undoable(log: Log) -> Iterator[Place]:
    """What one `undo` after another would take back. Here a veto or an amend is one whole."""
    number = log.entry(log.version).head
    while number:
        entry = log.entry(number)
        if entry.kind == "undo":
            yield from (Place(entry, n) for n in range(len(entry.revised), 0, -1))
        else:
            yield Place(entry._replace(revised=()))
        number = entry.previous


def _from_format_1(veto: Entry, log: Log) -> Entry:
    """There a veto held the events of the lines that it spared, and then any change of seating."""
    spared, gone, number = list[Played](), set[int](), veto.number
    while number > veto.base:
        entry = log.entry(number)
        gone.update(entry.undoes)
        if entry.kind == "line" and number not in gone:
            spared.insert(0, entry.played)
        number = entry.previous
    if seating := veto.events[sum(len(line.events) for line in spared) :]:
        spared.append(Played(events=seating))
    return veto._replace(events=(), revised=tuple(spared))
