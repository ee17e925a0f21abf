"""The API of campaigns as wholes: making them, their files, and who may come in."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from dantian.campaigns import Campaign
from dantian.core.names import key
from dantian.core.registry import load_game
from dantian.language.text import decode
from dantian.pages.first_questions import first_questions
from dantian.table.bots import practice
from dantian.table.script import example_lines
from dantian.web import access
from dantian.web.access import AsOwner, Seated
from dantian.web.schemas import (
    CampaignOut,
    NewCampaign,
    Renaming,
    Token,
)
from dantian.web.services import TAKES_A_FILE, Site, Upload, download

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
        page += "/story" if invitation.seat.role == "spectator" else ""
    elif access.is_owner_token(store, body.token):
        cookie, page = access.OWNER_COOKIE, "/"
    else:
        raise access.failed_link(store, body.token)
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
    if body.practice and (body.example or body.answers):
        raise HTTPException(422, "A practice sets its own scene and rules. Ask for it alone.")
    usual = game.title + (" practice" if body.practice else " example" if body.example else "")
    known = {key(a.label): a.line for question in first_questions(game) for a in question.answers}
    if not known.keys() >= set(map(key, body.answers)):
        raise HTTPException(422, f"{game.title} takes these answers: {', '.join(known)}.")
    lines = [known[key(answer)] for answer in body.answers]
    lines += practice.setup(game, body.practice) if body.practice else ()
    lines += example_lines(game) if body.example else ()
    name = body.name.strip() or store.unused_name(usual)
    campaign = store.create(name, game.name, request=body.request_id)
    with campaign.batch() as batch:
        if batch.table().version == 1:  # or else this request is a repeat
            for line in lines:
                batch.play(line, seed=1 if body.example else None)
    return _about(campaign)


@router.post("/imports", status_code=201, openapi_extra=TAKES_A_FILE)
def import_campaign(
    store: AsOwner, file: Upload, name: str = "", request_id: str = ""
) -> CampaignOut:
    """Make a new campaign from a GM's export. It never overwrites one."""
    return _about(store.import_campaign(decode(file), name.strip() or None, request=request_id))


@router.patch("/campaigns/{campaign_id}")
async def rename(store: AsOwner, campaign_id: str, body: Renaming, site: Site) -> CampaignOut:
    campaign = await run_in_threadpool(lambda: store.rename(store.by_id(campaign_id), body.name))
    await site.hub.recheck(campaign)
    return _about(campaign)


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
