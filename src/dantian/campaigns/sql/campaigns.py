"""The row of each campaign: its name, its game and its latest version."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Executable, Insert, Update, bindparam, select

from dantian.campaigns.errors import NameTakenError
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.failures import DuplicateError
from dantian.campaigns.sql.schema import campaigns, now
from dantian.core.names import key

_THIS = campaigns.c.id == bindparam("campaign")
_BY_ID = select(campaigns).where(_THIS)
_VERSIONS = select(campaigns.c.id, campaigns.c.version)
_ADVANCE = (
    campaigns.update()
    .where(_THIS, campaigns.c.version == bindparam("old"))
    .values(version=bindparam("new"), updated=bindparam("now"))
)
_LOCK = campaigns.update().where(_THIS).values(version=campaigns.c.version)


class Summary(NamedTuple):
    id: str
    name: str
    game: str
    version: int
    updated: datetime


def by_id(database: Database, id_: str) -> Summary | None:
    return next(iter(_summaries(database, _BY_ID, campaign=id_)), None)


def by_name(database: Database, name: str) -> Summary | None:
    return next(iter(_summaries(database, select(campaigns).filter_by(name_key=key(name)))), None)


def listing(database: Database) -> list[Summary]:
    order = campaigns.c.updated.desc(), campaigns.c.name_key
    return _summaries(database, select(campaigns).order_by(*order))


def versions(database: Database) -> dict[str, int]:
    return dict(database.rows(_VERSIONS))


def add(database: Database, id_: str, name: str, game: str) -> None:
    _name(database, name, campaigns.insert().values(id=id_, game=game, version=0, updated=now()))


def rename(database: Database, id_: str, name: str) -> None:
    _name(database, name, campaigns.update().filter_by(id=id_))


def delete(database: Database, id_: str) -> None:
    with database.transaction() as connection:
        connection.execute(campaigns.delete().filter_by(id=id_))


def lock(database: Database, id_: str) -> None:
    """Has other writers wait until this thread's transaction ends."""
    database.change(_LOCK, campaign=id_)


def advance(database: Database, id_: str, old: int, new: int) -> bool:
    """Whether the campaign was still at the `old` version."""
    return database.change(_ADVANCE, campaign=id_, old=old, new=new, now=now())


def _summaries(database: Database, query: Executable, **values: object) -> list[Summary]:
    return [
        Summary(row.id, row.name, row.game, row.version, datetime.fromisoformat(row.updated))
        for row in database.rows(query, **values)
    ]


def _name(database: Database, name: str, statement: Insert | Update) -> None:
    try:
        database.change(statement.values(name=name, name_key=key(name)))
    except DuplicateError:
        raise NameTakenError(
            f'There is already a campaign called "{name}". Choose another name.'
        ) from None
