"""Whole pages."""

from typing import Any, get_args

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, Response

from dantian.calculator import QUESTIONS
from dantian.core import limits
from dantian.core.registry import game_names, load_game
from dantian.core.rules import Mark
from dantian.core.state import Level
from dantian.language.cursor import Scope
from dantian.pages import changes, command_forms, reading
from dantian.pages.first_questions import first_questions
from dantian.pages.rendering import game_file, game_files, render
from dantian.pages.standing import standings
from dantian.posts.forum import following
from dantian.table.commands.reference import rulebook
from dantian.table.options import inputs_of
from dantian.table.table import Table
from dantian.web import access
from dantian.web.access import Seated, Visit
from dantian.web.api_tools import game_called

router = APIRouter(default_response_class=HTMLResponse, include_in_schema=False)

_MOST_UNREAD = 300
"""Lines that a table opens with. A link leads to any before them."""
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def seen_by(visit: Visit, table: Table) -> dict[str, Any]:
    """What every template of a table is given. The true state is not among it."""
    return {
        "visit": visit,
        "game": table.game,
        "view": table.view(visit.seat),
        "version": table.version,
        "face_of": changes.faces_of(visit.campaign.id),
    }


@router.get("/")
def home(request: Request) -> str:
    store, owner = access.store_of(request), access.is_owner(request)
    seats = access.seats_held(request)
    campaigns = [summary for summary in store.list() if owner or summary.id in seats]
    return render(
        "home.html",
        owner=owner,
        first_questions=first_questions,
        levels=get_args(Level),
        standings=standings(store, campaigns, seats),
        games=list(map(load_game, game_names())),
    )


@router.get("/t/{campaign_id}")
def table_page(visit: Seated) -> str:
    table = visit.campaign.table()
    context, read = seen_by(visit, table), visit.campaign.bookmarks.of(visit.seat)
    start = max(0, table.version - changes.PAGE)
    if read is not None:  # from a little before the first unread post
        start = max(min(start, read - 3), table.version - _MOST_UNREAD, 0)
    rulings = [post.ruling for post in table.posts(visit.seat, start, table.version - start)]
    view = context["view"]
    return render(
        "table.html",
        **context,
        rulings=rulings,
        earlier=start,
        read=read,
        prompts=view.prompts(),
        forum=following(visit.campaign) if visit.seat.role == "gm" else None,
        longest_post=limits.PROSE,
        sight=changes.sight(view),
    )


@router.get("/t/{campaign_id}/story")
def story_page(visit: Seated, line: int = 0) -> str:
    table = visit.campaign.table()
    return render("story.html", **seen_by(visit, table), **reading.page(table, visit.seat, line))


@router.get("/t/{campaign_id}/sheets")
def sheets_page(visit: Seated) -> str:
    return render("sheets.html", **seen_by(visit, visit.campaign.table()))


@router.get("/rules/{name}")
def rules_page(name: str) -> str:
    game = game_called(name)
    return render("rules.html", game=game, sections=rulebook(game), marks=list(Mark))


@router.get("/odds")
def odds_page() -> str:
    questions = [
        (verb, question, inputs_of(question(), Scope(), defaults=True))
        for verb, question in QUESTIONS.items()
    ]
    return render("odds.html", questions=questions, game=None)


@router.get("/builder/{name}")
def builder_page(name: str) -> str:
    """A game's own tool that needs no campaign, such as the spell builder."""
    game = game_called(name)
    if "builder.html" not in game_files(game):
        raise HTTPException(404, f"{game.title} has no builder.")
    table = Table(name)
    joining = command_forms.newcomer(table.view())
    table.play("Someone: join")
    picture = game.picture(table.view(), table.view().named("Someone"))
    return render(f"games/{name}/builder.html", game=game, joining=joining, picture=picture)


@router.get("/check")
def check_page(request: Request) -> str:
    return render("check.html", known=access.is_known(request), owner=access.is_owner(request))


@router.get("/static/games/{name}/{file}")
def game_asset(name: str, file: str) -> Response:
    media_type, text = _MEDIA_TYPES.get(file.rpartition(".")[2]), game_file(game_called(name), file)
    if media_type is None or text is None:
        raise HTTPException(404, "There is no such file.")
    return Response(text, media_type=media_type)
