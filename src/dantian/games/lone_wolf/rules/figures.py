"""Mechanical Penalties: the figures of a sheet, as its Imbalances leave them."""

from dantian.games.lone_wolf.house_rules import Mechanical, WolfRules
from dantian.games.lone_wolf.state import Fighter, Imbalance, Penalty, WolfAct
from dantian.kit import Mark, Rule, counted, figure

MECHANICAL = Rule(
    "lone-wolf.mechanical",
    Mark.TEXT,
    "An `effort` penalty removes 1 die per Rank. A `focus` penalty seals 1 slot per 2 full Ranks, "
    "and what it held is lost. A `chakra` penalty closes 1 Chakra per 2 full Ranks, and a closed "
    "one holds and yields no Prana.",
)
RESCALING = Rule(
    "lone-wolf.rescaling",
    Mark.READING,
    "When `box` changes, each character keeps the same share of their Health, rounded up.",
)
SEALING = Rule(
    "lone-wolf.sealing",
    Mark.READING,
    "Each Imbalance rounds down by itself, and nothing goes below 0. Empty slots are sealed "
    "first, then the latest filled. Closing a Chakra takes its Pool from the Prana in hand, and "
    "reopening it gives none back.",
)


def can_choose(rules: WolfRules, fighter: Fighter) -> bool:
    return fighter.degree >= rules.choosing_degree


def in_force(rules: WolfRules, fighter: Fighter, imbalance: Imbalance) -> Penalty | None:
    """The penalty that an Imbalance inflicts now. At Rank 0 it has neither."""
    if not imbalance.rank:
        return None
    return imbalance.in_force if can_choose(rules, fighter) else "dramatic"


def toll(rules: WolfRules, imbalance: Imbalance) -> int:
    """The dice, slots or Chakra that its Mechanical Penalty would take."""
    if imbalance.mechanical == "effort":
        return imbalance.rank * rules.effort_loss
    ranks = rules.focus_ranks if imbalance.mechanical == "focus" else rules.chakra_ranks
    return imbalance.rank // ranks


def mechanical_text(rules: WolfRules, imbalance: Imbalance) -> str:
    """`2 dice fewer`."""
    taken = toll(rules, imbalance)
    if imbalance.mechanical == "effort":
        return counted(taken, "die", "dice") + " fewer"
    if imbalance.mechanical == "focus":
        return counted(taken, "Focus slot") + " sealed" if taken else "no Focus slot sealed yet"
    return f"{taken} Chakra closed" if taken else "no Chakra closed yet"


def charged_to(rules: WolfRules, fighter: Fighter, figure: Mechanical) -> list[Imbalance]:
    """The Imbalances whose Mechanical Penalty is in force against that figure."""
    return [
        imbalance
        for imbalance in fighter.imbalances
        if imbalance.mechanical == figure and in_force(rules, fighter, imbalance) == "mechanical"
    ]


def lost(rules: WolfRules, fighter: Fighter, figure: Mechanical) -> int:
    charged = fighter.imbalances and charged_to(rules, fighter, figure)
    return sum([toll(rules, imbalance) for imbalance in charged]) if charged else 0


def effort(rules: WolfRules, fighter: Fighter, extra: int = 0) -> int:
    """The dice to roll."""
    return max(0, fighter.full_effort - lost(rules, fighter, "effort") + extra)


def focus(rules: WolfRules, fighter: Fighter) -> int:
    """The slots that are not sealed."""
    return max(0, fighter.full_focus - lost(rules, fighter, "focus"))


def chakra(rules: WolfRules, fighter: Fighter) -> int:
    """The Chakra that are open."""
    return max(0, fighter.full_chakra - lost(rules, fighter, "chakra"))


def recovery(rules: WolfRules, fighter: Fighter) -> int:
    return fighter.recovery * chakra(rules, fighter)


def after_losses(rules: WolfRules, fighter: Fighter, open_before: int) -> Fighter:
    """A sheet without what its sealed slots hold, or the Chakra that have just closed."""
    closed = max(0, open_before - chakra(rules, fighter))
    if not (closed or fighter.held):
        return fighter
    prana = max(0, fighter.prana - closed * fighter.pool)
    return fighter.but(held=fighter.held[: focus(rules, fighter)], prana=prana)


def as_chosen(rules: WolfRules, fighter: Fighter) -> Fighter:
    """The sheet as it will be once its choices of penalty take effect."""
    if not any(imbalance.chosen for imbalance in fighter.imbalances):
        return fighter
    settled = [i.but(in_force=i.chosen or i.in_force, chosen=None) for i in fighter.imbalances]
    return after_losses(rules, fighter.but(imbalances=tuple(settled)), chakra(rules, fighter))


def full_health(rules: WolfRules, fighter: Fighter) -> int:
    return fighter.boxes * rules.box


def rescale(act: WolfAct, fighter: Fighter, old: WolfRules) -> None:
    health = -(-fighter.health * act.rules.box // old.box)
    if health != fighter.health:
        both = (figure(fighter, "health", each) for each in (fighter.health, health))
        act.say(RESCALING, "{}'s Health {} → {}.", act.change(fighter, health=health), *both)


def boxes_holding(rules: WolfRules, health: int) -> int:
    """How many boxes are not yet empty."""
    return -(-health // rules.box)


def boxes_emptied(rules: WolfRules, fighter: Fighter, loss: int) -> int:
    return boxes_holding(rules, fighter.health) - boxes_holding(rules, fighter.health - loss)
