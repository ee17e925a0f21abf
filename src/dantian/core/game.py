"""What a game tells the engine. It overrides the few hooks that it needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from types import MappingProxyType, ModuleType
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, final

from dantian.core.act import Act
from dantian.core.audit_hooks import Auditing
from dantian.core.command import Command, Definition, Joining
from dantian.core.events import COMMON_EVENTS, Event
from dantian.core.fields import Field
from dantian.core.lab_hooks import Sparring
from dantian.core.moves import Duty, Offer
from dantian.core.names import key
from dantian.core.panels import Panel, Part
from dantian.core.questions import Question
from dantian.core.rules import Rule
from dantian.core.state import B, H, S, State
from dantian.core.view import View

T = TypeVar("T")


class Game(Generic[S, B, H]):
    """A rule system. An instance is published under the `dantian.games` entry point."""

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
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = MappingProxyType({})
    """Bundles of house rules, by name."""
    open_fields: ClassVar[frozenset[str]] = frozenset()
    """What anyone can see of a character whose figures are hidden."""
    starter_pack: ClassVar[str] = ""
    """The name of a TOML pack in the game's package, which every new table starts with."""
    first_steps: ClassVar[Sequence[tuple[str, str]]] = ()
    """A guided first game: what to tell a newcomer, and the line to suggest."""

    # Deciding

    def decide(self, act: Act[S, B, H], command: Command) -> None:
        """Decides one command of a line. A game wraps this to add what holds for all of them."""
        command.decide(act)

    def finish(self, act: Act[S, B, H]) -> None:
        """Settles what follows from a line once its commands are decided."""

    def arrive(self, act: Act[S, B, H], sheet: S) -> None:
        """A character has come back from the bench."""

    def leave(self, act: Act[S, B, H], sheet: S) -> None:
        """A character is about to be benched or removed. Nothing may stay owed by or to them."""

    @final
    def evolve(self, state: State[S, B, H], event: Event) -> State[S, B, H]:
        """No game overrides this: a replay must call no rule."""
        return event.apply(state)

    # What comes next

    def duties(self, state: State[S, B, H]) -> Iterable[Duty]:
        """Who owes what, the most pressing first."""
        return ()

    def offers(self, view: View[S, B, H], sheet: S | None) -> Iterable[Offer]:
        """The moves to put before a character, or before the GM if `sheet` is None."""
        return ()

    def groups(self, state: State[S, B, H]) -> Mapping[str, Sequence[str]]:
        """The ids of those who play apart from the rest, by the title of their `scene` panel."""
        return {}

    def ways_past(self, view: View[S, B, H], sheet: S) -> Iterable[Command]:
        """What the GM might say to go on without a character who keeps the table waiting."""
        return ()

    # Looking

    def conceals(self, sheet: S) -> frozenset[str] | None:
        """If the rules let a character keep secrets, what others still see beyond `open_fields`."""
        return None

    def card(self, view: View[S, B, H], sheet: S) -> Iterable[Part]:
        """A character at a glance."""
        return ()

    def details(self, view: View[S, B, H], sheet: S) -> Iterable[Part]:
        """The rest of the character sheet."""
        return ()

    def scene(self, view: View[S, B, H]) -> Iterable[Panel]:
        """The board, for all to see."""
        return ()

    def odds(self, view: View[S, B, H], sheet: S, command: Command) -> Iterable[Panel]:
        """The chances of a command that is being previewed."""
        return ()

    def questions(self) -> Iterable[type[Question]]:
        """What the odds calculator can be asked with no campaign."""
        return ()

    def picture(self, view: View[S, B, H], sheet: S) -> Mapping[str, object]:
        """What the templates in the game's `web` folder draw of a character who is fully known."""
        return {}

    def sparring(self) -> Sparring[S, B, H] | None:
        """How the lab plays this game's fights, if it has any."""
        return None

    def auditing(self) -> Auditing[S, B, H]:
        """The game's own notation in threads, and how an audit goes on after a slip."""
        return Auditing()

    def rejoin(self, sheet: S) -> Joining | None:
        """The `join` that would bring this character to another table, for a roster."""
        return None

    def field(self, name: str) -> Field | None:
        """The field of that name. A game with fields that come and go extends this."""
        return self._fields.get(key(name))

    def vocabulary(self, state: State[S, B, H], kind: str) -> Iterable[str]:
        """The known names of one kind, for completion. By default, those that the table defined."""
        return (definition.name for definition in state.library.get(kind, {}).values())

    # Gathered from the topics

    def resource(self, name: str) -> Traversable:
        """A file or folder in the game's own package."""
        return files(import_module(type(self).__module__).__package__ or "") / name

    def blank_state(self) -> State[S, B, H]:
        return State({}, self.board(), self.house_rules(), {})

    @cached_property
    def commands(self) -> tuple[type[Command], ...]:
        return tuple(declared(self.topics, Command, "verb"))

    @cached_property
    def definitions(self) -> Mapping[str, type[Definition]]:
        return {kind.verb: kind for kind in declared(self.topics, Definition, "verb")}

    @cached_property
    def events(self) -> Mapping[tuple[str, int], type[Event]]:
        kinds: list[type[Event]] = [*COMMON_EVENTS, *declared(self.topics, Event, "type")]
        return {(kind.type, kind.version): kind for kind in kinds}

    @cached_property
    def _fields(self) -> Mapping[str, Field]:
        return {name: field for field in self.fields for name in (field.name, *field.aliases)}


AnyGame: TypeAlias = Game[Any, Any, Any]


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
