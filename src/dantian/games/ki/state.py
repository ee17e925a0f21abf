"""What the referee keeps of a fighter and of the bouts."""

from enum import StrEnum
from fractions import Fraction
from typing import Literal, TypeAlias

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.techniques import DAMAGING, BattleFigure, Technique
from dantian.kit import Act, Board, Exact, Model, Sheet, State, View

ZERO = Fraction(0)


Aspect = BattleFigure | Literal["mode", "hiding", "barrier", "burn", "blind", "summon"]
"""What an effect changes."""


class Deed(StrEnum):
    """One thing that is done in a post. The values are stored."""

    MOVE = "move"
    ATTACK = "attack"
    BLOCK = "block"
    DODGE = "dodge"
    LOWER = "lower"
    RECHARGE = "recharge"
    CHARGE = "charging"
    RELEASE = "release"
    PAUSE = "pausing"
    TECHNIQUE = "a technique"
    AURA = "aura"


class Incoming(Model):
    """An attack that waits for its answer."""

    attacker: str
    attack: str
    """`punch`, `blast` and so on, `aura`, or a technique's name."""
    amount: Exact
    speed: Exact
    melee: bool = False
    technique: Technique | None = None
    pl: Exact = ZERO
    """The attacker's, which the other parts of a technique go by."""

    @property
    def pierce(self) -> Fraction | None:
        return self.technique.pierce if self.technique else None

    @property
    def pushes(self) -> bool:
        return self.attack == "aura" and self.technique is None

    @property
    def damages(self) -> bool:
        return self.technique.kind in DAMAGING if self.technique else not self.pushes

    @property
    def answers(self) -> str:
        if self.damages:
            return "take, block, dodge or graze"
        return "take, dodge or collide" if self.pushes else "take or dodge"


class Charge(Model):
    attack: str
    amount: Exact
    paused: bool = False
    technique: Technique | None = None

    @property
    def called(self) -> str:
        return self.attack if self.technique else f"a {self.attack}"


class Effect(Model):
    """A technique that lasts. It is kept on whoever bears it, and timed by its owner's posts."""

    name: str
    owner: str
    """For a burn, its victim."""
    figure: Aspect
    amount: Exact
    posts: int | None
    """The owner's posts still to end before it does. None lasts the fight."""
    before: Exact = ZERO
    """The durability or stamina that it found."""
    upkeep: Exact = ZERO


class Post(Model, extra="ignore"):  # older campaigns store the bracket too
    """The post that a fighter has begun."""

    did: tuple[Deed, ...] = ()
    used: Exact = ZERO
    pl: Exact | None = None
    """Effective PL as the acting began; None until it has."""


FRESH_POST = Post.model_construct()


class Fighter(Sheet):
    normal_pl: Exact = ZERO
    level: Exact = ZERO
    """What is left of normal PL after lowering, before modes and other effects."""
    durability: Exact = ZERO
    stamina: Exact = ZERO
    state: Literal["fighting", "unconscious", "incapacitated"] = "fighting"
    team: str = ""
    techniques: tuple[str, ...] = ()
    incoming: tuple[Incoming, ...] = ()
    post: Post = FRESH_POST
    charge: Charge | None = None
    has_paused: bool = False
    fresh_gain: Exact = ZERO
    """What the last post recharged, which an interruption takes back."""
    auras: int = 0
    dodges: int = 0
    used: tuple[str, ...] = ()
    """The name of a technique of limited uses, for each use in this fight."""
    effects: tuple[Effect, ...] = ()
    sensed: Exact | None = None
    """The PL that others sense while the true one is hidden."""
    challenging: str = ""
    """The id of the fighter to whom they have offered a bout."""
    summoner: str = ""
    """The id of the fighter whose side they were summoned to."""
    fleeting: bool = False
    """They last only as long as the technique that summoned them."""
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def standing(self) -> bool:
        return self.state == "fighting"

    @property
    def side(self) -> str:
        return self.team.casefold() or self.summoner or self.id

    @property
    def charging(self) -> bool:
        return self.charge is not None and not self.charge.paused


class Bout(Model):
    number: int
    fighters: tuple[str, ...]
    """All who took part."""
    order: tuple[str, ...]
    """Those still in it, the fallen included."""
    waiting: tuple[str, ...]
    """Those yet to post in this round. The first has the turn."""
    round: int = 1
    open: bool = False
    """It is among everyone, so newcomers are in it too."""


class Result(Model):
    bout: int
    fighters: tuple[str, ...]
    winners: tuple[str, ...]
    rounds: int


class Arena(Board):
    bouts: tuple[Bout, ...] = ()
    results: tuple[Result, ...] = ()
    begun: int = 0

    def bout_of(self, fighter: Fighter) -> Bout | None:
        for bout in self.bouts:
            if fighter.id in bout.order:
                return bout
        return None


KiAct: TypeAlias = Act[Fighter, Arena, KiRules]
KiState: TypeAlias = State[Fighter, Arena, KiRules]
KiView: TypeAlias = View[Fighter, Arena, KiRules]


def who(state: KiState, fighter: str) -> Fighter:
    """A fighter for a sentence, who may have left since."""
    return state.cast.get(fighter) or Fighter(id=fighter, name="someone")
