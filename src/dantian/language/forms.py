"""The form of a command, derived from its declaration: its parts, and how it prints."""

import re
from collections.abc import Callable, Mapping, Sequence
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
from dantian.language import slots, word_slots
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.habits import SENTENCE_ENDS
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

    @property
    def is_figure(self) -> bool:
        return isinstance(self.slot.one, slots.Quantity)

    def cell(self, value: Any) -> str:
        """One value as `read_cell` takes it."""
        return "on" if isinstance(self.slot, Flag) else self.unquoted(self.slot.write(value))

    def unquoted(self, text: str) -> str:
        is_quoted = self.slot.whole_cell and text.startswith('"')
        return (is_quoted and Cursor(text, Scope()).quoted()) or text

    def bound(self, number: int | Fraction) -> str:
        """One end of a range."""
        return (self.slot.write if isinstance(self.slot, slots.Share) else typed)(Fraction(number))

    def read_cell(self, text: str, scope: Scope) -> Any:
        """The value that the whole of `text` gives this field, as in a form, pack or roster."""
        slot = slots.Switch() if isinstance(self.slot, Flag) else self.slot
        typed, text = text, clean_line(text).strip()
        if isinstance(slot, word_slots.Prose):
            return typed.strip()
        if slot.whole_cell:
            text = quote(text, always=True) if text else text
        cursor, values = Cursor(text, scope), list[Any]()
        cursor.spaced_thousands = not self.many
        while cursor.at < len(text) or not values:
            value = slot.read(cursor) if self.many or not values else MISS
            if value is MISS:
                raise Unreadable(
                    LANGUAGE, 'Expected {}, found "{}".', slot.expects, text[:40]
                ).hint("{}", did_you_mean(text[cursor.at :], slot.suggest(scope)))
            values += slots.items(value)
            cursor.take(";")
        return tuple(values) if self.many else values[0]


class Form:
    """The fields of one model, and how they are written and filled in."""

    def __init__(self, model: type[Model]) -> None:
        self.model = model
        self.verb: str = getattr(model, "verb", "")
        fields = [_blank(name, field) for name, field in model.model_fields.items()]
        self.placed = [blank for blank in fields if not blank.labels]
        self.inner = next((b for b in fields if isinstance(b.slot, word_slots.InnerLine)), None)
        """The field that holds another line, if the command wraps one."""
        self.prose = next((b for b in fields if isinstance(b.slot, word_slots.Prose)), None)
        last = self.inner or self.prose
        self.placed.sort(key=lambda blank: blank is last)
        self.blanks = tuple(sorted(fields, key=lambda b: (b is last, bool(b.labels))))
        self.labelled = {label: blank for blank in fields for label in blank.labels}
        keywords = (word for blank in self.placed for word in blank.slot.keywords)
        self.stops = {*self.labelled, *keywords}
        self.has_adjacent_figures = any(b.is_figure and b.many for b in self.placed) or any(
            first.is_figure and second.is_figure for first, second in pairwise(self.placed)
        )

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
                text += (", " if comma and not text.endswith(",") else " ") + piece
                comma = (bool(blank.labels) and not self.prose) or (
                    blank.many and blank.slot.widget != "dice"
                )
        return text

    def _written(self, blank: Blank, value: Any) -> str:
        slot, text = blank.slot.one, blank.slot.write(value)
        is_phrase = isinstance(slot, word_slots.Phrase)
        if (is_phrase or slot.widget == "character") and text == value:
            words = key(text).split()
            pairs = map(" ".join, pairwise(words))
            risky = not self.stops.isdisjoint((*words, *pairs)) or (
                is_phrase and bool(_READ_OTHERWISE.search(text))
            )
            text = quote(text, always=risky)
        may_pass_for_speech = is_phrase and not blank.labels and text[:-1].endswith(SENTENCE_ENDS)
        return f"{text}," if may_pass_for_speech and text.endswith('"') else text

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


_READ_OTHERWISE = re.compile(r"(?:^| )\d|^[-+*]|=|[.。]$|[.!…。] +[#']")
"""In a free name: a figure, an `=` or a stop."""
_PLACEHOLDERS = {"flag": "", "number": "N", "amount": "AMOUNT", "dice": "DIE"}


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
