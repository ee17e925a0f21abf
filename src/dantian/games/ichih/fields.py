"""The values that `expect` checks and `set` overrules."""

from collections.abc import Callable
from fractions import Fraction

from dantian.games.ichih.elements import ATTRIBUTES, CYCLE, POLARITIES, WU_TAN_NAMES
from dantian.games.ichih.odds import spell_odds
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.ichih.rules import book, casting, joining, pricing, rolling
from dantian.games.ichih.rules.joining import HIGHEST_RATING, SHEET
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.state import Caster, Casting, IChihAct, IChihState
from dantian.kit import Field, Illegal, stored


def _price(state: IChihState, caster: Caster) -> Price:
    return pricing.price(state, caster, book.plan_of(caster))


def _casting(state: IChihState, caster: Caster) -> Casting:
    """The plan as it was begun, or else as it would be."""
    return caster.casting_of(caster.plan) or casting.unpaid(state.rules, _price(state, caster))


def _attempt(state: IChihState, caster: Caster) -> Attempt:
    return spell_odds.attempt(state.rules, caster, _casting(state, caster))


def _chance(name: str, read: Callable[[Attempt], Fraction]) -> Field:
    return Field(name, lambda state, caster: read(_attempt(state, caster)), kind="chance")


def _rating(name: str, alias: str) -> Field:
    """An Attribute reads as it stands now, but what is set is the rating under any spell."""

    def read(_: IChihState, caster: Caster) -> int:
        return caster.attribute(name) if name in ATTRIBUTES else joining.ratings_of(caster)[name]

    def write(act: IChihAct, caster: Caster, dots: int) -> None:
        if dots > HIGHEST_RATING:
            raise Illegal(SHEET, "A rating is at most {}.", HIGHEST_RATING).hint("Set it lower.")
        act.change(caster, **joining.rerated(caster, {name: dots}))

    return Field(name, read, write, aliases=(alias,))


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
    Field("needed", lambda state, c: _casting(state, c).needed),
    Field("pool", lambda state, c: _attempt(state, c).dice),
    Field("difficulty", lambda state, c: _attempt(state, c).difficulty),
    Field("element", lambda state, c: _casting(state, c).element, kind="word"),
    _chance("chance", lambda attempt: attempt.once().success),
    _chance("ritual chance", lambda attempt: attempt.ritual().success),
    _chance("botch chance", lambda attempt: attempt.once().botch),
    stored("yugen", spendable=True),
    stored("willpower", spendable=True, aliases=("wp",)),
    Field("gathered", lambda _, c: c.gathered, _set_gathered),
    Field("outcome", lambda _, c: c.outcome, kind="word"),
    Field("successes", lambda _, c: c.successes),
    *(_rating(name, f"{name} chi") for name in POLARITIES),
    Field(
        "affinity",
        lambda _, c: c.affinity or "none",
        lambda act, c, element: act.change(c, affinity=None if element == "none" else element),
        kind="word",
        words=(*CYCLE, "none"),
    ),
    *(_rating(name, element) for name, element in WU_TAN_NAMES.items()),
    *(_rating(name, name[:3]) for name in ATTRIBUTES),
)
