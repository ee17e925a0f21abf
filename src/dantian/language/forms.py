"""The form of a command, derived from its declaration: how it reads, prints and is explained."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from pydantic.fields import FieldInfo

from dantian.core.model import Model
from dantian.core.names import did_you_mean, key
from dantian.core.numbers import typed
from dantian.core.refusal import Refusal, Unreadable
from dantian.core.rules import LANGUAGE
from dantian.core.sentences import listed
from dantian.language import slots
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.slots import MISS, Flag, Labelled, Slot
from dantian.language.text import clean_line

Cells: TypeAlias = Mapping[str, str | Sequence[str]]
"""A text for each field, by its name or label. A field that repeats can have several."""


class Blank(NamedTuple):
    """One field of a form."""

    name: str
    slot: Slot
    labels: tuple[str, ...]
    """Empty for a field that is known by its place."""
    required: bool
    default: Any
    help: str

    @property
    def title(self) -> str:
        return self.name.rstrip("_").replace("_", " ")

    @property
    def many(self) -> bool:
        return isinstance(self.slot, slots.Many)

    def cell(self, value: Any) -> str:
        """One value as `read_cell` takes it."""
        return "on" if isinstance(self.slot, Flag) else self.unquoted(self.slot.write(value))

    def unquoted(self, text: str) -> str:
        return (self.slot.whole_cell and Cursor(text, Scope()).quoted()) or text

    def bound(self, number: int | Fraction) -> str:
        """One end of a range."""
        return (self.slot.write if isinstance(self.slot, slots.Share) else typed)(Fraction(number))

    def read_cell(self, text: str, scope: Scope) -> Any:
        """The value that the whole of `text` gives this field, as in a form, pack or roster."""
        slot = slots.Switch() if isinstance(self.slot, Flag) else self.slot
        text = clean_line(text).strip()
        if slot.whole_cell:
            text = quote(text, always=True) if text else text
        cursor, values = Cursor(text, scope), list[Any]()
        while cursor.at < len(text) or not values:
            value = slot.read(cursor) if self.many or not values else MISS
            if value is MISS:
                raise Unreadable(
                    LANGUAGE, 'Expected {}, found "{}".', slot.expects, text[:40]
                ).hint("{}", did_you_mean(text[cursor.at :], slot.suggest(scope)))
            values.append(value)
            cursor.take(";")
        return tuple(values) if self.many else values[0]


class Stuck(Unreadable):
    """An unreadable line, with the words that would have fitted. Completion feeds on these."""

    fitting: Sequence[str] = ()


def stuck(cursor: Cursor, expected: Sequence[str], fitting: Iterable[str], usage: str) -> Stuck:
    """The refusal for a line that cannot be read on from `cursor`."""
    words = [word[:40] for word in cursor.words(2)]
    found = f'"{words[0] if words else cursor.text[cursor.at : cursor.at + 1]}"'
    refusal = Stuck(
        LANGUAGE,
        "Expected {}, found {}.",
        listed([*expected[:7], "another part"] if len(expected) > 8 else expected, "or"),
        "the end" if cursor.ended else found,
    )
    refusal.position, refusal.fitting = cursor.at + 1, tuple(fitting)
    if words and words[0].startswith("-") and words[0][1:2].isdigit():
        return refusal.hint("No amount is negative.")
    if words and "\0" not in cursor.text:
        usage = did_you_mean(words[0], refusal.fitting) or did_you_mean(
            " ".join(words), refusal.fitting, usage
        )
    return refusal.hint("{}", usage)


class Form:
    """Reads and writes the fields of one model."""

    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.verb: str = getattr(model, "verb", "")
        fields = [_blank(name, field) for name, field in model.model_fields.items()]
        self._placed = [blank for blank in fields if not blank.labels]
        self.inner = next((b for b in fields if isinstance(b.slot, slots.InnerLine)), None)
        """The field that holds another line, if the command wraps one."""
        self.blanks = tuple(sorted(fields, key=lambda b: (b is self.inner, bool(b.labels))))
        self._labelled = {label: blank for blank in fields for label in blank.labels}
        keywords = (word for blank in self._placed for word in blank.slot.keywords)
        self._stops = {*self._labelled, *keywords}

    def blank(self, heading: str) -> Blank | None:
        """The field that a column or a key names, by its name or any of its labels."""
        wanted = key(heading.replace("_", " ").replace("-", " "))
        for blank in self.blanks:
            if wanted in (name.replace("-", " ") for name in (blank.title, *blank.labels)):
                return blank
        return None

    @property
    def usage(self) -> str:
        pieces = [self.verb]
        for blank in self.blanks:
            value = "|".join(blank.slot.suggest(Scope())) if blank.slot.widget == "choice" else ""
            if not value or len(value) > 40:
                kind = _PLACEHOLDERS.get(blank.slot.widget, "NAME")
                value = kind if blank.labels else blank.title.upper()
                value = "LINE" if blank is self.inner else value
            piece = " ".join((*blank.labels[:1], value)).strip() + ("…" if blank.many else "")
            pieces.append(piece if blank.required else f"[{piece}]")
        return " ".join(pieces)

    def read(self, cursor: Cursor) -> Any:
        """Reads the fields that follow the verb, to the end of the command."""
        cursor.stops = self._stops
        values: dict[str, Any] = {}
        place = 0
        while not cursor.ended:
            start = cursor.at
            try:
                place = self._read_one(cursor, values, place)
            except Refusal as refusal:
                raise refusal.at(start) from None
        if missing := [b for b in self.blanks if b.required and b.name not in values]:
            raise self._stuck(cursor, missing[:1])
        return self.model(**values)

    def _read_one(self, cursor: Cursor, values: dict[str, Any], place: int) -> int:
        """Reads one field, and gives the place of the next field that has no label."""
        if values and cursor.take(":"):
            return place
        due = place < len(self._placed) and self._placed[place].required
        if due and _fill(self._placed[place], cursor, values):
            return place + 1
        if self._labelled and (blank := cursor.keyword(self._labelled)):
            if blank.name in values and not blank.many:
                twice = Unreadable(LANGUAGE, "{} is given twice.", blank.labels[0])
                raise twice.hint("Give it once.")
            cursor.take(":")
            if not _fill(blank, cursor, values):
                raise self._stuck(cursor, [blank._replace(labels=())])
            return place
        reachable = self._reachable(place)
        for index in self._skipped_to(cursor, reachable) or reachable:
            if _fill(self._placed[index], cursor, values):
                return index + 1
        unused = [b for b in self.blanks if b.labels and (b.many or b.name not in values)]
        raise self._stuck(cursor, [*(self._placed[i] for i in reachable), *([] if due else unused)])

    def _skipped_to(self, cursor: Cursor, reachable: list[int]) -> list[int]:
        """A later field whose own word is all that is left, which no free name may take."""
        for index in reachable[1:]:
            probe = copy(cursor)
            fixed = self._placed[index].slot.keywords
            if probe.skip(fixed) and (probe.ended or probe.skip(self._labelled)):
                return [index]
        return []

    def _reachable(self, place: int) -> list[int]:
        """The places that could come next: one more of a list, or on to the next required field."""
        reachable = [place - 1] if place and self._placed[place - 1].many else []
        for index in range(place, len(self._placed)):
            reachable.append(index)
            if self._placed[index].required:
                break
        return reachable

    def _stuck(self, cursor: Cursor, blanks: Sequence[Blank]) -> Stuck:
        expected = [f'"{b.labels[0]}"' if b.labels else b.slot.expects for b in blanks]
        fitting = (word for b in blanks for word in b.labels[:1] or b.slot.suggest(cursor.scope))
        advice = f"It goes: {self.usage}" if len(self.usage) < 100 else f"See: help {self.verb}"
        return stuck(cursor, expected or ["the end of the command"], fitting, advice)

    def write(self, command: Model) -> str:
        """The command as text that reads back the same. Defaults are left out."""
        text, comma = self.verb, False
        for blank in self.blanks:
            value = getattr(command, blank.name)
            if not blank.required and value == blank.default:
                continue
            for item in value if blank.many else (value,):
                piece = " ".join((*blank.labels[:1], self._written(blank, item))).strip()
                # A comma keeps a name from running on into the next part.
                text += (", " if comma else " ") + piece
                comma = bool(blank.labels) or (blank.many and blank.slot.widget != "dice")
        return text

    def _written(self, blank: Blank, value: Any) -> str:
        slot = blank.slot.inner if isinstance(blank.slot, slots.Wrapper) else blank.slot
        text = blank.slot.write(value)
        if (isinstance(slot, slots.Phrase) or slot.widget == "character") and text == value:
            words = key(text).split()
            pairs = map(" ".join, pairwise(words))
            risky = not self._stops.isdisjoint((*words, *pairs)) or (
                isinstance(slot, slots.Phrase) and any(word[0].isdigit() for word in words)
            )
            return quote(text, always=risky)
        return text

    def fill(self, cells: Cells, scope: Scope) -> Any:
        """The model from a text for each field, as a web form, a pack or a roster gives them."""
        values: dict[str, Any] = {}
        for heading, cell in cells.items():
            blank = self.blank(heading)
            if blank is None:
                titles = [known.title for known in self.blanks]
                raise Unreadable(
                    LANGUAGE, '{} has no part called "{}".', self.verb, heading[:40]
                ).hint("{}", did_you_mean(heading, titles, f"It has: {', '.join(titles)}."))
            for text in filter(str.strip, [cell] if isinstance(cell, str) else cell):
                try:
                    value = blank.read_cell(text, scope)
                except Refusal as refusal:
                    raise refusal.about(blank.title) from None
                values[blank.name] = (*values.get(blank.name, ()), *value) if blank.many else value
        if missing := [b.title for b in self.blanks if b.required and b.name not in values]:
            raise Unreadable(LANGUAGE, "{} needs {}.", self.verb, listed(missing))
        return self.model(**values)


_PLACEHOLDERS = {"flag": "", "number": "N", "amount": "AMOUNT", "dice": "DIE"}


def _fill(blank: Blank, cursor: Cursor, values: dict[str, Any]) -> bool:
    start, value = cursor.at, blank.slot.read(cursor)
    if value is MISS:
        cursor.at = start
        return False
    values[blank.name] = (*values.get(blank.name, ()), value) if blank.many else value
    return True


def _blank(name: str, field: FieldInfo) -> Blank:
    marks = {type(mark): mark for mark in field.metadata}
    slot = next(mark for mark in field.metadata if isinstance(mark, Slot))
    labelled = marks.get(Labelled, Labelled() if isinstance(slot, Flag) else None)
    labels = (labelled.labels or (name.rstrip("_").replace("_", " "),)) if labelled else ()
    purpose = marks.get(slots.Help, slots.Help("")).text
    return Blank(name, slot, labels, field.is_required(), field.default, purpose)


form_of: Callable[[type[Model]], Form] = cache(Form)


def written(command: Model) -> str:
    """A command as text."""
    return form_of(type(command)).write(command)
