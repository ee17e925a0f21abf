"""Finding a roster in a spreadsheet: its sheets, their headers, and what each column means."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from dantian.core.model import Model
from dantian.core.names import key
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import CAST, SECRETS
from dantian.core.state import Hidden
from dantian.files.grids import CellGrid, column_letter
from dantian.language.forms import Blank, Form, form_of
from dantian.language.slots import Choice, Flag, Labelled
from dantian.language.text import printable
from dantian.language.word_slots import Phrase

TICKS = {
    **dict.fromkeys(("yes", "y", "on", "true", "1", "x", "✓", "✔", "☑", "☒", "✅"), "on"),
    **dict.fromkeys(("no", "n", "off", "false", "0", "☐"), "off"),
}

_HEADER_REACH = 50
_DECORATION = re.compile(r"\(.*?\)|\[.*?\]|\by(es)? ?/ ?no?\b|^is[ _]|[.:*#?!\"]")
_ABOUT_SECRECY = re.compile(r"\bhid|secret|visib|conceal|public|\bgm\b")


class Place(Model):
    """The columns that every game has."""

    name: Annotated[
        str, Phrase(), Labelled("name", "character", "character name", "fighter", "caster", "pc")
    ]
    player: Annotated[str, Phrase(), Labelled("player", "played by", "player name")] = ""
    hidden: Annotated[
        Hidden,
        Choice(Hidden, {"on": "everything", "hidden": "everything", "off": "nothing"}),
        Labelled(),
    ] = "nothing"
    benched: Annotated[bool, Flag()] = False


class Column(NamedTuple):
    place: int
    heading: str
    form: Form
    blank: Blank

    def __str__(self) -> str:
        return f"column {column_letter(self.place)} ({printable(self.heading[:40])})"


class Layout(NamedTuple):
    """A grid and its header. Rows count from 0 here, and from 1 in messages."""

    grid: CellGrid
    header: int
    columns: list[Column]

    def rows(self) -> Iterator[int]:
        """Those that hold a character."""
        rows = self.grid.rows
        for row in range(self.header + 1, len(rows)):
            is_filled = any(self.grid.text(row, column.place) for column in self.columns)
            if is_filled and rows[row] != rows[self.header]:
                yield row

    def cells(self, row: int) -> Iterator[tuple[Column, str]]:
        for column in self.columns:
            cover = self.grid.merged.get((row, column.place))
            at = cover if cover and cover[0] > self.header else (row, column.place)
            yield column, self.grid.text(*at)

    def unknown(self) -> Iterator[tuple[int, str]]:
        """The place and heading of each column that holds something, and means nothing here."""
        rows = self.grid.rows[self.header :]
        filled = {place for row in rows for place, text in enumerate(row) if text}
        for place in sorted(filled - {column.place for column in self.columns}):
            yield place, self.grid.text(self.header, place)[:40]

    def name(self, row: int) -> str:
        """A row, as its owner would find it."""
        sheet = f' of sheet "{printable(self.grid.sheet[:40])}"' if self.grid.sheet else ""
        return f"row {row + 1}{sheet}"


def find_layouts(grids: Sequence[CellGrid], join: Form) -> list[Layout]:
    """The grid with the most headings that we know, and the other sheets that are like it."""
    found = [layout for grid in grids if (layout := _layout(grid, join))]
    best = max(found, key=lambda layout: len(layout.columns), default=None)
    for grid in [best.grid] if best else grids:
        if grid.open_quote:
            unclosed = Unreadable(CAST, "In row {}: a quote is not closed.", str(grid.open_quote))
            raise unclosed.hint("Close it or remove it, or it swallows the rows below.")
    if best is None:
        raise Unreadable(CAST, 'The roster has no header with a "name" column.').hint(
            "Put a row above the characters that says: {}", _least(join)
        )
    layouts = [layout for layout in found if layout is best or _is_like(layout, best, join)]
    for layout in layouts:
        _check(layout, join)
    return layouts


def _layout(grid: CellGrid, join: Form) -> Layout | None:
    """The header is the row near the top with the most headings that we know."""
    forms = (form_of(Place), join)
    layouts = (
        Layout(grid, number, list(_columns(row, forms)))
        for number, row in enumerate(grid.rows[:_HEADER_REACH])
    )
    named = (found for found in layouts if any(c.blank.name == "name" for c in found.columns))
    return max(named, key=lambda found: len(found.columns), default=None)


def _is_like(layout: Layout, best: Layout, join: Form) -> bool:
    """A list of techniques has names too, but it does not head its figures in the same words."""
    ours, theirs = ({key(c.heading) for c in of.columns if c.form is join} for of in (layout, best))
    return bool(layout.grid.sheet and ours & theirs) and not _missing(layout, join)


def _missing(layout: Layout, join: Form) -> list[Blank]:
    given = {column.blank.name for column in layout.columns}
    return [blank for blank in join.blanks if blank.required and blank.name not in given]


def _least(join: Form) -> str:
    return ", ".join(["name", *(blank.title for blank in join.blanks if blank.required)])


def _check(layout: Layout, join: Form) -> None:
    header, seen = layout.name(layout.header), dict[str, Column]()
    for column in layout.columns:
        first = seen.setdefault(column.blank.name, column)
        if first is not column and not column.blank.many:
            twice = Ambiguous(CAST, "In {}, {} repeats {}.", header, str(column), str(first))
            raise twice.hint("Rename or remove one.")
    if missing := _missing(layout, join):
        lacking = Unreadable(CAST, 'The header in {} has no "{}" column.', header, missing[0].title)
        raise lacking.hint("It needs at least: {}", _least(join))
    for place, heading in () if "hidden" in seen else layout.unknown():
        if _ABOUT_SECRECY.search(key(heading)) and _is_ticked(layout, place):
            raise _doubted_secret(header, place, heading)


def _is_ticked(layout: Layout, place: int) -> bool:
    texts = {key(layout.grid.text(row, place)) for row in layout.rows()}
    short = (text for text in texts if len(text.split()) <= 2)  # `hidden`, `GM only`
    return bool(texts & TICKS.keys()) or any(map(_ABOUT_SECRECY.search, short))


def _doubted_secret(header: str, place: int, heading: str) -> Refusal:
    """A notice would come too late: the players would have seen the boss already."""
    return Ambiguous(
        SECRETS,
        "In {}, column {} ({}) may say who is hidden.",
        header,
        column_letter(place),
        printable(heading),
    ).hint('Head it "hidden", with yes for those who are, or remove it.')


def _columns(row: Sequence[str], forms: Sequence[Form]) -> Iterator[Column]:
    for place, heading in enumerate(row):
        if heading and (found := _meaning(heading[:100], forms)):
            yield Column(place, heading, *found)


def _meaning(heading: str, forms: Sequence[Form]) -> tuple[Form, Blank] | None:
    """`PL`, `Power level (base):`, `Technique 2` and `Pow` each name a part; `Max PL` does not."""
    plain = key(_DECORATION.sub("", key(heading)))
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
