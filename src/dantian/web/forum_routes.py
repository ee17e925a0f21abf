"""What the pages ask for a fight that is played on a forum."""

from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse

from dantian.pages.rendering import render
from dantian.posts import forum
from dantian.posts.write.markup import Format
from dantian.web import jobs
from dantian.web.access import AsGM, AsOwner
from dantian.web.api_posts import Asked
from dantian.web.page_routes import seen_by
from dantian.web.services import Site, Upload
from dantian.web.workers import THREADS

router = APIRouter(include_in_schema=False)


@router.post("/threads")
async def begin(
    _: AsOwner, thread: Upload, options: Asked, request: Request, site: Site
) -> dict[str, str | None]:
    job = site.settings.db, thread, options
    kept, id_ = await site.workers.run(request, THREADS, jobs.begin_following, *job)
    return {"id": id_, "told": kept.told}


@router.get("/t/{campaign_id}/parts/thread", response_class=HTMLResponse)
def thread(visit: AsGM) -> str:
    table, note = visit.campaign.table(), forum.following(visit.campaign) or forum.Following()
    context = seen_by(visit, table)
    return render("parts/thread.html", **context, note=note, unposted=forum.unposted(table, note))


@router.put("/t/{campaign_id}/thread/character", status_code=204)
def pick(visit: AsGM, name: Annotated[str, Body(embed=True)]) -> None:
    forum.pick(visit.campaign, name)


@router.post("/t/{campaign_id}/thread/copies")
def copy(visit: AsGM, style: Format) -> dict[str, str]:
    return {"text": forum.copy(visit.campaign, style)}


@router.delete("/t/{campaign_id}/thread/copies", status_code=204)
def withdraw(visit: AsGM) -> None:
    forum.withdraw(visit.campaign)


@router.post("/t/{campaign_id}/thread/posts")
async def paste(
    visit: AsGM, posts: Upload, request: Request, site: Site, accept: bool = False
) -> dict[str, object]:
    job = site.settings.db, visit.campaign.id, posts, accept
    report, stored, told = await site.workers.run(request, THREADS, jobs.paste, *job)
    html = render("parts/report.html", report=report._replace(standing=()), told=told)
    to_read = any(finding.kind in ("override", "unverified") for finding in report.findings)
    is_done = bool(stored) and (accept or not (report.faults or to_read))
    done = is_done and (report.verdict if report.checked else told)
    return {"html": html, "done": done, "has_faults": bool(report.faults)}
