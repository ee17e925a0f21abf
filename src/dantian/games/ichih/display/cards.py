"""How casters and the world look."""

from collections.abc import Iterator

from dantian.games.ichih.display import prices
from dantian.games.ichih.elements import ATTRIBUTES, POLARITIES, SOULS, Attribute, titled
from dantian.games.ichih.rules import casting, fortunes, joining, modifiers, pricing, receipt
from dantian.games.ichih.state import Caster, Casting, IChihView
from dantian.kit import Bar, Fact, Grid, Panel, Part, counted


def card(view: IChihView, caster: Caster) -> Iterator[Part]:
    state = view.state
    if caster.casting:
        yield from _under_way(view, caster, caster.casting)
    elif caster.outcome != "none":
        label = "Working a spell" if caster.outcome == "pending" else "Last spell"
        yield Fact(label, caster.outcome, "outcome")
    yield Fact("Yugen", caster.yugen, "yugen")
    yield Fact("Willpower", caster.willpower, "willpower")
    if caster.plan and not caster.casting_of(caster.plan):
        price = pricing.price(state, caster, caster.plan)
        yield Fact("Plan", caster.plan.title, "plan")
        yield Fact("Price", receipt.in_brief(price), "plan")
    held = fortunes.held(state, caster)
    for element in pricing.usable(state.rules, caster):
        if kinds := [fortune.kind for fortune in held if fortune.serves(element)]:
            yield Fact(f"{titled(element)} Fortunes", ", ".join(kinds), "claims")
    for number, effect in enumerate(caster.effects, 1):
        lasts = modifiers.duration(state, effect.continuance)
        yield Fact(f"In force {number}", f"{effect.name}; lasts {lasts}", "effects")
    if souls := [f"{titled(soul)} {caster.shift(soul):+}" for soul in SOULS if caster.shift(soul)]:
        yield Fact("Souls", ", ".join(souls), "effects")
    if caster.unanswered:
        yield Fact("Asks the GM", "; ".join(caster.unanswered), "unanswered")


def _under_way(view: IChihView, caster: Caster, begun: Casting) -> Iterator[Part]:
    target = "" if begun.target == caster.id else f", on {view.name(begun.target)}"
    yield Fact("Ritual" if begun.ritual else "Casting", begun.spell.title + target, "casting")
    yield Bar("Successes", caster.gathered, begun.needed, "gathered")
    difficulty = pricing.bounded(view.state.rules, begun.difficulty)
    yield Fact("Rolling", f"{receipt.dice(begun.pool)} at difficulty {difficulty}", "casting")
    if begun.rolls:
        spent = casting.time_of(begun.rolls * begun.minutes)
        yield Fact("So far", f"{counted(begun.rolls, 'roll')}, {spent}", "casting")


def details(view: IChihView, caster: Caster) -> Iterator[Part]:
    rules = view.state.rules
    if caster.kind:
        yield Fact("Kind", titled(caster.kind), "kind")
    if caster.colours:
        yield Fact("Wears", ", ".join(caster.colours), "colours")
    if caster.bearing:
        yield Fact("Stands", caster.bearing, "bearing")
    yield Fact("Chi", f"Yin {caster.yin}, Yang {caster.yang}", "yin")
    yield Fact("Wu Tan", joining.wu_tan_of(caster), "wu_tan")
    yield Fact("Attributes", ", ".join(_attribute(caster, a) for a in ATTRIBUTES), "attributes")
    if known := pricing.usable(rules, caster):
        pools = [
            (titled(e), *(str(pricing.pool_of(caster, e, p).dice) for p in POLARITIES))
            for e in known
        ]
        hard = (
            pricing.bounded(rules, pricing.raw_difficulty(rules, caster, p)) for p in POLARITIES
        )
        rows = (*pools, ("Difficulty", *map(str, hard)))
        yield Grid("Pools", ("Element", "Yin", "Yang"), rows, "wu_tan")
    yield from (Fact(spell.name, str(spell), "book") for spell in caster.book)
    yield from prices.page(view.state, caster)


def _attribute(caster: Caster, name: Attribute) -> str:
    now, natural = caster.attribute(name), caster.natural(name)
    return f"{titled(name)} {now}" + (f" (normally {natural})" if now != natural else "")


def scene(view: IChihView) -> Iterator[Panel]:
    if season := view.state.board.season:
        favoured = ", ".join(map(titled, fortunes.favoured_by(season)))
        yield Panel("The world", (Fact("Season", season), Fact("It favours", favoured)))
