"""When the computer moves, and what it says. It all follows from the log, even after a restart."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from math import inf
from time import monotonic

from dantian.core.bot_hooks import tactics_of
from dantian.core.dice import RandomDice
from dantian.core.events import WentOn
from dantian.core.game import AnyGame
from dantian.core.refusal import Refusal
from dantian.core.seats import COMPUTER
from dantian.core.state import AnyState, Level, Sheet
from dantian.language.lines import Line
from dantian.table import engine
from dantian.table.bots.players import PLAYERS, owes, own_view
from dantian.table.log.entry import Entry, Log

_RECALL = 20
"""The lines among which a veto is remembered."""


class Computer:
    """The computer's part at a table, as the log stands now."""

    def __init__(self, game: AnyGame, log: Log) -> None:
        self._game, self._log = game, log
        self._state: AnyState = log.state(log.version)

    @property
    def is_due(self) -> bool:
        """Whether it has anything to think about. This much is quick."""
        return bool(self._movers() or self._calls())

    @property
    def is_paused(self) -> bool:
        """Whether play waits for it to be told to go on."""
        return bool(self._owing() or self._unattended()) and not self.is_due

    def line(self, seconds: float = inf) -> str | None:
        """What it says next, thinking for no longer than that. Nothing changes."""
        deadline = monotonic() + seconds
        for me in self._movers():
            if line := self.line_for(me, me.autoplay or "veteran", deadline - monotonic()):
                return line
        call = self._calls()
        return str(call) if call else None

    def line_for(self, me: Sheet, level: Level = "veteran", seconds: float = inf) -> str | None:
        """What it would say now for any character, or None if they owe nothing or would wait."""
        if not owes(self._game, self._state, me):
            return None
        view, vetoed = own_view(self._game, self._state, me), self._vetoed()
        choices = PLAYERS[level].choices(view, me, deadline=monotonic() + seconds)
        lines = (Line(me.name, choice.move) for choice in choices)
        for line in sorted(lines, key=lambda line: str(line) in vetoed):
            with suppress(Refusal):  # a guess was wrong, as a person's can be
                self._after(line)
                return str(line)
        return None

    def _after(self, line: Line) -> AnyState:
        """With spare dice, so that the real ones stay unknown."""
        return engine.step(self._game, self._state, [line], RandomDice("spare")).state

    def _owing(self) -> list[Sheet]:
        cast = self._state.cast
        if not any(sheet.autoplay for sheet in cast.values()):
            return []
        duties = self._game.duties(self._state)
        ids = dict.fromkeys(duty.owner for duty in duties if not duty.idle)
        return [cast[id_] for id_ in ids if id_ and cast[id_].autoplay]

    def _movers(self) -> list[Sheet]:
        owing = self._owing()
        if not owing or next(self._latest()).kind != "line":
            return []
        return [me for me in owing if self._has_a_person(me) or self._is_in_its_round(me)]

    def _latest(self) -> Iterator[Entry]:
        """The log from its end, but for talk and for seating, which resume nothing."""
        entries = map(self._log.entry, range(self._log.version, 0, -1))
        return (entry for entry in entries if entry.kind != "talk" and not entry.lasting)

    def _has_a_person(self, me: Sheet) -> bool:
        state, tactics = self._state, tactics_of(self._game)
        group = next((ids for ids in self._game.groups(state).values() if me.id in ids), None)
        company = (sheet for sheet in state.on_stage() if group is None or sheet.id in group)
        return any(tactics.standing(sheet) and not sheet.autoplay for sheet in company)

    def _is_in_its_round(self, me: Sheet) -> bool:
        """Whether it is still the round in which a person, or the computer as GM, last spoke."""
        told = next(e for e in self._latest() if e.seat != COMPUTER or e.speaker is None)
        then, round_ = self._log.state(told.number), tactics_of(self._game).round
        now = round_(self._state, me)
        return now is None or now == round_(then, then.cast.get(me.id, me))

    def _unattended(self) -> Line | None:
        """The GM's line that play waits for, in a fight that has two sides and no person."""
        state = self._state
        played = [sheet for sheet in state.on_stage() if sheet.autoplay]
        if not played or self._has_a_person(played[0]):
            return None
        tactics = tactics_of(self._game)
        if any(tactics.is_decided(state, sheet) for sheet in played[:1]):
            return None
        duty = next((duty for duty in self._game.duties(state) if not duty.idle), None)
        return Line(None, duty.default) if duty and duty.default and not duty.owner else None

    def _calls(self) -> Line | None:
        """Told to go on, it speaks for the GM too, but begins only one round."""
        line = self._unattended()
        if line is None:
            return None
        told = next(entry for entry in self._latest() if entry.seat != COMPUTER)
        if told.kind != "line" or not any(isinstance(event, WentOn) for event in told.events):
            return None
        if told.number == next(self._latest()).number:
            return line
        me, round_ = self._state.on_stage()[0], tactics_of(self._game).round
        return line if round_(self._after(line), me) == round_(self._state, me) else None

    def _vetoed(self) -> set[str]:
        """Its lines that were vetoed since it last moved."""
        since = takewhile(lambda entry: entry.seat != COMPUTER, islice(self._latest(), _RECALL))
        return {self._log.entry(entry.undoes[0]).text for entry in since if entry.kind == "veto"}
