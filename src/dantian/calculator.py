"""Questions of odds that need no campaign, for any front end to ask.

A question is declared like a command, so its inputs, defaults, bounds and help come from
`form_of(question)`, and `answer` gives panels to draw.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, ClassVar

from dantian import odds
from dantian.core import limits
from dantian.core.model import Exact, Model
from dantian.core.names import did_you_mean, key
from dantian.core.numbers import chance, shown
from dantian.core.panels import Chart, Fact, Grid, Panel, Part
from dantian.core.refusal import Unreadable
from dantian.core.rules import ODDS
from dantian.core.sentences import counted, listed
from dantian.games.ichih.house_rules import Botch, Tens
from dantian.games.ki.house_rules import Dodging, KiRules, Multiple
from dantian.games.ki.odds import panels as ki
from dantian.games.ki.rules import figures
from dantian.games.ki.rules.joining import require_power
from dantian.games.ki.state import Fighter
from dantian.language.slots import (
    Choice,
    Face,
    Flag,
    Help,
    Labelled,
    Many,
    Number,
    OrNone,
    Share,
    Whole,
)

_RARE = Fraction(1, 2000)
"""Outcomes at either end of a chart share a row until they are this likely together."""
_ROWS = 50

_Dice = Annotated[int, Whole(0, limits.DICE), Labelled()]
_Points = Annotated[int, Whole(0, 1000), Labelled()]
_Held = Annotated[tuple[int, ...], Many(Face()), Labelled(), Help("Faces in Focus slots")]
_RankValue = Annotated[int, Whole(1, 100), Labelled(), Help("What a Rank adds to a Set's value")]


class Question(Model):
    """Something to work out. The docstring is its help, and every input has a default."""

    verb: ClassVar[str]
    game: ClassVar[str]
    example: ClassVar[str]

    def answer(self) -> list[Panel]:
        """The panels to draw, or a refusal if there is too much to count."""
        raise NotImplementedError


class BestSet(Question):
    """The best Set in one roll."""

    verb, game, example = "best-set", "Lone Wolf", "best-set 7, held 9"
    dice: Annotated[_Dice, Help("Effort")] = 7
    held: _Held = ()
    rank_value: _RankValue = 10

    def answer(self) -> list[Panel]:
        values = odds.best_set(self.dice, held=self.held, rank_value=self.rank_value)
        parts: list[Part] = [Fact("Average value", _mean(values))]
        if self.rank_value >= 10:  # below that, a value does not tell its Rank
            parts.append(_chart("Rank", _grouped(values, lambda value: value // self.rank_value)))
        return [Panel(f"The best Set of {_dice(self.dice)}", (*parts, _chart("Value", values)))]


class _Contest(Question):
    game = "Lone Wolf"
    attack: Annotated[_Dice, Help("The attacker's dice")] = 7
    defence: Annotated[
        int, Whole(0, limits.DICE), Labelled("defence", "defense"), Help("The defender's dice")
    ] = 7


class _Shifts(Model):
    attack_bonus: Annotated[_Points, Help("Points added to the attack; a Rank is 10")] = 0
    defence_bonus: Annotated[_Points, Help("Points added to the defence")] = 0
    defence_penalty: Annotated[_Points, Help("Points off the defence, as for two hurt legs")] = 0
    rank_value: _RankValue = 10


class Attack(_Shifts, _Contest):
    """One attack, best Set against best Set."""

    verb, example = "attack", "attack 8 6, attack-bonus 10"

    def answer(self) -> list[Panel]:
        margins = odds.margin(
            self.attack,
            self.defence,
            attack_bonus=self.attack_bonus,
            defence_bonus=self.defence_bonus - self.defence_penalty,
            rank_value=self.rank_value,
        )
        damage = _grouped(margins, lambda margin: max(margin, 0))
        parts = (
            Fact("Chance to hit", chance(_at_least(damage, 1))),
            Fact("Chance of 10 or more", chance(_at_least(damage, 10))),
            Fact("Average damage", _mean(damage)),
            _chart("Damage", damage),
        )
        return [Panel(f"{_dice(self.attack)} against {self.defence}", parts)]


class _Repeated(_Contest):
    attacks: Annotated[int, Whole(0, 1000), Labelled(), Help("Attacks in the scene")] = 3
    aggravation: Annotated[_Points, Help("What is there already")] = 0


class RanksGained(_Shifts, _Repeated):
    """The Ranks of Imbalance from several Heart or Spirit attacks in one scene."""

    verb, example = "ranks-gained", "ranks-gained 10 8, attacks 5"

    def answer(self) -> list[Panel]:
        ranks = odds.ranks_gained(
            self.attack,
            self.defence,
            self.attacks,
            attack_bonus=self.attack_bonus,
            defence_bonus=self.defence_bonus - self.defence_penalty,
            aggravation=self.aggravation,
            rank_value=self.rank_value,
        )
        parts = (
            Fact("Chance to add a Rank", chance(1 - ranks.get(0, 0))),
            Fact("Average Ranks", _mean(ranks)),
            _chart("Ranks gained", ranks),
        )
        title = f"{counted(self.attacks, 'attack')}, {_dice(self.attack)} against {self.defence}"
        return [Panel(title, parts)]


class _Pool(Question):
    game = "I Chih"
    dice: Annotated[_Dice, Help("The pool")] = 8
    difficulty: Annotated[int, Whole(2, 10), Labelled(), Help("The least face that succeeds")] = 7
    needed: Annotated[int, Whole(1, 10_000), Labelled(), Help("The successes needed")] = 3


class _Variants(Model):
    botch: Annotated[Botch, Choice(Botch), Labelled(), Help("The rule for botches")] = "original"
    tens: Annotated[Tens, Choice(Tens), Labelled(), Help("The rule for 10s")] = "plain"


class NetSuccesses(_Variants, _Pool):
    """Successes less 1s in one casting roll."""

    verb, example = "net-successes", "net-successes 8 7, needed 3"
    willpower: Annotated[bool, Flag(), Help("Spend a point of Willpower")] = False

    def answer(self) -> list[Panel]:
        pool, tens, willpower = (self.dice, self.difficulty), self.tens, self.willpower
        nets = odds.net_successes(*pool, tens=tens, willpower=willpower)
        works = odds.chance(*pool, self.needed, tens=tens, willpower=willpower)
        botches = odds.botch_chance(*pool, botch=self.botch, tens=tens, willpower=willpower)
        parts = (
            Fact(f"Chance of {self.needed:,} or more", chance(works)),
            Fact("Chance to botch", chance(botches)),
            _chart("Net successes", nets),
        )
        return [Panel(f"{_dice(self.dice)} at difficulty {self.difficulty}", parts)]


class _Lasting(_Pool):
    needed: Annotated[int, Whole(1, 10_000), Labelled(), Help("The successes needed")] = 12
    rolls: Annotated[
        int | None, OrNone(Whole(1, 10_000)), Labelled(), Help("The most rolls allowed")
    ] = None
    willpower: Annotated[_Dice, Help("Points to spend, one on each of the first rolls")] = 0


class Ritual(_Variants, _Lasting):
    """Gathering successes over several rolls before a botch."""

    verb, example = "ritual", "ritual 8 7 12, botch revised"

    def answer(self) -> list[Panel]:
        course = self._course(self.rolls)
        ends = [("success", course.success), ("botch", course.botch)]
        if self.rolls:
            ends.append(("out of rolls", course.unfinished))
        parts: list[Part] = [
            Fact("Chance to finish", chance(course.success)),
            Fact("Average rolls until it ends", shown(round(course.rolls, 2))),
            Chart("How it ends", tuple(ends)),
        ]
        if self.dice * self.needed <= 600 and self.needed <= 40:  # each row is a count of its own
            step = int(course.rolls) // 6 + 1
            lengths = range(step, min(self.rolls or 10**4, 2 * int(course.rolls) + 2) + 1, step)
            rows = tuple((counted(n, "roll"), self._course(n).success) for n in lengths if n <= 100)
            parts += [Chart("Finished within", rows)] if rows else []
        title = f"A ritual of {counted(self.needed, 'success', 'successes')}"
        return [Panel(title, tuple(parts), f"{_dice(self.dice)} at difficulty {self.difficulty}")]

    def _course(self, rolls: int | None) -> odds.Course:
        return odds.ritual_course(
            self.dice,
            self.difficulty,
            self.needed,
            rolls,
            botch=self.botch,
            tens=self.tens,
            willpower=self.willpower,
        )


_KI = KiRules.model_construct()


class Ki(Question):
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
            ki.matchup(rules, *pair),
        ]


QUESTIONS: Mapping[str, type[Question]] = {
    kind.verb: kind for kind in (BestSet, Attack, RanksGained, NetSuccesses, Ritual, Ki)
}


def find_question(name: str) -> type[Question]:
    question = QUESTIONS.get(key(name).replace("_", "-").replace(" ", "-"))
    if question is None:
        raise Unreadable(ODDS, 'There is no question called "{}".', name[:40]).hint(
            "{}The questions are {}.",
            (did_you_mean(name, QUESTIONS) + " ").lstrip(),
            listed(QUESTIONS),
        )
    return question


def _fighter(rules: KiRules, name: str, level: Fraction) -> Fighter:
    require_power(level)
    fighter = Fighter(id=name, name=name, normal_pl=level, level=level)
    durability, stamina = (
        figures.full_durability(rules, fighter),
        figures.full_stamina(rules, fighter),
    )
    return fighter.but(durability=durability, stamina=stamina)


def _dice(number: int) -> str:
    return counted(number, "die", "dice")


def _mean(chances: Mapping[int, Fraction]) -> str:
    return shown(round(Fraction(sum(value * share for value, share in chances.items())), 2))


def _at_least(chances: Mapping[int, Fraction], least: int) -> Fraction:
    return Fraction(sum(share for value, share in chances.items() if value >= least))


def _grouped(chances: Mapping[int, Fraction], group: Callable[[int], int]) -> dict[int, Fraction]:
    groups: dict[int, Fraction] = defaultdict(Fraction)
    for value, share in chances.items():
        groups[group(value)] += share
    return groups


def _chart(label: str, chances: Mapping[int, Fraction]) -> Chart:
    """Bars for outcomes in rising order, with the rare ends lumped and a long range in bands."""
    values, below = list(chances), list(accumulate(chances.values()))
    low = next(value for value, share in zip(values, below, strict=True) if share >= _RARE)
    high = next(value for value, share in zip(values, below, strict=True) if share > 1 - _RARE)
    width = next(n for n in (1, 5, 10, 50, 100, 10**3, 10**4) if (high - low) // n < _ROWS)

    def band(value: int) -> int:
        """The first value of its row. 0 is a miss, so it stands alone."""
        value = min(max(value, low), high)
        return value - value % width or int(value > 0)

    rows: list[tuple[str, Fraction]] = []
    for first, share in _grouped(chances, band).items():
        last = first and min(first - first % width + width - 1, values[-1])
        name = str(last) if first == last else f"{first} to {last}"
        if not rows and values[0] < first:
            name = f"{last} or less"
        elif last >= high and values[-1] > last:
            name = f"{first} or more"
        rows.append((name, share))
    return Chart(label, tuple(rows))
