"""Fortunes: claiming them, and the facts from which they follow."""

from collections.abc import Container
from typing import Annotated, Any, Literal, NamedTuple, get_args

from dantian.games.ichih.elements import (
    CYCLE,
    DIRECTION,
    ELEMENT,
    NATURES,
    Colour,
    Direction,
    Element,
    Season,
    titled,
)
from dantian.games.ichih.state import Caster, Fortune, FortuneKind, IChihAct, IChihState
from dantian.kit import (
    Choice,
    Command,
    Cursor,
    Help,
    Illegal,
    Many,
    Mark,
    OrNone,
    Rule,
    listed,
)

FORTUNES = Rule(
    "ichih.fortunes",
    Mark.TEXT,
    "Only the Fortunes of the element whose pool is rolled count, and they never buy off base "
    "successes.",
)
KINDS = Rule(
    "ichih.fortune-kinds",
    Mark.CONTEXT,
    "Each Fortune takes 1 from the total (`fortune-worth`). The eleven kinds are colour, "
    "direction, offering, festival, affinity, doll, poetry, season, sense, skill and the Wani "
    "form. The caster's affinity counts by itself.",
)
CLAIMS = Rule(
    "ichih.claims",
    Mark.READING,
    "`fortune` claims one until the scene ends. A kind counts once, affinity cannot be claimed, "
    "and the Wani form counts for any element. Casting uses up the offering, doll and poetry that "
    "counted, so the other kinds count first. `fortune-cap` limits how many count.",
)
FACTS = Rule(
    "ichih.facts",
    Mark.READING,
    "Fortunes follow from the colours that a caster wears, where they stand and the season. A "
    "stated fact stands until it is changed. Once a season is stated, it favours Earth too.",
)

ALL_KINDS: tuple[FortuneKind, ...] = get_args(FortuneKind)
USED_UP: tuple[FortuneKind, ...] = ("offering", "doll", "poetry")


class Box(NamedTuple):
    """A line in the list of an element's Fortunes."""

    kind: FortuneKind
    ticked: bool
    fixed: bool
    """A stated fact or the affinity settles it, so it is not the player's to tick or untick."""
    how: str


def held(state: IChihState, caster: Caster) -> dict[Fortune, str]:
    """Each of a caster's Fortunes, with any fact that it follows from. Those used up come last."""
    season = state.board.season
    found = {Fortune(kind="affinity", element=caster.affinity): ""} if caster.affinity else {}
    for element, nature in NATURES.items():
        if nature.colour in caster.colours:
            found[Fortune(kind="colour", element=element)] = f"wears {nature.colour}"
        if nature.direction == caster.bearing:
            found[Fortune(kind="direction", element=element)] = f"stands {nature.direction}"
        if season and element in favoured_by(season):
            found[Fortune(kind="season", element=element)] = season
    for claim in sorted(caster.claims, key=lambda fortune: fortune.kind in USED_UP):
        found.setdefault(claim, "")
    return found


def favoured_by(season: Season) -> list[Element]:
    return [element for element in CYCLE if NATURES[element].season in (season, None)]


def checklist(state: IChihState, caster: Caster, element: Element) -> list[Box]:
    """All eleven kinds for one element, ticked where the caster has them."""
    own = {f.kind: fact for f, fact in held(state, caster).items() if f.serves(element)}
    fixed = {"affinity", *filter(own.get, own)}
    if state.board.season and "season" not in own:
        fixed.add("season")
    return [Box(kind, kind in own, kind in fixed, _how(kind, element)) for kind in ALL_KINDS]


def unclaimed(state: IChihState, caster: Caster, element: Element) -> list[Box]:
    return [box for box in checklist(state, caster, element) if not (box.ticked or box.fixed)]


def _how(kind: FortuneKind, element: Element) -> str:
    nature = NATURES[element]
    return {
        "colour": f"wear {nature.colour}",
        "direction": f"stand {_place(nature.direction)}",
        "offering": "make an offering",
        "festival": "cast at a festival",
        "affinity": f"have an affinity for {titled(element)}",
        "doll": "use a doll",
        "poetry": "recite poetry",
        "season": f"cast in {nature.season or 'any season'}",
        "sense": f"bring in the sense of {nature.sense}",
        "skill": "use a fitting skill",
        "wani": "take the Wani form",
    }[kind]


def _place(direction: Direction) -> str:
    return "in the centre" if direction == "centre" else f"to the {direction}"


