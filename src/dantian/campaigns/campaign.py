"""One stored campaign."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial

from dantian.campaigns import seat_names
from dantian.campaigns.batch import Batch, Playable, Submission
from dantian.campaigns.bookmarks import Bookmarks
from dantian.campaigns.errors import InvalidError, NameTakenError, NotFoundError, Stale, StoreError
from dantian.campaigns.journal import Journal, all_notes, follow_seat
from dantian.campaigns.log import Draft, LogCache, PinnedLog
from dantian.campaigns.quota import Quota
from dantian.campaigns.sql import campaigns, invitations
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.entries import SPAN, Archive
from dantian.campaigns.sql.failures import DuplicateError
from dantian.campaigns.sql.invitations import Invitation
from dantian.campaigns.sql.notes import Notes
from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.core.refusal import Refusal
from dantian.core.registry import load_game
from dantian.core.seats import COMPUTER, GM, Role, Seat
from dantian.files import exports, rosters
from dantian.language.cursor import quote
from dantian.table.ruling import Ruling
from dantian.table.table import Table


class Campaign(Playable):
    """A handle that threads can share and keep. Its `name` is as of the last look at the store."""

    def __init__(
        self, database: Database, cache: LogCache, quota: Quota, id_: str, name: str, game: str
    ) -> None:
        self.id = id_
        self.name = name
        self.notes = Notes(database, id_)
        self.bookmarks = Bookmarks(Notes(database), id_)
        self._game = game
        self._database = database
        self._cache = cache
        self._quota = quota

    @cached_property
    def game(self) -> AnyGame:
        try:
            return load_game(self._game)
        except Refusal:
            raise StoreError(
                f'"{self.name}" plays {self._game}, which is not installed. '
                "Install that game, or upgrade Dantian."
            ) from None

    # Reading

    def table(self, *, at_least: int | None = None) -> Table:
        """The table at its latest version, for reading only. Later lines do not change it.

        A caller who knows of a version, from a ruling or a poll, can ask for `at_least` that one.
        If this process has it already, the database is not asked.
        """
        log = self._cache.get(self.id)
        if log is None or at_least is None or log.version < at_least:
            log = self._latest()
        return Table(self._game, log=log)

    def rehearsal(self, seed: int | str | None = None) -> Table:
        """A table to play on from the latest version, of which nothing is saved."""
        return Table(self._game, seed=seed, log=Draft(self._latest()))

    def follow(
        self,
        after: int = 0,
        seat: Seat = GM,
        *,
        every: float = 0.2,
        stop: threading.Event | None = None,
    ) -> Iterator[Ruling]:
        """The rulings after that line, then each new one, whoever writes it, until `stop`."""
        stop = stop or threading.Event()
        while True:
            table = self.table()
            for start in range(after, table.version, SPAN):
                yield from table.log(seat, after=start, limit=SPAN)
            after = max(after, table.version)
            if stop.wait(every):
                return

    def export(self, seat: Seat = GM) -> str:
        """The campaign as JSON. Only the GM's is complete; another seat's holds what they see."""
        if seat.role != "gm":
            table, journal = self.table(), self.journal(seat).to_json(portraits=True)
            return exports.write_view(self.name, table, seat, journal)
        with self._database.moment():
            version = self._version()
            seats = [invitation.seat for invitation in self.invitations()]
            notes = self.notes.list()
        records = Archive(self._database, self.id, self.game).records(1, version)
        return exports.write(self.name, self._game, seats, notes, records)

    def roster_csv(self, seat: Seat = GM) -> bytes:
        """The characters that this seat can see, as a file for a spreadsheet."""
        return rosters.write(self.table().view(seat))

    def journal(self, seat: Seat = GM) -> Journal:
        """The descriptions, portraits and notes, as this seat may read and change them."""
        return Journal(self.notes, self.table().view(seat), self.batch)

    # Seats

    def invite(
        self, role: Role, name: str = "", characters: Sequence[str] = (), *, newcomer: bool = False
    ) -> tuple[Invitation, str]:
        """A seat and its token, which cannot be had again.

        A name that the campaign knows means that seat again, which may have several tokens. A
        `newcomer` never gets another's seat: their name is numbered if need be, or made up.
        """
        if characters and role != "player":
            raise InvalidError("Only a player's seat has characters. The GM speaks for them all.")
        with self.batch() as batch:
            if newcomer and (name.strip() or role == "player"):
                wanted = name.strip() and invitations.new_seat(role, name).name
                name = seat_names.for_newcomer(wanted, self._names_known())
            seat = invitations.new_seat(role, name)
            seat_names.require_honest(seat, self.invitations())
            _assign(batch, characters, seat)
            return invitations.issue(self._database, self.id, seat)

    def invitations(self) -> list[Invitation]:
        """Those that are not revoked, the oldest first."""
        return invitations.listing(self._database, self.id)

    def rename_seat(self, invitation: str, name: str) -> Seat:
        """Renames the seat of that invitation. It keeps its characters and all its tokens."""
        with self.batch() as batch:
            standing = {each.id: each.seat for each in self.invitations()}
            if (old := standing.get(invitation)) is None:
                raise NotFoundError(invitations.NO_SUCH_INVITATION)
            new = invitations.new_seat(old.role, name)
            seat_names.require_honest(new, self.invitations())
            former = self.notes.get(note := f"former names/{invitation}", [])
            its_own = {*former} - {key(seat.name) for seat in standing.values()} | {key(old.name)}
            if new.name and key(new.name) in self._names_known() - its_own:
                raise NameTakenError(f'"{new.name}" is, or was, the name of a seat. Pick another.')
            if old.role == "player" and new != old:
                cast = batch.table().state.cast.values()
                _assign(batch, [sheet.name for sheet in cast if old.plays(sheet)], new)
            for id_, seat in standing.items():
                if id_ == invitation or (old.name and seat.identity == old.identity):
                    invitations.rename(self._database, self.id, id_, new.name)
            if old.name:
                follow_seat(self.notes, old, new)
                self.notes.put(note, sorted(its_own))
            return new

    def revoke(self, invitation: str) -> None:
        """Ends the invitation of that id. Its characters stay with the seat, for its next one."""
        invitations.revoke(self._database, self.id, invitation)

    def _names_known(self) -> set[str]:
        records = Archive(self._database, self.id, self.game).records(1, self._version())
        logged = seat_names.ever_known(self.invitations(), (record for _, record in records))
        return logged | {key(note.author) for note in all_notes(self.notes)}

    # Writing

    def autoplay(self, *, seed: int | str | None = None) -> Iterator[Ruling]:
        """Plays what the computer's characters owe, and stores each line."""
        while line := (table := self.table()).computer.line():
            if ruling := self.play_for_computer(line, table.version, seed=seed):
                yield ruling

    def play_for_computer(
        self, line: str, version: int, *, seed: int | str | None = None
    ) -> Ruling | None:
        """Stores a line that was thought of at that version, unless play has moved on.

        So several processes can think at once, and one can die, with no move made twice.
        """
        with suppress(Stale):
            return self.play(line, COMPUTER, version=version, seed=seed)
        return None

    @contextmanager
    def batch(self) -> Iterator[Batch]:
        """Many lines and notes in one transaction. Other writers wait until it ends."""
        with self._database.transaction():
            campaigns.lock(self._database, self.id)
            start = self._latest()
            draft = Draft(start)
            yield Batch(draft, self.notes)
            if draft.version != start.version:
                campaigns.advance(self._database, self.id, start.version, draft.version)
        self._cache.put(self.id, draft.pinned())

    def _submit(self, asked: Submission) -> Ruling:
        """Works the line out on the log that is at hand, holding no lock, and then checks that log.

        So a slow preview keeps nobody waiting, and a line costs two statements. If another writer
        got in first, or the request is a repeat, it is worked out again under the lock.
        """
        if asked.seat.role != "gm":
            asked = asked._replace(charge=partial(self._quota.spend, self.id, asked.seat))
        log = self._cache.get(self.id) or self._latest()
        draft = Draft(log)
        try:
            ruling = asked.on(draft)
        except Refusal:
            if self._stands(asked, log):
                raise
        else:
            if self._save(draft, log.version) if draft.unsaved else self._stands(asked, log):
                return ruling
        with self.batch() as batch:
            return batch._submit(asked)

    def _stands(self, asked: Submission, log: PinnedLog) -> bool:
        """Whether an answer that changed nothing was the right one."""
        is_repeat = log.archive.answered(asked.seat, asked.request) is not None
        return not is_repeat and self._version() == log.version

    def _save(self, draft: Draft, old: int) -> bool:
        try:
            with self._database.transaction():
                if not campaigns.advance(self._database, self.id, old, draft.version):
                    return False
                draft.save()
        except DuplicateError:  # the request id is taken
            return False
        self._cache.put(self.id, draft.pinned())
        return True

    def _version(self) -> int:
        row = campaigns.by_id(self._database, self.id)
        if row is None:
            self._cache.drop(self.id)
            raise NotFoundError(f'The campaign "{self.name}" has been deleted.')
        self.name = row.name
        return row.version

    def _latest(self) -> PinnedLog:
        known = self._cache.get(self.id) or PinnedLog(Archive(self._database, self.id, self.game))
        log = known.at(self._version())
        if log.version < known.version:  # a backup was restored
            self._cache.drop(self.id)
        self._cache.put(self.id, log)
        return log


def _assign(batch: Batch, characters: Sequence[str], seat: Seat) -> None:
    for character in characters:
        whom, player = quote(character, always=True), quote(seat.name, always=True)
        batch.play(f"assign {whom} to {player} for good")
