"""Descriptions, portraits and notes: their API, and their pages."""

from typing import Annotated, Any
from zlib import crc32

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from dantian.campaigns.journal import Audience, Journal
from dantian.core import limits
from dantian.pages import faces
from dantian.pages.rendering import render
from dantian.web import jobs
from dantian.web.access import Seated, Visit
from dantian.web.page_routes import seen_by
from dantian.web.services import TAKES_A_FILE, Upload, services_of

router = APIRouter(prefix="/campaigns/{campaign_id}", tags=["journal"])
pages = APIRouter(
    prefix="/t/{campaign_id}", default_response_class=HTMLResponse, include_in_schema=False
)


def _journal(visit: Seated) -> Journal:
    return visit.campaign.journal(visit.seat)


Opened = Annotated[Journal, Depends(_journal)]
Name = Annotated[str, Query(max_length=limits.NAME, description="A character's.")]


class Description(BaseModel):
    text: str = Field(description="Markdown.")


class NoteIn(Description):
    title: str = ""
    audience: Audience
    character: str | None = Field(None, description="Whom a new note is about, if anyone.")
    revision: int = Field(0, description="The one that is rewritten, or 0 for a new note.")


class NoteOut(NoteIn):
    id: str
    author: str
    written: str


class JournalOut(BaseModel):
    descriptions: dict[str, str]
    notes: list[NoteOut]


@router.get("/journal", response_model=JournalOut)
def read_journal(journal: Opened) -> Any:
    """The descriptions and notes that this seat may read."""
    return journal.to_json()


@router.put("/description", status_code=204)
def describe(journal: Opened, name: Name, body: Description) -> None:
    journal.describe(name, body.text)


@router.get("/portrait", response_class=Response, responses={200: {"content": {"image/webp": {}}}})
def portrait(journal: Opened, name: Name) -> Response:
    if picture := journal.portrait(journal.character(name).name):
        return Response(picture, media_type="image/webp")
    raise HTTPException(404, "That character has no portrait.")


@router.put("/portrait", status_code=204, openapi_extra=TAKES_A_FILE)
async def set_portrait(visit: Seated, name: Name, file: Upload, request: Request) -> None:
    """The picture is cut to a small square."""
    await _portray(request, visit, name, file)


@router.delete("/portrait", status_code=204)
async def remove_portrait(visit: Seated, name: Name, request: Request) -> None:
    await _portray(request, visit, name, None)


async def _portray(request: Request, visit: Visit, name: str, picture: bytes | None) -> None:
    site = services_of(request)
    job = site.settings.db, visit.campaign.id, visit.seat, name, picture
    character = await site.workers.run(request, visit.lane, jobs.portray, *job)
    site.hub.portrayed(visit.campaign, character)


@router.put("/notes/{note_id}", response_model=NoteOut)
def write_note(journal: Opened, note_id: str, body: NoteIn) -> Any:
    """Add a note, under a random id of your own, or rewrite one."""
    return journal.told(journal.write(note_id, **dict(body)))


@router.delete("/notes/{note_id}", status_code=204)
def erase_note(journal: Opened, note_id: str) -> None:
    journal.erase(note_id)


@pages.get("/notes")
def notes_page(visit: Seated, journal: Opened) -> str:
    return render("notes.html", **seen_by(visit, visit.campaign.table()), journal=journal)


@pages.get("/parts/about")
def about(visit: Seated, journal: Opened, name: Name = "") -> str:
    sheet = journal.character(name) if name else None
    return render("parts/about.html", visit=visit, journal=journal, sheet=sheet)


@pages.get("/face")
def face(
    visit: Seated,
    journal: Opened,
    name: Name,
    line: Annotated[int, Query(ge=0, le=10**12)] = 0,
    if_none_match: Annotated[str, Header()] = "",
) -> Response:
    """A browser asks each time, since the character may have been hidden."""
    post = faces.post_at(visit.campaign.table(), visit.seat, line)
    picture, media_type = faces.face(journal, name, post)
    headers = {"ETag": f'"{crc32(picture)}"', "Cache-Control": "private, no-cache"}
    if if_none_match == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(picture, headers=headers, media_type=media_type)
