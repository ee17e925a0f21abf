"""The Sets, targets and wounds that the computer tries in Lone Wolf."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import Any

from dantian.games.lone_wolf.bots import conduct, evaluation
from dantian.games.lone_wolf.bots.strategies import affordable, best_site
from dantian.games.lone_wolf.rules import (
    actions,
    aggravation,
    attacks,
    choosing,
    damage,
    figures,
    healing_others,
    rolling,
    sets,
    wounds,
)
from dantian.games.lone_wolf.rules.aggravation import Manipulation
from dantian.games.lone_wolf.rules.techniques import benefits_of
from dantian.games.lone_wolf.state import DEADLY, Fighter, WolfState, among
from dantian.kit import Move, Offer

_TARGETS = 3
_TURNS = attacks.Attack, rolling.Pass, Manipulation
"""These are offered ahead of the rest of a turn."""


def candidates(state: WolfState, me: Fighter, offers: Iterable[Offer]) -> Iterator[Move]:
    """What is owed is offered first, so the rest of the offers need not be made."""
    for offer in offers:
        match offer.command:
            case rolling.Roll() if not (state.board.action or figures.effort(state.rules, me)):
                continue  # with no dice, one could roll for ever
            case damage.Absorb() | rolling.Roll():
                yield (offer.command,)
            case attacks.Defend():
                yield from _defences(state, me)
            case wounds.Wound(target=name):
                target = next(f for f in state.cast.values() if f.name == name)
                site = best_site(state, target)
                yield (wounds.Wound(target=name, site=site, mechanical="effort"),)
                yield (offer.command,)
            case choosing.Choose():
                yield from _choices(state, me)
            case _ if not _is_owed_an_answer(state, me):
                yield from _turn(state, me, chain([offer], offers))
        return


def _is_owed_an_answer(state: WolfState, me: Fighter) -> bool:
    return any(b.dealer == me.id for f in state.cast.values() for b in (*f.incoming, *f.damage))


def _choices(state: WolfState, me: Fighter) -> Iterator[Move]:
    undecided = choosing.undecided(state.rules, me)
    for picks in evaluation.choices(state, me):
        pairs = zip(me.imbalances, picks, strict=True)
        yield tuple(
            choosing.Choose(imbalance=i.label, penalty=p) for i, p in pairs if i in undecided
        )


def _boosts(state: WolfState, me: Fighter, what: str) -> list[tuple[str, ...]]:
    """All that Prana pays for, then only the first of it, then nothing."""
    names = tuple([benefit.name for benefit in affordable(state, me, what)])
    return list(dict.fromkeys([names, names[:1], ()]))


def _defences(state: WolfState, me: Fighter) -> Iterator[Move]:
    """The least that stops the blow, the most that falls short of it, a spare die, and nothing."""
    blow, whole = me.incoming[0], sets.sets_of(me)
    change = actions.change(state, me, "defence", blow.skill)
    lone = [value for value in whole if value < 2 * sets.RANK]
    spare = [*lone[0 if me.passed else actions.lone_limit(state, me) :][:1], *lone[-1:]]
    for using in _boosts(state, me, blow.skill or "defence") if whole else ():
        needed = blow.amount - change - sets.RANK * len(using)
        short = [value for value in whole if value < needed][:1]
        enough = actions.least_that_reaches(sets.usable(me), needed)
        for value in dict.fromkeys([*spare, *short, enough]):
            yield (attacks.Defend(set=value, using=using),)
    yield (attacks.Defend(),)


def _turn(state: WolfState, me: Fighter, offers: Iterator[Offer]) -> Iterator[Move]:
    foes = [f for f in state.on_stage() if f.side != me.side and f.standing]
    foes = sorted(foes, key=lambda foe: foe.health + foe.aura - _pending(foe))[:_TARGETS]
    kinds = {type(o.command) for o in takewhile(lambda o: isinstance(o.command, _TURNS), offers)}
    for foe in foes:
        if attacks.Attack in kinds and conduct.allows(state, me, "strike", foe):
            yield from _attacks(state, me, foe)
    if not me.passed:
        yield from _endings(state, me)
    for foe in foes[:1]:
        if aggravation.Sway in kinds and conduct.allows(state, me, "sway", foe):
            yield from _manipulations(state, me, foe, aggravation.Sway, ["fear"])
        if aggravation.LayCurse in kinds and conduct.allows(state, me, "curse", foe):
            yield from _manipulations(state, me, foe, aggravation.LayCurse, me.curses)
    heals = any(getattr(b, "heals", 0) or getattr(b, "mends", 0) for b in benefits_of(state, me))
    if heals and conduct.allows(state, me, "plan"):
        yield from _healing(state, me, offers)


def _pending(fighter: Fighter) -> int:
    return sum([blow.amount for blow in (*fighter.incoming, *fighter.damage)])


def _attacks(state: WolfState, me: Fighter, foe: Fighter) -> Iterator[Move]:
    """The best Set, the best lone die, and half of a Set that is worth more as two."""
    whole = [value for value in actions.attack_sets(state, me) if value in sets.sets_of(me)]
    lone = [value for value in whole if value < 2 * sets.RANK]
    halves = [v - sets.RANK * (v // sets.RANK // 2) for v in whole if v >= 4 * sets.RANK]
    benefits = {benefit.name: benefit for benefit in affordable(state, me, "attack")}
    site = best_site(state, foe)
    for value in dict.fromkeys([*whole[:1], *lone[:1], *halves[:1]]):
        for using in _boosts(state, me, "attack") if value == whole[0] else [()]:
            training = [*me.training, *(name for used in using for name in benefits[used].opens)]
            attack = attacks.Attack(
                target=foe.name,
                set=value,
                using=using,
                site=site,
                mechanical="effort" if site and figures.can_choose(state.rules, foe) else None,
                deadly=bool(site and among(DEADLY, training)),
            )
            yield (attack,)


def _manipulations(
    state: WolfState, me: Fighter, foe: Fighter, kind: Any, known: Sequence[str]
) -> Iterator[Move]:
    """With the best Set: to worsen what the foe bears already, or else to begin something."""
    borne = [i for i in foe.imbalances if i.kind == aggravation.FEEDS[kind.skill]]
    field = "emotion" if kind is aggravation.Sway else "curse"
    fresh = [{field: name, "mechanical": "effort"} for name in known]
    for aim in [*({field: i.label} for i in borne), *fresh][:1]:
        for value in actions.attack_sets(state, me, kind.skill)[:1]:
            using = _boosts(state, me, kind.skill)[0]
            yield (kind(target=foe.name, set=value, using=using, **aim),)


def _endings(state: WolfState, me: Fighter) -> Iterator[Move]:
    """Held dice still defend, so a free slot is always filled, and with a Set if there is one."""
    free = figures.focus(state.rules, me) - len(me.held)
    dice = sorted(me.dice, key=lambda die: (-me.dice.count(die), -die))[: max(0, free)]
    if dice and conduct.allows(state, me, "plan"):
        yield rolling.Hold(dice=tuple([die or 10 for die in dice])), rolling.Pass()
    else:
        yield (rolling.Pass(),)


def _healing(state: WolfState, me: Fighter, offers: Iterable[Offer]) -> Iterator[Move]:
    friends = {f.name: f for f in state.on_stage() if f.side == me.side and f.standing}
    hurt = [f for f in friends.values() if f.health < figures.full_health(state.rules, f)]
    for offer in offers:
        if not isinstance(use := offer.command, healing_others.Use):
            continue
        if use.imbalance and use.patient in friends:
            yield (use,)
        elif hurt and not use.imbalance:
            yield (use.but(patient=min(hurt, key=lambda friend: friend.health).name),)
