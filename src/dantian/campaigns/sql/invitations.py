"""Invitations: a seat at one campaign, and the secret token that proves it."""

import secrets
from hashlib import sha256
from typing import Any, NamedTuple, get_args

from sqlalchemy import bindparam, select

from dantian.campaigns.errors import InvalidError, NotFoundError
from dantian.campaigns.labels import clean_name, is_key
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import invitations, now
from dantian.core.seats import Role, Seat

_BY_TOKEN = select(invitations).where(invitations.c.token_hash == bindparam("hash"))


class Invitation(NamedTuple):
    id: str
    campaign: str
    """The campaign's id."""
    seat: Seat
    usable: bool = True
    """False for a seat that came in an export, which holds no tokens, until it is invited anew."""


def new_seat(role: Role, name: str) -> Seat:
    if role not in get_args(Role):
        raise InvalidError("A seat is for a gm, a player or a spectator.")
    return Seat(role, clean_name(name, "A seat") if name.strip() or role == "player" else "")


def new_token() -> str:
    return secrets.token_urlsafe(24)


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
    invitation = Invitation(secrets.token_hex(8), campaign, seat, token is not None)
    row = {"id": invitation.id, "campaign": campaign, "token_hash": token and hashed(token)}
    database.change(invitations.insert(), **row, **seat._asdict(), created=now())
    return invitation


def find(database: Database, token: str) -> Invitation | None:
    return next(map(_invitation, database.rows(_BY_TOKEN, hash=hashed(token))), None)


def listing(database: Database, campaign: str) -> list[Invitation]:
    query = select(invitations).filter_by(campaign=campaign).order_by("created", "id")
    return list(map(_invitation, database.rows(query)))


def revoke(database: Database, campaign: str, id_: str) -> None:
    doomed = invitations.delete().filter_by(campaign=campaign, id=id_)
    if not (is_key(id_) and database.change(doomed)):
        raise NotFoundError("There is no such invitation. It may be revoked already.")


def _invitation(row: Any) -> Invitation:
    return Invitation(row.id, row.campaign, Seat(row.role, row.name), row.token_hash is not None)
