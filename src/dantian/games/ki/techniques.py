"""Techniques: data that a table writes, since the text gives no numbers."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from dantian.kit import (
    Act,
    Choice,
    Cursor,
    Definition,
    Exact,
    Flag,
    Help,
    Illegal,
    Labelled,
    Mark,
    Rule,
    Share,
    Text,
    Title,
    Whole,
    key,
    percent,
)

KINDS_OF_TECHNIQUE = Rule(
    "ki.technique-kinds",
    Mark.TEXT,
    "Ki techniques can attack, explode, burn, decay and break through defences; raise or lower "
    "almost any battle figure, the senses included; heal and spawn life; move energy and make it "
    "go further; and multiply power for a while. The text gives no numbers for them.",
)
TECHNIQUE_DATA = Rule(
    "ki.technique-data",
    Mark.READING,
    "A table writes its own techniques, each of one kind and any parts that fit it. Their amounts "
    "are percentages of the user's effective PL, except that a mode multiplies PL, and suppressing "
    "and hiding name a share of normal PL. None can take the name of a plain attack. The starter "
    "pack is our own invention.",
)

Kind = Literal[
    "attack", "disruption", "raise", "lower", "heal", "give", "drain", "mode", "suppress", "hide",
    "barrier", "summon", "scan", "blind",
]  # fmt: skip
BattleFigure = Literal[
    "pl", "budget", "speed", "durability", "stamina", "aura", "concentration", "cost"
]

MELEE = ("punch", "kick", "strike")
BASIC = (*MELEE, "blast", "stream")
DAMAGING = ("attack", "disruption")
STATES = ("mode", "suppress", "hide")
UNAIMED = (*STATES, "summon")
FOR_ANOTHER = (*DAMAGING, "drain", "give", "scan", "blind")
_LASTING = ("raise", "lower", "mode", "hide", "barrier", "summon", "blind")

_Share = Annotated[Exact | None, Share(0, 100), Labelled()]
_Count = Annotated[int | None, Whole(1, 1000), Labelled()]


class _Name(Title):
    """Even with no colon, a name such as Slow Burn or Soul Drain is read whole."""

    def read(self, cursor: Cursor) -> Any:
        cursor.stops = set(cursor.stops) - {"area", "burn", "weaken", "drain", "upkeep", "uses"}
        return super().read(cursor)


class Technique(Definition):
    """Define a technique, which fighters can then learn."""

    verb = "technique"
    held_in = "techniques", "used"
    example = "technique Sun Spear: kind attack, power 35%, rate 15%, cap 110%, least 50%"
    name: Annotated[str, _Name("technique")]
    kind: Annotated[Kind, Choice(Kind), Labelled(), Help("What it does")] = "attack"
    power: Annotated[
        Exact,
        Share(Fraction(1, 10_000), 1000),
        Labelled("power", "natural charge", "natural", "amount"),
        Help("Its amount after one post; for a mode, the multiplier"),
    ]
    rate: Annotated[
        _Share, Help("What each further post adds; without it, it cannot be charged")
    ] = None
    cap: Annotated[_Share, Help("The most that it can be charged to")] = None
    least: Annotated[_Share, Help("The least charge that can be released")] = None
    speed: Annotated[_Share, Help("Its speed; by default, the user's")] = None
    stamina: Annotated[_Share, Help("Its cost; by default, what it deals, gives or makes")] = None
    pierce: Annotated[
        Exact | None, Share(0, 1), Labelled(), Help("The part of a block or barrier that it passes")
    ] = None
    area: Annotated[bool, Flag(), Help("Several targets can share it")] = False
    burn: Annotated[_Share, Help("If it lands: what the victim loses as each post ends")] = None
    weaken: Annotated[_Share, Help("If it lands: how much worse the victim's figure gets")] = None
    drain: Annotated[_Share, Help("If it lands: the stamina that it takes")] = None
    figure: Annotated[
        BattleFigure | None,
        Choice(BattleFigure),
        Labelled(),
        Help("What it raises, lowers or weakens"),
    ] = None
    posts: Annotated[_Count, Help("How long it lasts; by default, the fight")] = None
    upkeep: Annotated[_Share, Help("Stamina for each of its user's posts while it lasts")] = None
    uses: Annotated[_Count, Help("How often it can be used in a fight")] = None
    melee: Annotated[bool, Flag(), Help("An aura explosion can ward it off")] = False
    note: Annotated[str, Text(), Labelled(), Help("What it looks like")] = ""

    @property
    def hostile(self) -> bool:
        """Whether its target has to answer it. A cost is the one figure that is better low."""
        harmful = "raise" if self.figure == "cost" else "lower"
        return self.kind in (*DAMAGING, "drain", "blind", harmful)

    def check(self, act: Act[Any, Any, Any]) -> None:
        if key(self.name) in BASIC:
            why = "{} is the name of a plain attack."
            raise Illegal(TECHNIQUE_DATA, why, self.name).hint("Pick another name.")
        for why, faulty in (self._amount_faults() | self._part_faults()).items():
            if faulty:
                raise Illegal(TECHNIQUE_DATA, "{}: {}", self.name, why).hint("See: help technique")

    def _amount_faults(self) -> dict[str, object]:
        kind, cap, charges = self.kind, self.cap or self.power, self.rate is not None
        return {
            "A chargeable technique needs both a rate and a cap.": charges == (self.cap is None),
            f"A {kind} technique cannot be charged.": charges and kind in STATES,
            f"Its cap is below its power of {percent(self.power)}.": cap < self.power,
            f"Its least charge is beyond its reach of {percent(cap)}.": (self.least or 0) > cap,
            "Its power must be below 100%.": kind in ("suppress", "hide") and self.power >= 1,
            "A mode's power must be over 100%, such as 3x.": kind == "mode" and self.power <= 1,
        }

    def _part_faults(self) -> dict[str, object]:
        kind, rides = self.kind, self.pierce or self.burn or self.weaken or self.drain
        shifts, lasts = kind in ("raise", "lower") or self.weaken, kind in _LASTING or self.weaken
        return {
            "Only an attack can pierce, burn, weaken or drain too.": rides and kind not in DAMAGING,
            "A disruption needs a pierce.": kind == "disruption" and not self.pierce,
            "To raise, lower or weaken, it needs a figure.": shifts and not self.figure,
            "A figure goes with a raise, a lower or weaken.": self.figure and not shifts,
            f"A {kind} technique has no targets to share an area.": self.area and kind in UNAIMED,
            "A burn needs posts.": self.burn and not self.posts,
            "Nothing of it lasts, so it takes no posts.": self.posts and not (lasts or self.burn),
            "Its user has nothing to keep up, so it takes no upkeep.": self.upkeep and not lasts,
        }
