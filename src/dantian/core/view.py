"""The one filter for secrets. All that a seat is shown comes through a view."""

from collections.abc import Iterable, Mapping
from copy import copy
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeAlias

from dantian.core.command import Command
from dantian.core.events import WHISPER, library_id
from dantian.core.moves import Duty, Offer, Turns
from dantian.core.names import key
from dantian.core.panels import Panel, Part
from dantian.core.refusal import NotPermitted
from dantian.core.rules import SECRETS
from dantian.core.seats import Seat
from dantian.core.secrets import Secrets
from dantian.core.sentences import Figure, Name, Step, Words, owned, spell
from dantian.core.state import AnyState, B, H, S, Sheet, State

SOMEONE = "someone"
_last_read: tuple[object, list[Any]] = (None, [])
_IDENTITY = frozenset(Sheet.model_fields)


class Prompt(NamedTuple):
    """A decision that is owed, as one seat may know it."""

    character: str | None
    """The name of whoever must decide, or None for the GM."""
    text: str
    yours: bool
    """Whether it falls to the seat that asked."""


class View(Generic[S, B, H]):
    """The table as one seat knows it.

    Its `state` lacks hidden characters and secret definitions, and a sheet with hidden figures is
    a blank one with only the allowed fields copied in. So what is computed from a view cannot
    leak. A view of the past keeps the secrets of the state as it is `now`.
    """

    def __init__(
        self,
        game: "Display[S, B, H]",
        state: State[S, B, H],
        seat: Seat,
        now: State[S, B, H] | None = None,
    ) -> None:
        self.game = game
        self.seat = seat
        self.state = self._truth = state
        self._unseen: frozenset[str] = frozenset()
        self._allowed: dict[str, frozenset[str]] = {}
        self._prompts: tuple[Prompt, ...] | None = None
        if seat.role != "gm" and (now or self._has_secrets(state)):
            self._mask(state, now or state)

    def _has_secrets(self, state: State[S, B, H]) -> bool:
        """Most tables have none, and a search makes a view at every step."""
        for sheet in state.cast.values():
            if self.game.public_fields(sheet) is not None:
                return True
        return bool(state.buried or _kept_secret(state))

    def _mask(self, state: State[S, B, H], now: State[S, B, H]) -> None:
        cast = {}
        for id_, sheet in state.cast.items():
            latest = now.cast.get(id_, sheet)
            allowed = self.game.public_fields(latest)
            if allowed is None or self.seat.plays(latest):
                cast[id_] = sheet
            elif latest.hidden != "everything":
                self._allowed[id_] = allowed
                kept = {name: v for name, v in vars(sheet).items() if name in allowed | _IDENTITY}
                cast[id_] = self.game.sheet(**kept)
        for id_ in now.buried:
            cast.pop(id_, None)
        secret = {
            library_id(entry.verb, key(entry.name))
            for entry in _kept_secret(state)
            if not any(entry.used_by(s) for s in cast.values() if s.id not in self._allowed)
        }
        self._unseen = now.buried.union(state.cast.keys() - cast.keys(), secret)
        if self.keeps_secrets:
            library = {
                kind: {name: v for name, v in shelf.items() if library_id(kind, name) not in secret}
                for kind, shelf in state.library.items()
            }
            self.state = self.game.blur(State(cast, state.board, state.rules, library), self.knows)

    def guessed(self) -> State[S, B, H]:
        """This view's state, filled out with the game's guesses at what is masked."""
        seen = self.state
        masked = [sheet for sheet in seen.cast.values() if sheet.id in self._allowed]
        return seen._replace(cast={**seen.cast, **{s.id: self.game.guess(seen, s) for s in masked}})

    @property
    def keeps_secrets(self) -> bool:
        """Whether anything at all is held back from this seat."""
        return bool(self._unseen or self._allowed)

    @property
    def outlook(self) -> tuple[object, ...]:
        """Equal for all the seats that see this state alike, so that they can share a rendering."""
        if self.keeps_secrets:
            return (self.seat,)
        return (self.seat.role == "gm" and any(p.character is None for p in self.prompts()),)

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
        if self._prompts is None:
            duties = self.game.duties(self._truth)
            self._prompts = tuple(dict.fromkeys(self._prompt(d) for d in duties if not d.idle))
        return list(self._prompts)

    def _prompt(self, duty: Duty) -> Prompt:
        sheet = self.state.cast.get(duty.character or "")
        if sheet and not self._holds_secret(duty.words):
            yours = self.seat.plays(sheet) and not sheet.autoplay
            return Prompt(sheet.name, self.text(duty.words), yours)
        if self.seat.role == "gm":
            return Prompt(None, self.text(duty.words), yours=True)
        return Prompt(None, "The table waits for the GM.", yours=False)

    def card(self, sheet: S, *, whole: bool = False) -> Panel:
        """A character at a glance, or their `whole` sheet."""
        parts = [*self.game.card(self, sheet), *(self.game.details(self, sheet) if whole else ())]
        notes = (
            "on the bench" if sheet.benched else "",
            sheet.away,
            {"nothing": "", "figures": "figures hidden", "everything": "hidden"}[sheet.hidden],
            f"played by {sheet.player}" if sheet.player and sheet.player != sheet.name else "",
        )
        if not self.knows(sheet.id):
            parts = [part for part in parts if self.knows(sheet.id, part.field)]
        return Panel(sheet.name, tuple(parts), ", ".join(filter(None, notes)))

    def censor(self, sentence: Words, speaker: str | None = None) -> Words:
        """A sentence with `someone` for each hidden name and `?` for each hidden figure."""
        if not self.keeps_secrets:
            return sentence
        knows_all = all(map(self.knows, _concerned(sentence, speaker)))
        censored: Words = self._censored(sentence, knows_all)
        return censored

    def _censored(self, value: Any, knows_all: bool) -> Any:
        match value:
            case Words(template, values):
                return Words(template, tuple([self._censored(v, knows_all) for v in values]))
            case Name(owner) if owner in self._unseen:
                return SOMEONE
            case Figure(owner, field, _, otherwise) if not self.knows(owner, field):
                return "?" if otherwise is None else self._censored(otherwise, knows_all=True)
            case int() | Fraction() if not knows_all:
                return "?"
        return value

    def text(self, sentence: Words, speaker: str | None = None) -> str:
        text = spell(self.censor(sentence, speaker))
        return "S" + text[1:] if self._unseen and text.startswith(SOMEONE) else text

    def may_read(self, step: Step) -> bool:
        """Not if it holds a hidden figure, or concerns hidden characters alone."""
        if not self.keeps_secrets:
            return True
        unseen = self._unseen.issuperset(_concerned(step.words, step.speaker))
        return not (unseen or self._holds_secret(step.words))

    def _holds_secret(self, sentence: Words) -> bool:
        if not self.keeps_secrets:
            return False
        figures = (v for v in owned(sentence) if isinstance(v, Figure) and v.otherwise is None)
        return not all(self.knows(figure.owner, figure.field) for figure in figures)

    def sees(self, id_: str) -> bool:
        """Whether this seat may know that a character exists, or did."""
        return id_ not in self._unseen

    def of(self, earlier: State[S, B, H]) -> "View[S, B, H]":
        """The same seat's view of an earlier state, with the secrets of this one."""
        now = self._truth._replace(buried=self._unseen)
        return View(self.game, earlier, self.seat, now)

    def without_absent(self, ids: Iterable[str]) -> "View[S, B, H]":
        """This view, hiding those of these characters, definitions and whispers that it lacks."""
        if self.seat.role == "gm":
            return self
        shelves = self.state.library.items()
        shelved = (library_id(kind, name) for kind, shelf in shelves for name in shelf)
        narrower = copy(self)
        narrower._prompts = None
        absent = set(ids).difference(self.state.cast, shelved)
        narrower._unseen = self._unseen.union(id_ for id_ in absent if not self._hears(id_))
        return narrower

    def _hears(self, id_: str) -> bool:
        hearers = id_.removeprefix(WHISPER).split() if id_.startswith(WHISPER) else ()
        return any(sheet and self.seat.plays(sheet) for sheet in map(self.state.cast.get, hearers))


