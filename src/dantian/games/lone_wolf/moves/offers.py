"""The moves to put before a character, with what they owe first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from dantian.games.lone_wolf.house_rules import Mechanical
from dantian.games.lone_wolf.rules import (
    actions,
    afflictions,
    aggravation,
    attacks,
    choosing,
    damage,
    dramatic,
    figures,
    healing,
    healing_others,
    joining,
    rolling,
    sets,
    techniques,
    wounds,
)
from dantian.games.lone_wolf.state import (
    DEADLY,
    PENALTIES,
    Fighter,
    Skill,
    WolfState,
    WolfView,
    among,
    rivals,
)
from dantian.kit import Command, Offer, Span


def offer(
    command: type[Command], label: str, group: str, note: str = "", /, **fields: Any
) -> Iterator[Offer]:
    """A list is a field's choices, the likeliest first. With none to choose, there is no move."""
    choices = {name: value for name, value in fields.items() if isinstance(value, list)}
    if all(choices.values()):
        firsts = {name: values[0] for name, values in choices.items()}
        yield Offer(command(**fields | firsts), choices, label, group, note)


def mechanicals(first: Mechanical) -> list[Mechanical]:
    return list(dict.fromkeys([first, *get_args(Mechanical)]))


def for_fighter(view: WolfView, me: Fighter) -> Iterator[Offer]:
    state, scene = view.state, view.state.board
    yield from _absorbs(me)
    # Dice are wanted at once in a round or under attack; otherwise a new roll can wait its place.
    urgent = scene.action or not sets.sets_of(me)
    roll = [_roll(state, me)] if rolling.may_roll(scene, me) else []
    yield from roll if urgent and me.incoming else ()
    yield from _defences(state, me)
    yield from _wounds(state, me)
    if me.state == "dead":
        return
    yield from _choices(state, me)
    yield from roll if urgent and not me.incoming else ()
    if me.standing and scene.dice_allowed:
        yield from _attacks(state, me)
        yield from _manipulations(state, me)
        yield from _skills(state, me)
        yield from _holding(state, me)
        yield from () if urgent else roll
        yield from _healing_others(view, me)
    yield from _recovery(state, me)
    yield from _sheet(state, me)


def _roll(state: WolfState, me: Fighter) -> Offer:
    dice = figures.effort(state.rules, figures.as_chosen(state.rules, me))
    return Offer(rolling.Roll(), label=f"roll {dice}d10", group="Dice")


def _boosted(state: WolfState, me: Fighter, what: str, offers: Iterable[Offer]) -> Iterator[Offer]:
    """Each offer, and then the same with each Technique or weapon that helps it."""
    for plain in offers:
        yield plain
        for benefit in techniques.boosting(state, me, what):
            cost = techniques.price(state, me, benefit)[0]
            yield plain._replace(
                command=plain.command.but(using=(benefit.name,)),
                label=f"{plain.label}, using {benefit.name}",
                note=f"{f'{cost} Prana' if cost else 'Free'}: {', '.join(benefit.clauses())}",
            )


def _absorbs(me: Fighter) -> Iterator[Offer]:
    if not me.damage:
        return
    amount = me.damage[0].amount
    split = damage.aura_first(me, amount)
    note = "{} Aura and {} Health".format(*split) if split else "Too much to pay: Vanquished"
    yield Offer(damage.Absorb(), label=f"absorb {amount}", group="Absorb", note=note)
    if me.aura and amount <= me.health:
        yield Offer(damage.Absorb(health=amount), label="absorb with Health alone", group="Absorb")
    yield Offer(damage.Yield(), group="Absorb", note="Be Vanquished, and pay nothing")


def _defences(state: WolfState, me: Fighter) -> Iterator[Offer]:
    for blow in me.incoming[:1]:
        if value := attacks.sensible_defence(state, me):
            defend = Offer(attacks.Defend(set=value), {"set": sets.usable(me)}, "defend", "Defend")
            yield from _boosted(state, me, blow.skill or "defence", [defend])
        yield Offer(attacks.Defend(), label=f"take all {blow.amount}", group="Defend")


def wound_fields(state: WolfState, target: Fighter, training: wounds.Training) -> dict[str, Any]:
    """The sites and penalties open to a dealer, with those already hurt first."""
    hurt = [imbalance.name for imbalance in target.imbalances if imbalance.kind == "physical"]
    fresh = [site for site in wounds.sites_for(state, training) if not target.imbalance(site)]
    penalties = mechanicals(state.rules.default_penalty)
    return {"target": target.name, "site": [*hurt, *fresh], "mechanical": penalties}


