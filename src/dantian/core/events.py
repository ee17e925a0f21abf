"""Events record outcomes. Applying one writes down its values and calls no rule."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, Self

from pydantic import TypeAdapter

from dantian.core.model import Model
from dantian.core.names import key
from dantian.core.state import AnyState, State

EVERYTHING = "*"
"""What an event touches when it is no one character's affair."""


class Models(Protocol):
    """What a game's stored events are read with."""

    sheet: Any
    board: Any
    house_rules: Any

    @property
    def definitions(self) -> Mapping[str, Any]: ...


class Event(Model):
    """Something that happened. Its `type` and `version` are stored, so they never change."""

    type: ClassVar[str]
    version: ClassVar[int] = 1

    def apply(self, state: AnyState) -> AnyState:
        return state

    def touches(self) -> tuple[str, ...]:
        """The parts of the state that it wrote. Only those who know them all may read its line."""
        return (EVERYTHING,)

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        """Reads the stored form."""
        return cls.model_validate(data)


def evolve(state: AnyState, events: Iterable[Event]) -> AnyState:
    """The state after these events. A stored campaign opens through this alone."""
    for event in events:
        state = event.apply(state)
    return state


@cache
def _adapter(model: type[Model], name: str) -> TypeAdapter[Any]:
    if name == "id" or name not in model.model_fields:
        raise ValueError(f"{name!r} is not a field that can change")
    field = model.model_fields[name]
    annotated: Any = Annotated[field.annotation, None, *field.metadata]
    return TypeAdapter(annotated)


def _typed(model: type[Model], values: dict[str, Any]) -> dict[str, Any]:
    return {name: _adapter(model, name).validate_python(value) for name, value in values.items()}


class _AboutCharacter(Event):
    character: str

    def touches(self) -> tuple[str, ...]:
        return (self.character,)


class Joined(Event):
    """A character came to the table with this sheet."""

    type = "joined"
    sheet: Any

    def apply(self, state: AnyState) -> AnyState:
        return state._replace(cast={**state.cast, self.sheet.id: self.sheet})

    def touches(self) -> tuple[str, ...]:
        return (self.sheet.id,)

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        return cls(sheet=game.sheet.model_validate(data["sheet"]))


class Changed(_AboutCharacter):
    """Fields of a sheet took these values."""

    type = "changed"
    values: dict[str, Any]

    def apply(self, state: AnyState) -> AnyState:
        cast, board, rules, library, buried = state
        id_ = self.character
        cast = {**cast, id_: cast[id_].but(**self.values)}
        return tuple.__new__(State, (cast, board, rules, library, buried))

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        return cls(character=data["character"], values=_typed(game.sheet, data["values"]))


class Removed(_AboutCharacter):
    """A character left for good."""

    type = "removed"
    secret: bool

    def apply(self, state: AnyState) -> AnyState:
        cast = {id_: sheet for id_, sheet in state.cast.items() if id_ != self.character}
        buried = state.buried | {self.character} if self.secret else state.buried
        return state._replace(cast=cast, buried=buried)


class Rolled(Event):
    """Dice fell, at the referee's hand or, if `entered`, on a real table."""

    type = "rolled"
    faces: tuple[int, ...]
    sides: int
    entered: bool
    character: str | None = None
    """Who rolled, so that the dice stay theirs if the line is refereed again."""

    @property
    def by_referee(self) -> bool:
        return bool(self.faces) and not self.entered

    def touches(self) -> tuple[str, ...]:
        return ()


class VetoGranted(_AboutCharacter):
    """The player of this character may veto the line."""

    type = "veto-granted"


WHISPER = "whisper "
"""How the id of a whisper begins. The ids of those who hear it follow."""


class Whispered(Event):
    """Something in the line is for the GM and the players of these characters alone."""

    type = "whispered"
    characters: tuple[str, ...]

    @property
    def id(self) -> str:
        """What it goes by in the log, where it is hidden as a character can be."""
        return WHISPER + " ".join(self.characters)

    def touches(self) -> tuple[str, ...]:
        return (self.id,)


