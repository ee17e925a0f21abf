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
from dantian.pages.moves import MovesPanel, Wish
from dantian.table.table import Table
from dantian.web import access
from dantian.web.access import Seated, Visit
from dantian.web.live import Hub, MovesAt, Update, no_moves
from dantian.web.part_routes import moves_panel
from dantian.web.services import Site, services_of

router = APIRouter(prefix="/t/{campaign_id}", include_in_schema=False)

_FIRST_WORD_SECONDS = 10


class _Message(BaseModel):
    """What a page sends: the version that it shows, or whose moves it wants with each change."""

    after: int = Field(default=0, ge=0)
    who: str | None = Field(default=None, max_length=limits.NAME)
    follow: bool = False
    folds: bool = False


def _framed(event: Update) -> str:
    requests = json.dumps(dict(event.requests)) if event.requests else "{}"
    more = f',"moves":{event.moves}' if event.moves else ""
    return f'{{"event":"{event.name}","data":{event.data},"requests":{requests}{more}}}'


async def _events(
    hub: Hub, visit: Visit, after: int, moves_at: MovesAt = no_moves, *, waits: bool
) -> AsyncGenerator[Update, None]:
    table = await run_in_threadpool(visit.campaign.table)
    return hub.stream(visit, table, after, AsHtml(visit.campaign.id), moves_at, waits=waits)


@router.get("/changes")
async def poll(visit: Seated, site: Site, after: Annotated[int, Query(ge=0)] = 0) -> Response:
    site.hub.shown(visit, after)
    events = await _events(site.hub, visit, after, waits=False)
    listed = ",".join([_framed(event) async for event in events])
    return Response(f"[{listed}]", media_type="application/json")


async def live(socket: WebSocket) -> None:
    """If it fails it only closes. The page then polls, and is told what is wrong."""
    hub = services_of(socket).hub
    with suppress(HTTPException, StoreError, ValidationError, TimeoutError, WebSocketDisconnect):
        visit = await run_in_threadpool(
            access.visit, socket.path_params["campaign_id"], socket, None
        )
        hub.admit(visit)
        await socket.accept()
        page = _Page(socket, hub, visit)
        after = await asyncio.wait_for(page.hear(), _FIRST_WORD_SECONDS)
        both = [asyncio.create_task(job) for job in (page.tell(after), page.listen())]
        try:
            done, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in both:
                task.cancel()
        for task in done:
            task.result()
    with suppress(RuntimeError, WebSocketDisconnect):  # it is closed already
        await socket.close()


# Not FastAPI's own kind of route, which keeps 5 KB more for each page.
router.add_websocket_route("/t/{campaign_id}/live", live)


class _Page:
    def __init__(self, socket: WebSocket, hub: Hub, visit: Visit) -> None:
        self._socket, self._hub, self._visit = socket, hub, visit
        self._wish = _Message()

    async def hear(self) -> int:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        said = _Message.model_validate_json(message.get("text") or "")
        self._hub.shown(self._visit, said.after)
        if "who" in said.model_fields_set:
            self._wish = said
        return said.after

    async def listen(self) -> None:
        while True:
            await self.hear()

    async def tell(self, after: int) -> None:
        events = await _events(self._hub, self._visit, after, self._moves, waits=True)
        async with aclosing(events):
            async for event in events:
                await self._socket.send_text(_framed(event))
                del event  # or each page would keep its last moves

    async def _moves(self, table: Table) -> str:
        wish = self._wish
        if (who := wish.who) is None:
            return ""

        def prepare() -> MovesPanel:
            panel = moves_panel(self._visit, table, Wish(who, wish.follow, wish.folds))
            wish.who = panel.name or ""  # as the page will ask next
            return panel

        asked, answer = wish.model_dump_json(exclude={"after"}), "null"
        with suppress(Refusal):  # the page then asks for them, and is told why
            answer = await self._hub.studio.draw(table, prepare)
        return f'{{"asked":{asked},"answer":{answer}}}'
