"""Lone Wolf in the lab: how an Action scene runs by itself, and some ways of fighting it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TypeAlias

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import (
    actions,
    attacks,
    choosing,
    damage,
    figures,
    rolling,
    scenes,
    sets,
    settling,
    techniques,
    wounds,
)
from dantian.games.lone_wolf.rules.dramatic import effects
from dantian.games.lone_wolf.rules.techniques import Benefit, Weapon
from dantian.games.lone_wolf.state import DEADLY, Fighter, Penalty, Scene, WolfState, among
from dantian.kit import EVERYONE, Command, Sparring, Turn

WolfTurn: TypeAlias = Turn[Fighter, Scene, WolfRules]
_Tactic: TypeAlias = Callable[[WolfTurn, list[int]], int | None]
"""Picks the Set for the next attack from those allowed, best first, or None to stop."""

_DICE_WORTH_PAYING = 1
"""What `balanced` will give up to be rid of a Dramatic Penalty that tells in a fight."""


def balanced(turn: WolfTurn) -> list[Command]:
    """Attacks with its best Set, keeps the next for defence, and weighs each choice of penalty."""
    return _fight(turn, _best_first)


def mechanical(turn: WolfTurn) -> list[Command]:
    """As balanced, but always chooses the Mechanical Penalty."""
    return _fight(turn, _best_first, "mechanical")


def dramatic(turn: WolfTurn) -> list[Command]:
    """As balanced, but always chooses the Dramatic Penalty."""
    return _fight(turn, _best_first, "dramatic")


def berserker(turn: WolfTurn) -> list[Command]:
    """Attacks with every Set that it may, and defends only with what is left."""
    return _fight(turn, lambda _, allowed: allowed[0])


def cautious(turn: WolfTurn) -> list[Command]:
    """Keeps its best Set for defence until every foe has acted."""
    return _fight(turn, _best_last)


def _threatened(turn: WolfTurn) -> bool:
    return not all(foe.passed for foe in turn.foes)


def _best_first(turn: WolfTurn, allowed: list[int]) -> int | None:
    has_spent_dice = len(turn.me.dice) < figures.effort(turn.view.state.rules, turn.me)
    return _best_last(turn, allowed) if has_spent_dice else allowed[0]


def _best_last(turn: WolfTurn, allowed: list[int]) -> int | None:
    if _threatened(turn):
        kept = sets.sets_of(turn.me)[0]
        allowed = [value for value in allowed if value != kept]
    return next(iter(allowed), None)


def _fight(turn: WolfTurn, tactic: _Tactic, penalty: Penalty | None = None) -> list[Command]:
    state, me = turn.view.state, turn.me
    if me.damage:
        return [damage.Absorb()]
    if me.incoming:
        return [_defence(state, me)]
    if state.board.choosing:
        return (
            [choosing.Choose(imbalance=EVERYONE, penalty=penalty)]
            if penalty
            else _weighed(state, me)
        )
    if not me.rolled:
        return [rolling.Roll()]
    whole = sets.sets_of(me)
    allowed = [value for value in actions.attack_sets(state, me) if value in whole]
    value = tactic(turn, allowed) if allowed else None
    if value:
        return [_attack(turn, value)]
    free = max(0, figures.focus(state.rules, me) - len(me.held))
    if kept := tuple([facing or 10 for facing in me.dice[:free]]):
        return [rolling.Hold(dice=kept), rolling.Pass()]
    return [rolling.Pass()]


def _attack(turn: WolfTurn, value: int) -> Command:
    state, me = turn.view.state, turn.me
    foe = min(turn.foes, key=lambda foe: foe.health + foe.aura)
    using = affordable(state, me, "attack")
    training = (*me.training, *(name for benefit in using for name in benefit.opens))
    site = best_site(state, foe)
    return attacks.Attack(
        target=foe.name,
        set=value,
        using=tuple([benefit.name for benefit in using]),
        site=site,
        mechanical="effort" if site else None,
        deadly=bool(site and training and among(DEADLY, training)),
    )


def best_site(state: WolfState, foe: Fighter) -> str:
    """The better arm of an armed foe, or else the better leg, since a hurt pair costs the most."""
    pair = ("left arm", "right arm") if foe.weapon else ("left leg", "right leg")
    site = min(pair, key=lambda name: hurt.rank if (hurt := foe.imbalance(name)) else 0)
    return site if site in wounds.sites_for(state, ()) else ""


def _defence(state: WolfState, me: Fighter) -> Command:
    value, blow = attacks.sensible_defence(state, me), me.incoming[0]
    if value is None or value >= blow.amount:
        return attacks.Defend(set=value)
    using = affordable(state, me, blow.skill or "defence")
    return attacks.Defend(set=sets.BEST, using=tuple([benefit.name for benefit in using]))


def affordable(state: WolfState, me: Fighter, boosted: str) -> list[Benefit]:
    """The weapon and then each Technique that would help, while the Prana lasts."""
    prana, using = me.prana, []
    for benefit in techniques.benefits_of(state, me):
        helps = benefit.boosts == boosted and (benefit.ranks or benefit.deadly)
        if helps and (not isinstance(benefit, Weapon) or techniques.armed(state, me)):
            cost, _ = techniques.price(state, me, benefit)
            if cost <= prana:
                prana -= cost
                using.append(benefit)
    return using


def _weighed(state: WolfState, me: Fighter) -> list[Command]:
    """Dramatic, but for wounds whose Dramatic Penalty tells in a fight and is cheap to avoid."""
    line: list[Command] = [choosing.Choose(imbalance=EVERYONE, penalty="dramatic")]
    borne = [imbalance.but(in_force="dramatic") for imbalance in me.imbalances]
    burden = _burden(state, me.but(imbalances=tuple(borne)))
    for place, imbalance in sorted(enumerate(borne), key=lambda pair: pair[1].rank):
        dice = figures.toll(state.rules, imbalance) if imbalance.mechanical == "effort" else 0
        if burden and dice <= _DICE_WORTH_PAYING:
            tried = [*borne[:place], imbalance.but(in_force="mechanical"), *borne[place + 1 :]]
            if (lighter := _burden(state, me.but(imbalances=tuple(tried)))) < burden:
                borne, burden = tried, lighter
                line.append(choosing.Choose(imbalance=imbalance.label, penalty="mechanical"))
    return line


def _burden(state: WolfState, me: Fighter) -> int:
    """How much the Dramatic Penalties in force take from attacks and defences."""
    weapons = {None: 0, "costly": 1, "barred": 2}
    forms = [effect.form for effect in effects(state, me)]
    return sum([form.exposed + bool(me.weapon) * weapons[form.weapons] for form in forms])


class Skirmish(Sparring[Fighter, Scene, WolfRules]):
    """One Action scene. Everyone rolls, then each takes a turn, and every blow is met at once."""

    strategies = MappingProxyType(
        {play.__name__: play for play in (balanced, mechanical, dramatic, berserker, cautious)}
    )

    def side(self, sheet: Fighter) -> str:
        return sheet.team or sheet.name

    def opening(
        self, state: WolfState, sides: Mapping[str, str]
    ) -> Iterator[tuple[None, Sequence[Command]]]:
        cast = state.cast.values()
        if any(fighter.incoming or fighter.damage or fighter.wounds for fighter in cast):
            yield None, [settling.Settle()]
        if automatic := tuple(
            [fighter.name for fighter in cast if fighter.auto and not fighter.autoplay]
        ):
            yield None, [settling.Auto(characters=automatic, setting=False)]
        yield None, [scenes.NewScene(kind="action"), scenes.Round()]

    def standing(self, sheet: Fighter) -> bool:
        return sheet.standing

    def round(self, state: WolfState) -> int:
        return state.board.round

    def wounds(self, before: Fighter, after: Fighter) -> dict[str, int]:
        was, now = (sum([i.rank for i in sheet.imbalances]) for sheet in (before, after))
        return {"health lost": before.health - after.health, "ranks gained": now - was}
