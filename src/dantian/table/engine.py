"""Deciding a line: who may say it, then each of its commands in turn."""

from collections.abc import Callable, Sequence

from dantian.core.act import AnyAct
from dantian.core.command import Command, Joining
from dantian.core.events import Event, Rolled
from dantian.core.names import EVERYONE
from dantian.core.refusal import Illegal, NotPermitted
from dantian.core.rules import LIMITS, Mark, Rule
from dantian.core.state import Sheet
from dantian.language.lines import Line

SEATS = Rule(
    "table.seats",
    Mark.READING,
    "A player speaks only for their own characters: those they brought, or that the GM gave them "
    "with `assign`. Lines with no name are the GM's. A spectator only looks. A player's line ends "
    "with any dice that the referee rolls for it.",
)

_MOST_LOOKS = 4
"""Each may be a second's worth of odds."""

Watcher = Callable[[AnyAct, Command], None]


def decide(act: AnyAct, line: Line, watcher: Watcher | None = None) -> None:
    """Decides a line's commands on `act`. `watcher` is told of each just before."""
    commands: Sequence[Command] = line.commands
    if len(commands) > _MOST_LOOKS and sum(command.looks for command in commands) > _MOST_LOOKS:
        raise Illegal(LIMITS, "A line can ask {} questions.", _MOST_LOOKS).hint("Split it.")
    if commands and isinstance(commands[0], Joining):
        _join(act, line.speaker or "", commands[0])
        speakers: Sequence[Sheet | None] = [act.me]
        commands = commands[1:]
    elif line.speaker == EVERYONE:
        speakers = [sheet for sheet in act.state.on_stage() if act.seat.plays(sheet)]
    else:
        speakers = [act.named(line.speaker, benched=True) if line.speaker else None]
    for index, speaker in enumerate(speakers):
        if index:
            conclude(act)  # under `all`, each speaks as if in a line of their own
        act.speaker = speaker.id if speaker else None
        start = len(act.events)
        for command in commands:
            if act.seat.role != "gm":
                _require_no_roll(act.events[start:])
            if command.looks:
                act.look(command)
                continue
            _permit(act, command)
            if watcher:
                watcher(act, command)
            act.paragraph()
            act.game.decide(act, command)


def conclude(act: AnyAct) -> None:
    """Ends the line."""
    if act.events:
        act.paragraph()
        act.game.finish(act)


def _join(act: AnyAct, name: str, command: Command) -> None:
    if act.seat.role == "spectator":
        raise _only_looks()
    act.newcomer, act.speaker = name, None
    act.paragraph()
    act.game.decide(act, command)


def _permit(act: AnyAct, command: Command) -> None:
    if act.seat.role == "spectator":
        raise _only_looks()
    if command.by != "character" and act.seat.role != "gm":
        raise NotPermitted(SEATS, "Only the GM can say {}.", command.verb).hint("Ask them.")
    if command.by == "character" and not act.seat.plays(act.named(act.me.name)):
        raise NotPermitted(SEATS, "{} is not your character.", act.me).hint(
            "Speak for your own, or ask the GM."
        )


def _require_no_roll(events: Sequence[Event]) -> None:
    """A refusal throws dice away, so a line that needs good ones could be sent until it passes."""
    if any(isinstance(event, Rolled) and event.faces and not event.entered for event in events):
        raise NotPermitted(SEATS, "The referee's roll ends a player's line.").hint(
            "Send the line up to the roll, and the rest when you have seen the dice."
        )


def _only_looks() -> NotPermitted:
    return NotPermitted(SEATS, "A spectator can only look.").hint("Ask the GM for a player's seat.")
