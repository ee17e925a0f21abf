"""Notifications and the public mirror: their API, and their page."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from dantian.campaigns.sql.outbox import MIRROR, OWNER, Address
from dantian.notify.courier import Courier
from dantian.notify.ways import Way
from dantian.pages.rendering import render
from dantian.web.access import Seated, Visit

router = APIRouter(prefix="/campaigns/{campaign_id}/notifications/{whose}", tags=["notifications"])
pages = APIRouter(
    prefix="/t/{campaign_id}", default_response_class=HTMLResponse, include_in_schema=False
)


def _holder(visit: Visit, whose: str) -> str:
    if visit.seat.role == "spectator":
        raise HTTPException(403, "A spectator is never waited for. Ask the GM for a seat.")
    if whose == "mirror" and visit.seat.role != "gm":
        raise HTTPException(403, "Only the GM can do that.")
    return MIRROR if whose == "mirror" else visit.invitation or OWNER


async def _whose(visit: Seated, whose: Literal["mine", "mirror"]) -> str:
    return _holder(visit, whose)


async def _courier(request: Request) -> Courier:
    courier: Courier = request.app.state.courier
    return courier


Holder = Annotated[str, Depends(_whose)]
Carrying = Annotated[Courier, Depends(_courier)]


class Choice(BaseModel):
    way: Way = Field(description="The mirror's is always discord.")
    address: str = Field(max_length=2000, description="A webhook, a topic or a push endpoint.")
    keys: dict[Literal["p256dh", "auth"], Annotated[str, Field(max_length=200)]] = {}


class Chosen(BaseModel):
    """The address itself is never given back."""

    way: str | None
    trouble: str = Field("", description="Why nothing more is sent, or why a test failed.")


def _chosen(address: Address | None) -> Chosen:
    return Chosen(way=address and address.way, trouble=address.trouble if address else "")


@router.get("")
def read_notifications(visit: Seated, holder: Holder, courier: Carrying) -> Chosen:
    return _chosen(courier.address(visit.campaign, holder, visit.seat))


@router.put("", status_code=204)
def choose_notifications(visit: Seated, holder: Holder, courier: Carrying, body: Choice) -> None:
    """Choose how this seat is told, or where the public story is mirrored."""
    way: Way = "discord" if holder == MIRROR else body.way
    keys = {str(name): value for name, value in body.keys.items()}
    courier.choose(visit.campaign, holder, visit.seat, way, body.address, keys)


@router.delete("", status_code=204)
def end_notifications(visit: Seated, holder: Holder, courier: Carrying) -> None:
    courier.end(visit.campaign, holder, visit.seat)


@router.post("/test")
async def test_notifications(visit: Seated, holder: Holder, courier: Carrying) -> Chosen:
    address = await run_in_threadpool(courier.address, visit.campaign, holder, visit.seat)
    if address is None:
        raise HTTPException(404, "No way has been chosen. Choose one first.")
    return Chosen(way=address.way, trouble=await courier.test(visit.campaign, address))


@pages.get("/notifications")
def notifications_page(visit: Seated, courier: Carrying) -> str:
    kinds = ("mine", "mirror") if visit.seat.role == "gm" else ("mine",)
    chosen = {kind: read_notifications(visit, _holder(visit, kind), courier) for kind in kinds}
    return render("notifications.html", visit=visit, push_key=courier.ways.push_key, **chosen)
