"""What the odds calculator can be asked about a duel."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import Dodging, KiRules, Multiple
from dantian.games.ki.odds import panels
from dantian.games.ki.rules import figures
from dantian.games.ki.rules.joining import require_power
from dantian.games.ki.state import Fighter
from dantian.kit import Choice, Exact, Grid, Help, Labelled, Number, Panel, Question, Share, shown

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

    def answer(self) -> list[Panel]:
        rules = _KI.but(**{name: value for name, value in self if name in KiRules.model_fields})
        pair = _fighter(rules, "Fighter", self.pl), _fighter(rules, "Foe", self.foe)
        rows = (
            ("PL", *(shown(f.level) for f in pair)),
            ("Budget", *(shown(figures.budget(rules, f)) for f in pair)),
            ("Speed", *(shown(figures.speed(rules, f)) for f in pair)),
            ("Durability", *(shown(f.durability) for f in pair)),
            ("Stamina", *(shown(f.stamina) for f in pair)),
        )
        return [
            Panel("Figures", (Grid("", ("", "Fighter", "Foe"), rows),)),
            panels.matchup(rules, *pair),
        ]


QUESTIONS = (Duel,)


def _fighter(rules: KiRules, name: str, level: Fraction) -> Fighter:
    require_power(level)
    fighter = Fighter(id=name, name=name, normal_pl=level, level=level)
    durability, stamina = (
        figures.full_durability(rules, fighter),
        figures.full_stamina(rules, fighter),
    )
    return fighter.but(durability=durability, stamina=stamina)
