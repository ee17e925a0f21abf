"""Pushing: a die against the other's root."""

from typing import Annotated, TypeAlias

from dantian.kit import (
    Act,
    Board,
    Character,
    Command,
    Help,
    HouseRules,
    Illegal,
    Joining,
    Labelled,
    Mark,
    Rule,
    Sheet,
    Whole,
    figure,
)

FOOTING = Rule(
    "push-hands.footing",
    Mark.READING,
    "A player starts with 6 footing (`footing`), and topples at 0.",
)
PUSH = Rule(
    "push-hands.push",
    Mark.READING,
    "A push is a d6. What it beats the root by comes off the footing.",
)


class Player(Sheet):
    root: int = 0
    footing: int = 0


class Rules(HouseRules):
    footing: Annotated[int, Whole(1, 100), Help("The footing that a player starts with")] = 6


PushAct: TypeAlias = Act[Player, Board, Rules]


class Join(Joining):
    """Add a player."""

    example = "Ren: join root 2"
    root: Annotated[int, Whole(0, 5), Labelled(), Help("How hard they are to move")] = 2

    def decide(self, act: PushAct) -> None:
        player = act.join(act.newcomer, root=self.root, footing=act.rules.footing)
        act.say(FOOTING, "{} takes a stance.", player)


class Push(Command):
    """Try to unbalance another player."""

    verb = "push"
    example = "Ren: push Mara"
    target: Annotated[str, Character()]

    def decide(self, act: PushAct) -> None:
        target = act.named(self.target)
        for player in (act.me, target):
            if not player.footing:
                raise Illegal(FOOTING, "{} has toppled.", player).hint(
                    "The GM can set their footing."
                )
        (face,) = act.roll(1, sides=6)
        act.say(PUSH, "{} pushes {} with a {}.", act.me, target, face)
        act.say(PUSH, "The root is {}.", figure(target, "root", target.root))
        act.adjust(FOOTING, target, "footing", max(0, target.footing - max(0, face - target.root)))
