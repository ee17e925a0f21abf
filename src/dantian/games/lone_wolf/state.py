"""What the referee keeps of a character and of the scene."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from dantian.games.lone_wolf.house_rules import Mechanical, WolfRules
from dantian.kit import Act, Board, Model, Sheet, State, Value, View, figure, key

Skill = Literal["power", "agility", "endurance", "senses", "intellect", "heart", "spirit"]
Deed = Literal["attack", "defence", Skill]
"""What a Set is spent on: a physical attack or defence, or a skill."""
Kind = Literal["physical", "emotional", "spiritual"]
Penalty = Literal["mechanical", "dramatic"]
SceneKind = Literal["action", "real-time", "montage"]
Facing = Annotated[int, Field(ge=0, le=9)]
Condition = Literal["standing", "vanquished", "dead"]

PENALTIES: tuple[Penalty, ...] = get_args(Penalty)
DEADLY = "deadly"
"""The training that allows a Deadly Imbalance. Every other training is a site."""


class Imbalance(Model):
    name: str
    kind: Kind
    mechanical: Mechanical
    rank: int = 0
    aggravation: int = 0
    deadly: bool = False
    about: str = ""
    """The object of an emotion."""
    in_force: Penalty = "dramatic"
    chosen: Penalty | None = None
    """The sufferer's pick, until it takes effect."""
    kharma_paid: int = 0
    path_taken: bool = False
    harmonious: str = ""
    """The GM's own wording of this Path, if any."""
    discordant: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.about})" if self.about else self.name

    @property
    def label(self) -> str:
        """What a line calls it."""
        return f"{self.name} about {self.about}" if self.about else self.name

    def answers_to(self, name: str, about: str) -> bool:
        """An object is given apart or in the name. Where one side has none, any will do."""
        own, wanted = key(self.name), key(name)
        if self.about and (found := re.fullmatch(rf"{re.escape(own)} {_OBJECT}", wanted)):
            wanted, about = own, found[1] or found[2]
        return wanted == own and not (about and self.about and _bare(about) != _bare(self.about))


_OBJECT = r"(?:(?:about|of) (.+)|\((.+)\))"


def _bare(about: str) -> str:
    return key(about).removeprefix("the ")


class Blow(Model):
    """An attack on its way: first to a defence, then to an absorb, then to its wounds."""

    dealer: str | None = None
    """None for the world, whose choices are the GM's."""
    amount: int = 0
    """The attack's value, then its damage, then the boxes that it emptied."""
    skill: Literal["heart", "spirit"] | None = None
    imbalance: str = ""
    """What it will inflict, if that has been named."""
    mechanical: Mechanical | None = None
    deadly: bool = False
    about: str = ""
    opens: tuple[str, ...] = ()
    """The training that its Techniques and weapon stand in for."""

    @property
    def worth(self) -> str:
        return f"{self.skill.title()} {self.amount}" if self.skill else str(self.amount)


class Fighter(Sheet):
    degree: int = 0
    full_effort: int = 0
    full_focus: int = 0
    full_chakra: int = 0
    pool: int = 0
    recovery: int = 0
    boxes: int = 0
    full_aura: int = 0
    masteries: tuple[Skill, ...] = ()
    training: tuple[str, ...] = ()
    curses: tuple[str, ...] = ()
    techniques: tuple[str, ...] = ()
    weapon: str = ""
    team: str = ""
    auto: bool = False
    template: str = ""

    state: Condition = "standing"
    health: int = 0
    aura: int = 0
    prana: int = 0
    kharma: int = 0
    zui: int = 0
    result: int = 0
    imbalances: tuple[Imbalance, ...] = ()
    clutching: bool = False

    initiative: int | None = None
    rolled: bool = False
    passed: bool = False
    dice: tuple[Facing, ...] = ()
    """The Facings, 0 to 9, that are left of the roll."""
    held: tuple[Facing | str, ...] = ()
    """What the Focus slots hold, earliest first: Facings, and the names of actions."""
    lone_attacks: int = 0
    benefits_used: int = 0

    incoming: tuple[Blow, ...] = ()
    """Attacks that wait for this character's defence."""
    damage: tuple[Blow, ...] = ()
    """Damage that waits for this character to absorb it."""
    wounds: tuple[Blow, ...] = ()
    """Emptied boxes that wait for their dealer to name the wound."""

    @property
    def standing(self) -> bool:
        return self.state == "standing"

    @property
    def side(self) -> str:
        return self.team.casefold() or self.id

    def imbalance(self, name: str, about: str = "") -> Imbalance | None:
        """The oldest that a name could mean."""
        for imbalance in self.imbalances:
            if imbalance.answers_to(name, about):
                return imbalance
        return None


class Scene(Board):
    kind: SceneKind = "real-time"
    round: int = 0
    choosing: bool = False
    """The step between `round` and `initiative`."""
    brisk: bool = False
    """That step closes by itself, once every choice is made."""

    @property
    def action(self) -> bool:
        return self.kind == "action"

    @property
    def in_round(self) -> bool:
        """In an Action scene, after initiative."""
        return self.round > 0 and not self.choosing

    @property
    def dice_allowed(self) -> bool:
        return self.in_round or not self.action


WolfAct: TypeAlias = Act[Fighter, Scene, WolfRules]
WolfState: TypeAlias = State[Fighter, Scene, WolfRules]
WolfView: TypeAlias = View[Fighter, Scene, WolfRules]


def private(fighter: Fighter, value: int | str, otherwise: Value | None = None) -> Value:
    """A value that only those who see the whole sheet may read."""
    return figure(fighter, "sheet", value, otherwise=otherwise)


def dealer_of(state: WolfState, blow: Blow) -> Value | Fighter:
    return state.cast.get(blow.dealer or "") or "the world"


def rivals(state: WolfState, me: Fighter) -> list[Fighter]:
    """The others who stand, foes first. With no teams, `auto` characters are taken for one."""
    others = [fighter for fighter in state.on_stage() if fighter.id != me.id and fighter.standing]
    return sorted(others, key=lambda other: (other.side == me.side, other.auto == me.auto))


def among(name: str, names: Iterable[str]) -> str | None:
    """The spelling that `names` has for a name."""
    wanted = key(name)
    return next((other for other in names if key(other) == wanted), None)
