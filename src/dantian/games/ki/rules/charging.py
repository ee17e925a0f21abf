"""Charging: building an attack or a technique over several posts, and releasing it."""

from typing import Annotated

from dantian.games.ki.rules import figures, hits, posts, technique_use
from dantian.games.ki.state import ZERO, Charge, Deed, Fighter, KiAct
from dantian.games.ki.techniques import BASIC
from dantian.kit import (
    Command,
    Illegal,
    Mark,
    Phrase,
    Rule,
    figure,
    key,
)

CHARGING = Rule(
    "ki.charge",
    Mark.TEXT,
    "A whole post of charging gives 30% of PL, and each further one adds 10%, up to 70% for a "
    "basic attack (`natural-charge`, `charge-rate`, `charge-cap`). Speed does not change, and "
    "only whole posts count.",
)
RELEASE = Rule(
    "ki.release",
    Mark.TEXT,
    "A charge can be released at any time, as the attack that was first named. That takes no time, "
    "so `charge; release Mara` is one post.",
)
DROPPING = Rule(
    "ki.drop",
    Mark.READING,
    "At its cap, `charge` holds a charge there. `drop` is free and frees the rest of the post, "
    "answers included, so a charging fighter can only `take` an attack, or drop first.",
)
PAUSE = Rule(
    "ki.pause",
    Mark.TEXT,
    "`pause` takes a whole post and adds nothing. The paused charge can be released in any later "
    "post, and no second charge follows a pause.",
)
SECOND_CHARGE = Rule(
    "ki.second-charge",
    Mark.READING,
    "The ban on a second charge lasts while the paused one is held (`second-charge never`: for the "
    "rest of the fight). Meanwhile the fighter acts freely, and the charge keeps its amount.",
)


def whole_post(act: KiAct, deed: Deed) -> Fighter:
    me = posts.act_with(act, deed)
    if me.post.did != (deed,):
        why = "{} takes a whole post, and this one is used."
        raise Illegal(CHARGING, why, deed.capitalize()).hint("Do it in the next post.")
    return me


def held(act: KiAct) -> Charge:
    if act.me.charge is None:
        _refuse_if_just_broken(act)
        raise Illegal(CHARGING, "{} holds no charge.", act.me).hint("Start one with: charge blast")
    return act.me.charge


def _refuse_if_just_broken(act: KiAct) -> None:
    if any((s.rule, s.speaker) == (hits.CHARGE_BROKEN.id, act.speaker) for s in act.steps):
        refusal = Illegal(hits.CHARGE_BROKEN, "That hit has just broken {}'s charge.", act.me)
        raise refusal.hint("Put the release before the take, or start a new charge by its name.")


class ChargeUp(Command):
    """Spend the whole post building up an attack or a technique."""

    verb = "charge"
    example = "Ren: charge blast"
    attack: Annotated[str | None, Phrase("attack", expects="an attack or a technique")] = None

    def decide(self, act: KiAct) -> None:
        me = whole_post(act, Deed.CHARGE)
        posts.require_bout(act)
        charge = self._same(me, me.charge) if me.charge else self._new(act)
        terms = act.rules, charge.technique, figures.pl(me)
        amount = next(figures.charges(*terms, charge.amount if me.charge else None), charge.amount)
        act.change(me, charge=charge.but(amount=amount))
        now, most = figure(me, "charge", amount), figures.charge_cap(*terms)
        act.gist("{} charges {} to {}.", me, charge.called, now)
        if not me.charge:
            act.say(CHARGING, "{} starts charging {}.", me, charge.called)
            act.say(CHARGING, "Charge {}, of at most {}.", now, most)
            return
        act.say(CHARGING, "{} keeps charging.", me)
        if amount == charge.amount:
            act.say(DROPPING, "It holds at its cap of {}.", now)
        else:
            act.say(CHARGING, "Charge {} → {}, of at most {}.", charge.amount, now, most)

    def _new(self, act: KiAct) -> Charge:
        if act.me.has_paused and act.rules.second_charge == "never":
            why = "{} has paused a charge in this fight."
            raise Illegal(SECOND_CHARGE, why, act.me).hint("Use plain attacks.")
        if self.attack is None:
            _refuse_if_just_broken(act)
            why = "{} must name what to charge."
            raise Illegal(CHARGING, why, act.me).hint("For example: charge blast")
        # An older campaign may hold a technique with the name of a plain attack.
        if key(self.attack) in set(BASIC).difference(map(key, act.me.techniques)):
            return Charge(attack=key(self.attack), amount=ZERO)
        technique = technique_use.require_usable(act, self.attack)
        name = technique.name
        if technique.rate is None:
            raise Illegal(CHARGING, "{} cannot be charged.", name).hint("Say: use {}", name)
        return Charge(attack=name, amount=ZERO, technique=technique)

    def _same(self, me: Fighter, charge: Charge) -> Charge:
        if charge.paused:
            raise Illegal(PAUSE, "{} holds a paused charge.", me).hint("Release or drop it first.")
        if self.attack is not None and key(self.attack) != key(charge.attack):
            refusal = Illegal(RELEASE, "{} is charging {}.", me, charge.called)
            raise refusal.hint("Go on with it, or drop it first.")
        return charge


class Pause(Command):
    """Spend the whole post setting your charge aside, safe from hits."""

    verb = "pause"

    def decide(self, act: KiAct) -> None:
        charge = held(act)
        if charge.paused:
            raise Illegal(PAUSE, "{}'s charge is already paused.", act.me).hint(
                "Release it, or fight on."
            )
        me = whole_post(act, Deed.PAUSE)
        act.change(me, charge=charge.but(paused=True), has_paused=True)
        act.say(PAUSE, "{} pauses the charge.", me)
        act.say(SECOND_CHARGE, "It keeps its {}.", figure(me, "charge", charge.amount))


class Drop(Command):
    """Give up your charge. It is free, and frees the rest of your post."""

    verb = "drop"

    def decide(self, act: KiAct) -> None:
        held(act)
        act.say(DROPPING, "{} drops the charge, at no cost.", act.change(act.me, charge=None))
