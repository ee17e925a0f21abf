"""A price in words, line by line, each with its rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dantian.games.ichih import elements, spells
from dantian.games.ichih.elements import NATURES, titled
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.rules import fortunes, modifiers, pricing, rolls
from dantian.games.ichih.rules.pricing import Pool, Price
from dantian.games.ichih.state import Caster, Casting, Fortune, IChihState
from dantian.kit import Fact, Panel, Rule, counted, listed, spell

VARIETIES = {"single": "single", "cohort": "Cohort", "non-cohort": "Non-cohort"}
_RULES = {"single": pricing.SINGLE, "cohort": pricing.COHORT, "non-cohort": pricing.NON_COHORT}


class Item(NamedTuple):
    """One line of a receipt."""

    label: str
    rule: Rule
    working: str
    reasons: tuple[tuple[Rule, str], ...] = ()

    @property
    def text(self) -> str:
        return " ".join([self.working, *(reason for _, reason in self.reasons)])


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def task(needed: int, pool: int, difficulty: int) -> str:
    return f"{successes(needed)} on {dice(pool)} at difficulty {difficulty}"


def summary(price: Price) -> str:
    return task(price.needed, price.pool.dice, price.difficulty)


def in_brief(price: Price) -> str:
    return f"{price.yugen} Yugen, {summary(price)}"


def still_needed(rules: IChihRules, caster: Caster, begun: Casting) -> str:
    left = task(
        begun.needed - caster.gathered, begun.pool, pricing.bounded(rules, begun.difficulty)
    )
    return f"{left}, with {caster.gathered} of {begun.needed} gathered"


def at_a_glance(price: Price) -> Panel:
    """Each fact names its field, by which the web's builder finds it."""
    facts = (
        Fact("Yugen", price.yugen, "cost"),
        Fact("Needed", price.needed, "needed"),
        Fact("Rolled", titled(price.element), "element"),
        *(Fact("Ties with", titled(e), "tie") for e in price.eligible if e != price.element),
        Fact("Dice", price.pool.dice, "pool"),
        Fact("Difficulty", price.difficulty, "difficulty"),
    )
    return Panel("In brief", facts)


def obstacles(rules: IChihRules, caster: Caster, price: Price) -> Iterator[str]:
    """What stands between a caster and casting this in one roll."""
    if price.yugen > caster.yugen:
        yield f"{caster.name} has only {caster.yugen} Yugen."
    most = rolls.most_successes(rules, price.pool.dice)
    if most is not None and price.needed > most:
        willed = price.needed == most + 1 and rolls.sure_successes(rules, caster)
        way = "Willpower or a ritual" if willed else "a ritual"
        yield f"One roll gives at most {successes(most)}, so it takes {way}."


def items(state: IChihState, caster: Caster, price: Price) -> Iterator[Item]:
    yield _cost(price)
    yield _total(state, price)
    for pool in price.pools:
        yield _pool(price, pool)
    yield _difficulty(state.rules, caster, price)
    yield from _fortunes(state.rules, price)
    yield Item("Needed", pricing.TOTAL, f"{summary(price)}.")


def _cost(price: Price) -> Item:
    names = spell(listed(titled(pool.element) for pool in price.pools))
    working = f"{price.yugen} Yugen, for a {VARIETIES[price.variety]} spell of {names}."
    item = Item("Cost", _RULES[price.variety], working)
    if len(price.pools) != 2:
        return item
    relation = "neighbours" if price.variety == "cohort" else "not neighbours"
    return item._replace(reasons=((elements.COHORTS, f"They are {relation} in the cycle."),))


def _total(state: IChihState, price: Price) -> Item:
    terms = " + ".join(f"{count} {label}" for count, label in ((price.base, "base"), *price.terms))
    rules, reasons = state.rules, []
    changes = [part for part in price.spell.parts if part.change]
    if not all(part.on_soul for part in changes):
        reasons.append((spells.PARTS, f"A dot is a Magnitude of {rules.magnitude_per_dot}."))
    if any(part.on_soul for part in changes):
        reasons.append((spells.SOUL_PARTS, "Each Soul has its own Magnitude."))
        reasons.append((spells.SOUL_DOTS, f"A dot of a Soul is {rules.soul_dot}."))
    for modifier, level in price.spell.modifiers.items():
        name = modifiers.names(state, modifier).get(level, "paid once")
        reasons.append((modifiers.LEVELS, f"{titled(modifier)} {level} is {name}."))
    return Item("Total", pricing.TOTAL, f"{terms} = {price.total}.", tuple(reasons))


def _pool(price: Price, pool: Pool) -> Item:
    wu_tan = titled(NATURES[pool.element].wu_tan)
    working = f"{wu_tan} {pool.wu_tan} + {titled(pool.attribute)} {pool.dots} = {dice(pool.dice)}."
    item = Item(f"{titled(pool.element)} pool", pricing.POOL, working)
    if pool != price.pool or price.variety == "single":
        return item
    rank = "the better" if price.variety == "cohort" else "the worst"
    if price.eligible[1:]:
        reason = pricing.TIES, f"It ties for {rank}, and is rolled {_tie_break(price)}."
    else:
        reason = _RULES[price.variety], f"It is {rank}, so it is rolled."
    return item._replace(reasons=(reason,))


def _tie_break(price: Price) -> str:
    if price.spell.using == price.element:
        return "by choice"
    held = [fortune.element for fortune in price.held]
    level = [e for e in price.eligible if held.count(e) == held.count(price.element)]
    return "as the first named" if level[1:] else "for having more Fortunes"


def _difficulty(rules: IChihRules, caster: Caster, price: Price) -> Item:
    polarity = price.spell.polarity
    source = (
        f"{rules.difficulty_base} − {titled(polarity)} Chi {caster.chi(polarity)} ="
        if rules.difficulty == "own-chi"
        else f"{'Yang' if polarity == 'yin' else 'Yin'} Chi"
    )
    item = Item("Difficulty", pricing.DIFFICULTY, f"{source} {price.raw_difficulty}.")
    if price.difficulty == price.raw_difficulty:
        return item
    return item._replace(reasons=((pricing.BOUNDS, f"It is kept at {price.difficulty}."),))


def _fortunes(rules: IChihRules, price: Price) -> Iterator[Item]:
    def names(some: Iterable[Fortune]) -> str:
        return spell(listed(f"{f} ({price.held[f]})" if price.held[f] else str(f) for f in some))

    element = titled(price.element)
    if price.counted:
        working = f"{price.total} − {price.total - price.needed} = {price.needed}"
        yield Item("Fortunes", fortunes.KINDS, f"{names(price.counted)}, so {working}.")
    else:
        yield Item("Fortunes", fortunes.FORTUNES, f"none for {element}.")
    if others := names(f for f in price.held if not f.serves(price.element)):
        reason = f"the pool rolled is {element}'s"
        yield Item("Not counted", fortunes.FORTUNES, f"{others}, since {reason}.")
    if spare := names(f for f in price.held if f.serves(price.element) and f not in price.counted):
        rule, reason = fortunes.FORTUNES, "no Fortune lowers the base"
        if price.needed > price.base:
            rule, reason = fortunes.CLAIMS, f"this table counts at most {rules.fortune_cap}"
        yield Item("Not counted", rule, f"{spare}, since {reason}.")
