"""Seats: who may say what. No front end and no audit has a permission of its own."""

from collections.abc import Sequence

from dantian.core.act import AnyAct
from dantian.core.command import Command, Joining
from dantian.core.events import Event, Rolled
from dantian.core.refusal import NotPermitted
from dantian.core.rules import Mark, Rule

SEATS = Rule(
    "table.seats",
    Mark.READING,
    "A player speaks only for their own characters: those they brought, or that the GM gave them "
    "with `assign`. Lines with no name are the GM's. A spectator only looks. A player's line ends "
    "with any dice that the referee rolls for it.",
)


def permit(act: AnyAct, command: Command, so_far: Sequence[Event]) -> None:
    """Refuses a command that the seat may not say, after the events of its line `so_far`."""
    seat = act.seat
    if seat.role != "gm" and any(isinstance(e, Rolled) and e.by_referee for e in so_far):
        # A refusal throws dice away, so a line that needs good ones could be sent until it passes.
        raise NotPermitted(SEATS, "The referee's roll ends a player's line.").hint(
            "Send the line up to the roll, and the rest when you have seen the dice."
        )
    if command.looks:
        return
    if seat.role == "spectator":
        raise NotPermitted(SEATS, "A spectator can only look.").hint(
            "Ask the GM for a player's seat."
        )
    if command.by != "character" and seat.role != "gm":
        raise NotPermitted(SEATS, "Only the GM can say {}.", command.verb).hint("Ask them.")
    is_theirs = command.by != "character" or isinstance(command, Joining)
    if not (is_theirs or seat.plays(act.named(act.me.name))):
        raise NotPermitted(SEATS, "{} is not your character.", act.me).hint(
            "Speak for your own, or ask the GM."
        )
