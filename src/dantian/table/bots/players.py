"""The three levels of play, and what a computer player may know."""

from collections.abc import Collection
from math import inf
from random import Random
from typing import Any, NamedTuple

from dantian.core.bot_hooks import Move, tactics_of
from dantian.core.game import AnyGame, Game
from dantian.core.lab_hooks import Turn
from dantian.core.seats import Seat
from dantian.core.state import AnyState, Level, Sheet
from dantian.core.view import AnyView, View
from dantian.table.bots.search import Choice, Search


class Player(NamedTuple):
    """A level of the search."""

    positions: int
    whim: float
    """The spread of the errors in its judgement, where 1 is a whole fight."""

    def choices(
        self,
        view: AnyView,
        me: Sheet,
        foes: Collection[str] | None = None,
        *,
        seed: str = "",
        deadline: float = inf,
    ) -> list[Choice]:
        """A character's moves, the best first, from nothing but this view and seed."""
        assert isinstance(view.game, Game)
        tactics, state = tactics_of(view.game), view.guessed()
        me = state.cast[me.id]
        if foes is None:
            foes = [foe.id for foe in tactics.foes(state, me)]
        seed = seed or f"{tactics.round(state, me)}:{tactics.figures(state, me)}:{me.name}"
        state, random = tactics.imagine(state, me, foes), Random(seed)
        search = Search(view.game, tactics, self.positions, seed, deadline)
        return search.rank(state, state.cast[me.id], lambda: random.gauss(0, self.whim))

    def play(self, turn: Turn[Any, Any, Any]) -> Move:
        foes, seed = [foe.id for foe in turn.foes], str(turn.random.random())
        return self.choices(turn.view, turn.me, foes, seed=seed)[0].move


PLAYERS: dict[Level, Player] = {
    "novice": Player(0, 0.12),
    "veteran": Player(60, 0.03),
    "master": Player(1000, 0.0005),
}


def novice(turn: Turn[Any, Any, Any]) -> Move:
    """The computer at its weakest: it judges each move at sight, and often errs."""
    return PLAYERS["novice"].play(turn)


def veteran(turn: Turn[Any, Any, Any]) -> Move:
    """The computer, looking an exchange or two ahead. It errs at times."""
    return PLAYERS["veteran"].play(turn)


def master(turn: Turn[Any, Any, Any]) -> Move:
    """The computer at its best. Its fights take far longer than the others'."""
    return PLAYERS["master"].play(turn)


def own_view(game: AnyGame, state: AnyState, me: Sheet) -> AnyView:
    """The table as a character's player sees it. One of the GM's gets a seat to themselves."""
    if me.player is None:
        me = me.but(player=f"\0{me.id}")  # no person's seat can have that name
        state = state._replace(cast={**state.cast, me.id: me})
    return View(game, state, Seat("player", me.player or ""))


def owes(game: AnyGame, state: AnyState, me: Sheet) -> bool:
    return any(duty.owner == me.id and not duty.idle for duty in game.duties(state))
