"""The moves to put before a character, with what they owe first."""

from collections.abc import Iterator, Sequence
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
from dantian.games.lone_wolf.rules.techniques import Benefit, Technique, Weapon
from dantian.games.lone_wolf.state import (
    DEADLY,
    Fighter,
    Penalty,
    Skill,
    WolfState,
    WolfView,
    among,
)
from dantian.kit import Offer, Span

MECHANICAL: Sequence[Mechanical] = get_args(Mechanical)


def for_fighter(view: WolfView, me: Fighter) -> Iterator[Offer]:
    state, scene = view.state, view.state.board
    yield from _absorbs(me)
    # Dice are wanted at once in a round or under attack; otherwise a new roll can wait its place.
    urgent = scene.action or not sets.sets_of(me)
    roll = [_roll(state, me)] if rolling.may_roll(scene, me) else []
    yield from roll if urgent and me.incoming else ()
    yield from _defences(state, me)
    yield from _wounds(view, me)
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
        yield from _transfers(view, me)
        yield from _magic(view, me)
    yield from _recovery(state, me)
    yield from _sheet(state, me)


def _roll(state: WolfState, me: Fighter) -> Offer:
    dice = figures.effort(state.rules, me if state.board.action else figures.as_chosen(me))
    return Offer(rolling.Roll(), label=f"roll {dice}d10", group="Dice")


def _boosting(state: WolfState, me: Fighter, what: str) -> list[Benefit]:
    return [benefit for benefit in techniques.benefits_of(state, me) if benefit.boosts == what]


def _boosted(state: WolfState, me: Fighter, offer: Offer, what: str) -> Iterator[Offer]:
    """An offer, and then the same with each Technique or weapon that helps it."""
    yield offer
    for benefit in _boosting(state, me, what):
        yield _using(state, me, offer, benefit)


def _using(state: WolfState, me: Fighter, offer: Offer, benefit: Benefit) -> Offer:
    cost = techniques.price(state, me, benefit)[0]
    return offer._replace(
        command=offer.command.but(using=(benefit.name,)),
        label=f"{offer.label}, using {benefit.name}",
        note=f"{f'{cost} Prana' if cost else 'Free'}: {', '.join(benefit.clauses())}",
    )


def _absorbs(me: Fighter) -> Iterator[Offer]:
    if not me.damage:
        return
    amount = me.damage[0].amount
    aura = min(me.aura, amount)
    payable = amount - aura <= me.health
    note = f"{aura} Aura and {amount - aura} Health" if payable else "Too much to pay: Vanquished"
    yield Offer(damage.Absorb(), label=f"absorb {amount}", group="Absorb", note=note)
    if aura and amount <= me.health:
        yield Offer(damage.Absorb(health=amount), label="absorb with Health alone", group="Absorb")
    yield Offer(damage.Yield(), group="Absorb", note="Be Vanquished, and pay nothing")


def _defences(state: WolfState, me: Fighter) -> Iterator[Offer]:
    if not me.incoming:
        return
    blow = me.incoming[0]
    if value := attacks.sensible_defence(state, me):
        offer = Offer(attacks.Defend(set=value), {"set": sets.usable(me)}, "defend", "Defend")
        yield from _boosted(state, me, offer, blow.skill or "defence")
    yield Offer(attacks.Defend(), label=f"take all {blow.amount}", group="Defend")


def wound_choices(
    state: WolfState, target: Fighter, training: Sequence[str] | None
) -> dict[str, Sequence[Any]]:
    """The sites and penalties open to a dealer, with those already hurt first."""
    hurt = [imbalance.name for imbalance in target.imbalances if imbalance.kind == "physical"]
    fresh = [site for site in wounds.sites_for(state, training) if not target.imbalance(site)]
    return {"site": [*hurt, *fresh], "mechanical": MECHANICAL}


def _wounds(view: WolfView, me: Fighter) -> Iterator[Offer]:
    state = view.state
    for target in state.on_stage():
        blow = next((blow for blow in target.wounds if blow.dealer == me.id), None)
        if blow is None:
            continue
        training = (*me.training, *blow.opens)
        choices = wound_choices(state, target, training)
        for deadly in (False, True) if among(DEADLY, training) else (False,):
            for site in choices["site"][:1]:
                command = wounds.Wound(
                    target=target.name,
                    site=site,
                    mechanical=state.rules.default_penalty,
                    deadly=deadly,
                )
                label = f"wound {target.name}" + (", Deadly" if deadly else "")
                yield Offer(command, choices, label, "Wound")


