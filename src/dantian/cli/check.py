"""`dantian check`: audit a saved thread."""

from __future__ import annotations

import json
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli.files import REFUSED, fail, read_bytes, read_text
from dantian.cli.run import Packs
from dantian.cli.store import Db, open_store
from dantian.core.refusal import Refusal
from dantian.language.text import printable

if TYPE_CHECKING:
    from dantian.posts.report import Report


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
        str, typer.Option(help="The game, if the thread does not say.", show_default=False)
    ] = "",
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
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    db: Db = None,
) -> None:
    """Audit a saved forum thread or chat log for illegal moves and wrong totals."""
    from dantian.posts.audit import Options, audit, pairs

    if accept and campaign is None:
        fail("--accept stores posts, so it needs --campaign NAME.")
    data = read_bytes(file)
    with nullcontext() if campaign is None else open_store(db) as store:
        try:
            options = Options(
                game,
                tuple(gms or ()),
                pairs(players or (), "--player Ren=alice"),
                pairs(levels or (), "--pl alice=1500"),
                tuple(map(read_text, packs or ())),
            )
            if store is None:
                report, told = audit(data, options), ""
            else:
                from dantian.posts.keeping import keep

                report, _, told = keep(store, campaign or "", data, options, accept=accept)
        except Refusal as refusal:
            fail(str(refusal))
    if as_json:
        print(json.dumps(report.to_json() | ({"campaign": told} if told else {})))
    else:
        print(
            printable("\n".join(filter(None, (str(report), told, _advice(report, told, accept)))))
        )
    if not report.passed:
        raise typer.Exit(REFUSED)


def _advice(report: Report, told: str, accepted: bool) -> str:
    """The flag that helps next."""
    if report.game and not (report.checked or report.known or report.standing):
        return "For a log of damage @ speed, give each author's PL: --pl alice=1500 --pl bob=2k"
    if told and report.standing and report.faults and not accepted:
        return "Mend the posts and check again, or let them stand with --accept."
    if any(finding.kind == "not permitted" for finding in report.faults):
        return "If the audit has the roles wrong, give them: --gm AUTHOR --player CHARACTER=AUTHOR"
    return ""
