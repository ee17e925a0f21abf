"""Taking back: undo and veto. Both append an entry that builds on an earlier state."""

from collections.abc import Callable

from dantian.core.events import EVERYTHING, Rolled, VetoGranted
from dantian.core.refusal import Illegal, NotPermitted
from dantian.core.rules import Mark, Rule
from dantian.core.seats import Seat
from dantian.core.state import AnyState, Sheet
from dantian.core.working import Figure, Step, Value, Words, listed, words
from dantian.table.entry import Entry, Log

UNDO = Rule(
    "table.undo",
    Mark.READING,
    "`undo` takes back the last line that changed anything and still stands; it stays in the log, "
    "struck out. The GM can undo anything. A player can undo only their own latest line, if it "
    "rolled no dice and nobody has acted since.",
)
VETO = Rule(
    "table.veto",
    Mark.READING,
    "`veto` undoes one of the last 200 lines, with every later line that involves the same "
    "characters or what they changed. Other lines stand. It is the GM's, unless a rule gives it "
    "to a player too.",
)

_OPENING = 1
_VETO_REACH = 200


def undo(log: Log, seat: Seat, text: str) -> Entry:
    head = log.entry(log.version).head
    if head == _OPENING:
        raise Illegal(UNDO, "There is nothing to undo.")
    last = log.entry(head)
    if seat.role != "gm":
        _permit_undo(last, seat, log.version)
    steps = (_step(UNDO, words("Line {} is taken back.", last.number)), _quotation(UNDO, last))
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


def veto(log: Log, seat: Seat, text: str, named: int | Sheet | None, reason: str) -> Entry:
    """Vetoes the line of that number, that character's latest, or else the latest that it may."""
    state = log.state(log.version)

    def is_meant(entry: Entry) -> bool:
        if isinstance(named, int):
            return entry.number == named
        return entry.speaker == named.id if named else _may_veto(entry, seat, state)

    target, standing, base = _look_back(log, is_meant)
    if seat.role != "gm" and not (target and _may_veto(target, seat, state)):
        raise NotPermitted(VETO, "Only the GM can veto that.").hint("Ask them.")
    if target is None:
        raise Illegal(VETO, "No such line stands among the last {}.", _VETO_REACH).hint(
            "Name a character, or give a number from the log: veto line 12"
        )
    undone = _consequences(target, standing)
    kept = (entry for entry in standing if entry.number not in undone)
    steps = [_step(VETO, words("Line {} is vetoed by {}.", target.number, str(seat)))]
    steps.append(_quotation(VETO, target))
    if reason:
        steps.append(_step(VETO, words("The reason: {}.{}", reason.rstrip("."), _guard(target))))
    if undone[1:]:
        steps.append(_step(VETO, words("What came of it goes too: line {}.", listed(undone[1:]))))
    return Entry(
        log.version + 1,
        "veto",
        seat,
        text,
        None,
        tuple(event for entry in kept for event in entry.events),
        tuple(steps),
        base=base,
        previous=log.entry(log.version).head,
        undoes=undone,
        secret=target.secret,
    )


def _look_back(
    log: Log, is_meant: Callable[[Entry], bool]
) -> tuple[Entry | None, list[Entry], int]:
    """The line that is meant, the lines that stand since an entry before it, and that entry.

    An earlier veto may reach further back than the line does, and then so must the rebuilding.
    """
    target, standing, vetoed = None, list[Entry](), set[int]()
    number = log.entry(log.version).head
    while number > _OPENING and (vetoed or (target is None and len(standing) < _VETO_REACH)):
        entry = log.entry(number)
        if entry.kind == "veto":
            vetoed.update(entry.undoes)
        elif number in vetoed:
            vetoed.remove(number)
        else:
            standing.append(entry)
            if target is None and is_meant(entry):
                target = entry
        number = entry.previous
    return target, standing[::-1], number


def _consequences(target: Entry, standing: list[Entry]) -> tuple[int, ...]:
    """The target's number, then those of the later lines that share anything with what goes."""
    tainted, numbers = target.involves(), [target.number]
    for entry in standing:
        involved = entry.involves()
        if entry.number > target.number and (EVERYTHING in tainted or tainted & involved):
            tainted |= involved
            numbers.append(entry.number)
    return tuple(numbers)


def _may_veto(entry: Entry, seat: Seat, state: AnyState) -> bool:
    granted = (state.cast.get(e.character) for e in entry.events if isinstance(e, VetoGranted))
    return seat.role == "gm" or any(sheet and seat.plays(sheet) for sheet in granted)


def _step(rule: Rule, sentence: Words) -> Step:
    return Step(rule.id, sentence, "plain", 0, None)


def _quotation(rule: Rule, entry: Entry) -> Step:
    return _step(
        rule, words('It was "{}".{}', entry.text.replace("\n", " / ")[:200], _guard(entry))
    )


def _guard(entry: Entry) -> Value:
    """No text at all, but it hides its sentence from whoever may not read `entry` whole."""
    figures = tuple(Figure(part, EVERYTHING, "") for part in sorted(entry.involves()))
    return Words("{}" * len(figures), figures)