def _choices(state: WolfState, me: Fighter) -> Iterator[Offer]:
    if state.board.in_round or not figures.can_choose(state.rules, me):
        return
    penalty: Penalty
    for imbalance in me.imbalances:
        for penalty in get_args(Penalty) if imbalance.rank else ():
            stands = penalty == (imbalance.chosen or imbalance.in_force)
            yield Offer(
                choosing.Choose(imbalance=imbalance.name, penalty=penalty),
                label=f"{'keep ' if stands else ''}{penalty.title()}",
                group=f"Penalty for {imbalance.name}",
                note=choosing.penalty_text(state, imbalance, penalty),
            )


def rivals(state: WolfState, me: Fighter) -> list[Fighter]:
    """The others who stand, foes first. With no teams, `auto` characters are taken for one."""
    others = [fighter for fighter in state.on_stage() if fighter.id != me.id and fighter.standing]
    return sorted(others, key=lambda other: (other.side == me.side, other.auto == me.auto))


def _attacks(state: WolfState, me: Fighter) -> Iterator[Offer]:
    targets, values = [rival.name for rival in rivals(state, me)], actions.attack_sets(state, me)
    if not (targets and values):
        return
    choices: dict[str, Sequence[Any]] = {"target": targets, "set": values}
    plain = attacks.Attack(target=targets[0], set=values[0])
    yield from _boosted(state, me, Offer(plain, choices, "attack", "Attack"), "attack")
    for site in (sites := wounds.sites_for(state, me.training))[:1]:
        aimed = plain.but(site=site, mechanical=state.rules.default_penalty)
        aims = {**choices, "site": sites, "mechanical": MECHANICAL}
        yield Offer(aimed, aims, "attack, naming the wound", "Attack")


def _manipulations(state: WolfState, me: Fighter) -> Iterator[Offer]:
    others, values = rivals(state, me), actions.attack_sets(state, me, "heart")
    if not (others and values):
        return
    group, targets = "Heart and Spirit", [other.name for other in others]
    aim: dict[str, Any] = {"set": values[0], "mechanical": state.rules.default_penalty}
    choices: dict[str, Sequence[Any]] = {"target": targets, "set": values, "mechanical": MECHANICAL}
    emotions = aggravation.within_reach(state, me, "emotional")
    sway = aggravation.Sway(target=targets[0], emotion=emotions[0], **aim)
    offer = Offer(sway, {**choices, "emotion": emotions}, "sway", group)
    yield from _boosted(state, me, offer, "heart")
    if curses := aggravation.within_reach(state, me, "spiritual"):
        curse = aggravation.LayCurse(target=targets[0], curse=curses[0], **aim)
        offer = Offer(curse, {**choices, "curse": curses}, "curse", group)
        yield from _boosted(state, me, offer, "spirit")
    for other in others:
        for imbalance in other.imbalances:
            if imbalance.kind == "spiritual" and not among(imbalance.name, me.curses):
                worsen = aggravation.LayCurse(
                    target=other.name, set=values[0], curse=imbalance.name
                )
                yield Offer(
                    worsen, {"set": values}, f"worsen {other.name}'s {imbalance.name}", group
                )


def _skills(state: WolfState, me: Fighter) -> Iterator[Offer]:
    if not (values := sets.usable(me)):
        return
    skills: list[Skill] = [s for s in get_args(Skill) if not dramatic.forbidding(state, me, s)]
    for skill in skills[:1]:
        action = actions.SkillAction(skill=skill, set=values[0])
        yield Offer(action, {"skill": skills, "set": values}, "use a skill", "Skills")
    for skill in skills:
        for benefit in _boosting(state, me, skill):
            action = actions.SkillAction(skill=skill, set=values[0])
            yield _using(
                state, me, Offer(action, {"set": values}, skill.title(), "Skills"), benefit
            )
    if "agility" not in skills:
        drag = Offer(actions.Drag(set=values[0]), {"set": values}, "drag yourself", "Skills")
        yield from _boosted(state, me, drag, "power")


