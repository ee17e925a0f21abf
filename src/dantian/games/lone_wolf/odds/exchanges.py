"""The chances of one exchange between two sheets, each with the best Set of a fresh roll."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.odds import set_odds
from dantian.games.lone_wolf.rules import actions, dramatic, figures, sets, techniques
from dantian.games.lone_wolf.rules.sets import RANK
from dantian.games.lone_wolf.state import Fighter, Imbalance, Penalty, Skill, WolfState

Outcomes: TypeAlias = Mapping[int, Fraction]


class Hand(NamedTuple):
    """Dice to roll, Facings that are there already, and what the sheet adds to the best Set."""

    dice: int = 0
    held: tuple[int, ...] = ()
    bonus: int = 0


def with_penalty(fighter: Fighter, imbalance: Imbalance, penalty: Penalty) -> Fighter:
    """The sheet as it would be after that choice."""
    picked = [i.but(chosen=penalty) if i is imbalance else i for i in fighter.imbalances]
    return fighter.but(imbalances=tuple(picked))


def fresh_hand(
    state: WolfState, fighter: Fighter, role: actions.Role, skill: Skill | None, extra: int = 0
) -> Hand:
    """What a character would bring to their next roll, with their choices in force."""
    fighter = figures.as_chosen(fighter).but(benefits_used=0)
    kept = fighter.but(held=fighter.held[: figures.focus(state.rules, fighter)])
    return _hand(state, kept, role, skill, figures.effort(state.rules, fighter, extra), ())


def defence_now(state: WolfState, fighter: Fighter, skill: Skill | None) -> Hand:
    """The dice in hand, or else the roll that is still to come."""
    if not fighter.standing:
        return Hand()
    if fighter.rolled and (state.board.action or fighter.dice):
        return _hand(state, fighter, "defence", skill, 0, fighter.dice)
    return fresh_hand(state, fighter, "defence", skill)


def _hand(
    state: WolfState,
    fighter: Fighter,
    role: actions.Role,
    skill: Skill | None,
    dice: int,
    rolled: tuple[int, ...],
) -> Hand:
    if dramatic.forbidding(state, fighter, skill):
        return Hand()
    bonus = sum(term.points for term in actions.terms(state, fighter, role, skill))
    weapon = techniques.Weapon.find(state, fighter.weapon)
    if weapon and weapon.boosts == (skill or role) and techniques.armed(state, fighter):
        bonus += 0 if techniques.price(state, fighter, weapon)[0] else RANK * weapon.ranks
    return Hand(dice, (*rolled, *sets.held_dice(fighter)), bonus)


@lru_cache(maxsize=256)
def totals(hand: Hand) -> Outcomes:
    """What the best Set comes to."""
    return getting_through(hand, Hand())


@lru_cache(maxsize=256)
def getting_through(attack: Hand, defence: Hand) -> Outcomes:
    """The damage or Aggravation that is left."""
    margins = set_odds.margin(
        attack.dice,
        defence.dice,
        attack_bonus=attack.bonus,
        defence_bonus=defence.bonus,
        attack_held=attack.held,
        defence_held=defence.held,
    )
    return grouped(margins, lambda margin: max(0, margin))


def left_of(attack: int, defence: Hand) -> Outcomes:
    """What gets through of an attack whose value is known."""
    return grouped(totals(defence), lambda total: max(0, attack - total))


def grouped(outcomes: Outcomes, group_of: Callable[[int], int]) -> Outcomes:
    groups: dict[int, Fraction] = {}
    for outcome, share in outcomes.items():
        group = group_of(outcome)
        groups[group] = groups.get(group, 0) + share
    return dict(sorted(groups.items()))


def at_least(outcomes: Outcomes, least: int) -> Fraction:
    return sum((share for outcome, share in outcomes.items() if outcome >= least), Fraction(0))


def expected(outcomes: Outcomes) -> Fraction:
    return sum((outcome * share for outcome, share in outcomes.items()), Fraction(0))


def vanquishing(damage: Outcomes, target: Fighter) -> Fraction:
    return at_least(damage, target.aura + target.health + 1)


def emptying_a_box(rules: WolfRules, damage: Outcomes, target: Fighter) -> Fraction:
    """With Aura first. Damage that cannot be paid empties nothing."""
    if not target.health:
        return Fraction(0)
    in_top_box = (target.health - 1) % rules.box + 1
    return at_least(damage, target.aura + in_top_box) - vanquishing(damage, target)


def adding_a_rank(rules: WolfRules, aggravation: Outcomes, already: int = 0) -> Fraction:
    return at_least(aggravation, rules.aggravation - already % rules.aggravation)


def transferring(rules: WolfRules, spirit: Hand) -> Fraction:
    return at_least(totals(spirit), rules.transfer_rank * RANK)
