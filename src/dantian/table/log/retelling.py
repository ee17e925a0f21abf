"""Lines as they stand today. The log keeps each as it was first ruled; a story wants the sums."""

from dantian.core import limits
from dantian.core.seats import GM
from dantian.table.log.entry import Entry, Log, Played
from dantian.table.log.landmarks import Landmarks

_REACH = 2 * limits.REACH
"""It leaves room for as much talk as there are moves."""


class Retelling:
    """Of the lines after one number and up to another. An amended line counts as standing."""

    def __init__(self, log: Log, after: int, last: int) -> None:
        self.since = since = Landmarks(log.landmarks(after))
        self._revised: dict[int, tuple[Played, Entry]] = {}
        near = (n for n in since.undoing if n <= last + _REACH and n not in since.undone)
        for revision in map(log.entry, near):
            for line in revision.revised:
                if line.number not in since.undone:
                    self._revised[line.first_number] = line, revision
        since.undone -= self._revised.keys()

    def of(self, entry: Entry) -> Entry:
        line, revision = self._revised.get(entry.number, (Played(), entry))
        if not line.steps:
            return entry
        if line.replaces:
            entry = _amended(entry, line)
        secret = (*entry.secret, *revision.secret)
        return entry._replace(steps=line.steps, events=line.events, secret=secret)


def _amended(entry: Entry, line: Played) -> Entry:
    """Its words stay with their speaker. The line is now the GM's, and may hold their secrets."""
    if entry.author.role == "player":
        entry = entry._replace(seat=GM, proposer=entry.author.name)
    speaker = entry.speaker if entry.narration else line.speaker
    return entry._replace(text="; ".join(line.lines), lines=(), speaker=speaker)
