"""The names of seats.

Characters, lines and secrets belong to a seat by its name, so a name that a campaign has ever known
stays that seat's. A newcomer gets it only if the GM says that they are the same person.
"""

import re
from collections.abc import Iterable
from itertools import count

from pydantic_core import from_json

from dantian.campaigns.errors import InvalidError
from dantian.campaigns.sql.invitations import Invitation
from dantian.core.names import key, unused
from dantian.core.seats import Seat, passes_for_gm

_NAMED = re.compile(r'[{,]"(?:seat|player)":("(?:[^"\\]|\\.)*+")')


def ever_known(invitations: Iterable[Invitation], records: Iterable[str]) -> set[str]:
    """The keys of all who are invited, or ever spoke or had a character in these stored entries."""
    logged = {spelt for record in records for spelt in _NAMED.findall(record)}
    return {*(key(i.seat.name) for i in invitations), *(key(from_json(name)) for name in logged)}


def for_newcomer(wanted: str, known: set[str]) -> str:
    """`wanted`, numbered if need be, or with none the next of Player 1, Player 2…"""
    if wanted:
        return unused(wanted, known)
    numbered = (f"Player {number}" for number in count(len(known - {""}) + 1))
    return next(name for name in numbered if key(name) not in known)


def require_honest(seat: Seat, invitations: Iterable[Invitation]) -> None:
    """Refuses a name by which someone would pass for a GM, or a GM for them."""
    others = [i.seat for i in invitations if i.seat.name and key(i.seat.name) == key(seat.name)]
    if seat.role != "gm" and passes_for_gm(seat.name) and seat not in others:
        raise InvalidError(f'"{seat.name}" would pass for the GM. Pick another name.')
    if any((other.role == "gm") != (seat.role == "gm") for other in others) and seat not in others:
        raise InvalidError(f'"{seat.name}" is the name of another kind of seat. Pick another.')