def _wounds(state: WolfState, me: Fighter) -> Iterator[Offer]:
    for target in state.on_stage():
        if blow := next((blow for blow in target.wounds if blow.dealer == me.id), None):
            training, label = (*me.training, *blow.opens), f"wound {target.name}"
            fields = wound_fields(state, target, training)
            yield from offer(wounds.Wound, label, "Wound", **fields)
            if among(DEADLY, training):
                yield from offer(wounds.Wound, f"{label}, Deadly", "Wound", **fields, deadly=True)


def _choices(state: WolfState, me: Fighter) -> Iterator[Offer]:
    for imbalance in () if state.board.in_round else choosing.choosable(state.rules, me):
        for penalty in PENALTIES:
            stands = penalty == (imbalance.chosen or imbalance.in_force)
            yield Offer(
                choosing.Choose(imbalance=imbalance.name, penalty=penalty),
                label=f"{'keep ' if stands else ''}{penalty.title()}",
                group=f"Penalty for {imbalance.name}",
                note=choosing.penalty_text(state, imbalance, penalty),
            )


def _aim(state: WolfState, me: Fighter, skill: Skill | None) -> dict[str, Any]:
    targets = [rival.name for rival in rivals(state, me)]
    return {"target": targets, "set": actions.attack_sets(state, me, skill)}


def _attacks(state: WolfState, me: Fighter) -> Iterator[Offer]:
    aim = _aim(state, me, None)
    yield from _boosted(state, me, "attack", offer(attacks.Attack, "attack", "Attack", **aim))
    aim["site"] = wounds.sites_for(state, me.training)
    aim["mechanical"] = mechanicals(state.rules.default_penalty)
    yield from offer(attacks.Attack, "attack, naming the wound", "Attack", **aim)


def _manipulations(state: WolfState, me: Fighter) -> Iterator[Offer]:
    group = "Heart and Spirit"
    aim = _aim(state, me, "heart") | {"mechanical": mechanicals(state.rules.default_penalty)}
    emotions = aggravation.within_reach(state, me, "emotional")
    sway = offer(aggravation.Sway, "sway", group, **aim, emotion=emotions)
    yield from _boosted(state, me, "heart", sway)
    curses = aggravation.within_reach(state, me, "spiritual")
    curse = offer(aggravation.LayCurse, "curse", group, **aim, curse=curses)
    yield from _boosted(state, me, "spirit", curse)
    for other in rivals(state, me):
        for borne in other.imbalances:
            if borne.kind == "spiritual" and not among(borne.name, me.curses):
                label = f"worsen {other.name}'s {borne.name}"
                fields = {"target": other.name, "set": aim["set"], "curse": borne.name}
                yield from offer(aggravation.LayCurse, label, group, **fields)


def _skills(state: WolfState, me: Fighter) -> Iterator[Offer]:
    values = sets.usable(me)
    skills = [skill for skill in get_args(Skill) if not dramatic.forbidding(state, me, skill)]
    yield from offer(actions.SkillAction, "use a skill", "Skills", skill=skills, set=values)
    for skill in skills:
        plain = offer(actions.SkillAction, skill.title(), "Skills", skill=skill, set=values)
        yield from list(_boosted(state, me, skill, plain))[1:]
    if "agility" not in skills:
        drag = offer(actions.Drag, "drag yourself", "Skills", set=values)
        yield from _boosted(state, me, "power", drag)


def _holding(state: WolfState, me: Fighter) -> Iterator[Offer]:
    if len(me.held) < figures.focus(state.rules, me):
        for face in (value % sets.RANK for value in sets.sets_in(me.dice)):
            yield Offer(rolling.Hold(dice=(face or 10,)), label=f"hold a {face}", group="Focus")
        yield Offer(rolling.Hold(action="an action"), label="hold an action", group="Focus")
    for item in dict.fromkeys(me.held):
        what = {"action": item} if isinstance(item, str) else {"dice": (item or 10,)}
        yield from offer(rolling.Release, f"release {item}", "Focus", **what)
    if state.board.in_round and not me.passed:
        yield Offer(rolling.Pass(), group="Dice", note="Keep the other dice for defence")


