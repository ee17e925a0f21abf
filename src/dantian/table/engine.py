"""The one way from a state to the next, and the one list of moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from dantian.core.act import Act, AnyAct, Refereeing
from dantian.core.command import Command, Joining
from dantian.core.dice import Dice, DiceNeeded, NoDice
from dantian.core.events import Event
from dantian.core.moves import Offer
from dantian.core.names import EVERYONE
from dantian.core.refusal import Illegal, Refusal
from dantian.core.rules import LANGUAGE, LIMITS
from dantian.core.seats import GM, Seat
from dantian.core.state import B, H, S, Sheet, State
from dantian.core.view import View
from dantian.language.lines import Line
from dantian.table.permit import permit

_MOST_LOOKS = 4
"""Each may be a second's worth of odds."""

Watcher = Callable[[AnyAct, Command], None]


def step(
    game: Refereeing[S, B, H],
    state: State[S, B, H],
    lines: Iterable[Line],
    dice: Dice,
    seat: Seat = GM,
    *,
    number: int = 0,
    finish: bool = True,
    watcher: Watcher | None = None,
    earlier: Sequence[Event] | None = None,
) -> Act[S, B, H]:
    """Referees lines as one whole, or raises a refusal. The act holds all that came of them.

    Without `finish`, the last line is left open for more. `watcher` is told of each command just
    before it. A line that was played before, and so was permitted, brings its `earlier` events.
    """
    act = Act(game, state, dice, number, seat, earlier)
    try:
        for line in lines:
            for commands in _speeches(act, line):
                _decide(act, commands, watcher, checked=earlier is None)
                if finish:
                    _finish(act)
    except DiceNeeded:
        if not act.previewing:
            raise
        act.say(LANGUAGE, "The dice decide the rest.")
    return act


def moves(
    game: Refereeing[S, B, H], state: State[S, B, H], seat: Seat, character: str | None
) -> Iterator[tuple[Offer, Refusal | None]]:
    """What the game offers a named character, or the GM, each with the refusal that closes it."""
    view = View(game, state, seat)
    for offer in game.offers(view, view.known(character) if character else None):
        try:
            if not offer.command.looks:  # a look can be costly, and refusing it later loses nothing
                step(game, state, [Line(character, (offer.command,))], NoDice(), seat)
        except Refusal as refusal:
            refusal.reword(view.censor)
            yield offer, refusal.with_traceback(None)
        else:
            yield offer, None


def suppose(
    view: View[S, B, H], speaker: Sheet | None, *commands: Command, finish: bool = False
) -> Act[S, B, H]:
    """What commands would do if the view's guesses were true, up to the first roll."""
    assert isinstance(view.game, Refereeing)
    line = Line(speaker.name if speaker else None, commands)
    return step(view.game, view.guessed(), [line], NoDice(), finish=finish)


def _speeches(act: AnyAct, line: Line) -> Iterator[Sequence[Command]]:
    """Gives the floor to each speaker of a line in turn, with what they say."""
    commands = line.commands
    if len(commands) > _MOST_LOOKS and sum(command.looks for command in commands) > _MOST_LOOKS:
        raise Illegal(LIMITS, "A line can ask {} questions.", _MOST_LOOKS).hint("Split it.")
    if commands and Joining in type(commands[0]).__mro__:
        act.newcomer, act.speaker = line.speaker or "", None
        yield commands
    elif line.speaker == EVERYONE:
        for sheet in [sheet for sheet in act.state.on_stage() if act.seat.plays(sheet)]:
            act.speaker = sheet.id
            yield commands
        act.speaker = None
    else:
        act.speaker = act.named(line.speaker, benched=True).id if line.speaker else None
        yield commands


def _decide(
    act: AnyAct, commands: Sequence[Command], watcher: Watcher | None, *, checked: bool
) -> None:
    start = len(act.events)
    for command in commands:
        if checked:
            permit(act, command, act.events[start:])
        if command.looks:
            act.look(command)
            continue
        if watcher:
            watcher(act, command)
        act.paragraph()
        act.game.decide(act, command)


def _finish(act: AnyAct) -> None:
    if not act.events:
        return
    act.paragraph()
    act.game.finish(act)
    if not act.previewing:  # a move for others would show what they hold
        for sheet, command in act.game.unasked(act):
            act.run(command, sheet)
