"""The one way from a state to the next, and the one list of moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from dantian.core.act import Act, AnyAct, Refereeing
from dantian.core.command import Command, Joining
from dantian.core.dice import Dice, DiceNeeded, NoDice
from dantian.core.events import Event
from dantian.core.moves import Offer
from dantian.core.names import EVERYONE
from dantian.core.refusal import Illegal, NothingToDo, Refusal
from dantian.core.rules import LANGUAGE, LIMITS
from dantian.core.seats import GM, Seat
from dantian.core.state import B, H, S, Sheet, State
from dantian.core.view import View
from dantian.language.lines import Line
from dantian.table import crowds
from dantian.table.permit import permit, permit_dice

_MOST_LOOKS = 4
"""Each may be a second's worth of odds."""
_MOST_CROWD_LOOKS = 12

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
            _line(act, line, watcher, checked=earlier is None, finish=finish)
        if earlier is None:
            permit_dice(act)
    except DiceNeeded:
        if not act.previewing:
            raise
        act.say(LANGUAGE, "The dice decide the rest.")
    return act


def moves(
    game: Refereeing[S, B, H],
    state: State[S, B, H],
    seat: Seat,
    character: str | None,
    *,
    also: Iterable[Offer] = (),
    tried: bool = True,
) -> Iterator[tuple[Offer, Refusal | None]]:
    """What the game offers a named character, or the GM, each with the refusal that closes it.

    The table may `also` have offers of its own. A search steps through those that it wants anyway,
    so it need not have them `tried` first.
    """
    view = View(game, state, seat)
    for offer in chain(game.offers(view, view.known(character) if character else None), also):
        try:
            # A look can be costly, and refusing it later loses nothing.
            if tried and not offer.command.looks:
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


def _line(act: AnyAct, line: Line, watcher: Watcher | None, *, checked: bool, finish: bool) -> None:
    """Gives the floor to each speaker of a line in turn."""
    name, commands = line.speaker, line.commands
    joins = commands and Joining in type(commands[0]).__mro__
    crowd = crowds.members(act, name) if name and not joins else None
    if joins:
        act.newcomer, speakers = name or "", list[str | None]([None])
    elif crowd is None:
        speakers = [act.named(name, benched=True).id if name else None]
    else:
        speakers = [sheet.id for sheet in crowd if not sheet.benched and act.seat.plays(sheet)]
    _require_few_looks(commands, len(speakers))
    idle: list[Refusal] = []
    for speaker in speakers:
        if speaker is not None and speaker not in act.state.cast:
            continue  # an earlier speech has sent them away
        act.speaker, start, passed = speaker, len(act.events), len(idle)
        for command in commands:
            if checked:
                permit(act, command, act.events[start:])
            if crowd is None:
                _decide(act, command, watcher)
            else:
                idle += _passing_over(act, command, watcher)
        if finish and len(idle) - passed < len(commands):
            _finish(act)
    if crowd is not None:
        act.speaker = None
        if idle and len(idle) == len(speakers) * len(commands):
            raise idle[0]
        if name and not speakers and (name != EVERYONE or any(c.talks for c in commands)):
            raise crowds.nobody(name)


def _require_few_looks(commands: Sequence[Command], speakers: int) -> None:
    """A line that only asks can be given a deadline, but questions that ride on a move cannot."""
    if len(commands) * speakers <= _MOST_LOOKS:
        return
    asked = sum(c.looks for c in commands)
    if asked > _MOST_LOOKS:
        raise Illegal(LIMITS, "A line can ask {} questions.", _MOST_LOOKS).hint("Split it.")
    if asked < len(commands) and asked * speakers > _MOST_CROWD_LOOKS:
        raise Illegal(LIMITS, "So many cannot all move and ask in one line.").hint("Split it.")


def _passing_over(act: AnyAct, command: Command, watcher: Watcher | None) -> list[Refusal]:
    """Decides a command for one of a crowd, or else gives the reason that they are passed over."""
    state, said, shown = act.state, len(act.steps), len(act.panels)
    try:
        _decide(act, command, watcher)
    except NothingToDo as refusal:
        if act.state is not state:
            raise
        del act.steps[said:], act.panels[shown:]
        return [refusal]
    return []


def _decide(act: AnyAct, command: Command, watcher: Watcher | None) -> None:
    spelled = crowds.spelled_out(act, command)
    if spelled[1:]:
        idle = [refusal for each in spelled for refusal in _passing_over(act, each, watcher)]
        if len(idle) == len(spelled):
            raise idle[0]
    elif command.looks:
        act.look(spelled[0])
    else:
        if watcher:
            watcher(act, spelled[0])
        act.paragraph()
        act.game.decide(act, spelled[0])


def _finish(act: AnyAct) -> None:
    if act.state is act.before:
        return
    act.paragraph()
    act.game.finish(act)
    if not act.previewing:  # a move for others would show what they hold
        for sheet, command in act.game.unasked(act):
            act.run(command, sheet)
