"""Who is at the table."""

from typing import Literal, NamedTuple

from dantian.core.names import key
from dantian.core.state import Sheet

Role = Literal["gm", "player", "spectator"]


class Seat(NamedTuple):
    """A person's place. A player's characters are those whose sheet bears the seat's name."""

    role: Role
    name: str = ""

    def plays(self, sheet: Sheet) -> bool:
        """Whether this seat speaks for the character, and so knows all about them."""
        if self.role == "player":
            return sheet.player is not None and key(sheet.player) == key(self.name)
        return self.role == "gm"

    def __str__(self) -> str:
        return (
            self.name or {"gm": "GM", "player": "a player", "spectator": "a spectator"}[self.role]
        )


GM = Seat("gm")
SPECTATOR = Seat("spectator")
