"""Many lines in one transaction, and the checks that every stored line goes through."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pydantic_core import to_json

from dantian.campaigns.errors import Stale
from dantian.campaigns.labels import KEY_LIMIT, is_key
from dantian.campaigns.log import Draft, PinnedLog
from dantian.campaigns.sql.notes import Notes
from dantian.core.dice import Dice
from dantian.core.refusal import Unreadable
from dantian.core.rules import LANGUAGE, LIMITS
from dantian.core.seats import GM, Seat
from dantian.core.view import View
from dantian.files import rosters, spreadsheets
from dantian.table.record import Record
from dantian.table.ruling import Ruling
from dantian.table.table import Table


class Submission(NamedTuple):
    """Something that a seat asks of a table. It can be tried more than once."""

    make: Callable[[Table], Ruling]
    seat: Seat
    request: str = ""
    version: int | None = None
    seed: int | str | None = None
    charge: Callable[[int], None] | None = None
    """Is told how many bytes it would store, and may refuse."""

    def on(self, draft: Draft) -> Ruling:
        if self.version is not None and not _is_current(self.version, draft):
            raise Stale(LANGUAGE, "The table has changed since you last saw it.").hint(
                "Read what is new, then try again."
            )
        ruling = self.make(Table(draft.archive.game.name, seed=self.seed, log=draft))
        if self.charge and draft.unsaved:
            self.charge(sum(len(to_json(unsaved.record)) for unsaved in draft.unsaved))
        return ruling

    def first_answer(self, log: PinnedLog) -> Ruling | None:
        """What this request was told when it first came, if it did."""
        number = log.archive.answered(self.seat, self.request)
        if number is None:
            return None
        log = log.at(max(number, log.version))
        view = View(log.archive.game, log.state(number), self.seat)
        return Record(log.entry(number), log, view).ruling


class Playable:
    """What can be said to a stored campaign. A refused line raises, and changes nothing."""

    def play(
        self,
        line: str,
        seat: Seat = GM,
        *,
        request: str = "",
        version: int | None = None,
        speaker: str | None = None,
        narration: str = "",
        seed: int | str | None = None,
        dice: Dice | None = None,
    ) -> Ruling:
        """Referees a line and stores it.

        A `request` id that this seat has used before gets its first answer again, and does
        nothing. With a `version`, the line is refused as `Stale` if more than talk came after it.
        Outside a batch a line may be worked out twice, so give scripted `dice` only inside one.
        """

        def make(table: Table) -> Ruling:
            return table.play(
                line, seat, speaker=speaker, narration=narration, request=request, dice=dice
            )

        return self._submit(Submission(make, seat, _checked(request), version, seed))

    def load_pack(self, toml: str, seat: Seat = GM, *, request: str = "") -> Ruling:
        """Stores the house rules and techniques of a TOML pack, all or none."""
        make = partial(Table.load_pack, toml=toml, seat=seat, request=request)
        return self._submit(Submission(make, seat, _checked(request)))

    def import_roster(self, data: bytes, seat: Seat = GM, *, request: str = "") -> Ruling:
        """Adds the characters of a CSV, TSV or xlsx file, all or none."""
        grids = spreadsheets.read_grids(data)
        make = partial(rosters.bring_in, grids=grids, seat=seat, request=request)
        return self._submit(Submission(make, seat, _checked(request)))

    def _submit(self, asked: Submission) -> Ruling:
        raise NotImplementedError


class Batch(Playable):
    """Lines and notes that are saved together when the `with` block ends, or not at all.

    A refusal that is caught inside the block costs only its own line.
    """

    def __init__(self, draft: Draft, notes: Notes) -> None:
        self._draft = draft
        self.notes = notes

    def table(self) -> Table:
        """The table as the batch has left it so far. Read it inside the block."""
        return Table(self._draft.archive.game.name, log=self._draft.pinned())

    def _submit(self, asked: Submission) -> Ruling:
        if (first := asked.first_answer(self._draft)) is not None:
            return first
        ruling = asked.on(self._draft)
        self._draft.save()
        return ruling


def _is_current(version: int, draft: Draft) -> bool:
    """Whether there has been nothing but talk since that version."""
    since = draft.entries(version, None)
    return 0 < version <= draft.version and all(entry.kind == "talk" for entry in since)


def _checked(request: str) -> str:
    if not is_key(request):
        raise Unreadable(LIMITS, "A request id has at most {} printable letters.", KEY_LIMIT)
    return request
