"""The server's application, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio.to_thread
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from dantian import __version__
from dantian.campaigns import Campaigns
from dantian.notify.courier import Courier
from dantian.notify.ways import Ways
from dantian.web import api_invitations, api_notices
from dantian.web.computer import ComputerSeat
from dantian.web.live import Hub
from dantian.web.routes import add_routes
from dantian.web.services import Services
from dantian.web.settings import Settings
from dantian.web.timekeeper import Timekeeper
from dantian.web.workers import Workers

_THREADS = 6


def create_app(store: Campaigns, settings: Settings) -> FastAPI:
    hub, ways = Hub(store, settings), Ways(store, settings.notify_hosts, settings.public_url)
    services, courier = Services(settings, hub, Workers()), Courier(store, ways, hub.seen)
    computer = ComputerSeat(settings.db, hub, services.workers)
    hub.listeners.append(computer.wake)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # Python runs one thread at a time, so more would only take memory and turns.
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        duties = hub.poll(), Timekeeper(store, hub).run(), courier.run()
        tasks = [asyncio.create_task(duty) for duty in (*duties, computer.resume(store))]
        yield
        for task in tasks:
            task.cancel()
        computer.close()
        await services.workers.close()
        await hub.studio.close()

    app = FastAPI(
        title="Dantian",
        summary="A referee for martial-arts role-play. Send a token as a bearer.",
        version=__version__,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own pages load scripts from elsewhere
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.store, app.state.services, app.state.courier = store, services, courier
    own = api_invitations, api_notices
    add_routes(app, settings, [each.router for each in own], [each.pages for each in own])
    # Windows' registry often calls these plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("dantian.pages", "static")]))
    return app
