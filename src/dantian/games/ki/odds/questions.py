"""What the odds calculator can be asked about a duel."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import Dodging, KiRules, Multiple
from dantian.games.ki.odds import panels
from dantian.games.ki.rules import figures
from dantian.games.ki.rules.joining import require_power
from dantian.games.ki.state import Fighter
from dantian.kit import (
    GM,
    Choice,
    Exact,
    Grid,
    Help,
    Labelled,
    Number,
    Panel,
    Question,
    Share,
    View,
    load_game,
    shown,
)

_KI = KiRules.model_construct()


class Duel(Question):
    """Posts to the knock-out between two fresh fighters, and what each charge yields."""

    verb, game, example = "ki", "Ki", "ki 1500 2k"
    pl: Annotated[Exact, Number(), Labelled(), Help("The fighter's power level")] = Fraction(1500)
    foe: Annotated[Exact, Number(), Labelled("foe", "against"), Help("The foe's")] = Fraction(1500)
    charge_rate: Annotated[Multiple, Labelled(), Help("Each further post of a charge")] = (
        _KI.charge_rate
    )
    charge_cap: Annotated[Multiple, Labelled(), Help("The most for a charge")] = _KI.charge_cap
    concentration: Annotated[Exact, Share(), Labelled(), Help("A hit that breaks a charge")] = (
        _KI.concentration
    )
    dodging: Annotated[Dodging, Choice(Dodging), Labelled(), Help("The rule for dodges")] = (
        _KI.dodging
    )

    block_cost: Annotated[Exact, Share(0, 100), Labelled(), Help("Stamina for a block")] = (
        _KI.block_cost
    )

    def answer(self) -> list[Panel]:
        rules = _KI.but(**{name: value for name, value in self if name in KiRules.model_fields})
        game = load_game("ki")
        view = View(game, game.blank_state()._replace(rules=rules), GM)
        pair = [
            Fighter(id=name, name=name).but(**figures.at_full(rules, require_power(level)))
            for name, level in (("Fighter", self.pl), ("Foe", self.foe))
        ]
        columns = [map(shown, figures.overview(rules, fighter)) for fighter in pair]
        rows = tuple(zip(("PL", "Budget", "Speed", "Durability", "Stamina"), *columns, strict=True))
        table = Grid("", ("", "Fighter", "Foe"), rows)
        return [Panel("Figures", (table,)), panels.matchup(view, *pair)]