def left_after(caster: Caster, counted: Container[Fortune]) -> tuple[Fortune, ...]:
    """The claims that outlast a casting in which these Fortunes counted."""
    return tuple(c for c in caster.claims if not (c in counted and c.kind in USED_UP))


class _AboutFortune(Command):
    element: Annotated[Element | None, ELEMENT, Help("Not needed for the Wani form")] = None
    kind: Annotated[FortuneKind, Choice(FortuneKind, {"color": "colour", "wani form": "wani"})]

    def claim(self) -> Fortune:
        if self.kind == "affinity":
            raise Illegal(CLAIMS, "Affinity is not claimed; it counts by itself.").hint(
                "If the sheet has it wrong, say: advance affinity {}", self.element or CYCLE[0]
            )
        if self.element is None and self.kind != "wani":
            raise Illegal(CLAIMS, "The {} belongs to one element.", self.kind).hint(
                "Name it: {} fire {}", self.verb, self.kind
            )
        return Fortune(kind=self.kind, element=None if self.kind == "wani" else self.element)


class ClaimFortune(_AboutFortune):
    """Claim a Fortune until the scene ends."""

    verb = "fortune"
    aliases = ("claim",)
    example = "Yan: fortune metal offering"

    def decide(self, act: IChihAct) -> None:
        me, claim = act.me, self.claim()
        named = me.secret(str(claim))
        if claim in me.claims:
            act.say(CLAIMS, "{} has the {} already; a kind counts once.", me, named)
            return
        act.change(me, claims=(*me.claims, claim))
        act.say(CLAIMS, "{} claims the {} for this scene.", me, named)
        season = act.board.season
        if claim.kind == "season" and season and claim.element not in favoured_by(season):
            act.flag(FACTS, "It is {}, so the GM must judge the {}.", season, named)
        if me.casting:
            title = me.secret(me.casting.spell.title)
            act.remind(CLAIMS, "The spell under way, {}, keeps its price.", title)


class Unclaim(_AboutFortune):
    """Give up a Fortune that was claimed."""

    verb = "unclaim"
    example = "Yan: unclaim metal offering"

    def decide(self, act: IChihAct) -> None:
        me, claim = act.me, self.claim()
        named = me.secret(str(claim))
        if claim not in me.claims:
            raise Illegal(CLAIMS, "{} has not claimed the {}.", me, named).hint(
                "One that follows from a fact changes with wear, stand or season."
            )
        act.change(me, claims=tuple(other for other in me.claims if other != claim))
        act.say(CLAIMS, "{} gives up the {}.", me, named)


class Wear(Command):
    """Say which of the five colours you wear."""

    verb = "wear"
    aliases = ("wears",)
    example = "Yan: wear white, red"
    colours: Annotated[
        tuple[Colour | Literal["none"], ...], Many(Choice((*get_args(Colour), "none")))
    ]

    def decide(self, act: IChihAct) -> None:
        worn = tuple(colour for colour in dict.fromkeys(self.colours) if colour != "none")
        me = act.change(act.me, colours=worn)
        act.say(FACTS, "{} wears {}.", me, listed(worn or ["none of the five colours"]))


class _Bearing(OrNone):
    """`west`, or `to the west`."""

    def __init__(self) -> None:
        super().__init__(DIRECTION)
        self.widget = "choice"

    def read(self, cursor: Cursor) -> Any:
        cursor.skip(("to", "to the", "in the", "at the"))
        return super().read(cursor)


class Stand(Command):
    """Say in which direction you stand."""

    verb = "stand"
    aliases = ("stands",)
    example = "Yan: stand to the west"
    direction: Annotated[Direction | None, _Bearing()]

    def decide(self, act: IChihAct) -> None:
        me = act.change(act.me, bearing=self.direction)
        place = _place(self.direction) if self.direction else "nowhere in particular"
        act.say(FACTS, "{} stands {}.", me, place)


class SetSeason(Command):
    """Say what season it is."""

    verb = "season"
    aliases = ("it is",)
    by = "gm"
    example = "season autumn"
    season: Annotated[
        Season | Literal["none"], Choice((*get_args(Season), "none"), {"fall": "autumn"})
    ]

    def decide(self, act: IChihAct) -> None:
        season = None if self.season == "none" else self.season
        act.change_board(season=season)
        if season:
            favoured = listed(map(titled, favoured_by(season)))
            act.say(FACTS, "It is {}, which favours {}.", season, favoured)
        else:
            act.say(FACTS, "No season is stated.")
