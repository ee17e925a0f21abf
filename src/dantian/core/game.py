"""A rule system, as the engine sees it."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from dantian.core.act import Refereeing
from dantian.core.audit_hooks import Auditing
from dantian.core.bot_hooks import Playing
from dantian.core.lab_hooks import Sparring
from dantian.core.questions import Question
from dantian.core.state import B, H, S


class Game(Refereeing[S, B, H], Playing[S, B, H]):
    """An instance is published under the `dantian.games` entry point.

    It overrides the few hooks that it needs. They stand by purpose, each group beside the code
    that calls it: `Declarations`, `Turns`, `Secrets`, `Display`, `Refereeing`, `Playing`, and
    these tools.
    """

    def sparring(self) -> Sparring[S, B, H] | None:
        """How the lab plays this game's fights, if it has any."""
        return None

    def auditing(self) -> Auditing[S, B, H]:
        """The game's own notation in threads, and how an audit goes on after a slip."""
        return Auditing()

    def questions(self) -> Iterable[type[Question]]:
        """What the odds calculator can be asked with no campaign."""
        return ()


AnyGame: TypeAlias = Game[Any, Any, Any]
