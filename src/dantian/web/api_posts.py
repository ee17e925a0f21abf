"""The API for play by post: blocks to paste, transcripts and thread audits."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.responses import Response
from starlette.concurrency import run_in_threadpool

from dantian.core.seats import SPECTATOR
from dantian.pages.rendering import render
from dantian.posts import blocks
from dantian.posts.audit import Options, pairs
from dantian.posts.write.markup import Format
from dantian.web import jobs
from dantian.web.access import KNOWN, Bearer, Seated, is_owner
from dantian.web.services import TAKES_A_FILE, Site, Upload, download
from dantian.web.workers import THREADS

router = APIRouter(tags=["play by post"])


@router.get("/campaigns/{campaign_id}/block")
def block(
    visit: Seated,
    style: Format = Format.PLAIN,
    number: Annotated[int | None, Query(ge=1, le=10**12)] = None,
) -> dict[str, str]:
    """A line of the log, or else the state, to paste in a post. It holds nothing hidden."""
    table = visit.campaign.table()
    text = (
        blocks.post_block(table, number, style)
        if number
        else blocks.state_block(table.view(SPECTATOR), style)
    )
    if not text:
        raise HTTPException(404, "There is no such line, or none that everyone may read.")
    return {"text": text}


@router.get(
    "/campaigns/{campaign_id}/transcript",
    response_class=Response,
    responses={200: {"content": {"text/plain": {}}}},
)
def transcript(visit: Seated, style: Format = Format.PLAIN, public: bool = False) -> Response:
    """The whole log as this seat may read it, or if `public`, as anyone may."""
    seat = SPECTATOR if public else visit.seat
    text = blocks.transcript(visit.campaign.table(), seat, style, visit.campaign.name)
    return download(text, visit.campaign.name, "md" if style == "markdown" else "txt", "text/plain")


@router.get(
    "/campaigns/{campaign_id}/story",
    response_class=Response,
    responses={200: {"content": {"text/html": {}}}},
)
async def story(request: Request, visit: Seated, site: Site, secrets: bool = False) -> Response:
    """The whole story as one page: as a spectator reads it, or with this seat's `secrets`."""
    job = site.settings.db, visit.campaign.id, visit.seat if secrets else SPECTATOR
    text = await site.workers.run(request, THREADS, jobs.story, *job)
    return download(text, visit.campaign.name, "html", "text/html")


Texts = Annotated[list[str] | None, Query(max_length=200)]


async def _options(
    game: str = "", gm: Texts = None, player: Texts = None, pl: Texts = None
) -> Options:
    gms = tuple(filter(str.strip, gm or ()))
    return Options(game, gms, pairs(player or (), "Ren=player1"), pairs(pl or (), "player1=1500"))


Asked = Annotated[Options, Depends(_options)]


@router.post("/checks", dependencies=[KNOWN], openapi_extra=TAKES_A_FILE)
async def check(
    request: Request,
    bearer: Bearer,
    file: Upload,
    site: Site,
    options: Asked,
    campaign: str = "",
    accept: bool = False,
    html: bool = False,
) -> dict[str, Any]:
    """Audit a saved thread, with the options of `dantian check`. Only the owner can store it."""
    if campaign and not await run_in_threadpool(is_owner, request, bearer):
        raise HTTPException(403, "Only the owner can keep a thread as a campaign.")
    report, told = await site.workers.run(
        request, THREADS, jobs.check, site.settings.db, file, options, campaign, accept
    )
    markup = {"html": render("parts/report.html", report=report, told=told)} if html else {}
    return {**report.to_json(), "campaign": told, **markup}
