"""What the odds calculator can be asked about Sets."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from dantian.games.lone_wolf.odds import set_odds
from dantian.kit import (
    ODDS,
    Face,
    Fact,
    Help,
    Labelled,
    Many,
    Model,
    Panel,
    Part,
    Question,
    Uncountable,
    Whole,
    chance,
    counted,
    grouped,
    limits,
    outcome_chart,
    shown,
)

_Dice = Annotated[int, Whole(0, limits.DICE), Labelled()]
_Points = Annotated[int, Whole(0, 1000), Labelled()]
_Held = Annotated[tuple[int, ...], Many(Face()), Labelled(), Help("Faces in Focus slots")]
_RankValue = Annotated[int, Whole(1, 100), Labelled(), Help("What a Rank adds to a Set's value")]


class BestSet(Question):
    """The best Set in one roll."""

    verb, game, example = "best-set", "Lone Wolf", "best-set 7, held 9"
    dice: Annotated[_Dice, Help("Effort")] = 7
    held: _Held = ()
    rank_value: _RankValue = 10

    def answer(self) -> list[Panel]:
        if len(self.held) > limits.DICE:
            raise Uncountable(ODDS, "At most {} dice can be held.", limits.DICE)
        values = set_odds.best_set(self.dice, held=self.held, rank_value=self.rank_value)
        ranks = outcome_chart("Rank", grouped(values, lambda value: value // self.rank_value))
        told = [ranks] if self.rank_value >= 10 else []  # below that, a value hides its Rank
        parts: tuple[Part, ...] = (
            Fact("Average value", _mean(values)),
            *told,
            outcome_chart("Value", values),
        )
        return [Panel(f"The best Set of {_dice(self.dice)}", parts)]


class _Contest(Question):
    game = "Lone Wolf"
    attack: Annotated[_Dice, Help("The attacker's dice")] = 7
    defence: Annotated[_Dice, Labelled("defence", "defense"), Help("The defender's dice")] = 7


class _Shifts(Model):
    attack_bonus: Annotated[_Points, Help("Points added to the attack; a Rank is 10")] = 0
    defence_bonus: Annotated[_Points, Help("Points added to the defence")] = 0
    defence_penalty: Annotated[_Points, Help("Points off the defence, as for two hurt legs")] = 0
    rank_value: _RankValue = 10

    @property
    def shifts(self) -> dict[str, Any]:
        net = self.defence_bonus - self.defence_penalty
        return self.model_dump(include={"attack_bonus", "rank_value"}) | {"defence_bonus": net}


class Attack(_Shifts, _Contest):
    """One attack, best Set against best Set."""

    verb, example = "attack", "attack 8 6, attack-bonus 10"

    def answer(self) -> list[Panel]:
        margins = set_odds.margin(self.attack, self.defence, **self.shifts)
        damage = grouped(margins, lambda margin: max(margin, 0))
        parts = (
            Fact("Chance to hit", chance(set_odds.chance_that(damage, bool))),
            Fact("Chance of 10 or more", chance(set_odds.chance_that(damage, lambda d: d >= 10))),
            Fact("Average damage", _mean(damage)),
            outcome_chart("Damage", damage),
        )
        return [Panel(f"{_dice(self.attack)} against {self.defence}", parts)]


class _Repeated(_Contest):
    attacks: Annotated[int, Whole(0, 1000), Labelled(), Help("Attacks in the scene")] = 3
    aggravation: Annotated[_Points, Help("What is there already")] = 0


class RanksGained(_Shifts, _Repeated):
    """The Ranks of Imbalance from several Heart or Spirit attacks in one scene."""

    verb, example = "ranks-gained", "ranks-gained 10 8, attacks 5"

    def answer(self) -> list[Panel]:
        ranks = set_odds.ranks_gained(
            self.attack, self.defence, self.attacks, aggravation=self.aggravation, **self.shifts
        )
        parts = (
            Fact("Chance to add a Rank", chance(1 - ranks.get(0, 0))),
            Fact("Average Ranks", _mean(ranks)),
            outcome_chart("Ranks gained", ranks),
        )
        title = f"{counted(self.attacks, 'attack')}, {_dice(self.attack)} against {self.defence}"
        return [Panel(title, parts)]


QUESTIONS = BestSet, Attack, RanksGained


def _dice(number: int) -> str:
    return counted(number, "die", "dice")


def _mean(chances: Mapping[int, Fraction]) -> str:
    return shown(round(set_odds.mean(chances), 2))
