"""Answers: the defender says what becomes of each attack."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.rules import figures, hiding, hits, posts, technique_use
from dantian.games.ki.rules.attacks import worked_out
from dantian.games.ki.state import ZERO, Fighter, Incoming, KiAct
from dantian.kit import (
    Amount,
    Command,
    Help,
    Illegal,
    Mark,
    Quantity,
    Rule,
    Words,
    chance,
    figure,
    listed,
    percent,
    words,
)

TAKE = Rule(
    "ki.take",
    Mark.CONTEXT,
    "The victim calls the damage: `take` lets all of it land, and `graze` a part. Attacks are "
    "written `[[ 300 @ 500 ]]`, damage at speed.",
)
BLOCK = Rule(
    "ki.block",
    Mark.READING,
    "`block` absorbs an amount and uses that much of the post's budget, but no stamina. With no "
    "amount it absorbs all that it can. A disruption passes through its stated part of a block.",
)
DODGE = Rule(
    "ki.dodge",
    Mark.READING,
    "`dodge` avoids everything. It is movement, and uses as much budget as it avoids, or all that "
    "is left.",
)
GRAZE = Rule(
    "ki.graze",
    Mark.READING,
    "`graze` is a dodge that lets a part land: half (`graze`), unless a figure or a share of the "
    "attack is given.",
)
DOUBTFUL = Rule(
    "ki.doubtful-dodge",
    Mark.READING,
    "A dodge of a faster attack, or of more than the budget covers, stands but is flagged, and the "
    "GM can veto it. `dodging strict` refuses it. With `dodging rolled` every dodge works with "
    "chance own speed ÷ both speeds, and uses its budget either way. `dodge-limit` allows so many "
    "dodges and grazes a fight. `preset tournament` is strict, with a limit of 3.",
)


def waiting_attack(fighter: Fighter) -> Incoming:
    if not fighter.incoming:
        raise Illegal(posts.POST, "No attack waits on {}.", fighter).hint(
            "There is nothing to answer."
        )
    return fighter.incoming[0]


def answer(act: KiAct) -> Incoming:
    """Takes the oldest attack off the speaker's list."""
    attack = waiting_attack(act.me)
    act.change(act.me, incoming=act.me.incoming[1:])
    return attack


def _require_damage(attack: Incoming, verb: str) -> None:
    if not attack.damages:
        what = "The aura" if attack.pushes else attack.attack
        raise Illegal(
            BLOCK if verb == "block" else GRAZE, "{} deals no damage to {}.", what, verb
        ).hint("Say take, dodge or collide." if attack.pushes else "Say take or dodge.")


def _hit_in_full(act: KiAct, attack: Incoming) -> None:
    if attack.damages:
        hits.land(act, act.me, attack.amount)
    elif attack.pushes:
        act.say(TAKE, "It pushes {} back, and does no damage.", act.me)
    else:
        technique_use.suffer(act, attack)


class Take(Command):
    """Let the oldest waiting attack land."""

    verb = "take"
    example = "Mara: take; kick Ren"

    def decide(self, act: KiAct) -> None:
        attack = answer(act)
        act.say(TAKE, "{} takes {}.", act.me, attack.notation)
        _hit_in_full(act, attack)


class Block(Command):
    """Absorb the oldest waiting attack, or a part, out of your budget."""

    verb = "block"
    example = "Mara: block 200"
    amount: Annotated[
        Amount | None, Quantity(), Help("A figure or a share of PL; by default, all you can")
    ] = None

    def decide(self, act: KiAct) -> None:
        attack = answer(act)
        _require_damage(attack, "block")
        posts.require_standing(act)
        me = posts.note(act, "mixed", "block")
        left = figures.left(act.rules, me)
        most = min(left, attack.amount)
        effort = most if self.amount is None else worked_out(self.amount, figures.post_pl(me))
        if not left:
            raise posts.nothing_left(me).hint("Take it, or try a dodge.")
        if effort > left:
            raise posts.over_budget(act, effort).hint("Block {}.", figure(me, "budget", most))
        if effort > attack.amount or not effort:
            raise Illegal(
                BLOCK, "A block of {} does not fit an attack of {}.", effort, attack.amount
            ).hint("Block up to {}, or take it.", figure(me, "budget", most))
        pierce = attack.technique.pierce if attack.technique else None
        through = figures.part(pierce, effort) if pierce else ZERO
        lands = attack.amount - effort + through
        act.say(
            BLOCK, "{} blocks {} of {}; {} lands.", me, effort, attack.notation, lands or "nothing"
        )
        if pierce:
            act.say(
                BLOCK,
                "{} passes through {} of the block: {}.",
                attack.attack,
                percent(pierce),
                through,
            )
        hits.land(act, me, lands)
        posts.use_budget(act, effort)
        posts.say_what_is_left(act)


