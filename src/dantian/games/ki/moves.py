"""What comes next: who owes an answer or a post, and the moves to put before them."""

from collections.abc import Iterator

from dantian.games.ki.rules import (
    answers,
    attacks,
    aura,
    bouts,
    charging,
    figures,
    hiding,
    order,
    posts,
    power,
    technique_use,
)
from dantian.games.ki.state import Fighter, Incoming, KiState, KiView, who
from dantian.games.ki.techniques import HOSTILE, ON_ONESELF, Technique
from dantian.kit import Amount, Duty, Offer, Span, words


def duties(state: KiState) -> Iterator[Duty]:
    turns = [
        id_
        for b in state.board.bouts
        for id_ in (b.waiting[:1] if state.rules.turn_order == "fixed" else b.waiting)
    ]
    for fighter in [
        *(state.cast[id_] for id_ in turns),
        *(f for f in state.cast.values() if f.id not in turns),
    ]:
        if fighter.incoming:
            attack = fighter.incoming[0]
            more = f", and {len(fighter.incoming) - 1} more" if fighter.incoming[1:] else ""
            template = "{} must answer {} from {}{}."
            yield Duty(
                fighter.id,
                words(template, fighter, attack.notation, who(state, attack.attacker), more),
            )
        elif fighter.id in turns and fighter.standing:
            yield Duty(fighter.id, words("It is {}'s post.", fighter))
    if not turns and len(_ready_sides(state)) > 1:
        yield Duty(None, words("The GM can start a fight."))


def _ready_sides(state: KiState) -> set[str]:
    """The hidden do not count, or the prompt would tell of them."""
    present = (fighter for fighter in state.on_stage() if fighter.hidden != "everything")
    return {f.side for f in present if f.durability or not state.rules.wounds_carry_over}


def for_gm(view: KiView) -> Iterator[Offer]:
    bouts_running = view.state.board.bouts
    yield Offer(
        bouts.Fight(),
        label="restart the fight" if bouts_running else "start a fight",
        group="Fight",
    )
    for bout in bouts_running:
        name = view.name(bout.waiting[0])
        yield Offer(order.Skip(fighter=name), label=f"skip {name}", group="Fight")
        yield Offer(
            bouts.Forfeit(fighter=name),
            {"fighter": list(map(view.name, bout.order))},
            group="Fight",
        )
        yield Offer(bouts.Draw(fighter=name), label=f"draw bout {bout.number}", group="Fight")


def for_fighter(view: KiView, me: Fighter) -> Iterator[Offer]:
    others = _others(view.state, me)
    rivals = [f.name for f in sorted(others, key=lambda f: f.side == me.side) if f.standing]
    if me.incoming:
        yield from _answers(view, me, me.incoming[0])
    elif rivals:
        yield from _attacks(view, me, rivals)
    if not me.incoming:
        yield from _charging(me, rivals, others)
        yield from _power(view, me)
        for technique in technique_use.known_by(view.state, me):
            yield from _technique(me, technique, rivals, others)
        yield Offer(posts.Move(), group="Other")
        yield Offer(posts.Pass(), group="Other")
    if me.charge:
        yield Offer(charging.Drop(), group="Charge")
    if rivals:
        attackers = [
            view.name(a.attacker)
            for a in me.incoming
            if a.melee and view.name(a.attacker) in rivals
        ]
        named = tuple(dict.fromkeys(attackers)) or (rivals[0],)
        yield Offer(
            aura.Aura(targets=named), {} if me.incoming else {"targets": rivals}, group="Other"
        )
    if view.state.board.bout_of(me):
        yield Offer(bouts.Yield(), group="Other")


def _others(state: KiState, me: Fighter) -> list[Fighter]:
    """Those in the same bout, or like `me` in none."""
    bout = state.board.bout_of(me)
    return [f for f in state.on_stage() if f.id != me.id and state.board.bout_of(f) is bout]


def _answers(view: KiView, me: Fighter, attack: Incoming) -> Iterator[Offer]:
    rules = view.state.rules
    yield Offer(answers.Take(), group="Answer")
    if attack.damages:
        most = min(attack.amount, figures.left(rules, me))
        yield Offer(
            answers.Block(), {"amount": Span(min(most, figures.LEAST), most)}, group="Answer"
        )
        yield Offer(answers.Graze(), group="Answer")
    yield Offer(answers.Dodge(), group="Answer")
    if attack.pushes:
        most = aura.worst_collision(rules, attack)
        yield Offer(aura.Collide(amount=most), {"amount": Span(0, most)}, group="Answer")


def _attacks(view: KiView, me: Fighter, rivals: list[str]) -> Iterator[Offer]:
    left = figures.left(view.state.rules, me)
    most = min(left, me.stamina)
    amount = Amount(most) if 0 < most < left else None
    choices = {"target": rivals, "amount": Span(min(most, figures.LEAST), most)}
    for kind in (attacks.Punch, attacks.Kick, attacks.Strike, attacks.Blast, attacks.Stream):
        yield Offer(kind(target=rivals[0], amount=amount), choices, group="Attack")


def _targets(
    me: Fighter, technique: Technique | None, rivals: list[str], others: list[Fighter]
) -> list[str]:
    if technique is None or technique.kind in HOSTILE:
        return rivals
    if technique.kind in ON_ONESELF:
        return []
    friends = [f.name for f in sorted(others, key=lambda f: f.side != me.side)]
    return friends if technique.kind == "give" else [me.name, *friends]


def _charging(me: Fighter, rivals: list[str], others: list[Fighter]) -> Iterator[Offer]:
    if me.charge is None:
        yield Offer(charging.ChargeUp(attack="blast"), {"attack": attacks.BASIC}, group="Charge")
        return
    targets = _targets(me, me.charge.technique, rivals, others)
    yield Offer(charging.ChargeUp(), group="Charge")
    yield Offer(
        charging.Release(target=next(iter(targets), None)), {"target": targets}, group="Charge"
    )
    yield Offer(charging.Pause(), group="Charge")


def _power(view: KiView, me: Fighter) -> Iterator[Offer]:
    floor, now = power.lowest(view.state, me), figures.pl(me)
    half = max(floor, figures.rounded(now / 2))
    yield Offer(power.Lower(to=Amount(half)), {"to": Span(floor, max(floor, now))}, group="Power")
    most = min(power.most_recharge(view.state.rules, me), me.normal_pl - me.level)
    yield Offer(power.Recharge(), {"amount": Span(min(most, figures.LEAST), most)}, group="Power")
    if me.sensed is not None:
        yield Offer(hiding.Unmask(), group="Power")


def _technique(
    me: Fighter, technique: Technique, rivals: list[str], others: list[Fighter]
) -> Iterator[Offer]:
    targets, name = _targets(me, technique, rivals, others), technique.name
    use = charging.Use(technique=name, target=next(iter(targets), None))
    yield Offer(use, {"target": targets} if targets else {}, name, "Techniques", technique.note)
    if technique.rate is not None and me.charge is None:
        yield Offer(
            charging.ChargeUp(attack=name), {}, f"charge {name}", "Techniques", technique.note
        )
