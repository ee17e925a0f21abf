"""Commands about whole lines. Each stands alone, and the table itself carries it out."""

from typing import Annotated, ClassVar

from dantian.core.act import AnyAct
from dantian.core.command import Command, Speaker
from dantian.core.refusal import Unreadable
from dantian.core.rules import LANGUAGE
from dantian.language.slots import Character, InnerLine, Labelled, Text, Whole


class WholeLine(Command):
    by: ClassVar[Speaker] = "anyone"

    def decide(self, act: AnyAct) -> None:
        raise Unreadable(LANGUAGE, "{} cannot be joined to other commands.", self.verb).hint(
            "Give it a line of its own."
        )


class Game(WholeLine):
    """Name the game, in the first line of a script."""

    verb = "game"
    by = "gm"
    looks = True
    example = "game ki"
    name: Annotated[str, Text()]


class Undo(WholeLine):
    """Take back the last line that changed anything."""

    verb = "undo"


class Veto(WholeLine):
    """Undo an action and whatever followed from it: the last line, a character's last, or any."""

    verb = "veto"
    example = "veto Ren because the door is locked"
    character: Annotated[str | None, Character(whole_words=True)] = None
    reason: Annotated[str, Text()] = ""
    line: Annotated[int | None, Whole(1, 10**12), Labelled()] = None


class Preview(WholeLine):
    """Show what a line would do and its odds, with no effect and no dice."""

    verb = "preview"
    by = "gm"
    looks = True
    example = "preview Ren: COMMAND"
    line: Annotated[str, InnerLine()]


class ExpectRefused(WholeLine):
    """Check that the rules refuse a line."""

    verb = "expect refused"
    by = "gm"
    looks = True
    example = "expect refused Ren: COMMAND"
    line: Annotated[str, InnerLine()]
