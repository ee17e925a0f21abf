"""What a game declares, and what is gathered from its topics."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import MappingProxyType, ModuleType
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from dantian.core.command import Command, Joining
from dantian.core.events import COMMON_EVENTS, Event
from dantian.core.fields import Field
from dantian.core.names import key
from dantian.core.rules import Rule
from dantian.core.state import B, H, S, State

T = TypeVar("T")


class Answer(NamedTuple):
    label: str
    sentence: str
    line: str = ""
    """What the GM says to play that way, if anything."""


class FirstQuestion(NamedTuple):
    """What the GM of a new campaign is asked. The first answer is the default."""

    text: str
    answers: Sequence[Answer]
    at_keyboard: bool = True
    """Whether the terminal asks it too."""


class Declarations(Generic[S, B, H]):
    """A game's names, its state and its words."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    credit: ClassVar[str] = ""

    sheet: type[S]
    board: type[B]
    house_rules: type[H]
    topics: ClassVar[Sequence[ModuleType]]
    """The modules that declare its rules, commands and events, in the order of the reference."""
    fields: ClassVar[Sequence[Field]] = ()
    crowd_fields: ClassVar[Sequence[str]] = ()
    """The words on a sheet, such as its team, by which a line can name several characters."""
    copied_fields: ClassVar[Sequence[str]] = ()
    """What `copy` takes from a sheet, beyond what `rejoin` says."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = MappingProxyType({})
    """Bundles of house rules, by name."""
    starter_pack: ClassVar[str] = ""
    """The name of a TOML pack in the game's package, which every new table starts with."""
    first_steps: ClassVar[Sequence[tuple[str, str]]] = ()
    """A guided first game: what to tell a newcomer, and the line to suggest."""
    first_question: ClassVar[FirstQuestion | None] = None

    def field(self, name: str) -> Field | None:
        """The field of that name. A game with fields that come and go extends this."""
        return self._fields.get(key(name))

    def vocabulary(self, state: State[S, B, H], kind: str) -> Iterable[str]:
        """The known names of one kind, for completion. By default, those that the table defined."""
        return (definition.name for definition in state.library.get(kind, {}).values())

    def rejoin(self, sheet: S) -> Joining | None:
        """The `join` that would bring this character to another table, for a roster."""
        return None

    def resource(self, name: str) -> Traversable:
        """A file or folder in the game's own package."""
        return files(import_module(type(self).__module__).__package__ or "") / name

    def blank_state(self) -> State[S, B, H]:
        return State({}, self.board(), self.house_rules(), {})

    @cached_property
    def commands(self) -> tuple[type[Command], ...]:
        return tuple(declared(self.topics, Command, "verb"))

    @cached_property
    def definitions(self) -> Mapping[str, type[Command]]:
        return {kind.verb: kind for kind in self.commands if kind.defines}

    @cached_property
    def events(self) -> Mapping[tuple[str, int], type[Event]]:
        kinds: list[type[Event]] = [*COMMON_EVENTS, *declared(self.topics, Event, "type")]
        return {(kind.type, kind.version): kind for kind in kinds}

    @cached_property
    def _fields(self) -> Mapping[str, Field]:
        return {name: field for field in self.fields for name in (field.name, *field.aliases)}


AnyDeclarations: TypeAlias = Declarations[Any, Any, Any]


def declared(topics: Iterable[ModuleType], base: type[T], marker: str) -> Iterator[type[T]]:
    """The subclasses of `base` that these modules define, but for those that lack `marker`."""
    for topic in topics:
        for value in vars(topic).values():
            is_own = isinstance(value, type) and value.__module__ == topic.__name__
            if is_own and issubclass(value, base) and hasattr(value, marker):
                yield value


def rules_of(topics: Iterable[ModuleType]) -> Iterator[tuple[str, list[Rule]]]:
    """Each topic's heading, from its docstring, with the rules that no earlier topic holds."""
    seen: set[Rule] = set()
    for topic in topics:
        rules = [v for v in vars(topic).values() if isinstance(v, Rule) and v not in seen]
        seen.update(rules)
        if rules:
            yield (topic.__doc__ or "").splitlines()[0].partition(":")[0].rstrip("."), rules
