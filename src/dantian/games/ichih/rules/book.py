"""The spell book: plans kept under a name."""

from typing import Annotated

from dantian.games.ichih.rules import effects, planning, pricing
from dantian.games.ichih.rules.library import TABLE_SPELLS, TableSpell
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.spells import Spell
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import (
    Command,
    Help,
    Illegal,
    Labelled,
    Mark,
    NothingToDo,
    Phrase,
    Rule,
    Text,
    did_you_mean,
    free_name,
    key,
    limits,
)

MOST_SPELLS = 50

BOOK = Rule(
    "ichih.book",
    Mark.READING,
    f"`save` keeps the plan under a name, in a book of up to {MOST_SPELLS} spells. A spell that "
    "had that name stays, under a numbered one; `rewrite` replaces it instead. The book keeps no "
    "price: a spell costs what it costs on the day that it is cast.",
)

OwnSpell = Annotated[str, Phrase("spell"), Help("From your spell book")]
PlanOrName = Annotated[str, Phrase("spell"), Help("From your book or the table's; else your plan")]


def plan_of(caster: Caster) -> Spell:
    if caster.plan is None:
        raise NothingToDo(planning.PLAN, "{} has no plan.", caster).hint(
            "Make one first, such as: plan yin fire 2"
        )
    return caster.plan


def _pages(caster: Caster) -> dict[str, Spell]:
    return {key(spell.name): spell for spell in caster.book}


def within_reach(state: IChihState, caster: Caster) -> dict[str, Spell]:
    """A caster's own spells, then the table's."""
    own, shelf = _pages(caster), TableSpell.shelf(state)
    return own | {name: entry.spell(state) for name, entry in shelf.items() if name not in own}


def usable(state: IChihState, caster: Caster) -> list[Spell]:
    """Those within reach that the caster could plan."""
    return [s for s in within_reach(state, caster).values() if planning.allows(state, caster, s)]


def _among(spells: dict[str, Spell], caster: Caster, name: str) -> Spell:
    if key(name) in spells:
        return spells[key(name)]
    advice = did_you_mean(name, (s.name for s in spells.values()), "Say book to see what it holds.")
    raise Illegal(BOOK, '{}\'s book has no spell called "{}".', caster, name).hint(
        "{}", caster.secret(advice)
    )


def find(act: IChihAct, name: str) -> Spell:
    """The speaker's spell of that name, or the table's, or with no name their plan."""
    me = act.me
    return _among(within_reach(act.view.state, me), me, name) if name else plan_of(me)


def quote(act: IChihAct, name: str) -> Price:
    """Today's price of what `find` finds, or the refusal of a spell that is not allowed."""
    spell = find(act, name)
    planning.check(act.state, act.me, spell)
    return pricing.price(act.state, act.me, spell)


def _titled(spell: Spell, name: str) -> Spell:
    if len(name) > limits.NAME:
        raise Illegal(BOOK, "A name has at most {} letters.", limits.NAME).hint("Shorten it.")
    return spell.but(name=name)


def _replace(act: IChihAct, old: Spell, new: Spell) -> None:
    act.change(act.me, book=tuple(new if page is old else page for page in act.me.book))


def _follow(act: IChihAct, old: Spell, name: str) -> None:
    """A new name reaches the spell wherever it is at work."""
    if (begun := act.me.casting) and begun.spell == old:
        act.change(act.me, casting=begun.but(spell=old.but(name=name)))
    effects.rename(act, old, name)


class Save(Command):
    """Write your plan in your spell book."""

    verb = "save"
    aliases = ("save as",)
    example = "Yan: save Keen Mind"
    name: Annotated[str, Text(prose=False), Help("What to call it")]

    def decide(self, act: IChihAct) -> None:
        me, spell = act.me, _titled(plan_of(act.me), self.name)
        pages = _pages(me)
        old = pages.get(key(self.name))
        pages[key(self.name)] = spell
        act.say(BOOK, "{} writes {} in the spell book.", me, me.secret(self.name))
        if old and old.work != spell.work:
            spare = free_name(old.name, pages)
            pages[key(spare)] = old.but(name=spare)
            _follow(act, old, spare)
            kept = "The spell that had this name is kept as {}. To replace a spell, rewrite it."
            act.flag(BOOK, kept, me.secret(spare))
        if len(pages) > MOST_SPELLS:
            raise Illegal(BOOK, "A book holds {} spells.", MOST_SPELLS).hint(
                "Forget one first, or rewrite one."
            )
        act.change(me, plan=spell, book=tuple(pages.values()))


class Rewrite(Command):
    """Write your plan over a spell in your book."""

    verb = "rewrite"
    aliases = ("overwrite",)
    example = "Yan: rewrite Keen Mind"
    spell: OwnSpell

    def decide(self, act: IChihAct) -> None:
        me, old = act.me, _among(_pages(act.me), act.me, self.spell)
        new = plan_of(me).but(name=old.name)
        _replace(act, old, new)
        act.change(me, plan=new)
        act.say(BOOK, "{} rewrites {} in the spell book.", me, me.secret(old.name))
        act.flag(BOOK, "What it was is lost: {}.", me.secret(str(old)))


class RenameSpell(Command):
    """Give a spell in your book another name."""

    verb = "rename-spell"
    aliases = ("rename spell",)
    example = "Yan: rename spell Keen Mind to Clear Water"
    spell: OwnSpell
    to: Annotated[str, Text(prose=False), Labelled("to", "as"), Help("Its new name")]

    def decide(self, act: IChihAct) -> None:
        me, pages = act.me, _pages(act.me)
        old = _among(pages, me, self.spell)
        if pages.get(key(self.to), old) is not old:
            raise Illegal(BOOK, "The book has a {} already.", me.secret(self.to)).hint(
                '"{}" is free.', me.secret(free_name(self.to, pages))
            )
        new = _titled(old, self.to)
        _replace(act, old, new)
        if me.plan == old:
            act.change(me, plan=new)
        _follow(act, old, new.name)
        act.say(BOOK, "{} renames {} to {}.", me, me.secret(old.name), me.secret(new.name))


class Prepare(Command):
    """Make a spell from your book, or the table's, your plan at today's price."""

    verb = "prepare"
    example = "Yan: prepare Keen Mind"
    spell: Annotated[str, Phrase("spell"), Help("From your book or the table's")]

    def decide(self, act: IChihAct) -> None:
        me, spell = act.me, quote(act, self.spell).spell
        planning.adopt(act, spell)
        if spell not in me.book:
            about = TableSpell.shelf(act.state)[key(spell.name)].about
            told = f"{spell.name} is one of the table's spells. {about}".strip()
            act.say(TABLE_SPELLS, "{}", me.secret(told))
            act.gist("")


class Forget(Command):
    """Strike a spell from your book."""

    verb = "forget"
    example = "Yan: forget Keen Mind"
    spell: OwnSpell

    def decide(self, act: IChihAct) -> None:
        me, spell = act.me, _among(_pages(act.me), act.me, self.spell)
        act.change(me, book=tuple(page for page in me.book if page is not spell))
        if me.plan == spell:
            act.change(me, plan=spell.but(name=""))
        act.say(BOOK, "{} strikes {} from the spell book.", me, me.secret(spell.name))
