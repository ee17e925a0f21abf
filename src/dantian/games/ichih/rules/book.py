"""The spell book: plans kept under a name."""

from collections.abc import Iterator
from typing import Annotated

from dantian.games.ichih.elements import titled
from dantian.games.ichih.rules import planning, pricing, receipt
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.spells import Spell
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import (
    Command,
    Fact,
    Grid,
    Help,
    Illegal,
    Mark,
    Note,
    NothingToDo,
    Panel,
    Part,
    Phrase,
    Rule,
    Text,
    did_you_mean,
    key,
    limits,
)

MOST_SPELLS = 50

BOOK = Rule(
    "ichih.book",
    Mark.READING,
    f"`save` keeps the plan under a name, in a book of up to {MOST_SPELLS} spells. The book keeps "
    "no price: a spell costs what it costs on the day that it is cast.",
)

SpellName = Annotated[str, Phrase("spell"), Help("From your spell book")]
PlanOrName = Annotated[str, Phrase("spell"), Help("From your spell book; else your plan")]


def find(caster: Caster, name: str) -> Spell:
    """The spell of that name in a caster's book, or with no name their plan."""
    if not name:
        if caster.plan is None:
            raise NothingToDo(planning.PLAN, "{} has no plan.", caster).hint(
                "Make one first, such as: plan yin fire 2"
            )
        return caster.plan
    for spell in caster.book:
        if key(spell.name) == key(name):
            return spell
    advice = did_you_mean(name, (s.name for s in caster.book), "Say book to see what it holds.")
    raise Illegal(BOOK, '{}\'s book has no spell called "{}".', caster, name).hint(
        "{}", caster.secret(advice)
    )


def quote(state: IChihState, caster: Caster, name: str) -> Price:
    """Today's price of what `find` finds, or the refusal of a spell that is no longer allowed."""
    spell = find(caster, name)
    planning.check(state, caster, spell)
    return pricing.price(state, caster, spell)


class Save(Command):
    """Write your plan in your spell book."""

    verb = "save"
    aliases = ("save as",)
    example = "Yan: save Keen Mind"
    name: Annotated[str, Text(prose=False), Help("What to call it")]

    def decide(self, act: IChihAct) -> None:
        me = act.me
        spell = find(me, "").but(name=self.name)
        if len(self.name) > limits.NAME:
            raise Illegal(BOOK, "A name has at most {} letters.", limits.NAME).hint("Shorten it.")
        pages = {key(page.name): page for page in me.book} | {key(self.name): spell}
        if len(pages) > MOST_SPELLS:
            raise Illegal(BOOK, "A book holds {} spells.", MOST_SPELLS).hint("Forget one first.")
        act.change(me, plan=spell, book=tuple(pages.values()))
        deed = "writes" if len(pages) > len(me.book) else "rewrites"
        act.say(BOOK, "{} {} {} in the spell book.", me, deed, me.secret(self.name))


class Prepare(Command):
    """Make a spell from your book your plan, at today's price."""

    verb = "prepare"
    example = "Yan: prepare Keen Mind"
    spell: SpellName

    def decide(self, act: IChihAct) -> None:
        planning.adopt(act, quote(act.state, act.me, self.spell).spell)


class Forget(Command):
    """Strike a spell from your book."""

    verb = "forget"
    example = "Yan: forget Keen Mind"
    spell: SpellName

    def decide(self, act: IChihAct) -> None:
        me, spell = act.me, find(act.me, self.spell)
        act.change(me, book=tuple(page for page in me.book if page is not spell))
        if me.plan == spell:
            act.change(me, plan=spell.but(name=""))
        act.say(BOOK, "{} strikes {} from the spell book.", me, me.secret(spell.name))


class ShowPrice(Command):
    """Show today's price of your plan, or of a spell in your book."""

    verb = "price"
    looks = True
    example = "Yan: price"
    spell: PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        price = quote(act.state, act.me, self.spell)
        items = receipt.items(act.state, act.me, price)
        act.show(Panel("Price", tuple(Fact(i.label, i.text) for i in items), price.spell.title))


class ShowBook(Command):
    """Show your spell book as one page, with each price for each number of Fortunes."""

    verb = "book"
    aliases = ("spells", "spell book")
    looks = True
    example = "Yan: book"

    def decide(self, act: IChihAct) -> None:
        empty = (Note("It is empty. Plan a spell, then save it."),)
        act.show(Panel(f"{act.me.name}'s spell book", tuple(page(act.state, act.me)) or empty))


def page(state: IChihState, caster: Caster) -> Iterator[Part]:
    """The whole book at today's prices."""
    prices = [pricing.price(state, caster, spell) for spell in caster.book]
    if not prices:
        return
    yield from (Fact(price.spell.name, str(price.spell)) for price in prices)
    header = ("Spell", "Kind", "Yugen", "Pool", "Difficulty", "Needed")
    yield Grid("Today", header, tuple(map(_today, prices)))
    rules = state.rules
    counts = range(max(pricing.useful_fortunes(rules, p.total, p.base) for p in prices) + 1)
    rows = tuple(
        (p.spell.name, *(str(pricing.needed_with(rules, p.total, p.base, n)) for n in counts))
        for p in prices
    )
    yield Grid("Successes needed, by number of Fortunes", ("Spell", *map(str, counts)), rows)


def _today(price: Price) -> tuple[str, ...]:
    return (
        price.spell.name,
        receipt.VARIETIES[price.variety],
        str(price.yugen),
        f"{titled(price.element)} {price.pool.dice}",
        str(price.difficulty),
        str(price.needed),
    )
