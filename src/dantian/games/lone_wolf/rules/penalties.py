"""What a penalty would really do to one sheet, with all else that it bears."""

from collections.abc import Callable

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import dramatic, figures
from dantian.games.lone_wolf.state import Fighter, Imbalance, Penalty, WolfState, private
from dantian.kit import Value

_LEFT = {"effort": figures.effort, "focus": figures.focus, "chakra": figures.chakra}


def picking(rules: WolfRules, fighter: Fighter, imbalance: Imbalance, penalty: Penalty) -> Fighter:
    """The sheet as that choice would leave it, once it and the others are in force."""
    picked = [i.but(chosen=penalty) if i is imbalance else i for i in fighter.imbalances]
    return figures.as_chosen(rules, fighter.but(imbalances=tuple(picked)))


def dramatic_text(state: WolfState, fighter: Fighter, imbalance: Imbalance) -> str:
    """What a Dramatic Imbalance does on this sheet: a pair's effect, if it is in one."""
    pairs, texts = dramatic.pairs_with(state, fighter, imbalance), []
    for form in pairs or [dramatic.form_of(state, imbalance)]:
        paired = f"as {form.name}, " if pairs else ""
        texts.append(paired + dramatic.dramatic_text(state.rules, form))
        if form.clutched and not dramatic.working_arms(state, fighter):
            texts.append("no arm is left to clutch it")
    return "; ".join(texts)


def told(
    state: WolfState, fighter: Fighter, imbalance: Imbalance, penalty: Penalty
) -> Callable[[], Value]:
    """As `text`, for a ruling."""
    return lambda: private(fighter, text(state, fighter, imbalance, penalty))


def text(state: WolfState, fighter: Fighter, imbalance: Imbalance, penalty: Penalty) -> str:
    """What choosing that penalty would put in force, and what it would take at once."""
    rules = state.rules
    spared = picking(rules, fighter, imbalance, "dramatic")
    if penalty == "dramatic":
        return dramatic_text(state, spared, imbalance)
    clauses = [figures.mechanical_text(rules, imbalance)]
    there = _LEFT[imbalance.mechanical](rules, spared)
    if there < figures.toll(rules, imbalance):
        clauses.append(f"only {there} to lose" if there else "there is none to lose")
    charged = picking(rules, fighter, imbalance, "mechanical")
    if spilled := spared.held[len(charged.held) :]:
        clauses.append(f"loses the held {', '.join(map(str, spilled))} at once")
    if lost := spared.prana - charged.prana:
        clauses.append(f"loses {lost} Prana at once")
    if figures.can_choose(rules, fighter):
        clauses += [
            f"avoids the penalty for {pair.name}"
            for pair in dramatic.pairs_with(state, spared, imbalance)
        ]
    return "; ".join(clauses)
