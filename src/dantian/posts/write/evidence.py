"""What a block says in `[[ ]]`, so that an audit can replay it: lines, dice and totals."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from dantian.core import limits
from dantian.core.events import EVERYTHING
from dantian.core.fields import Field
from dantian.core.names import key
from dantian.core.numbers import shown, typed
from dantian.core.panels import Bar
from dantian.core.refusal import Refusal
from dantian.core.seats import Seat
from dantian.core.state import AnyState, Sheet
from dantian.core.view import AnyView
from dantian.language.cursor import quote
from dantian.table.commands.values import FieldAndValue
from dantian.table.record import Record
from dantian.table.table import Table

DICE = "dice"
"""`[[ dice 7 7 3 ]]` gives what the referee rolled for the line before it."""
BACK = "lines back"
"""`[[ lines back 3 ]]` stands in threads that were written before there was `meaning`."""
MEANING = "meaning"
"""`[[ meaning 2 back: Ren: pass ]]` aims the `veto` before it at Ren's last pass but one."""
UP_TO = "up to"
"""`[[ up to: Bandit #4 ]]` names the last of those whom the line before it added."""
SECRET = "secret line"
"""Stands for a line that would give hidden figures away."""


def said(record: Record, table: Table, seat: Seat) -> list[str]:
    """The lines that say a record again, with the dice that fell and the lines that they mean."""
    dice = [" ".join([DICE, *map(str, record.dice)])] if record.dice else []
    if record.target is None:
        return [*record.lines, *dice, *_last_added(record)]
    between = table.records(seat, after=record.target - 1, limit=record.number - record.target)
    later = [_lines(other, table, seat) for other in between]
    texts, told = [key(line) for lines in later for line in lines], list[str]()
    own = _lines(record, table, seat)[::-1]
    for at, line in reversed(list(enumerate(later[0]))):
        back = texts[at:].count(key(line))
        told += [own[at], f"{MEANING}{f' {back} back' * (back > 1)}: {line}"]
    return [*told, *dice]


def _last_added(record: Record) -> list[str]:
    """Copies are numbered past hidden ones, of whom a thread knows nothing."""
    before, after = record.before.state.cast, record.after.state.cast
    names = [sheet.name for id_, sheet in after.items() if id_ not in before]
    is_plain = record.speaker or not names or any(names[-1] in line for line in record.lines)
    return [] if is_plain else [f"{UP_TO}: {names[-1]}"]


def _lines(record: Record, table: Table, seat: Seat) -> tuple[str, ...]:
    """A pack or a roster is several lines in a thread, and each is taken back in turn."""
    if record.target is None:
        return record.lines
    target = table.records(seat, after=record.target - 1, limit=1)
    more = sum(len(_lines(other, table, seat)) for other in target) - 1
    return (("veto",) if record.kind == "amend" else record.lines) * more + record.lines


def marker(record: Record) -> list[str]:
    """What stands for a secret line: with those in sight whom it touched, or bare for anyone."""
    before, after = record.before.state, record.after.state
    names = [
        quote(sheet.name)
        for id_, sheet in {**before.cast, **after.cast}.items()
        if id_ in record.involves or before.cast.get(id_) != after.cast.get(id_)
    ]
    if not names and before == after:
        return []
    is_anyones = record.speaker is None and EVERYTHING in record.involves and not record.undoes
    return [SECRET if is_anyones or not names else f"{SECRET}: {', '.join(names)}"]


def changed_totals(record: Record) -> Iterator[str]:
    """An `expect` for each character whose stored values a line changed in plain sight."""
    view, before, after = record.after, record.before.state, record.after.state
    stored = [field for field in view.game.fields if field.write or field.kind == "word"]
    for id_, sheet in after.cast.items():
        old = before.cast.get(id_)
        if old is not None and old != sheet:
            known = (field for field in stored if view.knows(id_, field.name))
            changed = [f for f in known if _typed(f, before, old) != _typed(f, after, sheet)]
            yield from _expect(after, sheet, changed)


def card_totals(view: AnyView, sheet: Sheet) -> Iterator[str]:
    """An `expect` for the bars of a character's card."""
    names = dict.fromkeys(part.field for part in view.card(sheet).parts if isinstance(part, Bar))
    return _expect(view.state, sheet, filter(None, map(view.game.field, names)))


def _expect(state: AnyState, sheet: Sheet, fields: Iterable[Field]) -> Iterator[str]:
    if values := [(f.name, text) for f in fields if (text := _typed(f, state, sheet))]:
        name = quote(sheet.name, always=key(sheet.name).startswith("refused"))
        yield f"expect {name}: {', '.join(map(FieldAndValue().write, values))}"


def _typed(field: Field, state: AnyState, sheet: Sheet) -> str:
    """A value as `expect` reads it, or nothing if there is none or it cannot be typed."""
    try:
        value = field.read(state, sheet)
    except Refusal:
        return ""
    if isinstance(value, str):
        return value if value.replace("-", "").isalpha() else ""
    exact = field.kind != "chance" and 10**limits.DECIMALS % value.denominator == 0
    if not exact or not 0 <= value <= limits.AMOUNT:
        return ""
    return shown(value) if 100 % value.denominator == 0 else typed(Fraction(value))
