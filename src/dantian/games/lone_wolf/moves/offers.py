"""The moves to put before a character, with what they owe first."""

from collections.abc import Iterator
from typing import Any, get_args

from dantian.games.lone_wolf.moves import sheet_offers
from dantian.games.lone_wolf.moves.offering import boosted, offer, penalty_field, using, wounding
from dantian.games.lone_wolf.rules import (
    actions,
    aggravation,
    attacks,
    choosing,
    damage,
    dramatic,
    figures,
    penalties,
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
from dantian.kit import Offer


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
        yield from _attacks(view, me)
        if scene.in_round and not me.passed:
            yield Offer(rolling.Pass(), {}, "pass", "Attack", "Keep the other dice for defence")
        yield from _manipulations(view, me)
        yield from _skills(state, me)
        yield from _holding(state, me)
        yield from () if urgent else roll
        yield from sheet_offers.for_others(view, me)
    yield from sheet_offers.recovery(state, me)
    yield from sheet_offers.leaving_auto(me)
    yield from sheet_offers.sheet(state, me)


def _roll(state: WolfState, me: Fighter) -> Offer:
    dice = figures.effort(state.rules, figures.as_chosen(state.rules, me))
    return Offer(
        rolling.Roll(), {}, f"roll {dice}d10", "Dice", "Unspent dice are lost" * bool(me.dice)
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
    """A whole Set is suggested, so that no better one is broken up."""
    for blow in me.incoming[:1]:
        for benefit in (None, *techniques.boosting(state, me, blow.skill or "defence")):
            bonus = sets.RANK * benefit.ranks if benefit else 0
            if value := attacks.sensible_defence(state, me, bonus, whole=True):
                plain = Offer(
                    attacks.Defend(set=value), {"set": sets.usable(me)}, "defend", "Defend"
                )
                yield using(state, me, benefit, plain) if benefit else plain
        yield Offer(attacks.Defend(), label=f"take all {blow.amount}", group="Defend")


def _wounds(view: WolfView, me: Fighter) -> Iterator[Offer]:
    for target in view.state.on_stage():
        if blow := next((blow for blow in target.wounds if blow.dealer == me.id), None):
            training = (*me.training, *blow.opens)
            yield from wounding(view, wounds.Wound, target, training)
            if among(DEADLY, training):
                yield from wounding(view, wounds.Wound, target, training, deadly=True)


def _choices(state: WolfState, me: Fighter) -> Iterator[Offer]:
    open_ = [] if state.board.in_round else choosing.choosable(state.rules, me)
    for imbalance in sorted(open_, key=lambda each: each.chosen is not None):
        for penalty in PENALTIES:
            stands = penalty == (imbalance.chosen or imbalance.in_force)
            yield Offer(
                choosing.Choose(imbalance=imbalance.label, penalty=penalty),
                label=f"{'keep ' if stands else ''}{penalty.title()}",
                group=f"Penalty for {imbalance.title}{', chosen' if imbalance.chosen else ''}",
                note=penalties.text(state, me, imbalance, penalty),
            )


def _aim(state: WolfState, me: Fighter, skill: Skill | None) -> dict[str, Any]:
    targets = [rival.name for rival in rivals(state, me)]
    return {"target": targets, "set": actions.attack_sets(state, me, skill)}


def _attacks(view: WolfView, me: Fighter) -> Iterator[Offer]:
    state, aim = view.state, _aim(view.state, me, None)
    yield from boosted(state, me, "attack", offer(attacks.Attack, "attack", "Attack", **aim))
    aim |= {"site": wounds.sites_for(state, me.training)} | penalty_field(view, rivals(state, me))
    yield from offer(attacks.Attack, "attack, naming the wound", "Attack", **aim)


def _manipulations(view: WolfView, me: Fighter) -> Iterator[Offer]:
    state, group, others = view.state, "Heart and Spirit", rivals(view.state, me)
    aim = _aim(state, me, "heart") | penalty_field(view, others)
    emotions = aggravation.within_reach(state, me, "emotional")
    sways = offer(aggravation.Sway, "sway", group, **aim, emotion=emotions)
    yield from boosted(state, me, "heart", (_with_object(sway, others) for sway in sways))
    curses = aggravation.within_reach(state, me, "spiritual")
    curse = offer(aggravation.LayCurse, "curse", group, **aim, curse=curses)
    yield from boosted(state, me, "spirit", curse)
    for other, borne in ((f, i) for f in others for i in f.imbalances):
        label = f"worsen {other.name}'s {borne.title}"
        fields = {"target": other.name, "set": aim["set"]}
        if borne.kind == "spiritual":
            yield from offer(aggravation.LayCurse, label, group, **fields, curse=borne.name)
        if borne.kind == "emotional":
            fields |= {"emotion": borne.name, "about": borne.about}
            yield from offer(aggravation.Sway, label, group, **fields)


def _with_object(sway: Offer, targets: list[Fighter]) -> Offer:
    """The object is always asked for, and needed where a bare emotion could be ambiguous."""
    sway = sway._replace(choices={**sway.choices, "about": []})
    if all(len({i.name for i in f.imbalances}) == len(f.imbalances) for f in targets):
        return sway
    command = sway.command.but(about="something")
    return sway._replace(command=command, unchosen=[*sway.unchosen, "about"])


def _skills(state: WolfState, me: Fighter) -> Iterator[Offer]:
    values = sets.usable(me)
    skills = [skill for skill in get_args(Skill) if not dramatic.forbidding(state, me, skill)]
    yield from offer(actions.SkillAction, "use a skill", "Skills", skill=skills, set=values)
    for skill in skills:
        plain = offer(actions.SkillAction, skill.title(), "Skills", skill=skill, set=values)
        yield from list(boosted(state, me, skill, plain))[1:]
    if "agility" not in skills:
        drag = offer(actions.Drag, "drag yourself", "Skills", set=values)
        yield from boosted(state, me, "power", drag)


def _holding(state: WolfState, me: Fighter) -> Iterator[Offer]:
    if len(me.held) < figures.focus(state.rules, me):
        for face in (value % sets.RANK for value in sets.sets_in(me.dice)):
            yield Offer(rolling.Hold(dice=(face or 10,)), label=f"hold a {face}", group="Focus")
        action = rolling.Hold(action="an action")
        yield Offer(action, label="hold an action", group="Focus", unchosen=["action"])
    for item in dict.fromkeys(me.held):
        what = {"action": item} if isinstance(item, str) else {"dice": (item or 10,)}
        yield from offer(rolling.Release, f"release {item}", "Focus", **what)
