"""What a caster may want of a spell, and the parts that each wish is built from."""

from collections.abc import Iterator
from typing import NamedTuple

from dantian.games.ichih.elements import NATURES, POLARITIES, Element, Polarity, Subject
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.rules.planning import POLARITY_OF
from dantian.games.ichih.spells import Change, SpellPart

QUESTION = "What do you want to do?"


class Intent(NamedTuple):
    label: str
    note: str
    usually: Polarity | None = None
    change: Change | None = None
    on_soul: bool = False

    def polarities(self, rules: IChihRules) -> tuple[Polarity, ...]:
        return (POLARITY_OF[self.change],) if self.change and rules.raising_is_yang else POLARITIES

    def parts(self, element: Element) -> Iterator[SpellPart]:
        """Those of one element, each at its least."""
        nature = NATURES[element]
        subjects: list[Subject] = [nature.soul if self.on_soul else element]
        if self.change:
            subjects = [*dict.fromkeys((nature.yin, nature.yang)), nature.soul]
        return (SpellPart(subjects=(s,), level=1, change=self.change) for s in subjects)


INTENTS = (
    Intent("strengthen", "An Attribute or a Soul", "yang", "raise"),
    Intent("weaken", "An Attribute or a Soul", "yin", "lower"),
    Intent("read a Soul", "Judge a character", "yin", on_soul=True),
    Intent("affect a thing", "By what it is made of"),
)
