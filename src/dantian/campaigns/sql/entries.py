"""One campaign's rows: its entries, and the snapshots that save replaying them all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Executable, and_, bindparam, select

from dantian import __version__
from dantian.campaigns.errors import NewerReleaseError, StoreError
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import entries, snapshots
from dantian.core.game import AnyGame
from dantian.core.seats import Seat
from dantian.core.state import AnyState
from dantian.table.log.entry import Entry
from dantian.table.log.landmarks import Landmark
from dantian.table.log.stored import UnknownEventError, dump_state, load_entry, load_state

SPAN = 100
"""There is a snapshot after every so many entries."""

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)
"""What reading or applying a record raises if it is not one that Dantian wrote."""

_OURS = entries.c.campaign == bindparam("id")
_BETWEEN = and_(_OURS, entries.c.number.between(bindparam("first"), bindparam("last")))
_RECORDS = select(entries.c.written, entries.c.record).where(_BETWEEN).order_by(entries.c.number)
_LANDMARKS = (
    select(entries.c.number, entries.c.landmark)
    .where(_BETWEEN, entries.c.landmark.is_not(None))
    .order_by(entries.c.number)
)
_ANSWER = select(entries.c.number).where(_OURS, entries.c.request == bindparam("request"))
_BASES = (
    select(entries.c.number, entries.c.base, snapshots.c.state)
    .outerjoin(
        snapshots,
        and_(
            snapshots.c.campaign == entries.c.campaign,
            snapshots.c.number == entries.c.number,
            snapshots.c.release == bindparam("release"),
        ),
    )
    .where(_BETWEEN)
)
_ADD = entries.insert()


class Unsaved(NamedTuple):
    """An entry on its way to the database, with the state after it."""

    entry: Entry
    state: AnyState
    record: Any
    written: str


def request_key(seat: Seat, request: str) -> str:
    """Request ids count per seat, so nobody can fetch another's answer or block their move."""
    return sha256(to_json([seat.role, seat.name, request])).hexdigest()[:32]


class Archive:
    def __init__(self, database: Database, campaign: str, game: AnyGame) -> None:
        self._database = database
        self._id = campaign
        self.game = game

    def records(self, first: int, last: int) -> Iterator[tuple[str, str]]:
        """When each of these entries was written, and its JSON. They are read a page at a time."""
        for start in range(first, last + 1, SPAN):
            end = min(last, start + SPAN - 1)
            rows = self._rows(_RECORDS, first=start, last=end)
            if len(rows) != end - start + 1:
                raise self._damaged(start)
            yield from rows

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        for number, (_, record) in enumerate(self.records(first, last), first):
            with self._deciphering(number):
                entry = load_entry(from_json(record), self.game)
            yield entry

    def landmarks(self, first: int, last: int) -> list[Landmark]:
        rows = self._rows(_LANDMARKS, first=first, last=last)
        with self._deciphering(first):
            return [Landmark(number, *from_json(landmark)) for number, landmark in rows]

    def answered(self, seat: Seat, request: str) -> int | None:
        """The number of the entry that this request made, if it has come before."""
        rows = self._rows(_ANSWER, request=request_key(seat, request)) if request else ()
        return rows[0].number if rows else None

    def apply(self, entry: Entry, base: AnyState) -> AnyState:
        with self._deciphering(entry.number):
            return entry.apply(base)

    def state(self, number: int) -> AnyState:
        """The state after an entry, replayed from the nearest snapshot that it builds on."""
        state, path = self._way_back(number)
        missing = []
        for entry in self.entries(path[-1], number) if path else ():
            if entry.number == path[-1]:
                state = self.apply(entry, state)
                if path.pop() % SPAN == 0:
                    missing.append((entry.number, state))
        with suppress(StoreError):  # they are only a cache, and the database may be read-only
            self._keep(missing)
        return state

    def add(self, unsaved: Sequence[Unsaved]) -> None:
        """Writes entries, in the transaction that holds the campaign's lock."""
        rows = [
            {
                "campaign": self._id,
                "number": entry.number,
                "base": entry.base,
                "request": request_key(entry.seat, entry.request) if entry.request else None,
                "landmark": _json(entry.landmark[1:]) if entry.landmark else None,
                "written": written,
                "record": _json(record),
            }
            for entry, _, record, written in unsaved
        ]
        with self._database.writing() as connection:
            connection.execute(_ADD, rows)
        self._keep([(u.entry.number, u.state) for u in unsaved if u.entry.number % SPAN == 0])

    def _way_back(self, number: int) -> tuple[AnyState, list[int]]:
        """A state to start from, and the entries that lead from it to `number`, the last first."""
        path: list[int] = []
        page: dict[int, Any] = {}
        while number:
            if number not in page:
                first = number // SPAN * SPAN
                rows = self._rows(_BASES, first=first, last=number, release=__version__)
                page = {row.number: row for row in rows}
            if number not in page or page[number].base >= number:
                raise self._damaged(number)
            if page[number].state is not None:
                with suppress(*MALFORMED):
                    return load_state(from_json(page[number].state), self.game), path
            path.append(number)
            number = page[number].base
        return self.game.blank_state(), path

    def _keep(self, states: Sequence[tuple[int, AnyState]]) -> None:
        with self._database.writing() if states else nullcontext():
            for number, state in states:
                row = {"campaign": self._id, "number": number, "release": __version__}
                self._database.put(snapshots, row | {"state": _json(dump_state(state))})

    def _rows(self, query: Executable, **values: object) -> Sequence[Any]:
        return self._database.rows(query, id=self._id, **values)

    @contextmanager
    def _deciphering(self, number: int) -> Iterator[None]:
        try:
            yield
        except UnknownEventError as error:
            raise NewerReleaseError(f"Line {number} of this campaign") from error
        except MALFORMED as error:
            raise self._damaged(number) from error

    def _damaged(self, number: int) -> StoreError:
        return StoreError(
            f"This campaign's log cannot be read near line {number}. It was deleted, is "
            "damaged, or is from a newer release. Upgrade Dantian, or restore a backup."
        )


def _json(value: object) -> str:
    return to_json(value).decode()
