"""Scenes: their kinds, rounds, initiative and Prana."""

from collections.abc import Iterable
from typing import Annotated, Any

from dantian.games.lone_wolf.rules import choosing, damage, figures, healing
from dantian.games.lone_wolf.state import Fighter, SceneKind, WolfAct, WolfState, private
from dantian.kit import (
    MISS,
    Character,
    Choice,
    Command,
    Cursor,
    Face,
    Flag,
    Help,
    Illegal,
    Many,
    Mark,
    Rule,
    Scope,
    Slot,
    openly,
)

SCENES = Rule("lone-wolf.scenes", Mark.TEXT, "A scene is Action, Real-time or Montage.")
SCENE_END = Rule(
    "lone-wolf.scene-end",
    Mark.READING,
    "`scene` ends one scene and starts the next, for the benched too. Aura refills, and dice and "
    "Focus slots empty. Play starts in a Real-time scene. No scene or round ends while a defence, "
    "an absorb or a wound is owed.",
)
ROUNDS = Rule(
    "lone-wolf.rounds",
    Mark.READING,
    "In an Action scene, `round` opens the step in which penalties are chosen, and `initiative` "
    "closes it for everyone. The order, highest first and ties by joining, is shown, not enforced. "
    "After `round brisk`, the referee calls initiative as soon as every choice is made.",
)
INITIATIVE = Rule("lone-wolf.initiative", Mark.CONTEXT, "Initiative is 1d10 each.")
PRANA = Rule(
    "lone-wolf.prana", Mark.CONTEXT, "Each open Chakra holds a Pool of Prana, and has a Recovery."
)
PRANA_TIMING = Rule(
    "lone-wolf.prana-timing",
    Mark.READING,
    "Prana starts each scene at the Pool of all open Chakra, and gains their Recovery at the start "
    "of every round but the first.",
)

NEW_ROUND = {
    "dice": (),
    "rolled": False,
    "passed": False,
    "initiative": None,
    "lone_attacks": 0,
    "benefits_used": 0,
}


def in_order(state: WolfState) -> list[Fighter]:
    """Those standing on stage, by initiative. Ties and latecomers go by their joining."""
    standing = [fighter for fighter in state.on_stage() if fighter.standing]
    return sorted(standing, key=lambda fighter: -(fighter.initiative or 0))


def _require_nothing_owed(act: WolfAct) -> None:
    for fighter in act.state.cast.values():
        owed = {
            "A defence": fighter.incoming,
            "An absorb": fighter.damage,
            "A wound": fighter.wounds,
        }
        for what, blows in owed.items():
            if blows:
                raise Illegal(SCENE_END, "{} is still owed for a blow on {}.", what, fighter).hint(
                    "Have it answered, or say: settle"
                )


def _reset(act: WolfAct, fighter: Fighter, values: dict[str, Any]) -> None:
    """Records only what differs. A hidden sheet is always touched, or the log would tell."""
    changes = {name: value for name, value in values.items() if getattr(fighter, name) != value}
    if changes or fighter.hidden != "nothing":
        act.change(fighter, **changes)


class NewScene(Command):
    """End this scene and start the next."""

    verb = "scene"
    by = "gm"
    example = "scene action"
    kind: Annotated[SceneKind, Choice(SceneKind, {"realtime": "real-time"})]

    def decide(self, act: WolfAct) -> None:
        _require_nothing_owed(act)
        act.change_board(kind=self.kind, round=0, choosing=False)
        article = "An" if self.kind == "action" else "A"
        act.say(SCENES, "{} {} scene begins.", article, self.kind.capitalize())
        act.say(SCENE_END, "Aura refills, Focus slots empty and Aggravation clears.")
        act.say(PRANA_TIMING, "Prana starts afresh.")
        act.say(PRANA, "Each open Chakra holds its Pool.")
        for fighter in list(act.state.cast.values()):
            for gone in (imbalance for imbalance in fighter.imbalances if not imbalance.rank):
                act.say(healing.HEALING, "{} is healed: {}.", fighter, private(fighter, gone.title))
            kept = [i.but(aggravation=0, path_taken=False) for i in fighter.imbalances if i.rank]
            renewed = {
                "imbalances": tuple(kept),
                "held": (),
                "aura": fighter.full_aura,
                "prana": fighter.pool * figures.chakra(act.rules, fighter),
            }
            _reset(act, fighter, {**NEW_ROUND, **renewed})
        for fighter in () if act.board.action else act.state.on_stage():
            damage.recall_deadly(act, fighter)


