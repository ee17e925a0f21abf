"""Templates. A game may add its own in a `web` folder; the rest is drawn generically."""

import json
import re
from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias

from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from dantian.core.game import AnyGame
from dantian.core.numbers import chance, percent
from dantian.core.panels import text_of
from dantian.core.registry import load_game
from dantian.core.sentences import spell
from dantian.pages.prose import prose

Drawing: TypeAlias = Callable[[], object]
"""It has read all that it needs from the log, and it can be pickled, so any process can call it."""

_NOTATION = re.compile(r"\[\[ ([^\[\]]{1,40}) \]\]")
_CODE = re.compile(r"`([^`]+)`")


@cache
def game_files(game: AnyGame) -> frozenset[str]:
    folder = game.resource("web")
    return frozenset(file.name for file in folder.iterdir()) if folder.is_dir() else frozenset()


def game_file(game: AnyGame, name: str) -> str | None:
    return (
        (game.resource("web") / name).read_text(encoding="utf-8")
        if name in game_files(game)
        else None
    )


def _game_template(path: str) -> str | None:
    prefix, _, rest = path.partition("/")
    game, _, name = rest.partition("/")
    return game_file(load_game(game), name) if prefix == "games" else None


def _own(game: AnyGame | None, name: str) -> str | None:
    """The path of a game's own template of that name, if it has one."""
    return f"games/{game.name}/{name}" if game and name in game_files(game) else None


def _marking(pattern: re.Pattern[str], markup: str) -> Callable[[str], Markup]:
    """A filter that escapes a text first, and only then marks up what fits the pattern."""
    return lambda text: Markup(pattern.sub(markup, str(escape(text))))


@lru_cache(maxsize=2048)
def _remembered(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Calls a macro that has no context. Most forms are the same from one post to the next."""
    return macro(*arguments)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of maps, which each rendering and each import walks slowly."""
        return {**self.globals, **d} if d else self.globals


_OURS = PackageLoader("dantian.pages")
_ENVIRONMENT = _Environment(
    loader=ChoiceLoader([_OURS, FunctionLoader(_game_template)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.filters.update(
    number=text_of,
    chance=chance,
    percent=percent,
    spell=spell,
    prose=prose,
    kind=lambda part: type(part).__name__.lower(),
    per_mille=lambda share: round(share * 1000),
    ruling=_marking(_NOTATION, r'<b class="notation">[[ \1 ]]</b>'),
    code=_marking(_CODE, r"<code>\1</code>"),
)
_ENVIRONMENT.globals.update(own=_own, remembered=_remembered, root="", on_device=False)


def serve_on_device(root: str) -> None:
    """Has all pages link under that path, and leave out what needs a server. Call it first."""
    _ENVIRONMENT.globals.update(root=root, on_device=True)


def template_compilers() -> list[Callable[[], object]]:
    return [partial(_ENVIRONMENT.get_template, name) for name in _OURS.list_templates()]


def link(path: str) -> str:
    return f"{_ENVIRONMENT.globals['root']}{path}"


def finish(drawing: Drawing) -> str:
    """As JSON."""
    return json.dumps(drawing())


def finish_all(drawings: Iterable[Drawing]) -> list[str]:
    return list(map(finish, drawings))


def render(template: str, /, **context: Any) -> str:
    return _ENVIRONMENT.get_template(template).render(context)
