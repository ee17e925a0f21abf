"""How a page follows its table: by a WebSocket, or by asking each second where none gets through.

Neither holds one of a browser's six connections, and a proxy that buffers cannot hold either back.
"""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError
from starlette.concurrency import run_in_threadpool

from dantian.campaigns import StoreError
from dantian.core import limits
from dantian.core.refusal import Refusal
from dantian.pages.changes import AsHtml
from dantian.pages.reading import AsStory
from dantian.table.table import Table
from dantian.web import access
from dantian.web.access import Seated, Visit
from dantian.web.live import Hub, Update, drawn
from dantian.web.part_routes import moves_panel
from dantian.web.services import Site, services_of

router = APIRouter(prefix="/t/{campaign_id}", include_in_schema=False)

_FIRST_WORD_SECONDS = 10


class _Wish(BaseModel):
    """What a page sends: the version that it shows, or whose moves it wants with each change."""

    after: int = Field(default=0, ge=0)
    who: str | None = Field(default=None, max_length=limits.NAME)
    follow: bool = False


def _framed(event: Update) -> str:
    requests = json.dumps(dict(event.requests)) if event.requests else "{}"
    return f'{{"event":"{event.name}","data":{event.data},"requests":{requests}}}'


async def _events(
    hub: Hub, visit: Visit, after: int, reading: bool, *, waits: bool
) -> AsyncGenerator[Update, None]:
    table = await run_in_threadpool(visit.campaign.table)
    painter = (AsStory if reading else AsHtml)(visit.campaign.id)
    return hub.stream(visit, table, after, painter, waits=waits)


@router.get("/changes")
async def poll(
    visit: Seated, site: Site, after: Annotated[int, Query(ge=0)] = 0, reading: bool = False
) -> Response:
    site.hub.shown(visit, after)
    events = await _events(site.hub, visit, after, reading, waits=False)
    listed = ",".join([_framed(event) async for event in events])
    return Response(f"[{listed}]", media_type="application/json")


@router.websocket("/live")
async def live(socket: WebSocket, campaign_id: str, reading: bool = False) -> None:
    """If it fails it only closes. The page then polls, and is told what is wrong."""
    hub = services_of(socket).hub
    with suppress(HTTPException, StoreError, ValidationError, TimeoutError, WebSocketDisconnect):
        visit = await run_in_threadpool(access.visit, campaign_id, socket, None)
        hub.admit(visit)
        await socket.accept()
        page = _Page(socket, hub, visit)
        after = await asyncio.wait_for(page.hear(), _FIRST_WORD_SECONDS)
        both = [asyncio.create_task(job) for job in (page.tell(after, reading), page.listen())]
        try:
            done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in both:
                task.cancel()
        for task in done:
            task.result()
    with suppress(RuntimeError, WebSocketDisconnect):  # it is closed already
        await socket.close()


class _Page:
    def __init__(self, socket: WebSocket, hub: Hub, visit: Visit) -> None:
        self._socket, self._hub, self._visit = socket, hub, visit
        self._wish = _Wish()

    async def hear(self) -> int:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        said = _Wish.model_validate_json(message.get("text") or "")
        self._hub.shown(self._visit, said.after)
        if "who" in said.model_fields_set:
            self._wish = said
        return said.after

    async def listen(self) -> None:
        while True:
            await self.hear()

    async def tell(self, after: int, reading: bool) -> None:
        events = await _events(self._hub, self._visit, after, reading, waits=True)
        async with aclosing(events):
            async for event in events:
                await self._socket.send_text(_framed(event))
                table = self._hub.table(self._visit.campaign.id)
                if table and event.version and self._wish.who is not None:
                    await self._send_moves(table)

    async def _send_moves(self, table: Table) -> None:
        wish, visit = self._wish, self._visit

        def draw() -> dict[str, object] | None:
            with suppress(Refusal):  # the page then asks for them, and is told why
                return moves_panel(visit, table, wish.who or "", wish.follow)
            return None

        asked, answer = {"who": wish.who, "follow": wish.follow}, await drawn(table, draw)
        if answer:
            wish.who = str(answer["who"])  # as the page will ask next
        data = json.dumps({"asked": asked, "answer": answer})
        await self._socket.send_text(_framed(Update("moves", data)))
