"""Challenges: a bout that two players agree to, with no GM."""

from collections.abc import Iterator
from typing import Annotated

from dantian.games.ki.rules import bouts
from dantian.games.ki.state import Fighter, KiAct, KiState
from dantian.kit import Character, Command, Help, Illegal, Mark, Rule, openly

CHALLENGE = Rule(
    "ki.challenge",
    Mark.READING,
    "A fighter who is in no bout can `challenge` another's. If they `accept`, a bout of the two "
    "begins as if the GM had started it. Either can `decline`. A fighter has one challenge out at "
    "a time, and it waits while its target is in another bout.",
)


def is_free(state: KiState, fighter: Fighter) -> bool:
    return not (fighter.benched or fighter.fleeting or state.board.bout_of(fighter))


def open_challenges(state: KiState) -> Iterator[tuple[Fighter, Fighter]]:
    """Each challenger and their target, where both are free to fight."""
    for fighter in state.cast.values():
        target = state.cast.get(fighter.challenging) if fighter.challenging else None
        if target and is_free(state, fighter) and is_free(state, target):
            yield fighter, target


def _require_rivals(act: KiAct, other: Fighter) -> None:
    me = act.me
    for fighter in (me, other):
        if not is_free(act.state, fighter) or fighter.incoming:
            why = "{} is not free for a bout."
            raise Illegal(CHALLENGE, why, fighter).hint("Wait until their fight is over.")
    if me.side == other.side:
        raise Illegal(CHALLENGE, "{} is on {}'s own side.", other, me).hint("Name a rival.")
    if act.seat.role == "player" and act.seat.plays(other):
        why = "It takes two seats to agree, and you play {} too."
        raise Illegal(CHALLENGE, why, other).hint("Ask the GM to start the bout.")


class Challenge(Command):
    """Offer another fighter a bout, which needs no GM."""

    verb = "challenge"
    example = "Ren: challenge Mara"
    rival: Annotated[str, Character()]

    def decide(self, act: KiAct) -> None:
        rival = act.named(self.rival)
        _require_rivals(act, rival)
        act.say(CHALLENGE, "{} challenges {}.", act.change(act.me, challenging=rival.id), rival)


class _Reply(Command):
    rival: Annotated[str | None, Character(), Help("Whose challenge, if there are several")] = None

    def meant(self, act: KiAct, *, own_too: bool) -> tuple[Fighter, Fighter]:
        """The challenger and their target."""
        found = [
            (challenger, target)
            for challenger, target in open_challenges(act.state)
            if target.id == act.speaker or (own_too and challenger.id == act.speaker)
            if self.rival in (None, challenger.name, target.name)
        ]
        if not found:
            why = "No such challenge waits on {}."
            raise Illegal(CHALLENGE, why, act.me).hint("Make one with: challenge NAME")
        if self.rival is None and found[1:]:
            raise Illegal(CHALLENGE, "{} has several challenges.", act.me).hint("Name the rival.")
        return found[0]


class Accept(_Reply):
    """Take up a challenge. The bout begins, with both fighters fresh."""

    verb = "accept"
    example = "Mara: accept"

    def decide(self, act: KiAct) -> None:
        challenger, me = self.meant(act, own_too=False)
        _require_rivals(act, challenger)
        act.say(CHALLENGE, "{} accepts, and bout {} begins.", me, openly(act.board.begun + 1))
        bouts.begin(act, [f for f in act.state.cast.values() if f.id in (me.id, challenger.id)])


class Decline(_Reply):
    """Turn down a challenge, or take back your own."""

    verb = "decline"
    example = "Mara: decline"

    def decide(self, act: KiAct) -> None:
        challenger, target = self.meant(act, own_too=True)
        act.change(challenger, challenging="")
        told = "{} declines the bout with {}."
        act.say(CHALLENGE, told, act.me, target if challenger.id == act.speaker else challenger)
