"""Barriers."""

from fractions import Fraction

from dantian.games.ki.rules import effects, figures
from dantian.games.ki.state import ZERO, Fighter, KiAct
from dantian.kit import Mark, Rule, figure

BARRIER = Rule(
    "ki.barrier",
    Mark.READING,
    "A barrier takes what would land, before durability, until its power is used up or its `posts` "
    "end. What it takes has not landed. It costs its power in stamina, and `pierce` passes it as "
    "it passes a block. Of several, the oldest goes first.",
)


def strength(fighter: Fighter) -> Fraction:
    return sum((effect.amount for effect in fighter.effects if effect.figure == "barrier"), ZERO)


def absorb(act: KiAct, victim: Fighter, damage: Fraction, pierce: Fraction | None) -> Fraction:
    """Wears down the victim's barriers, and gives what gets past them."""
    held = min(damage, whole := strength(victim))
    if not held:
        return damage
    owed, worn = held, []
    for effect in victim.effects:
        lost = min(owed, effect.amount) if effect.figure == "barrier" else ZERO
        worn.append(effect.but(amount=effect.amount - lost))
        owed -= lost
    act.change(victim, effects=tuple(worn))
    was = figure(victim, "barrier", whole)
    act.say(BARRIER, "The barrier takes {}: {} → {}.", held, was, whole - held)
    act.gist("A barrier holds {}.", figure(victim, "barrier", held))
    if through := figures.part(pierce or 0, held):
        act.say(BARRIER, "Of that, {} passes through.", figure(victim, "barrier", through))
    effects.end_where(act, victim, lambda effect: effect.figure == "barrier" and not effect.amount)
    return damage - held + through
