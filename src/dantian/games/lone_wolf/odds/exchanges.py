"""The chances of one exchange between two sheets, each with the best Set of a roll."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dantian.games.lone_wolf.odds import set_odds
from dantian.games.lone_wolf.rules import actions, dramatic, figures, scenes, sets, techniques
from dantian.games.lone_wolf.state import Fighter, Skill, WolfState
from dantian.kit import grouped

Outcomes: TypeAlias = Mapping[int, Fraction]


class Hand(NamedTuple):
    """Dice to roll, Facings that are there already, and what the sheet adds to the best Set."""

    dice: int = 0
    held: tuple[int, ...] = ()
    bonus: int = 0

    @classmethod
    def worth(cls, total: int) -> "Hand":
        return cls(0, (0,), total - sets.RANK)


def next_hand(
    state: WolfState, fighter: Fighter, role: actions.Role, skill: Skill | None, extra: int = 0
) -> Hand:
    """What a character would bring to their next roll, with their choices in force."""
    fighter = figures.as_chosen(state.rules, fighter).but(**scenes.NEW_ROUND)
    return _hand(state, fighter, role, skill, figures.effort(state.rules, fighter, extra))


def defence_now(state: WolfState, fighter: Fighter, skill: Skill | None) -> Hand:
    """The dice in hand, or else the roll that is still to come."""
    if not fighter.standing:
        return Hand()
    if fighter.rolled and (state.board.action or fighter.dice):
        return _hand(state, fighter, "defence", skill, 0)
    return next_hand(state, fighter, "defence", skill)


def _hand(
    state: WolfState, fighter: Fighter, role: actions.Role, skill: Skill | None, dice: int
) -> Hand:
    if dramatic.forbidding(state, fighter, skill):
        return Hand()
    bonus = actions.change(state, fighter, role, skill)
    weapon = techniques.Weapon.find(state, fighter.weapon)
    if weapon and weapon.boosts == (skill or role) and techniques.armed(state, fighter):
        bonus += 0 if techniques.price(state, fighter, weapon)[0] else sets.RANK * weapon.ranks
    return Hand(dice, (*fighter.dice, *sets.held_dice(fighter)), bonus)


@lru_cache(maxsize=256)
def getting_through(attack: Hand, defence: Hand) -> Outcomes:
    margins = set_odds.margin(
        attack.dice,
        defence.dice,
        attack_bonus=attack.bonus,
        defence_bonus=defence.bonus,
        attack_held=attack.held,
        defence_held=defence.held,
    )
    return grouped(margins, lambda margin: max(0, margin))


def exchange(state: WolfState, one: Fighter, other: Fighter, skill: Skill | None) -> Outcomes:
    attack = next_hand(state, one, "attack", skill)
    return getting_through(attack, next_hand(state, other, "defence", skill))
