"""Dice: the roll, and Focus slots."""

from typing import Annotated

from dantian.games.lone_wolf.rules import choosing, dramatic, figures, sets
from dantian.games.lone_wolf.state import Fighter, Scene, WolfAct, private
from dantian.kit import (
    Command,
    Face,
    Help,
    Illegal,
    Labelled,
    Many,
    Mark,
    NothingToDo,
    Phrase,
    RealDice,
    Rule,
    Whole,
    counted,
    key,
)

ROLL = Rule(
    "lone-wolf.roll",
    Mark.CONTEXT,
    "A character rolls their Effort in d10s once a round, for all that round's actions and "
    "defences.",
)
ROLL_TIMING = Rule(
    "lone-wolf.roll-timing",
    Mark.READING,
    "In an Action scene dice are rolled and used only after `initiative`; in other scenes one may "
    "roll again at any time. Unspent dice vanish at the next `round` or `roll`. Effort 0 rolls "
    "nothing. `pass` ends one's actions and keeps the rest for defence. Only those who are "
    "standing roll or act.",
)
FOCUS = Rule("lone-wolf.focus", Mark.TEXT, "A Focus slot stores a die or an action.")
HOLDING = Rule(
    "lone-wolf.holding",
    Mark.READING,
    "`hold` puts a rolled die or a named action in a free slot, and `release` empties one. A held "
    "die stays usable in later rounds, and joins dice of its face. Slots empty when the scene "
    "ends.",
)

_Faces = Annotated[tuple[int, ...], Many(Face())]


def may_roll(scene: Scene, fighter: Fighter) -> bool:
    return fighter.standing and scene.dice_allowed and not (scene.action and fighter.rolled)


def require_living(rule: Rule, fighter: Fighter) -> None:
    if fighter.state == "dead":
        way_out = "Only undo or the GM's set can change that."
        raise NothingToDo(rule, "{} is dead.", fighter).hint(way_out)


def require_standing(fighter: Fighter) -> None:
    if not fighter.standing:
        require_living(ROLL_TIMING, fighter)
        way_out = "The GM's rest stands them up."
        raise NothingToDo(ROLL_TIMING, "{} is vanquished.", fighter).hint(way_out)


def require_ready(act: WolfAct) -> None:
    """Refuses dice to the fallen, and to everyone before initiative."""
    require_standing(act.me)
    if not act.board.dice_allowed:
        raise Illegal(ROLL_TIMING, "In an Action scene, dice wait for initiative.").hint(
            "The GM says: {}", "initiative" if act.board.choosing else "round; initiative"
        )


class Roll(Command):
    """Roll your Effort, or enter real dice."""

    verb = "roll"
    example = "Nuke: roll 7 7 7 7 3 3 10"
    dice: Annotated[
        tuple[int | str, ...], RealDice(), Help("Real dice; leave out to have them rolled")
    ] = ()
    bonus: Annotated[int, Whole(0, 100), Labelled(), Help("Dice more, this once")] = 0
    penalty: Annotated[int, Whole(0, 100), Labelled(), Help("Dice fewer, this once")] = 0

    def decide(self, act: WolfAct) -> None:
        require_ready(act)
        if not may_roll(act.board, act.me):
            raise NothingToDo(ROLL, "{} has rolled this round.", act.me).hint(
                "Use the Sets in hand, or wait for the next round."
            )
        if not act.board.action:
            act.change(choosing.take_effect(act, act.me), lone_attacks=0, benefits_used=0)
        me = act.me
        count, working = (
            figures.effort(act.rules, me, self.bonus - self.penalty),
            self._working(act),
        )
        real = RealDice.faces(self.dice, count)
        if real and len(real) != count:
            raise Illegal(
                ROLL,
                "{} rolls {}{}, not {}.",
                me,
                counted(count, "die", "dice"),
                f" ({working})" if working else "",
                len(real),
            ).hint("Enter that many, or say roll alone.")
        if working:
            rule = figures.MECHANICAL if figures.lost(act.rules, me, "effort") else ROLL
            act.say(rule, "{}: {}.", private(me, working), counted(count, "die", "dice"))
        facings = sorted([face % 10 for face in act.roll(count, real)], reverse=True)
        me = act.change(me, dice=tuple(facings), rolled=True)
        shown = private(me, " ".join(map(str, facings)) or "nothing")
        act.say(ROLL, "{} {} {}.", me, "enters" if real else "rolls", shown)
        joined = ", with held dice" if sets.held_dice(me) else ""
        act.say(sets.SETS, "Sets{}: {}.", joined, private(me, sets.in_hand(me)))
        act.gist("{}", private(me, "" if me.auto else f"{me.name} rolls {sets.in_hand(me)}."))

    def _working(self, act: WolfAct) -> str:
        charged = figures.charged_to(act.rules, act.me, "effort")
        terms = [f"− {figures.toll(act.rules, i)} for {i.title}" for i in charged]
        terms += [f"+ {self.bonus} bonus"] if self.bonus else []
        terms += [f"− {self.penalty} penalty"] if self.penalty else []
        return " ".join([f"Effort {act.me.full_effort}", *terms]) if terms else ""


