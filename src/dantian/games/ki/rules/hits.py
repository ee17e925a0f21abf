"""Hits: what lands, what it breaks, and who falls."""

from fractions import Fraction

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import barriers, effects, figures, hiding
from dantian.games.ki.state import FRESH_POST, ZERO, Fighter, KiAct
from dantian.kit import Mark, Rule, figure

INJURIES = Rule(
    "ki.injuries",
    Mark.TEXT,
    "Lost durability shows as injuries that grow worse, and a fighter with no stamina is likely to "
    "faint.",
)
FALLING = Rule(
    "ki.falling",
    Mark.READING,
    "At 0 stamina a fighter faints, though their last attack still flies (`empty-stamina winded` "
    "keeps them awake). At 0 durability they are incapacitated. Attacks that wait on the fallen "
    "land. The words for injuries change with each quarter of durability.",
)
CHARGE_BROKEN = Rule(
    "ki.charge-broken",
    Mark.TEXT,
    "A significant hit destroys the whole charge, unless it is paused.",
)
SIGNIFICANT = Rule(
    "ki.significant",
    Mark.READING,
    "A hit is significant if it lands for at least 10% of the victim's effective PL "
    "(`concentration`; a later edition has a figure of that name at 50%).",
)
INTERRUPTION = Rule("ki.interruption", Mark.TEXT, "An interrupted recharge loses that post's gain.")
INTERRUPTION_TIMING = Rule(
    "ki.interruption-timing",
    Mark.READING,
    "The gain of a recharge counts at once. It is taken back if the fighter takes a significant "
    "hit, dodges or grazes before acting again.",
)

BURN = Rule(
    "ki.burn",
    Mark.READING,
    "If any of an attack with a `burn` lands, the victim loses that much more as each of their "
    "next `posts` ends, starting with the one that answers it. No block or barrier stops a burn, "
    "it breaks no charge, and it goes out with the bout.",
)

_INJURIES = ("badly hurt", "battered", "bruised", "scuffed")
_BECOMING = {"fighting": "is back up", "unconscious": "faints", "incapacitated": "is incapacitated"}


def injury(rules: KiRules, fighter: Fighter) -> str:
    full = figures.full(rules, fighter, "durability")
    return "unhurt" if fighter.durability >= full else _INJURIES[fighter.durability * 4 // full]


def land(act: KiAct, victim: Fighter, damage: Fraction, pierce: Fraction | None = None) -> Fraction:
    """Deals damage, and gives what landed."""
    if damage and (victim := act.state.cast[victim.id]).effects:
        damage = barriers.absorb(act, victim, damage, pierce)
    if damage:
        hurt = _wound(act, victim, damage)
        if hurt.charging or hurt.fresh_gain:
            _shake(act, hurt, damage)
    return damage


def burn(act: KiAct, victim: Fighter) -> None:
    """A post of the victim's has ended."""
    for effect in victim.effects:
        if effect.figure == "burn":
            act.say(BURN, "{} burns {}.", figure(victim, "effects", effect.name), victim)
            act.gist("{} burns for {}.", victim, figure(victim, "effects", effect.amount))
            _wound(act, victim, effect.amount)


def _wound(act: KiAct, victim: Fighter, damage: Fraction) -> Fighter:
    left = max(ZERO, act.state.cast[victim.id].durability - damage)
    return act.adjust(INJURIES, victim, "durability", left)


def _shake(act: KiAct, hurt: Fighter, damage: Fraction) -> None:
    least = figures.significant(act.rules, hurt)
    mark = figure(hurt, "pl", least)
    if damage < least:
        act.say(SIGNIFICANT, "The hit is under the {} that would break concentration.", mark)
        return
    act.say(SIGNIFICANT, "The hit is significant ({} or more).", mark)
    if hurt.charging:
        act.flag(CHARGE_BROKEN, "{}'s charge is lost.", act.change(hurt, charge=None))
    interrupt_recharge(act, hurt)


def interrupt_recharge(act: KiAct, fighter: Fighter) -> None:
    if gain := fighter.fresh_gain:
        act.change(fighter, level=fighter.level - gain, fresh_gain=ZERO)
        act.flag(
            INTERRUPTION,
            "{}'s recharge of {} is interrupted.",
            fighter,
            figure(fighter, "pl", gain),
        )
        figures.say_changes(act, INTERRUPTION_TIMING, fighter)


def settle_fallen(act: KiAct) -> None:
    """Fells or revives whoever the figures say. One fall can end effects, and so cause another."""
    while fighter := next(
        (f for f in act.state.cast.values() if f.state != state_of(act.rules, f)), None
    ):
        state = state_of(act.rules, fighter)
        act.flag(FALLING, "{} {}.", act.change(fighter, state=state), _BECOMING[state])
        if state != "fighting":
            act.change(fighter, charge=None, incoming=(), post=FRESH_POST)
            for attack in (attack for attack in fighter.incoming if attack.damages):
                shown = hiding.notation(act.state, attack, fighter)
                act.say(FALLING, "{} lands on {}.", shown, fighter)
                land(act, fighter, attack.amount, attack.pierce)
            effects.end_owned_by(act, fighter)


def state_of(rules: KiRules, fighter: Fighter) -> str:
    """What the figures make of a fighter. The sheet follows when the line ends."""
    if not fighter.durability:
        return "incapacitated"
    return "unconscious" if not fighter.stamina and rules.empty_stamina == "faints" else "fighting"


def lasts(rules: KiRules, fighter: Fighter, cost: Fraction) -> bool:
    """Whether a fighter can pay that much stamina and stay awake."""
    if cost < fighter.stamina:
        return True
    after = fighter.but(stamina=fighter.stamina - cost)
    return not after.stamina and state_of(rules, after) != "unconscious"
