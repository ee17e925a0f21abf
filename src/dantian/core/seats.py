"""Who is at the table."""

import re
import unicodedata
from typing import Literal, NamedTuple

from dantian.core.names import key
from dantian.core.state import Sheet

Role = Literal["gm", "player", "spectator"]
_GM = re.compile("(the)?([gɢԍ][mᴍмμ]|gamemaster)")


class Seat(NamedTuple):
    """A person's place. A player's characters are those whose sheet bears the seat's name."""

    role: Role
    name: str = ""

    @property
    def identity(self) -> tuple[Role, str]:
        return self.role, key(self.name)

    def plays(self, sheet: Sheet) -> bool:
        """Whether this seat speaks for the character, and so knows all about them."""
        if self.role == "player":
            return sheet.player is not None and key(sheet.player) == key(self.name)
        return self.role == "gm"

    def __str__(self) -> str:
        if self.role != "gm" and passes_for_gm(self.name):
            return f"{self.name} (a {self.role})"
        return (
            self.name or {"gm": "GM", "player": "a player", "spectator": "a spectator"}[self.role]
        )


def passes_for_gm(name: str) -> bool:
    """`GM`, `the G.M.`, `Game Master #2` and the like, in any accents or look-alike letters."""
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", key(name))))
    return bool(_GM.fullmatch(letters))


GM = Seat("gm")
COMPUTER = Seat("gm", "the computer")
SPECTATOR = Seat("spectator")
