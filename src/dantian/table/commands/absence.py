"""Absence: players who are away, and the time limit."""

from typing import Annotated

from dantian.core import limits
from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.refusal import Illegal, NothingToDo
from dantian.core.rules import LIMITS, Mark, Rule
from dantian.language.slots import Help
from dantian.language.word_slots import Text

ABSENCE = Rule(
    "table.absence",
    Mark.READING,
    "With `time-limit`, a player is reminded when three quarters of the time has gone, and always "
    "has the last quarter from then. At its end `when-late` asks the GM, skips the player, or "
    "has the computer make that one turn as a `veteran`; until then, a late move counts. A game "
    "with no way to go on asks the GM. The GM's characters have no limit, nor has one whose "
    "player is `away`, until they are `back`.",
)


class Away(Command):
    """Tell the table that you are away. No time limit runs for you until you are back."""

    verb = "away"
    example = "Ren: away until Friday"
    note: Annotated[str, Text(), Help("Such as: until Friday")] = ""

    def decide(self, act: AnyAct) -> None:
        if len(self.note) > limits.NAME:
            raise Illegal(LIMITS, "Say it in {} letters.", limits.NAME).hint("Tell more with ooc.")
        me = act.change(act.me, away=f"away {self.note}".rstrip(" ."))
        act.say(ABSENCE, "{}'s player is {}.", me, me.away)


class Back(Command):
    """Tell the table that you are no longer away."""

    verb = "back"
    example = "Ren: back"

    def decide(self, act: AnyAct) -> None:
        if not act.me.away:
            raise NothingToDo(ABSENCE, "{}'s player is not away.", act.me)
        act.say(ABSENCE, "{}'s player is back.", act.change(act.me, away=""))
