"""What comes next: who owes a roll, and the moves to put before everyone."""

from collections.abc import Iterator
from itertools import combinations
from typing import get_args

from dantian.games.ichih.display import cards
from dantian.games.ichih.elements import (
    CYCLE,
    NATURES,
    POLARITIES,
    Colour,
    Direction,
    Polarity,
    Season,
    Subject,
    titled,
)
from dantian.games.ichih.odds import advice, spell_odds
from dantian.games.ichih.rules import book, effects, fortunes, pricing, receipt
from dantian.games.ichih.rules.casting import Cast, Ritual
from dantian.games.ichih.rules.joining import Advance
from dantian.games.ichih.rules.planning import POLARITY_OF, Plan, check
from dantian.games.ichih.rules.rolling import Abandon, Roll
from dantian.games.ichih.spells import MODIFIERS, Aspect, Spell
from dantian.games.ichih.state import Caster, Casting, IChihState, IChihView
from dantian.kit import Duty, Illegal, Offer, Span, free_name, key, words

_MAGNITUDES = range(1, 6)
_DOTS = range(1, 4)
_LEVELS: dict[str, Span] = dict.fromkeys(MODIFIERS, Span(0, 10))


def duties(state: IChihState) -> Iterator[Duty]:
    working = [(caster, caster.casting) for caster in state.on_stage() if caster.casting]
    for caster, _ in sorted(working, key=lambda pair: pair[1].ritual):
        yield Duty(caster.id, words("{} must roll for the spell, or abandon it.", caster))


def for_gm(view: IChihView) -> Iterator[Offer]:
    yield Offer(effects.Turn(), label="let a turn pass", group="Time")
    yield Offer(effects.Scene(), label="end the scene", group="Time")
    seasons = get_args(Season)
    yield Offer(
        fortunes.SetSeason(season=view.state.board.season or seasons[0]),
        {"season": (*seasons, "none")},
        "set the season",
        "Time",
    )
    for bearer in view.state.on_stage():
        for number, effect in enumerate(bearer.effects, 1):
            yield Offer(
                effects.DismissFor(character=bearer.name, number=number),
                label=f"end {effect.name} on {bearer.name}",
                group="Spells in force",
            )


def for_caster(view: IChihView, me: Caster) -> Iterator[Offer]:
    if me.casting:
        yield from _rolls(me, me.casting)
    elif me.plan:
        yield from _castings(view, me, me.plan)
    yield from _plans(view.state, me)
    yield from _fortunes(view.state, me)
    yield from _book(me)
    for number, effect in enumerate(me.effects, 1):
        if effect.caster == me.id:
            label = f"end {cards.effect_name(view, effect)}"
            yield Offer(effects.Dismiss(number=number), label=label, group="Spells in force")
    yield Offer(Advance.of(me), label="change ratings", group="Sheet")


def _rolls(me: Caster, begun: Casting) -> Iterator[Offer]:
    note = f"{me.gathered} of {receipt.successes(begun.needed)}"
    yield Offer(Roll(), label=f"roll {receipt.dice(begun.pool)}", group="Roll", note=note)
    if not begun.willpower:
        yield Offer(Roll(willpower=True), label="roll with Willpower", group="Roll")
    if begun.ritual:
        yield Offer(Roll(until_done=True), label="roll until done", group="Roll")
    yield Offer(Abandon(), group="Roll", note="The Yugen is not refunded.")


def _castings(view: IChihView, me: Caster, plan: Spell) -> Iterator[Offer]:
    price = pricing.price(view.state, me, plan)
    note = f"{price.yugen} Yugen, {receipt.summary(price)}"
    others = [caster.name for caster in view.state.on_stage() if caster.id != me.id]
    targets = {"on": [me.name, *others]}
    yield Offer(Cast(), targets, "cast in one roll", "Cast", note)
    yield Offer(Cast(willpower=True), targets, "cast with Willpower", "Cast")
    yield Offer(Ritual(), targets, "begin a ritual", "Cast", note)


def _questions(state: IChihState, me: Caster, plan: Spell) -> Iterator[Offer]:
    """The table does not try a look, so none is offered on a plan that is no longer allowed."""
    try:
        check(state, me, plan)
    except Illegal:
        return
    yield Offer(spell_odds.ShowOdds(), group="Plan")
    yield Offer(advice.Advise(), group="Plan", note="Fortunes to seek, and cheaper ways")
    yield Offer(book.ShowPrice(), group="Plan", note="The receipt")


