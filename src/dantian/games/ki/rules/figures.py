"""Battle figures: all that follows from a power level."""

from fractions import Fraction

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.state import ZERO, Fighter
from dantian.kit import Mark, Rule

FIGURES = Rule(
    "ki.figures",
    Mark.TEXT,
    "Speed is 50% of PL, for limbs and projectiles alike. Durability is 200% of PL, and stamina "
    "starts each fight at 400% (`speed`, `durability`, `stamina`).",
)
EFFECTIVE_PL = Rule(
    "ki.effective-pl",
    Mark.READING,
    "Durability and stamina come from normal PL, so lowering never hurts and recharging never "
    "heals. Budget, speed, charge and aura come from effective PL: what lowering leaves or a mode "
    "gives.",
)
ROUNDING = Rule(
    "ki.rounding",
    Mark.READING,
    "An amount that is worked out from another is rounded down to 0.01 before it takes effect.",
)

LEAST = Fraction(1, 100)


def rounded(amount: Fraction) -> Fraction:
    if 100 % amount.denominator == 0:
        return amount
    return Fraction(amount.numerator * 100 // amount.denominator, 100)


def part(share: Fraction | int, whole: Fraction) -> Fraction:
    """`rounded(share * whole)`, in whole numbers, since every step with a Fraction is dear."""
    (top, bottom), (above, below) = share.as_integer_ratio(), whole.as_integer_ratio()
    return Fraction(top * above * 100 // (bottom * below), 100)


def _with_effects(
    fighter: Fighter, figure: str, share: Fraction | int, level: Fraction
) -> Fraction:
    if not fighter.effects:
        return part(share, level)
    added = sum(effect.amount for effect in fighter.effects if effect.figure == figure)
    return rounded(max(ZERO, share * level + added))


def pl(fighter: Fighter) -> Fraction:
    """Effective PL."""
    if not fighter.effects:
        return fighter.level
    mode = next((effect.amount for effect in fighter.effects if effect.figure == "mode"), 1)
    return _with_effects(fighter, "pl", mode, fighter.level)


def post_pl(fighter: Fighter) -> Fraction:
    """The PL that this post goes by: lowering tells at once, and recharging from the next post."""
    now, at_first = pl(fighter), fighter.post.pl
    return now if at_first is None or at_first is now else min(now, at_first)


def budget(rules: KiRules, fighter: Fighter, level: Fraction | None = None) -> Fraction:
    """This post's whole budget, or a post's at PL `level`."""
    return _with_effects(
        fighter, "budget", rules.budget, post_pl(fighter) if level is None else level
    )


def left(rules: KiRules, fighter: Fighter) -> Fraction:
    """What remains of this post's budget."""
    whole, used = budget(rules, fighter), fighter.post.used
    return max(ZERO, whole - used) if used else whole


def speed(rules: KiRules, fighter: Fighter, level: Fraction | None = None) -> Fraction:
    return _with_effects(
        fighter, "speed", rules.speed, post_pl(fighter) if level is None else level
    )


def aura_force(rules: KiRules, fighter: Fighter) -> Fraction:
    return _with_effects(fighter, "aura", rules.aura_force, pl(fighter))


def significant(rules: KiRules, fighter: Fighter) -> Fraction:
    """The least hit that breaks this fighter's concentration."""
    return _with_effects(fighter, "concentration", rules.concentration, pl(fighter))


def full_durability(rules: KiRules, fighter: Fighter) -> Fraction:
    return part(rules.durability, fighter.normal_pl)


def full_stamina(rules: KiRules, fighter: Fighter) -> Fraction:
    return part(rules.stamina, fighter.normal_pl)


def full(rules: KiRules, fighter: Fighter, pool: str) -> Fraction:
    """Full durability or full stamina, by name."""
    return (full_durability if pool == "durability" else full_stamina)(rules, fighter)
