"""Playing a fight: the referee decides every line as at a table, but logs and explains none."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from dantian.core.command import Command
from dantian.core.dice import RandomDice
from dantian.core.game import AnyGame
from dantian.core.lab_hooks import AnySparring, Turn
from dantian.core.refusal import Illegal, Refusal
from dantian.core.registry import load_game
from dantian.core.rules import LAB
from dantian.core.seats import GM, Seat
from dantian.core.state import AnyState, Sheet, State
from dantian.core.view import View
from dantian.lab.strategies import Named, blame, sparring_of
from dantian.lab.tally import Tally
from dantian.language.lines import Line
from dantian.table import engine
from dantian.table.grammar import grammar_of, scope_of

_LINES_A_ROUND = 500
"""For each character. A round that takes more will never end."""


class Matchup(NamedTuple):
    """All that another process needs to play the same fights. Characters are known by their ids."""

    game: str
    state: AnyState
    sides: Mapping[str, str]
    strategies: Mapping[str, Named]
    rounds: int
    shuffle: bool
    seed: int


def play(matchup: Matchup, numbers: range) -> Tally:
    """Plays the fights of these numbers. Each has its own dice, which follow from the seed."""
    game, tally = load_game(matchup.game), Tally()
    sparring = sparring_of(game)
    for number in numbers:
        _Fight(game, sparring, matchup, number).play(tally)
    return tally


class _Fight:
    def __init__(self, game: AnyGame, sparring: AnySparring, matchup: Matchup, number: int) -> None:
        self._game, self._sparring, self._matchup = game, sparring, matchup
        self._state = matchup.state
        self._dice = RandomDice(f"{matchup.seed}:{number}")
        self._random = Random(f"{matchup.seed}:{number}:choices")
        self._lines = self._commands = 0

    def play(self, tally: Tally) -> None:
        sides, sparring, order = self._matchup.sides, self._sparring, list(self._matchup.sides)
        if self._matchup.shuffle:
            self._random.shuffle(order)
        for speaker, line in sparring.opening(self._state, {id_: sides[id_] for id_ in order}):
            self._say(speaker, line, GM)
        fresh = self._state.cast
        left = self._fight_on(order)

        tally.fights += 1
        tally.commands += self._commands
        if len(left) > 1:
            tally.stalemates += 1
        else:
            tally.wins.update(left)
            tally.draws += not left
            tally.lengths[sparring.round(self._state)] += 1
        for id_ in sides:
            for heading, amount in sparring.wounds(fresh[id_], self._state.cast[id_]).items():
                tally.wounds[fresh[id_].name, heading] += amount

    def _fight_on(self, order: Sequence[str]) -> set[str]:
        """Plays to the end or to the limit of rounds, and gives the sides that still stand."""
        sides, sparring, order = dict(self._matchup.sides), self._sparring, list(order)
        at_first = self._matchup.state.cast
        while True:
            state, present = self._state, order
            if not state.cast.keys() <= at_first.keys():
                newcomers = [id_ for id_ in state.cast if id_ not in at_first]
                sides.update({id_: sparring.side(state.cast[id_]) for id_ in newcomers})
                present = order + newcomers
            if (winners := sparring.winners(state)) is not None:
                return {sides[id_] for id_ in winners}
            standing = {id_: sides[id_] for id_ in present if sparring.standing(state.cast[id_])}
            left, round_ = set(standing.values()), sparring.round(state)
            if len(left) < 2 or round_ > self._matchup.rounds:
                return left
            mover = sparring.mover(state, order) or self._next(order)
            if isinstance(mover, Sheet):
                side = sides[mover.id]
                self._move(mover, side, [id_ for id_, theirs in standing.items() if theirs != side])
            else:
                self._say(None, mover, GM)
            if self._lines > _LINES_A_ROUND * len(order) * round_:
                raise Illegal(LAB, "Round {} of a fight never ends.", round_).hint(
                    "Check that each strategy ends its turn."
                )

    def _next(self, order: Sequence[str]) -> Sheet | Sequence[Command]:
        """Whoever owes the most pressing duty, with ties going by `order`, or the GM's line."""
        state, cast = self._state, self._state.cast
        if order != list(cast):
            state = State({id_: cast[id_] for id_ in (*order, *cast)}, *state[1:])
        duty = next(iter(self._game.duties(state)), None)
        if duty is None or not (duty.default or duty.character):
            raise Illegal(LAB, "A fight stopped with nobody to move.")
        return duty.default or cast[duty.character or ""]

    def _move(self, me: Sheet, side: str, foes: Sequence[str]) -> None:
        """One who was brought in during the fight plays as the first of their side does."""
        sides, model = self._matchup.sides, me.id
        if model not in sides:
            model = next(id_ for id_ in sides if sides[id_] == side)
        strategy, seat = self._matchup.strategies[model], Seat("player", me.player or "")
        view = View(self._game, self._state, seat)
        turn = Turn(view, me, [view.state.cast[id_] for id_ in foes], self._random)
        line = strategy.ask(turn)
        try:
            if isinstance(line, str):
                line = grammar_of(self._game).read(line, scope_of(view), me.name).commands
            self._say(me, line, seat)
        except Refusal as refusal:
            said = line if isinstance(line, str) else str(Line(me.name, tuple(line)))
            raise blame(strategy.name, 'said "{}". {}', said, refusal.reason).hint(
                "{}", refusal.way_out
            ) from refusal

    def _say(self, speaker: Sheet | None, commands: Sequence[Command], seat: Seat) -> None:
        self._lines += 1
        self._commands += len(commands)
        line = Line(speaker.name if speaker else None, tuple(commands))
        act = engine.step(self._game, self._state, [line], self._dice, seat, number=-self._lines)
        self._state = act.state
