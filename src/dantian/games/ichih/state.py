"""What the referee keeps of a caster and of the world."""

from collections.abc import Callable, Mapping
from typing import Literal, Self, TypeAlias

from dantian.games.ichih.elements import (
    Attribute,
    Colour,
    Direction,
    Element,
    Hsien,
    Polarity,
    Season,
    Trait,
    titled,
)
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.spells import Spell, combined
from dantian.kit import Act, Board, Model, Sheet, State, Value, View, figure

FortuneKind = Literal[
    "colour", "direction", "offering", "festival", "affinity", "doll", "poetry", "season", "sense",
    "skill", "wani",
]  # fmt: skip
Outcome = Literal["none", "pending", "success", "failure", "botch"]


class Fortune(Model):
    """Something that favours a caster in one element."""

    kind: FortuneKind
    element: Element | None
    """None for the Wani form, which serves any."""

    def serves(self, element: Element) -> bool:
        return self.element in (element, None)

    def __str__(self) -> str:
        return f"{titled(self.element)} {self.kind}" if self.element else "Wani form"


class Handful(Model):
    """Dice that are about to be rolled."""

    pool: int
    difficulty: int
    """Not yet kept within bounds, since a roll may shift it further."""


class Casting(Handful):
    """A spell that is paid for and waits for dice. Its price no longer moves."""

    spell: Spell
    target: str
    ritual: bool
    element: Element
    needed: int
    minutes: int = 0
    """For each roll of a ritual."""
    rolls: int = 0
    willpower: bool = False
    """A point is already paid for the roll."""


class Effect(Model):
    """A spell in force, kept on whoever bears it."""

    name: str
    caster: str
    continuance: int
    dots: Mapping[Trait, int] = {}
    """Negative for what is lowered."""
    work: str = ""
    """That of its spell. It is empty in the first stored format."""

    @property
    def changes(self) -> str:
        return ", ".join(f"{titled(trait)} {dots:+}" for trait, dots in self.dots.items())

    def nameless(self) -> Self:
        return self.but(name=self.changes or "a spell", work="")


class Caster(Sheet):
    kind: Hsien | None = None
    affinity: Element | None = None
    attributes: Mapping[Attribute, int] = {}
    wu_tan: Mapping[Element, int] = {}
    yin: int = 1
    yang: int = 1
    yugen: int = 0
    willpower: int = 0
    colours: tuple[Colour, ...] = ()
    bearing: Direction | None = None
    claims: tuple[Fortune, ...] = ()
    plan: Spell | None = None
    book: tuple[Spell, ...] = ()
    casting: Casting | None = None
    gathered: int = 0
    outcome: Outcome = "none"
    effects: tuple[Effect, ...] = ()
    unanswered: tuple[str, ...] = ()
    """The spells of theirs that worked, of which the GM has yet to say what happens."""
    successes: int = 0
    """In their latest ordinary test."""

    def rating(self, element: Element) -> int:
        return self.wu_tan.get(element, 0)

    def chi(self, polarity: Polarity) -> int:
        return self.yin if polarity == "yin" else self.yang

    def natural(self, attribute: Attribute) -> int:
        return self.attributes.get(attribute, 1)

    def attribute(self, attribute: Attribute) -> int:
        """As it stands now, under the spells in force."""
        return max(0, self.natural(attribute) + self.shift(attribute))

    def shift(self, trait: Trait) -> int:
        """The dots that the spells in force add, or take away."""
        return combined([effect.dots.get(trait, 0) for effect in self.effects])

    def casting_of(self, spell: Spell | None) -> Casting | None:
        """The casting under way, if it is of that spell by whatever name."""
        begun = self.casting
        return begun if begun and spell and begun.spell.but(name=spell.name) == spell else None

    def as_seen(self, knows: Callable[[str], bool]) -> Self:
        """Of a hidden caster's spell, others learn only what it does to its bearer."""
        return self.but(effects=tuple(e if knows(e.caster) else e.nameless() for e in self.effects))

    def secret(self, value: int | str, otherwise: Value | None = None) -> Value:
        """Marks something of this caster's spell, which is hidden whenever their figures are."""
        return figure(self, "plan", value, otherwise=otherwise)


class World(Board):
    season: Season | None = None


IChihAct: TypeAlias = Act[Caster, World, IChihRules]
IChihState: TypeAlias = State[Caster, World, IChihRules]
IChihView: TypeAlias = View[Caster, World, IChihRules]
