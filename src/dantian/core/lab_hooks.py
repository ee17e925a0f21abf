"""What a game tells the lab, so that its fights can be played with nobody at the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias

from dantian.core.command import Command
from dantian.core.state import B, H, S, State
from dantian.core.view import View


class Turn(NamedTuple, Generic[S, B, H]):
    """All that a strategy has to go on."""

    view: View[S, B, H]
    """The table as this character's own player would see it."""
    me: S
    foes: Sequence[S]
    """Those of other sides who still stand. There is at least one."""
    random: Random
    """For a strategy that varies its play. It is seeded, and apart from the dice."""


Strategy: TypeAlias = Callable[[Turn[Any, Any, Any]], Sequence[Command] | str]
"""Gives a character's next line, as commands or as text. Its docstring says how it fights."""


class Sparring(Generic[S, B, H]):
    """How one game's fights start, go on and end. The lab stops when one side is left standing."""

    strategies: ClassVar[Mapping[str, Strategy]]
    """By name. The first is the default."""

    def side(self, sheet: S) -> str:
        """The name that a character shares with their allies."""
        return sheet.name

    def opening(
        self, state: State[S, B, H], sides: Mapping[str, str]
    ) -> Iterable[tuple[S | None, Sequence[Command]]]:
        """The lines that start a fight, each with its speaker, or None for the GM.

        `sides` gives each character's side by their id, in the order in which they should act.
        """
        raise NotImplementedError

    def mover(self, state: State[S, B, H], order: Sequence[str]) -> S | Sequence[Command] | None:
        """For a game with no `duties`: the character who speaks next, or the GM's next line."""
        return None

    def standing(self, sheet: S) -> bool:
        """Whether a character is still in the fight."""
        raise NotImplementedError

    def winners(self, state: State[S, B, H]) -> Sequence[str] | None:
        """Their ids, once the rules have decided the fight, whoever still stands."""
        return None

    def round(self, state: State[S, B, H]) -> int:
        """The round that the fight is in, or ended in, counted from 1."""
        raise NotImplementedError

    def wounds(self, before: S, after: S) -> Mapping[str, int | Fraction]:
        """What a fight cost a character, under the same headings for everyone."""
        raise NotImplementedError


AnySparring: TypeAlias = Sparring[Any, Any, Any]
