"""Battle figures: all that follows from a power level."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.state import FRESH_POST, ZERO, Fighter, KiAct
from dantian.games.ki.techniques import Technique
from dantian.kit import Amount, Mark, Rule, figure, percent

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
RESCALING = Rule(
    "ki.rescaling",
    Mark.READING,
    "When a house rule changes full durability or stamina, or the GM sets a lower normal PL, a "
    "fighter keeps the same share of each.",
)
COST = Rule(
    "ki.cost",
    Mark.READING,
    "`figure cost` is what a fighter's attacks cost in stamina. Its changes are shares of that "
    "cost, which add up, so lowering it by 50% halves it. It is raising it that needs an answer.",
)
ROUNDING = Rule(
    "ki.rounding",
    Mark.READING,
    "An amount that is worked out from another is rounded down to 0.01 before it takes effect.",
)

LEAST = Fraction(1, 100)
POOLS = ("durability", "stamina")
_WHOLE = Fraction(1)
_hundredths = lru_cache(4096)(partial(Fraction, denominator=100))


def rounded(amount: Fraction) -> Fraction:
    return part(1, amount)


def part(share: Fraction | int, whole: Fraction) -> Fraction:
    """`rounded(share * whole)`, in whole numbers, since every step with a Fraction is dear."""
    (top, bottom), (above, below) = share.as_integer_ratio(), whole.as_integer_ratio()
    return _hundredths(top * above * 100 // (bottom * below))


def worked_out(amount: Amount, whole: Fraction) -> Fraction:
    """A figure as it was typed, or a share of `whole`, rounded."""
    return part(amount.value, whole) if amount.share else amount.value


def _with_effects(fighter: Fighter, name: str, share: Fraction | int, level: Fraction) -> Fraction:
    if not fighter.effects:
        return part(share, level)
    added = sum(effect.amount for effect in fighter.effects if effect.figure == name)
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


def budget(rules: KiRules, fighter: Fighter) -> Fraction:
    """This post's whole budget."""
    return _with_effects(fighter, "budget", rules.budget, post_pl(fighter))


def left(rules: KiRules, fighter: Fighter) -> Fraction:
    """What remains of this post's budget."""
    whole, used = budget(rules, fighter), fighter.post.used
    return max(ZERO, whole - used) if used else whole


def speed(rules: KiRules, fighter: Fighter) -> Fraction:
    return _with_effects(fighter, "speed", rules.speed, post_pl(fighter))


def aura_force(rules: KiRules, fighter: Fighter) -> Fraction:
    return _with_effects(fighter, "aura", rules.aura_force, pl(fighter))


def significant(rules: KiRules, fighter: Fighter) -> Fraction:
    """The least hit that breaks this fighter's concentration."""
    return _with_effects(fighter, "concentration", rules.concentration, pl(fighter))


def cost_share(fighter: Fighter) -> Fraction:
    changes = [effect.amount for effect in fighter.effects if effect.figure == "cost"]
    return max(ZERO, sum(changes, _WHOLE)) if changes else _WHOLE


def attack_cost(fighter: Fighter, amount: Fraction) -> Fraction:
    return part(cost_share(fighter), amount) if fighter.effects else amount


def payable(amount: Fraction, share: Fraction, stamina: Fraction) -> Fraction:
    """As much of an amount as that stamina pays for, at a share of a point for each point."""
    return min(amount, rounded(stamina / share)) if share else amount


def full(rules: KiRules, fighter: Fighter, pool: str) -> Fraction:
    """Full durability or full stamina, by name."""
    return part(getattr(rules, pool), fighter.normal_pl)


def at_full(rules: KiRules, level: Fraction) -> dict[str, Fraction]:
    """The figures of a fresh fighter of that PL."""
    pools = {pool: part(getattr(rules, pool), level) for pool in POOLS}
    return {"normal_pl": level, "level": level, **pools}


def rescale(act: KiAct, old_rules: KiRules, old: Fighter) -> None:
    """Keeps a fighter's share of durability and stamina, where the full figures have changed."""
    for pool in POOLS:
        fighter = act.state.cast[old.id]
        scale, was = (
            full(act.rules, fighter, pool) / full(old_rules, old, pool),
            getattr(fighter, pool),
        )
        if scale != 1 and was:
            effects = tuple(
                e.but(amount=part(scale, e.amount), before=part(scale, e.before))
                if e.figure == pool
                else e
                for e in fighter.effects
            )
            now = max(LEAST, part(scale, was))
            act.change(fighter, effects=effects, **{pool: now})
            act.say(RESCALING, "{}'s {} {} → {}.", fighter, pool, figure(fighter, pool, was), now)


def overview(rules: KiRules, fighter: Fighter) -> tuple[Fraction, ...]:
    """PL, budget, speed, durability and stamina."""
    derived = pl(fighter), budget(rules, fighter), speed(rules, fighter)
    return (*derived, fighter.durability, fighter.stamina)


def charge_cap(rules: KiRules, technique: Technique | None, level: Fraction) -> Fraction:
    return part((technique.cap or technique.power) if technique else rules.charge_cap, level)


def least_charge(technique: Technique | None, level: Fraction) -> Fraction:
    return part(technique.least, level) if technique and technique.least else ZERO


def charges(
    rules: KiRules, technique: Technique | None, level: Fraction, held: Fraction | None = None
) -> Iterator[Fraction]:
    """A charge after each further post, for as long as it grows."""
    most = charge_cap(rules, technique, level)
    rate = (technique.rate or 0) if technique else rules.charge_rate
    if held is None:
        yield (
            held := min(most, part(technique.power if technique else rules.natural_charge, level))
        )
    step = rate * level
    while held < most and (grown := min(most, rounded(held + step))) > held:
        yield (held := grown)


def say_changes(act: KiAct, rule: Rule, before: Fighter) -> None:
    """Says which battle figures have moved since `before`, as a fresh post would have them."""
    rules, pair = act.rules, [f.but(post=FRESH_POST) for f in (before, act.state.cast[before.id])]
    readers = {"PL": lambda _, fighter: pl(fighter), "Budget": budget, "Speed": speed}
    if pl(pair[0]) == pl(pair[1]):
        readers |= {"Aura force": aura_force, "A significant hit": significant}
    for label, read in readers.items():
        was, now = (figure(before, "pl", read(rules, sheet)) for sheet in pair)
        if was != now:
            act.say(rule, "{} {} → {}.", label, was, now)
    was, now = (figure(before, "effects", percent(cost_share(sheet))) for sheet in pair)
    if was != now:
        act.say(COST, "Attacks cost {} → {}.", was, now)
