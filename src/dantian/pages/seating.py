"""Who sits where, for the GM's page of invitations."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from dantian.campaigns import Invitation
from dantian.core.seats import Seat
from dantian.core.view import AnyView


class Sitter(NamedTuple):
    seat: Seat
    characters: list[str]
    invitations: list[Invitation]


def seating(view: AnyView, invitations: Iterable[Invitation]) -> list[Sitter]:
    """Every seat that has a link or a character. Nameless links stand each alone."""
    sitters: dict[Hashable, Sitter] = {}
    for invitation in invitations:
        seat = invitation.seat
        identity = seat.identity if seat.name else invitation.id
        sitters.setdefault(identity, Sitter(seat, [], [])).invitations.append(invitation)
    for sheet in view.state.cast.values():
        if sheet.player:
            seat = Seat("player", sheet.player)
            sitters.setdefault(seat.identity, Sitter(seat, [], [])).characters.append(sheet.name)
    return list(sitters.values())
