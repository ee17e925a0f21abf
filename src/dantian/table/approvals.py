"""Proposals: the lines of players that wait for the GM, and the GM's answers."""

from collections.abc import Iterable

from dantian.core.act import AnyAct
from dantian.core.dice import Dice
from dantian.core.events import Whispered
from dantian.core.game import AnyGame
from dantian.core.panels import Grid, Note, Panel
from dantian.core.refusal import Illegal
from dantian.core.seats import Seat
from dantian.core.sentences import listed, openly
from dantian.core.state import AnyState
from dantian.core.view import View
from dantian.language.lines import Line
from dantian.table import engine, entries
from dantian.table.commands.whole_lines import APPROVAL, Answer, Reject
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.log.entry import PROPOSAL, Entry, Log
from dantian.table.log.landmarks import Landmarks
from dantian.table.revision import moves_alone
from dantian.table.ruling import Ruling

WAITS = entries.sentence(APPROVAL, "It waits for the GM's approval.")


def propose(log: Log, act: AnyAct, said: Line) -> Entry:
    """Only the GM and its author read it. All that the act worked out is thrown away."""
    return entries.talk(log, act.seat, WAITS)._replace(
        voice=PROPOSAL,
        speaker=act.speaker if act.speaker in act.before.cast else None,
        lines=(str(moves_alone(said)),),
        events=(Whispered(characters=()),),
    )


def listing(waiting: Iterable[Ruling]) -> Panel:
    rows = tuple((str(ruling.number), ruling.seat, ruling.line) for ruling in waiting)
    return Panel(
        "Proposals", (Grid("", ("Line", "By", "Says"), rows) if rows else Note("Nothing waits."),)
    )


def answer(game: AnyGame, log: Log, seat: Seat, said: Answer, dice: Dice) -> Entry:
    proposal = _meant(log, said)
    number, author = openly(proposal.number), str(proposal.seat)
    if isinstance(said, Reject):
        why = said.reason.removeprefix("because ").rstrip(".")
        told = entries.sentence(
            APPROVAL, "The GM rejects line {}, by {}{}.", number, author, why and f": {why}"
        )
        return entries.talk(log, seat, told)._replace(
            undoes=(proposal.number,), events=proposal.events, proposer=proposal.seat.name
        )
    state = log.state(log.version)
    _require_same_names(proposal, log.state(proposal.number), state)
    line = grammar_of(game).read(proposal.lines[0], scope_of(View(game, state, proposal.seat)))
    act = engine.step(game, state, [line], dice, proposal.seat, number=log.version + 1)
    act.paragraph()
    act.say(APPROVAL, "The GM approved line {}.", number)
    edit = Landmarks(log.landmarks(proposal.number)).edits.get(proposal.number)
    return entries.entry_of(act, log)._replace(
        seat=seat,
        proposer=proposal.seat.name,
        text=proposal.text,
        narration=(log.entry(edit) if edit else proposal).narration,
        undoes=(proposal.number,),
    )


def _require_same_names(proposal: Entry, then: AnyState, now: AnyState) -> None:
    """A proposal is kept as words, and an old name may be another's by now."""
    for id_, was in then.cast.items():
        if now.cast.get(id_, was).name != was.name and was.name in proposal.lines[0]:
            raise Illegal(APPROVAL, "{} has been renamed since.", was).hint(
                "Reject it, and ask for it again."
            )


def _meant(log: Log, said: Answer) -> Entry:
    """The one that is named, or else the only one."""
    numbers = Landmarks(log.landmarks(0)).proposals
    waiting = [log.entry(number) for number in numbers if said.line in (None, number)]
    if not waiting:
        which = f"Line {said.line} is no waiting proposal." if said.line else "Nothing waits."
        raise Illegal(APPROVAL, "{}", which).hint("Say proposals to see them.")
    if waiting[1:]:
        raise Illegal(APPROVAL, "Lines {} wait.", listed(map(openly, numbers[:10]))).hint(
            "Name one: {} line {}", said.verb, str(numbers[0])
        )
    return waiting[0]
