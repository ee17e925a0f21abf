"""Rosters: a row for each character, whose columns are the parts of the game's `join`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from dantian.core import limits
from dantian.core.command import Command, Joining
from dantian.core.declarations import AnyDeclarations
from dantian.core.model import Model
from dantian.core.names import key
from dantian.core.numbers import typed
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import AMOUNTS, CAST, LIMITS, NAMES
from dantian.core.seats import Seat
from dantian.core.state import Sheet
from dantian.core.view import AnyView
from dantian.files.grids import UNSAVED, CellGrid, column_letter
from dantian.files.roster_columns import TICKS, Column, Layout, Place, find_layouts
from dantian.files.spreadsheets import csv_text
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.forms import Blank, Form, form_of
from dantian.language.lines import Line
from dantian.language.slots import Flag, Switch
from dantian.language.text import printable
from dantian.table.commands.cast import Assign, Bench, Hide
from dantian.table.grammar import scope_of
from dantian.table.ruling import Paragraph, Ruling
from dantian.table.table import Table

_NOTHING = ("", "-", "—", "n/a")
_ITEM = re.compile(r' *(?:"[^"]*")+|[^,;\n]+')
_WORD = re.compile(r"\w+")
_GROUPING = re.compile(r"(?<=[0-9])[ '](?=[0-9]{3}(?![0-9]))")
_EXPONENT = re.compile(r"[0-9]([.,][0-9]{1,20})?[eE][-+]?[0-9]{1,2}")
_TOTALS = ("total", "totals", "sum", "grand total")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{2}[1-9]")
_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)")


class _Row(NamedTuple):
    layout: Layout
    number: int
    line: Line


# In


def bring_in(table: Table, grids: Sequence[CellGrid], seat: Seat, request: str = "") -> Ruling:
    """Has every character of the roster join, in one entry of the log.

    The ruling starts with flags for whatever was left out. They are not logged.
    """
    join, scope = _join_form(table.game), scope_of(table.view(seat))
    layouts = find_layouts(grids, join)
    rows, notes = list[_Row](), list(_left_out(grids, layouts))
    for layout in layouts:
        # One more than a full cast is sure to be refused, and one more again may be a total.
        wanted = islice(layout.rows(), max(0, limits.CAST + 2 - len(rows)))
        found = [_Row(layout, row, _line(layout, row, join, scope, seat)) for row in wanted]
        if len(found) > 1 and key(found[-1].line.speaker or "") in _TOTALS:
            notes.append(f"The totals in {layout.name(found.pop().number)} are left out.")
        rows += found
    if not rows:
        raise Unreadable(CAST, "The roster has no characters under its header.")
    current = rows[0]

    def in_turn() -> Iterator[Line]:
        nonlocal current
        for current in rows:
            yield current.line

    try:
        ruling = table.play_all(in_turn(), "(a roster)", seat, request=request)
    except Refusal as refusal:
        layout, row, line = current
        where = _culprit(refusal, layout.cells(row)) or line.speaker
        raise refusal.about(f"In {layout.name(row)}, {where}") from None
    flags = (Paragraph(printable(note), (CAST.id,), "flag") for note in notes)
    return ruling._replace(paragraphs=(*flags, *ruling.paragraphs))


def _culprit(refusal: Refusal, cells: Iterable[tuple[Column, str]]) -> Column | None:
    """The column that a rule objects to, if its refusal mentions just one cell."""
    said = set(_WORD.findall(key(refusal.reason)))
    suspects = [
        column
        for column, text in cells
        if (column.blank.name == "name") == (refusal.rule == NAMES.id)
        and any(
            words and said.issuperset(words)
            for words in map(_WORD.findall, _ITEM.findall(key(text)))
        )
    ]
    return suspects[0] if len(suspects) == 1 else None


def _join_form(game: AnyDeclarations) -> Form:
    return form_of(next(kind for kind in game.commands if issubclass(kind, Joining)))


def _line(layout: Layout, row: int, join: Form, scope: Scope, seat: Seat) -> Line:
    grid, cells, place = layout.grid, list(layout.cells(row)), form_of(Place)
    width = len(grid.rows[layout.header])
    if grid.separator and any(grid.rows[row][width:]):
        raise Unreadable(
            CAST,
            "In {}, column {}: the row is longer than the header.",
            layout.name(row),
            column_letter(width),
        ).hint('Put quotes round a cell that holds "{}".', grid.separator)
    if sum(len(text) for _, text in cells) > limits.LINE:
        raise Unreadable(
            LIMITS,
            "In {}: a character's cells have at most {} letters.",
            layout.name(row),
            limits.LINE,
        ).hint("Shorten them.")
    parts: dict[Form, dict[str, list[str]]] = {form: defaultdict(list) for form in (place, join)}
    for column, text in cells:
        try:
            items = _items(column.blank, text, grid.separator, scope)
        except Refusal as refusal:
            raise refusal.about(f"In {layout.name(row)}, {column}") from None
        parts[column.form][column.blank.title] += items
    who = place.fill(parts[place], scope)
    return Line(who.name, (join.fill(parts[join], scope), *_placing(who, seat)))


def _items(blank: Blank, text: str, separator: str, scope: Scope) -> list[str]:
    """The texts in a cell, each of which is checked here, where its column is known."""
    if text == UNSAVED:
        raise Unreadable(CAST, "The formula has no saved value.").hint(
            "Open the workbook in a spreadsheet program and save it, or type the value."
        )
    if _ERROR.fullmatch(text):
        raise Unreadable(CAST, "The formula failed with {}", text).hint("Type the value.")
    if key(text) in _NOTHING and (not text or blank.name != "name"):
        if blank.required:
            why = f'"{text}" gives no value.' if text else "The cell is empty."
            raise Unreadable(CAST, "{}", why).hint("Fill it in, or remove the row.")
        return []
    is_number = blank.slot.widget in ("number", "amount")
    if is_number and separator == ";" and _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Ambiguous(AMOUNTS, "{} could be two amounts.", text).hint(
            "Write {} or {}0.", text.replace(",", ""), text
        )
    if is_number and not blank.many:
        items = [_plain_number(text)]
    elif blank.name == "hidden" or isinstance(blank.slot, Flag | Switch):
        items = [TICKS.get(key(text).rstrip("\ufe0f"), " ".join(text.split()))]
    elif blank.many and blank.slot.whole_cell:
        pieces = filter(None, map(str.strip, _ITEM.findall(text)))
        items = [Cursor(piece, scope).quoted() or piece for piece in pieces]
    else:
        items = [" ".join(text.replace("\n", "; " if blank.many else " ").split())]
    for item in items:
        blank.read_cell(item, scope)
    return items


def _plain_number(text: str) -> str:
    """`1 500` and `1.5E+03`, as spreadsheets write them."""
    if _EXPONENT.fullmatch(text):
        return typed(Fraction(text.replace(",", ".")))
    return _GROUPING.sub("", text)


def _placing(who: Place, seat: Seat) -> Iterator[Command]:
    if who.hidden != "nothing":
        yield Hide(figures=who.hidden == "figures")
    if who.player and seat != Seat("player", who.player):
        yield Assign(character=who.name, to=who.player)
    if who.benched:
        yield Bench(characters=(who.name,))


def _left_out(grids: Sequence[CellGrid], layouts: Sequence[Layout]) -> Iterator[str]:
    read = {layout.grid.sheet for layout in layouts}
    others = (g for g in grids if g.sheet not in read and (g.unread or any(map(any, g.rows))))
    if sheets := [f'"{grid.sheet[:40]}"' for grid in others]:
        yield (
            f"These sheets are left out: {', '.join(sheets)}. To be read, a sheet must be "
            "visible, and have the same headings as the roster."
        )
    if columns := dict.fromkeys(
        f'"{heading}"' if heading else f"column {column_letter(place)}"
        for layout in layouts
        for place, heading in layout.unknown()
    ):
        yield f"These columns mean nothing to this game, and are left out: {', '.join(columns)}."
    layout = layouts[0]
    if row := next((row for row in layout.rows() if _holds_a_row(layout, row)), None):
        yield (
            f"A cell in {layout.name(row)} runs over lines that look like rows of their own. "
            "If someone is missing, check its quotes."
        )


def _holds_a_row(layout: Layout, row: int) -> bool:
    """Two stray quotes make one valid cell of all that lies between them."""
    grid = layout.grid
    joints = max(1, len(grid.rows[layout.header]) - 1)
    lines = (line for cell in grid.rows[row] for line in cell.split("\n")[1:])
    return bool(grid.separator) and any(line.count(grid.separator) >= joints for line in lines)


# Out


def write(view: AnyView) -> bytes:
    rows = [_row(view, sheet) for sheet in view.state.cast.values()]
    join, place = _join_form(view.game).blanks, form_of(Place).blanks
    order = (blank.title for blank in (place[0], *join, *place[1:]))
    used = {"name", *(b.title for b in join if b.required), *(name for r in rows for name in r)}
    headings = [*dict.fromkeys([*order, *(name for row in rows for name in row)])]
    headings = [heading for heading in headings if heading in used]
    text = csv_text([headings, *(map(row.get, headings) for row in rows)])
    return text.encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _row(view: AnyView, sheet: Sheet) -> dict[str, str]:
    place = Place(
        name=sheet.name, player=sheet.player or "", hidden=sheet.hidden, benched=sheet.benched
    )
    if not view.knows(sheet.id):
        return _cells(place)
    if (join := view.game.rejoin(sheet)) is not None:
        return _cells(place) | _cells(join)
    cells = _cells(place)
    for field in view.game.fields:
        with suppress(Refusal):  # a field may have no value yet
            value = field.read(view.state, sheet)
            cells[field.name] = value if isinstance(value, str) else typed(Fraction(value))
    return cells


def _cells(model: Model) -> dict[str, str]:
    return {
        blank.title: _cell(blank, value)
        for blank in form_of(type(model)).blanks
        if (value := getattr(model, blank.name)) != blank.default
    }


def _cell(blank: Blank, value: Any) -> str:
    if not blank.many:
        return blank.cell(value)
    items = map(blank.cell, value)
    return "; ".join(map(quote, items) if blank.slot.whole_cell else items)
