"""What comes next: who owes a roll, and the moves to put before everyone."""

from collections.abc import Iterator
from typing import get_args

from dantian.games.ichih.elements import (
    CYCLE,
    POLARITIES,
    Colour,
    Direction,
    Polarity,
    Season,
    titled,
)
from dantian.games.ichih.odds import advice, spell_odds
from dantian.games.ichih.rules import book, effects, fortunes, pricing, receipt
from dantian.games.ichih.rules.casting import Cast, Ritual
from dantian.games.ichih.rules.joining import Advance
from dantian.games.ichih.rules.planning import Plan, allows
from dantian.games.ichih.rules.rolling import Abandon, Roll
from dantian.games.ichih.spells import MODIFIERS, Spell, SpellPart, usual_parts
from dantian.games.ichih.state import Caster, Casting, IChihState, IChihView
from dantian.kit import Duty, Offer, Span, free_name, key, words

_MAGNITUDES, _DOTS = range(1, 6), range(1, 4)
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
            label = f"end {effect.name}"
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
    note = receipt.in_brief(pricing.price(view.state, me, plan))
    others = [caster.name for caster in view.state.on_stage() if caster.id != me.id]
    targets = {"on": [me.name, *others]}
    yield Offer(Cast(), targets, "cast in one roll", "Cast", note)
    yield Offer(Cast(willpower=True), targets, "cast with Willpower", "Cast")
    yield Offer(Ritual(), targets, "begin a ritual", "Cast", note)


def _plans(state: IChihState, me: Caster) -> Iterator[Offer]:
    if me.plan and allows(state, me, me.plan):  # the table does not try a look
        yield Offer(spell_odds.ShowOdds(), group="Plan")
        yield Offer(advice.Advise(), group="Plan", note="Fortunes to seek, and cheaper ways")
        yield Offer(book.ShowPrice(), group="Plan", note="The receipt")
    if me.plan:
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
        first = choices[0] if choices else SpellPart(subjects=CYCLE[:1], level=1)
        yield Offer(
            Plan(polarity=polarity, parts=(first,)),
            {"parts": choices, **_LEVELS},
            f"plan a {titled(polarity)} spell",
            "Plan",
        )


def _parts(state: IChihState, me: Caster, polarity: Polarity) -> Iterator[SpellPart]:
    """The usual parts that this caster could use. Any other can be typed."""
    for element in pricing.usable(state.rules, me):
        for part in usual_parts(element):
            is_repeat = list(part.subjects) != sorted(part.subjects)
            if not is_repeat and allows(state, me, Spell(polarity=polarity, parts=(part,))):
                yield from (part.but(level=n) for n in (_DOTS if part.change else _MAGNITUDES))


def _fortunes(state: IChihState, me: Caster) -> Iterator[Offer]:
    rolled = pricing.price(state, me, me.plan).element if me.plan else None
    for element in sorted(pricing.usable(state.rules, me), key=lambda element: element != rolled):
        if kinds := [box.kind for box in fortunes.unclaimed(state, me, element)]:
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
            label=f"give up the {claim}",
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
