"""The API of one table: saying, looking and following."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated, Any

from fastapi import APIRouter, Header, HTTPException, Query, Request
from fastapi.responses import JSONResponse, Response
from fastapi.sse import EventSourceResponse, format_sse_event
from starlette.concurrency import run_in_threadpool

from dantian.core.game import AnyGame
from dantian.language.text import decode
from dantian.pages import changes, previews
from dantian.pages.rendering import render
from dantian.posts import forum
from dantian.table.ruling import Ruling
from dantian.table.table import Table
from dantian.web import access, jobs
from dantian.web.access import AsGM, Bearer, Seated, Visit
from dantian.web.live import Painter, Update
from dantian.web.schemas import Answer, LogPage, Previewed, Said, StateOut, Utterance
from dantian.web.seat_locks import SeatLock, lock_of
from dantian.web.services import TAKES_A_FILE, Site, Upload, services_of

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["table"])

Version = Annotated[int, Query(ge=0, le=10**12)]


def answer(game: AnyGame | None, ruling: Ruling, html: bool) -> JSONResponse:
    markup = {"html": render("parts/answer.html", ruling=ruling, game=game)} if html else {}
    return JSONResponse({"ruling": ruling.to_json(), **markup})


@router.get("", response_model=StateOut)
def state(visit: Seated) -> Any:
    """The table as this seat sees it."""
    campaign, seat = visit.campaign, visit.seat
    about = {"id": campaign.id, "name": campaign.name, "game": campaign.game.name}
    return {
        **about,
        "role": seat.role,
        "seat": seat.name,
        **changes.state_json(campaign.table(), seat),
    }


@router.post("/lines", response_model=Answer)
async def say(
    campaign_id: str, said: Said, request: Request, bearer: Bearer, html: bool = False
) -> Response:
    """Referee a line. When the answer comes, the line is stored."""
    return answer(*await _referee(campaign_id, said, request, bearer), html)


async def say_from_a_page(request: Request) -> Response:
    """The change will show the ruling, so there is `html` only for what the log does not keep."""
    try:
        said = Said.model_validate(await request.json())
    except (ValueError, RecursionError):
        raise HTTPException(422, "The request is malformed. Reload the page.") from None
    campaign_id, bearer = request.path_params["campaign_id"], await access.bearer_of(request)
    game, ruling = await _referee(campaign_id, said, request, bearer)
    is_shown = ruling.panels or (ruling.number is None and str(ruling))
    html = render("parts/answer.html", ruling=ruling, game=game) if is_shown else None
    return JSONResponse({"number": ruling.number, "html": html})


async def _referee(
    campaign_id: str, said: Said, request: Request, bearer: Bearer
) -> tuple[AnyGame, Ruling]:
    # This is the hot path, so the seat is found on the same trip to a thread as the line is played.
    def play() -> tuple[Visit, Table, str, Ruling | None]:
        visit = access.visit(campaign_id, request, bearer)
        campaign, seat = visit.campaign, visit.seat
        table = campaign.table(at_least=None if said.commands else 0)  # `play` checks for itself
        line = said.text(table, seat)
        if said.version in (None, table.version):  # else it is stale, or a repeat
            forum.guard_undo(campaign, table, line, seat, said.speaker)
        if table.only_looks(line, seat, speaker=said.speaker):
            return visit, table, line, None
        ruling = campaign.play(
            line,
            seat,
            request=said.request_id,
            version=said.version,
            speaker=said.speaker,
            narration=said.narration,
        )
        return visit, campaign.table(at_least=ruling.number or 0), line, ruling

    lock = await lock_of(campaign_id, request, bearer)
    visit, table, line, ruling = await lock.run(play)
    campaign, seat = visit.campaign, visit.seat
    site = services_of(request)
    site.hub.announce(campaign, table)
    if ruling is None:
        ruling, _ = await site.workers.run(
            request,
            visit.lane,
            jobs.preview,
            site.settings.db,
            campaign.id,
            line,
            seat,
            said.speaker,
        )
    return table.game, ruling


@router.post("/previews", response_model=Previewed)
async def preview(
    visit: Seated,
    said: Utterance,
    request: Request,
    site: Site,
    lock: SeatLock,
    odds: bool = True,
    html: bool = False,
    since: Annotated[int | None, Query(ge=0, le=10**12, include_in_schema=False)] = None,
) -> Response:
    """What a line would do, with its odds unless `odds=false`. Nothing changes."""
    seat, speaker = visit.seat, said.speaker

    def quickly() -> tuple[Table, str, Ruling | None]:
        table = visit.campaign.table()
        line = said.text(table, seat)
        forum.guard_undo(visit.campaign, table, line, seat, speaker)
        if odds or table.only_looks(line, seat, speaker=speaker):
            return table, line, None
        return table, line, table.preview(line, seat, speaker=speaker, odds=False)

    table, line, ruling = await lock.run(quickly)
    version = table.version
    if ruling is None:
        job = site.settings.db, visit.campaign.id, line, seat, speaker
        ruling, version = await site.workers.run(request, visit.lane, jobs.preview, *job)
    markup = {}
    if html:
        markup = await run_in_threadpool(previews.as_html, table, seat, ruling, speaker, since)
    return JSONResponse({"ruling": ruling.to_json(), "version": version, **markup})


@router.get("/options")
async def options(
    visit: Seated, lock: SeatLock, character: str | None = None, after: str = ""
) -> list[dict[str, Any]]:
    """A character's moves, or the GM's, as they would stand `after` the start of a line."""
    found = await lock.run(
        lambda: visit.campaign.table().options(character, visit.seat, after=after)
    )
    return [option.to_json() for option in found]


@router.get("/completions")
def completions(visit: Seated, text: str = "", speaker: str | None = None) -> list[dict[str, Any]]:
    """Ways to go on: each `word` replaces the text from the position `start`."""
    found = visit.campaign.table().complete(text, visit.seat, speaker=speaker)
    return [{"start": start, "word": word} for start, word in found[:50]]


@router.get("/log", response_model=LogPage)
def log(visit: Seated, after: Version = 0, limit: Annotated[int, Query(ge=1, le=500)] = 100) -> Any:
    """The rulings of up to `limit` lines. Those that are hidden from this seat are left out."""
    table = visit.campaign.table()
    rulings = [ruling.to_json() for ruling in table.log(visit.seat, after=after, limit=limit)]
    return {"rulings": rulings, "next": after + limit if after + limit < table.version else None}


# No generator route, which would frame a change once for each watcher and not once for all.
@router.get(
    "/events", response_class=Response, responses={200: {"content": {"text/event-stream": {}}}}
)
async def events(
    visit: Seated,
    site: Site,
    after: Annotated[int | None, Query(ge=0)] = None,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
    html: bool = False,
) -> Response:
    """Server-sent events. A `change` has the new `rulings` and the `state`; its id is a version."""
    site.hub.admit(visit)
    table = await run_in_threadpool(visit.campaign.table)
    start = next(n for n in (last_event_id, after, table.version) if n is not None)
    painter: Painter = changes.AsHtml(visit.campaign.id) if html else changes.as_json
    stream = site.hub.stream(visit, table, start, painter)
    return EventSourceResponse(_server_sent(stream), headers={"X-Accel-Buffering": "no"})


async def _server_sent(stream: AsyncGenerator[Update, None]) -> AsyncIterator[bytes]:
    async with aclosing(stream):
        async for name, data, version, *_ in stream:
            yield format_sse_event(event=name, data_str=data, id=str(version) if version else None)


@router.post("/roster", response_model=Answer, openapi_extra=TAKES_A_FILE)
def import_roster(visit: AsGM, file: Upload, request_id: str = "", html: bool = False) -> Response:
    """Add the characters of a CSV, TSV or xlsx file, all or none."""
    ruling = visit.campaign.import_roster(file, visit.seat, request=request_id)
    return answer(visit.campaign.game, ruling, html)


@router.post("/packs", response_model=Answer, openapi_extra=TAKES_A_FILE)
def load_pack(visit: AsGM, file: Upload, request_id: str = "", html: bool = False) -> Response:
    """Take house rules and techniques from a TOML pack, all or none."""
    ruling = visit.campaign.load_pack(decode(file), visit.seat, request=request_id)
    return answer(visit.campaign.game, ruling, html)
