"""Exact odds, as `Fraction`s by counting. docs/odds.md explains each question.

A question that makes no sense, or would take more than about a second, raises `Uncountable`,
which is both a `Refusal` and a `ValueError`.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

from dantian.core import limits
from dantian.core.refusal import Uncountable
from dantian.core.rules import ODDS
from dantian.core.sentences import listed
from dantian.games.ichih.house_rules import Botch, Tens
from dantian.games.ichih.odds import roll_odds as ichih
from dantian.games.ichih.odds.roll_odds import Course
from dantian.games.lone_wolf.odds import set_odds as lone_wolf

__all__ = [
    "Course",
    "Uncountable",
    "best_set",
    "botch_chance",
    "chance",
    "margin",
    "net_successes",
    "ranks_gained",
    "ritual",
    "ritual_course",
]

_MANY = 1_000_000
_POINTS = 1_000
_BOTCHES, _TENS = get_args(Botch), get_args(Tens)


# Lone Wolf


def best_set(dice: int, *, held: Sequence[int] = (), rank_value: int = 10) -> dict[int, Fraction]:
    """The chance of each value of the best Set: `rank_value` × Rank + Facing, or 0 with no dice.

    `held` are the faces in Focus slots, which join the rolled dice.
    """
    _whole("dice", dice, 0, limits.DICE)
    _whole("rank_value", rank_value, 1, _POINTS)
    return lone_wolf.best_set(dice, _faces("held", held), rank_value=rank_value)


def margin(
    attack_dice: int,
    defence_dice: int,
    *,
    attack_bonus: int = 0,
    defence_bonus: int = 0,
    attack_held: Sequence[int] = (),
    defence_held: Sequence[int] = (),
    rank_value: int = 10,
) -> dict[int, Fraction]:
    """The chance of each value of attack minus defence, best Set against best Set.

    A bonus is in points and may be negative. It needs a Set to add to, and no side goes below 0.
    """
    _contest(attack_dice, defence_dice, attack_bonus, defence_bonus, rank_value)
    return lone_wolf.margin(
        attack_dice,
        defence_dice,
        attack_bonus=attack_bonus,
        defence_bonus=defence_bonus,
        attack_held=_faces("attack_held", attack_held),
        defence_held=_faces("defence_held", defence_held),
        rank_value=rank_value,
    )


def ranks_gained(
    attack_dice: int,
    defence_dice: int,
    attacks: int,
    *,
    attack_bonus: int = 0,
    defence_bonus: int = 0,
    aggravation: int = 0,
    rank_value: int = 10,
    per_rank: int = 10,
) -> dict[int, Fraction]:
    """The chance of each number of Ranks that so many Heart or Spirit attacks add in one scene.

    Each is a fresh best Set against a fresh best Set. `aggravation` is what is there already, and
    each full `per_rank` of it is a Rank. Bonuses are as in `margin`.
    """
    _contest(attack_dice, defence_dice, attack_bonus, defence_bonus, rank_value)
    _whole("attacks", attacks, 0, _MANY)
    _whole("aggravation", aggravation, 0, _MANY)
    _whole("per_rank", per_rank, 1, _POINTS)
    return lone_wolf.ranks_gained(
        attack_dice,
        defence_dice,
        attacks,
        attack_bonus=attack_bonus,
        defence_bonus=defence_bonus,
        aggravation=aggravation,
        rank_value=rank_value,
        per_rank=per_rank,
    )


# I Chih


def net_successes(
    dice: int, difficulty: int, *, tens: Tens = "plain", willpower: bool = False
) -> dict[int, Fraction]:
    """The chance of each number of successes less 1s, which can be negative.

    Re-rolled 10s have no highest result, so the last key then means "this many or more".
    No 1 cancels the success that Willpower buys, so with it the least result is 1.
    """
    _pool(dice, difficulty, "original", tens, willpower, 1)
    return ichih.net_successes(dice, difficulty, tens=tens, willpower=willpower)


def chance(
    dice: int,
    difficulty: int,
    needed: int,
    *,
    botch: Botch = "original",
    tens: Tens = "plain",
    willpower: bool = False,
) -> Fraction:
    """The chance that one roll gives the successes needed."""
    _pool(dice, difficulty, botch, tens, willpower, 1)
    _whole("needed", needed, 0, _MANY)
    return ichih.chance(dice, difficulty, needed, botch=botch, tens=tens, willpower=willpower)


def botch_chance(
    dice: int,
    difficulty: int,
    *,
    botch: Botch = "original",
    tens: Tens = "plain",
    willpower: bool = False,
) -> Fraction:
    """The chance that one roll botches."""
    _pool(dice, difficulty, botch, tens, willpower, 1)
    return ichih.botch_chance(dice, difficulty, botch=botch, tens=tens, willpower=willpower)


def ritual(
    dice: int,
    difficulty: int,
    needed: int,
    rolls: int | None = None,
    *,
    botch: Botch = "original",
    tens: Tens = "plain",
    willpower: int = 0,
) -> Fraction:
    """The chance to gather the successes within `rolls` rolls, or any number, with no botch.

    A point of `willpower` goes on each of the first rolls.
    """
    return ritual_course(
        dice, difficulty, needed, rolls, botch=botch, tens=tens, willpower=willpower
    ).success


def ritual_course(
    dice: int,
    difficulty: int,
    needed: int,
    rolls: int | None = None,
    *,
    botch: Botch = "original",
    tens: Tens = "plain",
    willpower: int = 0,
) -> Course:
    """A ritual's chances of success, a botch and running out of rolls, and its expected rolls."""
    _pool(dice, difficulty, botch, tens, willpower, _MANY)
    _whole("needed", needed, 0, _MANY)
    if rolls is not None:
        _whole("rolls", rolls, 0, _MANY)
    return ichih.course(
        dice, difficulty, needed, rolls, botch=botch, tens=tens, willpower=willpower
    )


# Arguments


def _whole(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, int):
        raise Uncountable(ODDS, "{} must be a whole number, not a {}.", name, type(value).__name__)
    if not low <= value <= high:
        raise Uncountable(ODDS, "{} is out of range.", name).hint("Use {} to {}.", low, high)


def _word(name: str, value: object, words: Sequence[str]) -> None:
    if value not in words:
        raise Uncountable(ODDS, "{} must be {}.", name, listed(words, "or"))


def _faces(name: str, faces: Sequence[int]) -> Sequence[int]:
    if not isinstance(faces, (tuple, list)) or len(faces) > limits.DICE:
        raise Uncountable(ODDS, "{} must be a list of at most {} faces.", name, limits.DICE)
    for face in faces:
        _whole(f"A face in {name}", face, 0, 10)
    return faces


def _contest(attack: int, defence: int, bonus: int, defence_bonus: int, rank_value: int) -> None:
    _whole("attack_dice", attack, 0, limits.DICE)
    _whole("defence_dice", defence, 0, limits.DICE)
    _whole("attack_bonus", bonus, -_POINTS, _POINTS)
    _whole("defence_bonus", defence_bonus, -_POINTS, _POINTS)
    _whole("rank_value", rank_value, 1, _POINTS)


def _pool(dice: int, difficulty: int, botch: str, tens: str, willpower: int, most: int) -> None:
    _whole("dice", dice, 0, limits.DICE)
    _whole("difficulty", difficulty, 2, 10)
    _whole("willpower", willpower, 0, most)
    _word("botch", botch, _BOTCHES)
    _word("tens", tens, _TENS)
