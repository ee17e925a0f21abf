"""How well a side stands in Ki. These are the computer's rules of thumb, and so in floats."""

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import answers, contests, figures
from dantian.games.ki.state import Effect, Fighter, KiState
from dantian.kit import WON

# What a point of each is worth, where a point of durability is worth 1.
_STAMINA = 0.8
_IDLE_STAMINA = 0.3
"""Where blocks are free. The last points count in full, and the first for nothing."""
_DODGE = 0.45
_CHARGE = 0.1
_BUDGET = 0.5
"""For each post."""
_HORIZON = 4
"""The posts over which a lasting figure is counted."""
_STANDING = 0.2
"""Of full durability."""
_ZEAL = 0.15
_GAMBLE = 0.08


def evaluate(state: KiState, side: str) -> float:
    rules, board = state.rules, state.board
    posts = contests.posts_left(rules, board.bouts[0]) if board.bouts else 0
    worth, whole = [0.0, 0.0], [0.0, 0.0]
    extras = 0.0
    for fighter in state.cast.values():
        theirs = fighter.side != side
        full = float(rules.durability) * float(fighter.normal_pl)
        whole[theirs] += 0 if fighter.fleeting else full
        if fighter.standing:
            worth[theirs] += 0 if fighter.fleeting else _life(fighter) + _STANDING * full
            extras += (-1 if theirs else 1) * _means(rules, fighter, posts)
    ours, others = (w / (full or 1) for w, full in zip(worth, whole, strict=True))
    lead = ours - others + 2 * extras / (sum(whole) or 1)
    if not board.results:
        return lead
    result = board.results[-1]
    if not result.winners:
        return 0.0
    has_won = any(f.side == side and f.id in result.winners for f in state.cast.values())
    return (WON - result.rounds / 100) * (1 if has_won else -1) + lead


def promise(state: KiState, side: str) -> float:
    """Attacks count for a little, and for more what a block cannot stop.

    So does a charge while nobody is hurt, since a foe who only blocks yields to nothing else.
    """
    rules, fighters, hope = state.rules, state.cast.values(), 0.0
    is_level = all(f.durability >= figures.full(rules, f, "durability") for f in fighters)
    for fighter in (fighter for fighter in fighters if fighter.standing):
        full = float(figures.full(rules, fighter, "durability"))
        if fighter.side != side:
            blows = float(fighter.durability) - _life(fighter)
            unblocked = blows > figures.budget(rules, fighter)
            hope += _ZEAL * blows / full + 2 * _GAMBLE * (unblocked and is_level)
        elif fighter.charging and is_level and state.board.bouts[0].round > 1:
            hope += _GAMBLE
    return hope


def _life(fighter: Fighter) -> float:
    life = float(fighter.durability)
    for attack in fighter.incoming:
        life -= float(attack.amount) * attack.damages
    return life


def _means(rules: KiRules, fighter: Fighter, posts: int | None) -> float:
    """All that a fighter has besides durability, as far as there is time left to use it."""
    level, stamina = float(fighter.level), float(fighter.stamina)
    budget, ahead = float(rules.budget) * level, _HORIZON if posts is None else min(posts, _HORIZON)
    if posts is not None:
        stamina = min(stamina, (posts + 1) * budget)
    if rules.block_cost:
        worth = _STAMINA * stamina
    else:
        full = float(rules.stamina) * float(fighter.normal_pl)
        worth = _IDLE_STAMINA * stamina * (1 - min(1, stamina / full) / 2)
    if fighter.fleeting:
        worth = 0
        ahead = min([ahead, *(e.posts for e in fighter.effects if e.posts is not None)])
    else:
        budget_lost = budget - float(rules.budget) * float(fighter.normal_pl)
        worth += _BUDGET * ahead * budget_lost
    worth += _BUDGET * ahead * budget * bool(fighter.summoner)
    worth += _DODGE * budget * min(answers.dodges_left(rules, fighter) or 0, ahead)
    if fighter.charge and ahead:
        worth += _CHARGE * min(float(fighter.charge.amount), stamina)
    for effect in fighter.effects:
        lasts = ahead if effect.posts is None else min(ahead, effect.posts)
        worth += _effect(rules, effect, budget, lasts) - _STAMINA * float(effect.upkeep) * lasts
    return worth


def _effect(rules: KiRules, effect: Effect, budget: float, posts: int) -> float:
    amount = float(effect.amount)
    each_post = {
        "mode": _BUDGET * budget * (amount - 1),
        "pl": _BUDGET * float(rules.budget) * amount,
        "budget": _BUDGET * amount,
        "cost": -_STAMINA * budget * amount,
        "speed": _DODGE * amount,
        "blind": -_DODGE * budget,
        "burn": -amount,
        "barrier": amount / _HORIZON,
    }
    return each_post.get(effect.figure, 0) * posts