def _kept_secret(state: AnyState) -> list[Any]:
    """The secret definitions. States share their library, which may be long, so it is read once."""
    global _last_read
    library, secret = _last_read
    if library is not state.library:
        shelves = state.library.values()
        secret = [entry for shelf in shelves for entry in shelf.values() if entry.kept_secret]
        _last_read = state.library, secret
    return secret


def _concerned(sentence: Words, speaker: str | None) -> set[str]:
    return {value.owner for value in owned(sentence)} or {speaker or ""}


class Display(Turns[S, B, H], Secrets[S, B, H]):
    """What a game puts before a seat. Each hook gets a view, and so has no secret to tell."""

    def offers(self, view: View[S, B, H], sheet: S | None) -> Iterable[Offer]:
        """The moves to put before a character, or before the GM if `sheet` is None."""
        return ()

    def ways_past(self, view: View[S, B, H], sheet: S) -> Iterable[Command]:
        """What the GM might say to go on without a character who keeps the table waiting."""
        return ()

    def card(self, view: View[S, B, H], sheet: S) -> Iterable[Part]:
        """A character at a glance."""
        return ()

    def details(self, view: View[S, B, H], sheet: S) -> Iterable[Part]:
        """The rest of the character sheet."""
        return ()

    def scene(self, view: View[S, B, H]) -> Iterable[Panel]:
        """The board."""
        return ()

    def odds(self, view: View[S, B, H], sheet: S, command: Command) -> Iterable[Panel]:
        """The chances of a command that is being previewed."""
        return ()

    def picture(self, view: View[S, B, H], sheet: S) -> Mapping[str, object]:
        """What the templates in the game's `web` folder draw of a character who is fully known."""
        return {}


AnyView: TypeAlias = View[Any, Any, Any]
