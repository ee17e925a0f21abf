"""Advice: a search for better ways to the same spell."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from dantian.games.ichih.elements import titled
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.odds import spell_odds
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.ichih.rules import book, casting, fortunes, pricing, receipt
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.spells import Spell, SpellPart
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import Command, Fact, Grid, Mark, Note, Panel, Part, Rule, chance

_MOST_PIECES = 6
_SHOWN = 3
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


def splits(state: IChihState, caster: Caster, spell: Spell) -> list[Split]:
    """Every way to split a spell, the best first."""
    countable = _is_countable(state.rules, pricing.price(state, caster, spell))
    found = []
    for groups in _partitions(_pieces(spell)):
        if groups[1:]:
            prices = tuple(_in_turn(state, caster, spell, groups))
            each = (_ritual(_attempt(state, caster, price)).success for price in prices)
            found.append(Split(prices, prod(each, start=Fraction(1)) if countable else None))
    return sorted(
        found, key=lambda s: (s.yugen > caster.yugen, -(s.chance or 0), s.yugen, s.needed)
    )


def _attempt(state: IChihState, caster: Caster, price: Price) -> Attempt:
    return spell_odds.attempt(state.rules, caster, casting.unpaid(state.rules, price))


def _chances(state: IChihState, caster: Caster, price: Price) -> tuple[str, str]:
    """Of one roll, and of a ritual."""
    attempt = _attempt(state, caster, price)
    return chance(attempt.once().success), chance(_ritual(attempt).success)


def _is_countable(rules: IChihRules, price: Price) -> bool:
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


def _way_to_cast(rules: IChihRules, caster: Caster, price: Price) -> Iterator[Part]:
    yield Fact("As planned", receipt.in_brief(price))
    yield Note(" ".join(receipt.obstacles(rules, caster, price)) or "One roll can do it.")
    if _is_countable(rules, price):
        begun = casting.unpaid(rules, price)
        attempt = spell_odds.attempt(rules, caster, begun)
        yield from spell_odds.facts(rules, caster, attempt, begun.minutes)


def _more_fortunes(state: IChihState, caster: Caster, price: Price) -> Iterator[Part]:
    rules, element, held = state.rules, price.element, len(price.counted)
    boxes = fortunes.unclaimed(state, caster, element)
    room = min(pricing.useful_fortunes(rules, price.total, price.base) - held, len(boxes))
    if not room:
        yield Note("No further Fortune would count.")
        return
    yield Note(f"Up to {room} more of {titled(element)}'s would count.")
    yield Grid("", ("To", "Say"), tuple((b.how, f"fortune {element} {b.kind}") for b in boxes))
    if _is_countable(rules, price):
        rows = []
        for more in sorted({1, (room + 1) // 2, room}):
            needed = pricing.needed_with(rules, price.total, price.base, held + more)
            chances = _chances(state, caster, price._replace(needed=needed))
            rows.append((f"{more} more", str(needed), *chances))
        yield Grid("", ("With", "Needed", "One roll", "Ritual"), tuple(rows))


def _smaller_spells(state: IChihState, caster: Caster, whole: Price) -> Iterator[Part]:
    found = splits(state, caster, whole.spell)
    if not found:
        yield Note("It has no parts to split off.")
    elif all(s.yugen >= whole.yugen and s.chance is not None for s in found) and (
        max(s.chance or 0 for s in found) <= _ritual(_attempt(state, caster, whole)).success
    ):
        yield Note("No split is cheaper, or likelier to work, than the spell as planned.")
    for place, split in enumerate(found[:_SHOWN], 1):
        kinds = " + ".join(receipt.VARIETIES[price.variety] for price in split.prices)
        label = f"{place}. {kinds}, {split.yugen} Yugen"
        if split.yugen > caster.yugen:
            label += " (more than you have)"
        header = ["Plan", "Yugen", "Needed", "Dice"]
        rows = [[str(p.spell), str(p.yugen), str(p.needed), str(p.pool.dice)] for p in split.prices]
        if split.chance is not None:
            label += f", {chance(split.chance)} that all work as rituals"
            header += ["One roll", "Ritual"]
            for row, price in zip(rows, split.prices, strict=True):
                row += _chances(state, caster, price)
        yield Grid(label, tuple(header), tuple(map(tuple, rows)))


class Advise(Command):
    """Look for Fortunes that would count, and for smaller spells that do the same work."""

    verb = "advise"
    aliases = ("advice",)
    looks = True
    example = "Yan: advise"
    spell: book.PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        state, me = act.state, act.me
        price = book.quote(state, me, self.spell)
        act.say(ADVICE, "Advice on {}.", price.spell.title)
        act.show(
            Panel("Casting it", tuple(_way_to_cast(act.rules, me, price))),
            Panel("More Fortunes", tuple(_more_fortunes(state, me, price))),
            Panel("Smaller spells", tuple(_smaller_spells(state, me, price))),
        )
