"""What each seat may see of a table: its state, and its log."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from dantian.core.events import evolve
from dantian.core.game import AnyGame
from dantian.core.panels import Panel
from dantian.core.refusal import NotPermitted
from dantian.core.rules import SECRETS
from dantian.core.seats import GM, Seat
from dantian.core.state import AnyState
from dantian.core.view import AnyView, Prompt, View
from dantian.language.lines import known_name
from dantian.table.bots.autoplay import Computer
from dantian.table.commands.show import overview
from dantian.table.commands.values import find_field
from dantian.table.grammar import scope_of
from dantian.table.log.entry import Entry, Log
from dantian.table.log.landmarks import Landmarks
from dantian.table.log.retelling import Retelling
from dantian.table.log.standing import standing
from dantian.table.record import Record
from dantian.table.ruling import Ruling


class Viewer:
    """The part of a `Table` that only looks."""

    def __init__(self, game: AnyGame, log: Log) -> None:
        self.game = game
        self._log = log
        self._views: dict[Seat, tuple[AnyState, AnyView]] = {}

    @property
    def version(self) -> int:
        """The number of the latest line in the log."""
        return self._log.version

    @property
    def state(self) -> AnyState:
        """The whole truth. What is shown to a seat comes from `view`."""
        return self._log.state(self._log.version)

    @property
    def computer(self) -> Computer:
        """Whether the computer has a move to make, and which."""
        return Computer(self.game, self._log)

    def view(self, seat: Seat = GM) -> AnyView:
        state, (seen, view) = self.state, self._views.get(seat, (None, None))
        if view is None or seen is not state:
            self._views[seat] = state, (view := View(self.game, state, seat))
        return view

    def panels(self, seat: Seat = GM) -> list[Panel]:
        """The board, and a card for everyone on stage."""
        return overview(self.view(seat))

    def value(self, character: str, field: str, seat: Seat = GM) -> int | Fraction | str:
        """One of the values that `expect` can check."""
        view = self.view(seat)
        sheet = view.named(known_name(character, scope_of(view)))
        found = find_field(self.game, field)
        if not view.knows(sheet.id, found.name):
            raise NotPermitted(SECRETS, "{}'s {} is hidden from you.", sheet, found.name)
        return found.read(view.state, sheet)

    def prompts(self, seat: Seat = GM) -> list[Prompt]:
        """Who owes what, the most pressing first."""
        return self.view(seat).prompts()

    def log(self, seat: Seat = GM, *, after: int = 0, limit: int | None = None) -> list[Ruling]:
        """The rulings that this seat may read, of up to `limit` lines after that number."""
        return [record.ruling for record in self.records(seat, after=after, limit=limit)]

    def records(self, seat: Seat, *, after: int = 0, limit: int | None = None) -> Iterator[Record]:
        """The same lines, with all else that this seat may know of them."""
        log = self._log.walk()
        since = Landmarks(self._log.landmarks(after))
        return self._known(seat, log, log.entries(after, limit), since)

    def posts(self, seat: Seat, after: int, limit: int) -> Iterator[Record]:
        """The same records, each as it came out when it was last refereed."""
        log, retelling = self._log.walk(), Retelling(self._log, after, after + limit)
        return self._known(seat, log, map(retelling.of, log.entries(after, limit)), retelling.since)

    def course(self, seat: Seat, limit: int) -> Iterator[Record]:
        """The latest moves that stand, as they were last refereed, and in the order of play."""
        start, *places = reversed(list(islice(standing(self._log), limit + 1)))
        view, state = self.view(seat), start.state(self._log)
        retelling = Retelling(self._log, start.line.first_number, self.version)
        for line in (place.line for place in places):
            state = evolve(state, line.events)
            if line.number:
                entry = retelling.of(self._log.entry(line.first_number))
                if (record := Record(entry, self._log, view, retelling.since, state)).known:
                    yield record

    def _known(
        self, seat: Seat, log: Log, entries: Iterable[Entry], since: Landmarks
    ) -> Iterator[Record]:
        view = self.view(seat)
        records = (Record(entry, log, view, since) for entry in entries)
        return (record for record in records if record.known)

    def hid_from(self, seat: Seat, number: int) -> bool:
        """Whether that line hid someone whom the seat could see until then."""
        before, after = (View(self.game, self._log.state(n), seat) for n in (number - 1, number))
        return not all(map(after.sees, before.state.cast))

    def chapters(self) -> dict[int, str]:
        """The story's headings, by the numbers of their lines."""
        return Landmarks(self._log.landmarks(0)).chapters

    def proposals(self, seat: Seat = GM) -> list[Record]:
        """The lines that wait for approval: all for the GM, and their own for a player."""
        view, since = self.view(seat), Landmarks(self._log.landmarks(0))
        waiting = (Record(self._log.entry(n), self._log, view, since) for n in since.proposals)
        return [record for record in waiting if record.known]
