"""Undo: an entry that builds on the state before the last line."""

from dantian.core.events import EVERYTHING, Rolled
from dantian.core.refusal import Illegal, NotPermitted
from dantian.core.rules import Mark, Rule
from dantian.core.seats import Seat
from dantian.core.sentences import Figure, Step, Value, Words, openly, words
from dantian.table.log.entry import Entry, Log

UNDO = Rule(
    "table.undo",
    Mark.READING,
    "`undo` takes back the last line that changed anything and still stands; it stays in the log, "
    "struck out. The GM can undo anything. A player can undo only their own latest line, if it "
    "rolled no dice and nobody has acted since.",
)

OPENING = 1


def undo(log: Log, seat: Seat, text: str) -> Entry:
    head = log.entry(log.version).head
    if head == OPENING:
        raise Illegal(UNDO, "There is nothing to undo.")
    last = log.entry(head)
    if seat.role != "gm":
        _permit_undo(last, seat, log.version)
    steps = (
        sentence(UNDO, words("Line {} is taken back.", openly(last.number))),
        quotation(UNDO, last),
    )
    return Entry(
        log.version + 1,
        "undo",
        seat,
        text,
        None,
        (),
        steps,
        base=last.previous,
        previous=last.previous,
        undoes=(last.number,),
        restores=last.undoes,
        secret=last.secret,
    )


def _permit_undo(last: Entry, seat: Seat, version: int) -> None:
    if last.seat != seat or last.number != version:
        why = "You can undo only your own latest line, before anyone else acts."
    elif any(isinstance(event, Rolled) for event in last.events):
        why = "That line rolled dice."
    else:
        return
    raise NotPermitted(UNDO, why).hint("Ask the GM to undo it.")


def sentence(rule: Rule, text: Words) -> Step:
    return Step(rule.id, text, "plain", 0, None)


def quotation(rule: Rule, entry: Entry) -> Step:
    return sentence(
        rule, words('It was "{}".{}', entry.text.replace("\n", " / ")[:200], guard(entry))
    )


def guard(entry: Entry) -> Value:
    """No text at all, but it hides its sentence from whoever may not read `entry` whole."""
    figures = tuple(Figure(part, EVERYTHING, "") for part in sorted(entry.involves()))
    return Words("{}" * len(figures), figures)
