"""What comes next: who owes an answer or a post, and the moves to put before them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from dantian.games.ki.rules import (
    answers,
    attacks,
    aura,
    bouts,
    challenges,
    charging,
    contests,
    effects,
    figures,
    hiding,
    order,
    posts,
    power,
    releasing,
    technique_use,
)
from dantian.games.ki.state import Fighter, Incoming, KiState, KiView, who
from dantian.games.ki.techniques import BASIC, FOR_ANOTHER, UNAIMED, Technique
from dantian.kit import Amount, Duty, Offer, Span, words


def duties(state: KiState) -> Iterator[Duty]:
    at_once = 1 if state.rules.turn_order == "fixed" else None
    posting = (bout for bout in state.board.bouts if contests.posts_left(state.rules, bout) != 0)
    turns = {id_: state.cast[id_] for bout in posting for id_ in bout.waiting[:at_once]}
    for fighter in {**turns, **state.cast}.values():
        if fighter.incoming:
            attack = fighter.incoming[0]
            more = f", and {len(fighter.incoming) - 1} more" if fighter.incoming[1:] else ""
            shown, attacker = hiding.notation(state, attack, fighter), who(state, attack.attacker)
            told = words("{} must answer {} from {}{}.", fighter, shown, attacker, more)
            yield Duty(fighter.id, told)
        elif fighter.id in turns and fighter.standing:
            yield Duty(fighter.id, words("It is {}'s post.", fighter))
    for challenger, target in challenges.open_challenges(state):
        yield Duty(target.id, words("{} can accept or decline {}'s challenge.", target, challenger))
    seen = (f for f in state.on_stage() if f.hidden != "everything")  # or the prompt would tell
    ready = (f.side for f in seen if f.durability or not state.rules.wounds_carry_over)
    if not state.board.bouts and len(set(ready)) > 1:
        yield Duty(None, words("The GM can start a fight."))


def offers(view: KiView, sheet: Fighter | None) -> Iterator[Offer]:
    return _for_fighter(view, sheet) if sheet else _for_gm(view)


def _asking(offer: Offer, field: str, choices: Sequence[str]) -> Offer:
    """The field was filled with the first choice. If there are more, a form must ask."""
    unchosen = (*offer.unchosen, field) if choices[1:] else offer.unchosen
    return offer._replace(choices={**offer.choices, field: choices}, unchosen=unchosen)


def _up_to(most: Fraction) -> Span:
    return Span(min(most, figures.LEAST), most)


def _for_gm(view: KiView) -> Iterator[Offer]:
    board, stage = view.state.board, [f for f in view.state.on_stage() if not f.fleeting]
    free = [fighter for fighter in stage if not board.bout_of(fighter)]
    if not board.bouts:
        yield Offer(bouts.Fight(), {}, "start a fight", "Fight", "Among everyone")
    if stage[2:]:
        pool = free if len(bouts.sides(free)) > 1 else stage
        pair = tuple({fighter.side: fighter.name for fighter in pool}.values())[:2]
        label = "start another bout" if board.bouts else "start a bout"
        yield Offer(bouts.Fight(fighters=pair), {}, label, "Fight", "Among some", ["fighters"])
    for bout in board.bouts:
        name, names = view.name(bout.waiting[0]), list(map(view.name, bout.order))
        which = f"bout {bout.number}"
        yield Offer(order.Skip(fighter=name), {}, f"skip {name}", "Fight")
        if free:
            add = bouts.Add(fighter=free[0].name, with_=name if board.bouts[1:] else None)
            offer = Offer(add, {}, f"add to {which}", "Fight")
            yield _asking(offer, "fighter", [fighter.name for fighter in free])
        label = f"forfeit in {which}" if board.bouts[1:] else "forfeit"
        yield _asking(Offer(bouts.Forfeit(fighter=name), {}, label, "Fight"), "fighter", names)
        yield Offer(bouts.Draw(fighter=name), {}, f"draw {which}", "Fight")
    if board.bouts:
        wiped = "all running bouts" if board.bouts[1:] else "the running bout"
        yield Offer(bouts.Fight(), {}, "restart the fight", "Fight", f"Wipes {wiped}")


def _for_fighter(view: KiView, me: Fighter) -> Iterator[Offer]:
    rivals = _targets(view.state, me, None)
    yield from _challenges(view, me)
    if me.incoming:
        yield from _answers(view, me, me.incoming[0])
    elif rivals:
        yield from _attacks(view, me, rivals)
    yield from _charging(view, me)
    if not me.incoming:
        yield from _power(view, me)
        for technique in technique_use.known_by(view.state, me):
            yield from _technique(view, me, technique)
        yield Offer(posts.Move(), group="Other")
        yield Offer(posts.Pass(), group="Other")
    if rivals:
        yield _aura(view, me, rivals)
    yield from _repertoire(view.state, me)
    if view.state.board.bout_of(me):
        yield Offer(bouts.Yield(), group="Other")


def _challenges(view: KiView, me: Fighter) -> Iterator[Offer]:
    state = view.state
    if me.incoming or not challenges.is_free(state, me):
        return
    for challenger, target in challenges.open_challenges(state):
        if target.id == me.id:
            name = challenger.name
            yield Offer(
                challenges.Accept(rival=name),
                {"rival": [name]},
                f"accept {name}'s challenge",
                "Bout",
            )
            yield Offer(
                challenges.Decline(rival=name),
                {"rival": [name]},
                f"decline {name}'s challenge",
                "Bout",
            )
        elif challenger.id == me.id:
            decline = challenges.Decline(rival=target.name)
            yield Offer(decline, {"rival": [target.name]}, "take back your challenge", "Bout")
    rivals = [
        f.name
        for f in state.on_stage()
        if challenges.is_free(state, f) and not f.incoming and f.side != me.side
        if view.seat.role == "gm" or not view.seat.plays(f)
    ]
    if rivals:
        offer = Offer(challenges.Challenge(rival=rivals[0]), {}, "", "Bout", "It needs no GM")
        yield _asking(offer, "rival", rivals)


def _targets(state: KiState, me: Fighter, technique: Technique | None) -> list[str]:
    """Of those in the same bout, or like `me` in none: the likeliest first."""
    bout, kind = state.board.bout_of(me), technique.kind if technique else "attack"
    others = [f for f in state.on_stage() if f.id != me.id and state.board.bout_of(f) is bout]
    if technique is None or technique.hostile or kind == "scan":
        return [f.name for f in sorted(others, key=lambda f: f.side == me.side) if f.standing]
    friends = [f.name for f in sorted(others, key=lambda f: f.side != me.side)]
    return [] if kind in UNAIMED else friends if kind in FOR_ANOTHER else [me.name, *friends]


def _aimed(state: KiState, me: Fighter, technique: Technique | None, offer: Offer) -> Offer:
    if not (targets := _targets(state, me, technique)):
        return offer
    others = {"others": targets} if technique and technique.area and targets[1:] else {}
    aimed = offer._replace(
        command=offer.command.but(target=targets[0]), choices={**offer.choices, **others}
    )
    return _asking(aimed, "target", targets)


def _answers(view: KiView, me: Fighter, attack: Incoming) -> Iterator[Offer]:
    rules = view.state.rules
    yield Offer(answers.Take(), group="Answer")
    if attack.damages:
        most, safe = answers.most_block(rules, me, attack), hiding.spare(rules, me)
        block = answers.Block(amount=Amount(safe) if 0 < safe < most else None)
        yield _minding_secrecy(Offer(block, {"amount": _up_to(most)}, group="Answer"), me, safe)
        yield Offer(answers.Graze(), group="Answer")
    yield Offer(answers.Dodge(), group="Answer")
    if attack.pushes:
        most = aura.worst_collision(rules, attack)
        choices = {"amount": Span(0, most)}
        yield Offer(aura.Collide(amount=most), choices, group="Answer", unchosen=["amount"])


def _attacks(view: KiView, me: Fighter, rivals: list[str]) -> Iterator[Offer]:
    left = figures.left(view.state.rules, me)
    most = figures.payable(left, figures.cost_share(me), me.stamina)
    safe = min(most, spare := hiding.spare(view.state.rules, me))
    if me.hidden != "nothing" and safe == left:
        safe = _round_figures(left)[0]
    amount = Amount(safe) if 0 < safe < left else None
    for kind in (attacks.Punch, attacks.Kick, attacks.Strike, attacks.Blast, attacks.Stream):
        offer = Offer(kind(target=rivals[0], amount=amount), {"amount": _up_to(most)}, "", "Attack")
        yield _asking(_minding_secrecy(offer, me, spare), "target", rivals)


def _minding_secrecy(offer: Offer, me: Fighter, spare: Fraction) -> Offer:
    """With no safe amount to start at, the form asks for one."""
    if me.sensed is None or spare > 0:
        return offer
    return offer._replace(note="It shows your true power", unchosen=("amount",))


def _aura(view: KiView, me: Fighter, rivals: list[str]) -> Offer:
    """It names those whose blows wait, and then whatever else waits has to be taken."""
    warded = [view.name(a.attacker) for a in me.incoming if a.melee]
    warded = [name for name in warded if name in rivals]
    rest = len(warded) < len(me.incoming)
    command = aura.Aura(targets=tuple(dict.fromkeys(warded or rivals[:1])), then_take=rest)
    offer = Offer(command, group="Other", note="Then take the rest" if rest else "")
    return offer if warded else _asking(offer, "targets", rivals)


def _charging(view: KiView, me: Fighter) -> Iterator[Offer]:
    if me.charge is None:
        if not me.incoming:
            yield _asking(Offer(charging.ChargeUp(attack="blast"), group="Charge"), "attack", BASIC)
        return
    then_take = bool(me.incoming)
    note = "Before you take the hit" if then_take else ""
    release = Offer(releasing.Release(then_take=then_take), group="Charge", note=note)
    if not me.incoming:
        yield Offer(charging.ChargeUp(), group="Charge")
    yield _aimed(view.state, me, me.charge.technique, release)
    if not me.incoming:
        yield Offer(charging.Pause(), group="Charge")
    yield Offer(charging.Drop(), group="Charge")


def _power(view: KiView, me: Fighter) -> Iterator[Offer]:
    floor, now = power.lowest(view.state, me), figures.pl(me)
    half = power.Lower(to=Amount(max(floor, figures.rounded(now / 2))))
    yield Offer(half, {"to": Span(floor, max(floor, now))}, group="Power", unchosen=["to"])
    most = min(power.most_recharge(view.state.rules, me), me.normal_pl - me.level)
    yield Offer(power.Recharge(), {"amount": _up_to(most)}, group="Power")
    if me.sensed is not None:
        yield Offer(hiding.Unmask(), group="Power")


def _technique(view: KiView, me: Fighter, technique: Technique) -> Iterator[Offer]:
    name = technique.name
    use = Offer(
        releasing.Use(technique=name), {"technique": [name]}, name, "Techniques", technique.note
    )
    if technique.kind == "hide":
        span = Span(hiding.least_sensed(me, technique), figures.pl(me))
        safe = min(_round_figures(span.low)[1], span.high)
        use = use._replace(
            command=use.command.but(sensed=safe), choices={**use.choices, "sensed": span}
        )
    yield _aimed(view.state, me, technique, use)
    if technique.rate is not None and me.charge is None:
        charge = charging.ChargeUp(attack=name)
        yield Offer(charge, {"attack": [name]}, f"charge {name}", "Techniques", technique.note)


def _repertoire(state: KiState, me: Fighter) -> Iterator[Offer]:
    for name, upkeep in effects.kept_by(state, me).items():
        if upkeep:
            yield Offer(
                technique_use.End(technique=name), {"technique": [name]}, f"end {name}", "Other"
            )
    known = technique_use.known_by(state, me)
    if names := [t.name for t in Technique.shelf(state).values() if t not in known]:
        learn = Offer(technique_use.Learn(techniques=(names[0],)), group="Other")
        yield _asking(learn, "techniques", names)


def _round_figures(secret: int | Fraction) -> tuple[Fraction, Fraction]:
    """The round figures on either side of a secret, which tell little of it: 1,000 and 2,000."""
    unit = Fraction(10) ** (len(str(int(secret * 100) - 1)) - 3)
    return (ceil(secret / unit) - 1) * unit, (secret // unit + 1) * unit
