"""All the campaigns of one database."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Self

from dantian.campaigns import imports, journal
from dantian.campaigns.bookmarks import Bookmarks
from dantian.campaigns.campaign import Campaign
from dantian.campaigns.errors import NameTakenError, NotFoundError
from dantian.campaigns.labels import clean_name, is_key
from dantian.campaigns.log import Draft, LogCache, PinnedLog
from dantian.campaigns.quota import Quota
from dantian.campaigns.sql import backups, campaigns, invitations
from dantian.campaigns.sql.campaigns import Summary
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.entries import Archive
from dantian.campaigns.sql.invitations import Invitation
from dantian.campaigns.sql.notes import Notes
from dantian.campaigns.sql.outbox import Outbox
from dantian.core.game import AnyGame
from dantian.core.names import did_you_mean, unused
from dantian.core.registry import load_game
from dantian.table.table import Table


class Campaigns:
    """The store. One serves all the threads of a process, and many processes can share a database.

    `db` is a file's path or a PostgreSQL URL. Without it, DANTIAN_DB or the user's data folder is
    used. A writer waits `patience` seconds for its turn.
    """

    def __init__(self, db: str | os.PathLike[str] | None = None, *, patience: float = 15) -> None:
        self._database = Database(db, patience)
        self._cache = LogCache()
        self._quota = Quota()
        self.place = self._database.place
        """Where the database is, with no password."""
        self.notes = Notes(self._database)
        self.outbox = Outbox(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def create(self, name: str, game: str, *, request: str = "") -> Campaign:
        """A `request` id that has made a campaign before gets that one again."""
        return self._create(name, load_game(game), request, lambda _, draft: Table(game, log=draft))

    def import_campaign(self, text: str, name: str | None = None, *, request: str = "") -> Campaign:
        """Makes a new campaign from a GM's export, whole or not at all."""
        export, game = imports.read(text)

        def fill(campaign: Campaign, draft: Draft) -> None:
            imports.replay(export, draft)
            for seat in export.seats:
                invitations.add(self._database, campaign.id, invitations.new_seat(**dict(seat)))
            for note, value in export.notes.items():
                journal.check_imported(note, value)
                campaign.notes.put(note, value)

        return self._create(name or export.name, game, request, fill)

    def open(self, name: str) -> Campaign:
        """The campaign of that name, in any letter case."""
        name = clean_name(name, "A campaign")
        row = campaigns.by_name(self._database, name)
        if row is None:
            known = (summary.name for summary in self.list())
            way_out = did_you_mean(name, known, "See them all with: dantian list")
            raise NotFoundError(f'There is no campaign called "{name}". {way_out}')
        return self._handle(row)

    def by_id(self, id_: str) -> Campaign:
        row = campaigns.by_id(self._database, id_) if is_key(id_) else None
        if row is None:
            raise NotFoundError("There is no such campaign. It may have been deleted.")
        return self._handle(row)

    def list(self) -> list[Summary]:
        """Every campaign, the last played first."""
        return campaigns.listing(self._database)

    def unused_name(self, name: str) -> str:
        return unused(name, [summary.name for summary in self.list()])

    def versions(self) -> dict[str, int]:
        """The latest version of every campaign, by id, in one query."""
        return campaigns.versions(self._database)

    def seat_for(self, token: str) -> Invitation | None:
        return invitations.find(self._database, token)

    def seated(self, token: str) -> tuple[Invitation, Campaign] | None:
        """What `seat_for` and then `by_id` give, in one query, since every request asks."""
        if not (found := invitations.with_campaign(self._database, token)):
            return None
        invitation, name, game = found
        shared = self._database, self._cache, self._quota
        return invitation, Campaign(*shared, invitation.campaign, name, game)

    def was_revoked(self, token: str) -> bool:
        return invitations.find(self._database, token, revoked=True) is not None

    def rename(self, campaign: Campaign | str, name: str) -> Campaign:
        """Renames a campaign, or the one of that name. Its id and invitations stay."""
        id_ = self._id_of(campaign)
        campaigns.rename(self._database, id_, clean_name(name, "A campaign"))
        return self.by_id(id_)

    def delete(self, campaign: Campaign | str) -> None:
        """Deletes a campaign, or the one of that name, with its log, invitations and notes."""
        id_ = self._id_of(campaign)
        campaigns.delete(self._database, id_)
        Bookmarks(self.notes, id_).clear()
        self.notes.delete(f"waits/{id_}")
        self._cache.drop(id_)

    def backup(self, path: str | os.PathLike[str]) -> Path:
        """Copies the whole store, as it is at one moment, to a new SQLite file."""
        return backups.back_up(self._database, Path(path))

    def _id_of(self, campaign: Campaign | str) -> str:
        return (self.open(campaign) if isinstance(campaign, str) else campaign).id

    def _handle(self, row: Summary) -> Campaign:
        return Campaign(self._database, self._cache, self._quota, row.id, row.name, row.game)

    def _create(
        self, name: str, game: AnyGame, request: str, fill: Callable[[Campaign, Draft], object]
    ) -> Campaign:
        """A new campaign and its first entries, in one transaction."""
        # The id follows from the request, so that the database itself turns a repeat away.
        id_ = invitations.hashed(request or secrets.token_hex())[:16]
        name = clean_name(name, "A campaign")
        draft = Draft(PinnedLog(Archive(self._database, id_, game)))
        campaign = Campaign(self._database, self._cache, self._quota, id_, name, game.name)
        try:
            with self._database.transaction():
                campaigns.add(self._database, id_, name, game.name)
                fill(campaign, draft)
                draft.save()
                campaigns.advance(self._database, id_, 0, draft.version)
        except NameTakenError:
            if first := campaigns.by_id(self._database, id_):
                return self._handle(first)
            raise
        self._cache.put(id_, draft.pinned())
        return campaign
