"""Ki in the lab: how a fight runs by itself, and some ways of fighting it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from types import MappingProxyType
from typing import TypeAlias

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.odds.blows import LONGEST_CHARGE
from dantian.games.ki.rules import (
    answers,
    attacks,
    bouts,
    charging,
    figures,
    hits,
    joining,
    order,
    posts,
    releasing,
    summons,
    technique_use,
)
from dantian.games.ki.state import FRESH_POST, ZERO, Arena, Fighter, KiState
from dantian.games.ki.techniques import Technique
from dantian.kit import Amount, Command, Illegal, Sparring, Turn

KiTurn: TypeAlias = Turn[Fighter, Arena, KiRules]


def blaster(turn: KiTurn) -> list[Command]:
    """Takes every hit, and spends the whole budget on a blast."""
    return [answers.Take()] if turn.me.incoming else _blast(turn)


def blocker(turn: KiTurn) -> list[Command]:
    """Blocks all that the budget allows, and blasts with what is left."""
    return [_block(turn)] if turn.me.incoming else _blast(turn)


def dodger(turn: KiTurn) -> list[Command]:
    """Dodges whatever raises no doubt, blocks the rest, and blasts with what is left."""
    if not turn.me.incoming:
        return _blast(turn)
    return [answers.Dodge() if _may_dodge(turn) else _block(turn)]


def charger(turn: KiTurn) -> list[Command]:
    """Takes every hit, and charges a blast to its cap or until it would knock the foe out."""
    return [answers.Take()] if turn.me.incoming else _charge(turn)


def adept(turn: KiTurn) -> list[Command]:
    """Enters a mode if it knows one, then uses the attack or technique that deals most a post."""
    me, rules = turn.me, turn.view.state.rules
    if me.incoming:
        return [answers.Take()]
    if me.post.did:  # a block or a dodge has left no room for a technique
        return _blast(turn)
    if me.charge is None and (mode := _mode(turn)):
        return [releasing.Use(technique=mode.name)]
    # A foe who can break a charge will, so then only what flies in one post is worth trying.
    least = figures.significant(rules, me)
    safe = all(turn.view.knows(f.id) and _fresh_budget(turn, f) < least for f in turn.foes)
    level = figures.pl(me)
    ways = [
        (amount / length, length, amount, technique)
        for technique in (None, *technique_use.attacks_of(turn.view.state, me))
        for length, amount in enumerate(
            islice(figures.charges(rules, technique, level), LONGEST_CHARGE if safe else 1), 1
        )
        if amount >= figures.least_charge(technique, level) and _can_pay(turn, technique, amount)
    ]
    if ways:
        rate, length, amount, technique = max(ways, key=lambda way: way[0])
        if rate > _fresh_budget(turn, me):
            if technique and length == 1 and me.charge is None:
                return [releasing.Use(technique=technique.name, target=_target(turn).name)]
            if technique is None or technique.rate is not None:
                return _charge(turn, technique, amount)
    return _blast(turn)


_STEADY = (blaster, blocker, dodger, charger, adept)


def wild(turn: KiTurn) -> list[Command]:
    """Acts as any of the others at each step, but sees a charge through."""
    if turn.me.charge:
        return charger(turn)
    return turn.random.choice(_STEADY)(turn)


def _target(turn: KiTurn) -> Fighter:
    """The foe who is nearest to falling, as far as can be seen."""
    return min(turn.foes, key=lambda foe: (not turn.view.knows(foe.id), foe.durability))


def _fresh_budget(turn: KiTurn, fighter: Fighter) -> Fraction:
    return figures.budget(turn.view.state.rules, fighter.but(post=FRESH_POST))


def _can_pay(turn: KiTurn, technique: Technique | None, amount: Fraction) -> bool:
    return hits.lasts(
        turn.view.state.rules, turn.me, technique_use.cost(turn.me, technique, amount)
    )


def _spare_stamina(turn: KiTurn) -> Fraction:
    faints = turn.view.state.rules.empty_stamina == "faints"
    return turn.me.stamina - figures.LEAST if faints else turn.me.stamina


def _blast(turn: KiTurn) -> list[Command]:
    me, left = turn.me, figures.left(turn.view.state.rules, turn.me)
    amount = figures.payable(left, figures.cost_share(me), _spare_stamina(turn))
    line: list[Command] = [charging.Drop()] if me.charge else []
    if amount <= 0:
        return [*line, posts.Pass()]
    asked = None if amount is left else Amount(amount)
    return [*line, attacks.Blast(target=_target(turn).name, amount=asked)]


def _block(turn: KiTurn) -> Command:
    me, rules, attack = turn.me, turn.view.state.rules, turn.me.incoming[0]
    most = answers.most_block(rules, me, attack)
    amount = figures.payable(most, rules.block_cost, _spare_stamina(turn))
    if me.charging or not attack.damages or amount <= 0:
        return answers.Take()
    return answers.Block(amount=None if amount is most else Amount(amount))


def _may_dodge(turn: KiTurn) -> bool:
    me, rules, attack = turn.me, turn.view.state.rules, turn.me.incoming[0]
    if me.charging or answers.bar_to_dodging(rules, me):
        return False
    covered = attack.amount <= figures.left(rules, me)
    if rules.dodging == "rolled":  # a block is sure, so roll only for what it cannot stop
        return not covered
    return covered and attack.speed <= figures.speed(rules, me)


def _charge(
    turn: KiTurn, technique: Technique | None = None, enough: Fraction | None = None
) -> list[Command]:
    """Another post of charging, with its release once that is `enough` or more would not help."""
    me, foe = turn.me, _target(turn)
    held, level = me.charge, figures.pl(me)
    technique = held.technique if held else technique
    growth = figures.charges(turn.view.state.rules, technique, level, held.amount if held else None)
    amount = next(growth, held.amount if held else ZERO)
    further = next(growth, amount)
    if me.post.did or not amount or not _can_pay(turn, technique, amount):
        return _blast(turn)
    charge = charging.ChargeUp(attack=None if held else technique.name if technique else "blast")
    if amount < figures.least_charge(technique, level):
        return [charge] if further > amount else _blast(turn)
    lethal = turn.view.knows(foe.id) and amount >= foe.durability
    if (
        lethal
        or amount >= min(further, enough or further)
        or not _can_pay(turn, technique, further)
    ):
        return [charge, releasing.Release(target=foe.name)]
    return [charge]


def _mode(turn: KiTurn) -> Technique | None:
    """The strongest mode that leaves most of the fighter's stamina, unless one is in force."""
    me = turn.me
    if any(effect.figure == "mode" for effect in me.effects):
        return None
    modes = [
        known
        for known in technique_use.known_by(turn.view.state, me)
        if known.kind == "mode"
        and technique_use.uses_left(me, known) != 0
        and 3 * technique_use.cost(me, known, me.level) < me.stamina
    ]
    return max(modes, key=lambda mode: mode.power, default=None)


