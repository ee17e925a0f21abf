"""Packs: house rules and definitions in TOML, turned into the lines that a GM could have typed."""

import tomllib
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from dantian.core.command import Command
from dantian.core.game import AnyGame
from dantian.core.names import did_you_mean, key
from dantian.core.numbers import typed
from dantian.core.refusal import Refusal, Unreadable
from dantian.core.registry import load_game
from dantian.core.rules import DEFINITIONS
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from dantian.language.text import normalise, split_lines
from dantian.table.house_rules import SetRule

_MOST_ENTRIES = 2_000


def read_pack(game: AnyGame, text: str) -> list[Command]:
    """The commands that a pack stands for."""
    commands: list[Command] = []
    for heading, content in _parse(text).items():
        for command in _section(game, key(heading), content):
            commands.append(command)
            if len(commands) > _MOST_ENTRIES:
                raise Unreadable(DEFINITIONS, "A pack holds at most {} entries.", _MOST_ENTRIES)
    if not commands:
        raise Unreadable(DEFINITIONS, "The pack is empty.").hint("It can hold {}.", _headings(game))
    return commands


def _parse(text: str) -> dict[str, Any]:
    plain = "\n".join(split_lines(text))
    try:
        try:
            return tomllib.loads(plain, parse_float=Decimal)
        except tomllib.TOMLDecodeError:  # perhaps a word processor curled its quotes
            return tomllib.loads(normalise(plain), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Unreadable(DEFINITIONS, "The pack is not valid TOML: {}.", str(error)[:200]).hint(
            'Put text and percentages in quotes: cap = "70%"'
        ) from None


def _section(game: AnyGame, heading: str, content: Any) -> Iterator[Command]:
    if heading == "game":
        if load_game(_cell(content)) is not game:
            raise Unreadable(DEFINITIONS, "This pack is for {}, not {}.", _cell(content), game.name)
    elif heading == "rules" and isinstance(content, dict):
        yield from (
            SetRule(name=_cell(name), value=_cell(value)) for name, value in content.items()
        )
    elif heading in game.definitions:
        for number, entry in enumerate(content if isinstance(content, list) else [content], 1):
            yield _definition(game, heading, number, entry)
    else:
        known = ["rules", *game.definitions]
        raise Unreadable(DEFINITIONS, 'A pack has no section called "{}".', heading[:40]).hint(
            "{}", did_you_mean(heading, known, f"It can hold {_headings(game)}.")
        )


def _definition(game: AnyGame, kind: str, number: int, entry: Any) -> Command:
    try:
        if not isinstance(entry, dict):
            raise Unreadable(DEFINITIONS, "Each entry starts with a line [[{}]].", kind)
        cells = {
            name: list(map(_cell, value)) if isinstance(value, list) else _cell(value)
            for name, value in entry.items()
        }
        command: Command = form_of(game.definitions[kind]).fill(cells, Scope())
    except Refusal as refusal:
        raise refusal.about(f"In {kind} {number} of the pack") from None
    return command


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 40:
        return typed(Fraction(value))
    if isinstance(value, dict | list) or (isinstance(value, int) and value.bit_length() > 200):
        raise Unreadable(DEFINITIONS, "A value must be a number, a text or a list of them.")
    return " ".join(str(value).split())


def _headings(game: AnyGame) -> str:
    return ", ".join(["[rules]", *(f"[[{kind}]]" for kind in game.definitions)])
