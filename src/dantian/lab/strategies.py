"""Finding a strategy: one of the game's, a function, or a function in the user's own file."""

import runpy
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from dantian.core.command import Command
from dantian.core.game import AnyGame
from dantian.core.lab_hooks import AnySparring, Strategy, Turn
from dantian.core.names import key, no_such
from dantian.core.refusal import Illegal, Refusal, Unreadable
from dantian.core.rules import LAB
from dantian.core.sentences import Value
from dantian.table.bots import players


class Named(NamedTuple):
    name: str
    play: Strategy

    def ask(self, turn: Turn[Any, Any, Any]) -> Sequence[Command] | str:
        try:
            line = self.play(turn)
        except Exception as error:
            raise blame(self.name, "failed with {}.", _described(error)) from error
        is_commands = isinstance(line, list | tuple) and all(isinstance(c, Command) for c in line)
        if not line or not (is_commands or isinstance(line, str)):
            raise blame(self.name, "gave {} for {}.", repr(line)[:60], turn.me.name).hint(
                "Return a line of text, or a list of commands."
            )
        return line


@dataclass(frozen=True)
class _InFile:
    """A function that each process loads for itself."""

    path: Path
    function: str

    def __call__(self, turn: Turn[Any, Any, Any]) -> Any:
        return _loaded(self.path)[self.function](turn)


def sparring_of(game: AnyGame) -> AnySparring:
    sparring = game.sparring()
    if sparring is None:
        raise Illegal(LAB, "{} has no fights to simulate.", game.title).hint(
            "For exact chances, see: dantian odds"
        )
    return sparring


def strategies_of(game: AnyGame) -> Mapping[str, Strategy]:
    """The game's own, of which the first is the default, and the computer's levels."""
    levels = (players.novice, players.veteran, players.master) if game.tactics() else ()
    return {**sparring_of(game).strategies, **{play.__name__: play for play in levels}}


def find_strategy(known: Mapping[str, Strategy], wanted: str | Strategy) -> Named:
    """`wanted` is a function, a name, or `FILE.py:FUNCTION`."""
    if not isinstance(wanted, str):
        return Named(getattr(wanted, "__name__", type(wanted).__name__), wanted)
    file, _, function = wanted.strip().rpartition(":")
    if file:
        path = Path(file).absolute()
        if not callable(_loaded(path).get(function)):
            raise Unreadable(LAB, 'There is no function called "{}" in {}.', function, file)
        return Named(function, _InFile(path, function))
    if key(wanted) not in known:
        raise no_such(LAB, "strategy", wanted, [*known, "FILE.py:FUNCTION"])
    return Named(key(wanted), known[key(wanted)])


def blame(strategy: str, template: str, *values: Value) -> Refusal:
    return Illegal(LAB, "The strategy {} " + template, strategy, *values)


@cache
def _loaded(path: Path) -> Mapping[str, Any]:
    if not path.is_file():
        raise Unreadable(LAB, "Cannot open {}.", str(path)).hint("Check the path.")
    try:
        return runpy.run_path(str(path))
    except Exception as error:
        raise Unreadable(LAB, "{} does not load: {}.", path.name, _described(error)) from error


def _described(error: Exception) -> str:
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):  # it names its own place
        return text
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{text} ({Path(place.filename).name}, line {place.lineno})"
