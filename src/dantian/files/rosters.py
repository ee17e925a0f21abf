"""Rosters: a row for each character, whose columns are the parts of the game's `join`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any, NamedTuple

from dantian.core import limits
from dantian.core.command import Command, Joining
from dantian.core.declarations import AnyDeclarations
from dantian.core.model import Model
from dantian.core.names import key
from dantian.core.numbers import typed
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import AMOUNTS, CAST, LIMITS, NAMES
from dantian.core.seats import Seat
from dantian.core.state import Hidden, Sheet
from dantian.core.view import AnyView
from dantian.files.spreadsheets import Grid, column_letter, csv_text
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.forms import Blank, Form, form_of
from dantian.language.lines import Line
from dantian.language.slots import Choice, Flag, Labelled, Phrase
from dantian.language.text import printable
from dantian.table.commands.cast import Assign, Bench, Hide
from dantian.table.grammar import scope_of
from dantian.table.ruling import Paragraph, Ruling
from dantian.table.table import Table

_HEADER_REACH = 50
_NOTHING = ("", "-", "—", "n/a")
_ITEM = re.compile(r' *(?:"[^"]*")+|[^,;\n]+')
_WORD = re.compile(r"\w+")
_GROUPING = re.compile(r"(?<=[0-9])[ '](?=[0-9]{3}(?![0-9]))")
_EXPONENT = re.compile(r"[0-9]([.,][0-9]{1,20})?[eE][-+]?[0-9]{1,2}")
_TOTALS = ("total", "totals", "sum", "grand total")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{2}[1-9]")
_SECRECY = {"yes": "everything", "on": "everything", "true": "everything"} | dict.fromkeys(
    ("no", "off", "false"), "nothing"
)


class _Place(Model):
    """The columns that every game has."""

    name: Annotated[
        str, Phrase(), Labelled("name", "character", "character name", "fighter", "caster", "pc")
    ]
    player: Annotated[str, Phrase(), Labelled("player", "played by", "player name")] = ""
    hidden: Annotated[Hidden, Choice(Hidden, _SECRECY), Labelled()] = "nothing"
    benched: Annotated[bool, Flag()] = False


class _Column(NamedTuple):
    place: int
    heading: str
    form: Form
    blank: Blank

    def __str__(self) -> str:
        return f"column {column_letter(self.place)} ({printable(self.heading[:40])})"


class _Layout(NamedTuple):
    grid: Grid
    header: int
    columns: list[_Column]

    def cells(self, row: Sequence[str]) -> list[tuple[_Column, str]]:
        return [(c, row[c.place] if c.place < len(row) else "") for c in self.columns]


# In


def bring_in(table: Table, grids: Sequence[Grid], seat: Seat, request: str) -> Ruling:
    """Has every character of the roster join, in one entry of the log."""
    join, scope = _join_form(table.game), scope_of(table.view(seat))
    layout = _find_layout(grids, join)
    # One more than a full cast is sure to be refused, and one more again may be a row of totals.
    lines = dict(islice(_lines(layout, join, scope, seat), limits.CAST + 2))
    notes = list(_left_out(layout))
    if len(lines) > 1 and key(lines[max(lines)].speaker or "") in _TOTALS:
        notes.append(f"Row {lines.popitem()[0]} looks like a row of totals, and was left out.")
    if not lines:
        raise Unreadable(CAST, "The roster has no characters under its header.")
    row = 0

    def in_turn() -> Iterator[Line]:
        nonlocal row
        for row in lines:
            yield lines[row]

    try:
        ruling = table.play_all(in_turn(), "(a roster)", seat, request=request)
    except Refusal as refusal:
        where = _culprit(refusal, layout.cells(layout.grid.rows[row - 1]))
        raise refusal.about(f"In row {row}, {where or lines[row].speaker}") from None
    flags = (Paragraph(printable(note), (CAST.id,), "flag") for note in notes)
    return ruling._replace(paragraphs=(*ruling.paragraphs, *flags))


def _culprit(refusal: Refusal, cells: Sequence[tuple[_Column, str]]) -> _Column | None:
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


def _find_layout(grids: Sequence[Grid], join: Form) -> _Layout:
    """The header is the row near the top with the most headings that we know."""
    forms = (form_of(_Place), join)
    layouts = (
        _Layout(grid, number, list(_columns(row, forms)))
        for grid in grids
        for number, row in enumerate(grid.rows[:_HEADER_REACH])
    )
    named = (found for found in layouts if any(c.blank.name == "name" for c in found.columns))
    layout = max(named, key=lambda found: len(found.columns), default=None)
    example = ", ".join(["name", *(blank.title for blank in join.blanks if blank.required)])
    if layout is None:
        raise Unreadable(CAST, 'The roster has no header with a "name" column.').hint(
            "Put a row above the characters that says: {}", example
        )
    seen: dict[str, _Column] = {}
    for column in layout.columns:
        first = seen.setdefault(column.blank.name, column)
        if first is not column and not column.blank.many:
            raise Ambiguous(
                CAST, "In row {}, {} repeats {}.", str(layout.header + 1), str(column), str(first)
            ).hint("Rename or remove one.")
    for blank in join.blanks:
        if blank.required and blank.name not in seen:
            raise Unreadable(
                CAST,
                'The header in row {} has no "{}" column.',
                str(layout.header + 1),
                blank.title,
            ).hint("It needs at least: {}", example)
    return layout


def _columns(row: Sequence[str], forms: Sequence[Form]) -> Iterator[_Column]:
    for place, heading in enumerate(row):
        if heading and (found := _meaning(heading[:100], forms)):
            yield _Column(place, heading, *found)


def _meaning(heading: str, forms: Sequence[Form]) -> tuple[Form, Blank] | None:
    """`PL`, `Power level (base):`, `Technique 2` and `Pow` each name a part; `Max PL` does not."""
    plain = key(re.sub(r"\(.*?\)|[.:*#\"]", "", heading))
    for form in forms:
        if blank := form.blank(plain):
            return form, blank
    stem = plain.rstrip("0123456789 ").removesuffix("s")
    fitting = [
        (form, blank)
        for form in forms
        for blank in form.blanks
        # `Health` is not short for `health boxes`, so a phrase cannot be cut at a space.
        if len(stem) > 2
        and any(
            label.startswith(stem) and not label.startswith(f"{stem} ")
            for label in (blank.title, *blank.labels)
        )
    ]
    return fitting[0] if len(fitting) == 1 else None


def _lines(layout: _Layout, join: Form, scope: Scope, seat: Seat) -> Iterator[tuple[int, Line]]:
    rows, place = layout.grid.rows, form_of(_Place)
    header = rows[layout.header]
    for number, row in enumerate(rows[layout.header + 1 :], layout.header + 2):
        cells = layout.cells(row)
        if row == header or not any(text for _, text in cells):
            continue
        if layout.grid.separator and any(row[len(header) :]):
            raise Unreadable(
                CAST,
                "In row {}, column {}: the row is longer than the header.",
                str(number),
                column_letter(len(header)),
            ).hint('Put quotes round a cell that holds "{}".', layout.grid.separator)
        if sum(len(text) for _, text in cells) > limits.LINE:
            raise Unreadable(
                LIMITS,
                "In row {}: a character's cells have at most {} letters.",
                str(number),
                limits.LINE,
            ).hint("Shorten them, or look for a quote that is not closed.")
        parts: dict[Form, dict[str, list[str]]] = {
            form: defaultdict(list) for form in (place, join)
        }
        for column, text in cells:
            try:
                items = _items(column.blank, text, layout.grid.separator, scope)
            except Refusal as refusal:
                raise refusal.about(f"In row {number}, {column}") from None
            parts[column.form][column.blank.title] += items
        who = place.fill(parts[place], scope)
        yield number, Line(who.name, (join.fill(parts[join], scope), *_placing(who, seat)))


def _items(blank: Blank, text: str, separator: str, scope: Scope) -> list[str]:
    """The texts in a cell, each of which is checked here, where its column is known."""
    if key(text) in _NOTHING and (not text or blank.name != "name"):
        if blank.required:
            raise Unreadable(CAST, "The cell is empty.").hint("Fill it in, or remove the row.")
        return []
    is_number = blank.slot.widget in ("number", "amount")
    if is_number and separator == ";" and _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Ambiguous(AMOUNTS, "{} could be two amounts.", text).hint(
            "Write {} or {}0.", text.replace(",", ""), text
        )
    if is_number and not blank.many:
        items = [_plain_number(text)]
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


def _placing(who: _Place, seat: Seat) -> Iterator[Command]:
    if who.hidden != "nothing":
        yield Hide(figures=who.hidden == "figures")
    if who.player and seat != Seat("player", who.player):
        yield Assign(character=who.name, to=who.player)
    if who.benched:
        yield Bench(characters=(who.name,))


def _left_out(layout: _Layout) -> Iterator[str]:
    used = {column.place for column in layout.columns}
    headings = enumerate(layout.grid.rows[layout.header])
    if unknown := [f'"{text[:40]}"' for place, text in headings if text and place not in used]:
        yield f"These columns mean nothing to this game, and were left out: {', '.join(unknown)}."


# Out


def write(view: AnyView) -> bytes:
    rows = [_row(view, sheet) for sheet in view.state.cast.values()]
    join, place = _join_form(view.game).blanks, form_of(_Place).blanks
    order = (blank.title for blank in (place[0], *join, *place[1:]))
    used = {"name", *(b.title for b in join if b.required), *(name for r in rows for name in r)}
    headings = [*dict.fromkeys([*order, *(name for row in rows for name in row)])]
    headings = [heading for heading in headings if heading in used]
    text = csv_text([headings, *(map(row.get, headings) for row in rows)])
    return text.encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _row(view: AnyView, sheet: Sheet) -> dict[str, str]:
    place = _Place(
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
