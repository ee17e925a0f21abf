"""How characters and the scene look."""

from collections.abc import Iterator
from typing import get_args

from dantian.games.lone_wolf.rules import (
    choosing,
    dramatic,
    figures,
    healing,
    penalties,
    scenes,
    sets,
    techniques,
)
from dantian.games.lone_wolf.rules.afflictions import Pair
from dantian.games.lone_wolf.state import PENALTIES, Fighter, Imbalance, WolfState, WolfView
from dantian.kit import Bar, Fact, Grid, Note, Panel, Part, counted


def _of(now: int, full: int) -> str:
    return str(now) if now == full else f"{now} of {full}"


def standing_of(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> str:
    """`Rank 2, Deadly, Mechanical (2 dice fewer)`."""
    penalty = figures.in_force(state.rules, fighter, imbalance)
    costs = [pair.name for pair in dramatic.pairs_with(state, fighter, imbalance)]
    if penalty == "mechanical":
        costs = [figures.mechanical_text(state.rules, imbalance)]
    cost = f" ({', '.join(costs)})" if costs else ""
    changing = imbalance.chosen and imbalance.chosen != imbalance.in_force
    parts = (
        f"Rank {imbalance.rank}",
        "Deadly" if imbalance.deadly else "",
        f"Aggravation {imbalance.aggravation}" if imbalance.aggravation else "",
        penalty.title() + cost if penalty else "no penalty",
        f"{str(imbalance.chosen).title()} next" if changing else "",
    )
    return ", ".join(filter(None, parts))


def card(view: WolfView, sheet: Fighter) -> Iterator[Part]:
    rules = view.state.rules
    if not sheet.standing:
        yield Fact("State", sheet.state, "state")
    yield Bar("Health", sheet.health, figures.full_health(rules, sheet), "health")
    if sheet.full_aura or sheet.aura:
        yield Bar("Aura", sheet.aura, sheet.full_aura, "aura")
    yield Fact("Effort", _of(figures.effort(rules, sheet), sheet.full_effort), "effort")
    if sheet.full_chakra or sheet.prana:
        yield Fact("Prana", sheet.prana, "prana")
    if sets.sets_of(sheet):
        yield Fact("Sets", sets.in_hand(sheet), "dice")
    if sheet.held:
        yield Fact("Held", ", ".join(map(str, sheet.held)), "held")
    if sheet.team:
        yield Fact("Team", sheet.team, "team")
    for imbalance in sheet.imbalances:
        yield Fact(imbalance.title, standing_of(view.state, sheet, imbalance), "imbalances")
    waiting = (
        *(("incoming", f"To defend: {blow.worth}", blow) for blow in sheet.incoming),
        *(("damage", f"To absorb: {blow.amount}", blow) for blow in sheet.damage),
        *(("wounds", f"To be named: {counted(b.amount, 'wound')}", b) for b in sheet.wounds),
    )
    for field, what, blow in waiting:
        yield Note(f"{what} from {view.name(blow.dealer) if blow.dealer else 'the world'}", field)


def details(view: WolfView, sheet: Fighter) -> Iterator[Part]:
    state, rules = view.state, view.state.rules
    chakra = _of(figures.chakra(rules, sheet), sheet.full_chakra)
    facts = {
        "Degree": str(sheet.degree),
        "Health boxes": _of(figures.boxes_holding(rules, sheet.health), sheet.boxes),
        "Focus slots": sheet.full_focus and _of(figures.focus(rules, sheet), sheet.full_focus),
        "Chakra": sheet.full_chakra
        and f"{chakra}, each with Pool {sheet.pool} and Recovery {sheet.recovery}",
        "Kharma": str(sheet.kharma),
        "Zui": sheet.zui,
        "Masteries": ", ".join(map(str.title, sheet.masteries)),
        "Training": ", ".join(sheet.training),
        "Curses known": ", ".join(sheet.curses),
        "Auto": "rolls, defends and absorbs unasked" if sheet.auto else "",
    }
    yield from (Fact(label, value, "sheet") for label, value in facts.items() if value)
    for benefit in techniques.benefits_of(state, sheet):
        free = (
            "free now, then " if techniques.price(state, sheet, benefit)[0] < benefit.cost else ""
        )
        yield Fact(benefit.name, free + benefit.summary, "sheet")
    for imbalance in sheet.imbalances:
        yield from _imbalance(state, sheet, imbalance)
    for name, form in dramatic.effects(state, sheet):
        if isinstance(form, Pair):
            yield Fact(f"In force for {name}", dramatic.dramatic_text(rules, form), "imbalances")


def _imbalance(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> Iterator[Part]:
    now = figures.in_force(state.rules, fighter, imbalance)
    label = f"{imbalance.title}, {imbalance.kind.title()}, Rank {imbalance.rank}"
    if imbalance.kharma_paid:
        label += f", {imbalance.kharma_paid} Kharma paid"
    if imbalance.path_taken:
        label += ", Path followed this scene"
    texts = {penalty: penalties.text(state, fighter, imbalance, penalty) for penalty in PENALTIES}
    today = penalties.dramatic_text(state, fighter, imbalance)
    if now == "dramatic" and today != texts[now]:
        texts[now] = f"{today}. Once the choices take effect: {texts[now]}"
    header = tuple(p.title() + (" (in force)" if p == now else "") for p in PENALTIES)
    yield Grid(label, header, (tuple(texts.values()),), "imbalances")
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


def picture(view: WolfView, sheet: Fighter) -> dict[str, object]:
    """What the web table draws of a character: dice, boxes, slots and a body."""
    rules, board = view.state.rules, view.state.board
    hurt = {imbalance.name.casefold(): imbalance.rank for imbalance in sheet.imbalances}
    left = (sheet.health - box * rules.box for box in range(sheet.boxes))
    return {
        "sets": sets.sets_of(sheet),
        "box": rules.box,
        "boxes": [max(0, min(rules.box, health)) for health in left],
        "open_slots": figures.focus(rules, sheet),
        "open_chakra": figures.chakra(rules, sheet),
        "hurt": hurt,
        "choosing": board.choosing and bool(choosing.undecided(rules, sheet)),
    }
