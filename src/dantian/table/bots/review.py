"""The review of a fight: both sides over time, and the moves that decided it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import copysign

from dantian.core.bot_hooks import WON, AnyTactics, tactics_of
from dantian.core.game import AnyGame
from dantian.core.panels import Bar, Note, Panel, Part, Trend
from dantian.core.sentences import listed, spell
from dantian.core.state import AnyState, Sheet
from dantian.core.view import AnyView
from dantian.table.bots.hints import changes, words_of
from dantian.table.bots.players import PLAYERS
from dantian.table.bots.search import Search
from dantian.table.record import Record

REACH = 400
"""The lines of the log that are looked at."""
_POSITIONS = 4000
"""For the whole fight."""
_SECOND_OPINION = PLAYERS["master"]._replace(positions=300)
_MOMENTS = 3
_LEAST_SWING = 0.01
_VICTORY = 0.15
"""What a sure win adds to a lead. At its full worth, the last blow would always be the moment."""


def review(game: AnyGame, records: Sequence[Record], wanted: Sheet | None) -> Panel:
    """Of that character's latest fight, or else of the latest that anyone had."""
    tactics = tactics_of(game)
    me = wanted or _last_to_fight(tactics, records)
    fight = _latest_fight(game, records, me.id) if me else []
    if me is None or len(fight) < 3:
        return Panel("Review", (Note(f"No fight was fought in the last {REACH} lines."),))
    start = fight[0].after
    me = start.state.cast[me.id]
    foes = [foe.id for foe in tactics.foes(start.state, me)]
    cast = tactics.imagine(start.guessed(), me, foes).cast
    sides = [id_ for id_ in cast if id_ not in foes], foes
    names = [_title(start, side) for side in sides]
    known = {
        name: [id_ for id_ in side if start.knows(id_)]
        for name, side in zip(names, sides, strict=True)
    }
    parts: list[Part] = [*_trends(tactics, [record.after.state for record in fight], known)]
    end = fight[-1].after.guessed()
    is_over = tactics.is_decided(end, end.cast[me.id])
    lead = tactics.evaluate(end, tactics.side(end.cast[me.id])) if is_over else 0
    parts += _turning_points(game, fight, me, foes, names, lead)
    if is_over:
        parts.append(Note(f"Line {fight[-1].number} ended it. {' '.join(fight[-1].ruling.gist)}"))
    span = f"lines {fight[0].number} to {fight[-1].number}"
    return Panel("Review", tuple(parts), f"{' against '.join(names)}, {span}")


def _last_to_fight(tactics: AnyTactics, records: Sequence[Record]) -> Sheet | None:
    """Of the latest fight, the one who joined first, so that the sides keep their places."""
    for record in reversed(records):
        state = record.after.state
        speaker = state.cast.get(record.speaker or "")
        if speaker and tactics.round(state, speaker):
            both = {speaker.id, *(foe.id for foe in tactics.foes(state, speaker))}
            first: Sheet = next(sheet for sheet in state.cast.values() if sheet.id in both)
            return first
    return None


def _latest_fight(game: AnyGame, records: Sequence[Record], id_: str) -> list[Record]:
    """From the line that began it to the one that decided it, without those of other bouts."""
    tactics, fight = tactics_of(game), list[Record]()
    last, is_over, elsewhere = 0, True, set[str]()
    for record in records:
        state = record.after.state
        me = state.cast.get(id_)
        round_ = (me and tactics.round(state, me)) or 0
        if round_ and (not last or round_ < last):
            fight, is_over, elsewhere = [], False, set()
        if not is_over and me and record.speaker not in elsewhere:
            fight.append(record)
            is_over = not round_ or tactics.is_decided(state, me)
        elsewhere = {each for ids in game.groups(state).values() if id_ not in ids for each in ids}
        last = round_
    return fight


def _title(view: AnyView, side: Sequence[str]) -> str:
    names = list(map(view.name, side)) or ["someone"]
    return spell(listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"]))


def _trends(
    tactics: AnyTactics, states: Sequence[AnyState], sides: Mapping[str, Sequence[str]]
) -> Iterator[Trend]:
    """One for each reserve, of the sides that are known."""

    def bars(state: AnyState, side: Iterable[str]) -> list[Bar]:
        present = (state.cast[id_] for id_ in side if id_ in state.cast)
        return [bar for sheet in present for bar in tactics.reserves(state, sheet)]

    def share(of: Sequence[Bar], label: str) -> Fraction:
        meant = [bar for bar in of if bar.label == label]
        left, full = sum(bar.value for bar in meant), sum(bar.full for bar in meant)
        return min(Fraction(1), Fraction(left) / (full or 1))

    lines = {name: [bars(state, side) for state in states] for name, side in sides.items() if side}
    for label in dict.fromkeys(bar.label for line in lines.values() for bar in line[0]):
        series = ((name, tuple(share(of, label) for of in line)) for name, line in lines.items())
        yield Trend(f"{label} left, line by line", tuple(series))


def _turning_points(
    game: AnyGame,
    fight: Sequence[Record],
    me: Sheet,
    foes: Sequence[str],
    names: Sequence[str],
    lead: float,
) -> Iterator[Note]:
    """The lines after which the search's judgement moved most towards the better side.

    That is the side with the `lead` at the end, and with none, the one that the search favours.
    """
    tactics, budget = tactics_of(game), max(_POSITIONS // len(fight), 20)

    def judged(state: AnyState) -> float | None:
        state = tactics.imagine(state, state.cast[me.id], foes)
        side = tactics.side(state.cast[me.id])
        value = Search(game, tactics, budget, "review").value(state, side)
        is_sure = value and abs(value) > WON / 2
        return value - copysign(WON - _VICTORY, value) if value and is_sure else value

    views = [record.after for record in fight]
    running = [view for view in views if tactics.round(view.state, view.state.cast[me.id])]
    values: list[float] = []
    for value in (judged(view.guessed()) for view in running):
        values.append(value if value is not None else values[-1] if values else 0.0)
    towards = copysign(1, lead or values[-1])
    swings = [(towards * (now - was), n) for n, (was, now) in enumerate(pairwise(values), 1)]
    moves = [(swing, n) for swing, n in swings if swing >= _LEAST_SWING and fight[n].speaker]
    if not moves:
        yield Note("No one move tipped it.")
    for _, n in sorted(sorted(moves, reverse=True)[:_MOMENTS], key=lambda move: move[1]):
        record, before = fight[n], views[n - 1]
        said = record.ruling.line or f"{record.ruling.speaker}'s move"
        told = f"Line {record.number}, “{said}”, tipped it towards {names[towards < 0]}"
        changed = changes(before, views[n].state)
        if changed and not record.dice:
            told += f", leaving {changed[0]}."
        else:
            told = " ".join((f"{told}.", *record.ruling.gist[:2]))
        mover = before.state.cast.get(record.speaker or "")
        is_a_slip = mover and (mover.id in foes) == (towards > 0) and not record.dice
        yield Note(told + (_better(before, mover, said) if mover and is_a_slip else ""))


def _better(view: AnyView, mover: Sheet, said: str) -> str:
    choices = _SECOND_OPINION.choices(view, mover) if view.knows(mover.id) else []
    move = words_of(choices[0].move) if choices else ""
    return f" The computer would have said “{move}”." if move and move not in said else ""