def _plans(state: IChihState, me: Caster) -> Iterator[Offer]:
    if me.plan:
        yield from _questions(state, me, me.plan)
        price = pricing.price(state, me, me.plan)
        unpicked = Plan.of(me.plan.but(using=None))
        parts = dict.fromkeys((*me.plan.parts, *_parts(state, me, me.plan.polarity)))
        yield Offer(unpicked, {"parts": list(parts), **_LEVELS}, "change the plan", "Plan")
        for element in price.eligible:
            if element != price.element:
                picked = unpicked.but(using=element)
                yield Offer(picked, label=f"roll {titled(element)}'s pool instead", group="Plan")
    for polarity in POLARITIES:
        choices = list(_parts(state, me, polarity))
        # With no Wu Tan at all, the refusal of any part tells how to get one.
        first = choices[0] if choices else Aspect(subjects=CYCLE[:1], level=1)
        yield Offer(
            Plan(polarity=polarity, parts=(first,)),
            {"parts": choices, **_LEVELS},
            f"plan a {titled(polarity)} spell",
            "Plan",
        )


def _parts(state: IChihState, me: Caster, polarity: Polarity) -> Iterator[Aspect]:
    """The usual parts that this caster could use. Any other can be typed."""
    known = pricing.usable(state.rules, me)
    natures = [NATURES[element] for element in known]
    for element in known:
        yield from (Aspect(subjects=(element,), level=level) for level in _MAGNITUDES)
    attributes: list[Subject] = [name for n in natures for name in dict.fromkeys((n.yin, n.yang))]
    for change, own in POLARITY_OF.items():
        if own == polarity or not state.rules.raising_is_yang:
            for name in attributes:
                yield from (Aspect(subjects=(name,), level=dots, change=change) for dots in _DOTS)
    for nature in natures:
        yield from (Aspect(subjects=(nature.soul,), level=level) for level in _MAGNITUDES)
    for pair in combinations(known, 2):
        yield from (Aspect(subjects=pair, level=level) for level in _MAGNITUDES)


def _fortunes(state: IChihState, me: Caster) -> Iterator[Offer]:
    rolled = pricing.price(state, me, me.plan).element if me.plan else None
    for element in sorted(pricing.usable(state.rules, me), key=lambda element: element != rolled):
        boxes = fortunes.checklist(state, me, element)
        if kinds := [box.kind for box in boxes if not (box.ticked or box.fixed)]:
            yield Offer(
                fortunes.ClaimFortune(element=element, kind=kinds[0]),
                {"kind": kinds},
                f"claim a Fortune of {titled(element)}",
                "Fortunes",
                "These count for the plan." if element == rolled else "",
            )
    yield Offer(
        fortunes.Wear(colours=me.colours or ("none",)),
        {"colours": (*get_args(Colour), "none")},
        "change clothes",
        "Fortunes",
    )
    yield Offer(
        fortunes.Stand(direction=me.bearing or "centre"),
        {"direction": (*get_args(Direction), None)},
        "take a place",
        "Fortunes",
    )
    for claim in me.claims:
        yield Offer(
            fortunes.Unclaim(element=claim.element, kind=claim.kind),
            label=f"give up the {fortunes.Fortune(claim.kind, claim.element)}",
            group="Claimed",
        )


def _book(me: Caster) -> Iterator[Offer]:
    names = [spell.name for spell in me.book]
    if me.plan and not me.plan.name:
        name = " and ".join(map(titled, me.plan.elements)) + " spell"
        if key(name) in map(key, names):
            name = free_name(name, names)
        yield Offer(book.Save(name=name), label="save the plan", group="Spell book")
    for spell in me.book:
        if spell != me.plan:
            prepare = book.Prepare(spell=spell.name)
            yield Offer(prepare, {}, f"prepare {spell.name}", "Spell book", str(spell))
    if names:
        yield Offer(book.ShowBook(), label="open the book", group="Spell book")
        yield Offer(book.Forget(spell=names[-1]), {"spell": names}, "forget a spell", "Spell book")
