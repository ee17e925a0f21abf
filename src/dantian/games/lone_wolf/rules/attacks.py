"""Attack and defence: what gets through."""

from typing import Annotated

from dantian.games.lone_wolf.rules import actions, aggravation, dramatic, rolling, wounds
from dantian.games.lone_wolf.rules.imbalances import Deadly, NewPenalty
from dantian.games.lone_wolf.rules.sets import Pick, SetSlot, sets_of, usable
from dantian.games.lone_wolf.state import Blow, Fighter, WolfAct, WolfState, private
from dantian.kit import Character, Help, Illegal, Mark, NothingToDo, Rule, openly, words

ATTACK = Rule(
    "lone-wolf.attack",
    Mark.CONTEXT,
    "An attack is a Set, and the target defends with one of their own. Attack minus defence, if "
    "positive, is damage.",
)
DEFENCE = Rule(
    "lone-wolf.defence",
    Mark.READING,
    "Attacks are answered oldest first. A bare `defend` is 0, needs no roll, and nothing adds to "
    "it.",
)


class Attack(actions.Adjustable):
    """Attack with a Set. You can name the wound in advance."""

    verb = "attack"
    aliases = ("hit",)
    example = "Nuke: attack Crane 47 left arm effort"
    target: Annotated[str, Character()]
    set: Annotated[Pick, SetSlot()]
    site: wounds.SiteInAdvance = ""
    mechanical: NewPenalty = None
    deadly: Deadly = False

    def decide(self, act: WolfAct) -> None:
        target = actions.target_of(act, self.target)
        reckoning = self.reckon(act, self.set, "attack", None)
        rolling.require_standing(target)
        opens = tuple([name for benefit in reckoning.benefits for name in benefit.opens])
        blow = Blow(
            imbalance=self.site, mechanical=self.mechanical, deadly=self.deadly, opens=opens
        )
        wounds.check(act, target, blow, (*act.me.training, *opens))
        if act.me.auto:
            act.change(act.me, passed=True)
        act.say(ATTACK, "{} attacks {} with {}.", act.me, target, reckoning.told)
        actions.strike(act, target, blow, reckoning)


def sensible_defence(
    state: WolfState, fighter: Fighter, bonus: int = 0, *, whole: bool = False
) -> int | None:
    """The smallest Set that stops the oldest attack, or else the best; None if none would help."""
    blow, values = fighter.incoming[0], sets_of(fighter) if whole else usable(fighter)
    able = fighter.standing and not dramatic.forbidding(state, fighter, blow.skill)
    if not (values and able and blow.amount and state.board.dice_allowed):
        return None
    change = bonus + actions.change(state, fighter, "defence", blow.skill)
    value = actions.least_that_reaches(values, blow.amount - change)
    return value if value + change > 0 else None


class Defend(actions.Adjustable):
    """Answer the oldest attack with a Set, or with nothing."""

    verb = "defend"
    aliases = ("block", "parry")
    example = "Crane: defend 22"
    set: Annotated[Pick | None, SetSlot(), Help("Leave it out to take the attack whole")] = None

    def decide(self, act: WolfAct) -> None:
        me = act.me
        if not me.incoming:
            raise NothingToDo(DEFENCE, "No attack waits on {}.", me).hint(
                "Say absorb, for the damage." if me.damage else "There is nothing to answer."
            )
        blow = me.incoming[0]
        if self.set is None and (self.using or self.bonus):
            raise Illegal(DEFENCE, "Nothing adds to a defence with no Set.").hint(
                "Name a Set, even a lone die."
            )
        reckoning = self.set and self.reckon(act, self.set, "defence", blow.skill, blow.amount)
        left = max(0, blow.amount - (reckoning.total if reckoning else 0))
        me = act.change(me, incoming=me.incoming[1:])
        rule, noun = (aggravation.MANIPULATION, "Aggravation") if blow.skill else (ATTACK, "damage")
        outcome = f"{left} {noun}" if left else "nothing gets through"
        if reckoning:
            total = private(me, reckoning.total, "a Set")
            met = words("{} with {}{}", openly(blow.amount), total, reckoning.using)
            act.say(rule, "{} meets {}: {}.", me, met, outcome)
            actions.spend(act, reckoning)
        else:
            act.say(DEFENCE, "{} puts up no defence: {}.", me, outcome)
        act.gist("{} {}.", me, f"takes {outcome}" if left else "stops it")
        if left and blow.skill:
            aggravation.aggravate(act, act.me, blow.but(amount=left))
        elif left:
            act.change(me, damage=(*me.damage, blow.but(amount=left)))
        if reckoning:
            dramatic.remind(act, me, "defence")
