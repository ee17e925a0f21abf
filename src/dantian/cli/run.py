"""`dantian run`: referee a script."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Annotated

import typer

from dantian.cli import tables
from dantian.cli.inputs import REFUSED, fail, read_text
from dantian.cli.output import choose_screen
from dantian.cli.screens import Screen
from dantian.cli.store import Db, open_store
from dantian.cli.tables import OpenTable, StoredTable
from dantian.core.refusal import Refusal
from dantian.posts.write.markup import Format
from dantian.table.script import game_named, numbered_lines
from dantian.table.table import Table

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Roll the same dice every time.")]
Packs = Annotated[
    list[str] | None,
    typer.Option(
        "--pack", metavar="FILE", help="Load house rules and techniques from a TOML file."
    ),
]
Post = Annotated[
    Format | None,
    typer.Option(metavar="STYLE", help="Print blocks for a post: plain, markdown or bbcode."),
]


def run(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The script, or - for standard input.")
    ],
    campaign: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Continue or start a stored campaign. Otherwise nothing is saved."
        ),
    ] = None,
    as_json: AsJson = False,
    post: Post = None,
    seed: Seed = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a failed line.")
    ] = False,
    packs: Packs = None,
    db: Db = None,
) -> None:
    """Referee a script, and stop at the first line that fails."""
    if as_json and post:
        fail("--json and --post are two ways to print. Choose one.")
    lines, screen = numbered_lines(read_text(file)), choose_screen(as_json=as_json, post=post)
    with nullcontext() if campaign is None else open_store(db) as store:
        found = tables.find(store, campaign or "") if store else None

        def open_table(game: str) -> OpenTable:
            if store is None:
                return tables.unsaved(game, seed)
            return StoredTable(found or tables.start(store, campaign or "", game), seed)

        game = found.game.name if found else None
        referee_script(lines, screen, open_table, packs, game=game, keep_going=keep_going)


def referee_script(
    lines: Iterable[tuple[int, str]],
    screen: Screen,
    open_table: Callable[[str], OpenTable],
    packs: list[str] | None,
    *,
    game: str | None = None,
    keep_going: bool = False,
) -> Table:
    """Plays the lines at the table that `open_table` gives for `game`, or for the one they name."""
    opened, failed = None, False
    for number, line in lines:
        try:
            if opened is None:
                opened = open_table(game or game_named(line))
                screen.watch(opened)
                opened.load_packs(packs)
            screen.accepted(number, line, opened.play(line))
            for ruling in opened.autoplay():
                screen.accepted(number, ruling.line, ruling)
        except Refusal as refusal:
            screen.refused(number, line, refusal)
            failed = True
            if not keep_going or opened is None:
                break
    if failed:
        raise typer.Exit(REFUSED)
    if opened is None:
        fail("There is nothing to referee. A script begins with a line such as: game ki", REFUSED)
    return opened.table
