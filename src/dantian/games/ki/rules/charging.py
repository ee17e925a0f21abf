"""Charging: building an attack or a technique over several posts, and releasing it."""

from typing import Annotated

from dantian.games.ki.rules import attacks, figures, hiding, posts, technique_use
from dantian.games.ki.state import ZERO, Charge, Deed, Fighter, Incoming, KiAct
from dantian.games.ki.techniques import HOSTILE
from dantian.kit import (
    Character,
    Command,
    Exact,
    Help,
    Illegal,
    Labelled,
    Mark,
    Number,
    Phrase,
    Rule,
    figure,
    key,
    words,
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
    "The release is the attack that was first named. It takes no time, so `charge; release Mara` "
    "is one post.",
)
DROPPING = Rule(
    "ki.drop",
    Mark.READING,
    "At its cap, `charge` holds a charge there. `drop` is free and frees the rest of the post, "
    "answers included, so a charging fighter can only `take` an attack, or drop first.",
)
RELEASE_COST = Rule(
    "ki.release-cost",
    Mark.READING,
    "Stamina is paid at release; a lost or dropped charge costs none. A release is in the charging "
    "bracket, and shares its post with no other attack.",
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
LEAST_CHARGE = Rule(
    "ki.least-charge", Mark.TEXT, "A technique may need a least charge before its release."
)


_Target = Annotated[str | None, Character(after=("on", "at"))]


def _whole_post(act: KiAct, deed: Deed) -> Fighter:
    me = posts.act_with(act, deed)
    if me.post.did != (deed,):
        why = "{} takes a whole post, and this one is used."
        raise Illegal(CHARGING, why, deed.capitalize()).hint("Do it in the next post.")
    return me


def _held(fighter: Fighter) -> Charge:
    if fighter.charge is None:
        raise Illegal(CHARGING, "{} holds no charge.", fighter).hint("Start one with: charge blast")
    return fighter.charge


class ChargeUp(Command):
    """Spend the whole post building up an attack or a technique."""

    verb = "charge"
    example = "Ren: charge blast"
    attack: Annotated[str | None, Phrase("attack", expects="an attack or a technique")] = None

    def decide(self, act: KiAct) -> None:
        me = _whole_post(act, Deed.CHARGE)
        posts.require_bout(act)
        charge = self._same(me, me.charge) if me.charge else self._new(act)
        terms = act.rules, charge.technique, figures.pl(me)
        amount = next(figures.charges(*terms, charge.amount if me.charge else None), charge.amount)
        act.change(me, charge=charge.but(amount=amount))
        now, most = figure(me, "charge", amount), figures.charge_cap(*terms)
        if not me.charge:
            act.say(CHARGING, "{} starts charging {}.", me, _called(charge))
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
            why = "{} must name what to charge."
            raise Illegal(CHARGING, why, act.me).hint("For example: charge blast")
        if key(self.attack) in attacks.BASIC:
            return Charge(attack=key(self.attack), amount=ZERO)
        technique = technique_use.require_known(act, self.attack)
        name = technique.name
        if technique.rate is None:
            raise Illegal(CHARGING, "{} cannot be charged.", name).hint("Say: use {}", name)
        return Charge(attack=name, amount=ZERO, technique=technique)

    def _same(self, me: Fighter, charge: Charge) -> Charge:
        if charge.paused:
            raise Illegal(PAUSE, "{} holds a paused charge.", me).hint("Release or drop it first.")
        if self.attack is not None and key(self.attack) != key(charge.attack):
            refusal = Illegal(RELEASE, "{} is charging {}.", me, _called(charge))
            raise refusal.hint("Go on with it, or drop it first.")
        return charge


def _called(charge: Charge) -> str:
    return charge.attack if charge.technique else f"a {charge.attack}"


class Release(attacks.Adjustable):
    """Let your charge fly. It can end a post of charging."""

    verb = "release"
    example = "Ren: charge; release Mara"
    target: _Target = None

    def decide(self, act: KiAct) -> None:
        charge, did = _held(act.me), act.me.post.did
        if Deed.PAUSE in did:
            raise Illegal(PAUSE, "Pausing takes the whole post.").hint("Release in a later one.")
        if Deed.TECHNIQUE in did:
            why = "A technique has taken this post."
            raise Illegal(RELEASE_COST, why).hint("Release in the next one.")
        act.change(posts.act_with(act, Deed.RELEASE), charge=None)
        _let_fly(act, self, charge, self.target)


class Use(attacks.Adjustable):
    """Use a technique that you know, at its natural charge. It takes the whole post."""

    verb = "use"
    example = "Ren: use Sun Spear Mara"
    technique: Annotated[str, Phrase("technique", known_first=True)]
    target: _Target = None
    sensed: Annotated[Exact | None, Number(), Labelled(), Help("To hide: what others sense")] = None

    def decide(self, act: KiAct) -> None:
        technique = technique_use.require_known(act, self.technique)
        amount = figures.part(technique.power, figures.pl(_whole_post(act, Deed.TECHNIQUE)))
        charge = Charge(attack=technique.name, amount=amount, technique=technique)
        _let_fly(act, self, charge, self.target)
        if technique.kind == "hide" or self.sensed is not None:
            hiding.hide(act, technique, self.sensed)


def _let_fly(act: KiAct, command: attacks.Adjustable, charge: Charge, name: str | None) -> None:
    me, technique, level = act.me, charge.technique, figures.pl(act.me)
    if technique:
        target = technique_use.target_of(act, technique, name)
    elif name is None:
        raise Illegal(RELEASE, "A release needs a target.").hint("Name one, or drop the charge.")
    else:
        target = attacks.opponent(act, name)
    if charge.amount < (least := figures.least_charge(technique, level)):
        why = "{} needs a charge of {}, and has {}."
        raise Illegal(LEAST_CHARGE, why, charge.attack, least, charge.amount).hint(
            "Charge it for longer."
        )
    cost = technique_use.cost(me, technique, charge.amount)
    way_out = "Drop it, or regain stamina first."
    if technique is None or technique.kind not in ("hide", "suppress"):
        hiding.show_true_power(act, me)
    amount = command.adjusted(act, charge.amount)
    if target.id != me.id:
        hiding.warn(act, "Its amount")
    if technique and (technique.kind not in HOSTILE or target.id == me.id):
        whom = words("") if target.id == me.id else words(" on {}", target)
        hides = technique.kind == "hide"
        called = figure(me, "techniques", charge.attack) if hides else charge.attack
        act.say(technique_use.USING, "{} uses {}{}.", me, called, whom)
        attacks.pay(act, cost, way_out)
        technique_use.help_with(act, technique, target, amount)
        return
    share = technique.speed if technique else None
    attack = Incoming(
        attacker=me.id,
        attack=charge.attack,
        amount=amount,
        speed=figures.speed(act.rules, me) if share is None else figures.part(share, level),
        melee=technique.melee if technique else charge.attack in attacks.MELEE,
        technique=technique,
    )
    shown = attacks.throw(act, target, command.checked(attack))
    act.say(RELEASE, "{} releases {} at {}: {}.", me, _called(charge), target, shown)
    attacks.pay(act, cost, way_out, RELEASE_COST)


class Pause(Command):
    """Spend the whole post setting your charge aside, safe from hits."""

    verb = "pause"

    def decide(self, act: KiAct) -> None:
        charge = _held(act.me)
        if charge.paused:
            raise Illegal(PAUSE, "{}'s charge is already paused.", act.me).hint(
                "Release it, or fight on."
            )
        me = _whole_post(act, Deed.PAUSE)
        act.change(me, charge=charge.but(paused=True), has_paused=True)
        act.say(PAUSE, "{} pauses the charge.", me)
        act.say(SECOND_CHARGE, "It keeps its {}.", figure(me, "charge", charge.amount))


class Drop(Command):
    """Give up your charge. It is free, and frees the rest of your post."""

    verb = "drop"

    def decide(self, act: KiAct) -> None:
        _held(act.me)
        act.say(DROPPING, "{} drops the charge, at no cost.", act.change(act.me, charge=None))
