"""The choice of penalty: Mechanical or Dramatic, before rolling."""

from typing import Annotated

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import dramatic, figures, imbalances, penalties
from dantian.games.lone_wolf.state import Fighter, Imbalance, Penalty, WolfAct, private
from dantian.kit import EVERYONE, Choice, Command, Help, Illegal, Mark, NothingToDo, Rule, key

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
CONDUCT = Rule(
    "lone-wolf.conduct",
    Mark.READING,
    "The computer plays out a Dramatic Penalty. In sorrow, shame or guilt it only defends. In fear "
    "it spares the character whom it fears, or with no object named, everyone. In anger it only "
    "strikes and defends. Blind, it strikes nobody; with a hurt mouth, it sways nobody. The rest "
    "is left to the GM's veto.",
)

_NO_RANK = "at Rank 0 it has no penalty"


def choosable(rules: WolfRules, fighter: Fighter) -> list[Imbalance]:
    return [i for i in fighter.imbalances if i.rank and figures.can_choose(rules, fighter)]


def undecided(rules: WolfRules, fighter: Fighter) -> list[Imbalance]:
    return [imbalance for imbalance in choosable(rules, fighter) if imbalance.chosen is None]


def owed(rules: WolfRules, fighter: Fighter) -> list[Imbalance]:
    """The choices that initiative waits for."""
    chooses = fighter.standing and (fighter.autoplay or not fighter.auto)
    return undecided(rules, fighter) if chooses else []


def take_effect(act: WolfAct, fighter: Fighter) -> Fighter:
    settled = figures.as_chosen(act.rules, fighter)
    if settled is fighter:
        return fighter
    pairs = zip(fighter.imbalances, settled.imbalances, strict=True)
    changed = [new for old, new in pairs if old.in_force != new.in_force]
    for new in changed:
        now = private(fighter, f"{new.in_force.title()} Penalty for {new.title}")
        act.say(CHOICE_TIMING, "{} now has the {}.", fighter, now)
    formed = (pair for new in changed for pair in dramatic.pairs_with(act.state, settled, new))
    for pair in dict.fromkeys(formed):
        told = f"{pair.name}: {dramatic.dramatic_text(act.rules, pair)}"
        act.say(dramatic.PAIRS, "That makes {}.", private(fighter, told))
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
            raise NothingToDo(CHOICE, "{} has no Imbalance.", me).hint(
                "There is nothing to choose."
            )
        picked = me.imbalances if everything else (imbalances.borne(me, self.imbalance),)
        if self.penalty == "mechanical" and not figures.can_choose(act.rules, me):
            raise NothingToDo(
                DEGREE_ZERO, "At Degree {}, {} cannot choose.", private(me, me.degree), me
            ).hint("The Dramatic Penalty stays until the Imbalance heals.")
        if act.board.in_round:
            raise Illegal(CHOICE, "Initiative has closed this round's choices.").hint(
                "Choose after the GM says: round"
            )
        for imbalance in picked:
            imbalances.put(act, me, imbalance.but(chosen=self.penalty))
        labels = {imbalance.label for imbalance in picked}
        for each in (i for i in act.me.imbalances if i.label in labels):
            does = penalties.told(act.state, act.me, each, self.penalty)
            what = private(me, f"{self.penalty.title()} for {each.title}")
            act.say(CHOICE, "{} chooses {}: {}.", me, what, does if each.rank else _NO_RANK)
            act.gist("{} chooses {}.", me, what)
        when = "initiative" if act.board.action else "the next roll"
        act.say(CHOICE_TIMING, "It takes effect at {}.", private(me, when))
        if me.autoplay and self.penalty == "dramatic":
            act.say(CONDUCT, "The computer {}.", private(me, "plays it out"))
