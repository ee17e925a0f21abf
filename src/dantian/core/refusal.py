"""Why a line was not accepted: the rule, the numbers and a way out."""

from collections.abc import Callable
from typing import ClassVar, Self

from dantian.core import limits
from dantian.core.rules import ODDS, Rule
from dantian.core.sentences import Value, Words, spell, words
from dantian.core.state import Sheet


class Refusal(Exception):  # noqa: N818 - the players' word for it
    """A line that changed nothing."""

    kind: ClassVar[str]
    heading: ClassVar[str]

    def __init__(self, rule: Rule, template: str, *values: Value | Sheet) -> None:
        super().__init__()
        self._rule = rule
        self._reason = words(template, *values)
        self._way_out = Words("")
        self.position: int | None = None
        """The column, counted from 1, at which an unreadable line went wrong."""

    def hint(self, template: str, *values: Value | Sheet) -> Self:
        """Adds the way out."""
        self._way_out = words(template, *values)
        return self

    def at(self, index: int) -> Self:
        """Points at a place in the line, unless it points at one already."""
        self.position = self.position or index + 1
        return self

    def about(self, place: str) -> Self:
        """Says where in a form or a file the trouble lies."""
        self._reason, self.position = words("{}: {}", place, self._reason), None
        return self

    def reword(self, censor: Callable[[Words], Words]) -> None:
        """Passes both sentences through a view's filter."""
        self._reason, self._way_out = censor(self._reason), censor(self._way_out)

    @property
    def rule(self) -> str:
        return self._rule.id

    @property
    def reason(self) -> str:
        return spell(self._reason)

    @property
    def way_out(self) -> str:
        return spell(self._way_out)

    def __str__(self) -> str:
        where = f" at column {self.position}" if self.position else ""
        pieces = (f"{self.heading}{where}:", self.reason, self.way_out, f"[{self.rule}]")
        return " ".join(filter(None, pieces))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._rule, ""), self.__dict__

    def to_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "rule": self.rule,
            "reason": self.reason,
            "way_out": self.way_out,
            "position": self.position,
            "text": str(self),
        }


class Unreadable(Refusal):
    """The text is not a line of the language."""

    kind = "unreadable"
    heading = "Unreadable"


class Ambiguous(Refusal):
    """The text could mean two things."""

    kind = "ambiguous"
    heading = "Ambiguous"


class NotPermitted(Refusal):
    """This seat may not say that."""

    kind = "not permitted"
    heading = "Not permitted"


class Illegal(Refusal):
    """The rules forbid it."""

    kind = "illegal"
    heading = "Refused"


class NothingToDo(Illegal):
    """The character has nothing to do it with, or to. In a crowd, they are passed over."""


class Uncountable(Illegal, ValueError):  # noqa: N818 - a refusal like the others
    """A question of odds that makes no sense, or is too large to count."""


def afford(work: int, way_out: str) -> None:
    """Refuses a question of odds before any of its estimated `work` is done."""
    if work > limits.WORK:
        raise Uncountable(ODDS, "That is too much to count exactly in a moment.").hint(way_out)


class Mismatch(Refusal):
    """An `expect` that did not hold. No move was refused, but it is reported the same way."""

    kind = "mismatch"
    heading = "Not as expected"
