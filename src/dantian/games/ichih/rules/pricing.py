"""The price of a spell: Yugen, successes, pool and difficulty."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from dantian.games.ichih.elements import (
    CYCLE,
    NATURES,
    Attribute,
    Element,
    Polarity,
    cohorts,
    titled,
)
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.rules import fortunes
from dantian.games.ichih.spells import Spell, SpellPart
from dantian.games.ichih.state import Caster, Fortune, IChihState
from dantian.kit import Mark, Rule

SINGLE = Rule(
    "ichih.single",
    Mark.TEXT,
    "A spell of one element costs 1 Yugen (`single-yugen`) and has 1 base success "
    "(`base-successes`).",
)
COHORT = Rule(
    "ichih.cohort",
    Mark.TEXT,
    "A spell of two Cohorts costs 2 Yugen (`cohort-yugen`), has 1 base success and rolls the "
    "better pool. In a tie the player picks.",
)
NON_COHORT = Rule(
    "ichih.non-cohort",
    Mark.TEXT,
    "Any other two elements, or three and more, cost 2 Yugen each (`non-cohort-yugen`), add a "
    "base success for each past the first (`extra-base`) and roll the worst pool.",
)
TOTAL = Rule(
    "ichih.total", Mark.TEXT, "The total is the base successes, the Magnitudes and the Modifiers."
)
POOL = Rule(
    "ichih.pool",
    Mark.TEXT,
    "An element's pool is its Wu Tan plus its Attribute for the spell's polarity.",
)
TIES = Rule(
    "ichih.ties",
    Mark.READING,
    "The player picks in a tie for the worst pool too, with `using ELEMENT` in the plan, which is "
    "refused where there is no such tie. With no pick, the element with more Fortunes is rolled, "
    "then the first named.",
)
DIFFICULTY = Rule(
    "ichih.difficulty",
    Mark.CONTEXT,
    "Difficulty is 11 (`difficulty-base`) minus the Chi of the spell's polarity. We have one "
    "source for this, and the text's examples fit it; they fit `difficulty opposite-chi` too, "
    "which makes it the other Chi.",
)
BOUNDS = Rule(
    "ichih.difficulty-bounds",
    Mark.READING,
    "Once every shift is added, difficulty is kept within 2 (`easiest`) and 10 (`hardest`).",
)

Variety = Literal["single", "cohort", "non-cohort"]


class Pool(NamedTuple):
    element: Element
    wu_tan: int
    attribute: Attribute
    dots: int

    @property
    def dice(self) -> int:
        return self.wu_tan + self.dots


class Price(NamedTuple):
    """A spell as one caster could cast it now."""

    spell: Spell
    variety: Variety
    yugen: int
    base: int
    terms: tuple[tuple[int, str], ...]
    """Each Magnitude and Modifier, with what it is for."""
    total: int
    pools: tuple[Pool, ...]
    eligible: tuple[Element, ...]
    """The elements with the best pool, or the worst. More than one is a tie."""
    pool: Pool
    raw_difficulty: int
    difficulty: int
    held: Mapping[Fortune, str]
    counted: tuple[Fortune, ...]
    needed: int

    @property
    def element(self) -> Element:
        return self.pool.element


def price(state: IChihState, caster: Caster, spell: Spell) -> Price:
    rules, elements = state.rules, spell.elements
    variety = variety_of(elements)
    yugen = rules.single_yugen if variety == "single" else rules.cohort_yugen
    base = rules.base_successes
    if variety == "non-cohort":
        yugen = rules.non_cohort_yugen * len(elements)
        base += rules.extra_base * (len(elements) - 1)
    terms = (
        *((_magnitude(rules, part), part.label) for part in spell.parts),
        *((n * rules.modifier_successes, titled(name)) for name, n in spell.modifiers.items()),
    )
    total = base + sum(successes for successes, _ in terms)

    pools = {element: pool_of(caster, element, spell.polarity) for element in elements}
    dice = (min if variety == "non-cohort" else max)(pool.dice for pool in pools.values())
    eligible = tuple(element for element, pool in pools.items() if pool.dice == dice)
    held = fortunes.held(state, caster)
    luckiest = max(eligible, key=lambda element: sum(f.element == element for f in held))
    element = spell.using if spell.using and spell.using in eligible else luckiest

    own = [fortune for fortune in held if fortune.serves(element)]
    counted = tuple(own[: useful_fortunes(rules, total, base)])
    raw = raw_difficulty(rules, caster, spell.polarity)
    return Price(
        spell=spell,
        variety=variety,
        yugen=yugen,
        base=base,
        terms=terms,
        total=total,
        pools=tuple(pools.values()),
        eligible=eligible,
        pool=pools[element],
        raw_difficulty=raw,
        difficulty=bounded(rules, raw),
        held=held,
        counted=counted,
        needed=needed_with(rules, total, base, len(counted)),
    )


def variety_of(elements: Sequence[Element]) -> Variety:
    if len(elements) == 1:
        return "single"
    return "cohort" if len(elements) == 2 and elements[1] in cohorts(elements[0]) else "non-cohort"


def _magnitude(rules: IChihRules, part: SpellPart) -> int:
    per_dot = rules.soul_dot if part.on_soul else rules.magnitude_per_dot
    return part.level * per_dot if part.change else part.level


def usable(rules: IChihRules, caster: Caster) -> list[Element]:
    """The elements whose Wu Tan a caster knows well enough."""
    return [element for element in CYCLE if caster.rating(element) >= rules.least_wu_tan]


def pool_of(caster: Caster, element: Element, polarity: Polarity) -> Pool:
    attribute = NATURES[element].attribute(polarity)
    return Pool(element, caster.rating(element), attribute, caster.attribute(attribute))


def raw_difficulty(rules: IChihRules, caster: Caster, polarity: Polarity) -> int:
    if rules.difficulty == "opposite-chi":
        return caster.chi("yang" if polarity == "yin" else "yin")
    return rules.difficulty_base - caster.chi(polarity)


def bounded(rules: IChihRules, difficulty: int) -> int:
    return max(rules.easiest, min(rules.hardest, difficulty))


def useful_fortunes(rules: IChihRules, total: int, base: int) -> int:
    """The number of Fortunes past which one more changes nothing."""
    enough = min(-((base - total) // rules.fortune_worth), len(fortunes.ALL_KINDS))
    return enough if rules.fortune_cap is None else min(enough, rules.fortune_cap)


def needed_with(rules: IChihRules, total: int, base: int, count: int) -> int:
    """The successes that remain with that many Fortunes."""
    return max(base, total - rules.fortune_worth * min(count, useful_fortunes(rules, total, base)))
