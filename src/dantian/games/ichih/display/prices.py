"""Prices to look at: a receipt, and the spell book as one page."""

from collections.abc import Iterator

from dantian.games.ichih.elements import titled
from dantian.games.ichih.rules import book, planning, pricing, receipt
from dantian.games.ichih.rules.library import TableSpell
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import Command, Fact, Grid, Note, Panel, Part, Suggestion, key, line_of


class ShowPrice(Command):
    """Show today's price of your plan, or of a spell by its name."""

    verb = "price"
    looks = True
    example = "Yan: price"
    spell: book.PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        me, spell = act.me, book.find(act, self.spell)
        if begun := me.casting_of(spell):
            left = receipt.still_needed(act.rules, me, begun)
            paid = Note("It is paid for, so its price no longer moves.")
            act.show(Panel("Under way", (Fact("Needed", left), paid), spell.title))
            if not planning.allows(act.state, me, spell):
                return
        items = receipt.items(act.state, me, book.quote(act, self.spell))
        title = "Price of a fresh casting" if me.casting else "Price"
        act.show(Panel(title, tuple(Fact(i.label, i.text) for i in items), spell.title))


class ShowBook(Command):
    """Show your spell book, with each price for each number of Fortunes, and the table's spells."""

    verb = "book"
    aliases = ("spells", "spell book")
    looks = True
    example = "Yan: book"

    def decide(self, act: IChihAct) -> None:
        state, me = act.state, act.me
        own = [Suggestion(s.name, line_of(me, book.Prepare(spell=s.name)), str(s)) for s in me.book]
        empty = (Note("It is empty. Plan a spell, then save it."),)
        act.show(Panel(f"{me.name}'s spell book", (*own, *page(state, me)) or empty))
        if shared := tuple(_table_spells(state, me)):
            act.show(Panel("The table's spells", shared, "within reach"))


def _table_spells(state: IChihState, caster: Caster) -> Iterator[Part]:
    for spell in book.usable(state, caster):
        if spell not in caster.book:
            entry = TableSpell.shelf(state)[key(spell.name)]
            brief = f"{receipt.in_brief(pricing.price(state, caster, spell))}."
            line = line_of(caster, book.Prepare(spell=spell.name))
            yield Suggestion(spell.name, line, f"{brief} {entry.about}".strip())


def page(state: IChihState, caster: Caster) -> Iterator[Part]:
    """The whole book at today's prices."""
    prices = [pricing.price(state, caster, spell) for spell in caster.book]
    if not prices:
        return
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