class WentOn(Event):
    """The computer was told to go on."""

    type = "went-on"

    def touches(self) -> tuple[str, ...]:
        return ()


class BoardChanged(Event):
    """Fields of the board took these values."""

    type = "board-changed"
    values: dict[str, Any]

    def apply(self, state: AnyState) -> AnyState:
        return state.with_board(state.board.but(**self.values))

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        return cls(values=_typed(game.board, data["values"]))


class RulesChanged(Event):
    """House rules took these values."""

    type = "rules-changed"
    values: dict[str, Any]

    def apply(self, state: AnyState) -> AnyState:
        return state._replace(rules=state.rules.but(**self.values))

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        return cls(values=_typed(game.house_rules, data["values"]))


def compacted(events: Sequence[Event]) -> tuple[Event, ...]:
    """The same outcome, without the values that a later event writes over.

    Else a line that adds to a list a hundred times would store the list a hundred times.
    """
    kept, written = list[Event](), dict[str | None, set[str]]()
    for event in reversed(events):
        if type(event) is Changed or type(event) is BoardChanged:
            later = written.setdefault(getattr(event, "character", None), set())
            if later.isdisjoint(event.values):
                kept.append(event)
            elif values := {name: v for name, v in event.values.items() if name not in later}:
                kept.append(event.but(values=values))
            later.update(event.values)
        else:
            kept.append(event)
            if type(event) is not Rolled:  # a game's own event may read what stood before it
                written.clear()
    return tuple(reversed(kept))


def library_id(kind: str, name: str) -> str:
    """What a definition goes by in the log, where it can be hidden as a character can."""
    return f"{kind}:{name}"


class Defined(Event):
    """A technique, or the like, went into the table's library."""

    type = "defined"
    kind: str
    definition: Any

    @property
    def id(self) -> str:
        return library_id(self.kind, key(self.definition.name))

    def touches(self) -> tuple[str, ...]:
        return (EVERYTHING, self.id)

    def apply(self, state: AnyState) -> AnyState:
        shelf = {**state.library.get(self.kind, {}), key(self.definition.name): self.definition}
        return state._replace(library={**state.library, self.kind: shelf})

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        model = game.definitions[data["kind"]]
        return cls(kind=data["kind"], definition=model.model_validate(data["definition"]))


class Undefined(Defined):
    """It was taken out again."""

    type = "undefined"

    def apply(self, state: AnyState) -> AnyState:
        shelf = dict(state.library[self.kind])
        del shelf[key(self.definition.name)]
        return state._replace(library={**state.library, self.kind: shelf})


class Restored(Event):
    """The whole state was put back to this. A snapshot is stored the same way."""

    type = "restored"
    cast: tuple[Any, ...]
    board: Any
    rules: Any
    library: Mapping[str, Mapping[str, Any]]
    buried: tuple[str, ...]

    @classmethod
    def of(cls, state: AnyState) -> Self:
        cast, buried = tuple(state.cast.values()), tuple(sorted(state.buried))
        return cls(**state._asdict() | dict[str, Any](cast=cast, buried=buried))

    def apply(self, state: AnyState) -> AnyState:
        cast = {sheet.id: sheet for sheet in self.cast}
        return State(cast, self.board, self.rules, self.library, frozenset(self.buried))

    @classmethod
    def load(cls, data: dict[str, Any], game: Models) -> Self:
        library = {
            kind: {name: game.definitions[kind].model_validate(d) for name, d in shelf.items()}
            for kind, shelf in data["library"].items()
        }
        return cls(
            cast=tuple(map(game.sheet.model_validate, data["cast"])),
            board=game.board.model_validate(data["board"]),
            rules=game.house_rules.model_validate(data["rules"]),
            library=library,
            buried=data["buried"],
        )


COMMON_EVENTS = (
    Joined, Changed, Removed, Rolled, VetoGranted, WentOn, BoardChanged, RulesChanged,
    Defined, Undefined,
    Restored,
    Whispered,
)  # fmt: skip
