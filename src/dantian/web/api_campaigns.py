"""The API of campaigns as wholes: making them, their files, and who may come in."""

from typing import Any

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool

from dantian.campaigns import Campaign, Invitation
from dantian.core.names import key
from dantian.core.registry import load_game
from dantian.language.text import decode
from dantian.table.script import example_lines
from dantian.web import access
from dantian.web.access import AsGM, AsOwner, Seated
from dantian.web.schemas import (
    CampaignOut,
    InvitationOut,
    Invited,
    Link,
    NewCampaign,
    NewInvitation,
    Renaming,
    Token,
)
from dantian.web.services import TAKES_A_FILE, Site, Upload, download
from dantian.web.settings import Settings

router = APIRouter(tags=["campaigns"])

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


def _about(campaign: Campaign) -> CampaignOut:
    return CampaignOut(id=campaign.id, name=campaign.name, game=campaign.game.name)


@router.post("/session")
def open_session(body: Token, request: Request, response: Response) -> dict[str, str]:
    """Exchange an invitation's or the owner's token for a cookie. Programs send it as a bearer."""
    store = access.store_of(request)
    if invitation := store.seat_for(body.token):
        cookie, page = access.SEAT_COOKIE + invitation.campaign, f"/t/{invitation.campaign}"
    elif access.is_owner_token(store, body.token):
        cookie, page = access.OWNER_COOKIE, "/"
    else:
        raise HTTPException(
            401,
            "This link was revoked, or is incomplete. Ask the GM for a new one.",
            {"WWW-Authenticate": "Bearer"},
        )
    # Phones on the same Wi-Fi come over plain HTTP, where a Secure cookie would be dropped.
    secure = request.headers.get("origin", "").startswith("https:")
    response.set_cookie(cookie, body.token, _COOKIE_SECONDS, httponly=True, secure=secure)
    return {"page": page}


@router.delete("/campaigns/{campaign_id}/session", status_code=204)
def leave(visit: Seated, response: Response) -> None:
    """Forget this browser's seat. Its link still works."""
    response.delete_cookie(access.SEAT_COOKIE + visit.campaign.id)


@router.get("/campaigns", response_model=list[CampaignOut])
def list_campaigns(store: AsOwner) -> Any:
    return [summary._asdict() for summary in store.list()]


@router.post("/campaigns", status_code=201)
def create(store: AsOwner, body: NewCampaign) -> CampaignOut:
    game = load_game(body.game)
    usual = f"{game.title} example" if body.example else game.title
    answers = game.first_question.answers if game.first_question else ()
    lines = [answer.line for answer in answers if key(answer.label) == key(body.answer)]
    if body.answer and not lines:
        labels = ", ".join(answer.label for answer in answers) or "none"
        raise HTTPException(422, f"{game.title} takes no such answer. It takes: {labels}.")
    name = body.name.strip() or store.unused_name(usual)
    campaign = store.create(name, game.name, request=body.request_id)
    with campaign.batch() as batch:
        if batch.table().version == 1:  # or else this request is a repeat
            for line in [*lines, *(example_lines(game) if body.example else ())]:
                batch.play(line, seed=1)
    return _about(campaign)


@router.post("/imports", status_code=201, openapi_extra=TAKES_A_FILE)
def import_campaign(
    store: AsOwner, file: Upload, name: str = "", request_id: str = ""
) -> CampaignOut:
    """Make a new campaign from a GM's export. It never overwrites one."""
    return _about(store.import_campaign(decode(file), name.strip() or None, request=request_id))


@router.patch("/campaigns/{campaign_id}")
def rename(store: AsOwner, campaign_id: str, body: Renaming) -> CampaignOut:
    return _about(store.rename(store.by_id(campaign_id), body.name))


@router.delete("/campaigns/{campaign_id}", status_code=204)
def delete(store: AsOwner, campaign_id: str) -> None:
    store.delete(store.by_id(campaign_id))


@router.get("/campaigns/{campaign_id}/export")
def export(visit: Seated) -> Response:
    """The campaign as JSON. Only the GM's is complete and can be imported."""
    return download(
        visit.campaign.export(visit.seat), visit.campaign.name, "json", "application/json"
    )


@router.get(
    "/campaigns/{campaign_id}/roster",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
def roster(visit: Seated) -> Response:
    return download(visit.campaign.roster_csv(visit.seat), visit.campaign.name, "csv", "text/csv")


def _listed(invitation: Invitation) -> dict[str, Any]:
    return {"id": invitation.id, "usable": invitation.usable, **invitation.seat._asdict()}


@router.get("/campaigns/{campaign_id}/invitations", response_model=list[InvitationOut])
def invitations(visit: AsGM) -> Any:
    return list(map(_listed, visit.campaign.invitations()))


@router.post("/campaigns/{campaign_id}/invitations", status_code=201)
def invite(visit: AsGM, body: NewInvitation, site: Site) -> Invited:
    """A seat, with links that work until it is revoked."""
    name = body.name.strip() or next(iter(body.characters), "")
    invitation, token = visit.campaign.invite(body.role, name, body.characters)
    return Invited(**_listed(invitation), token=token, links=_links(site.settings, token))


def _links(settings: Settings, token: str) -> list[Link]:
    places: list[tuple[Any, str]] = [("near", url) for url in settings.nearby_urls()]
    places += [("far", settings.public_url)] if settings.public_url else []
    # The token follows the #, which a browser sends to no server, so no log can hold it.
    links: list[tuple[Any, str]] = [
        (reach, f"{url}/join#{token}") for reach, url in [*places, ("here", settings.own_url)]
    ]
    return [
        Link(
            reach=reach,
            url=url,
            qr=segno.make(url).svg_inline(omitsize=True, light="#fff", title="QR code"),
        )
        for reach, url in links
    ]


@router.delete("/campaigns/{campaign_id}/invitations/{invitation_id}", status_code=204)
async def revoke(visit: AsGM, invitation_id: str, site: Site) -> None:
    await run_in_threadpool(visit.campaign.revoke, invitation_id)
    site.hub.revoke(visit.campaign, invitation_id)
