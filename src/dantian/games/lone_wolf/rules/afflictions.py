"""The forms of an Imbalance: sites, emotions and curses, with their Dramatic effects, as data."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal

from dantian.games.lone_wolf.state import DEADLY, Deed, Kind, Skill, WolfAct, WolfState
from dantian.kit import (
    EVERYONE,
    Choice,
    Definition,
    Flag,
    Help,
    Illegal,
    Labelled,
    Many,
    Mark,
    Phrase,
    Rule,
    Text,
    Title,
    key,
)

FORMS = Rule(
    "lone-wolf.forms",
    Mark.READING,
    "Sites, pairs of sites, emotions and curses are data: a table adds or rewrites them with "
    "`site`, `pair`, `emotion` and `curse`. One name belongs to one kind of Imbalance. A pair's "
    "effect replaces those of its sites while each of them is Dramatic.",
)

_RENAME = "Pick another name."

Weapons = Literal["costly", "barred"]
DEEDS = Choice(Deed, {"attacks": "attack", "defences": "defence", "defense": "defence"})
_Skills = Annotated[tuple[Skill, ...], Many(Choice(Skill))]


class Dramatic(Definition):
    """A Dramatic Penalty. The referee enforces all of it but `effect`, which people judge."""

    kind: ClassVar[Kind]
    name: Annotated[str, Title()]
    no_mastery: Annotated[_Skills, Labelled(), Help("A skill whose Mastery is lost")] = ()
    hampers: Annotated[_Skills, Labelled(), Help("A skill that needs a Rank more")] = ()
    forbids: Annotated[_Skills, Labelled(), Help("A skill that cannot be used")] = ()
    weapons: Annotated[
        Weapons | None, Choice(Weapons), Labelled(), Help("Never free, or not usable at all")
    ] = None
    exposed: Annotated[bool, Flag(), Help("Every defence is lower")] = False
    clutched: Annotated[bool, Flag(), Help("It must be clutched, or the sufferer staggers")] = False
    effect: Annotated[str, Text(), Labelled(), Help("The rest, for people to judge")] = ""
    bears_on: Annotated[
        tuple[Deed, ...],
        Many(DEEDS),
        Labelled(),
        Help("Where that is recalled, if not at any action"),
    ] = ()

    def used_by(self, sheet: Any) -> bool:
        return bool(sheet.imbalance(self.name)) or super().used_by(sheet)

    def check(self, act: WolfAct) -> None:
        if key(self.name) in (DEADLY, EVERYONE):
            raise Illegal(FORMS, '"{}" has a meaning already.', self.name).hint(_RENAME)
        borne = (fighter.imbalance(self.name) for fighter in act.state.cast.values())
        for kind in (kind_of(act.state, self.name), *(found.kind for found in borne if found)):
            if kind and kind != self.kind:
                raise Illegal(FORMS, '"{}" is {} already.', self.name, kind.title()).hint(_RENAME)


class Site(Dramatic):
    """Define a place for wounds, and its Dramatic Penalty."""

    verb = "site"
    held_in = ("training", "sites")
    kind = "physical"
    example = 'site spine: hampers power, hampers agility, effect "cannot stand upright"'
    anyone: Annotated[bool, Flag(), Help("Wounding it takes no training")] = False
    arm: Annotated[bool, Flag(), Help("It can hold a weapon or clutch a wound")] = False


class Pair(Dramatic):
    """Define the Dramatic Penalty of several sites that are hurt at once."""

    verb = "pair"
    kind = "physical"
    example = 'pair senseless: sites eyes, sites ears, exposed, effect "finds foes by touch alone"'
    sites: Annotated[
        tuple[str, ...], Many(Phrase("site")), Labelled("sites", "site"), Help("Two or more")
    ]

    def used_by(self, sheet: Any) -> bool:
        return all(map(sheet.imbalance, self.sites))

    def check(self, act: WolfAct) -> None:
        unknown = [site for site in self.sites if Site.find(act.state, site) is None]
        if unknown or len(set(map(key, self.sites))) < 2:
            raise Illegal(FORMS, "A pair needs two or more sites that the table has.").hint(
                "See them with: library site"
            )


class Emotion(Dramatic):
    """Define an emotion that Heart can stir, and its Dramatic Penalty."""

    verb = "emotion"
    kind = "emotional"
    example = 'emotion envy: effect "must have what the other has"'


class Curse(Dramatic):
    """Write a curse, which characters can then learn."""

    verb = "curse"
    held_in = ("curses",)
    kind = "spiritual"
    example = 'curse thirst: hampers endurance, effect "must drink at every chance"'


FORM_OF: Mapping[Kind, type[Dramatic]] = {
    "physical": Site,
    "emotional": Emotion,
    "spiritual": Curse,
}


def kind_of(state: WolfState, name: str) -> Kind | None:
    return next((kind for kind, form in FORM_OF.items() if form.find(state, name)), None)


def that_can_be(state: WolfState, kind: Kind, names: Iterable[str]) -> list[str]:
    """Those names that belong to no other kind, as the library writes them."""
    return [spelling(state, kind, name) for name in names if kind_of(state, name) in (None, kind)]


def names_of(state: WolfState, *kinds: Kind) -> list[str]:
    """The forms of those kinds, or of every kind."""
    return [form.name for kind in kinds or FORM_OF for form in FORM_OF[kind].shelf(state).values()]


def spelling(state: WolfState, kind: Kind, name: str) -> str:
    """A name as the library writes it."""
    form = FORM_OF[kind].find(state, name)
    return form.name if form else name
