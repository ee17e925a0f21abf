"""Packs: house rules and definitions in TOML, turned into the lines that a GM could have typed."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from dantian.core import limits
from dantian.core.command import Command
from dantian.core.game import AnyGame
from dantian.core.names import did_you_mean, key
from dantian.core.numbers import typed
from dantian.core.refusal import Refusal, Unreadable
from dantian.core.registry import load_game
from dantian.core.rules import DEFINITIONS, LIMITS
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from dantian.language.text import clean_line, file_text, normalise
from dantian.table.commands.house_rules import SetRule

_MOST_LETTERS = 1_000_000
_MOST_ENTRIES = 2_000
_MOST_ITEMS = 200
# tomllib's time and memory grow with the square of the number of dots in a key.
_DEEP_KEY = re.compile(
    r"""(?:^|[{,\[])(?: *+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+') *+\.){20}""", re.MULTILINE
)


def read_pack(game: AnyGame, text: str) -> list[Command]:
    """The commands that a pack stands for."""
    commands: list[Command] = []
    for heading, content in _parse(text).items():
        for command in _section(game, key(_cell(heading)), content):
            commands.append(command)
            if len(commands) > _MOST_ENTRIES:
                raise Unreadable(DEFINITIONS, "A pack holds at most {} entries.", _MOST_ENTRIES)
    if not commands:
        raise Unreadable(DEFINITIONS, "The pack is empty.").hint("It can hold {}.", _headings(game))
    return commands


def _parse(text: str) -> dict[str, Any]:
    if len(text) > _MOST_LETTERS:
        raise Unreadable(LIMITS, "A pack has at most {} MB.", _MOST_LETTERS // 10**6).hint(
            "Split it."
        )
    plain = file_text(text)
    straight = normalise(plain)
    for reading in (plain.replace("\t", " "), straight):
        if deep := _DEEP_KEY.search(reading):
            line = reading.count("\n", 0, deep.start()) + 1
            raise Unreadable(DEFINITIONS, "The key in line {} has too many dots.", line).hint(
                'A pack\'s keys need none: cap = "70%"'
            )
    try:
        try:
            return tomllib.loads(plain, parse_float=Decimal)
        except tomllib.TOMLDecodeError:  # perhaps a word processor curled its quotes
            return tomllib.loads(straight, parse_float=Decimal)
    except RecursionError:
        raise _not_a_value() from None
    except (ValueError, ArithmeticError) as error:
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
        cells = {_cell(name): _cells(value) for name, value in entry.items()}
        command: Command = form_of(game.definitions[kind]).fill(cells, Scope())
    except Refusal as refusal:
        raise refusal.about(f"In {kind} {number} of the pack") from None
    return command


def _cells(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    if len(items) > _MOST_ITEMS:
        raise Unreadable(LIMITS, "A list has at most {} values.", _MOST_ITEMS).hint("Shorten it.")
    return list(map(_cell, items))


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 40:
        is_exact = len(f"{value:f}".partition(".")[2]) <= limits.DECIMALS
        return typed(Fraction(value)) if is_exact else clean_line(f"{value:f}")
    if isinstance(value, dict | list) or (isinstance(value, int) and value.bit_length() > 200):
        raise _not_a_value()
    return clean_line(" ".join(str(value).split()))


def _not_a_value() -> Refusal:
    return Unreadable(DEFINITIONS, "A value must be a number, a text or a list of them.")


def _headings(game: AnyGame) -> str:
    return ", ".join(["[rules]", *(f"[[{kind}]]" for kind in game.definitions)])
