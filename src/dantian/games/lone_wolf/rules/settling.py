"""Keeping it quick: foes that answer by themselves, and settling what is owed."""

from collections.abc import Iterator
from typing import Annotated

from dantian.games.lone_wolf.rules import (
    attacks,
    choosing,
    damage,
    imbalances,
    rolling,
    scenes,
    sets,
    wounds,
)
from dantian.games.lone_wolf.state import Blow, Fighter, WolfAct
from dantian.kit import (
    EVERYONE,
    Character,
    Command,
    Help,
    Illegal,
    Many,
    Mark,
    NothingToDo,
    Rule,
    Switch,
    words,
)

AUTO = Rule(
    "lone-wolf.auto",
    Mark.READING,
    "A character marked `auto` rolls, defends and absorbs unasked. They defend with the smallest "
    "Set that stops the attack, or else their best, and use no Technique. Whom they attack, and "
    "how they wound, stays with the GM; an attack passes their turn on.",
)
SETTLE = Rule(
    "lone-wolf.settle",
    Mark.READING,
    "`settle` answers all that is owed as an `auto` character would. Choices of penalty stand as "
    "they were. An unnamed wound worsens the worst there is, or else hurts the torso "
    "(`default-penalty`).",
)
LEAVING = Rule(
    "lone-wolf.leaving",
    Mark.READING,
    "When a character leaves the stage, attacks that they have not answered lapse, and damage and "
    "wounds that have landed on them are settled. Their own blows fly on, and the GM names the "
    "wounds.",
)


def _owes_roll(act: WolfAct, fighter: Fighter) -> bool:
    if not rolling.may_roll(act.board, fighter):
        return False
    return act.board.action or bool(fighter.incoming and not sets.sets_of(fighter))


def _answers(act: WolfAct, id_: str) -> Iterator[tuple[Fighter, Command]]:
    """A character's roll, defences and absorbs, each as the one before it leaves them."""
    while True:
        fighter = act.state.cast[id_]
        if fighter.damage:
            yield fighter, damage.Absorb()
            continue
        if _owes_roll(act, fighter):
            yield fighter, rolling.Roll()
            fighter = act.state.cast[id_]
        if not fighter.incoming:
            return
        yield fighter, attacks.Defend(set=attacks.sensible_defence(act.state, fighter))


def automatic_moves(act: WolfAct) -> Iterator[tuple[Fighter | None, Command]]:
    """For `auto` characters, for the Vanquished, who have only one answer, and in a brisk round."""
    closing = act.board.choosing and act.board.brisk
    if closing and not any(choosing.owed(act.rules, f) for f in act.state.on_stage()):
        yield None, scenes.Initiative()
    for fighter in act.state.on_stage():
        if fighter.auto or (fighter.incoming and not fighter.standing):
            yield from _answers(act, fighter.id)


def _name_wounds(act: WolfAct, id_: str, dealer: Fighter | None = None) -> None:
    """Places the wounds that are owed on a character: all, or those of one dealer."""
    fighter = act.state.cast[id_]
    owed = [blow for blow in fighter.wounds if dealer is None or blow.dealer == dealer.id]
    if owed:
        act.paragraph()
        act.change(fighter, wounds=tuple(blow for blow in fighter.wounds if blow not in owed))
        boxes = sum(blow.amount for blow in owed)
        wounds.inflict(act, fighter, Blow(amount=boxes, imbalance=wounds.default_site(fighter)))


def withdraw(act: WolfAct, sheet: Fighter) -> None:
    """Leaves nothing owed by or to a character."""
    if sheet.incoming:
        act.say(LEAVING, "The attacks on {} lapse.", act.change(sheet, incoming=()))
    while (sheet := act.state.cast[sheet.id]).damage:
        act.run(damage.Absorb(), sheet)
    _name_wounds(act, sheet.id)
    for other in list(act.state.cast.values()):
        for stage in ("incoming", "damage", "wounds"):
            blows: tuple[Blow, ...] = getattr(other, stage)
            if any(blow.dealer == sheet.id for blow in blows):
                orphaned = (b.but(dealer=None) if b.dealer == sheet.id else b for b in blows)
                act.change(other, **{stage: tuple(orphaned)})
                act.say(LEAVING, "The GM takes over {}'s blow on {}.", sheet, other)


class Settle(Command):
    """Answer all that is owed with sensible defaults."""

    verb = "settle"
    by = "gm"
    example = "settle"
    character: Annotated[
        str, Character(everyone=True), Help("Only what is owed by or on this one")
    ] = EVERYONE

    def decide(self, act: WolfAct) -> None:
        before, one = act.state, None if self.character == EVERYONE else act.named(self.character)
        act.say(SETTLE, "The GM settles what is owed{}.", words(" for {}", one) if one else "")
        act.gist("Settled.")
        for fighter in [one] if one else act.state.on_stage():
            for imbalance in choosing.undecided(act.rules, fighter) if act.board.choosing else ():
                imbalances.put(act, fighter, imbalance.but(chosen=imbalance.in_force))
            for _, answer in _answers(act, fighter.id):
                act.run(answer, fighter)
        for fighter in act.state.on_stage():
            _name_wounds(act, fighter.id, None if one and one.id == fighter.id else one)
        if act.state is before:
            raise NothingToDo(SETTLE, "Nothing is owed.").hint("Play on.")


class Skip(Command):
    """Pass a character's turn for them."""

    verb = "skip"
    by = "gm"
    example = "skip Nuke"
    character: Annotated[str, Character()]

    def decide(self, act: WolfAct) -> None:
        act.run(rolling.Pass(), act.named(self.character))


def _set_auto(act: WolfAct, fighter: Fighter, *, setting: bool) -> None:
    doing = "rolls, defends and absorbs unasked" if setting else "waits to be asked"
    act.say(AUTO, "{} now {}.", act.change(fighter, auto=setting), doing)


class OwnAuto(Command):
    """Have the referee roll, defend and absorb for you, or stop it."""

    verb = "auto"
    example = "Crane: auto off"
    setting: Annotated[bool, Switch(), Help("Off stops it")] = True

    def decide(self, act: WolfAct) -> None:
        _set_auto(act, act.me, setting=self.setting)


class Auto(Command):
    """Have characters roll, defend and absorb by themselves, or stop it."""

    verb = "auto"
    by = "gm"
    example = "auto Crane"
    characters: Annotated[tuple[str, ...], Many(Character(everyone=True, whole_words=True))] = ()
    setting: Annotated[bool, Switch(), Help("Off stops it")] = True

    def decide(self, act: WolfAct) -> None:
        if not self.characters:
            raise Illegal(AUTO, "Nobody is named.").hint("Say: auto Name")
        for name in dict.fromkeys(self.characters):
            _set_auto(act, act.named(name, benched=True), setting=self.setting)
