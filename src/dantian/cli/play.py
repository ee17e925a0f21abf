"""`dantian play`: referee at the keyboard."""

import sys
from typing import Annotated

import typer

from dantian.cli.files import fail, read_text
from dantian.cli.run import Packs, Seed, open_table, referee_script
from dantian.cli.screens import choose_screen
from dantian.core.refusal import Refusal
from dantian.table.script import numbered_lines


def play(
    game: Annotated[str | None, typer.Option(help="The game; without it, you are asked.")] = None,
    seed: Seed = None,
    packs: Packs = None,
) -> None:
    """Referee at the keyboard, with completion, prompts and a guide for newcomers."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        opening = [(0, f"game {game}")] if game else []
        lines = [*opening, *numbered_lines(read_text("-"))]
        referee_script(lines, choose_screen(), seed, packs or (), keep_going=True)
        return

    from dantian.cli.terminal import Terminal, ask_game

    chosen = game or ask_game()
    if chosen is not None:
        try:
            table = open_table(chosen, seed, packs or ())
        except Refusal as refusal:
            fail(str(refusal))
        Terminal(table, guided=game is None).run()
