"""Veto: an entry that builds on an earlier state, and applies again the lines that it spares."""

from collections.abc import Callable, Iterator
from functools import reduce

from dantian.core.events import EVERYTHING, Changed, Event, Joined, VetoGranted
from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.core.refusal import Illegal, NotPermitted
from dantian.core.rules import Mark, Rule
from dantian.core.seats import Seat
from dantian.core.sentences import Name, listed, openly, owned, words
from dantian.core.state import AnyState, Sheet
from dantian.table.log.entry import Entry, Log
from dantian.table.log.undo import OPENING, guard, quotation, sentence

VETO = Rule(
    "table.veto",
    Mark.READING,
    "`veto` undoes one of the last 200 lines, with every later line that involves the same "
    "characters or what they changed. Other lines stand as they were ruled, and are not worked "
    "out again; so do `hide` and `assign`. It is the GM's, unless a rule gives it to a player "
    "too.",
)

_VETO_REACH = 200
_SEATING = frozenset({"hidden", "player"})


def veto(
    game: AnyGame, log: Log, seat: Seat, text: str, named: int | Sheet | None, reason: str
) -> Entry:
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
    consequences = _consequences(target, standing)
    if seat.role != "gm" and any(EVERYTHING in entry.involves() for entry in consequences):
        raise NotPermitted(VETO, "Play has moved on since that line.").hint("Ask the GM.")
    undone = tuple(entry.number for entry in consequences)
    kept = [event for entry in standing if entry.number not in undone for event in entry.events]
    rebuilt = reduce(game.evolve, kept, log.state(base))
    kept.extend(_seating_kept(target, state, rebuilt))
    steps = [sentence(VETO, words("Line {} is vetoed by {}.", openly(target.number), str(seat)))]
    steps.append(quotation(VETO, target))
    if reason:
        steps.append(sentence(VETO, words("The reason: {}.{}", reason.rstrip("."), guard(target))))
    if undone[1:]:
        steps.append(
            sentence(
                VETO, words("What came of it goes too: line {}.", listed(map(openly, undone[1:])))
            )
        )
    return Entry(
        log.version + 1,
        "veto",
        seat,
        text,
        None,
        tuple(kept),
        tuple(steps),
        base=base,
        previous=log.entry(log.version).head,
        undoes=undone,
        secret=tuple(sorted({id_ for entry in consequences for id_ in entry.secret})),
    )


def _look_back(
    log: Log, is_meant: Callable[[Entry], bool]
) -> tuple[Entry | None, list[Entry], int]:
    """The line that is meant, the lines that stand since an entry before it, and that entry.

    An earlier veto may reach further back than the line does, and then so must the rebuilding.
    """
    target, standing, vetoed = None, list[Entry](), set[int]()
    number = log.entry(log.version).head
    while number > OPENING and (vetoed or (target is None and len(standing) < _VETO_REACH)):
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


def _consequences(target: Entry, standing: list[Entry]) -> list[Entry]:
    """The target, then the later lines that share anything with what goes."""
    undone, tainted = [target], _traces(target)
    for entry in standing:
        if entry.number > target.number and not _is_seating(entry, undone):
            traces = _traces(entry)
            if EVERYTHING in tainted or tainted & traces:
                tainted |= traces
                undone.append(entry)
    return undone


def _traces(entry: Entry) -> set[str]:
    """What a line involves, and its names too: a later `join` may have taken one that it freed."""
    values = (value for step in entry.steps for value in owned(step.words))
    return entry.involves() | {f"name {key(v.label)}" for v in values if isinstance(v, Name)}


def _is_seating(entry: Entry, undone: list[Entry]) -> bool:
    """Whether a line only hides, reveals or assigns characters who will still be there."""
    if not all(isinstance(e, Changed) and e.values.keys() <= _SEATING for e in entry.events):
        return False
    leaving = {e.sheet.id for line in undone for e in line.events if isinstance(e, Joined)}
    return leaving.isdisjoint(entry.involves())


def _seating_kept(target: Entry, now: AnyState, rebuilt: AnyState) -> Iterator[Event]:
    """Who is hidden and who plays whom stays as it is, unless the vetoed line itself set that."""
    vetoed = {(e.character, f) for e in target.events if isinstance(e, Changed) for f in e.values}
    for id_, sheet in rebuilt.cast.items():
        for field in sorted(_SEATING):
            value = getattr(now.cast.get(id_, sheet), field)
            if value != getattr(sheet, field) and (id_, field) not in vetoed:
                yield Changed(character=id_, values={field: value})


def _may_veto(entry: Entry, seat: Seat, state: AnyState) -> bool:
    granted = (state.cast.get(e.character) for e in entry.events if isinstance(e, VetoGranted))
    return seat.role == "gm" or any(sheet and seat.plays(sheet) for sheet in granted)
