"""`dantian play`: referee at the keyboard."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli import tables
from dantian.cli.inputs import WRONG_CALL, fail, read_text, refusal_ends
from dantian.cli.output import choose_screen
from dantian.cli.run import Packs, Post, Seed, referee_script
from dantian.cli.store import Db, open_store
from dantian.cli.tables import OpenTable, StoredTable
from dantian.core.bot_hooks import tactics_of
from dantian.core.names import did_you_mean
from dantian.core.refusal import Refusal
from dantian.core.registry import game_names, load_game
from dantian.core.state import Level
from dantian.language.text import printable
from dantian.table.bots.practice import setup
from dantian.table.script import numbered_lines

if TYPE_CHECKING:
    from dantian.campaigns import Campaign, Campaigns


def play(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="The campaign to continue or start.")
    ] = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Without it, you are asked.")
    ] = None,
    save: Annotated[bool, typer.Option(help="Save each line as it is played.")] = True,
    practice: Annotated[
        bool, typer.Option("--practice", help="Fight a guided duel against the computer.")
    ] = False,
    level: Annotated[
        Level, typer.Option(help="How well the computer plays in practice.")
    ] = "novice",
    post: Post = None,
    seed: Seed = None,
    packs: Packs = None,
    db: Db = None,
) -> None:
    """Referee at the keyboard, with completion, prompts and a guide for newcomers."""
    name = " ".join(words) if words else None
    at_keyboard = sys.stdin.isatty() and sys.stdout.isatty()
    save = save and ((at_keyboard and not practice) or name is not None)
    with refusal_ends(status=WRONG_CALL):
        game = game and load_game(game).name
        if practice and game:
            tactics_of(load_game(game))
    with ExitStack() as stack:
        store = stack.enter_context(open_store(db)) if save or name else None
        found = tables.find(store, name) if store and name else None
        if found and game and found.game.name != game:
            fail(f'"{found.name}" plays {found.game.name}. Leave out --game, or give a new name.')

        if practice and found and found.table().state.cast:
            fail(f'"{found.name}" has begun. Leave out --practice, or give a new name.')

        def open_table(chosen: str) -> OpenTable:
            if store is None or not save:
                return OpenTable(found.rehearsal(seed)) if found else tables.unsaved(chosen, seed)
            called = name or store.unused_name(f"{chosen}-{date.today()}")
            campaign = found or tables.start(store, called, chosen)
            if at_keyboard:
                print(printable(f'Every line is saved in the campaign "{campaign.name}".'))
                stack.callback(_say_goodbye, store, campaign, keep_if_empty=name is not None)
            return StoredTable(campaign, seed, watched=at_keyboard)

        known = found.game.name if found else game
        if practice:
            _practise(known, level, open_table, packs, post, at_keyboard=at_keyboard)
            return
        if not at_keyboard:
            opening = [(0, f"game {game}")] if game else []
            lines = [*opening, *numbered_lines(read_text("-"))]
            screen = choose_screen(post=post)
            referee_script(lines, screen, open_table, packs, game=known, keep_going=True)
            return

        from dantian.cli.questions import ask_first, ask_game
        from dantian.cli.terminal import Terminal

        if chosen := known or (_announce(store, name) if store else None) or ask_game():
            opened = open_table(chosen)
            guided = game is None and not opened.table.state.cast
            terminal = Terminal(opened, guided=guided, post=post)
            question = opened.table.version == 1 and opened.table.game.first_question
            typed = ask_first(question, opened) if question and question.at_keyboard else ""
            if typed is not None:
                opened.load_packs(packs)
                terminal.run(typed)


def _practise(
    game: str | None,
    level: Level,
    open_table: Callable[[str], OpenTable],
    packs: list[str] | None,
    post: Post,
    *,
    at_keyboard: bool,
) -> None:
    if not at_keyboard:
        if game is None:
            fail("Name the game to practise, as in: --game ki")
        opening = [(0, line) for line in (f"game {game}", *setup(load_game(game), level))]
        lines = [*opening, *numbered_lines(read_text("-"))]
        referee_script(lines, choose_screen(post=post), open_table, packs, keep_going=True)
        return

    from dantian.cli.questions import ask_game
    from dantian.cli.terminal import Terminal

    if game := game or ask_game([name for name in game_names() if load_game(name).tactics()]):
        with refusal_ends(status=WRONG_CALL):
            lines_to_begin = setup(load_game(game), level)
        opened = open_table(game)
        opened.load_packs(packs)
        for line in lines_to_begin:
            opened.play(line)
        you, foe = opened.table.state.on_stage()
        print(f"You are {you.name}, and the GM too. The computer plays {foe.name}, as a {level}.")
        Terminal(opened, guided=False, coached=True, post=post).run()


def _announce(store: Campaigns, name: str | None) -> str | None:
    """Says that a campaign is about to begin, and gives its game if its name is that of one."""
    names = [summary.name for summary in store.list()]
    if name is None:
        if names:
            print(
                printable(f"This is a new campaign. To go on with your last: {_command(names[0])}")
            )
        return None
    print(printable(f'"{name}" is a new campaign. {did_you_mean(name, names)}'))
    with suppress(Refusal):
        return load_game(name).name
    return None


def _say_goodbye(store: Campaigns, campaign: Campaign, *, keep_if_empty: bool) -> None:
    if keep_if_empty or campaign.table().version > 1 or campaign.invitations():
        print(printable(f"Saved. Go on with: {_command(campaign.name)}"))
    else:
        store.delete(campaign)


def _command(name: str) -> str:
    return f"dantian play {name}" if name.replace("-", "").isalnum() else f'dantian play "{name}"'
