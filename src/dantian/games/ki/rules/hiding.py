"""Sensing and hiding power."""

from fractions import Fraction

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import figures
from dantian.games.ki.state import Fighter, KiAct
from dantian.kit import Command, Illegal, Mark, Rule, figure

SENSING = Rule(
    "ki.sensing",
    Mark.TEXT,
    "Others sense a fighter's effective PL. To seem weaker while staying strong takes a technique.",
)
GIVEN_AWAY = Rule(
    "ki.given-away",
    Mark.READING,
    "While power is hidden, others see the sensed PL and no figure that follows from the true one, "
    "and the fighter's attacks fly at the sensed speed. The hiding ends when they use more: a post "
    "beyond the sensed budget, a dodge of something faster than the sensed speed, a release or the "
    "aura. It ends too when a drain runs them dry. Nobody seems stronger than they are.",
)


def sensed(fighter: Fighter) -> Fraction:
    return figures.pl(fighter) if fighter.sensed is None else fighter.sensed


def apparent_speed(rules: KiRules, fighter: Fighter) -> Fraction:
    true = figures.speed(rules, fighter)
    return true if fighter.sensed is None else min(true, figures.part(rules.speed, fighter.sensed))


def show_true_power(act: KiAct, fighter: Fighter) -> None:
    if fighter.sensed is None:
        return
    effects = tuple(effect for effect in fighter.effects if effect.figure != "hiding")
    true = figure(fighter, "pl", figures.pl(act.change(fighter, sensed=None, effects=effects)))
    act.flag(GIVEN_AWAY, "{}'s true power shows: PL {}.", fighter, true)


def check_disguise(act: KiAct) -> None:
    """Ends the speaker's hiding if their post is now worth more than they seem able to do."""
    me = act.me
    if me.sensed is not None and me.post.used > figures.part(act.rules.budget, me.sensed):
        show_true_power(act, me)


def settle_sensed(act: KiAct) -> None:
    """Brings each sensed PL down to the true one, where that has sunk below it."""
    for fighter in act.state.cast.values():
        if fighter.sensed is not None and fighter.sensed > (level := figures.pl(fighter)):
            act.change(fighter, sensed=level)
            act.say(
                SENSING, "Others now sense {} at PL {}.", fighter, figure(fighter, "sensed", level)
            )


class Unmask(Command):
    """Stop hiding your power. It is free, at any time."""

    verb = "unmask"

    def decide(self, act: KiAct) -> None:
        if act.me.sensed is None:
            raise Illegal(SENSING, "{} is hiding no power.", act.me)
        show_true_power(act, act.me)