def _holding(state: WolfState, me: Fighter) -> Iterator[Offer]:
    if len(me.held) < figures.focus(state.rules, me):
        faces = [value % sets.RANK or 10 for value in sets.sets_in(me.dice)]
        for face in faces:
            yield Offer(rolling.Hold(dice=(face,)), label=f"hold a {face % 10}", group="Focus")
        yield Offer(rolling.Hold(action="an action"), label="hold an action", group="Focus")
    for item in dict.fromkeys(me.held):
        named = isinstance(item, str)
        release = (
            rolling.Release(action=str(item)) if named else rolling.Release(dice=(int(item) or 10,))
        )
        yield Offer(release, label=f"release {item}", group="Focus")
    if state.board.in_round and not me.passed:
        yield Offer(rolling.Pass(), group="Dice", note="Keep the other dice for defence")


def _patients(view: WolfView, me: Fighter) -> list[Fighter]:
    """Friends first."""
    living = [f for f in view.state.on_stage() if f.state != "dead" and view.knows(f.id)]
    return sorted(living, key=lambda patient: patient.side != me.side)


def _transfers(view: WolfView, me: Fighter) -> Iterator[Offer]:
    """Only when the Rank is within reach, with every Technique if it takes them."""
    state = view.state
    if not (values := sets.usable(me)):
        return
    own = sum(term.points for term in actions.terms(state, me, "action", "spirit"))
    needed = state.rules.transfer_rank * sets.RANK - own
    helps = _boosting(state, me, "spirit") if values[0] < needed else []
    enough = [v for v in values if v + sets.RANK * sum(b.ranks for b in helps) >= needed]
    for patient in _patients(view, me) if enough else ():
        for imbalance in patient.imbalances:
            homes = healing_others.new_forms(state, me, patient, imbalance.kind)
            for home in homes[:1]:
                command = healing_others.Transfer(
                    patient=patient.name,
                    imbalance=imbalance.name,
                    to=home,
                    mechanical=imbalance.mechanical,
                    set=enough[-1],
                    using=tuple(benefit.name for benefit in helps),
                )
                choices = {"to": homes, "mechanical": MECHANICAL, "set": enough}
                yield Offer(command, choices, f"move {patient.name}'s {imbalance.name}", "Healing")


def _magic(view: WolfView, me: Fighter) -> Iterator[Offer]:
    for technique in techniques.benefits_of(view.state, me):
        if not isinstance(technique, Technique):
            continue
        name, note = technique.name, technique.summary
        if technique.heals:
            names = [patient.name for patient in _patients(view, me)]
            use = healing_others.Use(technique=name, patient=me.name)
            yield Offer(use, {"patient": names}, name, "Healing", note)
        for patient in _patients(view, me) if technique.mends else ():
            names = [imbalance.name for imbalance in healing_others.mendable(technique, patient)]
            for first in names[:1]:
                use = healing_others.Use(technique=name, patient=patient.name, imbalance=first)
                yield Offer(use, {"imbalance": names}, f"{name} on {patient.name}", "Healing", note)


def _recovery(state: WolfState, me: Fighter) -> Iterator[Offer]:
    way: healing.Way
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
    weapons = [None, *(weapon.name for weapon in Weapon.shelf(state).values())]
    if others := [weapon for weapon in weapons if weapon != (me.weapon or None)]:
        yield Offer(techniques.Wield(weapon=others[0]), {"weapon": others}, "change weapon", group)
    if state.board.action:
        if me.standing and not me.damage:
            yield Offer(damage.Yield(), group=group, note="Be Vanquished")
        return
    if new := [t.name for t in Technique.shelf(state).values() if not among(t.name, me.techniques)]:
        learn = techniques.Learn(techniques=(new[0],))
        yield Offer(learn, {"techniques": new}, "learn a Technique", group)
    curses = [
        name for name in afflictions.names_of(state, "spiritual") if not among(name, me.curses)
    ]
    if curses and state.board.kind == "montage":
        study = aggravation.LearnCurse(curse=curses[0], from_="teacher")
        choices = {"curse": curses, "from_": get_args(aggravation.Source)}
        yield Offer(study, choices, "learn a curse", group)
    if me.degree < joining.MOST:
        yield Offer(joining.Advance(degree=me.degree + 1), label="advance", group=group)
