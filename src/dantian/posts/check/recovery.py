"""Going on after a slip, so that it is reported once and buries nothing.

Players may play on as if a bad line stood, or post it again, mended. The audit tries each way on
the lines that follow, and goes on from the one that they fit best.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dantian.core.audit_hooks import Allowance
from dantian.core.command import Joining
from dantian.core.numbers import typed
from dantian.core.refusal import Illegal, Refusal
from dantian.core.seats import Seat
from dantian.language.cursor import quote
from dantian.language.forms import form_of
from dantian.language.lines import Line
from dantian.posts.check.authors import speaker
from dantian.posts.check.posted_lines import AUDIT, Posted
from dantian.table.commands.house_rules import rule_lines
from dantian.table.table import Table

HORIZON = 8
"""How many later lines are tried."""
_MOST_RULES = 3
_MOST_COMMANDS = 8


class Way(NamedTuple):
    """What to play in place of a line."""

    moves: tuple[Posted, ...]
    told: str
    also_broken: tuple[Refusal, ...] = ()

    @property
    def stands(self) -> bool:
        return self.told == _STANDS


LEFT_OUT = Way((), "The audit goes on without it.")
_STANDS = "The audit goes on as if it stood."


def standing(move: Posted) -> Way:
    """Whoever posted it."""
    return Way((move._replace(seat=Seat("gm", move.seat.name)),), _STANDS)


def ways_on(table: Table, line: Line, move: Posted, refusal: Refusal) -> Iterator[Way]:
    """The ways on from a refused line, those nearest to what was posted first."""
    if len(line.commands) <= _MOST_COMMANDS:
        yield from _allowed(table, line, move, Allowance(line.commands), (refusal,))
        for index in reversed(range(len(line.commands))):
            if rest := line.commands[:index] + line.commands[index + 1 :]:
                yield _way(table, line, move, Allowance(rest))
    if isinstance(join := line.commands[0], Joining):
        for blank in form_of(type(join)).blanks:
            if not blank.required and getattr(join, blank.name) != blank.default:
                plainer = join.but(**{blank.name: blank.default})
                yield _way(table, line, move, Allowance((plainer, *line.commands[1:])))
    yield LEFT_OUT


def best(table: Table, ways: Iterable[Way], following: Sequence[Posted]) -> Way:
    """The way after which the thread gets furthest, and then has the fewest wrong totals."""
    chosen, record = LEFT_OUT, (-1, 0)
    for way in ways:
        trial = table.fork()
        if _refusal(trial, way.moves) is None and (fit := _fit(trial, following)) > record:
            chosen, record = way, fit
            if fit == (len(following), 0):
                break
    return chosen


def _fit(table: Table, following: Sequence[Posted]) -> tuple[int, int]:
    misses = 0
    for reach, move in enumerate(following):
        refusal = _refusal(table, (move,))
        if isinstance(refusal, Illegal):
            return reach, -misses
        misses += refusal is not None
    return len(following), -misses


def _refusal(table: Table, moves: Sequence[Posted]) -> Refusal | None:
    try:
        for move in moves:
            move.on(table)
    except Refusal as refusal:
        return refusal
    return None


def _allowed(
    table: Table, line: Line, move: Posted, so_far: Allowance, broken: tuple[Refusal, ...]
) -> Iterator[Way]:
    """The game's allowances. A line may break several rules, and so need one upon another."""
    if (sheet := speaker(line, table.state)) is None:
        return
    auditing, rule = table.game.auditing(), broken[-1].rule
    for more in auditing.allowances(table.state, sheet, so_far.commands, rule):
        allowance = Allowance(
            more.commands,
            {**so_far.waived, **more.waived},
            so_far.first + more.first,
            {**so_far.granted, **more.granted},
        )
        way = _way(table, line, move, allowance)
        again = _refusal(table.fork(), way.moves)
        if again is None:
            # A rule that only our own changes to the line broke is not the poster's fault.
            yield way._replace(also_broken=broken[1:] if so_far.commands == line.commands else ())
        elif len(broken) < _MOST_RULES and all(again.rule != old.rule for old in broken):
            yield from _allowed(table, line, move, allowance, (*broken, again))


def _way(table: Table, line: Line, move: Posted, allowance: Allowance) -> Way:
    text = str(line._replace(commands=allowance.commands))
    usual = {name: getattr(table.state.rules, name) for name in allowance.waived}
    before = [
        *rule_lines(table.game, allowance.waived),
        *([str(Line(None, allowance.first))] if allowance.first else []),
        *(
            f"set {quote(line.speaker or '', always=True)}: {field} {typed(value)}"
            for field, value in allowance.granted.items()
        ),
    ]
    moves = (
        *(Posted(added, AUDIT) for added in before),
        move._replace(line=text),
        *(Posted(added, AUDIT) for added in rule_lines(table.game, usual)),
    )
    as_posted = allowance.commands == line.commands
    return Way(moves, _STANDS if as_posted else f'The audit goes on as if it were "{text}".')
