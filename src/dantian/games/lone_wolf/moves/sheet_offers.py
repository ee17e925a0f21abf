"""The moves that mend a sheet or build it up."""

from collections.abc import Iterator, Sequence
from typing import get_args

from dantian.games.lone_wolf.moves.offering import offer, penalty_field
from dantian.games.lone_wolf.rules import (
    actions,
    afflictions,
    aggravation,
    damage,
    dramatic,
    healing,
    healing_others,
    joining,
    sets,
    settling,
    techniques,
)
from dantian.games.lone_wolf.state import Fighter, WolfState, WolfView, among
from dantian.kit import Offer, Span


def for_others(view: WolfView, me: Fighter) -> Iterator[Offer]:
    living = [f for f in view.state.on_stage() if f.state != "dead" and view.knows(f.id)]
    friends_first = sorted(living, key=lambda patient: patient.side != me.side)
    yield from _transfers(view, me, friends_first)
    for technique in techniques.benefits_of(view.state, me):
        if isinstance(technique, techniques.Technique):
            yield from _magic(technique, friends_first)


def _transfers(view: WolfView, me: Fighter, patients: Sequence[Fighter]) -> Iterator[Offer]:
    """With every Technique, if it takes them. Out of reach, one closed move says why."""
    state = view.state
    own, enough = actions.change(state, me, "action", "spirit"), list[int]()
    for helps in ([], techniques.boosting(state, me, "spirit")):
        more = own + sets.RANK * sum(benefit.ranks for benefit in helps)
        if enough := [v for v in sets.usable(me) if healing_others.suffices(state.rules, v + more)]:
            break
    for patient, imbalance in ((p, i) for p in patients for i in p.imbalances):
        for move in offer(
            healing_others.Transfer,
            f"transfer {patient.name}'s {imbalance.title}",
            "Healing",
            patient=patient.name,
            imbalance=imbalance.label,
            to=healing_others.new_forms(state, me, patient, imbalance.kind),
            set=enough[::-1] or sets.BEST,
            using=tuple(benefit.name for benefit in helps),
            **penalty_field(view, [patient]),
        ):
            if not enough:
                yield move._replace(label="transfer an Imbalance")
                return
            yield move


def _magic(technique: techniques.Technique, patients: Sequence[Fighter]) -> Iterator[Offer]:
    name, use, note = technique.name, healing_others.Use, technique.summary
    if technique.heals:
        names = [patient.name for patient in patients]
        yield from offer(use, name, "Healing", note, technique=name, patient=names)
    for patient in patients:
        names = [imbalance.label for imbalance in healing_others.mendable(technique, patient)]
        fields = {"technique": name, "patient": patient.name, "imbalance": names}
        yield from offer(use, f"{name} on {patient.name}", "Healing", note, **fields)


def recovery(state: WolfState, me: Fighter) -> Iterator[Offer]:
    for imbalance in (imbalance for imbalance in me.imbalances if imbalance.rank):
        name, group = imbalance.label, f"Recovery of {imbalance.title}"
        this = {"imbalance": [name]}
        for way in () if imbalance.path_taken else get_args(healing.Way):
            path = healing.Path(imbalance=name, way=way)
            yield Offer(path, this, f"{way.title()} Path", group, healing.path_text(imbalance, way))
        if state.board.action:
            continue
        needed = healing.missing(state.rules, imbalance)
        yield Offer(healing.Heal(imbalance=name), this, "heal a Rank", group, f"{needed} Kharma")
        if 0 < me.kharma < needed:
            part = healing.Heal(imbalance=name, kharma=me.kharma)
            yield Offer(part, {**this, "kharma": Span(1, me.kharma)}, "pay a part", group)


def sheet(state: WolfState, me: Fighter) -> Iterator[Offer]:
    group = "Character"
    if dramatic.must_clutch(state, me):
        label = "let go of the wound" if me.clutching else "clutch the wound"
        yield Offer(dramatic.Clutch(holding=not me.clutching), label=label, group=group)
    weapons = [None, *(weapon.name for weapon in techniques.Weapon.shelf(state).values())]
    held = techniques.Wield(weapon=among(me.weapon, filter(None, weapons)))
    yield Offer(held, {"weapon": weapons}, "change weapon", group)
    shelved = techniques.Technique.shelf(state).values()
    if new := [t.name for t in shelved if not among(t.name, me.techniques)]:
        learn = techniques.Learn(techniques=(new[0],))
        yield Offer(learn, {"techniques": new}, "learn a Technique", group, unchosen=["techniques"])
    if state.board.action:
        if me.standing and not me.damage:
            yield Offer(damage.Yield(), group=group, note="Be Vanquished")
        return
    curses = [c for c in afflictions.names_of(state, "spiritual") if not among(c, me.curses)]
    sources = [*get_args(aggravation.Source)]
    yield from offer(aggravation.LearnCurse, "learn a curse", group, curse=curses, from_=sources)
    yield Offer(joining.as_it_is(me), {}, "change figures", group, "Advance, or train")
    yield Offer(joining.Team(name=me.team or None), label="change team", group=group)


def leaving_auto(me: Fighter) -> Iterator[Offer]:
    if me.auto:
        note = "The referee rolls, defends and absorbs for this character"
        yield Offer(settling.OwnAuto(setting=False), {}, "leave auto", "Character", note)
