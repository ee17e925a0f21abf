"""A command is declared once. Its text form, help, completion and web form follow from that."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from dantian.core.events import Defined
from dantian.core.model import Model
from dantian.core.names import key
from dantian.core.rules import DEFINITIONS
from dantian.core.state import AnyState

if TYPE_CHECKING:
    from dantian.core.act import AnyAct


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

    def decide(self, act: AnyAct) -> None:
        """Records what happens on `act`, or raises a refusal."""
        raise NotImplementedError


class Joining(Command):
    """A game's `join`, whose `decide` calls `act.join`. Its labels are a roster's columns."""

    verb = "join"


class Definition(Command):
    """Data that a table writes, such as a technique. The line and the pack entry are one model."""

    by = "gm"
    name: str

    def check(self, act: AnyAct) -> None:
        """Refuses a definition that makes no sense."""

    def decide(self, act: AnyAct) -> None:
        self.check(act)
        again = self.find(act.state, self.name) is not None
        act.record(Defined(kind=self.verb, definition=self))
        act.say(
            DEFINITIONS,
            "The {} {} is {}.",
            self.verb,
            self.name,
            "redefined" if again else "defined",
        )

    @classmethod
    def shelf(cls, state: AnyState) -> Mapping[str, Self]:
        """All of this kind that the table has."""
        return state.library.get(cls.verb, {})

    @classmethod
    def find(cls, state: AnyState, name: str) -> Self | None:
        return cls.shelf(state).get(key(name))
