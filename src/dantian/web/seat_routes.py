"""What a page asks for its own seat: its bookmark and its time."""

import time
from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse

from dantian.campaigns.deadlines import Deadlines
from dantian.language.forms import written
from dantian.pages.rendering import render
from dantian.table.ways_past import ways_past
from dantian.web import access
from dantian.web.access import Seated

router = APIRouter(
    prefix="/t/{campaign_id}/parts", default_response_class=HTMLResponse, include_in_schema=False
)


@router.post("/bookmark", status_code=204)
def bookmark(visit: Seated, number: Annotated[int, Body(embed=True, ge=0)]) -> None:
    version = visit.campaign.table(at_least=number).version
    visit.campaign.bookmarks.move(visit.seat, min(number, version))


@router.get("/waits")
def waits(visit: Seated, request: Request) -> str:
    """How long those have left whom this seat knows the table to wait for."""
    kept = Deadlines(access.store_of(request)).keep(visit.campaign)
    view, now = visit.campaign.table().view(visit.seat), time.time()
    rows = []
    for name in dict.fromkeys(filter(None, (prompt.character for prompt in view.prompts()))):
        sheet = view.named(name)
        wait = kept.by_character.get(sheet.id)
        if wait or sheet.away:
            is_the_gms_call = visit.seat.role == "gm" and (wait is None or wait.late)
            ways = list(map(written, ways_past(view, sheet))) if is_the_gms_call else []
            rows.append((sheet, wait, wait and round(wait.ends(kept.allowed) - now), ways))
    times = (wait.due(kept.allowed) for _, wait, *_ in rows if wait)
    again = min(filter(None, times), default=now) - now
    return render("parts/waits.html", rows=rows, again=again, seat=visit.seat)


@router.get("/away")
def away(visit: Seated) -> str:
    cast = visit.campaign.table().view(visit.seat).state.on_stage()
    return render("parts/away.html", mine=[sheet for sheet in cast if visit.seat.plays(sheet)])
