"""`dantian check`: audit a saved thread."""

from __future__ import annotations

import json
import shutil
import sys
import textwrap
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli.inputs import REFUSED, WRONG_CALL, fail, read_bytes, read_text, refusal_ends
from dantian.cli.run import AsJson, Packs
from dantian.cli.store import Db, open_store
from dantian.language.text import printable

if TYPE_CHECKING:
    from dantian.posts.check.report import Report


def check(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="Text, Markdown, BBCode, a web page or DiscordChatExporter's JSON; - is standard "
            "input.",
        ),
    ],
    gms: Annotated[
        list[str] | None,
        typer.Option("--gm", metavar="AUTHOR", help="A GM. By default, whoever names the game."),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="CHARACTER=AUTHOR", help="Who plays a character."),
    ] = None,
    levels: Annotated[
        list[str] | None,
        typer.Option(
            "--pl",
            metavar="AUTHOR=PL",
            help="An author's power level, for a log that has only damage @ speed.",
        ),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game, if the thread names none."),
    ] = None,
    packs: Packs = None,
    campaign: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Continue or start a stored campaign, skipping the posts that it knows.",
        ),
    ] = None,
    accept: Annotated[
        bool,
        typer.Option("--accept", help="Store the posts in spite of their faults and edits."),
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail if anything could not be verified.")
    ] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Audit a saved forum thread or chat log for illegal moves and wrong totals."""
    from dantian.posts.audit import Options, audit, pairs

    if accept and campaign is None:
        fail("--accept stores posts, so it needs --campaign NAME.")
    data = read_bytes(file)
    storing = nullcontext() if campaign is None else open_store(db)
    with storing as store, refusal_ends(status=WRONG_CALL):
        options = Options(
            game or "",
            tuple(gms or ()),
            pairs(players or (), "--player Ren=player1"),
            pairs(levels or (), "--pl player1=1500"),
            tuple(map(read_text, packs or ())),
        )
        if store is None:
            report, told = audit(data, options), ""
        else:
            from dantian.posts.saving import keep

            report, _, told = keep(store, campaign or "", data, options, accept=accept)
    if as_json:
        print(json.dumps(report.to_json() | ({"campaign": told} if told else {})))
    else:
        text = "\n".join(filter(None, (str(report), told, _advice(report, told, accept))))
        print(_fitted(printable(text)))
    if not report.passed:
        raise typer.Exit(REFUSED)
    if strict and any(finding.kind == "unverified" for finding in report.findings):
        fail("With --strict, what could not be verified fails the thread.", REFUSED)


def _fitted(text: str) -> str:
    """Wrapped at words for a terminal, each row under its own indent."""
    if not sys.stdout.isatty():
        return text
    width = shutil.get_terminal_size().columns
    return "\n".join(
        textwrap.fill(row, width, subsequent_indent=row.removesuffix(row.lstrip()))
        for row in text.split("\n")
    )


def _advice(report: Report, told: str, accepted: bool) -> str:
    """The flag that helps next."""
    from dantian.posts.check.doubts import marked

    if not report.is_whole:
        return "A long thread can be checked a page at a time, each with --campaign NAME."
    if report.game and not (report.checked or report.known or report.standing):
        return "For a log of damage @ speed, give each author's PL: --pl player1=1500"
    if told and report.standing and report.faults and not accepted:
        return "Mend the posts and check again, or let them stand with --accept."
    if told and not accepted and any(marked(f.text) is not None for f in report.findings):
        return "A campaign cannot follow a secret line. --accept stores the posts without it."
    if any(finding.kind == "not permitted" for finding in report.faults):
        return "If the audit has the roles wrong, give them: --gm AUTHOR --player CHARACTER=AUTHOR"
    return ""
