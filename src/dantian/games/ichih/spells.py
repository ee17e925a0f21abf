"""A spell as it was planned, and the slot that reads its parts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, get_args

from dantian.games.ichih.elements import (
    ATTRIBUTES,
    CYCLE,
    ELEMENT_OF,
    NATURES,
    POLARITIES,
    SHORT_FORMS,
    SOULS,
    WU_TAN_NAMES,
    Attribute,
    Element,
    Polarity,
    Subject,
    titled,
)
from dantian.kit import (
    MISS,
    Choice,
    Cursor,
    Mark,
    Model,
    Rule,
    Scope,
    Slot,
    Unreadable,
    Whole,
    did_you_mean,
)

PARTS = Rule(
    "ichih.parts",
    Mark.TEXT,
    "A part of a spell is an element, or its Soul, at a Magnitude (`metal 3`, `honesty 3`), or an "
    "Attribute raised by some dots, at a Magnitude of 2 a dot (`magnitude-per-dot`). Each part "
    "has its own Magnitude, even within one element.",
)

Change = Literal["raise", "lower"]
Modifier = Literal["continuance", "abundance", "circumstances", "domain", "harm", "form"]
MODIFIERS: tuple[Modifier, ...] = get_args(Modifier)
HIGHEST_LEVEL = 100


class SpellPart(Model):
    subjects: tuple[Subject, ...]
    """Several share one Magnitude."""
    level: int
    """The Magnitude, or with a `change`, the dots."""
    change: Change | None = None
    polarity: Polarity | None = None
    """Only where the part names its own."""

    @property
    def elements(self) -> tuple[Element, ...]:
        return tuple(ELEMENT_OF[subject] for subject in self.subjects)

    @property
    def label(self) -> str:
        return " and ".join(map(titled, self.subjects))

    def __str__(self) -> str:
        pieces = (self.polarity, self.change, " and ".join(self.subjects), str(self.level))
        return " ".join(filter(None, pieces))


class Spell(Model):
    """What a caster wants. Its price depends on who casts it, and when."""

    polarity: Polarity
    parts: tuple[SpellPart, ...]
    modifiers: Mapping[Modifier, int] = {}
    using: Element | None = None
    """The player's pick, should pools tie."""
    name: str = ""
    """Its name in the spell book."""

    @property
    def elements(self) -> tuple[Element, ...]:
        """In the order in which they were named."""
        return tuple(dict.fromkeys(element for part in self.parts for element in part.elements))

    @property
    def title(self) -> str:
        return self.name or str(self)

    @property
    def dots(self) -> dict[Attribute, int]:
        """What it does to each Attribute that it changes."""
        signed = [(p.subjects, p.level if p.change == "raise" else -p.level) for p in self.parts]
        changes = {a: [dots for subjects, dots in signed if a in subjects] for a in ATTRIBUTES}
        return {attribute: combined(each) for attribute, each in changes.items() if each}

    def __str__(self) -> str:
        """As it is typed after `plan`."""
        modifiers = (f"{modifier} {level}" for modifier, level in self.modifiers.items())
        pick = [f"using {self.using}"] if self.using else []
        return f"{self.polarity} {', '.join([*map(str, self.parts), *modifiers, *pick])}"


def combined(changes: Sequence[int]) -> int:
    """Only the largest raise counts, and the largest lowering."""
    return max([0, *changes]) + min([0, *changes])


def usual_parts(element: Element) -> Iterator[SpellPart]:
    """The parts that begin in this element, each at its least. Larger shares can be typed."""
    nature = NATURES[element]
    yield from (SpellPart(subjects=(subject,), level=1) for subject in (element, nature.soul))
    for change in get_args(Change):
        for attribute in dict.fromkeys((nature.yin, nature.yang)):
            yield SpellPart(subjects=(attribute,), level=1, change=change)
    yield from (SpellPart(subjects=(element, e), level=1) for e in CYCLE if e != element)


_POLARITY = Choice(POLARITIES)
_CHANGE = Choice(Change, {"increase": "raise", "decrease": "lower"})
_ATTRIBUTE = Choice(ATTRIBUTES, SHORT_FORMS)
_ELEMENT_OR_SOUL = Choice((*CYCLE, *SOULS), WU_TAN_NAMES)
_LEVEL = Whole(1, HIGHEST_LEVEL)


class PartSlot(Slot):
    """`fire 3`, `honesty 3`, `fire and metal 3` or `raise dexterity 1`."""

    expects = "a part such as fire 3 or raise dexterity 1"

    def read(self, cursor: Cursor) -> Any:
        start = cursor.at
        polarity, change = _optional(_POLARITY, cursor), _optional(_CHANGE, cursor)
        kind = _ATTRIBUTE if change else _ELEMENT_OR_SOUL
        first = kind.read(cursor)
        if first is MISS and not change:
            if attribute := _optional(_ATTRIBUTE, cursor):
                raise Unreadable(PARTS, "An Attribute is raised or lowered.").hint(
                    "Say: raise {} 1", attribute
                )
            cursor.at = start
            return MISS
        if first is MISS and (soul := _optional(_ELEMENT_OR_SOUL, cursor)):
            raise Unreadable(PARTS, "Only an Attribute goes by dots.").hint(
                "Give {} a Magnitude instead, such as: {} 2", titled(soul), soul
            )
        subjects = [_required(kind, first, cursor)]
        while cursor.skip(("and", "&", "+")):
            subjects.append(_required(kind, kind.read(cursor), cursor))
        cursor.skip(("by",) if change else ("magnitude", "magnitude of change", "moc"))
        level = _LEVEL.read(cursor)
        part = SpellPart(
            subjects=tuple(dict.fromkeys(subjects)),
            level=1 if level is MISS else level,
            change=change,
            polarity=polarity,
        )
        if level is MISS:
            wanted = "a number of dots" if change else "a Magnitude"
            raise Unreadable(PARTS, "{} needs {}.", part.label, wanted).hint("Say: {}", str(part))
        return part

    def suggest(self, scope: Scope) -> Iterable[str]:
        changes = (f"{change} {name}" for change in _CHANGE.words for name in ATTRIBUTES)
        return (*_ELEMENT_OR_SOUL.words, *changes)

    @property
    def keywords(self) -> Iterable[str]:
        return (*_CHANGE.keywords, *_ELEMENT_OR_SOUL.keywords)


def _optional(slot: Slot, cursor: Cursor) -> Any:
    value = slot.read(cursor)
    return None if value is MISS else value


def _required(kind: Choice, subject: Any, cursor: Cursor) -> Any:
    if subject is not MISS:
        return subject
    found = "".join(cursor.words(1))
    wanted = "an Attribute" if kind is _ATTRIBUTE else "an element"
    refusal = Unreadable(PARTS, "Expected {}.", wanted)
    refusal.position = cursor.at + 1
    raise refusal.hint("{}", did_you_mean(found, kind.words, f"Name {kind.expects}."))
