"""The library: the techniques and the like that a table writes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.events import Defined, Undefined, library_id
from dantian.core.model import Model
from dantian.core.names import did_you_mean, key
from dantian.core.refusal import Ambiguous, Illegal
from dantian.core.rules import DEFINITIONS
from dantian.core.seats import SPECTATOR
from dantian.core.sentences import Name, figure, listed
from dantian.core.state import AnyState, Sheet
from dantian.core.view import View
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from dantian.language.slots import Flag, Help, Labelled
from dantian.language.word_slots import Phrase, Text


class Definition(Command):
    """Data that a table writes, such as a technique. The line and the pack entry are one model."""

    by = "gm"
    defines = True
    held_in: ClassVar[tuple[str, ...]] = ()
    """The fields, of sheets and of other definitions, that hold such names."""
    name: str
    kept_secret: Annotated[
        bool, Flag(), Help("Players do not see it until a character whom they know has it")
    ] = False

    def check(self, act: AnyAct) -> None:
        """Refuses a definition that makes no sense."""

    def used_by(self, sheet: Sheet) -> bool:
        """Whether a character has it. By default, if a list of theirs or `held_in` names it."""
        lists = (held for held in vars(sheet).values() if isinstance(held, tuple))
        return any(self.name in held for held in lists) or bool(self.swapped_in(sheet, ""))

    def decide(self, act: AnyAct) -> None:
        self.check(act)
        done = "redefined" if self.find(act.state, self.name) else "defined"
        stays_secret = not self.kept_secret and self._was_secret(act)
        definition = self.but(kept_secret=True) if stays_secret else self
        act.record(event := Defined(kind=self.verb, definition=definition))
        name = Name(event.id, self.name)
        act.say(DEFINITIONS, "The {} {} is {}.", self.verb, name, done)
        if stays_secret:
            told = "{} stays secret. To show it, say library remove {}, and define it anew."
            act.advise(told, name, name)

    def _was_secret(self, act: AnyAct) -> bool:
        """A secret cannot be taken back, and `kept secret` is easily left off the second time."""
        id_ = library_id(self.verb, key(self.name))
        before = (e.definition for e in act.earlier if isinstance(e, Defined) and e.id == id_)
        if any(definition.kept_secret for definition in before):
            return True
        is_redefined = act.seat.role == "gm" and self.find(act.state, self.name)
        return bool(is_redefined) and not View(act.game, act.state, SPECTATOR).sees(id_)

    @classmethod
    def shelf(cls, state: AnyState) -> Mapping[str, Self]:
        """All of this kind that the table has."""
        return state.library.get(cls.verb, {})

    @classmethod
    def find(cls, state: AnyState, name: str) -> Self | None:
        return cls.shelf(state).get(key(name))

    def swapped_in(self, holder: Model, new: str) -> dict[str, Any]:
        """The fields of a holder that name it, with a new name in its place, or none if empty."""
        changes: dict[str, Any] = {}
        for field in self.held_in:
            held = getattr(holder, field, "")
            names = (held,) if isinstance(held, str) else held
            if key(self.name) in map(key, names):
                swapped = (new if key(name) == key(self.name) else name for name in names)
                changes[field] = new if isinstance(held, str) else tuple(filter(None, swapped))
        return changes


def definitions(state: AnyState) -> list[Definition]:
    return [definition for shelf in state.library.values() for definition in shelf.values()]


class _AboutOne(Command):
    by = "gm"
    name: Annotated[str, Phrase("definition", expects="a name from the library")]
    kind: Annotated[
        str, Phrase("kind of definition"), Labelled(), Help("If two share the name")
    ] = ""

    def take_out(self, act: AnyAct) -> Undefined:
        shelved = [d for d in definitions(act.state) if key(self.kind) in ("", d.verb)]
        found = [definition for definition in shelved if key(definition.name) == key(self.name)]
        if not found:
            raise Illegal(DEFINITIONS, 'The library has no "{}".', self.name).hint(
                "{}", did_you_mean(self.name, (d.name for d in shelved), "Say: library")
            )
        if found[1:]:
            kinds = listed(f"the {definition.verb}" for definition in found)
            raise Ambiguous(DEFINITIONS, '"{}" names {}.', self.name, kinds).hint(
                "Add: kind {}", found[0].verb
            )
        for sheet in act.state.cast.values():
            if key(self.name) in map(key, _names_in_play(sheet)):
                raise Illegal(DEFINITIONS, "{} is in play on {}.", found[0].name, sheet).hint(
                    "Wait until it has ended."
                )
        act.record(event := Undefined(kind=found[0].verb, definition=found[0]))
        return event


def _names_in_play(value: object, depth: int = 0) -> Iterator[str]:
    """The words inside the things that a sheet holds, such as its wounds, and not its own."""
    if isinstance(value, str) and depth > 1:
        yield value
    elif isinstance(value, Model | tuple):
        for part in vars(value).values() if isinstance(value, Model) else value:
            yield from _names_in_play(part, depth + isinstance(value, Model))


class RenameDefinition(_AboutOne):
    """Give a technique, or anything else in the library, another name."""

    verb = "library rename"
    example = "library rename Sun Spear to Dawn Spear"
    to: Annotated[str, Text(), Labelled("to", "as")]

    def decide(self, act: AnyAct) -> None:
        gone = self.take_out(act)
        old: Definition = gone.definition
        title = form_of(type(old)).blank("name")
        assert title is not None
        new = old.but(name=title.read_cell(self.to, Scope()))
        if twin := old.find(act.state, new.name):
            raise Illegal(DEFINITIONS, "There is a {} {} already.", twin.verb, twin.name).hint(
                "Pick another name."
            )
        new.check(act)
        act.record(come := Defined(kind=new.verb, definition=new))
        names = Name(gone.id, old.name), Name(come.id, new.name)
        act.say(DEFINITIONS, "The {} {} is now called {}.", old.verb, *names)
        for sheet in act.state.cast.values():
            if changes := old.swapped_in(sheet, new.name):
                act.change(sheet, **changes)
        for other in definitions(act.state):
            if changes := old.swapped_in(other, new.name):
                act.record(Defined(kind=other.verb, definition=other.but(**changes)))


class RemoveDefinition(_AboutOne):
    """Take a technique, or anything else, out of the library."""

    verb = "library remove"
    example = "library remove Sun Spear"

    def decide(self, act: AnyAct) -> None:
        gone = self.take_out(act)
        old: Definition = gone.definition
        for other in definitions(act.state):
            if old.swapped_in(other, ""):
                raise Illegal(
                    DEFINITIONS, "The {} {} has {}.", other.verb, other.name, old.name
                ).hint("Change or remove that first.")
        act.say(DEFINITIONS, "The {} {} is removed.", old.verb, Name(gone.id, old.name))
        for sheet in act.state.cast.values():
            if changes := old.swapped_in(sheet, ""):
                lost = figure(sheet, next(iter(changes)), old.name)
                told = "{} no longer has the {} {}."
                act.flag(DEFINITIONS, told, act.change(sheet, **changes), old.verb, lost)
