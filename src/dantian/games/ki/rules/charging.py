"""Charging: building an attack or a technique over several posts, and releasing it."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import attacks, figures, hiding, posts, technique_use
from dantian.games.ki.state import Charge, Fighter, Incoming, KiAct
from dantian.games.ki.techniques import HOSTILE, Technique
from dantian.kit import Character, Command, Illegal, Mark, Phrase, Rule, figure, key, percent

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


def terms(rules: KiRules, technique: Technique | None) -> tuple[Fraction, Fraction, Fraction]:
    """The natural charge, the rate and the cap, as shares of PL."""
    if technique is None:
        return rules.natural_charge, rules.charge_rate, rules.charge_cap
    return technique.power, technique.rate or Fraction(0), technique.cap or technique.power


def grown(
    rules: KiRules, technique: Technique | None, level: Fraction, amount: Fraction | None = None
) -> Fraction:
    """A charge after its first post, or one of `amount` after another."""
    natural, rate, cap = terms(rules, technique)
    most = figures.part(cap, level)
    if amount is None:
        return min(most, figures.part(natural, level))
    return max(amount, min(most, figures.rounded(amount + rate * level)))


def _whole_post(act: KiAct, deed: str) -> Fighter:
    if act.me.post.bracket == "charging":
        raise Illegal(
            CHARGING, "{} takes a whole post, and this one is used.", deed.capitalize()
        ).hint("Do it in the next post.")
    return posts.start_acting(act, "charging", deed)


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
        me = _whole_post(act, "charging")
        posts.require_bout(act)
        if me.charge and me.charge.paused:
            raise Illegal(PAUSE, "{} holds a paused charge.", me).hint("Release or drop it first.")
        if me.charge:
            self._go_on(act, me.charge)
        elif me.has_paused and act.rules.second_charge == "never":
            raise Illegal(SECOND_CHARGE, "{} has paused a charge in this fight.", me).hint(
                "Use plain attacks."
            )
        else:
            self._begin(act)

    def _begin(self, act: KiAct) -> None:
        me = act.me
        if self.attack is None:
            raise Illegal(CHARGING, "{} must name what to charge.", me).hint(
                "For example: charge blast"
            )
        technique = (
            None
            if key(self.attack) in attacks.BASIC
            else technique_use.require_known(act, self.attack)
        )
        if technique and technique.rate is None:
            raise Illegal(CHARGING, "{} cannot be charged.", technique.name).hint(
                "Say: use {}", technique.name
            )
        natural, _, cap = terms(act.rules, technique)
        share, level = min(natural, cap), figures.pl(me)
        name = technique.name if technique else key(self.attack)
        charge = Charge(attack=name, amount=grown(act.rules, technique, level), technique=technique)
        act.change(me, charge=charge)
        act.say(CHARGING, "{} starts charging {}.", me, _called(charge))
        amount, whole = figure(me, "charge", charge.amount), figure(me, "pl", level)
        act.say(CHARGING, "Charge {} ({} of PL {}).", amount, percent(share), whole)

    def _go_on(self, act: KiAct, charge: Charge) -> None:
        me, (_, _, cap) = act.me, terms(act.rules, charge.technique)
        if self.attack is not None and key(self.attack) != key(charge.attack):
            raise Illegal(RELEASE, "{} is charging {}.", me, _called(charge)).hint(
                "Go on with it, or drop it first."
            )
        level = figures.pl(me)
        most = figures.part(cap, level)
        amount = grown(act.rules, charge.technique, level, charge.amount)
        act.change(me, charge=charge.but(amount=amount))
        act.say(CHARGING, "{} keeps charging.", me)
        was, now = figure(me, "charge", charge.amount), figure(me, "charge", amount)
        if amount == charge.amount:
            act.say(DROPPING, "It holds at {}, the cap of {}.", now, percent(cap))
        else:
            act.say(
                CHARGING, "Charge {} → {}, of at most {}.", was, now, figure(me, "charge", most)
            )


def _called(charge: Charge) -> str:
    return charge.attack if charge.technique else f"a {charge.attack}"


class Release(attacks.Adjustable):
    """Let your charge fly. It can end a post of charging."""

    verb = "release"
    example = "Ren: charge; release Mara"
    target: Annotated[str | None, Character(after=("on", "at"))] = None

    def decide(self, act: KiAct) -> None:
        charge = _held(act.me)
        if "pausing" in act.me.post.did:
            raise Illegal(PAUSE, "Pausing takes the whole post.").hint("Release in a later one.")
        if "a technique" in act.me.post.did:
            raise Illegal(RELEASE_COST, "A technique has taken this post.").hint(
                "Release in the next one."
            )
        posts.start_acting(act, "charging", "release")
        _let_fly(act, self, charge, self.target)
        act.change(act.me, charge=None)


class Use(attacks.Adjustable):
    """Use a technique that you know, at its natural charge. It takes the whole post."""

    verb = "use"
    example = "Ren: use Sun Spear Mara"
    technique: Annotated[str, Phrase("technique", known_first=True)]
    target: Annotated[str | None, Character(after=("on", "at"))] = None

    def decide(self, act: KiAct) -> None:
        technique = technique_use.require_known(act, self.technique)
        if act.me.charging:
            raise posts.while_charging(act.me)
        me = _whole_post(act, "a technique")
        amount = figures.part(technique.power, figures.pl(me))
        _let_fly(
            act,
            self,
            Charge(attack=technique.name, amount=amount, technique=technique),
            self.target,
        )


def _let_fly(act: KiAct, command: attacks.Adjustable, charge: Charge, name: str | None) -> None:
    technique, level = charge.technique, figures.pl(act.me)
    if technique:
        target = technique_use.target_of(act, technique, name)
        _require_least(act.me, technique, charge.amount, level)
    elif name is None:
        raise Illegal(RELEASE, "A release needs a target.").hint("Name one, or drop the charge.")
    else:
        target = attacks.opponent(act, name)
    cost = technique_use.cost(act.me, technique, charge.amount) if technique else charge.amount
    attacks.require_stamina(act, cost, "Drop it, or regain stamina first.")
    if technique is None or technique.kind not in ("hide", "suppress"):
        hiding.show_true_power(act, act.me)
    me, amount = act.me, command.adjusted(charge.amount)
    if technique and (technique.kind not in HOSTILE or target.id == me.id):
        if target.id == me.id:
            act.say(technique_use.USING, "{} uses {}.", me, technique.name)
        else:
            act.say(technique_use.USING, "{} uses {} on {}.", me, technique.name, target)
        attacks.pay(act, cost)
        technique_use.help_with(act, technique, target, amount)
    else:
        own_speed = technique.speed if technique else None
        speed = (
            figures.speed(act.rules, me) if own_speed is None else figures.part(own_speed, level)
        )
        melee = technique.melee if technique else charge.attack in attacks.MELEE
        attack = Incoming(
            attacker=me.id,
            attack=charge.attack,
            amount=amount,
            speed=speed,
            melee=melee,
            technique=technique,
        )
        act.say(RELEASE, "{} releases {} at {}: {}.", me, _called(charge), target, attack.notation)
        attacks.throw(act, target, attack)
        attacks.pay(act, cost, RELEASE_COST)
    command.flag_adjustment(act, charge.amount)


def _require_least(
    fighter: Fighter, technique: Technique, amount: Fraction, level: Fraction
) -> None:
    least = figures.part(technique.least or 0, level)
    if amount < least:
        needed, held = figure(fighter, "charge", least), figure(fighter, "charge", amount)
        raise Illegal(
            LEAST_CHARGE, "{} needs a charge of {}, and has {}.", technique.name, needed, held
        ).hint("Charge it for longer.")


class Pause(Command):
    """Spend the whole post setting your charge aside, safe from hits."""

    verb = "pause"

    def decide(self, act: KiAct) -> None:
        charge = _held(act.me)
        if charge.paused:
            raise Illegal(PAUSE, "{}'s charge is already paused.", act.me).hint(
                "Release it, or fight on."
            )
        me = act.change(
            _whole_post(act, "pausing"),
            charge=charge.but(paused=True),
            has_paused=True,
        )
        act.say(PAUSE, "{} pauses the charge.", me)
        act.say(SECOND_CHARGE, "It keeps its {}.", figure(me, "charge", charge.amount))


class Drop(Command):
    """Give up your charge. It is free, and frees the rest of your post."""

    verb = "drop"

    def decide(self, act: KiAct) -> None:
        _held(act.me)
        act.say(DROPPING, "{} drops the charge, at no cost.", act.change(act.me, charge=None))
