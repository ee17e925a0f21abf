"""A spell as it was planned, and the slot that reads its parts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, get_args

from dantian.games.ichih.elements import (
    ATTRIBUTE,
    CYCLE,
    ELEMENT_OF,
    POLARITIES,
    SHORT_FORMS,
    SOULS,
    TRAITS,
    WU_TAN_NAMES,
    Element,
    Polarity,
    Subject,
    Trait,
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
SOUL_PARTS = Rule(
    "ichih.souls",
    Mark.TEXT,
    "A spell can raise Souls (`raise honesty 1`), each with its own Magnitude.",
)
SOUL_DOTS = Rule(
    "ichih.soul-dots",
    Mark.READING,
    "A Soul is raised or lowered as an Attribute is, at a Magnitude of 2 a dot (`soul-dot`). The "
    "change shows on its bearer while the spell lasts, and counts in no pool.",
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
    def on_soul(self) -> bool:
        return self.subjects[0] in SOULS

    @property
    def label(self) -> str:
        return " and ".join(map(titled, self.subjects))

    @property
    def subject(self) -> str:
        """As it is typed, up to its level."""
        return " ".join(filter(None, (self.polarity, self.change, " and ".join(self.subjects))))

    @property
    def title(self) -> str:
        return f"{self.change or ''} {self.label} {self.level}".lstrip()

    def __str__(self) -> str:
        return f"{self.subject} {self.level}"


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
    def in_words(self) -> str:
        return f"a {titled(self.polarity)} spell ({', '.join(part.title for part in self.parts)})"

    @property
    def dots(self) -> dict[Trait, int]:
        """What it does to each Attribute or Soul that it changes."""
        signs = {"raise": 1, "lower": -1}
        signed = [(p.subjects, p.level * signs[p.change]) for p in self.parts if p.change]
        changes = {t: [dots for subjects, dots in signed if t in subjects] for t in TRAITS}
        return {trait: combined(each) for trait, each in changes.items() if each}

    @property
    def work(self) -> str:
        """The same for two spells that do the same, whatever their names and order."""
        parts = sorted((part.but(polarity=None) for part in self.parts), key=str)
        return str(self.but(parts=parts, using=None))

    def __str__(self) -> str:
        """As it is typed after `plan`."""
        modifiers = (f"{modifier} {level}" for modifier, level in self.modifiers.items())
        pick = [f"using {self.using}"] if self.using else []
        return f"{self.polarity} {', '.join([*map(str, self.parts), *modifiers, *pick])}"


def combined(changes: Sequence[int]) -> int:
    """Only the largest raise counts, and the largest lowering."""
    return max([0, *changes]) + min([0, *changes])


_POLARITY = Choice(POLARITIES)
_CHANGE = Choice(Change, {"increase": "raise", "decrease": "lower"})
_TRAIT = Choice(TRAITS, SHORT_FORMS)
_ELEMENT_OR_SOUL = Choice((*CYCLE, *SOULS), WU_TAN_NAMES)
_LEVEL = Whole(1, HIGHEST_LEVEL)


class PartSlot(Slot):
    """`fire 3`, `honesty 3`, `fire and metal 3` or `raise dexterity 1`."""

    expects = "a part such as fire 3 or raise dexterity 1"

    def read(self, cursor: Cursor) -> Any:
        start = cursor.at
        polarity, change = _optional(_POLARITY, cursor), _optional(_CHANGE, cursor)
        kind = _TRAIT if change else _ELEMENT_OR_SOUL
        first = kind.read(cursor)
        if first is MISS and not change:
            if attribute := _optional(ATTRIBUTE, cursor):
                raise Unreadable(PARTS, "An Attribute is raised or lowered.").hint(
                    "Say: raise {} 1", attribute
                )
            cursor.at = start
            return MISS
        if first is MISS and (element := _optional(_ELEMENT_OR_SOUL, cursor)):
            raise Unreadable(PARTS, "Only an Attribute or a Soul goes by dots.").hint(
                "Give {} a Magnitude instead, such as: {} 2", titled(element), element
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
        changes = (f"{change} {name}" for change in _CHANGE.words for name in TRAITS)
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
    wanted = "an Attribute or a Soul" if kind is _TRAIT else "an element"
    refusal = Unreadable(PARTS, "Expected {}.", wanted)
    refusal.position = cursor.at + 1
    raise refusal.hint("{}", did_you_mean(found, kind.words, f"Name {kind.expects}."))
