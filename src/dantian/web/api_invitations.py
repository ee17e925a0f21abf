"""Invitations, which say who may come in: their API, and their pages."""

from typing import Any

import segno
from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from dantian.campaigns import Campaign, Invitation
from dantian.core.names import key
from dantian.core.seats import passes_for_gm
from dantian.pages.rendering import render
from dantian.pages.seating import seating
from dantian.web import access
from dantian.web.access import AsGM, Seated
from dantian.web.page_routes import seen_by
from dantian.web.schemas import InvitationOut, Invited, Link, NewInvitation, Renaming
from dantian.web.services import Site
from dantian.web.settings import Settings

router = APIRouter(tags=["campaigns"])
pages = APIRouter(default_response_class=HTMLResponse, include_in_schema=False)

_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def _listed(invitation: Invitation) -> dict[str, Any]:
    return invitation._asdict() | invitation.seat._asdict()


@router.get("/campaigns/{campaign_id}/invitations", response_model=list[InvitationOut])
def invitations(visit: AsGM) -> Any:
    return list(map(_listed, visit.campaign.invitations()))


@router.post("/campaigns/{campaign_id}/invitations", status_code=201)
def invite(visit: AsGM, body: NewInvitation, site: Site) -> Invited:
    """A seat, with links that work until it is revoked."""
    given = body.name.strip()
    name = given or _named_for(visit.campaign, body.characters)
    invitation, token = visit.campaign.invite(
        body.role, name, body.characters, newcomer=body.newcomer or not given
    )
    return Invited(**_listed(invitation), token=token, links=links_for(site.settings, token))


def _named_for(campaign: Campaign, characters: list[str]) -> str:
    """Everyone sees a seat's name, so a hidden character lends it none."""
    cast = campaign.table().view().state.cast.values()
    hidden = {key(sheet.name) for sheet in cast if sheet.hidden == "everything"}
    return next(
        (name for name in characters if not (key(name) in hidden or passes_for_gm(name))), ""
    )


def links_for(settings: Settings, token: str) -> list[Link]:
    places: list[tuple[Any, str]] = [("near", url) for url in settings.nearby_urls()]
    places += [("far", settings.public_url)] if settings.public_url else []
    return [link(reach, url, token) for reach, url in [*places, ("here", settings.own_url)]]


def link(reach: Any, site: str, token: str) -> Link:
    # The token follows the #, which a browser sends to no server, so no log can hold it.
    url = f"{site}/join#{token}"
    qr = segno.make(url).svg_inline(omitsize=True, light="#fff", title="QR code")
    return Link(reach=reach, url=url, qr=qr)


@router.patch("/campaigns/{campaign_id}/invitations/{invitation_id}", status_code=204)
async def rename_seat(visit: AsGM, invitation_id: str, body: Renaming, site: Site) -> None:
    """The seat keeps its characters and its links."""
    await run_in_threadpool(visit.campaign.rename_seat, invitation_id, body.name)
    await site.hub.recheck(visit.campaign)


@router.delete("/campaigns/{campaign_id}/invitations/{invitation_id}", status_code=204)
async def revoke(visit: AsGM, invitation_id: str, site: Site) -> None:
    await run_in_threadpool(visit.campaign.revoke, invitation_id)
    await site.hub.recheck(visit.campaign)


@pages.get("/join")
def join() -> str:
    return render("join.html")


@pages.get("/t/{campaign_id}/invite")
def invite_page(visit: AsGM, site: Site) -> str:
    reach = {
        "near": site.settings.nearby_urls(),
        "far": site.settings.public_url,
        "port": site.settings.port,
    }
    context = seen_by(visit, visit.campaign.table())
    seats = seating(context["view"], visit.campaign.invitations())
    return render("invite.html", **context, **reach, seats=seats)


@pages.get("/t/{campaign_id}/parts/device")
def device(visit: Seated, request: Request, site: Site) -> str:
    """The link that this browser came in by, so that revoking it ends the seat on both."""
    token = request.cookies.get(access.SEAT_COOKIE + visit.campaign.id)
    if token is None or visit.invitation is None:
        raise HTTPException(404, "You are here as the owner. Invite yourself as a GM.")
    links = {each.reach: each for each in reversed(links_for(site.settings, token))}
    if request.url.hostname not in _THIS_COMPUTER:
        links["near"] = link("near", str(request.base_url).rstrip("/"), token)
    return render("parts/device.html", link=links.get("far") or links.get("near") or links["here"])
