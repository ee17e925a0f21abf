"""Who is asking: the owner, a seat, or nobody."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from dantian.campaigns import Campaign, Campaigns, NotFoundError
from dantian.campaigns.sql.invitations import hashed, new_token
from dantian.core.seats import GM, Seat
from dantian.web.workers import Lane

OWNER_COOKIE = "dantian-owner"
SEAT_COOKIE = "dantian-seat-"
SEATS_IN_HAND = "dantian.seats"
"""A key of the ASGI scope, which no request can set."""
_OWNERS = "web/owners"
_OWNERS_KEPT = 50
_REVOKED = "Your link was revoked. Ask the GM for a new one."
_TOKEN_LENGTHS = (32, 48)  # the first release's, and today's

bearer_of = HTTPBearer(auto_error=False)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(bearer_of)]


def new_owner_token(store: Campaigns, *, forget_others: bool = False) -> str:
    """A token for this start. Earlier ones stay good, so that a restart signs nobody out."""
    token = new_token()
    earlier = [] if forget_others else store.notes.get(_OWNERS, [])
    store.notes.put(_OWNERS, [*earlier, hashed(token)][-_OWNERS_KEPT:])
    return token


def is_owner_token(store: Campaigns, token: str | None) -> bool:
    return token is not None and hashed(token) in store.notes.get(_OWNERS, [])


def store_of(request: HTTPConnection) -> Campaigns:
    store: Campaigns = request.app.state.store
    return store


def _in_hand(request: HTTPConnection) -> Mapping[str, Seat] | None:
    """On a device with no server there are no tokens: it says which seats it is handed to."""
    seats: Mapping[str, Seat] | None = request.scope.get(SEATS_IN_HAND)
    return seats


def is_owner(request: HTTPConnection, bearer: Bearer = None) -> bool:
    token = bearer.credentials if bearer else request.cookies.get(OWNER_COOKIE)
    return _in_hand(request) is not None or is_owner_token(store_of(request), token)


def seats_held(request: HTTPConnection) -> Mapping[str, Seat]:
    """The seats that this browser has been given, by the ids of their campaigns."""
    tokens = [token for name, token in request.cookies.items() if name.startswith(SEAT_COOKIE)]
    invitations = filter(None, map(store_of(request).seat_for, tokens[:50]))
    return _in_hand(request) or {each.campaign: each.seat for each in invitations}


def _stranger(text: str) -> HTTPException:
    return HTTPException(401, text, {"WWW-Authenticate": "Bearer"})


def _owner(request: HTTPConnection, bearer: Bearer) -> Campaigns:
    if not is_owner(request, bearer):
        raise _stranger("This needs the owner's link, which `dantian serve` prints when it starts.")
    return store_of(request)


class Visit(NamedTuple):
    """A seat at a campaign."""

    campaign: Campaign
    seat: Seat
    invitation: str | None
    """Its id, or None for the owner, who is the GM wherever they hold no other seat."""

    @property
    def lane(self) -> Lane:
        return Lane((self.campaign.id, self.seat.identity))


def seat_token(campaign_id: str, request: HTTPConnection, bearer: Bearer) -> str | None:
    return bearer.credentials if bearer else request.cookies.get(SEAT_COOKIE + campaign_id)


def visit(campaign_id: str, request: HTTPConnection, bearer: Bearer) -> Visit:
    store, token = store_of(request), seat_token(campaign_id, request, bearer)
    if token and (seated := store.seated(token)) and seated[1].id == campaign_id:
        invitation, campaign = seated
        return Visit(campaign, invitation.seat, invitation.id)
    if is_owner(request, bearer):
        try:
            seat = (_in_hand(request) or {}).get(campaign_id, GM)
            return Visit(store.by_id(campaign_id), seat, None)
        except NotFoundError:
            raise NotFoundError("This table has been deleted, or its address is wrong.") from None
    if token and store.was_revoked(token):
        raise _stranger(_REVOKED)
    if token and campaign_id not in store.versions():
        raise _stranger("This table has been deleted.")
    raise _stranger("You have no seat at this table. Ask the GM for a link.")


def failed_link(store: Campaigns, token: str) -> HTTPException:
    """Why a token opens nothing."""
    if store.was_revoked(token):
        return _stranger(_REVOKED)
    if len(token) in _TOKEN_LENGTHS:
        return _stranger("This link's table has been deleted, or is elsewhere. Ask the GM.")
    return _stranger("This link is incomplete. Copy all of it, or ask the GM for a new one.")


Seated = Annotated[Visit, Depends(visit)]


async def _gm(seated: Seated) -> Visit:
    if seated.seat.role != "gm":
        raise HTTPException(403, "Only the GM can do that.")
    return seated


def is_known(request: HTTPConnection, bearer: Bearer = None) -> bool:
    """Whether this is the owner, or someone with a seat at any table."""
    seated = store_of(request).seat_for(bearer.credentials) if bearer else seats_held(request)
    return bool(seated) or is_owner(request, bearer)


def _anyone_known(request: HTTPConnection, bearer: Bearer) -> None:
    if not is_known(request, bearer):
        raise _stranger("This needs the owner's link, or a seat at any table.")


AsGM = Annotated[Visit, Depends(_gm)]
AsOwner = Annotated[Campaigns, Depends(_owner)]
KNOWN = Depends(_anyone_known)
