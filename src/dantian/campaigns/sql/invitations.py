"""Invitations: a seat at one campaign, and the secret token that proves it."""

import secrets
from hashlib import sha256
from typing import Any, NamedTuple, get_args

from sqlalchemy import bindparam, select

from dantian.campaigns.errors import InvalidError, NotFoundError
from dantian.campaigns.labels import clean_name, is_key
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import campaigns, invitations, now
from dantian.core.seats import Role, Seat

NO_SUCH_INVITATION = "There is no such invitation. It may be revoked already."
_BY_TOKEN = select(invitations).where(invitations.c.token_hash == bindparam("hash"))
_SEATED = _BY_TOKEN.join(campaigns).add_columns(campaigns.c.name.label("title"), campaigns.c.game)
_STANDING = (
    select(invitations)
    .filter_by(campaign=bindparam("campaign"), revoked=None)
    .order_by("created", "id")
)


class Invitation(NamedTuple):
    id: str
    campaign: str
    """The campaign's id."""
    seat: Seat
    usable: bool = True
    """False for a seat that came in an export, which holds no tokens, until it is invited anew."""
    created: str = ""
    """When it was made, in ISO 8601 and UTC."""


def new_seat(role: Role, name: str) -> Seat:
    if role not in get_args(Role):
        raise InvalidError("A seat is for a gm, a player or a spectator.")
    return Seat(role, clean_name(name, "A seat") if name.strip() or role == "player" else "")


def new_token() -> str:
    """Only letters and digits, since chat programs cut a last `-` or `_` from a link."""
    return secrets.token_hex(24)


def hashed(token: str) -> str:
    """What is stored of a token. It is 192 random bits, so a slow or salted hash adds nothing."""
    return sha256(token.encode(errors="replace")).hexdigest()


def issue(database: Database, campaign: str, seat: Seat) -> tuple[Invitation, str]:
    token = new_token()
    waiting = invitations.delete().filter_by(campaign=campaign, token_hash=None, **seat._asdict())
    with database.writing():
        database.change(waiting)
        return add(database, campaign, seat, token), token


def add(database: Database, campaign: str, seat: Seat, token: str | None = None) -> Invitation:
    invitation = Invitation(secrets.token_hex(8), campaign, seat, token is not None, now())
    row = {"id": invitation.id, "campaign": campaign, "token_hash": token and hashed(token)}
    database.change(invitations.insert(), **row, **seat._asdict(), created=invitation.created)
    return invitation


def find(database: Database, token: str, *, revoked: bool = False) -> Invitation | None:
    rows = database.rows(_BY_TOKEN, hash=hashed(token))
    return next((_invitation(row) for row in rows if bool(row.revoked) == revoked), None)


def with_campaign(database: Database, token: str) -> tuple[Invitation, str, str] | None:
    """The standing invitation, and its campaign's name and game."""
    rows = database.rows(_SEATED, hash=hashed(token))
    return next(((_invitation(row), row.title, row.game) for row in rows if not row.revoked), None)


def listing(database: Database, campaign: str) -> list[Invitation]:
    return list(map(_invitation, database.rows(_STANDING, campaign=campaign)))


def revoke(database: Database, campaign: str, id_: str) -> None:
    """The row stays, so that whoever comes with its token can be told why it fails."""
    _change(database, campaign, id_, revoked=now())


def rename(database: Database, campaign: str, id_: str, name: str) -> None:
    _change(database, campaign, id_, name=name)


def _change(database: Database, campaign: str, id_: str, **values: str) -> None:
    standing = invitations.update().filter_by(campaign=campaign, id=id_, revoked=None)
    if not (is_key(id_) and database.change(standing.values(**values))):
        raise NotFoundError(NO_SUCH_INVITATION)


def _invitation(row: Any) -> Invitation:
    seat = Seat(row.role, row.name)
    return Invitation(row.id, row.campaign, seat, row.token_hash is not None, row.created)