def _healing_others(view: WolfView, me: Fighter) -> Iterator[Offer]:
    living = [f for f in view.state.on_stage() if f.state != "dead" and view.knows(f.id)]
    friends_first = sorted(living, key=lambda patient: patient.side != me.side)
    yield from _transfers(view.state, me, friends_first)
    for technique in techniques.benefits_of(view.state, me):
        if isinstance(technique, techniques.Technique):
            yield from _magic(me, technique, friends_first)


def _transfers(state: WolfState, me: Fighter, patients: Sequence[Fighter]) -> Iterator[Offer]:
    """Only when the Rank is within reach, with every Technique if it takes them."""
    own, enough = actions.change(state, me, "action", "spirit"), list[int]()
    for helps in ([], techniques.boosting(state, me, "spirit")):
        more = own + sets.RANK * sum(benefit.ranks for benefit in helps)
        if enough := [v for v in sets.usable(me) if healing_others.suffices(state.rules, v + more)]:
            break
    for patient in patients:
        for imbalance in patient.imbalances:
            yield from offer(
                healing_others.Transfer,
                f"move {patient.name}'s {imbalance.name}",
                "Healing",
                patient=patient.name,
                imbalance=imbalance.name,
                to=healing_others.new_forms(state, me, patient, imbalance.kind),
                mechanical=mechanicals(imbalance.mechanical),
                set=enough[::-1],
                using=tuple(benefit.name for benefit in helps),
            )


def _magic(
    me: Fighter, technique: techniques.Technique, patients: Sequence[Fighter]
) -> Iterator[Offer]:
    name, note = technique.name, technique.summary
    use = healing_others.Use(technique=name, patient=me.name)
    if technique.heals:
        yield Offer(use, {"patient": [patient.name for patient in patients]}, name, "Healing", note)
    for patient in patients:
        if names := [imbalance.name for imbalance in healing_others.mendable(technique, patient)]:
            mend = use.but(patient=patient.name, imbalance=names[0])
            yield Offer(mend, {"imbalance": names}, f"{name} on {patient.name}", "Healing", note)


def _recovery(state: WolfState, me: Fighter) -> Iterator[Offer]:
    for imbalance in (imbalance for imbalance in me.imbalances if imbalance.rank):
        name, group = imbalance.name, f"Recovery of {imbalance.name}"
        for way in () if imbalance.path_taken else get_args(healing.Way):
            path = healing.Path(imbalance=name, way=way)
            yield Offer(path, {}, f"{way.title()} Path", group, healing.path_text(imbalance, way))
        if state.board.action:
            continue
        needed = healing.missing(state.rules, imbalance)
        yield Offer(healing.Heal(imbalance=name), {}, "heal a Rank", group, f"{needed} Kharma")
        if 0 < me.kharma < needed:
            part = healing.Heal(imbalance=name, kharma=me.kharma)
            yield Offer(part, {"kharma": Span(1, me.kharma)}, "pay a part", group)


def _sheet(state: WolfState, me: Fighter) -> Iterator[Offer]:
    group = "Character"
    if dramatic.must_clutch(state, me):
        label = "let go of the wound" if me.clutching else "clutch the wound"
        yield Offer(dramatic.Clutch(holding=not me.clutching), label=label, group=group)
    weapons = [None, *(weapon.name for weapon in techniques.Weapon.shelf(state).values())]
    others = [weapon for weapon in weapons if weapon != (me.weapon or None)]
    yield from offer(techniques.Wield, "change weapon", group, weapon=others)
    if state.board.action:
        if me.standing and not me.damage:
            yield Offer(damage.Yield(), group=group, note="Be Vanquished")
        return
    shelved = techniques.Technique.shelf(state).values()
    if new := [t.name for t in shelved if not among(t.name, me.techniques)]:
        learn = techniques.Learn(techniques=(new[0],))
        yield Offer(learn, {"techniques": new}, "learn a Technique", group)
    if state.board.kind == "montage":
        curses = [c for c in afflictions.names_of(state, "spiritual") if not among(c, me.curses)]
        sources = [*get_args(aggravation.Source)]
        yield from offer(
            aggravation.LearnCurse, "learn a curse", group, curse=curses, from_=sources
        )
    if me.degree < joining.MOST:
        yield Offer(joining.Advance(degree=me.degree + 1), label="advance", group=group)
