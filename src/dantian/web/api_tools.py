"""The API that needs no campaign: games, their commands and rules, odds, and trial tables."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response

from dantian import calculator
from dantian.campaigns import StoreError
from dantian.core.game import AnyGame
from dantian.core.model import Model
from dantian.core.registry import game_names, load_game
from dantian.language.cursor import Scope
from dantian.table.commands.reference import rulebook
from dantian.table.grammar import grammar_of
from dantian.table.options import inputs_of
from dantian.table.ruling import Ruling
from dantian.web import jobs
from dantian.web.access import store_of
from dantian.web.api_table import answer
from dantian.web.schemas import Answer, Trial, TypedCommand
from dantian.web.services import Site
from dantian.web.workers import STRANGERS

router = APIRouter(tags=["tools"])

_JSON_TYPES = {
    "flag": ["boolean"],
    "number": ["integer", "string"],
    "amount": ["integer", "string"],
    "dice": ["integer", "string"],
}


def game_called(name: str) -> AnyGame:
    if name not in game_names():
        raise HTTPException(
            404, f"There is no such game here. There are: {', '.join(game_names())}."
        )
    return load_game(name)


def _schema(model: Any) -> dict[str, Any]:
    """The JSON schema of a typed command. Each value is written as it would be in a line."""
    declared: type[Model] = model
    fields = inputs_of(declared, Scope())
    properties: dict[str, Any] = {"verb": {"const": model.verb}}
    for field in fields:
        one: dict[str, Any] = {"type": _JSON_TYPES.get(field.widget, ["string"])}
        if field.widget == "choice":
            one["examples"] = field.choices
        properties[field.name] = {
            **({"type": "array", "items": one} if field.many else one),
            "description": field.help,
        }
    required = ["verb", *(field.name for field in fields if field.required)]
    return {
        "description": model.__doc__,
        "type": "object",
        "properties": properties,
        "required": required,
    }


@router.get("/health")
def health(request: Request) -> dict[str, str]:
    """For a proxy or a monitor: whether the server and its database answer."""
    try:
        store_of(request).notes.get("health")
    except StoreError:  # its words would tell a stranger where the database is
        raise HTTPException(503, "The database does not answer.") from None
    return {"status": "ok"}


@router.get("/games")
def games() -> list[dict[str, str]]:
    return [
        {"name": g.name, "title": g.title, "summary": g.summary}
        for g in map(load_game, game_names())
    ]


@router.get("/games/{game}/commands")
def commands(game: str) -> list[dict[str, Any]]:
    """Each command, who says it, and the JSON schema of its typed form."""
    return [
        {"verb": c.verb, "by": c.by, "schema": _schema(c)}
        for c in grammar_of(game_called(game)).commands
    ]


@router.get("/games/{game}/rules")
def rules(game: str) -> list[dict[str, str]]:
    return [rule._asdict() for _, section in rulebook(game_called(game)) for rule in section]


@router.post("/games/{game}/previews", response_model=Answer)
async def try_out(
    game: str, trial: Trial, request: Request, site: Site, html: bool = False
) -> Response:
    """Preview a line at a table that is never stored, as the spell builder does."""
    found = game_called(game)
    return answer(
        found, await site.workers.run(request, STRANGERS, jobs.try_out, game, trial), html
    )


@router.get("/odds")
def questions() -> list[dict[str, Any]]:
    """The questions of odds, each as a JSON schema."""
    return list(map(_schema, calculator.QUESTIONS.values()))


@router.post("/odds", response_model=Answer)
async def odds(
    question: TypedCommand, request: Request, site: Site, html: bool = False
) -> JSONResponse:
    """Work out one question exactly."""
    if question.verb not in calculator.QUESTIONS:
        raise HTTPException(422, f"Ask one of: {', '.join(calculator.QUESTIONS)}.")
    return answer(
        None,
        Ruling(
            panels=await site.workers.run(
                request, STRANGERS, jobs.calculate, question.verb, question.cells()
            )
        ),
        html,
    )
