"""Planning: what a spell may be made of."""

from typing import Annotated

from dantian.games.ichih.elements import CYCLE, ELEMENT, NATURES, Element, Polarity, titled
from dantian.games.ichih.rules import modifiers, pricing, receipt
from dantian.games.ichih.rules.modifiers import Level
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.spells import MODIFIERS, Change, PartSlot, Spell, SpellPart
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import Choice, Command, Help, Illegal, Labelled, Many, Mark, Rule, listed

MOST_PARTS = 20

POLARITY = Rule("ichih.polarity", Mark.TEXT, "The parts of a spell are all Yin, or all Yang.")
RAISING = Rule(
    "ichih.raising",
    Mark.CONTEXT,
    "Raising is Yang and lowering is Yin. This is one chronicle's house rule (`raising-is-yang`).",
)
LOWERING = Rule(
    "ichih.lowering", Mark.READING, "What can be raised can be lowered, at the same price."
)
SHARED = Rule(
    "ichih.shared",
    Mark.TEXT,
    "Several elements share one Magnitude (`fire and metal 3`) only where the spell works on one "
    "thing that is made of them all, which the GM judges. Separate Souls or Attributes never do.",
)
RATING = Rule(
    "ichih.rating",
    Mark.READING,
    "The caster needs a rating of at least 1 (`least-wu-tan`) in each Wu Tan used.",
)
PLAN = Rule(
    "ichih.plan",
    Mark.READING,
    f"`plan` prices a spell of up to {MOST_PARTS} parts and costs nothing. The plan is priced "
    "afresh as Fortunes and Attributes change, until it is cast.",
)

POLARITY_OF: dict[Change, Polarity] = {"raise": "yang", "lower": "yin"}


class Recipe(Command):
    """A command that spells out a spell."""

    polarity: Annotated[Polarity, Choice(Polarity)]
    parts: Annotated[
        tuple[SpellPart, ...],
        Many(PartSlot()),
        Help("Such as fire 3, honesty 2, fire and metal 1, raise dexterity 1"),
    ]
    continuance: Annotated[
        int | str, Level("continuance"), Labelled(), Help("0 is a turn, 1 a scene, 4 ten days")
    ] = 0
    abundance: Annotated[int | str, Level("abundance"), Labelled()] = 0
    circumstances: Annotated[int | str, Level("circumstances"), Labelled()] = 0
    domain: Annotated[int | str, Level("domain"), Labelled()] = 0
    harm: Annotated[int | str, Level("harm"), Labelled()] = 0
    form: Annotated[int | str, Level("form"), Labelled()] = 0

    def spell(self, state: IChihState) -> Spell:
        """The spell that this describes, with its named levels looked up."""
        if len(self.parts) > MOST_PARTS:
            raise Illegal(PLAN, "A spell has at most {} parts.", MOST_PARTS).hint("Split it.")
        levels = {name: modifiers.level_of(state, name, getattr(self, name)) for name in MODIFIERS}
        paid = {name: level for name, level in levels.items() if level}
        return Spell(polarity=self.polarity, parts=self.parts, modifiers=paid)


class Plan(Recipe):
    """Price a spell, and make it your plan. It costs nothing."""

    verb = "plan"
    example = "Yan: plan yang raise dexterity 1, raise intelligence 3, continuance 1"
    using: Annotated[Element | None, ELEMENT, Labelled(), Help("Your pick if pools tie")] = None

    @classmethod
    def of(cls, spell: Spell) -> "Plan":
        """The command that plans this spell."""
        plain = cls(polarity=spell.polarity, parts=spell.parts, using=spell.using)
        return plain.but(**{str(name): level for name, level in spell.modifiers.items()})

    def decide(self, act: IChihAct) -> None:
        me, spell = act.me, self.spell(act.state).but(using=self.using)
        check(act.state, me, spell)
        if self.using:
            _check_pick(pricing.price(act.state, me, spell), self.using)
        adopt(act, me.plan if me.plan and me.plan.but(name="") == spell else spell)


def check(state: IChihState, caster: Caster, spell: Spell) -> None:
    """Refuses a spell that is against the rules, or beyond this caster."""
    for part in spell.parts:
        check_part(state, spell.polarity, part)
    least, usable = state.rules.least_wu_tan, pricing.usable(state.rules, caster)
    for element in spell.elements:
        if element not in usable:
            wu_tan = NATURES[element].wu_tan
            has = caster.secret(caster.rating(element))
            keep = f"Keep to {', '.join(map(titled, usable))}, or learn" if usable else "Learn"
            takes = f"{titled(element)} takes {titled(wu_tan)} {least}"
            raise Illegal(RATING, "{}, and {} has {}.", takes, caster, has).hint(
                "{} it: advance {} {}", caster.secret(keep), wu_tan, least
            )


