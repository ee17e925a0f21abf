"""Writes the rules reference in docs/rules/ from the source that `why` and `help` read."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from dantian.core.command import Command
from dantian.core.game import AnyGame
from dantian.core.registry import load_game
from dantian.core.rules import Mark, Rule
from dantian.language.forms import form_of
from dantian.table.commands.house_rules import settings
from dantian.table.commands.reference import common_commands, common_rules, rulebook, summary

FOLDER = Path(__file__).parent / "rules"
GAMES = ("ki", "lone-wolf", "ichih")
NOTICE = "<!-- Made by docs/generate.py. Change the source, then run: make docs -->"


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    header = list(header)
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        f"| {' | '.join(c.replace('|', chr(92) + '|') for c in row)} |" for row in lines
    )


def rules(section: Iterable[Rule]) -> str:
    return table(("Id", "Mark", "Rule"), ((f"`{r.id}`", r.mark, r.text) for r in section))


def commands(declared: Iterable[type[Command]]) -> str:
    def line(command: type[Command]) -> str:
        return f"`{'Name: ' if command.by == 'character' else ''}{form_of(command).usage}`"

    return table(("Line", "Does"), ((line(command), summary(command)) for command in declared))


def game_page(game: AnyGame) -> Iterator[str]:
    yield f"# {game.title}: rules reference"
    yield f"{game.credit} The wording here is ours. Each rule has a mark:"
    yield "\n".join(f"- **{mark}**: {mark.meaning}." for mark in Mark)
    for title, section in rulebook(game)[:-1]:
        yield from (f"## {title}", rules(section))
    yield from ("## Commands", commands(game.commands), "## House rules")
    rows = (
        (f"`{name}`", usual, purpose) for name, _, usual, purpose in settings(game.house_rules())
    )
    yield table(("Name", "Default", "Sets"), rows)
    yield "## Fields"
    yield "`expect` checks: " + ", ".join(f"`{field.name}`" for field in game.fields) + "."
    yield "`set` changes: " + ", ".join(f"`{f.name}`" for f in game.fields if f.write) + "."


def pages() -> dict[str, str]:
    common = [
        "# At every table: rules reference",
        rules(common_rules()),
        "## Commands",
        commands(common_commands()),
    ]
    made = {"table": common, **{name: game_page(load_game(name)) for name in GAMES}}
    return {f"{name}.md": "\n\n".join([NOTICE, *blocks]) + "\n" for name, blocks in made.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages().items():
        (FOLDER / file).write_text(text, encoding="utf-8")
