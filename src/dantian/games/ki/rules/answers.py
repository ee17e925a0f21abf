"""Answers: the defender says what becomes of each attack."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import (
    attacks,
    budget,
    contests,
    figures,
    hiding,
    hits,
    posts,
    technique_kinds,
)
from dantian.games.ki.state import ZERO, Deed, Fighter, Incoming, KiAct
from dantian.kit import (
    Amount,
    Command,
    Flag,
    Help,
    Illegal,
    Mark,
    NothingToDo,
    Quantity,
    Refusal,
    Rule,
    Words,
    chance,
    figure,
    listed,
    openly,
    percent,
    shown,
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
    "`block` absorbs an amount and uses that much of the post's budget, but by default no stamina. "
    "With no amount it absorbs all that it can. A technique's `pierce` is the part that it passes.",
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


ThenTake = Annotated[bool, Flag(), Help("Then take each attack that still waits")]


def notation(act: KiAct, attack: Incoming) -> Callable[[], Words]:
    """Worded only if it is read, which a search never does."""
    return partial(hiding.notation, act.state, attack, act.me)


def answer(act: KiAct) -> Incoming:
    """Takes the oldest attack off the speaker's list."""
    me = act.me
    if not me.incoming:
        raise NothingToDo(posts.POST, "No attack waits on {}.", me).hint(
            "There is nothing to answer."
        )
    act.change(me, incoming=me.incoming[1:])
    return me.incoming[0]


def _damaging(act: KiAct, rule: Rule, verb: str) -> Incoming:
    attack = answer(act)
    if not attack.damages:
        what = "The aura" if attack.pushes else attack.attack
        raise Illegal(rule, "{} deals no damage to {}.", what, verb).hint("Say {}.", attack.answers)
    return attack


def _hit_in_full(act: KiAct, attack: Incoming) -> None:
    if attack.damages:
        act.gist("{} takes {}.", act.me, openly(attack.amount))
        technique_kinds.hit(act, attack, attack.amount)
    elif attack.pushes:
        act.gist("{} is pushed back.", act.me)
        act.say(TAKE, "It pushes {} back, and does no damage.", act.me)
    else:
        act.gist("{} takes {}.", act.me, attack.attack)
        technique_kinds.suffer(act, attack)


class Take(Command):
    """Let the oldest waiting attack land."""

    verb = "take"
    example = "Mara: take; kick Ren"

    def decide(self, act: KiAct) -> None:
        attack = answer(act)
        act.say(TAKE, "{} takes {}.", act.me, notation(act, attack))
        _hit_in_full(act, attack)


def take_all(act: KiAct) -> None:
    while act.me.incoming:
        act.run(Take(), act.me)


def most_block(rules: KiRules, fighter: Fighter, attack: Incoming) -> Fraction:
    most = min(figures.left(rules, fighter), attack.amount)
    return figures.payable(most, rules.block_cost, fighter.stamina)


class Block(Command):
    """Absorb the oldest waiting attack, or a part, out of your budget."""

    verb = "block"
    example = "Mara: block 200"
    amount: budget.Asked = None

    def decide(self, act: KiAct) -> None:
        attack = _damaging(act, BLOCK, "block")
        me = posts.answer_with(act, Deed.BLOCK)
        effort, left = budget.asked(act, self.amount, "Take it, or try a dodge.")
        most = most_block(act.rules, me, attack)
        if attack.amount and not most:
            raise Illegal(contests.BLOCK_COST, "{} has no stamina to block with.", me).hint(
                "Take it."
            )
        effort = effort if self.amount else most
        if effort > left:
            raise budget.exceeded(act, effort, left).hint("Block {}.", most)
        if not 0 < effort <= attack.amount:
            why = "A block of {} does not fit an attack of {}."
            raise Illegal(BLOCK, why, effort, attack.amount).hint(
                "Block up to {}, or take it.", most
            )
        pierce, cost = attack.pierce, figures.part(act.rules.block_cost, effort)
        through = figures.part(pierce, effort) if pierce else ZERO
        lands = attack.amount - effort + through
        held = figure(me, "budget", effort, otherwise="?")
        rest = figure(me, "durability", lands or "nothing", otherwise="?")
        act.say(BLOCK, "{} blocks {} of {}; {} lands.", me, held, notation(act, attack), rest)
        outcome = f"; {shown(lands)} lands" if lands else " it all"
        act.gist("{} blocks{}.", me, figure(me, "durability", outcome, otherwise=""))
        if pierce:
            told = "{} passes through {} of the block: {}."
            act.say(BLOCK, told, attack.attack, percent(pierce), figure(me, "budget", through))
        attacks.pay(act, cost, "Block less, or take it.", contests.BLOCK_COST)
        technique_kinds.hit(act, attack, lands)
        budget.spend(act, effort)
        budget.say_what_is_left(act)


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
        attack = _damaging(act, GRAZE, "graze")
        lands = figures.worked_out(
            self.amount or Amount(act.rules.graze, share=True), attack.amount
        )
        if not 0 < lands < attack.amount:
            raise Illegal(
                GRAZE, "A graze lets a part of {} land, not {}.", attack.amount, lands
            ).hint("Give a figure in between, or say take or dodge.")
        _evade(act, attack, lands)


