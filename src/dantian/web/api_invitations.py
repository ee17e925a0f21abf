"""The API of invitations: who may come in."""

from typing import Any

import segno
from anyio import from_thread
from fastapi import APIRouter

from dantian.campaigns import Campaign, Invitation
from dantian.core.names import key
from dantian.core.seats import passes_for_gm
from dantian.web.access import AsGM
from dantian.web.schemas import InvitationOut, Invited, Link, NewInvitation, Renaming
from dantian.web.services import Site
from dantian.web.settings import Settings

router = APIRouter(tags=["campaigns"])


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
def rename_seat(visit: AsGM, invitation_id: str, body: Renaming, site: Site) -> None:
    """The seat keeps its characters and its links."""
    visit.campaign.rename_seat(invitation_id, body.name)
    from_thread.run(site.hub.recheck, visit.campaign)


@router.delete("/campaigns/{campaign_id}/invitations/{invitation_id}", status_code=204)
def revoke(visit: AsGM, invitation_id: str, site: Site) -> None:
    visit.campaign.revoke(invitation_id)
    from_thread.run(site.hub.recheck, visit.campaign)
