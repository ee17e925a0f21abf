"""Pieces of HTML that the table's page asks for."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import HTMLResponse, JSONResponse

from dantian.core.refusal import Refusal
from dantian.core.seats import Seat
from dantian.language.cursor import Scope
from dantian.language.lines import known_name
from dantian.pages import changes, command_forms
from dantian.pages.library import cards
from dantian.pages.moves import MovesPanel, Wish, in_focus
from dantian.pages.rendering import render
from dantian.table.commands.house_rules import settings
from dantian.table.commands.reference import summary
from dantian.table.commands.whole_lines import Amend, WholeLine
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.options import inputs_of
from dantian.table.record import Record
from dantian.table.table import Table
from dantian.web.access import AsGM, Seated, Visit
from dantian.web.page_routes import seen_by
from dantian.web.seat_locks import SeatLock

router = APIRouter(
    prefix="/t/{campaign_id}/parts", default_response_class=HTMLResponse, include_in_schema=False
)


@router.get("/moves", response_class=JSONResponse)
async def moves(
    visit: Seated,
    lock: SeatLock,
    who: str = "",
    follow: bool = False,
    folds: bool = False,
    after: str = "",
) -> dict[str, object]:
    wish = Wish(who, follow, folds, after)
    return await lock.run(lambda: moves_panel(visit, visit.campaign.table(), wish)())


def moves_panel(visit: Visit, table: Table, wish: Wish) -> MovesPanel:
    return MovesPanel(visit.campaign.id, table, visit.seat, wish, is_owner=not visit.invitation)


@router.get("/log")
def log(visit: Seated, before: Annotated[int | None, Query(ge=0, le=10**12)] = None) -> str:
    table = visit.campaign.table()
    end = table.version if before is None else before
    start = max(0, end - changes.PAGE)
    rulings = [post.ruling for post in table.posts(visit.seat, start, end - start)]
    return render("parts/log.html", **seen_by(visit, table), rulings=rulings, earlier=start)


@router.get("/chapters")
def chapters(visit: Seated) -> str:
    table = visit.campaign.table()
    return render("parts/chapters.html", visit=visit, chapters=table.chapters())


@router.get("/sheet")
def sheet(visit: Seated, name: str) -> str:
    context = seen_by(visit, visit.campaign.table())
    view = context["view"]
    return render(
        "parts/sheet.html",
        **context,
        sheet=view.named(known_name(name, Scope(scope_of(view).names))),
    )


@router.get("/form")
def form(visit: Seated, verb: str, who: str = "", edit: str = "") -> str:
    """The form of any command. With `edit`, that of the definition of that name."""
    context = seen_by(visit, visit.campaign.table())
    view, picture, taken = context["view"], dict[str, object](), list[str]()
    command = grammar_of(view.game).command(verb, named=bool(who) or verb == "join")
    if command.verb == "join":
        option = command_forms.newcomer(view)
    elif command.verb in view.game.definitions and not who:
        option = command_forms.definition(view, command.verb, edit)
        shelf = view.state.library.get(command.verb, {})
        taken = [] if edit else [definition.name for definition in shelf.values()]
    else:
        character = view.known(known_name(who, scope_of(view))) if who else None
        picture = view.game.picture(view, character) if character else {}
        option = command_forms.form(view, character and character.name, command)
    return render("parts/form.html", **context, option=option, picture=picture, taken=taken)


@router.get("/commands")
def commands(visit: Seated, who: str = "") -> str:
    context = seen_by(visit, visit.campaign.table())
    theirs = [
        (command.verb, summary(command))
        for command in grammar_of(context["game"]).commands
        if command.by in ("anyone", "character" if who else "gm")
        and (command.looks or command.by == "character" or visit.seat.role == "gm")
        and not issubclass(command, WholeLine)
        and command.verb != "join"
    ]
    return render("parts/commands.html", **context, commands=theirs, who=who)


@router.get("/house-rules")
def house_rules(visit: AsGM) -> str:
    context = seen_by(visit, visit.campaign.table())
    rules = context["view"].state.rules
    inputs = (
        field._replace(name="value", required=True, help="")
        for field in inputs_of(rules, Scope(), defaults=True)
    )
    return render(
        "parts/house-rules.html",
        **context,
        settings=list(zip(settings(rules), inputs, strict=True)),
    )


@router.get("/library")
def library(visit: Seated, who: str = "") -> str:
    table = visit.campaign.table()
    context = seen_by(visit, table)
    speakers = dict.fromkeys([in_focus(context["view"], Wish(who)), None])
    options = [option for name in speakers for option in table.options(name, visit.seat)]
    return render(
        "parts/library.html", **context, cards=cards(context["view"], options), picture={}
    )


def _may_say(table: Table, seat: Seat, line: str) -> bool:
    try:
        table.preview(line, seat)
    except Refusal:
        return False
    return True


def _wording(record: Record) -> str:
    """What stands in the line's place now. A pack or a roster has no one wording."""
    if record.kind == "amend" and record.lines:
        view = record.before
        amend = grammar_of(view.game).read(record.lines[0], scope_of(view)).commands[0]
        return amend.to if isinstance(amend, Amend) else ""
    return record.lines[0] if len(record.lines) == 1 else ""


@router.get("/entry")
def entry(visit: Seated, number: Annotated[int, Query(ge=1, le=10**12)]) -> str:
    table = visit.campaign.table()
    for record in table.posts(visit.seat, number - 1, 1):
        return render(
            "parts/entry.html",
            **seen_by(visit, table),
            ruling=record.ruling,
            may_veto=not record.ruling.undone
            and _may_say(table, visit.seat, f"veto line {number}"),
            may_edit=record.ruling.narration
            and _may_say(table, visit.seat, f"edit line {number} to this"),
            is_talk=record.kind == "talk",
            wording=_wording(record),
        )
    raise HTTPException(404, "There is no such line.")
