"""What comes next: who owes a roll, and the moves to put before everyone."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import get_args

from dantian.games.ichih.display import prices
from dantian.games.ichih.elements import (
    ATTRIBUTES,
    CYCLE,
    Colour,
    Direction,
    Season,
    titled,
)
from dantian.games.ichih.intents import INTENTS, QUESTION
from dantian.games.ichih.odds import advice, spell_odds
from dantian.games.ichih.rules import answers, book, endings, fortunes, pricing, receipt
from dantian.games.ichih.rules.casting import Cast, Ritual
from dantian.games.ichih.rules.joining import Advance
from dantian.games.ichih.rules.ordinary_tests import OrdinaryTest
from dantian.games.ichih.rules.planning import Plan, allows
from dantian.games.ichih.rules.rolling import Abandon, Roll
from dantian.games.ichih.spells import MODIFIERS, Spell, SpellPart
from dantian.games.ichih.state import Caster, Casting, IChihState, IChihView
from dantian.kit import EVERYONE, Duty, Gain, GainFor, Offer, Span, Whisper, free_name, key, words

_MAGNITUDES, _DOTS = range(1, 6), range(1, 4)
_LEVELS: dict[str, Span] = dict.fromkeys(MODIFIERS, Span(0, 10))
_REFILLS = {"amount": Span(1, 10)}
_SCENE_ENDS = "Its spells and claimed Fortunes end."


def duties(state: IChihState) -> Iterator[Duty]:
    working = [(caster, caster.casting) for caster in state.on_stage() if caster.casting]
    for caster, _ in sorted(working, key=lambda pair: pair[1].ritual):
        yield Duty(caster.id, words("{} must roll for the spell, or abandon it.", caster))


def for_gm(view: IChihView) -> Iterator[Offer]:
    for caster in view.state.on_stage():
        if asked := "; ".join(caster.unanswered):
            name, group = caster.name, "What happens?"
            answer = answers.Answer(character=name)
            yield Offer(answer, {"text": ()}, f"answer {name}", group, asked)
            whisper = Whisper(to=name, text="Nothing is learnt.")
            note = "An answer with no words then closes the question"
            yield Offer(whisper, {}, f"whisper to {name}", group, note, unchosen=("text",))
    yield Offer(endings.Turn(), label="let a turn pass", group="Time")
    yield Offer(endings.Scene(), label="end the scene", group="Time", note=_SCENE_ENDS)
    seasons = get_args(Season)
    yield Offer(
        fortunes.SetSeason(season=view.state.board.season or "none"),
        {"season": (*seasons, "none")},
        "change the season",
        "Time",
    )
    for bearer in view.state.on_stage():
        for effect in bearer.effects:
            name = endings.name_of(effect)
            by = view.name(effect.caster) if effect.caster in view.state.cast else None
            yield Offer(
                endings.DismissFor(character=bearer.name, spell=name, caster=by),
                label=f"end {name} on {bearer.name}",
                group="Spells in force",
            )
    if names := [caster.name for caster in view.state.on_stage()]:
        for field in ("yugen", "willpower"):
            yield Offer(
                GainFor(character=EVERYONE, amount=Fraction(1), field=field),
                {"character": [EVERYONE, *names], **_REFILLS},
                f"refill {titled(field)}",
                "Sheets",
                unchosen=("character", "amount"),
            )


def for_caster(view: IChihView, me: Caster) -> Iterator[Offer]:
    if me.casting:
        yield from _rolls(me, me.casting)
    elif me.plan:
        yield from _castings(view, me, me.plan)
    yield from _plans(view.state, me)
    yield from _new_plans(view.state, me)
    yield from _fortunes(view.state, me)
    yield from _book(view.state, me)
    for effect in me.effects:
        if effect.caster == me.id:
            name = endings.name_of(effect)
            yield Offer(endings.Dismiss(spell=name), label=f"end {name}", group="Spells in force")
    yield from _sheet(view.state, me)


def _sheet(state: IChihState, me: Caster) -> Iterator[Offer]:
    rollable = [name for name in ATTRIBUTES if me.attribute(name)] or ATTRIBUTES
    yield Offer(
        OrdinaryTest(attribute=rollable[0], difficulty=state.rules.test_difficulty),
        {"attribute": rollable, "ability": Span(0, 5), "difficulty": Span(2, 10)},
        "test an Attribute",
        "Sheet",
        unchosen=("attribute",),
    )
    for field in ("yugen", "willpower"):
        gain = Gain(amount=Fraction(1), field=field)
        yield Offer(gain, _REFILLS, f"refill {titled(field)}", "Sheet", unchosen=("amount",))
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
    yield Offer(Cast(), targets, "cast in one roll", "Cast")
    yield Offer(Cast(willpower=True), targets, "cast with Willpower", "Cast")
    yield Offer(Ritual(), targets, "begin a ritual", "Cast", note)


def _plans(state: IChihState, me: Caster) -> Iterator[Offer]:
    if me.plan and allows(state, me, me.plan):  # the table does not try a look
        yield Offer(spell_odds.ShowOdds(), group="Plan")
        yield Offer(advice.Advise(), group="Plan", note="Fortunes to seek, and cheaper ways")
        yield Offer(prices.ShowPrice(), group="Plan", note="The receipt")
    if me.plan:
        price = pricing.price(state, me, me.plan)
        # A pick lapses with its tie.
        picked = me.plan.using if price.eligible[1:] and me.plan.using in price.eligible else None
        plan = Plan.of(me.plan.but(using=picked))
        yield Offer(plan, _LEVELS, "change the plan", "Plan")
        for element in price.eligible:
            if element != price.element:
                label = f"roll {titled(element)}'s pool instead"
                yield Offer(plan.but(using=element), label=label, group="Plan")


def _new_plans(state: IChihState, me: Caster) -> Iterator[Offer]:
    known = pricing.usable(state.rules, me)
    for intent in INTENTS:
        # With no Wu Tan at all, the refusal of any part tells how to get one.
        least = [part for element in known or CYCLE for part in intent.parts(element)]
        if not (intent.change or intent.on_soul):
            least += [SpellPart(subjects=pair, level=1) for pair in combinations(known, 2)]
        parts = [p.but(level=n) for p in least for n in (_DOTS if intent.change else _MAGNITUDES)]
        yield Offer(
            Plan(polarity=intent.usually or "yin", parts=(parts[0],)),
            {"polarity": intent.polarities(state.rules), "parts": parts, **_LEVELS},
            intent.label,
            QUESTION,
            intent.note,
            unchosen=("parts",) if intent.usually else ("polarity", "parts"),
        )
    if ready := [spell.name for spell in book.usable(state, me)]:
        yield Offer(
            book.Prepare(spell=ready[0]),
            {"spell": ready},
            "pick a ready spell",
            QUESTION,
            "From your book or the table's",
            unchosen=("spell",),
        )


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
                unchosen=("kind",),
            )
    yield Offer(
        fortunes.Wear(colours=me.colours or ("none",)),
        {"colours": (*get_args(Colour), "none")},
        "change clothes",
        "Fortunes",
    )
    yield Offer(
        fortunes.Stand(direction=me.bearing),
        {"direction": (*get_args(Direction), None)},
        "change your place",
        "Fortunes",
    )
    for claim in me.claims:
        yield Offer(
            fortunes.Unclaim(element=claim.element, kind=claim.kind),
            label=f"give up the {claim}",
            group="Claimed",
        )


def _book(state: IChihState, me: Caster) -> Iterator[Offer]:
    names, group = [spell.name for spell in me.book], "Spell book"
    if me.plan and me.plan not in me.book:
        name = " and ".join(map(titled, me.plan.elements)) + " spell"
        save = book.Save(name=free_name(name, names) if key(name) in map(key, names) else name)
        yield Offer(save, label="save the plan", group=group, unchosen=("name",))
    yield Offer(prices.ShowBook(), label="open the book", group=group)
    if not names:
        return
    first, pick = names[0], {"spell": names}
    if me.plan and me.plan not in me.book:
        note = "The plan takes its place."
        yield Offer(book.Rewrite(spell=first), pick, "rewrite a spell", group, note, ("spell",))
    rename = book.RenameSpell(spell=first, to=free_name("Spell", names))
    yield Offer(rename, pick, "rename a spell", group, unchosen=("spell", "to"))
    yield Offer(book.Forget(spell=first), pick, "forget a spell", group, unchosen=("spell",))
