"""The prose that a line brings, and the editing and striking of it."""

from dantian.core import limits
from dantian.core.events import Whispered
from dantian.core.refusal import Illegal, Unreadable
from dantian.core.rules import LIMITS
from dantian.core.seats import Seat
from dantian.core.sentences import openly
from dantian.language.lines import Line
from dantian.language.text import printable
from dantian.table import entries, permit
from dantian.table.commands.talk import TALK, WHISPERS, Chapter, Talk, Whisper
from dantian.table.commands.whole_lines import VETO, Edit
from dantian.table.log.entry import PROPOSAL, Entry, Log
from dantian.table.log.landmarks import Landmarks
from dantian.table.log.retelling import Retelling


def prose_of(said: Line, narration: str) -> str:
    """What was written with a line, and in it."""
    last = said.commands[-1] if said.commands else None
    spoken = last.text if isinstance(last, Talk | Edit) else ""
    pieces = (narration.strip(), said.remark, spoken)
    text = printable("\n".join(filter(None, pieces))).strip()
    if len(text) > limits.PROSE:
        raise Illegal(LIMITS, "Narration has at most {} letters.", openly(limits.PROSE)).hint(
            "Send it as two posts."
        )
    if not isinstance(last, Talk | Edit):
        return text
    if not text:
        raise Unreadable(TALK, "There are no words after {}.", last.verb).hint(
            "It goes: {}", last.example
        )
    if isinstance(last, Talk) and last.alone and said.commands[1:]:
        rule = WHISPERS if isinstance(last, Whisper) else TALK
        raise Unreadable(rule, "{} cannot be joined to other commands.", last.verb).hint(
            "Give it a line of its own."
        )
    return _title(text) if isinstance(last, Chapter) else text


def voice_of(said: Line) -> str:
    return next((command.verb for command in said.commands if isinstance(command, Talk)), "")


def without_prose(said: Line) -> Line:
    """A line as the log quotes it. Its prose is kept apart, where it can be edited or struck."""
    commands = [c.but(text="") if isinstance(c, Talk | Edit) else c for c in said.commands]
    moves = [command for command in commands if not isinstance(command, Talk)]
    return Line(said.speaker, tuple(moves or commands))


def edit(log: Log, seat: Seat, number: int, text: str) -> Entry:
    target = log.entry(number) if number <= log.version else None
    permit.permit_edit(seat, target)
    assert target is not None
    if target.edits or number in Retelling(log, number - 1, number).since.undone:
        raise Illegal(TALK, "Line {} is an edit, or is struck out.", openly(number)).hint(
            "Give the number of a post that stands."
        )
    # It is hidden just as the line is.
    private = (Whispered(characters=e.characters) for e in target.whispers)
    return entries.talk(log, seat)._replace(
        edits=number,
        voice=target.voice,
        narration=_title(text) if target.voice == Chapter.verb else text,
        speaker=target.speaker,
        secret=target.secret,
        events=tuple(private),
    )


def strike(log: Log, seat: Seat, target: Entry) -> Entry:
    """A veto of talk, which nothing follows from. That of a strike or a rejection reverses it."""
    permit.permit_strike(seat, target)
    has_words = (target.narration and not target.steps) or target.voice == PROPOSAL
    is_struck = target.number in Landmarks(log.landmarks(target.number)).undone
    if target.edits or target.restores or is_struck or not (has_words or target.undoes):
        raise Illegal(VETO, "Line {} has no words to strike.", openly(target.number)).hint(
            "Give the number of a post that stands. A roll always stays in the log."
        )
    guard = entries.guard(target)
    told = [
        entries.sentence(
            VETO, "Line {} is struck by {}.{}", openly(target.number), str(seat), guard
        ),
        *(entries.sentence(VETO, "Line {} is back.{}", openly(n), guard) for n in target.undoes),
    ]
    entry = entries.talk(log, seat, *told)
    return entry._replace(undoes=(target.number,), restores=target.undoes, secret=target.secret)


def _title(text: str) -> str:
    if len(text) > limits.NAME:
        raise Illegal(
            LIMITS, "A chapter's title has at most {} letters.", openly(limits.NAME)
        ).hint("Put the rest in a line of narrate.")
    return " ".join(text.split())
