"""Finding games. The built-in ones load lazily through the same entry point as any other."""

import copyreg
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from dantian.core.game import AnyGame
from dantian.core.names import key, no_such
from dantian.core.rules import LANGUAGE

_FIRST = ("ki", "lone-wolf", "ichih")


@cache
def _published() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="dantian.games")}


def game_names() -> list[str]:
    """The installed games in the order of every menu: the one to start with comes first."""
    names = sorted(_published())
    return sorted(names, key=(*_FIRST, *names).index)


@cache
def load_game(name: str) -> AnyGame:
    for known, point in _published().items():
        if _squeezed(known) == _squeezed(name):
            game: AnyGame = point.load()
            copyreg.pickle(type(game), lambda _: (load_game, (name,)))  # each process has its own
            return game
    raise no_such(LANGUAGE, "game", name, game_names())


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, key(name)))
