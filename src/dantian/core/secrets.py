"""What a game says of secrets. The filter itself is the `View`."""

from collections.abc import Callable
from typing import ClassVar

from dantian.core.declarations import Declarations
from dantian.core.state import B, H, S, State


class Secrets(Declarations[S, B, H]):
    """What others see of a character who hides something."""

    open_fields: ClassVar[frozenset[str]] = frozenset()
    """What anyone can see of a character whose figures are hidden."""

    def conceals(self, sheet: S) -> frozenset[str] | None:
        """If the rules let a character keep secrets, what others still see beyond `open_fields`."""
        return None

    def blur(self, state: State[S, B, H], knows: Callable[[str], bool]) -> State[S, B, H]:
        """Takes off the board and the sheets what tells of those whom a seat does not wholly know.

        Their own sheets are already masked, or left out.
        """
        return state

    def guess(self, state: State[S, B, H], sheet: S) -> S:
        """A masked sheet with likely figures, from nothing but the `state` that a seat sees."""
        return sheet

    def public_fields(self, sheet: S) -> frozenset[str] | None:
        """What other seats may see of a character who has secrets; None if they have none."""
        if sheet.hidden != "nothing":
            return self.open_fields
        still_seen = self.conceals(sheet)
        return None if still_seen is None else self.open_fields | still_seen
