"""`dantian simulate`: the balance lab."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli.inputs import fail, read_text, refusal_ends
from dantian.cli.output import show
from dantian.cli.run import AsJson, Packs, Seed, referee_script
from dantian.cli.saving import require_writable, write_whole
from dantian.cli.screens import Screen
from dantian.cli.store import Db, open_store
from dantian.cli.tables import unsaved
from dantian.core.names import EVERYONE
from dantian.core.panels import Grid, Panel
from dantian.core.registry import game_names, load_game
from dantian.table.ruling import Ruling
from dantian.table.script import numbered_lines
from dantian.table.table import Table

if TYPE_CHECKING:
    from dantian.lab import Results


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    HTML = "html"


def simulate(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="A script in which the characters join, or -."),
    ] = None,
    campaign: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take them from a stored campaign instead.")
    ] = None,
    db: Db = None,
    fights: Annotated[int, typer.Option("--fights", "-n", help="Fights in each trial.")] = 1000,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            "-s",
            metavar="[WHO=]NAMES",
            help="How a character, a side or everyone fights. Ren=blaster,charger compares two.",
        ),
    ] = None,
    side: Annotated[
        list[str] | None, typer.Option(metavar="WHO=SIDE", help="Put a character on a side.")
    ] = None,
    setup: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help="Play this first, on the lab's copy.")
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT", help='Vary a house rule, a field ("Ren: effort") or a line with {}.'
        ),
    ] = None,
    over: Annotated[
        str | None,
        typer.Option(metavar="VALUES", help='The values: 1..6, "10%..50% by 5%" or on,off.'),
    ] = None,
    rounds: Annotated[int, typer.Option(help="Call a longer fight a stalemate.")] = 50,
    in_order: Annotated[
        bool, typer.Option("--in-order", help="Act in the order of joining, not a shuffled one.")
    ] = False,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, help="Cores to use; by default, all.")
    ] = None,
    packs: Packs = None,
    format_: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="By default, the output's ending."),
    ] = None,
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Such as report.html.")
    ] = None,
    listing: Annotated[bool, typer.Option("--strategies", help="List the strategies.")] = False,
) -> None:
    """Play many whole fights, to see who wins and what a house rule changes."""
    from dantian import lab

    if listing:
        show(*_strategy_panels())
        return
    if (sweep is None) != (over is None):
        fail(
            '--sweep and --over go together, as in: --sweep concentration --over "10%..50% by 10%"'
        )
    format_ = Format.JSON if as_json else format_ or _format_of(output)
    if output:  # a mistake here should come out before the fights, not after them
        require_writable(output, file, "the script")
    seed = lab.new_seed() if seed is None else seed
    with refusal_ends(), _table(file, campaign, db, seed, packs) as table, _progress_bar() as bar:
        results = lab.simulate(
            table,
            fights=fights,
            strategies=_strategies(strategy or ()),
            sides=dict(map(_side, side or ())),
            setup=setup or (),
            sweep=lab.Sweep(sweep, over or "") if sweep is not None else None,
            rounds=rounds,
            shuffle=not in_order,
            seed=seed,
            jobs=jobs,
            progress=bar,
        )
    _write(results, format_, output)


def _strategy_panels() -> Iterator[Panel]:
    from dantian.lab.strategies import strategies_of

    for game in map(load_game, game_names()):
        if game.sparring():
            rows = tuple((name, play.__doc__ or "") for name, play in strategies_of(game).items())
            yield Panel(game.title, (Grid("", (), rows),), "the first is the default")


class _Quiet(Screen):
    def accepted(self, number: int, line: str, ruling: Ruling) -> None:
        """Only a line that fails is worth showing."""


@contextmanager
def _table(
    file: str | None, campaign: str | None, db: str | None, seed: int, packs: list[str] | None
) -> Iterator[Table]:
    if file is not None and campaign is None:
        lines = numbered_lines(read_text(file))
        yield referee_script(lines, _Quiet(), lambda game: unsaved(game, seed), packs)
    elif file is not None or campaign is None:
        fail("Give either a script or --campaign NAME. See: dantian simulate --help")
    elif packs:
        fail("--pack goes with a script. Use --setup to try a rule on a campaign.")
    else:
        with open_store(db) as store:
            yield store.open(campaign).table()


def _strategies(options: Sequence[str]) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = {}
    for option in options:
        who, _, names = option.rpartition("=")
        wanted.setdefault(who.strip() or EVERYONE, []).extend(names.split(","))
    return wanted


def _side(option: str) -> tuple[str, str]:
    who, _, side = map(str.strip, option.rpartition("="))
    if not who or not side:
        fail(f'"{option}" is not a character and a side. Write it like: --side Ren=Heroes')
    return who, side


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting", total=None)
        yield lambda played, total: bar.update(task, completed=played, total=total)


def _format_of(output: Path | None) -> Format:
    ending = output.suffix.casefold().lstrip(".") if output else ""
    return {"htm": Format.HTML, **{kind.value: kind for kind in Format}}.get(ending, Format.TABLE)


def _write(results: Results, format_: Format, output: Path | None) -> None:
    from dantian.lab import to_html

    if output is None and format_ is Format.TABLE:
        show(*results.panels())
        return
    match format_:
        case Format.TABLE:
            text = f"{results}\n"
        case Format.CSV:
            text = results.to_csv()
        case Format.JSON:
            text = json.dumps(results.to_json()) + "\n"
        case Format.HTML:
            text = to_html(results)
    if output is None:
        sys.stdout.write(text)
        return
    try:
        # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
        write_whole(output, text.encode("utf-8-sig" if format_ is Format.CSV else "utf-8"))
    except OSError as error:
        sys.stdout.write(text)
        fail(f"Cannot write {output}: {error.strerror}. The results are above instead.")
