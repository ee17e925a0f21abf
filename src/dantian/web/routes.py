"""The routes that need no server, which a device's own browser can serve too."""

from collections.abc import Sequence

from fastapi import APIRouter, FastAPI

from dantian.web import (
    api_campaigns,
    api_imports,
    api_journal,
    api_posts,
    api_table,
    api_tools,
    fairness_routes,
    forum_routes,
    live_routes,
    page_routes,
    part_routes,
    problems,
    seat_routes,
)
from dantian.web.guards import Guards
from dantian.web.schemas import FAILURES
from dantian.web.settings import Settings

_APIS = api_table, api_campaigns, api_imports, api_journal, api_posts, api_tools
_PAGES = page_routes, part_routes, live_routes, seat_routes, fairness_routes, forum_routes


def add_routes(
    app: FastAPI, settings: Settings, apis: Sequence[APIRouter], pages: Sequence[APIRouter]
) -> None:
    """The caller's own `apis` and `pages` come first, so one can stand in for a common route."""
    # The commonest request is tried first, and is spared FastAPI's dependencies.
    app.add_route("/t/{campaign_id}/lines", api_table.say_from_a_page, ["POST"])
    for api in (*apis, *(module.router for module in _APIS)):
        app.include_router(api, prefix="/api/v1", responses=FAILURES)
    for router in (*pages, *(module.router for module in _PAGES), api_journal.pages):
        app.include_router(router)
    for kind in problems.HANDLED:
        app.add_exception_handler(kind, problems.answer)
    app.add_middleware(Guards, settings=settings)
