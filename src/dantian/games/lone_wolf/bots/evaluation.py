"""How well a side stands in Lone Wolf. These are the computer's rules of thumb."""

from collections.abc import Iterator
from itertools import product, zip_longest

from dantian.games.lone_wolf.bots import conduct
from dantian.games.lone_wolf.rules import actions, dramatic, figures, sets, techniques
from dantian.games.lone_wolf.rules.afflictions import Pair
from dantian.games.lone_wolf.state import PENALTIES, Fighter, Imbalance, Penalty, WolfState
from dantian.kit import WON, key

# What each is worth, in points of Health.
_DIE = 18.0
_HELD_DIE = 8.0
_PRANA = 2.5
_AURA = 1.1
_STANDING = 15.0
_WEAPON = {None: 0.0, "costly": 12.0, "barred": 18.0}
_ONLY_WEAPON = 26.0
"""For one with no Prana, who can neither pay for it nor fall back on a Technique."""
_RANK = 1.0
"""Of any Imbalance, for what it may grow to."""
_CURSE = 12.0
"""For what the GM may make of its Dramatic Penalty."""
_BANNED = 0.6
"""The share of one's dice that is lost by not attacking."""
_THEIR_BAN = 0.1
"""The same for a foe, who may not hold themselves to it."""
_IN_HAND = 0.95
"""How far an attack that is not yet made can be counted on."""
_WEIGHED = 4
"""The Imbalances whose choices are weighed together."""


class Judge:
    """For the states of one search, which share their rules and most of their Imbalances."""

    def __init__(self) -> None:
        self._burdens: dict[tuple[str, tuple[Imbalance, ...]], float] = {}

    def evaluate(self, state: WolfState, side: str) -> float:
        camps: tuple[list[Fighter], list[Fighter]] = [], []
        whole = 0.0
        for fighter in state.cast.values():
            whole += figures.full_health(state.rules, fighter) + fighter.full_aura + _STANDING
            if fighter.standing:
                camps[fighter.side != side].append(fighter)
        ours, theirs = camps
        worth = sum([self._worth(state, fighter, _BANNED) for fighter in ours])
        worth -= sum([self._worth(state, fighter, _THEIR_BAN) for fighter in theirs])
        our_hand, their_hand = _Hand(state, ours), _Hand(state, theirs)
        worth += our_hand.against(their_hand) - their_hand.against(our_hand)
        return WON * (bool(ours) - bool(theirs)) + worth / whole

    def _worth(self, state: WolfState, fighter: Fighter, ban: float) -> float:
        worth = _STANDING + fighter.health + _AURA * fighter.aura + _DIE * fighter.full_effort
        worth -= sum([b.amount for b in (*fighter.incoming, *fighter.damage) if not b.skill])
        if fighter.techniques or fighter.weapon:
            worth += _PRANA * fighter.prana
        if not fighter.imbalances:
            return worth
        borne = fighter.id, fighter.imbalances
        if borne not in self._burdens:
            least = min(_burden(state, fighter, picks, ban) for picks in choices(state, fighter))
            self._burdens[borne] = least + _RANK * sum(i.rank for i in fighter.imbalances)
        return worth - self._burdens[borne]


def choices(state: WolfState, fighter: Fighter) -> Iterator[tuple[Penalty, ...]]:
    """The penalties that are worth weighing, one for each Imbalance. Most are harmless Dramatic."""
    options: list[tuple[Penalty, ...]] = []
    for imbalance in fighter.imbalances:
        is_open = imbalance.rank and figures.can_choose(state.rules, fighter)
        if imbalance.chosen:
            options.append((imbalance.chosen,))
        elif is_open and _tells(state, fighter, imbalance):
            has_room = sum(len(picks) > 1 for picks in options) < _WEIGHED
            options.append(PENALTIES[::-1] if has_room else (imbalance.in_force,))
        else:
            options.append(("dramatic",))
    return product(*options)


def _tells(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> bool:
    """Whether its Dramatic Penalty could cost anything in a fight."""
    name = key(imbalance.name)
    if name in conduct.BANS or imbalance.kind == "spiritual":
        return True
    if fighter.weapon and dramatic.form_of(state, imbalance).weapons:
        return True
    borne = {key(other.name) for other in fighter.imbalances}
    pairs = ({*map(key, pair.sites)} for pair in Pair.shelf(state).values() if pair.exposed)
    return any(name in sites and sites <= borne for sites in pairs)


def _burden(state: WolfState, fighter: Fighter, picks: tuple[Penalty, ...], ban: float) -> float:
    """What these penalties would take from the rounds to come."""
    rules, pairs = state.rules, zip(fighter.imbalances, picks, strict=True)
    hurt = fighter.but(imbalances=tuple([i.but(in_force=pick) for i, pick in pairs]))
    dice = figures.effort(rules, hurt)
    burden = _DIE * (fighter.full_effort - dice)
    burden += _HELD_DIE / 2 * (fighter.full_focus - figures.focus(rules, hurt))
    burden += _PRANA * fighter.recovery * (fighter.full_chakra - figures.chakra(rules, hurt))
    forms = [effect.form for effect in dramatic.effects(state, hurt)]
    burden += 2 * rules.defence_loss * any(form.exposed for form in forms)
    if fighter.weapon and (loss := max((_WEAPON[form.weapons] for form in forms), default=0)):
        burden += loss if fighter.full_chakra else _ONLY_WEAPON
    curses = (i for i in hurt.imbalances if i.kind == "spiritual")
    burden += _CURSE * any(figures.in_force(rules, hurt, i) == "dramatic" for i in curses)
    foes = [foe for foe in state.cast.values() if foe.side != fighter.side and foe.standing]
    if not any(conduct.allows(state, hurt, "strike", foe) for foe in foes):
        burden += ban * _DIE * dice
    bleeding = sum([imbalance.rank for imbalance in fighter.imbalances if imbalance.deadly])
    return burden + 2 * rules.deadly_loss * bleeding


class _Hand:
    """What a camp can still do with its dice this round."""

    def __init__(self, state: WolfState, camp: list[Fighter]) -> None:
        self.blows: list[int] = []
        self.guards: list[int] = []
        self.slots = 0
        for fighter in camp:
            acts = bool(fighter.dice) and not fighter.passed
            lone, first = actions.lone_limit(state, fighter) - fighter.lone_attacks, len(self.blows)
            for value in sets.sets_of(fighter):
                is_lone = value < 2 * sets.RANK
                (self.blows if acts and (lone > 0 or not is_lone) else self.guards).append(value)
                lone -= is_lone
            if self.blows[first:]:
                self.blows[first] += _free_boost(state, fighter)
            self.slots += figures.focus(state.rules, fighter) if acts else len(fighter.held)
        self.blows.sort(reverse=True)
        self.guards.sort(reverse=True)

    def against(self, other: "_Hand") -> float:
        """What would get through the other's guards, and the spare dice that can be held."""
        met = zip_longest(self.blows, other.guards, fillvalue=0)
        spare = max(0, len(self.guards) - len(other.blows))
        through = sum([max(0, blow - guard) for blow, guard in met])
        return _IN_HAND * through + _HELD_DIE * min(spare, self.slots)


def _free_boost(state: WolfState, fighter: Fighter) -> int:
    weapon = techniques.Weapon.find(state, fighter.weapon) if fighter.weapon else None
    if weapon and weapon.boosts == "attack" and not techniques.price(state, fighter, weapon)[0]:
        return sets.RANK * weapon.ranks
    return 0
