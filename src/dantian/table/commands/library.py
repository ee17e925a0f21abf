"""The library: the techniques and the like that a table writes."""

from collections.abc import Mapping
from typing import Annotated, Self

from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.events import Defined
from dantian.core.names import key
from dantian.core.rules import DEFINITIONS
from dantian.core.sentences import Name
from dantian.core.state import AnyState, Sheet
from dantian.language.slots import Flag, Help


class Definition(Command):
    """Data that a table writes, such as a technique. The line and the pack entry are one model."""

    by = "gm"
    defines = True
    name: str
    kept_secret: Annotated[
        bool, Flag(), Help("Players do not see it until a character whom they know has it")
    ] = False

    def check(self, act: AnyAct) -> None:
        """Refuses a definition that makes no sense."""

    def used_by(self, sheet: Sheet) -> bool:
        """Whether a character has it. By default, if one of their lists names it."""
        return any(self.name in held for held in vars(sheet).values() if isinstance(held, tuple))

    def decide(self, act: AnyAct) -> None:
        self.check(act)
        done = "redefined" if self.find(act.state, self.name) else "defined"
        act.record(event := Defined(kind=self.verb, definition=self))
        act.say(DEFINITIONS, "The {} {} is {}.", self.verb, Name(event.id, self.name), done)

    @classmethod
    def shelf(cls, state: AnyState) -> Mapping[str, Self]:
        """All of this kind that the table has."""
        return state.library.get(cls.verb, {})

    @classmethod
    def find(cls, state: AnyState, name: str) -> Self | None:
        return cls.shelf(state).get(key(name))
