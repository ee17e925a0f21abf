"""Exact odds, as `Fraction`s by counting.

A question that makes no sense, or would take more than about a second, raises `Uncountable`,
which is both a `Refusal` and a `ValueError`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from inspect import signature
from typing import Literal, ParamSpec, TypeVar, get_args, get_origin

from dantian.core import limits
from dantian.core.refusal import Uncountable
from dantian.core.rules import ODDS
from dantian.core.sentences import listed
from dantian.games.ichih.house_rules import Botch, Tens
from dantian.games.ichih.odds.roll_odds import Attempt, Course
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

P = ParamSpec("P")
T = TypeVar("T")

_RANGES = {
    **dict.fromkeys(("dice", "attack_dice", "defence_dice"), (0, limits.DICE)),
    **dict.fromkeys(("attack_bonus", "defence_bonus"), (-1_000, 1_000)),
    **dict.fromkeys(("rank_value", "per_rank"), (1, 1_000)),
    "difficulty": (2, 10),
}
_ANY_COUNT = (0, 1_000_000)


def _checked(question: Callable[P, T]) -> Callable[P, T]:
    """The question, refusing arguments that make no sense. The games trust their own callers."""
    declared = signature(question)

    @wraps(question)
    def ask(*args: P.args, **kwargs: P.kwargs) -> T:
        for name, value in declared.bind(*args, **kwargs).arguments.items():
            _check(name, value, declared.parameters[name].annotation)
        return question(*args, **kwargs)

    return ask


def _check(name: str, value: object, kind: object) -> None:
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise Uncountable(ODDS, "{} must be {}.", name, listed(get_args(kind), "or"))
    elif get_origin(kind) is Sequence:
        if not isinstance(value, tuple | list) or len(value) > limits.DICE:
            raise Uncountable(ODDS, "{} must be a list of at most {} faces.", name, limits.DICE)
        for face in value:
            _whole(f"A face in {name}", face, 0, 10)
    elif value is not None or kind != int | None:
        _whole(name, value, *((0, 1) if kind is bool else _RANGES.get(name, _ANY_COUNT)))


def _whole(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, int):
        raise Uncountable(ODDS, "{} must be a whole number, not a {}.", name, type(value).__name__)
    if not low <= value <= high:
        raise Uncountable(ODDS, "{} is out of range.", name).hint("Use {} to {}.", low, high)


# Lone Wolf

best_set = _checked(lone_wolf.best_set)
margin = _checked(lone_wolf.margin)
ranks_gained = _checked(lone_wolf.ranks_gained)


# I Chih


@_checked
def net_successes(
    dice: int, difficulty: int, *, tens: Tens = "plain", willpower: bool = False
) -> dict[int, Fraction]:
    """The chance of each number of successes less 1s, which can be negative.

    Re-rolled 10s have no highest result, so the last key then means "this many or more".
    No 1 cancels the success that Willpower buys, so with it the least result is 1.
    """
    return Attempt(dice, difficulty, tens=tens, willpower=willpower).nets()


@_checked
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
    return Attempt(dice, difficulty, needed, 1, botch, tens, willpower).once().success


@_checked
def botch_chance(
    dice: int,
    difficulty: int,
    *,
    botch: Botch = "original",
    tens: Tens = "plain",
    willpower: bool = False,
) -> Fraction:
    """The chance that one roll botches."""
    return Attempt(dice, difficulty, 1, 1, botch, tens, willpower).once().botch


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


@_checked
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
    return Attempt(dice, difficulty, needed, rolls, botch, tens, willpower).ritual()