class Bouts(Sparring[Fighter, Arena, KiRules]):
    """One bout among everyone. Each fighter answers what waits on them when their turn comes."""

    strategies = MappingProxyType({play.__name__: play for play in (*_STEADY, wild)})

    def side(self, sheet: Fighter) -> str:
        return sheet.team or sheet.name

    def opening(
        self, state: KiState, sides: Mapping[str, str]
    ) -> Iterator[tuple[Fighter | None, Sequence[Command]]]:
        for fighter in (state.cast[id_] for id_ in sides if state.cast[id_].fleeting):
            why = "{} is summoned, and would be gone in a new fight."
            raise Illegal(summons.SUMMON, why, fighter).hint("Leave them out.")
        for bout in state.board.bouts:
            yield None, [bouts.Draw(fighter=next(state.cast[i].name for i in bout.order))]
        for id_, side in sides.items():
            if state.cast[id_].team != side:
                yield state.cast[id_], [joining.Team(name=side)]
        names = tuple([state.cast[id_].name for id_ in sides])
        yield None, [bouts.Fight(), order.Order(fighters=names)]

    def standing(self, sheet: Fighter) -> bool:
        return sheet.standing

    def winners(self, state: KiState) -> Sequence[str] | None:
        return None if state.board.bouts else state.board.results[-1].winners

    def round(self, state: KiState) -> int:
        board = state.board
        return board.bouts[0].round if board.bouts else board.results[-1].rounds

    def wounds(self, before: Fighter, after: Fighter) -> dict[str, Fraction]:
        return {
            "durability lost": before.durability - after.durability,
            "stamina spent": before.stamina - after.stamina,
        }
