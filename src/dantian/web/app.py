"""The application, put together."""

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
from dantian.web import (
    api_campaigns,
    api_imports,
    api_invitations,
    api_journal,
    api_notices,
    api_posts,
    api_table,
    api_tools,
    fairness_routes,
    live_routes,
    page_routes,
    part_routes,
    problems,
    seat_routes,
)
from dantian.web.computer import ComputerSeat
from dantian.web.guards import Guards
from dantian.web.live import Hub
from dantian.web.schemas import FAILURES
from dantian.web.services import Services
from dantian.web.settings import Settings
from dantian.web.timekeeper import Timekeeper
from dantian.web.workers import Workers

_THREADS = 6


def create_app(store: Campaigns, settings: Settings) -> FastAPI:
    hub, ways = Hub(store, settings), Ways(store, settings.notify_hosts, settings.public_url)
    services = Services(settings, hub, Workers(), Courier(store, ways, hub.seen))
    computer = ComputerSeat(settings.db, hub, services.workers)
    hub.listeners.append(computer.wake)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # Python runs one thread at a time, so more would only take memory and turns.
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        duties = hub.poll(), Timekeeper(store, hub).run(), services.courier.run()
        tasks = [asyncio.create_task(duty) for duty in (*duties, computer.resume(store))]
        yield
        for task in tasks:
            task.cancel()
        computer.close()
        services.workers.close()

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
    app.state.store, app.state.services = store, services
    for api in (
        api_table,
        api_campaigns,
        api_imports,
        api_invitations,
        api_journal,
        api_notices,
        api_posts,
        api_tools,
    ):
        app.include_router(api.router, prefix="/api/v1", responses=FAILURES)
    app.include_router(page_routes.router)
    app.include_router(part_routes.router)
    app.include_router(live_routes.router)
    app.include_router(seat_routes.router)
    app.include_router(fairness_routes.router)
    app.include_router(api_journal.pages)
    app.include_router(api_notices.pages)
    # Windows' registry often calls these plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("dantian.pages", "static")]))
    for kind in problems.HANDLED:
        app.add_exception_handler(kind, problems.answer)
    app.add_middleware(Guards, settings=settings)
    return app
