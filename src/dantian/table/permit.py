"""Seats: who may say what. No front end and no audit has a permission of its own."""

from collections.abc import Sequence

from dantian.core import limits
from dantian.core.act import AnyAct
from dantian.core.command import Command, Joining
from dantian.core.events import EVERYTHING, Event, Rolled, VetoGranted, Whispered
from dantian.core.game import AnyGame
from dantian.core.refusal import NotPermitted
from dantian.core.rules import LIMITS, SEATS
from dantian.core.seats import Seat
from dantian.core.state import AnyState
from dantian.table.commands.talk import TALK
from dantian.table.commands.whole_lines import APPROVAL, UNDO, VETO
from dantian.table.log.entry import OPENING, Entry, Log, Played


def permit(act: AnyAct, command: Command, so_far: Sequence[Event]) -> None:
    """Refuses a command that the seat may not say, after the events of its line `so_far`."""
    seat = act.seat
    if so_far and seat.role != "gm" and any(isinstance(e, Rolled) and e.by_referee for e in so_far):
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
    if seat.role == "player" and act.rules.approval and command.needs_approval():
        act.proposed = True
    is_open = command.open_to_players or (command.defines and act.proposed)
    is_the_gms = command.by != "character" and not (command.talks and act.speaker)
    if is_the_gms and not is_open and seat.role != "gm":
        if not hasattr(command, "verb"):
            raise NotPermitted(SEATS, "Only the GM narrates with no character.").hint(
                "Say who speaks, or talk at the table with ooc."
            )
        raise NotPermitted(SEATS, "Only the GM can say {}.", command.verb).hint("Ask them.")
    if is_the_gms or act.speaker is None:  # anyone may bring a newcomer
        _leave_room(act, command)
        return
    me = act.me
    if not seat.plays(act.named(me.name, benched=command.talks) if me.benched else me):
        raise NotPermitted(SEATS, "{} is not your character.", me).hint(
            "Speak for your own, or ask the GM."
        )


def _leave_room(act: AnyAct, command: Command) -> None:
    """One player must not fill the cast."""
    is_a_players = act.seat.role == "player" and isinstance(command, Joining)
    if is_a_players and sum(map(act.seat.plays, act.state.cast.values())) >= limits.A_PLAYERS_CAST:
        raise NotPermitted(LIMITS, "A player can bring {} characters.", limits.A_PLAYERS_CAST).hint(
            "Ask the GM for more."
        )


def permit_dice(act: AnyAct) -> None:
    """Refuses a player's own dice, at a table that takes none."""
    if act.rules.real_dice or act.seat.role == "gm":
        return
    if any(isinstance(event, Rolled) and event.entered for event in act.events):
        raise NotPermitted(APPROVAL, "At this table the referee rolls for the players.").hint(
            "Leave the dice out."
        )


def permit_edit(seat: Seat, line: Entry | None) -> None:
    if line is None or line.author != seat or line.number == OPENING:
        raise NotPermitted(TALK, "Only its author can edit a line.").hint("Give one of your own.")


def permit_strike(seat: Seat, talk: Entry) -> None:
    if seat.role != "gm" and talk.author != seat:
        raise _not_their_veto()


def _not_their_veto() -> NotPermitted:
    return NotPermitted(VETO, "Only the GM can veto that.").hint("Ask them.")


def permit_undo(game: AnyGame, log: Log, seat: Seat, latest: Entry | None) -> None:
    """Refuses a player the undo of their `latest` line."""
    if seat.role == "gm":
        return
    if latest is None or not all(
        _is_apart(game, log, latest, e) for e in log.entries(latest.number, None)
    ):
        why = "You can undo only your own latest line, before anyone else acts."
    elif any(isinstance(event, Rolled) for event in latest.events):
        why = "That line rolled dice."
    elif any(isinstance(event, Whispered) for event in latest.events):
        why = "That line told you a secret."
    else:
        return
    raise NotPermitted(UNDO, why).hint("Ask the GM to undo it.")


def _is_apart(game: AnyGame, log: Log, line: Entry, later: Entry) -> bool:
    """Whether a later entry is the affair of others, such as the fighters of another bout."""
    if later.lasting or later.kind == "talk":
        return True
    groups = (g for n in (line.base, line.number) for g in game.groups(log.state(n)).values())
    mates = {id_ for group in groups if line.speaker in group for id_ in group}
    theirs = later.involves() - {EVERYTHING}
    is_plain = later.kind in ("line", "undo")
    return is_plain and bool(mates and theirs) and theirs.isdisjoint(mates | line.involves())


def may_veto(seat: Seat, line: Played, state: AnyState) -> bool:
    """The GM may. A player may if a rule granted it to their character."""
    granted = (state.cast.get(e.character) for e in line.events if isinstance(e, VetoGranted))
    return seat.role == "gm" or any(sheet and seat.plays(sheet) for sheet in granted)


def permit_veto(log: Log, seat: Seat, line: Played | None, later: Sequence[Played]) -> None:
    """Refuses a player a veto that is not theirs, or that comes after the board has moved them."""
    if seat.role == "gm":
        return
    if line is None or not may_veto(seat, line, log.state(log.version)):
        raise _not_their_veto()
    concerned = log.entry(line.number).involves()
    for involved in (log.entry(other.number).involves() for other in later if other.number):
        if concerned & involved:
            concerned |= involved
    if EVERYTHING in concerned:
        raise NotPermitted(VETO, "Play has moved on since that line.").hint("Ask the GM.")
