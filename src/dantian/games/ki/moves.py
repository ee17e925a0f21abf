"""What comes next: who owes an answer or a post, and the moves to put before them."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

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
    at_once = 1 if state.rules.turn_order == "fixed" else None
    turns = {i: state.cast[i] for bout in state.board.bouts for i in bout.waiting[:at_once]}
    for fighter in {**turns, **state.cast}.values():
        if fighter.incoming:
            attack = fighter.incoming[0]
            more = f", and {len(fighter.incoming) - 1} more" if fighter.incoming[1:] else ""
            shown, attacker = hiding.notation(state, attack, fighter), who(state, attack.attacker)
            told = words("{} must answer {} from {}{}.", fighter, shown, attacker, more)
            yield Duty(fighter.id, told)
        elif fighter.id in turns and fighter.standing:
            yield Duty(fighter.id, words("It is {}'s post.", fighter))
    seen = (f for f in state.on_stage() if f.hidden != "everything")  # or the prompt would tell
    ready = (f.side for f in seen if f.durability or not state.rules.wounds_carry_over)
    if not turns and len(set(ready)) > 1:
        yield Duty(None, words("The GM can start a fight."))


def offers(view: KiView, sheet: Fighter | None) -> Iterator[Offer]:
    return _for_fighter(view, sheet) if sheet else _for_gm(view)


def _for_gm(view: KiView) -> Iterator[Offer]:
    running = view.state.board.bouts
    yield Offer(bouts.Fight(), {}, "restart the fight" if running else "start a fight", "Fight")
    for bout in running:
        name, names = view.name(bout.waiting[0]), list(map(view.name, bout.order))
        yield Offer(order.Skip(fighter=name), {}, f"skip {name}", "Fight")
        yield Offer(bouts.Forfeit(fighter=name), {"fighter": names}, group="Fight")
        yield Offer(bouts.Draw(fighter=name), {}, f"draw bout {bout.number}", "Fight")


def _for_fighter(view: KiView, me: Fighter) -> Iterator[Offer]:
    rivals = _targets(view.state, me, None)
    if me.incoming:
        yield from _answers(view, me, me.incoming[0])
    else:
        yield from _attacks(view, me, rivals) if rivals else ()
        yield from _charging(view, me)
        yield from _power(view, me)
        for technique in technique_use.known_by(view.state, me):
            yield from _technique(view, me, technique)
        yield Offer(posts.Move(), group="Other")
        yield Offer(posts.Pass(), group="Other")
    if me.charge:
        yield Offer(charging.Drop(), group="Charge")
    if rivals:
        close = {view.name(attack.attacker) for attack in me.incoming if attack.melee}
        burst = aura.Aura(targets=tuple(filter(close.__contains__, rivals)) or (rivals[0],))
        yield Offer(burst, {} if me.incoming else {"targets": rivals}, group="Other")
    if view.state.board.bout_of(me):
        yield Offer(bouts.Yield(), group="Other")


def _targets(state: KiState, me: Fighter, technique: Technique | None) -> list[str]:
    """Of those in the same bout, or like `me` in none: the likeliest first."""
    bout, kind = state.board.bout_of(me), technique.kind if technique else "attack"
    others = [f for f in state.on_stage() if f.id != me.id and state.board.bout_of(f) is bout]
    if kind in HOSTILE:
        return [f.name for f in sorted(others, key=lambda f: f.side == me.side) if f.standing]
    friends = [f.name for f in sorted(others, key=lambda f: f.side != me.side)]
    return [] if kind in ON_ONESELF else friends if kind == "give" else [me.name, *friends]


def _up_to(most: Fraction) -> Span:
    return Span(min(most, figures.LEAST), most)


def _answers(view: KiView, me: Fighter, attack: Incoming) -> Iterator[Offer]:
    rules = view.state.rules
    yield Offer(answers.Take(), group="Answer")
    if attack.damages:
        most = min(attack.amount, figures.left(rules, me))
        yield Offer(answers.Block(), {"amount": _up_to(most)}, group="Answer")
        yield Offer(answers.Graze(), group="Answer")
    yield Offer(answers.Dodge(), group="Answer")
    if attack.pushes:
        most = aura.worst_collision(rules, attack)
        yield Offer(aura.Collide(amount=most), {"amount": Span(0, most)}, group="Answer")


def _attacks(view: KiView, me: Fighter, rivals: list[str]) -> Iterator[Offer]:
    left = figures.left(view.state.rules, me)
    most = min(left, me.stamina)
    safe = min(most, hiding.spare(view.state.rules, me))
    if me.hidden != "nothing" and safe == left:
        safe = _round_figures(left)[0]
    amount = Amount(safe) if 0 < safe < left else None
    choices = {"target": rivals, "amount": _up_to(most)}
    for kind in (attacks.Punch, attacks.Kick, attacks.Strike, attacks.Blast, attacks.Stream):
        yield Offer(kind(target=rivals[0], amount=amount), choices, group="Attack")


def _charging(view: KiView, me: Fighter) -> Iterator[Offer]:
    if me.charge is None:
        yield Offer(charging.ChargeUp(attack="blast"), {"attack": attacks.BASIC}, group="Charge")
        return
    targets = _targets(view.state, me, me.charge.technique)
    yield Offer(charging.ChargeUp(), group="Charge")
    release = charging.Release(target=next(iter(targets), None))
    yield Offer(release, {"target": targets}, group="Charge")
    yield Offer(charging.Pause(), group="Charge")


def _power(view: KiView, me: Fighter) -> Iterator[Offer]:
    floor, now = power.lowest(view.state, me), figures.pl(me)
    half = max(floor, figures.rounded(now / 2))
    yield Offer(power.Lower(to=Amount(half)), {"to": Span(floor, max(floor, now))}, group="Power")
    most = min(power.most_recharge(view.state.rules, me), me.normal_pl - me.level)
    yield Offer(power.Recharge(), {"amount": _up_to(most)}, group="Power")
    if me.sensed is not None:
        yield Offer(hiding.Unmask(), group="Power")


def _technique(view: KiView, me: Fighter, technique: Technique) -> Iterator[Offer]:
    targets, name = _targets(view.state, me, technique), technique.name
    use = charging.Use(technique=name, target=next(iter(targets), None))
    choices: dict[str, list[str] | Span] = {"target": targets} if targets else {}
    if technique.kind == "hide":
        choices["sensed"] = span = Span(hiding.least_sensed(me, technique), figures.pl(me))
        use = use.but(sensed=min(_round_figures(span.low)[1], span.high))
    yield Offer(use, choices, name, "Techniques", technique.note)
    if technique.rate is not None and me.charge is None:
        yield Offer(
            charging.ChargeUp(attack=name), {}, f"charge {name}", "Techniques", technique.note
        )


def _round_figures(secret: int | Fraction) -> tuple[Fraction, Fraction]:
    """The round figures on either side of a secret, which tell little of it: 1,000 and 2,000."""
    unit = Fraction(10) ** (len(str(int(secret * 100) - 1)) - 3)
    return (ceil(secret / unit) - 1) * unit, (secret // unit + 1) * unit
