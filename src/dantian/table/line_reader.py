"""Between text and commands, with the names and words that a seat knows."""

from collections.abc import Sequence
from typing import NamedTuple

from dantian.core.command import Joining
from dantian.core.game import AnyGame
from dantian.core.refusal import Refusal
from dantian.core.seats import GM, Seat
from dantian.core.view import AnyView
from dantian.language.cursor import Scope
from dantian.language.forms import Cells, form_of
from dantian.language.lines import Line, known_name
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.log.entry import Log
from dantian.table.viewer import Viewer

_REMEMBERED, _LONGEST = 128, 500


class _Reading(NamedTuple):
    said: Line
    words: dict[str, tuple[str, ...]]
    """The kinds of known words that it was read by, as they stood."""


_READINGS: dict[object, _Reading] = {}
"""Shared, since a stored campaign makes a new table for each look and each line."""


class LineReader(Viewer):
    """The part of a `Table` that reads, completes and writes lines."""

    def __init__(self, game: AnyGame, log: Log) -> None:
        super().__init__(game, log)
        self._grammar = grammar_of(game)

    def read(self, line: str, seat: Seat = GM, *, speaker: str | None = None) -> Line:
        """The commands that a line stands for.

        A line is often read, previewed and then played, and players repeat themselves. So a
        reading is kept for as long as the names and words that it rests on stay the same.
        """
        view = self.view(seat)
        scope, speaker = scope_of(view), (speaker or "").strip() or _only_character(view)
        asked = (self.game, line, speaker, scope.names)
        reading = _READINGS.get(asked)
        if not reading or any(tuple(scope.vocabulary(k)) != w for k, w in reading.words.items()):
            reading = self._read(line, scope, speaker)
            if len(_READINGS) >= _REMEMBERED:
                _READINGS.clear()
            if len(line) <= _LONGEST:
                _READINGS[asked] = reading
        return reading.said

    def _read(self, line: str, scope: Scope, speaker: str | None) -> _Reading:
        words: dict[str, tuple[str, ...]] = {}

        def vocabulary(kind: str) -> tuple[str, ...]:
            if kind not in words:
                words[kind] = tuple(scope.vocabulary(kind))
            return words[kind]

        noting = Scope(scope.names, vocabulary)
        said = self._grammar.read(line, noting, speaker)
        if said.speaker == speaker is not None and not isinstance(said.commands[0], Joining):
            # A `speaker` comes from the caller, who may be guessing at a hidden name.
            said = said._replace(speaker=known_name(speaker, noting, crowds=True))
        return _Reading(said, words)

    def only_looks(self, line: str, seat: Seat = GM, *, speaker: str | None = None) -> bool:
        """Whether a line just asks something, so that its preview is its whole answer."""
        try:
            commands = self.read(line, seat, speaker=speaker).commands
        except Refusal:
            return False
        return bool(commands) and all(command.looks for command in commands)

    def complete(
        self, text: str, seat: Seat = GM, *, speaker: str | None = None
    ) -> list[tuple[int, str]]:
        """Ways to go on from `text`, each with the position from which it replaces the text."""
        view = self.view(seat)
        return list(self._grammar.complete(text, scope_of(view), speaker or _only_character(view)))

    def compose(self, character: str | None, verb: str, values: Cells, seat: Seat = GM) -> str:
        """The line that a filled-in form stands for."""
        return self.compose_all(character, [(verb, values)], seat)

    def compose_all(
        self, character: str | None, forms: Sequence[tuple[str, Cells]], seat: Seat = GM
    ) -> str:
        """The line that several verbs, each with its filled-in form, stand for."""
        name, scope = " ".join((character or "").split()), scope_of(self.view(seat))
        commands = (
            form_of(self._grammar.command(verb, named=bool(name))).fill(cells, scope)
            for verb, cells in forms
        )
        return str(Line(name or None, tuple(commands)))

    def _default_speaker(self, seat: Seat, speaker: str | None) -> str | None:
        view = self.view(seat)
        name = (speaker or "").strip() or _only_character(view)
        return name and known_name(name, scope_of(view))


def _only_character(view: AnyView) -> str | None:
    if view.seat.role != "player":
        return None
    names = [sheet.name for sheet in view.state.on_stage() if view.seat.plays(sheet)]
    return names[0] if len(names) == 1 else None