def dodges_left(rules: KiRules, fighter: Fighter) -> int | None:
    return None if rules.dodge_limit is None else max(0, rules.dodge_limit - fighter.dodges)


def bar_to_dodging(rules: KiRules, fighter: Fighter) -> Refusal | None:
    if any(effect.figure == "blind" for effect in fighter.effects):
        return Illegal(technique_kinds.BLIND, "{} is blinded.", fighter)
    if dodges_left(rules, fighter) == 0:
        why = "{} has used all {} dodges of this fight."
        return Illegal(DOUBTFUL, why, fighter, rules.dodge_limit or 0)
    return None


def dodge_chance(own: Fraction, attack: Fraction) -> Fraction:
    """Under `dodging rolled`."""
    return own / (own + attack) if attack else Fraction(1)


def _evade(act: KiAct, attack: Incoming, lands: Fraction) -> None:
    rules, me, way_out = act.rules, posts.answer_with(act, Deed.DODGE), "Block it, or take it."
    if bar := bar_to_dodging(rules, me):
        raise bar.hint(way_out)
    hits.interrupt_recharge(act, act.change(me, dodges=me.dodges + 1))
    if attack.speed > hiding.apparent_speed(rules, act.me):
        hiding.show_true_power(act, act.me)
    me, avoided = act.me, attack.amount - lands
    left, speed = figures.left(rules, me), figures.speed(rules, me)
    own, doubts = figure(me, "speed", speed), []
    if attack.speed > speed:
        theirs = hiding.speed_of(act.state, attack, "?")
        doubts.append(words("the attack is faster ({} against {})", theirs, own))
    if avoided > left:
        had = figure(me, "budget", left)
        doubts.append(words("{} is more than the {} of budget that was left", openly(avoided), had))
    if doubts and rules.dodging == "strict":
        raise Illegal(DOUBTFUL, "Dodging is strict at this table, and {}.", doubts[0]).hint(way_out)

    if rules.dodging == "rolled" and not _roll_to_dodge(act, attack, speed):
        act.gist("{} fails to dodge.", me)
        _hit_in_full(act, attack)
    else:
        if lands:
            act.say(
                GRAZE, "{} is grazed by {}; {} lands.", me, notation(act, attack), openly(lands)
            )
            act.gist("{} is grazed for {}.", me, openly(lands))
        else:
            act.say(DODGE, "{} dodges {}.", me, notation(act, attack))
            act.gist("{} dodges.", me)
        act.say(DODGE, "Own speed {}.", own)
        technique_kinds.hit(act, attack, lands)
    budget.spend(act, min(avoided, left))
    budget.say_what_is_left(act)
    if doubts and rules.dodging == "flagged":
        act.flag(DOUBTFUL, "The GM may veto this: {}.", listed(doubts))


def _roll_to_dodge(act: KiAct, attack: Incoming, speed: Fraction) -> bool:
    me, odds = act.me, dodge_chance(speed, attack.speed)
    act.say(DOUBTFUL, "{} tries to dodge {}.", me, notation(act, attack))
    speeds = figure(me, "speed", speed), hiding.speed_of(act.state, attack)
    act.say(DOUBTFUL, "At speed {} against {} the chance is {}.", *speeds, chance(odds))
    (face,) = act.roll(1, sides=odds.denominator)
    works = face <= odds.numerator
    act.say(DOUBTFUL, "The roll succeeds." if works else "The roll fails, and all of it lands.")
    return works
