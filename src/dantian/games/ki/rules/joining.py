"""Fighters: joining, advancing and taking sides."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.rules import bouts, figures, technique_use
from dantian.games.ki.state import Fighter, KiAct
from dantian.kit import (
    Command,
    Exact,
    Help,
    Illegal,
    Joining,
    Labelled,
    Many,
    Mark,
    Number,
    OrNone,
    Phrase,
    Rule,
    figure,
)

KI_ONLY = Rule("ki.no-physical", Mark.TEXT, "A fighter with Ki power has no Physical power level.")
BACKGROUND = Rule(
    "ki.background",
    Mark.TEXT,
    "A Ki fighter need not be a martial artist, but then their story should explain their power. "
    "That is for the GM to judge.",
)
SHEET = Rule(
    "ki.sheet",
    Mark.READING,
    "A PL is at least 1. `advance` sets a new normal PL between bouts, and `team` changes sides.",
)

_PL = Annotated[
    Exact, Number(), Labelled("pl", "power level", "power", "ki", "ki pl"), Help("Power level")
]


def require_power(level: Fraction) -> Fraction:
    if level < 1:
        raise Illegal(SHEET, "A PL of {} is too low.", level).hint("Give 1 or more.")
    return level


def _describe(act: KiAct, me: Fighter) -> None:
    told = "PL {}: budget {}, speed {}, durability {}, stamina {}."
    act.say(figures.FIGURES, told, *(figure(me, "pl", n) for n in figures.overview(act.rules, me)))


class Join(Joining):
    """Add a fighter."""

    example = "Ren: join pl 1500, team Red"
    pl: _PL
    team: Annotated[
        str, Phrase("team"), Labelled("team", "side"), Help("Those of one team win together")
    ] = ""
    techniques: Annotated[
        tuple[str, ...],
        Many(Phrase("technique")),
        Labelled("technique", "tech"),
        Help("From the library"),
    ] = ()
    physical: Annotated[Exact | None, Number(), Labelled(), Help("A Ki fighter has none")] = None

    def decide(self, act: KiAct) -> None:
        if self.physical:
            raise Illegal(KI_ONLY, "A fighter with Ki power cannot have a Physical PL too.").hint(
                "Leave out physical."
            )
        values = figures.at_full(act.rules, require_power(self.pl))
        fighter = act.join(act.newcomer, team=self.team, **values)
        act.say(figures.FIGURES, "{} joins{}.", fighter, f" team {self.team}" if self.team else "")
        _describe(act, fighter)
        for name in dict.fromkeys(self.techniques):
            technique_use.learn(act, name)
        bouts.welcome(act, fighter)
        if act.seat.role == "player":
            told = "If {} is no martial artist, the GM should hear where the power comes from."
            act.remind(BACKGROUND, told, fighter)


class Advance(Command):
    """Take a new normal PL, between bouts."""

    verb = "advance"
    changes_sheet = True
    example = "Ren: advance pl 1800"
    pl: _PL

    def decide(self, act: KiAct) -> None:
        me = act.me
        if act.board.bout_of(me):
            raise Illegal(SHEET, "{} is in a bout.", me).hint(
                "Advance after it, or have the GM set normal pl."
            )
        values = figures.at_full(act.rules, require_power(self.pl)) | {"fresh_gain": Fraction(0)}
        if act.rules.wounds_carry_over:
            values["durability"] = min(me.durability, values["durability"])
        act.flag(SHEET, "{} advances.", me)
        _describe(act, act.change(me, **values))


class Team(Command):
    """Join a team, or none."""

    verb = "team"
    example = "Ren: team Red"
    name: Annotated[str | None, OrNone(Phrase("team"))]

    def decide(self, act: KiAct) -> None:
        me = act.change(act.me, team=self.name or "")
        act.say(SHEET, "{} is on {}.", me, f"team {self.name}" if self.name else "no team")
