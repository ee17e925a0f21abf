"""Casters: joining and advancing."""

from collections.abc import Mapping
from typing import Annotated, Any, Self, get_args

from dantian.games.ichih.elements import (
    ATTRIBUTES,
    CORRESPONDENCES,
    CYCLE,
    DIRECTION,
    ELEMENT_OF,
    NATURES,
    POLARITIES,
    WU_TAN_NAMES,
    Colour,
    Direction,
    Element,
    Hsien,
    cohorts,
    titled,
)
from dantian.games.ichih.state import Caster, IChihAct
from dantian.kit import (
    MISS,
    Choice,
    Command,
    Cursor,
    Grid,
    Help,
    Illegal,
    Joining,
    Labelled,
    Many,
    Mark,
    Panel,
    Rule,
    Unreadable,
    Whole,
    figure,
    limits,
)

HIGHEST_RATING = 100

SHEET = Rule(
    "ichih.sheet",
    Mark.READING,
    "An Attribute that `join` leaves out is 1, a Chi 1, and anything else 0. Naming the kind of "
    f"hsien sets the affinity. `advance` changes ratings later, up to {HIGHEST_RATING}.",
)

_KINDS: tuple[Hsien, ...] = get_args(Hsien)
_SPELLINGS = {
    spelling: kind
    for kind in _KINDS
    for spelling in (kind, kind.replace("-", " "), kind.replace(" ", "-"))
}
_AFFINITY = Choice(Element, WU_TAN_NAMES | {s: ELEMENT_OF[kind] for s, kind in _SPELLINGS.items()})
_Rating = Annotated[int | None, Whole(0, HIGHEST_RATING)]
_Points = Annotated[int, Whole(0, limits.AMOUNT)]


class _Kind(Choice):
    """A kind of hsien, with or without a label."""

    def __init__(self) -> None:
        super().__init__(_KINDS, _SPELLINGS)
        self.expects = "a kind of hsien"

    def read(self, cursor: Cursor) -> Any:
        is_labelled = cursor.skip(("kind", "hsien"))
        kind = super().read(cursor)
        if kind is MISS and is_labelled:
            raise Unreadable(SHEET, "That is no kind of hsien.").hint(
                "They are {}.", ", ".join(map(titled, _KINDS))
            )
        return kind


class _Ratings(Command):
    kind: Annotated[Hsien | None, _Kind(), Help("It sets the affinity")] = None
    affinity: Annotated[Element | None, _AFFINITY, Labelled(), Help("A standing Fortune")] = None
    lin_tan: Annotated[_Rating, Labelled("lin tan", "wood"), Help("Wood's Wu Tan")] = None
    hou_tan: Annotated[_Rating, Labelled("hou tan", "fire"), Help("Fire's Wu Tan")] = None
    di_tan: Annotated[_Rating, Labelled("di tan", "earth"), Help("Earth's Wu Tan")] = None
    tieh_tan: Annotated[_Rating, Labelled("tieh tan", "metal"), Help("Metal's Wu Tan")] = None
    shui_tan: Annotated[_Rating, Labelled("shui tan", "water"), Help("Water's Wu Tan")] = None
    yin: Annotated[_Rating, Labelled("yin", "yin chi"), Help("Yin Chi")] = None
    yang: Annotated[_Rating, Labelled("yang", "yang chi"), Help("Yang Chi")] = None
    strength: Annotated[_Rating, Labelled("strength", "str"), Help("Yang Wood")] = None
    dexterity: Annotated[_Rating, Labelled("dexterity", "dex"), Help("Yang Metal")] = None
    stamina: Annotated[_Rating, Labelled("stamina", "sta"), Help("Yin Water")] = None
    charisma: Annotated[_Rating, Labelled("charisma", "cha"), Help("Yin Fire")] = None
    manipulation: Annotated[_Rating, Labelled("manipulation", "man"), Help("Yang Water")] = None
    appearance: Annotated[_Rating, Labelled("appearance", "app"), Help("Yin Wood")] = None
    perception: Annotated[_Rating, Labelled("perception", "per"), Help("Yin Metal")] = None
    intelligence: Annotated[_Rating, Labelled("intelligence", "int"), Help("Earth")] = None
    wits: Annotated[_Rating, Labelled("wits", "wit"), Help("Yang Fire")] = None

    @classmethod
    def of(cls, caster: Caster) -> Self:
        """The form, filled in with a caster's present ratings."""
        ratings = {name.replace(" ", "_"): dots for name, dots in ratings_of(caster).items()}
        return cls.model_validate(ratings)

    def changes(self, caster: Caster) -> dict[str, Any]:
        """The fields of a sheet that these ratings change."""
        affinity = ELEMENT_OF[self.kind] if self.kind else self.affinity
        if self.kind and affinity and self.affinity not in (None, affinity):
            raise Illegal(
                SHEET, "A {} has an affinity for {}.", titled(self.kind), titled(affinity)
            ).hint("Give the kind or the affinity.")
        given = {name.replace("_", " "): v for name, v in self if v is not None}
        return rerated(caster, given) | {
            name: value for name, value in (("kind", self.kind), ("affinity", affinity)) if value
        }


