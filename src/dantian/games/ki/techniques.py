"""Techniques: data that a table writes, since the text gives no numbers."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from dantian.kit import (
    Act,
    Choice,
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
    percent,
)

KINDS_OF_TECHNIQUE = Rule(
    "ki.technique-kinds",
    Mark.TEXT,
    "Ki techniques can attack, break through defences, raise or lower almost any battle figure, "
    "heal, move energy, and multiply power for a while. The text gives no numbers for them.",
)
TECHNIQUE_DATA = Rule(
    "ki.technique-data",
    Mark.READING,
    "A table writes its own techniques. Their amounts are percentages of the user's effective PL, "
    "except that a mode multiplies PL, and suppressing and hiding name a share of normal PL. The "
    "starter pack is our own invention.",
)

Kind = Literal[
    "attack", "disruption", "raise", "lower", "heal", "give", "drain", "mode", "suppress", "hide"
]
BattleFigure = Literal["pl", "budget", "speed", "durability", "stamina", "aura", "concentration"]

DAMAGING = ("attack", "disruption")
HOSTILE = (*DAMAGING, "lower", "drain")
ON_ONESELF = ("mode", "suppress", "hide")

_Share = Annotated[Exact | None, Share(0, 100), Labelled()]


class Technique(Definition):
    """Define a technique, which fighters can then learn."""

    verb = "technique"
    held_in = ("techniques",)
    example = "technique Sun Spear: kind attack, power 35%, rate 15%, cap 110%, least 50%"
    name: Annotated[str, Title("technique")]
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
    stamina: Annotated[_Share, Help("Its cost; by default, what it deals, heals or gives")] = None
    pierce: Annotated[
        Exact | None, Share(0, 1), Labelled(), Help("The part of a block that a disruption passes")
    ] = None
    figure: Annotated[
        BattleFigure | None, Choice(BattleFigure), Labelled(), Help("What it raises or lowers")
    ] = None
    posts: Annotated[
        int | None, Whole(1, 1000), Labelled(), Help("How long it lasts; by default, the fight")
    ] = None
    melee: Annotated[bool, Flag(), Help("An aura explosion can ward it off")] = False
    note: Annotated[str, Text(), Labelled(), Help("What it looks like")] = ""

    def check(self, act: Act[Any, Any, Any]) -> None:
        kind, cap, charges = self.kind, self.cap or self.power, self.rate is not None
        pierces, shifts = kind == "disruption", kind in ("raise", "lower")
        lasts = shifts or kind in ("mode", "hide")
        faults = {
            "A chargeable technique needs both a rate and a cap.": charges == (self.cap is None),
            f"A {kind} technique cannot be charged.": charges and kind in ON_ONESELF,
            f"Its cap is below its power of {percent(self.power)}.": cap < self.power,
            f"Its least charge is beyond its reach of {percent(cap)}.": (self.least or 0) > cap,
            "A disruption, and nothing else, needs a pierce.": bool(self.pierce) != pierces,
            "A raise or a lower, and nothing else, needs a figure.": bool(self.figure) != shifts,
            f"A {kind} technique does not last, so it takes no posts.": self.posts and not lasts,
            "Its power must be below 100%.": kind in ("suppress", "hide") and self.power >= 1,
            "A mode's power must be over 100%, such as 3x.": kind == "mode" and self.power <= 1,
        }
        for why, faulty in faults.items():
            if faulty:
                raise Illegal(TECHNIQUE_DATA, "{}: {}", self.name, why).hint("See: help technique")
