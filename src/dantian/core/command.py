"""A command is declared once. Its text form, help, completion and web form follow from that."""

import re
from typing import Any, ClassVar, Literal

from dantian.core.model import Model

Speaker = Literal["character", "gm", "anyone"]


class Command(Model):
    """One thing to say to the referee. The docstring is its help, and each field has a slot."""

    verb: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    example: ClassVar[str] = ""
    """A whole line that shows it in use."""
    by: ClassVar[Speaker] = "character"
    """Whether its line has a name, has none, or may be either."""
    looks: ClassVar[bool] = False
    """It only shows something, so it is not logged and any seat may ask."""
    defines: ClassVar[bool] = False
    """It is kept in the table's library."""

    talks: ClassVar[bool] = False
    """It is logged, but changes nothing: it takes no turn, and `undo` passes over it."""
    open_to_players: ClassVar[bool] = False
    """A player may say it with no name."""
    changes_sheet: ClassVar[bool] = False
    """It does so outside play."""
    claims: ClassVar[re.Pattern[str] | None] = None
    """If a game has the same verb, the words after it that mean this command instead."""

    def needs_approval(self) -> bool:
        """Whether it waits for the GM, when a player says it at a table that asks for that."""
        return self.changes_sheet or self.defines or bool(getattr(self, "bonus", 0))

    def decide(self, act: Any) -> None:
        """Records what happens on its game's `Act`, or raises a refusal."""
        raise NotImplementedError

    def concerns(self, act: Any, sheet: Any) -> bool:
        """Whether it is meant for this member of a team or state that it names."""
        return not sheet.benched


class Joining(Command):
    """A game's `join`, whose `decide` calls `act.join`. Its labels are a roster's columns."""

    verb = "join"
    changes_sheet = True
