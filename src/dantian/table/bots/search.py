"""The one search: alpha-beta over `moves` and `step`, ever deeper until its budget is spent.

One side seeks the highest value, and all others the lowest. Where dice fall, it averages over a
few throws of its own.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from statistics import fmean
from time import monotonic
from typing import NamedTuple

from dantian.core.bot_hooks import WON, AnyTactics, Move
from dantian.core.dice import RandomDice
from dantian.core.game import AnyGame
from dantian.core.refusal import Refusal
from dantian.core.seats import GM
from dantian.core.state import AnyState, Sheet
from dantian.language.lines import Line
from dantian.table import engine

_THROWS = 3
"""Of the first dice on a path. Later ones are thrown once for each of these."""


class Choice(NamedTuple):
    """A move, with what the search expects to come of it."""

    move: Move
    value: float
    """For all but the best move, only an upper bound."""
    replies: tuple[Line, ...]
    """The rest of the exchange, as far as the next free decision or the next roll."""
    outcome: AnyState | None
    """None if the move itself rolls dice."""

    @property
    def wins(self) -> bool:
        return self.value > WON / 2


class _SpentError(Exception):
    """The budget or the time has run out."""


class _Dice(RandomDice):
    thrown = False

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        self.thrown = True
        return super().roll(count, sides)


class _Branch(NamedTuple):
    move: Move
    outcomes: list["_Position"]


class _Position:
    """A state, with as many of its branches as have been needed. The best so far is first."""

    __slots__ = ("branches", "mover", "state", "throw", "untried", "worth")

    def __init__(self, state: AnyState, mover: Sheet | None, throw: int | None) -> None:
        self.state, self.mover, self.throw = state, mover, throw
        self.branches: list[_Branch] = []
        self.untried: Iterator[Move] | None = None
        self.worth: float | None = None


class Search:
    """One decision. The same state, seed and number of `positions` give the same answer."""

    def __init__(
        self, game: AnyGame, tactics: AnyTactics, positions: int, seed: str, deadline: float = inf
    ) -> None:
        self._game, self._tactics, self._seed = game, tactics, seed
        self._positions, self._deadline = positions, deadline
        self._side, self._cut_short, self._stoppable = "", False, False

    def rank(self, state: AnyState, me: Sheet, whim: Callable[[], float] = float) -> list[Choice]:
        """A character's moves, the best first. Each value is first shifted by a `whim`."""
        self._side = self._tactics.side(me)
        branches = list(self._branches(_Position(state, me, None)))
        values = [fmean(map(self._worth, branch.outcomes)) for branch in branches]
        promise = self._tactics.promise
        leanings = [promise(b.outcomes[0].state, self._side) + whim() for b in branches]
        order = sorted(range(len(branches)), key=lambda n: -values[n] - leanings[n])
        depth, self._cut_short, self._stoppable = 0, len(branches) > 1, True
        with suppress(_SpentError):
            while self._cut_short:
                self._cut_short, best = False, -inf
                for n in list(order):
                    values[n] = self._average(branches[n], depth, best - leanings[n], inf)
                    if values[n] + leanings[n] > best + 1e-9:
                        best = values[n] + leanings[n]
                        order.insert(0, order.pop(order.index(n)))
                order[1:] = sorted(order[1:], key=lambda n: -values[n] - leanings[n])
                depth += 1
        return [self._choice(branches[n], values[n]) for n in order]

    def value(self, state: AnyState, side: str) -> float | None:
        """How a side stands with best play. None if the budget ends before this exchange does."""
        self._side = side
        root = _Position(state, self._mover(state), None)
        value: float | None = None
        depth, self._cut_short, self._stoppable = 0, True, True
        with suppress(_SpentError):
            while self._cut_short:
                self._cut_short = False
                value, depth = self._value(root, depth, -inf, inf), depth + 1
        return value

    def _value(self, position: _Position, depth: int, low: float, high: float) -> float:
        """Exact if it lies between `low` and `high`, and otherwise beyond the one it passes."""
        mover = position.mover
        if mover is None:
            return self._worth(position)
        if not self._tactics.answering(mover):
            if not depth:
                self._cut_short = True
                return self._worth(position)
            depth -= 1
        ours = self._tactics.side(mover) == self._side
        best: float | None = None
        for place, branch in enumerate(self._branches(position)):
            value = self._average(branch, depth, low, high)
            if best is None or (value > best if ours else value < best):
                best = value
                position.branches.insert(0, position.branches.pop(place))
                low, high = (max(low, value), high) if ours else (low, min(high, value))
                if low >= high:
                    break
        return self._worth(position) if best is None else best

    def _average(self, branch: _Branch, depth: int, low: float, high: float) -> float:
        if len(branch.outcomes) == 1:
            return self._value(branch.outcomes[0], depth, low, high)
        # A few throws prove nothing, so no lucky one may outweigh all else.
        values = [self._value(outcome, depth, -inf, inf) for outcome in branch.outcomes]
        return fmean([max(-1, min(1, value)) for value in values])

    def _worth(self, position: _Position) -> float:
        if position.worth is None:
            position.worth = self._tactics.evaluate(position.state, self._side)
        return position.worth

    def _branches(self, position: _Position) -> Iterator[_Branch]:
        """The known branches and then new ones, so that a cut-off spares the steps too."""
        yield from position.branches[:]
        state, mover = position.state, position.mover
        assert mover is not None
        if position.untried is None:
            offers = (o for o, _ in engine.moves(self._game, state, GM, mover.name, tried=False))
            position.untried = iter(self._tactics.candidates(state, mover, offers))
        for move in position.untried:
            with suppress(Refusal):
                outcomes = self._outcomes(position, Line(mover.name, move))
                position.branches.append(_Branch(move, outcomes))
                yield position.branches[-1]

    def _outcomes(self, position: _Position, line: Line) -> list[_Position]:
        outcomes = []
        for throw in range(_THROWS) if position.throw is None else [position.throw]:
            if self._stoppable and (self._positions <= 0 or monotonic() > self._deadline):
                raise _SpentError
            self._positions -= 1
            # Every branch meets the same dice, so that luck does not decide between them.
            dice = _Dice(f"{self._seed}:{throw}:{line.speaker}")
            state = engine.step(self._game, position.state, [line], dice).state
            if not dice.thrown:
                return [_Position(state, self._mover(state), position.throw)]
            outcomes.append(_Position(state, self._mover(state), throw))
        return outcomes

    def _mover(self, state: AnyState) -> Sheet | None:
        """Whoever owes the most pressing decision. The search ends where that is the GM."""
        duty = next((duty for duty in self._game.duties(state) if not duty.idle), None)
        return state.cast[duty.owner] if duty and duty.owner else None

    def _choice(self, branch: _Branch, value: float) -> Choice:
        position, replies = branch.outcomes[0], list[Line]()
        if position.throw is not None:
            return Choice(branch.move, value, (), None)
        while (mover := position.mover) and self._tactics.answering(mover) and position.branches:
            reply = position.branches[0]
            if reply.outcomes[0].throw is not None:
                break
            replies.append(Line(mover.name, reply.move))
            position = reply.outcomes[0]
        return Choice(branch.move, value, tuple(replies), position.state)
