"""What a game tells the thread audit: its players' own notation, and how to go on after a slip."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple

from dantian.core.command import Command
from dantian.core.state import B, H, S, State

Fault = Literal[
    "illegal", "wrong total", "near miss", "not permitted", "no dice", "edited", "missing"
]
"""The kinds of finding that fail a thread."""
Remark = Literal["override", "note", "unverified", "ignored"]


class Finding(NamedTuple):
    """One thing that an audit has to say, as plain text."""

    kind: Fault | Remark
    message: str
    claimed: str = ""
    true: str = ""
    rule: str = ""
    text: str = ""
    """What stood in the brackets."""
    post: int = 0
    """Counted from 1 in the file, or 0 for the thread as a whole."""
    author: str = ""
    row: int = 0
    """The line of a text file, where that is known."""


class Noted(NamedTuple):
    """A post of a log that holds no line of the language."""

    post: int
    author: str
    prose: str
    notations: tuple[str, ...]


class Allowance(NamedTuple):
    """A way to let a refused line stand much as it was posted."""

    commands: tuple[Command, ...]
    waived: Mapping[str, Any] = MappingProxyType({})
    """House rules, by field, that take these values for the one line."""
    first: tuple[Command, ...] = ()
    """Commands of the GM's that clear the way."""
    granted: Mapping[str, Fraction] = MappingProxyType({})
    """Fields of the speaker that are set beforehand."""


class Auditing(Generic[S, B, H]):
    """A game's part in an audit. As it stands, it suits a game with no notation."""

    timing: frozenset[str] = frozenset()
    """The ids of the rules on whose move it is, which anyone's secret line may have changed."""

    def may_conceal(self, state: State[S, B, H], sheet: S) -> bool:
        """Whether a character has a way to hide their figures, without the GM."""
        return False

    def notation(self, text: str) -> str | None:
        """What stood in `[[ ]]`, spelt as in a ruling, if it is the game's own notation."""
        return None

    def audit(
        self, posts: Sequence[Noted], levels: Mapping[str, Fraction], rules: H
    ) -> Iterable[Finding]:
        """Checks a log by its notation alone. `levels` holds the power of some of its authors."""
        return ()

    def allowances(
        self, state: State[S, B, H], sheet: S, commands: tuple[Command, ...], rule: str
    ) -> Iterable[Allowance]:
        """What the players may have gone on from, after `rule` refused a character's line."""
        return ()