def allows(state: IChihState, caster: Caster, spell: Spell) -> bool:
    try:
        check(state, caster, spell)
    except Illegal:
        return False
    return True


def check_part(state: IChihState, polarity: Polarity, part: SpellPart) -> None:
    if part.polarity not in (None, polarity):
        raise Illegal(POLARITY, '"{}" does not fit a {} spell.', str(part), titled(polarity)).hint(
            "Make all parts Yin or all Yang, or cast two spells."
        )
    if part.change and state.rules.raising_is_yang and POLARITY_OF[part.change] != polarity:
        other = POLARITY_OF[part.change]
        raise Illegal(
            RAISING, "To {} {} takes a {} spell.", part.change, part.label, titled(other)
        ).hint("Say: plan {} {}", other, str(part.but(polarity=None)))
    if part.subjects[1:] and not set(part.subjects) <= set(CYCLE):
        apart = (str(part.but(subjects=(one,))) for one in part.subjects)
        raise Illegal(SHARED, "Souls and Attributes do not share a Magnitude.").hint(
            "Give each its own: {}", ", ".join(apart)
        )


def _check_pick(price: Price, pick: Element) -> None:
    if not price.eligible[1:]:
        raise Illegal(pricing.TIES, "No pools tie, so {}'s is rolled.", titled(price.element)).hint(
            'Leave out "using {}".', pick
        )
    if pick not in price.eligible:
        raise Illegal(pricing.TIES, "{} is not in the tie.", titled(pick)).hint(
            "Pick {}.", listed(price.eligible, "or")
        )


def adopt(act: IChihAct, spell: Spell) -> None:
    """Makes a spell the speaker's plan, and reads out its price."""
    me = act.change(act.me, plan=spell)
    price = pricing.price(act.state, me, spell)
    act.say(PLAN, "{} plans a spell.", me)
    act.say(POLARITY, "It is {}.", me.secret(titled(spell.polarity)))
    what = f"{spell.name or spell.in_words}: {receipt.in_brief(price)}"
    act.gist("{} plans {}.", me, me.secret(what, otherwise="a spell"))
    for item in receipt.items(act.state, me, price):
        act.paragraph()
        act.gist("")
        act.say(item.rule, "{}: {}", item.label, me.secret(item.working))
        for rule, text in item.reasons:
            act.say(rule, "{}", me.secret(text))
    act.paragraph()
    _caution(act, me, price)
    if act.previewing:
        act.show(receipt.at_a_glance(price))


def _caution(act: IChihAct, me: Caster, price: Price) -> None:
    changed = [part.label for part in price.spell.parts if part.change]
    for label in dict.fromkeys(label for label in changed if changed.count(label) > 1):
        act.flag(PLAN, "{} is changed twice, and changes do not add up.", me.secret(label))
    if obstacles := " ".join(receipt.obstacles(act.rules, me, price)):
        # A preview brings the advice with it.
        way_out = "" if act.previewing else " Say advise for other ways."
        act.flag(PLAN, "{}", me.secret(obstacles + way_out))
    for part in price.spell.parts:
        if part.change == "lower":
            act.remind(LOWERING, "Lowering {} is priced like raising it.", me.secret(part.label))
        if part.subjects[1:]:
            act.remind(
                SHARED,
                "{} share a Magnitude only for one thing made of them, never for separate Souls "
                "or Attributes. The GM can veto.",
                me.secret(part.label),
            )


def announce_new_prices(act: IChihAct, before: IChihState) -> None:
    """Tells of each waiting plan whose price has moved since `before`."""
    same_world = before.board is act.board and before.rules is act.rules
    for caster in act.state.on_stage():
        old = before.cast.get(caster.id)
        if old is None or (old is caster and same_world) or old.casting or caster.casting:
            continue
        if caster.plan and caster.plan == old.plan:
            was = receipt.summary(pricing.price(before, old, caster.plan))
            now = receipt.summary(pricing.price(act.state, caster, caster.plan))
            if now != was:
                act.say(PLAN, "{}'s plan now needs {}.", caster, caster.secret(now))
