"""What comes next: who owes a decision, and the moves that they might make."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from dantian.core.command import Command
from dantian.core.declarations import Declarations
from dantian.core.sentences import Words
from dantian.core.state import B, H, S, State


class Duty(NamedTuple):
    """A decision that is owed by a character, or by the GM if `character` is None."""

    character: str | None
    words: Words
    """A whole sentence, such as `Mara must answer [[ 300 @ 750 ]] from Ren.`"""
    default: tuple[Command, ...] = ()
    """The GM's line that meets it, when nobody is at the table to ask."""
    idle: bool = False
    """It is their turn, but they have nothing to do with it, so people are not asked."""
    behind: str | None = None
    """The character whose decision it is, if it passes for the GM's to keep a secret."""

    @property
    def owner(self) -> str | None:
        return self.character or self.behind


class Span(NamedTuple):
    """The range of a number, with both ends allowed."""

    low: int | Fraction
    high: int | Fraction


class Offer(NamedTuple):
    """A ready command, and what else its fields could be.

    The table tries the command, so a game need not repeat its rules here: an offer that is
    refused is shown as closed, with that refusal. If it is open, so must each of its choices be.
    A command that only looks is not tried.
    """

    command: Command
    choices: Mapping[str, Sequence[Any] | Span] = MappingProxyType({})
    label: str = ""
    group: str = ""
    """Offers of one group are drawn together, under this heading."""
    note: str = ""
    unchosen: Sequence[str] = ()
    """Fields that are filled only so that the move can be tried. A form leaves them empty."""


class Turns(Declarations[S, B, H]):
    """Whose move it is. Prompts, deadlines and the lab all ask here."""

    def duties(self, state: State[S, B, H]) -> Iterable[Duty]:
        """Who owes what, the most pressing first."""
        return ()

    def groups(self, state: State[S, B, H]) -> Mapping[str, Sequence[str]]:
        """The ids of those who play apart from the rest, by the title of their `scene` panel."""
        return {}
