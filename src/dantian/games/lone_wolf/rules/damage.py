"""Damage: Aura, Health boxes, Vanquishing and Deadly Imbalances."""

from typing import Annotated

from dantian.games.lone_wolf.rules import figures, imbalances, rolling, wounds
from dantian.games.lone_wolf.rules.imbalances import NewPenalty
from dantian.games.lone_wolf.state import Blow, Condition, Fighter, WolfAct, private
from dantian.kit import (
    Character,
    Command,
    Help,
    Illegal,
    Labelled,
    Mark,
    NothingToDo,
    Rule,
    Whole,
    counted,
    openly,
    words,
)

DAMAGE = Rule(
    "lone-wolf.damage",
    Mark.CONTEXT,
    "The target buys damage down to 0 with Aura and Health, or is Vanquished. A Health box holds "
    "10.",
)
ABSORB = Rule(
    "lone-wolf.absorb",
    Mark.READING,
    "`absorb` pays with Aura first, and boxes drain one at a time. If it cannot be paid, the "
    "target is Vanquished and spends nothing, as with `yield`. A stated split must add up and be "
    "payable. `harm` is the GM's damage from the world, against which there is no defence.",
)
DEADLY_WOUNDS = Rule("lone-wolf.deadly", Mark.TEXT, "A Deadly Imbalance kills gradually.")
DEADLY_LOSS = Rule(
    "lone-wolf.deadly-loss",
    Mark.READING,
    "At the start of each round a Deadly Imbalance costs its Rank in Health (`deadly-loss`). A "
    "box that is emptied so worsens it, and whoever cannot pay dies. Where there are no rounds, "
    "the GM judges its toll.",
)


def fall(act: WolfAct, fighter: Fighter, state: Condition) -> None:
    """Takes a character out of the fight, with the blows that can no longer matter."""
    fighter = act.state.cast[fighter.id]
    incoming = tuple(blow for blow in fighter.incoming if blow.skill and state != "dead")
    unnamed = () if state == "dead" else fighter.wounds
    act.change(fighter, state=state, dice=(), damage=(), incoming=incoming, wounds=unnamed)


def _vanquish(act: WolfAct) -> None:
    fall(act, act.me, "vanquished")
    act.flag(DAMAGE, "{} is Vanquished.", act.me)


def aura_first(fighter: Fighter, damage: int) -> tuple[int, int] | None:
    """The Aura and Health that a bare `absorb` pays, or None if it cannot be paid."""
    aura = min(fighter.aura, damage)
    return (aura, damage - aura) if damage - aura <= fighter.health else None


def _lose_health(act: WolfAct, rule: Rule, fighter: Fighter, loss: int) -> int:
    """Gives the number of boxes that it emptied."""
    act.adjust(rule, fighter, "health", fighter.health - loss)
    return figures.boxes_emptied(act.rules, fighter, loss)


def bleed(act: WolfAct, fighter: Fighter) -> None:
    """A round's toll of Deadly Imbalances."""
    for imbalance in fighter.imbalances:
        loss = imbalance.rank * act.rules.deadly_loss if imbalance.deadly else 0
        if not loss:
            continue
        fighter = act.state.cast[fighter.id]
        act.paragraph()
        told = private(fighter, f"({imbalance.title}) costs {loss} Health")
        act.say(DEADLY_WOUNDS, "{}'s Deadly Imbalance {}.", fighter, told)
        act.gist("{} is dying: {} Health.", fighter, private(fighter, f"−{loss}"))
        if loss > fighter.health:
            fall(act, fighter, "dead")
            act.flag(DEADLY_LOSS, "{} dies.", fighter)
            return
        if emptied := _lose_health(act, DEADLY_LOSS, fighter, loss):
            imbalances.set_rank(act, DEADLY_LOSS, fighter, imbalance, imbalance.rank + emptied)


def recall_deadly(act: WolfAct, fighter: Fighter) -> None:
    """Time is passing without rounds, so no toll is taken unless the GM takes it."""
    names = [i.title for i in fighter.imbalances if i.deadly and i.rank]
    if names and fighter.state != "dead":
        template = "{} is slowly dying ({}). With no rounds, the GM judges how fast."
        act.remind(DEADLY_LOSS, template, fighter, private(fighter, ", ".join(names)))


class Absorb(Command):
    """Pay for the oldest damage with Aura and Health."""

    verb = "absorb"
    example = "Crane: absorb aura 5, health 10"
    aura: Annotated[int | None, Whole(), Labelled(), Help("By default, Aura goes first")] = None
    health: Annotated[int | None, Whole(), Labelled(), Help("By default, the rest")] = None

    def decide(self, act: WolfAct) -> None:
        me = act.me
        if not me.damage:
            raise NothingToDo(DAMAGE, "{} has no damage to absorb.", me).hint(
                "Defend first." if me.incoming else "Nothing has got through."
            )
        blow = me.damage[0]
        split = self._split(me, blow.amount)
        if split is None:
            act.say(ABSORB, "{} cannot pay for {} damage.", me, openly(blow.amount))
            act.gist("")
            _vanquish(act)
            return
        me, (aura, health) = act.change(me, damage=me.damage[1:]), split
        act.say(DAMAGE, "{} absorbs {}.", me, openly(blow.amount))
        was_waiting = blow in getattr(act.before.cast.get(me.id), "damage", ())
        act.gist("{}", words("{} absorbs {}.", me, openly(blow.amount)) if was_waiting else "")
        if aura:
            act.adjust(ABSORB, me, "aura", me.aura - aura)
        if health and (emptied := _lose_health(act, ABSORB, me, health)):
            boxes = private(me, counted(emptied, "Health box", "Health boxes"), "a box or more")
            act.say(wounds.WOUNDS, "That empties {}.", boxes)
            wounds.owe(act, me, blow.but(amount=emptied))

    def _split(self, me: Fighter, damage: int) -> tuple[int, int] | None:
        if self.aura is None and self.health is None:
            return aura_first(me, damage)
        aura, health = self.aura or 0, self.health or 0
        if aura + health != damage:
            raise Illegal(
                ABSORB, "Aura {} and Health {} do not add up to {}.", aura, health, damage
            ).hint("Give both parts, or say absorb alone.")
        if aura > me.aura or health > me.health:
            raise Illegal(ABSORB, "{} has {} Aura and {} Health.", me, me.aura, me.health).hint(
                "Split it another way, or yield."
            )
        return aura, health


class Yield(Command):
    """Be Vanquished, and pay nothing."""

    verb = "yield"
    example = "Crane: yield"

    def decide(self, act: WolfAct) -> None:
        rolling.require_standing(act.me)
        act.say(ABSORB, "{} yields.", act.me)
        _vanquish(act)


class Harm(Command):
    """Deal damage from the world, such as a fall or a fire."""

    verb = "harm"
    by = "gm"
    example = "harm Crane 25"
    target: Annotated[str, Character(crowds=True)]
    damage: Annotated[int, Whole(1)]
    site: wounds.SiteInAdvance = ""
    mechanical: NewPenalty = None
    deadly: imbalances.Deadly = False

    def concerns(self, act: WolfAct, sheet: Fighter) -> bool:
        return sheet.standing and not sheet.benched

    def decide(self, act: WolfAct) -> None:
        target = act.named(self.target)
        rolling.require_standing(target)
        blow = Blow(
            amount=self.damage, imbalance=self.site, mechanical=self.mechanical, deadly=self.deadly
        )
        wounds.check(act, target, blow, None)
        act.change(target, damage=(*target.damage, blow))
        act.say(ABSORB, "The world deals {} damage to {}.", openly(self.damage), target)
