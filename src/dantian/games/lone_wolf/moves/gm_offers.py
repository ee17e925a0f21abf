"""The moves to put before the GM."""

from collections.abc import Iterator
from typing import Any, get_args

from dantian.games.lone_wolf.moves.offering import offer, penalty_field, wounding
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
from dantian.games.lone_wolf.state import Fighter, SceneKind, WolfState, WolfView
from dantian.kit import EVERYONE, Offer, Span, limits


def for_gm(view: WolfView) -> Iterator[Offer]:
    state, on_stage = view.state, view.state.on_stage()
    yield from _owed(view, on_stage)
    yield from _time(state)
    yield from _foes(state, on_stage)
    yield from _hurting(view, on_stage)
    yield from _recovery(state, on_stage)


def _owed(view: WolfView, on_stage: list[Fighter]) -> Iterator[Offer]:
    state = view.state
    for target in on_stage:
        if target.wounds:
            yield from wounding(view, wounds.WoundFor, target, None)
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
        note = "Unspent dice are lost" if any(f.dice for f in state.on_stage()) else ""
        yield Offer(
            scenes.Round(brisk=state.rules.mooks != "off"),
            {},
            f"start round {scene.round + 1}",
            "Scene",
            note,
        )
    if scene.in_round:
        waiting = [fighter.name for fighter in scenes.in_order(state) if not fighter.passed]
        yield from offer(settling.Skip, "skip", "Scene", character=waiting)
    keeps = any(f.dice or f.held for f in state.cast.values())
    for kind in get_args(SceneKind):
        label, note = f"new {kind.capitalize()} scene", "Dice and Focus slots empty" * keeps
        yield Offer(scenes.NewScene(kind=kind), {}, label, "Scene", note)


def _foes(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    templates = [template.name for template in joining.Template.shelf(state).values()]
    room = min(20, limits.CAST - len(state.cast))
    if templates and room:
        add = joining.Add(template=templates[0])
        choices: dict[str, Any] = {"number": Span(1, room), "template": templates}
        mooks = Offer(add, choices, "add mooks", "Foes", unchosen=["template"])
        yield mooks
        yield mooks._replace(
            command=add.but(hidden=True, as_="Lurker"),
            label="add hidden mooks",
            note="In a series of their own, so that no gap in the numbers counts them",
        )
    for setting, label in ((True, "put on auto"), (False, "take off auto")):
        if names := [fighter.name for fighter in on_stage if fighter.auto != setting]:
            auto = settling.Auto(characters=(names[-1],), setting=setting)
            note = "They roll and defend unasked, and you pick their attacks" if setting else ""
            yield Offer(auto, {"characters": names}, label, "Foes", note, ["characters"])


def _asking(offers: Iterator[Offer], name: str, span: Span) -> Iterator[Offer]:
    """The offers, with a number that only the GM can know."""
    for plain in offers:
        choices = {**plain.choices, name: span}
        yield plain._replace(choices=choices, unchosen=[*plain.unchosen, name])


def _hurting(view: WolfView, on_stage: list[Fighter]) -> Iterator[Offer]:
    standing, group = [fighter.name for fighter in on_stage if fighter.standing], "The world"
    harm = offer(damage.Harm, "harm", group, target=standing, damage=view.state.rules.box)
    yield from _asking(harm, "damage", Span(1, 200))
    fields = penalty_field(view, on_stage) | {
        "target": [fighter.name for fighter in on_stage],
        "imbalance": afflictions.names_of(view.state),
    }
    for afflict in offer(imbalances.Afflict, "afflict", group, **fields):
        yield afflict._replace(choices={**afflict.choices, "rank": Span(0, 10), "about": []})


def _recovery(state: WolfState, on_stage: list[Fighter]) -> Iterator[Offer]:
    group, living = "Recovery", [fighter.name for fighter in on_stage if fighter.state != "dead"]
    if living and not state.board.action:
        rest = offer(healing.Rest, "rest", group, character=[EVERYONE, *living], hours=8)
        yield from _asking(rest, "hours", Span(1, 100))
    for fighter in on_stage:
        name, borne = fighter.name, [imbalance.label for imbalance in fighter.imbalances]
        yield from offer(imbalances.Cure, f"cure {name}", group, target=name, imbalance=borne)
        for paths in offer(
            healing.RewritePaths, f"rewrite {name}'s Paths", group, target=name, imbalance=borne
        ):
            yield paths._replace(choices={**paths.choices, "harmonious": [], "discordant": []})
