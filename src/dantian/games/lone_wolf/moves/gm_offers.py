"""The moves to put before the GM."""

from collections.abc import Iterator
from typing import get_args

from dantian.games.lone_wolf.moves.offers import MECHANICAL, wound_choices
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
        for name in names[:1]:
            cure = imbalances.Cure(target=fighter.name, imbalance=name)
            yield Offer(cure, {"imbalance": names}, f"cure {fighter.name}", "Recovery")
            paths = healing.RewritePaths(target=fighter.name, imbalance=name)
            yield Offer(paths, {"imbalance": names}, f"rewrite {fighter.name}'s Paths", "Recovery")


def _owed(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    for target in on_stage:
        if target.wounds:
            choices = wound_choices(state, target, None)
            wound = wounds.WoundFor(
                target=target.name, site=choices["site"][0], mechanical=state.rules.default_penalty
            )
            yield Offer(wound, choices, f"wound {target.name}", "Owed")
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
    waiting = [fighter.name for fighter in scenes.in_order(state) if not fighter.passed]
    if waiting and scene.in_round:
        yield Offer(settling.Skip(character=waiting[0]), {"character": waiting}, "skip", "Scene")
    kind: SceneKind
    for kind in get_args(SceneKind):
        yield Offer(
            scenes.NewScene(kind=kind), label=f"new {kind.capitalize()} scene", group="Scene"
        )


def _foes(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    templates = [template.name for template in joining.Template.shelf(state).values()]
    room = min(20, limits.CAST - len(state.cast))
    if templates and room:
        add = joining.Add(number=min(3, room), template=templates[0])
        yield Offer(add, {"number": Span(1, room), "template": templates}, "add mooks", "Foes")
    for setting, label in ((True, "put on auto"), (False, "take off auto")):
        if names := [fighter.name for fighter in on_stage if fighter.auto != setting]:
            auto = settling.Auto(characters=(names[-1],), setting=setting)
            yield Offer(auto, {"characters": names}, label, "Foes")


def _hurting(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    if standing := [fighter.name for fighter in on_stage if fighter.standing]:
        harm = damage.Harm(target=standing[0], damage=state.rules.box)
        yield Offer(harm, {"target": standing, "damage": Span(1, 200)}, "harm", "The world")
    if names := [fighter.name for fighter in on_stage]:
        known = [name for kind in afflictions.FORM_OF for name in afflictions.names_of(state, kind)]
        afflict = imbalances.Afflict(
            target=names[0], imbalance=known[0], mechanical=state.rules.default_penalty, rank=1
        )
        choices = {"target": names, "imbalance": known, "mechanical": MECHANICAL}
        yield Offer(afflict, {**choices, "rank": Span(0, 10)}, "afflict", "The world")
