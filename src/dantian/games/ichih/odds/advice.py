"""Advice: the ways to cast a spell, Fortunes to seek, and smaller spells."""

from collections.abc import Iterator
from contextlib import suppress

from dantian.games.ichih.elements import titled
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.odds import spell_odds, splits
from dantian.games.ichih.rules import book, casting, fortunes, pricing, receipt
from dantian.games.ichih.rules.planning import Plan
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.rules.rolling import Abandon, Roll
from dantian.games.ichih.state import Caster, Casting, IChihAct, IChihState, IChihView
from dantian.kit import (
    Command,
    Fact,
    Grid,
    Illegal,
    Note,
    Panel,
    Part,
    Suggestion,
    chance,
    line_of,
    suppose,
)

_SHOWN = 3


def _way_to_cast(view: IChihView, caster: Caster, price: Price) -> Iterator[Part]:
    rules = view.state.rules
    yield Fact("As planned", receipt.in_brief(price))
    yield Note(" ".join(receipt.obstacles(rules, caster, price)) or "One roll can do it.")
    if splits.is_countable(rules, price):
        yield from _odds(rules, caster, casting.unpaid(rules, price))
    name = "" if price.spell == caster.plan else price.spell.name
    once, ritual = casting.Cast(spell=name), casting.Ritual(spell=name)
    yield from _open(view, caster, {"Cast it in one roll": once, "Begin a ritual": ritual})


def _way_to_finish(view: IChihView, caster: Caster, begun: Casting) -> Iterator[Part]:
    rules = view.state.rules
    yield Fact("Needed", receipt.still_needed(rules, caster, begun))
    yield Note("It is paid for, so no further Fortune counts and it cannot be split.")
    yield from _odds(rules, caster, begun)
    moves: dict[str, Command] = {"Roll": Roll()}
    if not begun.willpower:
        moves["Roll with Willpower, which cannot botch"] = Roll(willpower=True)
    yield from _open(view, caster, moves | {"Abandon it, with no refund": Abandon()})


def _odds(rules: IChihRules, caster: Caster, begun: Casting) -> Iterator[Part]:
    return spell_odds.facts(rules, caster, spell_odds.attempt(rules, caster, begun), begun.minutes)


def _open(view: IChihView, caster: Caster, moves: dict[str, Command]) -> Iterator[Suggestion]:
    """Those of these moves that the rules allow."""
    for label, command in moves.items():
        with suppress(Illegal):
            suppose(view, caster, command)
            yield Suggestion(label, line_of(caster, command))


def _more_fortunes(state: IChihState, caster: Caster, price: Price) -> Iterator[Part]:
    rules, element, held = state.rules, price.element, len(price.counted)
    boxes = fortunes.unclaimed(state, caster, element)
    room = min(pricing.useful_fortunes(rules, price.total, price.base) - held, len(boxes))
    if not room:
        yield Note("No further Fortune would count.")
        return
    yield Note(f"Up to {room} more of {titled(element)}'s would count.")
    if splits.is_countable(rules, price):
        rows = []
        for more in sorted({1, (room + 1) // 2, room}):
            needed = pricing.needed_with(rules, price.total, price.base, held + more)
            chances = splits.chances(state, caster, price._replace(needed=needed))
            rows.append((f"{more} more", str(needed), *chances))
        yield Grid("", ("With", "Needed", "One roll", "Ritual"), tuple(rows))
    for box in boxes:
        claim = fortunes.ClaimFortune(element=element, kind=box.kind)
        yield Suggestion(box.how, line_of(caster, claim))


def _smaller_spells(state: IChihState, caster: Caster, found: list[splits.Split]) -> Iterator[Part]:
    for place, split in enumerate(found[:_SHOWN], 1):
        kinds = " + ".join(receipt.VARIETIES[price.variety] for price in split.prices)
        label = f"{place}. {kinds}, {split.yugen} Yugen"
        if split.yugen > caster.yugen:
            label += " (more than you have)"
        if split.chance is not None:
            label += f", {chance(split.chance)} that all work as rituals"
        yield Note(label)
        for price in split.prices:
            note = receipt.in_brief(price)
            if split.chance is not None:
                note += "; one roll {}, ritual {}".format(*splits.chances(state, caster, price))
            name = ", ".join(part.title for part in price.spell.parts)
            yield Suggestion(name, line_of(caster, Plan.of(price.spell)), note)


def beside_plan(view: IChihView, caster: Caster, command: Command) -> Iterator[Panel]:
    """For the preview of a plan: the best split, if that is a better way to the same end."""
    if not isinstance(command, Plan | book.Prepare):
        return
    act = suppose(view, caster, command)
    state, me, price = act.state, act.me, book.quote(act, "")
    better = [s for s in splits.of(state, me, price.spell) if splits.improves(state, me, price, s)]
    if better:
        parts = tuple(_smaller_spells(state, me, better[:1]))
        yield Panel("Smaller spells", parts, "that do the same work")


class Advise(Command):
    """Look for Fortunes that would count, and for smaller spells that do the same work."""

    verb = "advise"
    aliases = ("advice",)
    looks = True
    example = "Yan: advise"
    spell: book.PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        state, me = act.state, act.me
        if begun := me.casting_of(book.find(act, self.spell)):
            act.say(splits.ADVICE, "Advice on the rest of {}.", begun.spell.title)
            act.show(Panel("Finishing it", tuple(_way_to_finish(act.view, me, begun))))
            return
        price = book.quote(act, self.spell)
        fresh = "a fresh casting of " if me.casting else ""
        act.say(splits.ADVICE, "Advice on {}{}.", fresh, price.spell.title)
        found = splits.of(state, me, price.spell)
        smaller = list(_smaller_spells(state, me, found)) or [Note("It has no parts to split off.")]
        if found and not any(splits.improves(state, me, price, split) for split in found):
            verdict = "No split is cheaper, or likelier to work, than the spell as planned."
            smaller.insert(0, Note(verdict))
        act.show(
            Panel("Casting it", tuple(_way_to_cast(act.view, me, price))),
            Panel("More Fortunes", tuple(_more_fortunes(state, me, price))),
            Panel("Smaller spells", tuple(smaller)),
        )
