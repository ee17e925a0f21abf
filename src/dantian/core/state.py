"""Everything that a table knows at one moment. Never changed in place."""

from collections.abc import Hashable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from dantian.core.model import Model

Hidden = Literal["nothing", "figures", "everything"]
Level = Literal["novice", "veteran", "master"]


class Sheet(Model):
    """One character. Each field that a game adds has a default, which masks it when hidden."""

    id: str
    name: str
    player: str | None = None
    benched: bool = False
    hidden: Hidden = "nothing"
    away: str = ""
    """What their player said on going away, such as `away until Friday`."""
    autoplay: Level | None = None
    """How well the computer plays them, if it does."""


class Board(Model):
    """What a game keeps that is no one character's, such as the scene."""


class HouseRules(Model):
    """The settings that a table can change."""


S = TypeVar("S", bound=Sheet)
B = TypeVar("B", bound=Board)
H = TypeVar("H", bound=HouseRules)


class State(NamedTuple, Generic[S, B, H]):
    """The cast by id in order of joining, the board, the house rules and what the table defined."""

    cast: Mapping[str, S]
    board: B
    rules: H
    library: Mapping[str, Mapping[str, Any]]
    """Definitions by their verb, then by the key of their name."""
    buried: frozenset[str] = frozenset()
    """Those who were removed with a secret. The log keeps it for them."""

    @property
    def key(self) -> Hashable:
        """Equal for equal states, and cheap enough to look one up in a search."""
        shelves = tuple([tuple(shelf.values()) for shelf in self.library.values()])
        return tuple(self.cast.values()), self.board, self.rules, shelves, self.buried

    def with_board(self, board: B) -> "State[S, B, H]":
        """`_replace` at a third of the cost, which every post pays."""
        return tuple.__new__(State, (self.cast, board, self.rules, self.library, self.buried))

    def on_stage(self) -> list[S]:
        return [sheet for sheet in self.cast.values() if not sheet.benched]


AnyState: TypeAlias = State[Any, Any, Any]
