"""Files on a device: saving campaigns, since a browser may wipe its storage, and pictures."""

from datetime import UTC, datetime
from typing import NamedTuple

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from dantian.campaigns import Campaigns, Summary
from dantian.core.seats import GM
from dantian.pages.rendering import render
from dantian.web import api_campaigns
from dantian.web.access import AsOwner, Seated
from dantian.web.api_journal import Name, Opened
from dantian.web.services import Upload

router = APIRouter(prefix="/campaigns/{campaign_id}")
pages = APIRouter(default_response_class=HTMLResponse)

_NOTE = "device/saved/"


class Saved(NamedTuple):
    campaign: Summary
    when: datetime | None
    lines_since: int


def _saved(store: Campaigns, campaign: Summary) -> Saved:
    when, version = store.notes.get(_NOTE + campaign.id, (None, 0))
    return Saved(campaign, when and datetime.fromisoformat(when), campaign.version - version)


@pages.get("/parts/saved")
def saved(store: AsOwner) -> str:
    return render("parts/saved.html", campaigns=[_saved(store, each) for each in store.list()])


@router.get("/unsaved")
def unsaved(store: AsOwner, campaign_id: str) -> int:
    """How many lines are in no file."""
    return sum(_saved(store, each).lines_since for each in store.list() if each.id == campaign_id)


@router.get("/export")
def export(store: AsOwner, visit: Seated, whole: bool = False) -> Response:
    """With `whole` it is the GM's, whoever holds the device."""
    if whole or visit.seat.role == "gm":
        visit = visit._replace(seat=GM)
        now = datetime.now(UTC).isoformat()
        store.notes.put(_NOTE + visit.campaign.id, (now, visit.campaign.table().version))
    return api_campaigns.export(visit)


@router.put("/portrait", status_code=204)
def set_portrait(journal: Opened, name: Name, file: Upload) -> None:
    journal.set_drawn_portrait(name, file)


@router.delete("/portrait", status_code=204)
def remove_portrait(journal: Opened, name: Name) -> None:
    journal.set_drawn_portrait(name, None)
