"""`dantian run`: referee a script."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from dantian.cli.files import REFUSED, fail, read_text
from dantian.cli.screens import Screen, choose_screen
from dantian.core.refusal import Refusal
from dantian.table.entry import MemoryLog
from dantian.table.script import game_named, numbered_lines
from dantian.table.table import Table

Seed = Annotated[
    int | None, typer.Option(help="Roll the same dice every time.", show_default=False)
]
Packs = Annotated[
    list[str] | None,
    typer.Option(
        "--pack", metavar="FILE", help="Load house rules and techniques from a TOML file."
    ),
]

UNDO_REACH = 5_000
"""How far back `undo` goes when nothing is stored. It keeps a long script's memory flat."""


def run(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The script, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    seed: Seed = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a failed line.")
    ] = False,
    packs: Packs = None,
) -> None:
    """Referee a script, and stop at the first line that fails."""
    lines = numbered_lines(read_text(file))
    referee_script(lines, choose_screen(as_json=as_json), seed, packs or (), keep_going=keep_going)


def open_table(game: str, seed: int | None, packs: Sequence[str]) -> Table:
    table = Table(game, seed=seed, log=MemoryLog(UNDO_REACH))
    for name in packs:
        try:
            table.load_pack(read_text(name))
        except Refusal as refusal:
            fail(f"{name}: {refusal}", REFUSED)
    return table


def referee_script(
    lines: Iterable[tuple[int, str]],
    screen: Screen,
    seed: int | None,
    packs: Sequence[str],
    *,
    keep_going: bool,
) -> None:
    table, failed = None, False
    for number, line in lines:
        try:
            table = table or open_table(game_named(line), seed, packs)
            screen.accepted(number, line, table.play(line))
        except Refusal as refusal:
            screen.refused(number, line, refusal)
            failed = True
            if not keep_going or table is None:
                break
    if failed:
        raise typer.Exit(REFUSED)
    if table is None:
        fail("There is nothing to referee. A script begins with a line such as: game ki", REFUSED)
