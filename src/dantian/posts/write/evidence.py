"""What a block says in `[[ ]]`, so that an audit can replay it: lines, dice and totals."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from dantian.core import limits
from dantian.core.events import Defined, Joined, Rolled, RulesChanged
from dantian.core.fields import Field
from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.core.numbers import shown, typed
from dantian.core.panels import Bar
from dantian.core.refusal import Refusal
from dantian.core.seats import Seat
from dantian.core.state import AnyState, Sheet
from dantian.core.view import AnyView
from dantian.language.cursor import quote
from dantian.language.forms import form_of, written
from dantian.language.lines import Line
from dantian.table.commands.house_rules import rule_name
from dantian.table.commands.values import FieldAndValue
from dantian.table.log.entry import Entry, Log
from dantian.table.table import Table

DICE = "dice"
"""`[[ dice 7 7 3 ]]` gives what the referee rolled for the line before it."""
BACK = "lines back"
"""`[[ lines back 3 ]]` says which line the `veto` before it means."""
SECRET = "secret line"
"""Stands for a line that would give hidden figures away."""


def lines_of(entry: Entry, table: Table) -> list[str]:
    """The lines that say an entry again. A pack or a roster, being untyped, is spelt out."""
    game = table.game
    if entry.kind == "undo":
        return [entry.text] * len(lines_of(table.history.entry(entry.undoes[0]), table))
    if entry.speaker or not entry.text.startswith("("):
        return [entry.text]
    settings, joins = list[str](), list[str]()
    for event in entry.events:
        if isinstance(event, RulesChanged):
            settings.extend(rule_lines(game, event.values))
        elif isinstance(event, Defined):
            settings.append(written(event.definition))
        elif isinstance(event, Joined):
            join = game.rejoin(event.sheet)
            joins.append(str(Line(event.sheet.name, (join,))) if join else SECRET)
    together = "; ".join(settings)
    return [*([together] if 0 < len(together) <= limits.LINE else settings), *joins]


def reach_of(entry: Entry, table: Table, seat: Seat) -> list[str]:
    """How far back a veto's line stands, since a thread's lines need not number as the log's do."""
    if entry.kind != "veto":
        return []
    target = entry.undoes[0]
    between = table.log(seat, after=target - 1, limit=entry.number - target)
    entries = (table.history.entry(ruling.number) for ruling in between if ruling.number)
    return [f"{BACK} {sum(len(lines_of(other, table)) for other in entries)}"]


def rule_lines(game: AnyGame, values: Mapping[str, Any]) -> list[str]:
    """The lines that give house rules these values."""
    blanks = {blank.name: blank for blank in form_of(game.house_rules).blanks}
    return [f"rule {rule_name(blanks[n])} {blanks[n].slot.write(v)}" for n, v in values.items()]


def dice_of(entry: Entry) -> list[str]:
    if entry.kind != "line":  # a veto carries the events of the lines that it spares
        return []
    rolls = (e for e in entry.events if isinstance(e, Rolled) and not e.entered)
    faces = [str(face) for roll in rolls for face in roll.faces]
    return [" ".join([DICE, *faces])] if faces else []


def changed_totals(entry: Entry, log: Log, view: AnyView) -> Iterator[str]:
    """An `expect` for each character whose stored values an entry changed in sight of `view`."""
    before, after = log.state(entry.number - 1), log.state(entry.number)
    stored = [field for field in view.game.fields if field.write or field.kind == "word"]
    for id_, sheet in after.cast.items():
        old = before.cast.get(id_)
        if old is not None and old != sheet and id_ in view.state.cast:
            known = (field for field in stored if view.knows(id_, field.name))
            changed = [f for f in known if _typed(f, before, old) != _typed(f, after, sheet)]
            yield from _expect(after, sheet, changed)


def card_totals(view: AnyView, sheet: Sheet) -> Iterator[str]:
    """An `expect` for the bars of a character's card."""
    names = dict.fromkeys(part.field for part in view.card(sheet).parts if isinstance(part, Bar))
    return _expect(view.state, sheet, filter(None, map(view.game.field, names)))


def expect_line(name: str, values: Iterable[tuple[str, str]]) -> str:
    totals = ", ".join(map(FieldAndValue().write, values))
    return f"expect {quote(name, always=key(name).startswith('refused'))}: {totals}"


def _expect(state: AnyState, sheet: Sheet, fields: Iterable[Field]) -> Iterator[str]:
    if values := [(f.name, text) for f in fields if (text := _typed(f, state, sheet))]:
        yield expect_line(sheet.name, values)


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
