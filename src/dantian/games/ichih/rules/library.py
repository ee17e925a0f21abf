"""The table's spells, which any caster can use."""

from typing import Annotated

from dantian.games.ichih.rules import planning
from dantian.games.ichih.spells import MODIFIERS, Spell
from dantian.games.ichih.state import Caster, IChihAct, IChihState
from dantian.kit import Definition, Help, Labelled, Mark, Rule, Sheet, Text, Title

TABLE_SPELLS = Rule(
    "ichih.table-spells",
    Mark.READING,
    "The GM writes spells for the whole table with `spell`, or in a pack. Any caster can use one "
    "by name, unless their own book has that name. Of those that a new table starts with, two "
    "are the text's examples. The others, and all the names, are our invention.",
)


class TableSpell(planning.Recipe, Definition):
    """Write a spell that any caster can use."""

    verb = "spell"
    example = 'spell Iron Shirt: yang raise stamina 2, continuance 1, note "Blows slide off."'
    name: Annotated[str, Title("spell")]
    note: Annotated[str, Text(), Labelled(), Help("What it is for")] = ""
    credit: Annotated[str, Text(), Labelled(), Help("Where it comes from")] = ""

    @property
    def about(self) -> str:
        return " ".join(filter(None, (self.note, self.credit and f"({self.credit})")))

    def spell(self, state: IChihState) -> Spell:
        return super().spell(state).but(name=self.name)

    def check(self, act: IChihAct) -> None:
        for part in self.spell(act.state).parts:
            planning.check_part(act.state, self.polarity, part)

    def decide(self, act: IChihAct) -> None:
        """Its levels are kept as numbers, since their names may change."""
        levels = self.spell(act.state).modifiers
        Definition.decide(self.but(**{name: levels.get(name, 0) for name in MODIFIERS}), act)

    def used_by(self, sheet: Sheet) -> bool:
        assert isinstance(sheet, Caster)
        return any(spell and spell.name == self.name for spell in (sheet.plan, *sheet.book))
