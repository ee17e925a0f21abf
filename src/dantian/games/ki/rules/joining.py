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
    "A PL is at least 1. `advance` sets a new normal PL between bouts, and `team` changes sides. "
    "While a bout runs, only the GM can move its fighters to another side, and never its last foe.",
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
        act.gist("{} joins, at PL {}.", fighter, figure(fighter, "pl", self.pl))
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
        was, team = act.me, self.name or ""
        for fighter in act.state.cast.values():
            if was.id in (fighter.id, fighter.summoner):
                act.change(fighter, team=team)
        if act.me.side != was.side and was.id in act.before.cast:
            _require_no_turncoat(act)
        act.say(SHEET, "{} is on {}.", was, f"team {team}" if team else "no team")


def _require_no_turncoat(act: KiAct) -> None:
    for bout in (bout for bout in act.board.bouts if act.speaker in bout.fighters):
        if act.seat.role != "gm":
            why = "{} cannot change sides during a bout."
            raise Illegal(SHEET, why, act.me).hint("Do it afterwards, or ask the GM.")
        if len(bouts.sides(act.state.cast[id_] for id_ in bout.order)) < 2:
            why = "That would leave {}'s bout with one side, and a win for all."
            raise Illegal(SHEET, why, act.me).hint("End it with yield, forfeit or draw.")