def ratings_of(caster: Caster) -> dict[str, int]:
    """Each rating under no spell, by its name in a line."""
    return {
        **{polarity: caster.chi(polarity) for polarity in POLARITIES},
        **{name: caster.rating(element) for name, element in WU_TAN_NAMES.items()},
        **{name: caster.natural(name) for name in ATTRIBUTES},
    }


def rerated(caster: Caster, ratings: Mapping[str, int]) -> dict[str, Any]:
    """The fields of a sheet that change with these ratings."""
    now = ratings_of(caster)
    ratings = {name: dots for name, dots in ratings.items() if dots != now.get(name)}
    changes: dict[str, Any] = {name: ratings[name] for name in POLARITIES if name in ratings}
    if attributes := {name: ratings[name] for name in ATTRIBUTES if name in ratings}:
        changes["attributes"] = {**caster.attributes, **attributes}
    if wu_tan := {e: ratings[name] for name, e in WU_TAN_NAMES.items() if name in ratings}:
        changes["wu_tan"] = {**caster.wu_tan, **wu_tan}
    return changes


def wu_tan_of(caster: Caster) -> str:
    known = (f"{titled(NATURES[e].wu_tan)} {caster.rating(e)}" for e in CYCLE if caster.rating(e))
    return ", ".join(known) or "none"


def _describe(act: IChihAct, caster: Caster) -> None:
    act.say(SHEET, "Wu Tan: {}.", figure(caster, "wu_tan", wu_tan_of(caster)))
    chi = figure(caster, "yin", caster.yin), figure(caster, "yang", caster.yang)
    act.say(SHEET, "Yin {}, Yang {}, Yugen {}.", *chi, figure(caster, "yugen", caster.yugen))
    if caster.affinity:
        affinity = figure(caster, "affinity", titled(caster.affinity))
        act.say(CORRESPONDENCES, "Affinity: {}.", affinity)


class Join(_Ratings, Joining):
    """Add a caster, or anyone that spells are cast on."""

    example = "Yan: join affinity metal, tieh tan 4, perception 4, yin 7, yang 4, yugen 10"
    yugen: Annotated[_Points, Labelled(), Help("What spells are paid with")] = 0
    willpower: Annotated[_Points, Labelled("willpower", "wp"), Help("Points to spend")] = 0
    wears: Annotated[tuple[Colour, ...], Many(Choice(Colour)), Labelled("wears", "wear")] = ()
    stands: Annotated[Direction | None, DIRECTION, Labelled("stands", "stand")] = None

    @classmethod
    def of(cls, caster: Caster) -> Self:
        """The line that would bring a caster to another table, without their spells."""
        # The GM may have overruled the affinity, and `join` refuses a kind that contradicts it.
        fits = caster.kind is not None and ELEMENT_OF[caster.kind] == caster.affinity
        rated = super().of(caster)
        return rated.but(
            kind=caster.kind if fits else None,
            affinity=caster.affinity,
            yugen=caster.yugen,
            willpower=caster.willpower,
            wears=caster.colours,
            stands=caster.bearing,
        )

    def decide(self, act: IChihAct) -> None:
        caster = act.join(
            act.newcomer,
            yugen=self.yugen,
            willpower=self.willpower,
            colours=tuple(dict.fromkeys(self.wears)),
            bearing=self.stands,
            **self.changes(Caster(id="", name="")),
        )
        act.say(SHEET, "{} joins.", caster)
        _describe(act, caster)


class Advance(_Ratings):
    """Take new ratings."""

    verb = "advance"
    changes_sheet = True
    example = "Yan: advance hou tan 2, charisma 2"

    def decide(self, act: IChihAct) -> None:
        if all(value is None for _, value in self):
            raise Illegal(SHEET, "No rating is named.").hint("Say, for one: advance hou tan 2")
        before, me = act.me, act.change(act.me, **self.changes(act.me))
        act.flag(SHEET, "{} advances.", me)
        for name in ATTRIBUTES:
            if before.natural(name) != me.natural(name):
                was, now = (figure(me, name, sheet.natural(name)) for sheet in (before, me))
                act.say(SHEET, "{} {} → {}.", titled(name), was, now)
        _describe(act, me)


class ShowElements(Command):
    """Show what belongs to each element."""

    verb = "elements"
    by = "anyone"
    looks = True

    def decide(self, act: IChihAct) -> None:
        pools = tuple(
            (*map(titled, (element, n.wu_tan, n.yin, n.yang)), _titles(cohorts(element)))
            for element, n in NATURES.items()
        )
        signs = tuple(
            (titled(e), n.soul, n.colour, n.direction, n.season or "all", n.sense, _titles(n.hsien))
            for e, n in NATURES.items()
        )
        grids = (
            Grid("", ("Element", "Wu Tan", "Yin", "Yang", "Cohorts"), pools),
            Grid("", ("Element", "Soul", "Colour", "Direction", "Season", "Sense", "Hsien"), signs),
        )
        act.show(Panel("The five elements", grids))


def _titles(names: tuple[str, ...]) -> str:
    return ", ".join(map(titled, names))
