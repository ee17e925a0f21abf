"""Sensing and hiding power."""

from collections.abc import Callable
from fractions import Fraction

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import figures
from dantian.games.ki.state import ZERO, Fighter, Incoming, KiAct, KiState, who
from dantian.games.ki.techniques import Technique
from dantian.kit import Command, Illegal, Mark, Rule, Value, Words, figure, openly, words

SENSING = Rule(
    "ki.sensing",
    Mark.TEXT,
    "Others sense a fighter's effective PL. To seem weaker while staying strong takes a technique.",
)
SEEMING = Rule(
    "ki.seeming",
    Mark.READING,
    "A hider chooses what others sense (`sensed 2500`), from the technique's share of normal PL "
    "up. Others are told neither technique nor share.",
)
GIVEN_AWAY = Rule(
    "ki.given-away",
    Mark.READING,
    "While power is hidden, others see the sensed PL and no figure that follows from the true one, "
    "and the fighter's attacks fly at the sensed speed. The hiding ends when they use more: a post "
    "beyond the sensed budget, a dodge of something faster than the sensed speed, a release or the "
    "aura. It ends too when a drain runs them dry. Nobody seems stronger than they are.",
)
TELLING = Rule(
    "ki.telling",
    Mark.READING,
    "An attack's amount is always in plain sight, but of a hidden speed others learn only whether "
    "it is faster than the target. A preview says when a move lets them work out a hidden PL.",
)


def apparent_speed(rules: KiRules, fighter: Fighter) -> Fraction:
    true = figures.speed(rules, fighter)
    return true if fighter.sensed is None else min(true, figures.part(rules.speed, fighter.sensed))


def _at_sensed_speed(state: KiState, attack: Incoming) -> bool:
    level = who(state, attack.attacker).sensed
    return level is not None and attack.speed == figures.part(state.rules.speed, level)


def speed_of(state: KiState, attack: Incoming, otherwise: Value | None = None) -> Value:
    field = "sensed" if _at_sensed_speed(state, attack) else "speed"
    return figure(who(state, attack.attacker), field, attack.speed, otherwise=otherwise)


def notation(state: KiState, attack: Incoming, target: Fighter) -> Words:
    """`[[ 300 @ 500 ]]`, which is `[[ 300 @ faster ]]` to those who may not know the speed."""
    pace = "faster" if attack.speed > figures.speed(state.rules, target) else "no faster"
    speed = speed_of(state, attack, figure(target, "speed", pace, otherwise="?"))
    return words("[[ {} @ {} ]]", openly(attack.amount), speed)


def blur(state: KiState, knows: Callable[[str], bool]) -> KiState:
    """Leaves of an attack's hidden speed only whether it outruns its target."""

    def blurred(attack: Incoming, target: Fighter) -> Incoming:
        if knows(attack.attacker):
            return attack
        attack = attack.but(pl=ZERO)
        if _at_sensed_speed(state, attack):
            return attack
        own = figures.speed(state.rules, target)
        return attack.but(speed=2 * own + figures.LEAST if attack.speed > own else own)

    cast = {
        i: f.but(incoming=tuple(blurred(a, f) for a in f.incoming)) for i, f in state.cast.items()
    }
    return state._replace(cast=cast)


def guess(state: KiState, sheet: Fighter) -> Fighter:
    """Unhurt unless fallen, and as strong as they are sensed, or else as the strongest in sight."""
    level = sheet.sensed or max(f.normal_pl for f in state.cast.values()) or Fraction(1000)
    spent = {"incapacitated": {"durability": ZERO}, "unconscious": {"stamina": ZERO}}
    return sheet.but(**figures.at_full(state.rules, level) | spent.get(sheet.state, {}))


def warn(act: KiAct, what: str) -> None:
    """Tells a previewer that others could work out the speaker's hidden PL."""
    me = act.me
    if act.previewing and (me.hidden != "nothing" or me.sensed is not None):
        level = figure(me, "pl", figures.pl(me))
        act.remind(TELLING, "{} can give away {}'s PL of {}.", what, me, level)


def least_sensed(fighter: Fighter, technique: Technique) -> Fraction:
    return min(figures.pl(fighter), figures.part(technique.power, fighter.normal_pl))


def _seem(act: KiAct, fighter: Fighter, level: Fraction) -> None:
    act.change(fighter, sensed=level)
    act.say(SENSING, "Others now sense {} at PL {}.", fighter, figure(fighter, "sensed", level))


def hide(act: KiAct, technique: Technique, level: Fraction | None) -> None:
    me, least = act.me, least_sensed(act.me, technique)
    level = least if level is None else level
    if technique.kind != "hide":
        raise Illegal(SEEMING, "{} hides no power.", technique.name).hint("Leave out sensed.")
    if not least <= level <= figures.pl(me):
        why = "{} can be sensed at {} to {}."
        raise Illegal(SEEMING, why, me, least, figures.pl(me)).hint("Pick a PL in between.")
    _seem(act, me, level)
    if level == least:
        told = "That is the least that {} allows, which can give away {}'s PL of {}. Give sensed N."
        act.advise(told, technique.name, me, figure(me, "pl", figures.pl(me)))
    if me.stamina < figures.full(act.rules, me, "stamina") or me.wins or me.losses or me.draws:
        warn(act, "The damage of earlier attacks")


def show_true_power(act: KiAct, fighter: Fighter) -> None:
    if fighter.sensed is None:
        return
    effects = tuple(effect for effect in fighter.effects if effect.figure != "hiding")
    true = figure(fighter, "pl", figures.pl(act.change(fighter, sensed=None, effects=effects)))
    act.flag(GIVEN_AWAY, "{}'s true power shows: PL {}.", fighter, true)


def spare(rules: KiRules, fighter: Fighter) -> Fraction:
    """What this post can still use before it is worth more than the fighter seems able to do."""
    if fighter.sensed is None:
        return figures.left(rules, fighter)
    return figures.part(rules.budget, fighter.sensed) - fighter.post.used


def settle_sensed(act: KiAct) -> None:
    """Brings each sensed PL down to the true one, where that has sunk below it."""
    for fighter in act.state.cast.values():
        if fighter.sensed is not None and fighter.sensed > (level := figures.pl(fighter)):
            _seem(act, fighter, level)


class Unmask(Command):
    """Stop hiding your power. It is free, at any time."""

    verb = "unmask"

    def decide(self, act: KiAct) -> None:
        if act.me.sensed is None:
            raise Illegal(SENSING, "{} is hiding no power.", act.me)
        show_true_power(act, act.me)
