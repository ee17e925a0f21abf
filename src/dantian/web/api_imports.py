"""What a file would do if it were imported. Nothing is saved."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from dantian.campaigns import imports
from dantian.campaigns.labels import clean_name
from dantian.files import rosters
from dantian.files.spreadsheets import read_grids
from dantian.language.text import decode
from dantian.web.access import AsGM, AsOwner
from dantian.web.api_table import answer
from dantian.web.schemas import Answer
from dantian.web.services import TAKES_A_FILE, Upload

router = APIRouter(tags=["previews of files"])


class ExportOut(BaseModel):
    name: str
    free_name: str = Field(description="Its name, with a number if another campaign has that one.")
    title: str = Field(description="Of its game.")
    lines: int
    seats: int


@router.post("/imports/preview", openapi_extra=TAKES_A_FILE)
def preview_import(store: AsOwner, file: Upload) -> ExportOut:
    """What an export holds. Its lines are checked when it is imported."""
    export, game = imports.read(decode(file))
    name = clean_name(export.name, "A campaign")
    return ExportOut(
        name=name,
        free_name=store.unused_name(name),
        title=game.title,
        lines=len(export.log),
        seats=len(export.seats),
    )


@router.post(
    "/campaigns/{campaign_id}/roster/preview", response_model=Answer, openapi_extra=TAKES_A_FILE
)
def preview_roster(visit: AsGM, file: Upload, html: bool = False) -> Response:
    """Who would join, and what would be left out."""
    ruling = rosters.bring_in(visit.campaign.rehearsal(), read_grids(file), visit.seat)
    return answer(visit.campaign.game, ruling._replace(number=None), html)


@router.post(
    "/campaigns/{campaign_id}/packs/preview", response_model=Answer, openapi_extra=TAKES_A_FILE
)
def preview_pack(visit: AsGM, file: Upload, html: bool = False) -> Response:
    """What a pack would set and define."""
    ruling = visit.campaign.rehearsal().load_pack(decode(file), visit.seat)
    return answer(visit.campaign.game, ruling._replace(number=None), html)
