"""What a game tells the search, so that the computer can play it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeAlias

from dantian.core.command import Command
from dantian.core.declarations import AnyDeclarations, Declarations
from dantian.core.moves import Offer
from dantian.core.panels import Bar
from dantian.core.refusal import Illegal
from dantian.core.rules import AUTOPLAY
from dantian.core.state import B, H, S, State

WON = 1000.0
"""What a won fight is worth. One that is still open is worth between about -1 and 1."""

Move: TypeAlias = tuple[Command, ...]
"""One character's line."""


class Tactics(Generic[S, B, H]):
    """Candidate moves and an evaluation. The rules, and whose turn it is, come from the engine."""

    practice: ClassVar[Sequence[str]] = ()
    """The lines that set up a duel between a person, who joins first, and a `{level}`."""

    def foes(self, state: State[S, B, H], me: S) -> Iterable[S]:
        """Whom a character is fighting, the fallen included."""
        raise NotImplementedError

    def standing(self, sheet: S) -> bool:
        """Whether a character is still in the fight."""
        raise NotImplementedError

    def round(self, state: State[S, B, H], me: S) -> int | None:
        """The round that a character's fight is in, or None if they are in no fight."""
        raise NotImplementedError

    def is_decided(self, state: State[S, B, H], me: S) -> bool:
        """Whether a character's latest fight is over, and nothing has taken its place."""
        raise NotImplementedError

    def imagine(self, state: State[S, B, H], me: S, foes: Collection[str]) -> State[S, B, H]:
        """A view's guessed state, cut down to one fight and fit to be played on.

        Nothing in it may point to a character whom the view left out.
        """
        raise NotImplementedError

    def side(self, sheet: S) -> str:
        """What allies share, in an imagined state."""
        raise NotImplementedError

    def candidates(self, state: State[S, B, H], me: S, offers: Iterable[Offer]) -> Iterable[Move]:
        """The few amounts and targets that are worth trying for these offers, the likeliest first.

        Those that the rules refuse are passed over. With none, the character waits.
        """
        raise NotImplementedError

    def answering(self, me: S) -> bool:
        """Whether a character is in the middle of an exchange, where no search should stop."""
        raise NotImplementedError

    def evaluate(self, state: State[S, B, H], side: str) -> float:
        """How well a side stands, taking each blow that is on its way to land."""
        raise NotImplementedError

    def promise(self, state: State[S, B, H], side: str) -> float:
        """What a move that led here is worth besides, since the foe may miss the best answer.

        It only leans the choice among moves. Without it, equals in an open game would just wait.
        """
        return 0.0

    def figures(self, state: State[S, B, H], sheet: S) -> Mapping[str, int | Fraction]:
        """What a hint or a review tells of a character, by name, the most telling first."""
        raise NotImplementedError

    def is_harm(self, figure: str) -> bool:
        """Whether a character is the worse for having more of one of their `figures`."""
        return False

    def reserves(self, state: State[S, B, H], sheet: S) -> Iterable[Bar]:
        """What a character falls without, and how much of each is left."""
        raise NotImplementedError

    def coach(self, state: State[S, B, H], me: S) -> str:
        """What to tell a newcomer at this moment of the practice duel, if anything."""
        return ""


AnyTactics: TypeAlias = Tactics[Any, Any, Any]


class Playing(Declarations[S, B, H]):
    def tactics(self) -> Tactics[S, B, H] | None:
        """How the computer plays this game, if it can. Each search asks anew."""
        return None


def tactics_of(game: AnyDeclarations) -> AnyTactics:
    tactics = game.tactics() if isinstance(game, Playing) else None
    if tactics is None:
        raise Illegal(AUTOPLAY, "The computer cannot play {}.", game.title).hint(
            "For the chances of a line, preview it."
        )
    return tactics