class _InSlots(Command):
    dice: _Faces = ()
    action: Annotated[str, Phrase(expects="the name of an action"), Help("In place of a die")] = ""

    @property
    def items(self) -> list[int | str]:
        return [*(face % 10 for face in self.dice), *filter(None, [self.action])]


class Hold(_InSlots):
    """Keep rolled dice, or a named action, in Focus slots."""

    verb = "hold"
    example = "Nuke: hold 7"

    def decide(self, act: WolfAct) -> None:
        require_standing(act.me)
        if self.action[:1].isdigit() or not self.items:
            raise Illegal(HOLDING, "A slot holds one die, or one named action.").hint(
                "Say: hold 7 7, or: hold leaping kick"
            )
        for item in self.items:
            me, dice, slots = act.me, list(act.me.dice), figures.focus(act.rules, act.me)
            if item in dice:
                dice.remove(int(item))
            elif isinstance(item, int):
                raise Illegal(HOLDING, "{} has no rolled {} to hold.", me, item).hint(
                    "Rolled dice left: {}.", " ".join(map(str, dice)) or "none"
                )
            if len(me.held) >= slots:
                raise Illegal(
                    FOCUS, "{} has no free Focus slot: {} open, {} filled.", me, slots, len(me.held)
                ).hint("Use or release what is held." if me.held else "Use the dice now.")
            act.change(me, held=(*me.held, item), dice=tuple(dice))
        _say_slots(act)


def _say_slots(act: WolfAct) -> None:
    me = act.me
    held = private(me, ", ".join(map(str, me.held)) or "nothing")
    slots = counted(figures.focus(act.rules, me), "Focus slot")
    act.say(HOLDING, "{} holds {} ({} of {}).", me, held, len(me.held), slots)


class Release(_InSlots):
    """Empty a Focus slot: carry out its action, or give up its die."""

    verb = "release"
    example = "Nuke: release leaping kick"

    def decide(self, act: WolfAct) -> None:
        me, held = act.me, list(act.me.held)
        if self.action:
            require_standing(me)
        named = list(map(str, self.items))
        for name in named or [""]:
            item = next((item for item in held if key(str(item)) == key(name)), None)
            if item is None:
                raise Illegal(HOLDING, "Name something that {} holds.", me).hint(
                    "The slots hold: {}.", ", ".join(map(str, held)) or "nothing"
                )
            held.remove(item)
        act.change(me, held=tuple(held))
        act.say(HOLDING, "{} releases {}.", me, private(me, ", ".join(named)))
        _say_slots(act)
        if self.action:
            dramatic.remind(act, me)


class Pass(Command):
    """Say that you have acted. Your other dice stay, for defence."""

    verb = "pass"
    aliases = ("done",)
    example = "Nuke: pass"

    def decide(self, act: WolfAct) -> None:
        if not act.board.in_round:
            raise Illegal(ROLL_TIMING, "There is no turn to pass.").hint(
                "Turns come after initiative, in an Action scene."
            )
        act.say(ROLL_TIMING, "{} is done for this round.", act.change(act.me, passed=True))
        act.gist("{} passes.", act.me)
