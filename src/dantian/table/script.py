"""Scripts: numbered lines, of which the first names the game."""

import re
from collections.abc import Iterator

from dantian.core import limits
from dantian.core.game import AnyGame
from dantian.core.refusal import Unreadable
from dantian.core.registry import game_names, load_game
from dantian.core.rules import LANGUAGE
from dantian.core.sentences import listed
from dantian.language.cursor import Cursor, Scope
from dantian.language.lines import is_comment
from dantian.language.text import clean_line, file_text, normalise

_FILLED = re.compile(r"^[^\S\n]*+[^\s#].*", re.MULTILINE)


def numbered_lines(script: str) -> Iterator[tuple[int, str]]:
    """The lines that say something: neither blank nor comments."""
    text, number, at = file_text(script), 1, 0
    for found in _FILLED.finditer(text):
        line, number, at = found[0], number + text.count("\n", at, found.start()), found.start()
        start = normalise(line[: limits.LINE]).strip()
        if not is_comment(start) and (start or line[limits.LINE :].strip()):
            yield number, line


def game_named(line: str) -> str:
    """The game that an opening line such as `game ki` names."""
    cursor = Cursor(clean_line(line), Scope())
    cursor.unwrap()
    verb, _, name = re.sub("[:,]", " ", cursor.command_text).strip().partition(" ")
    if verb.casefold() != "game" or not name:
        raise Unreadable(LANGUAGE, "The first line must name the game.").hint(
            "Begin with {}.", listed([f'"game {game}"' for game in game_names()], "or")
        )
    return load_game(re.split(' ["#]', name)[0].strip()).name


def example_lines(game: AnyGame) -> list[str]:
    """A ready scene: the game's `example.txt`, or else its first steps."""
    example = game.resource("example.txt")
    if example.is_file():
        return [line for _, line in numbered_lines(example.read_text(encoding="utf-8"))]
    return [line for _, line in game.first_steps]