class Dodge(Command):
    """Avoid the oldest waiting attack, out of your budget."""

    verb = "dodge"
    example = "Mara: dodge; pass"

    def decide(self, act: KiAct) -> None:
        _evade(act, answer(act), ZERO)


class Graze(Command):
    """Dodge a part of the oldest waiting attack."""

    verb = "graze"
    example = "Mara: graze 100"
    amount: Annotated[Amount | None, Quantity(), Help("What lands; by default, half")] = None

    def decide(self, act: KiAct) -> None:
        attack = answer(act)
        _require_damage(attack, "graze")
        lands = worked_out(self.amount or Amount(act.rules.graze, share=True), attack.amount)
        if not 0 < lands < attack.amount:
            raise Illegal(
                GRAZE, "A graze lets a part of {} land, not {}.", attack.amount, lands
            ).hint("Give a figure in between, or say take or dodge.")
        _evade(act, attack, lands)


def dodge_chance(own: Fraction, attack: Fraction) -> Fraction:
    """Under `dodging rolled`."""
    return own / (own + attack) if attack else Fraction(1)


def _evade(act: KiAct, attack: Incoming, lands: Fraction) -> None:
    rules = act.rules
    posts.require_standing(act)
    me = posts.note(act, "mixed", "dodge")
    if rules.dodge_limit is not None and me.dodges >= rules.dodge_limit:
        raise Illegal(
            DOUBTFUL, "{} has used all {} dodges of this fight.", me, rules.dodge_limit
        ).hint("Block it, or take it.")
    hits.interrupt_recharge(act, act.change(me, dodges=me.dodges + 1))
    if attack.speed > hiding.apparent_speed(rules, act.me):
        hiding.show_true_power(act, act.me)
    me, avoided = act.me, attack.amount - lands
    left, speed = figures.left(rules, me), figures.speed(rules, me)
    doubts = _doubts(me, attack, avoided, left, speed)
    if doubts and rules.dodging == "strict":
        raise Illegal(DOUBTFUL, "Dodging is strict at this table, and {}.", doubts[0]).hint(
            "Block it, or take it."
        )

    own = figure(me, "speed", speed)
    if rules.dodging == "rolled" and not _roll_to_dodge(act, attack, speed):
        _hit_in_full(act, attack)
    elif lands:
        act.say(GRAZE, "{} is grazed by {}; {} lands.", me, attack.notation, lands)
        act.say(DODGE, "Own speed {}.", own)
        hits.land(act, me, lands)
    else:
        act.say(DODGE, "{} dodges {}.", me, attack.notation)
        act.say(DODGE, "Own speed {}.", own)
    posts.use_budget(act, min(avoided, left))
    posts.say_what_is_left(act)
    if doubts and rules.dodging == "flagged":
        act.flag(DOUBTFUL, "The GM may veto this: {}.", listed(doubts))


def _doubts(
    me: Fighter, attack: Incoming, avoided: Fraction, left: Fraction, speed: Fraction
) -> list[Words]:
    doubts = []
    if attack.speed > speed:
        doubts.append(
            words("the attack is faster ({} against {})", attack.speed, figure(me, "speed", speed))
        )
    if avoided > left:
        doubts.append(
            words(
                "{} is more than the {} of budget that was left",
                avoided,
                figure(me, "budget", left),
            )
        )
    return doubts


def _roll_to_dodge(act: KiAct, attack: Incoming, speed: Fraction) -> bool:
    me, odds = act.me, dodge_chance(speed, attack.speed)
    act.say(DOUBTFUL, "{} tries to dodge {}.", me, attack.notation)
    act.say(
        DOUBTFUL,
        "At speed {} the chance is {}.",
        figure(me, "speed", speed),
        figure(me, "speed", chance(odds)),
    )
    (face,) = act.roll(1, sides=odds.denominator)
    works = face <= odds.numerator
    act.say(DOUBTFUL, "The roll succeeds." if works else "The roll fails, and all of it lands.")
    return works
