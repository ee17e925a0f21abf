"""The one filter for secrets. All that a seat is shown comes through a view."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeAlias

from dantian.core.panels import Panel
from dantian.core.refusal import NotPermitted
from dantian.core.rules import SECRETS
from dantian.core.seats import Seat
from dantian.core.sentences import Figure, Name, Step, Value, Words, owned, spell
from dantian.core.state import B, H, S, Sheet, State

if TYPE_CHECKING:
    from dantian.core.game import AnyGame, Game

SOMEONE = "someone"
_IDENTITY = frozenset(Sheet.model_fields)


def public_fields(game: AnyGame, sheet: Sheet) -> frozenset[str] | None:
    """What other seats may see of a character who has secrets; None if they have none."""
    if sheet.hidden != "nothing":
        return game.open_fields
    still_seen = game.conceals(sheet)
    return None if still_seen is None else game.open_fields | still_seen


class Prompt(NamedTuple):
    """A decision that is owed, as one seat may know it."""

    character: str | None
    """The name of whoever must decide, or None for the GM."""
    text: str
    yours: bool
    """Whether it falls to the seat that asked."""


class View(Generic[S, B, H]):
    """The table as one seat knows it.

    Its `state` lacks hidden characters, and a sheet with hidden figures is a blank one with only
    the allowed fields copied in. So what is computed from a view cannot leak.
    """

    def __init__(self, game: Game[S, B, H], state: State[S, B, H], seat: Seat) -> None:
        self.game = game
        self.seat = seat
        self.state = self._truth = state
        self._unseen: frozenset[str] = frozenset()
        self._allowed: dict[str, frozenset[str]] = {}
        if seat.role != "gm":
            self._mask(state)

    def _mask(self, state: State[S, B, H]) -> None:
        cast = {}
        for id_, sheet in state.cast.items():
            allowed = None if self.seat.plays(sheet) else public_fields(self.game, sheet)
            if allowed is None:
                cast[id_] = sheet
            elif sheet.hidden != "everything":
                self._allowed[id_] = allowed
                kept = {name: v for name, v in vars(sheet).items() if name in allowed | _IDENTITY}
                cast[id_] = self.game.sheet(**kept)
        self._unseen = state.buried.union(state.cast.keys() - cast.keys())
        self.state = State(cast, state.board, state.rules, state.library)

    @property
    def keeps_secrets(self) -> bool:
        """Whether anything at all is held back from this seat."""
        return bool(self._unseen or self._allowed)

    @property
    def outlook(self) -> tuple[object, ...]:
        """Equal for all the seats that see this state alike, so that they can share a rendering."""
        if self.keeps_secrets:
            return (self.seat,)
        owed_by_gm = any(duty.character is None for duty in self.game.duties(self._truth))
        return (owed_by_gm and self.seat.role == "gm",)

    def knows(self, character: str, field: str | None = None) -> bool:
        """Whether this seat may see that field of a character, or with no field, all of them."""
        if character in self._unseen:
            return False
        return character not in self._allowed or field in self._allowed[character]

    def name(self, character: str | None) -> str:
        sheet = self.state.cast.get(character or "")
        return sheet.name if sheet else SOMEONE

    def named(self, name: str) -> S:
        """The sheet, perhaps masked, of a character that a command names."""
        return next(sheet for sheet in self.state.cast.values() if sheet.name == name)

    def known(self, name: str) -> S:
        """The whole sheet of a named character, or a refusal if their figures are hidden."""
        sheet = self.named(name)
        if not self.knows(sheet.id):
            raise NotPermitted(SECRETS, "{}'s figures are hidden from you.", sheet)
        return sheet

    def prompts(self) -> list[Prompt]:
        """Who owes what, the most pressing first. A hidden character's turn looks like the GM's."""
        found = []
        for duty in self.game.duties(self._truth):
            sheet = self.state.cast.get(duty.character or "")
            if sheet and not self._holds_secret(duty.words):
                found.append(Prompt(sheet.name, self.text(duty.words), self.seat.plays(sheet)))
            elif self.seat.role == "gm":
                found.append(Prompt(None, self.text(duty.words), yours=True))
            else:
                found.append(Prompt(None, "The table waits for the GM.", yours=False))
        return list(dict.fromkeys(found))

    def card(self, sheet: S, *, whole: bool = False) -> Panel:
        """A character at a glance, or their `whole` sheet."""
        parts = [*self.game.card(self, sheet), *(self.game.details(self, sheet) if whole else ())]
        notes = (
            "on the bench" if sheet.benched else "",
            {"nothing": "", "figures": "figures hidden", "everything": "hidden"}[sheet.hidden],
            f"played by {sheet.player}" if sheet.player and sheet.player != sheet.name else "",
        )
        allowed = tuple(part for part in parts if self.knows(sheet.id, part.field))
        return Panel(sheet.name, allowed, ", ".join(filter(None, notes)))

    def censor(self, sentence: Words) -> Words:
        """A sentence with `someone` for each hidden name and `?` for each hidden figure."""
        if not self.keeps_secrets:
            return sentence
        return Words(sentence.template, tuple(map(self._censored, sentence.values)))

    def _censored(self, value: Value) -> Value:
        if isinstance(value, Words):
            return self.censor(value)
        if isinstance(value, Name) and value.owner in self._unseen:
            return SOMEONE
        if isinstance(value, Figure) and not self.knows(value.owner, value.field):
            return "?"
        return value

    def text(self, sentence: Words) -> str:
        text = spell(self.censor(sentence))
        return "S" + text[1:] if self._unseen and text.startswith(SOMEONE) else text

    def may_read(self, step: Step) -> bool:
        """Not if it holds a hidden figure, or concerns hidden characters alone."""
        if not self.keeps_secrets:
            return True
        concerned = {value.owner for value in owned(step.words)} or {step.speaker or ""}
        return not (self._holds_secret(step.words) or self._unseen.issuperset(concerned))

    def _holds_secret(self, sentence: Words) -> bool:
        figures = (value for value in owned(sentence) if isinstance(value, Figure))
        return not all(self.knows(figure.owner, figure.field) for figure in figures)

    def without(self, characters: Iterable[str]) -> View[S, B, H]:
        """This view, with these absent characters hidden too."""
        narrower = copy(self)
        narrower._unseen = self._unseen.union(characters)
        return narrower


AnyView: TypeAlias = View[Any, Any, Any]
