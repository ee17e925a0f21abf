"""How characters and the scene look."""

from collections.abc import Iterator
from typing import get_args

from dantian.games.lone_wolf.rules import (
    choosing,
    dramatic,
    figures,
    healing,
    scenes,
    sets,
    techniques,
)
from dantian.games.lone_wolf.rules.afflictions import Pair
from dantian.games.lone_wolf.state import PENALTIES, Blow, Fighter, Imbalance, WolfState, WolfView
from dantian.kit import Bar, Fact, Grid, Note, Panel, Part, counted


def _of(now: int, full: int) -> str:
    return str(now) if now == full else f"{now} of {full}"


def standing_of(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> str:
    """`Rank 2, Deadly, Mechanical (2 dice fewer)`."""
    penalty = figures.in_force(state.rules, fighter, imbalance)
    cost = (
        f" ({figures.mechanical_text(state.rules, imbalance)})" if penalty == "mechanical" else ""
    )
    changing = imbalance.chosen and imbalance.chosen != imbalance.in_force
    parts = (
        f"Rank {imbalance.rank}",
        "Deadly" if imbalance.deadly else "",
        f"Aggravation {imbalance.aggravation}" if imbalance.aggravation else "",
        penalty.title() + cost if penalty else "no penalty",
        f"{str(imbalance.chosen).title()} next" if changing else "",
    )
    return ", ".join(filter(None, parts))


def card(view: WolfView, fighter: Fighter) -> Iterator[Part]:
    rules = view.state.rules
    if not fighter.standing:
        yield Fact("State", fighter.state, "state")
    yield Bar("Health", fighter.health, figures.full_health(rules, fighter), "health")
    if fighter.full_aura or fighter.aura:
        yield Bar("Aura", fighter.aura, fighter.full_aura, "aura")
    yield Fact("Effort", _of(figures.effort(rules, fighter), fighter.full_effort), "effort")
    if fighter.full_chakra or fighter.prana:
        yield Fact("Prana", fighter.prana, "prana")
    if sets.sets_of(fighter):
        yield Fact("Sets", sets.in_hand(fighter), "dice")
    if fighter.held:
        yield Fact("Held", ", ".join(map(str, fighter.held)), "held")
    if fighter.team:
        yield Fact("Team", fighter.team, "team")
    for imbalance in fighter.imbalances:
        yield Fact(imbalance.title, standing_of(view.state, fighter, imbalance), "imbalances")
    for blow in fighter.incoming:
        yield Note(f"To defend: {blow.worth} from {_dealer(view, blow)}", "incoming")
    for blow in fighter.damage:
        yield Note(f"To absorb: {blow.amount} from {_dealer(view, blow)}", "damage")
    for blow in fighter.wounds:
        yield Note(
            f"To be named: {counted(blow.amount, 'wound')} from {_dealer(view, blow)}", "wounds"
        )


def _dealer(view: WolfView, blow: Blow) -> str:
    return view.name(blow.dealer) if blow.dealer else "the world"


def details(view: WolfView, fighter: Fighter) -> Iterator[Part]:
    state, rules = view.state, view.state.rules
    chakra = _of(figures.chakra(rules, fighter), fighter.full_chakra)
    facts = {
        "Degree": str(fighter.degree),
        "Health boxes": _of(figures.boxes_holding(rules, fighter.health), fighter.boxes),
        "Focus slots": fighter.full_focus
        and _of(figures.focus(rules, fighter), fighter.full_focus),
        "Chakra": fighter.full_chakra
        and f"{chakra}, each with Pool {fighter.pool} and Recovery {fighter.recovery}",
        "Kharma": str(fighter.kharma),
        "Zui": fighter.zui,
        "Masteries": ", ".join(map(str.title, fighter.masteries)),
        "Training": ", ".join(fighter.training),
        "Curses known": ", ".join(fighter.curses),
        "Auto": "rolls, defends and absorbs unasked" if fighter.auto else "",
    }
    yield from (Fact(label, value, "sheet") for label, value in facts.items() if value)
    for benefit in techniques.benefits_of(state, fighter):
        free = (
            "free now, then " if techniques.price(state, fighter, benefit)[0] < benefit.cost else ""
        )
        yield Fact(benefit.name, free + benefit.summary, "sheet")
    for imbalance in fighter.imbalances:
        yield from _imbalance(state, fighter, imbalance)
    for name, form in dramatic.effects(state, fighter):
        if isinstance(form, Pair):
            yield Fact(f"In force for {name}", dramatic.dramatic_text(rules, form), "imbalances")


def _imbalance(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> Iterator[Part]:
    now = figures.in_force(state.rules, fighter, imbalance)
    label = f"{imbalance.title}, {imbalance.kind.title()}, Rank {imbalance.rank}"
    if imbalance.kharma_paid:
        label += f", {imbalance.kharma_paid} Kharma paid"
    if imbalance.path_taken:
        label += ", Path followed this scene"
    texts = tuple(choosing.penalty_text(state, imbalance, penalty) for penalty in PENALTIES)
    header = tuple(p.title() + (" (in force)" if p == now else "") for p in PENALTIES)
    yield Grid(label, header, (texts,), "imbalances")
    for way in get_args(healing.Way):
        yield Fact(f"{way.title()} Path", healing.path_text(imbalance, way), "imbalances")


def scene(view: WolfView) -> Iterator[Panel]:
    board = view.state.board
    parts: list[Part] = []
    if board.choosing:
        parts.append(Note("Penalties can be chosen until initiative."))
    elif board.in_round:
        order = [
            f"{fighter.name} ({fighter.initiative})" if fighter.initiative else fighter.name
            for fighter in scenes.in_order(view.state)
        ]
        parts.append(Fact("Order", " → ".join(order) or "nobody is standing"))
    elif board.action:
        parts.append(Note("The first round has not begun."))
    else:
        parts.append(Note("Anyone can roll, follow a Path or heal."))
    subtitle = f"round {board.round}" if board.round else ""
    yield Panel(f"{board.kind.capitalize()} scene", tuple(parts), subtitle)


def picture(view: WolfView, fighter: Fighter) -> dict[str, object]:
    """What the web table draws of a character: dice, boxes, slots and a body."""
    rules, board = view.state.rules, view.state.board
    hurt = {imbalance.name.casefold(): imbalance.rank for imbalance in fighter.imbalances}
    left = (fighter.health - box * rules.box for box in range(fighter.boxes))
    return {
        "sets": sets.sets_of(fighter),
        "box": rules.box,
        "boxes": [max(0, min(rules.box, health)) for health in left],
        "open_slots": figures.focus(rules, fighter),
        "open_chakra": figures.chakra(rules, fighter),
        "hurt": hurt,
        "choosing": board.choosing and bool(choosing.undecided(rules, fighter)),
    }
