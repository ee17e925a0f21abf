"""The moves to put before the GM."""

from collections.abc import Iterator
from typing import Any, get_args

from dantian.games.lone_wolf.moves.offers import mechanicals, offer, wound_fields
from dantian.games.lone_wolf.rules import (
    afflictions,
    damage,
    healing,
    imbalances,
    joining,
    scenes,
    settling,
    wounds,
)
from dantian.games.lone_wolf.state import Fighter, SceneKind, WolfState
from dantian.kit import EVERYONE, Offer, Span, limits


def for_gm(state: WolfState) -> Iterator[Offer]:
    on_stage = state.on_stage()
    yield from _owed(state, on_stage)
    yield from _time(state)
    yield from _foes(state, on_stage)
    yield from _hurting(state, on_stage)
    living = [fighter.name for fighter in on_stage if fighter.state != "dead"]
    if living and not state.board.action:
        choices = {"character": [EVERYONE, *living], "hours": Span(1, 100)}
        yield Offer(healing.Rest(character=EVERYONE, hours=8), choices, "rest", "Recovery")
    for fighter in on_stage:
        names = [imbalance.name for imbalance in fighter.imbalances]
        fields = {"target": fighter.name, "imbalance": names}
        yield from offer(imbalances.Cure, f"cure {fighter.name}", "Recovery", **fields)
        label = f"rewrite {fighter.name}'s Paths"
        yield from offer(healing.RewritePaths, label, "Recovery", **fields)


def _owed(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    for target in on_stage:
        if target.wounds:
            fields = wound_fields(state, target, None)
            yield from offer(wounds.WoundFor, f"wound {target.name}", "Owed", **fields)
    if any(
        f.incoming or f.damage or f.wounds or (state.board.in_round and f.standing and not f.rolled)
        for f in on_stage
    ):
        note = "Rolls, defences, absorbs and wounds, with sensible defaults"
        yield Offer(settling.Settle(), label="settle all that is owed", group="Owed", note=note)


def _time(state: WolfState) -> Iterator[Offer]:
    scene = state.board
    if scene.choosing:
        yield Offer(scenes.Initiative(), group="Scene", note="Closes the choice of penalties")
    elif scene.action:
        yield Offer(scenes.Round(), label=f"start round {scene.round + 1}", group="Scene")
    if scene.in_round:
        waiting = [fighter.name for fighter in scenes.in_order(state) if not fighter.passed]
        yield from offer(settling.Skip, "skip", "Scene", character=waiting)
    for kind in get_args(SceneKind):
        yield from offer(scenes.NewScene, f"new {kind.capitalize()} scene", "Scene", kind=kind)


def _foes(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    templates = [template.name for template in joining.Template.shelf(state).values()]
    room = min(20, limits.CAST - len(state.cast))
    if templates and room:
        add = joining.Add(number=min(3, room), template=templates[0])
        choices: dict[str, Any] = {"number": Span(1, room), "template": templates}
        yield Offer(add, choices, "add mooks", "Foes")
        note = "In a series of their own, so that no gap in the numbers counts them"
        yield Offer(add.but(hidden=True, as_="Lurker"), choices, "add hidden mooks", "Foes", note)
    for setting, label in ((True, "put on auto"), (False, "take off auto")):
        if names := [fighter.name for fighter in on_stage if fighter.auto != setting]:
            auto = settling.Auto(characters=(names[-1],), setting=setting)
            yield Offer(auto, {"characters": names}, label, "Foes")


def _hurting(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    if standing := [fighter.name for fighter in on_stage if fighter.standing]:
        harm = damage.Harm(target=standing[0], damage=state.rules.box)
        yield Offer(harm, {"target": standing, "damage": Span(1, 200)}, "harm", "The world")
    if names := [fighter.name for fighter in on_stage]:
        known, penalties = afflictions.names_of(state), mechanicals(state.rules.default_penalty)
        afflict = imbalances.Afflict(
            target=names[0], imbalance=known[0], mechanical=penalties[0], rank=1
        )
        choices: dict[str, Any] = {"target": names, "imbalance": known, "mechanical": penalties}
        yield Offer(afflict, {**choices, "rank": Span(0, 10)}, "afflict", "The world")
