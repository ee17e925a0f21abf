"""The choice of penalty: Mechanical or Dramatic, before rolling."""

from typing import Annotated

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import dramatic, figures, imbalances
from dantian.games.lone_wolf.state import Fighter, Imbalance, Penalty, WolfAct, WolfState, private
from dantian.kit import EVERYONE, Choice, Command, Help, Illegal, Mark, Rule, key

CHOICE = Rule(
    "lone-wolf.choice",
    Mark.TEXT,
    "The sufferer picks the Mechanical or the Dramatic Penalty before rolling, and in an Action "
    "scene before initiative. The pick binds until their next turn.",
)
DEGREE_ZERO = Rule(
    "lone-wolf.degree-zero", Mark.TEXT, "A character of Degree 0 always has the Dramatic Penalty."
)
CHOICE_TIMING = Rule(
    "lone-wolf.choice-timing",
    Mark.READING,
    "The choice is per Imbalance. It takes effect at `initiative`, or in other scenes at that "
    "character's `roll`, and stands until changed. A new Imbalance is Dramatic until then, and "
    "Rank 0 has neither penalty. A change of Rank tells at once, except on dice already rolled.",
)


def choosable(rules: WolfRules, fighter: Fighter) -> list[Imbalance]:
    return [i for i in fighter.imbalances if i.rank and figures.can_choose(rules, fighter)]


def undecided(rules: WolfRules, fighter: Fighter) -> list[Imbalance]:
    return [imbalance for imbalance in choosable(rules, fighter) if imbalance.chosen is None]


def picking(rules: WolfRules, fighter: Fighter, imbalance: Imbalance, penalty: Penalty) -> Fighter:
    """The sheet as that choice would leave it, once in force."""
    picked = [i.but(chosen=penalty) if i is imbalance else i for i in fighter.imbalances]
    return figures.as_chosen(rules, fighter.but(imbalances=tuple(picked)))


def penalty_text(state: WolfState, imbalance: Imbalance, penalty: Penalty) -> str:
    """What one of an Imbalance's two penalties does."""
    if penalty == "mechanical":
        return figures.mechanical_text(state.rules, imbalance)
    return dramatic.dramatic_text(state.rules, dramatic.form_of(state, imbalance))


def take_effect(act: WolfAct, fighter: Fighter) -> Fighter:
    settled = figures.as_chosen(act.rules, fighter)
    if settled is fighter:
        return fighter
    for old, new in zip(fighter.imbalances, settled.imbalances, strict=True):
        if old.in_force != new.in_force:
            told = private(fighter, f"{new.name} is now {new.in_force.title()}")
            act.say(CHOICE_TIMING, "{}'s {}.", fighter, told)
    return imbalances.alter(act, fighter, imbalances=settled.imbalances)


class Choose(Command):
    """Pick the penalty of one Imbalance, or of all."""

    verb = "choose"
    example = "Crane: choose left arm mechanical"
    imbalance: Annotated[imbalances.Named, Help("Its name, or all")]
    penalty: Annotated[Penalty, Choice(Penalty)]

    def decide(self, act: WolfAct) -> None:
        me = act.me
        everything = key(self.imbalance) == EVERYONE
        if everything and not me.imbalances:
            raise Illegal(CHOICE, "{} has no Imbalance.", me).hint("There is nothing to choose.")
        picked = me.imbalances if everything else (imbalances.borne(me, self.imbalance),)
        if self.penalty == "mechanical" and not figures.can_choose(act.rules, me):
            raise Illegal(
                DEGREE_ZERO, "At Degree {}, {} cannot choose.", private(me, me.degree), me
            ).hint("The Dramatic Penalty stays until the Imbalance heals.")
        if act.board.in_round:
            raise Illegal(CHOICE, "Initiative has closed this round's choices.").hint(
                "Choose after the GM says: round"
            )
        for imbalance in picked:
            imbalances.put(act, me, imbalance.but(chosen=self.penalty))
            text = penalty_text(act.state, imbalance, self.penalty)
            told = f"{self.penalty.title()} for {imbalance.name}: "
            told += text if imbalance.rank else "at Rank 0 it has no penalty"
            act.say(CHOICE, "{} chooses {}.", me, private(me, told))
        when = "initiative" if act.board.action else "the next roll"
        act.say(CHOICE_TIMING, "It takes effect at {}.", private(me, when))
