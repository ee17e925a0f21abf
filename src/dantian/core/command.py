"""A command is declared once. Its text form, help, completion and web form follow from that."""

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

    def decide(self, act: Any) -> None:
        """Records what happens on its game's `Act`, or raises a refusal."""
        raise NotImplementedError

    def concerns(self, act: Any, sheet: Any) -> bool:
        """Whether it is meant for this member of a team or state that it names."""
        return not sheet.benched


class Joining(Command):
    """A game's `join`, whose `decide` calls `act.join`. Its labels are a roster's columns."""

    verb = "join"
