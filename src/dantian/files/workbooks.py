"""The sheets of an xlsx workbook, as they look in a spreadsheet program."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from itertools import product
from typing import Any
from xml.etree import ElementTree

from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from dantian.core import limits
from dantian.core.numbers import typed
from dantian.core.refusal import Refusal
from dantian.files.grids import (
    MOST_BYTES,
    MOST_COLUMNS,
    UNSAVED,
    Cell,
    CellGrid,
    other_kind,
    tidy,
    too_large,
)

_MOST_SHEETS = 20
_MOST_TAGS = 500_000
_MERGED_CELL_BYTES = 50
_ROW_BYTES = 4
"""At the least. It leaves room for a spreadsheet's million empty rows, and no more."""


def read_sheets(data: bytes) -> list[CellGrid]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(_unpacked(data), read_only=True, data_only=True)) as book,
        ):
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            reader, wanted = _SheetReader(), shown[:_MOST_SHEETS]
            return [
                reader.grid(sheet)
                if sheet in wanted
                else CellGrid([], sheet=sheet.title, unread=True)
                for sheet in book.worksheets
            ]
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise other_kind() from error


def _unpacked(data: bytes) -> io.BytesIO:
    """The same zip with no compression, so that openpyxl can meet nothing larger than we did."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(member.file_size for member in packed.infolist()) > limits.FILE_BYTES:
            raise too_large(f"{limits.FILE_BYTES // 10**6} MB when unpacked")
        for member in packed.infolist():
            # zipfile unpacks other methods, or a read of no size, whole, whatever size is claimed.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise other_kind()
            with packed.open(member) as part:
                content = part.read(member.file_size)
            if b"<!ENTITY" in content.replace(b"\0", b""):  # XML's own kind of compression
                raise other_kind()
            if (tags := tags + content.count(b"<")) > _MOST_TAGS:
                raise too_large(f"{_MOST_TAGS:,} XML tags, or about {_MOST_TAGS // 5:,} cells")
            plain.writestr(member.filename, content)
    return copy


class _SheetReader:
    """Gives no more than the largest CSV could hold. A workbook can repeat a long text for free."""

    def __init__(self) -> None:
        self._room = MOST_BYTES

    def grid(self, sheet: Any) -> CellGrid:
        grid = CellGrid(tidy(self._rows(sheet)), sheet=sheet.title)
        # openpyxl tells of neither formulas nor merged cells in the way of reading that is bounded.
        with sheet._get_source() as source:
            xml = ElementTree.parse(source)
        for cell in xml.iterfind(".//{*}c[@r][{*}f]"):
            row, column = coordinate_to_tuple(cell.attrib["r"])
            # A formula that came to an empty text has that type.
            is_saved = cell.findtext("{*}v") or cell.get("t") in ("str", "inlineStr")
            if not is_saved and row <= len(grid.rows):
                grid.rows[row - 1][column - 1 : column] = [UNSAVED]
        ranges = [CellRange(merge.attrib["ref"]) for merge in xml.iterfind(".//{*}mergeCell")]
        return grid._replace(merged=dict(self._covered(grid, ranges)))

    def _rows(self, sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # some programs record a wrong size
        for row in sheet.iter_rows():
            cells = list(map(_text, row[:MOST_COLUMNS]))
            self._spend(max(len(cells), _ROW_BYTES) + sum(map(len, cells)))
            yield cells

    def _covered(self, grid: CellGrid, ranges: list[Any]) -> Iterator[tuple[Cell, Cell]]:
        width = max(map(len, grid.rows), default=0)
        for merged in ranges:
            rows = range(merged.min_row - 1, min(merged.max_row, len(grid.rows)))
            columns = range(merged.min_col - 1, min(merged.max_col, width))
            self._spend(len(rows) * max(len(columns), 1) * _MERGED_CELL_BYTES)
            yield from ((cell, (rows[0], columns[0])) for cell in product(rows, columns))

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise too_large(f"{MOST_BYTES // 10**6} MB of cells")


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits; what lies beyond them is the noise of binary fractions.
        number = Fraction(value if isinstance(value, int) else f"{value:.15g}")
        return typed(number * 100) + "%" if "%" in (cell.number_format or "") else typed(number)
    return "" if value is None else str(value)
