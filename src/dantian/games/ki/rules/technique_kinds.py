"""What techniques do: each kind, and the parts that ride on an attack."""

from fractions import Fraction

from dantian.games.ki.rules import barriers, effects, figures, hiding, hits, summons
from dantian.games.ki.state import Fighter, Incoming, KiAct
from dantian.games.ki.techniques import Technique
from dantian.kit import Mark, Rule, Whispered, counted, figure, limits, shown

RESTORING = Rule(
    "ki.restoring",
    Mark.READING,
    "Healing restores durability, and giving and draining move stamina, never above a fighter's "
    "full figure. Either can bring a fallen fighter back into a bout that is still running.",
)
RIDERS = Rule(
    "ki.riders",
    Mark.READING,
    "If any of an attack lands, its `weaken` makes the victim's `figure` that much worse, for its "
    "`posts`, and its `drain` moves that much of their stamina to the attacker. Each target of an "
    "area gets these and a burn in full.",
)
SCAN = Rule(
    "ki.scan",
    Mark.READING,
    "A scan tells its user's seat alone a hidden PL that its power reaches, or that the PL is "
    "beyond it. It needs no answer, and a preview does not tell what it finds.",
)
BLIND = Rule(
    "ki.blind",
    Mark.READING,
    "A fighter who takes a blinding can neither dodge nor graze while it lasts. Its power is the "
    "budget that dodging it uses.",
)


def work(act: KiAct, technique: Technique, target: Fighter, amount: Fraction) -> None:
    """A technique of the speaker's that needs no answer takes effect."""
    me, level, target = act.me, figures.pl(act.me), act.state.cast[target.id]
    match technique.kind:
        case "heal" | "give":
            restore(act, target, "durability" if technique.kind == "heal" else "stamina", amount)
        case "suppress":
            floor = max(figures.LEAST, figures.part(technique.power, me.normal_pl))
            act.change(me, level=min(me.level, floor))
            figures.say_changes(act, figures.EFFECTIVE_PL, me)
        case "mode":
            effects.begin(act, me, me.id, technique, "mode", technique.power, level)
        case "hide":
            effects.begin(act, me, me.id, technique, "hiding", technique.power, level)
        case "barrier":
            effects.begin(act, target, me.id, technique, "barrier", amount, level)
            total = figure(target, "barrier", barriers.strength(act.state.cast[target.id]))
            act.say(barriers.BARRIER, "{} has a barrier of {}.", target, total)
        case "summon":
            summons.summon(act, technique, min(amount, Fraction(limits.AMOUNT)))
        case "scan":
            _scan(act, target, amount)
        case _:
            _shift(act, target, me.id, technique, min(amount, Fraction(limits.AMOUNT)), level)


def suffer(act: KiAct, attack: Incoming) -> None:
    """The speaker takes a technique that deals no damage."""
    technique, me = attack.technique, act.me
    assert technique is not None
    if technique.kind == "drain":
        _drain(act, attack, attack.amount)
    elif not _can_keep_up(act, attack):
        return
    elif technique.kind == "blind":
        act.flag(BLIND, "{} is blinded, and can neither dodge nor graze.", me)
        effects.begin(act, me, attack.attacker, technique, "blind", attack.amount, attack.pl)
    else:
        _shift(act, me, attack.attacker, technique, attack.amount, attack.pl)


def hit(act: KiAct, attack: Incoming, damage: Fraction) -> None:
    """So much of an attack reaches the speaker. If any of it lands, so does what rides on it."""
    technique = attack.technique
    if not hits.land(act, act.me, damage, attack.pierce) or technique is None:
        return
    if technique.burn and act.board.bout_of(act.me):
        me, burn = act.me, figures.part(technique.burn, attack.pl)
        effects.begin(act, me, me.id, technique, "burn", burn, attack.pl)
        length = counted(technique.posts or 0, "post")
        act.gist("{} catches fire.", figure(me, "effects", me.name))
        act.say(
            hits.BURN,
            "{} will burn for {} a post, for {}.",
            me,
            figure(me, "effects", burn),
            length,
        )
    if technique.weaken and _can_keep_up(act, attack):
        act.say(RIDERS, "It weakens {}.", figure(act.me, "effects", act.me.name))
        amount = figures.part(technique.weaken, attack.pl)
        _shift(act, act.me, attack.attacker, technique, amount, attack.pl)
    if technique.drain:
        act.say(RIDERS, "It drains {}.", figure(act.me, "stamina", act.me.name))
        _drain(act, attack, figures.part(technique.drain, attack.pl))


def restore(act: KiAct, fighter: Fighter, pool: str, amount: Fraction) -> None:
    fighter = act.state.cast[fighter.id]
    now = getattr(fighter, pool)
    after = max(now, min(figures.full(act.rules, fighter, pool), now + amount))
    act.change(fighter, **{pool: after})
    act.say(RESTORING, "{}'s {} {} → {}.", fighter, pool, figure(fighter, pool, now), after)


def _shift(
    act: KiAct, bearer: Fighter, owner: str, technique: Technique, amount: Fraction, level: Fraction
) -> None:
    assert technique.figure is not None
    is_cost = technique.figure == "cost"
    if is_cost and level:
        amount = figures.part(100 / level, amount) / 100
    rises = is_cost if technique.weaken else technique.kind == "raise"
    effects.begin(
        act, bearer, owner, technique, technique.figure, amount if rises else -amount, level
    )


def _attacker(act: KiAct, attack: Incoming) -> Fighter | None:
    attacker = act.state.cast.get(attack.attacker)
    return attacker if attacker and attacker.standing and not attacker.benched else None


def _can_keep_up(act: KiAct, attack: Incoming) -> bool:
    owner = _attacker(act, attack)
    if owner and act.board.bout_of(owner) == act.board.bout_of(act.me):
        return True
    act.say(effects.EFFECTS, "With its owner gone, {} has no hold on {}.", attack.attack, act.me)
    return False


def _drain(act: KiAct, attack: Incoming, amount: Fraction) -> None:
    taken = min(amount, act.me.stamina)
    act.adjust(RESTORING, act.me, "stamina", act.me.stamina - taken)
    if taken < amount:  # what the drainer gains now tells how much there was
        hiding.show_true_power(act, act.me)
    if attacker := _attacker(act, attack):
        restore(act, attacker, "stamina", taken)


def _scan(act: KiAct, target: Fighter, reach: Fraction) -> None:
    me, level = act.me, figures.pl(target)
    if act.previewing:
        act.say(SCAN, "It finds a PL of up to {}.", figure(me, "pl", reach))
    else:
        found = shown(level) if level <= reach else f"beyond {shown(reach)}"
        told = f"{me.name} senses that {target.name}'s true PL is {found}."
        act.paragraph()
        act.whisper(SCAN, Whispered(characters=(me.id,)), told)
