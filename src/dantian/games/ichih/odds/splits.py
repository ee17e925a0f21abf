"""Advice: a search for smaller spells that do the work of one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.odds import spell_odds
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.ichih.rules import casting, fortunes, pricing
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.spells import Spell, SpellPart
from dantian.games.ichih.state import Caster, IChihState
from dantian.kit import Mark, Rule, chance

_MOST_PIECES = 6
# A search counts the odds of up to 63 spells, so each must be far cheaper than a lone question.
_MOST_DICE, _MOST_NEEDED, _MOST_ROLLS = 20, 40, 50

ADVICE = Rule(
    "ichih.advice",
    Mark.READING,
    "`advise` goes beyond the text. It tries every way to split a spell, each smaller one paying "
    "the Modifiers again, and ranks those that the caster can pay for first, then by the chance "
    f"that all work as rituals, then by Yugen. Past {_MOST_PIECES} parts, those of one element "
    f"stay together. Past {_MOST_DICE} dice, {_MOST_NEEDED} successes or {_MOST_ROLLS} rolls, it "
    "ranks by Yugen and successes instead.",
)

_ritual = lru_cache(maxsize=256)(Attempt.ritual)


class Split(NamedTuple):
    """Smaller spells that together do the work of one, in the order of casting."""

    prices: tuple[Price, ...]
    chance: Fraction | None
    """That every one works as a ritual. None where the spell is too large to count."""

    @property
    def yugen(self) -> int:
        return sum(price.yugen for price in self.prices)

    @property
    def needed(self) -> int:
        return sum(price.needed for price in self.prices)


def of(state: IChihState, caster: Caster, spell: Spell) -> list[Split]:
    """Every way to split a spell, the best first."""
    countable = is_countable(state.rules, pricing.price(state, caster, spell))
    found = []
    for groups in _partitions(_pieces(spell)):
        if groups[1:]:
            prices = tuple(_in_turn(state, caster, spell, groups))
            each = (_ritual(_attempt(state, caster, price)).success for price in prices)
            found.append(Split(prices, prod(each, start=Fraction(1)) if countable else None))
    return sorted(
        found, key=lambda s: (s.yugen > caster.yugen, -(s.chance or 0), s.yugen, s.needed)
    )


def improves(state: IChihState, caster: Caster, whole: Price, split: Split) -> bool:
    """Whether a split is cheaper or likelier than the whole. One that is not counted may be."""
    if split.chance is None or split.yugen < whole.yugen:
        return True
    return split.chance > _ritual(_attempt(state, caster, whole)).success


def _attempt(state: IChihState, caster: Caster, price: Price) -> Attempt:
    return spell_odds.attempt(state.rules, caster, casting.unpaid(state.rules, price))


def chances(state: IChihState, caster: Caster, price: Price) -> tuple[str, str]:
    """Of one roll, and of a ritual."""
    attempt = _attempt(state, caster, price)
    return chance(attempt.once().success), chance(_ritual(attempt).success)


def is_countable(rules: IChihRules, price: Price) -> bool:
    return (
        max(pool.dice for pool in price.pools) <= _MOST_DICE
        and price.total <= _MOST_NEEDED
        and (rules.ritual_rolls or 0) <= _MOST_ROLLS
    )


def _pieces(spell: Spell) -> list[list[SpellPart]]:
    if len(spell.parts) <= _MOST_PIECES:
        return [[part] for part in spell.parts]
    leading = dict.fromkeys(part.elements[0] for part in spell.parts)
    return [[part for part in spell.parts if part.elements[0] == element] for element in leading]


def _partitions(pieces: Sequence[list[SpellPart]]) -> Iterator[list[list[SpellPart]]]:
    if not pieces:
        yield []
        return
    for groups in _partitions(pieces[:-1]):
        for place, group in enumerate(groups):
            yield [*groups[:place], group + pieces[-1], *groups[place + 1 :]]
        yield [*groups, pieces[-1]]


def _in_turn(
    state: IChihState, caster: Caster, spell: Spell, groups: list[list[SpellPart]]
) -> Iterator[Price]:
    """Prices each smaller spell without the Fortunes that the earlier ones use up."""
    for parts in groups:
        smaller = Spell(polarity=spell.polarity, parts=tuple(parts), modifiers=spell.modifiers)
        price = pricing.price(state, caster, smaller)
        caster = caster.but(claims=fortunes.left_after(caster, price.counted))
        yield price
