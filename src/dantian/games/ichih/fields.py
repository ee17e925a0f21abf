"""The values that `expect` checks and `set` overrules."""

from collections.abc import Callable
from fractions import Fraction

from dantian.games.ichih.elements import (
    ATTRIBUTES,
    CYCLE,
    NATURES,
    POLARITIES,
    Attribute,
    Element,
    Polarity,
)
from dantian.games.ichih.odds import spell_odds
from dantian.games.ichih.odds.spell_odds import Attempt
from dantian.games.ichih.rules import book, pricing, rolling
from dantian.games.ichih.rules.joining import HIGHEST_RATING, SHEET
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import Field, Illegal, stored


def _price(state: IChihState, caster: Caster) -> Price:
    return pricing.price(state, caster, book.find(caster, ""))


def _needed(state: IChihState, caster: Caster) -> int:
    return (caster.working(caster.plan) or _price(state, caster)).needed


def _element(state: IChihState, caster: Caster) -> str:
    return (caster.working(caster.plan) or _price(state, caster)).element


def _chance(name: str, read: Callable[[Attempt], Fraction]) -> Field:
    return Field(name, lambda state, caster: read(spell_odds.of_plan(state, caster)), kind="chance")


def _rating(dots: int) -> int:
    if dots > HIGHEST_RATING:
        raise Illegal(SHEET, "A rating is at most {}.", HIGHEST_RATING).hint("Set it lower.")
    return dots


def _attribute(name: Attribute) -> Field:
    """It reads as it stands now, but what is set is the rating under any spell."""
    return Field(
        name,
        lambda _, c: c.attribute(name),
        lambda act, c, dots: act.change(c, attributes={**c.attributes, name: _rating(dots)}),
        aliases=(name[:3],),
    )


def _wu_tan(element: Element) -> Field:
    return Field(
        NATURES[element].wu_tan,
        lambda _, c: c.rating(element),
        lambda act, c, dots: act.change(c, wu_tan={**c.wu_tan, element: _rating(dots)}),
        aliases=(element,),
    )


def _chi(polarity: Polarity) -> Field:
    return Field(
        polarity,
        lambda _, c: c.chi(polarity),
        lambda act, c, dots: act.change(c, **{polarity: _rating(dots)}),
        aliases=(f"{polarity} chi",),
    )


def _set_gathered(act: IChihAct, caster: Caster, successes: int) -> None:
    needed = rolling.under_way(caster).needed
    caster = act.change(caster, gathered=successes)
    if successes >= needed:
        rolling.succeed(act, caster)


FIELDS = (
    Field("spell", lambda state, c: _price(state, c).variety, kind="word"),
    Field("cost", lambda state, c: _price(state, c).yugen),
    Field("base", lambda state, c: _price(state, c).base),
    Field("total", lambda state, c: _price(state, c).total),
    Field("needed", _needed),
    Field("pool", lambda state, c: spell_odds.of_plan(state, c).dice),
    Field("difficulty", lambda state, c: spell_odds.of_plan(state, c).difficulty),
    Field("element", _element, kind="word"),
    _chance("chance", lambda attempt: attempt.once.success),
    _chance("ritual chance", lambda attempt: attempt.ritual.success),
    _chance("botch chance", lambda attempt: attempt.once.botch),
    stored("yugen", spendable=True),
    stored("willpower", spendable=True, aliases=("wp",)),
    Field("gathered", lambda _, c: c.gathered, _set_gathered),
    Field("outcome", lambda _, c: c.outcome, kind="word"),
    *map(_chi, POLARITIES),
    Field(
        "affinity",
        lambda _, c: c.affinity or "none",
        lambda act, c, element: act.change(c, affinity=None if element == "none" else element),
        kind="word",
        words=(*CYCLE, "none"),
    ),
    *map(_wu_tan, CYCLE),
    *map(_attribute, ATTRIBUTES),
)
