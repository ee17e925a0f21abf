"""A device that is passed round. Between two seats it is a spectator's, behind a cover."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from dantian.campaigns import Campaign, Campaigns
from dantian.core.seats import GM, SPECTATOR, Role, Seat
from dantian.pages.rendering import render
from dantian.pages.seating import seating
from dantian.web.access import Seated

pages = APIRouter(prefix="/t/{campaign_id}", default_response_class=HTMLResponse)

_NOTE = "device/seats"


class Hands:
    """Which seat has each campaign. It is stored, so that a reload shows nobody else's secrets."""

    def __init__(self, store: Campaigns) -> None:
        self._notes = store.notes
        self.seats = {id_: Seat(*seat) for id_, seat in self._notes.get(_NOTE, {}).items()}

    def give(self, campaign: Campaign, seat: Seat) -> None:
        self.seats[campaign.id] = seat
        self._notes.put(_NOTE, self.seats)


async def _hands(request: Request) -> Hands:
    hands: Hands = request.app.state.hands
    return hands


InHand = Annotated[Hands, Depends(_hands)]


class _Sitter(BaseModel):
    role: Role
    name: str = ""


class _Newcomer(BaseModel):
    name: str
    characters: list[str] = []


def _players(campaign: Campaign) -> list[Seat]:
    sitters = seating(campaign.table().view(GM), campaign.invitations())
    return [sitter.seat for sitter in sitters if sitter.seat.role == "player"]


@pages.get("/cover")
def cover(visit: Seated, hands: InHand) -> str:
    hands.give(visit.campaign, SPECTATOR)
    free = [s.name for s in visit.campaign.table().view(SPECTATOR).state.on_stage() if not s.player]
    return render("cover.html", visit=visit, players=_players(visit.campaign), free=free)


@pages.put("/seat", status_code=204)
def sit(visit: Seated, hands: InHand, sitter: _Sitter) -> None:
    seat = Seat(sitter.role, sitter.name)
    if seat not in (GM, *_players(visit.campaign)):
        raise HTTPException(404, "There is no such seat. Add the player first.")
    hands.give(visit.campaign, seat)


@pages.post("/seats", status_code=204)
def add_player(visit: Seated, newcomer: _Newcomer) -> None:
    """The invitation's token is dropped, since nobody comes by a link."""
    visit.campaign.invite("player", newcomer.name, newcomer.characters, newcomer=True)
