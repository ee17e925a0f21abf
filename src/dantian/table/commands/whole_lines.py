"""Commands about whole lines. Each stands alone, and the table itself carries it out."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import model_validator

from dantian.core.act import AnyAct
from dantian.core.command import Command, Speaker
from dantian.core.refusal import Unreadable
from dantian.core.rules import LANGUAGE, Mark, Rule
from dantian.language.slots import Flag, Help, Labelled, Whole
from dantian.language.word_slots import Character, InnerLine, Prose, Text

UNDO = Rule(
    "table.undo",
    Mark.READING,
    "`undo` takes back the last line that changed anything and still stands; it stays in the log, "
    "struck out. The GM can undo anything. A player can undo only their own latest line, if it "
    "rolled no dice, told them no secret, and nobody has acted since, other bouts aside.",
)
VETO = Rule(
    "table.veto",
    Mark.READING,
    "`veto` strikes out one of the last 200 lines, and referees the later ones again with the dice "
    "that fell. Those that no longer hold are struck too, but whom they hid or assigned stays so. "
    "It is the GM's, unless a rule gives it to a player too.",
)
AMEND = Rule(
    "table.amend",
    Mark.READING,
    "`amend` puts another line in the place of one of the last 200, and goes on as a veto does. If "
    "a later line no longer holds, it is refused, unless the GM adds `and strike`. A pool that "
    "grows gets new dice beside its old ones; one that shrinks keeps its first. It undoes "
    "no `hide`, unless the new line itself hides or reveals.",
)
APPROVAL = Rule(
    "table.approval",
    Mark.READING,
    "With `rule approval on`, a player's `join`, `learn`, `advance`, `gain`, bonus or definition "
    "is a proposal, which only they and the GM see. `approve` plays it as things then stand, and "
    "`reject` drops it, as privately, unless that is vetoed. With `rule real-dice off`, players "
    "cannot enter their own dice.",
)
_BARE_NUMBER = re.compile(
    r"(?i)(?:line)? ?#?([1-9][0-9]{0,11})(?:[.!]|(?:[,:] *| (?=because ))(\D.*))?"
)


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
    name: Annotated[str, Text(prose=False)]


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

    @model_validator(mode="before")
    @classmethod
    def _by_its_number(cls, given: dict[str, Any]) -> dict[str, Any]:
        """In `veto 5` the number is no reason."""
        found = given.keys() == {"reason"} and _BARE_NUMBER.fullmatch(given["reason"])
        return {"line": int(found[1]), "reason": found[2] or ""} if found else given


class Amend(WholeLine):
    """Put a line in the place of an earlier one, and keep the lines after it."""

    verb = "amend"
    by = "gm"
    example = "amend line 5 to Ren: COMMAND"
    line: Annotated[int, Whole(1, 10**12), Labelled()]
    and_strike: Annotated[bool, Flag(), Help("Strike the later lines that no longer hold")] = False
    to: Annotated[str, InnerLine(), Labelled()]


class Edit(WholeLine):
    """Rewrite the prose of a line of your own."""

    verb = "edit"
    open_to_players = True
    example = "edit line 7 to Rain drums on the roof."
    line: Annotated[int, Whole(1, 10**12), Labelled()]
    text: Annotated[str, Prose(), Labelled("to")] = ""


class Answer(WholeLine):
    by: ClassVar[Speaker] = "gm"
    line: Annotated[int | None, Whole(1, 10**12), Labelled()] = None


class Approve(Answer):
    """Play a player's proposal."""

    verb = "approve"
    example = "approve line 7"


class Reject(Answer):
    """Turn a player's proposal down."""

    verb = "reject"
    example = "reject line 7 because it is too much"
    reason: Annotated[str, Text()] = ""


class Proposals(WholeLine):
    """List the lines that wait for the GM's approval."""

    verb = "proposals"
    looks = True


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
