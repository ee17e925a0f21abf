"""All the campaigns of one database."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Self

from sqlalchemy import Executable, bindparam, select
from sqlalchemy.exc import IntegrityError

from dantian.campaigns import exports
from dantian.campaigns.campaign import Campaign
from dantian.campaigns.errors import NameTakenError, NotFoundError
from dantian.campaigns.labels import clean_name, is_key
from dantian.campaigns.log import Draft, LogCache, PinnedLog
from dantian.campaigns.sql import backups, invitations
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.entries import Archive
from dantian.campaigns.sql.invitations import Invitation
from dantian.campaigns.sql.notes import Notes
from dantian.campaigns.sql.schema import campaigns, now
from dantian.core.game import AnyGame
from dantian.core.names import did_you_mean, key
from dantian.core.registry import load_game
from dantian.table.table import Table

_HANDLE = select(campaigns.c.id, campaigns.c.name, campaigns.c.game)
_BY_ID = _HANDLE.where(campaigns.c.id == bindparam("wanted"))
_BY_NAME = _HANDLE.where(campaigns.c.name_key == bindparam("wanted"))
_VERSIONS = select(campaigns.c.id, campaigns.c.version)


class Summary(NamedTuple):
    id: str
    name: str
    game: str
    version: int
    updated: datetime


class Campaigns:
    """The store. One serves all the threads of a process, and many processes can share a database.

    `db` is a file's path or a PostgreSQL URL. Without it, DANTIAN_DB or the user's data folder is
    used. A writer waits `patience` seconds for its turn.
    """

    def __init__(self, db: str | os.PathLike[str] | None = None, *, patience: float = 15) -> None:
        self._database = Database(db, patience)
        self._cache = LogCache()
        self.place = self._database.place
        """Where the database is, with no password."""
        self.notes = Notes(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def create(self, name: str, game: str) -> Campaign:
        with self._founding(name, load_game(game)) as (campaign, draft):
            Table(game, log=draft)  # which writes the opening entry
        return campaign

    def import_campaign(self, text: str, name: str | None = None) -> Campaign:
        """Makes a new campaign from a GM's export, whole or not at all."""
        export = exports.read(text)
        with self._founding(name or export.name, export.rules) as (campaign, draft):
            exports.replay(export, draft)
            for seat in export.seats:
                invitations.add(self._database, campaign.id, invitations.new_seat(**dict(seat)))
            for note, value in export.notes.items():
                campaign.notes.put(note, value)
        return campaign

    def open(self, name: str) -> Campaign:
        """The campaign of that name, in any letter case."""
        name = clean_name(name, "A campaign")
        campaign = self._find(_BY_NAME, key(name))
        if campaign is None:
            known = (summary.name for summary in self.list())
            way_out = did_you_mean(name, known, "See them all with: dantian list")
            raise NotFoundError(f'There is no campaign called "{name}". {way_out}')
        return campaign

    def by_id(self, id_: str) -> Campaign:
        campaign = self._find(_BY_ID, id_) if is_key(id_) else None
        if campaign is None:
            raise NotFoundError("There is no such campaign. It may have been deleted.")
        return campaign

    def list(self) -> list[Summary]:
        """Every campaign, the last played first."""
        query = select(campaigns).order_by(campaigns.c.updated.desc(), campaigns.c.name_key)
        with self._database.reading() as connection:
            return [
                Summary(
                    row.id, row.name, row.game, row.version, datetime.fromisoformat(row.updated)
                )
                for row in connection.execute(query)
            ]

    def versions(self) -> dict[str, int]:
        """The latest version of every campaign, by id, in one query."""
        with self._database.reading() as connection:
            return {row.id: row.version for row in connection.execute(_VERSIONS)}

    def seat_for(self, token: str) -> Invitation | None:
        return invitations.find(self._database, token)

    def rename(self, campaign: Campaign | str, name: str) -> Campaign:
        """Renames a campaign, or the one of that name. Its id and invitations stay."""
        id_, name = self._id_of(campaign), clean_name(name, "A campaign")
        self._claim(
            name, campaigns.update().filter_by(id=id_).values(name=name, name_key=key(name))
        )
        return self.by_id(id_)

    def delete(self, campaign: Campaign | str) -> None:
        """Deletes a campaign, or the one of that name, with its log, invitations and notes."""
        id_ = self._id_of(campaign)
        with self._database.transaction() as connection:
            connection.execute(campaigns.delete().filter_by(id=id_))
        self._cache.drop(id_)

    def backup(self, path: str | os.PathLike[str]) -> Path:
        """Copies the whole store, as it is at one moment, to a new SQLite file."""
        return backups.back_up(self._database, Path(path))

    def _id_of(self, campaign: Campaign | str) -> str:
        return (self.open(campaign) if isinstance(campaign, str) else campaign).id

    def _find(self, query: Executable, wanted: str) -> Campaign | None:
        with self._database.reading() as connection:
            row = connection.execute(query, {"wanted": wanted}).first()
        return None if row is None else Campaign(self._database, self._cache, *row)

    def _claim(self, name: str, statement: Executable) -> None:
        with self._database.writing() as connection:
            try:
                connection.execute(statement)
            except IntegrityError:
                raise NameTakenError(
                    f'There is already a campaign called "{name}". Choose another name.'
                ) from None

    @contextmanager
    def _founding(self, name: str, game: AnyGame) -> Iterator[tuple[Campaign, Draft]]:
        """A new campaign and its first entries, in one transaction."""
        id_, name = secrets.token_hex(8), clean_name(name, "A campaign")
        row = {"id": id_, "name": name, "name_key": key(name), "game": game.name}
        draft = Draft(PinnedLog(Archive(self._database, id_, game)))
        with self._database.transaction() as connection:
            self._claim(name, campaigns.insert().values(**row, version=0, updated=now()))
            yield Campaign(self._database, self._cache, id_, name, game.name), draft
            draft.save()
            connection.execute(campaigns.update().filter_by(id=id_).values(version=draft.version))
        self._cache.put(id_, draft.pinned())