class Round(Command):
    """Start a round. Penalties can be chosen until initiative."""

    verb = "round"
    aliases = ("next round", "new round")
    by = "gm"
    example = "round"
    brisk: Annotated[bool, Flag(), Help("Initiative is rolled once every penalty is chosen")] = (
        False
    )

    def decide(self, act: WolfAct) -> None:
        if not act.board.action:
            raise Illegal(ROUNDS, "Only an Action scene has rounds.").hint("Say: scene action")
        _require_nothing_owed(act)
        act.change_board(round=act.board.round + 1, choosing=True, brisk=self.brisk)
        act.say(ROUNDS, "Round {}. Penalties can be chosen until initiative.", act.board.round)
        act.gist("Round {}.", act.board.round)
        for fighter in list(act.state.cast.values()):
            _reset(act, fighter, NEW_ROUND)
        living = [fighter for fighter in act.state.on_stage() if fighter.state != "dead"]
        for fighter in living if act.board.round > 1 else ():
            if gain := figures.recovery(act.rules, fighter):
                told = private(fighter, f"{fighter.prana} → {fighter.prana + gain}")
                act.say(PRANA_TIMING, "{}'s Prana {}.", fighter, told)
                act.change(fighter, prana=fighter.prana + gain)
        for fighter in living:
            damage.bleed(act, fighter)


class _NamedDie(Slot):
    """`Nuke 7`."""

    expects = "a name and a die"
    _name, _die = Character(), Face()

    def read(self, cursor: Cursor) -> Any:
        start = cursor.at
        name = self._name.read(cursor)
        die = MISS if name is MISS else self._die.read(cursor)
        if die is MISS:
            cursor.at = start
            return MISS
        return name, die

    def write(self, value: tuple[str, int]) -> str:
        return f"{self._name.write(value[0])} {value[1]}"

    def suggest(self, scope: Scope) -> Iterable[str]:
        return self._name.suggest(scope)


class Initiative(Command):
    """Close the choice of penalties, and roll the order."""

    verb = "initiative"
    aliases = ("init",)
    by = "gm"
    example = "initiative Nuke 7, Crane 3"
    dice: Annotated[
        tuple[tuple[str, int], ...], Many(_NamedDie()), Help("Real dice; the others are rolled")
    ] = ()

    def decide(self, act: WolfAct) -> None:
        if not act.board.choosing:
            raise Illegal(ROUNDS, "Initiative comes once a round, after the choices.").hint(
                "Say: {}", "round" if act.board.action else "scene action; round"
            )
        entered, sides = {act.named(n).id: die for n, die in self.dice}, act.rules.initiative_die
        if max(entered.values(), default=1) > sides:
            raise Illegal(INITIATIVE, "The initiative die has {} sides.", sides).hint("Check it.")
        act.change_board(choosing=False)
        act.say(ROUNDS, "The choices are closed.")
        act.gist("")
        for fighter in act.state.on_stage():
            choosing.take_effect(act, fighter)
        for fighter in in_order(act.state):
            real = [entered[fighter.id]] if fighter.id in entered else []
            act.change(fighter, initiative=act.roll(1, real, sides=sides)[0])
        act.paragraph()
        act.say(INITIATIVE, "Initiative:")
        act.gist("Initiative is rolled.")
        for fighter in in_order(act.state):
            how = " (entered)" if fighter.id in entered else ""
            act.say(INITIATIVE, "{} on {}{}.", fighter, openly(fighter.initiative or 0), how)
