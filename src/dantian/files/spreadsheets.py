"""Spreadsheets as grids of text: CSV, TSV and xlsx in, and CSV out."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from dantian.core import limits
from dantian.core.numbers import typed
from dantian.core.refusal import Refusal, Unreadable
from dantian.core.rules import CAST, LIMITS
from dantian.language.text import decode, file_text, normalise

_MOST_BYTES = 5_000_000
_MOST_ROWS = 10_000
_MOST_COLUMNS = 200
_MOST_SHEETS = 20
_MOST_TAGS = 500_000
_SEPARATORS = ",;\t|"

# A spreadsheet may also start a new cell at a semicolon, whatever we meant.
_FORMULA = re.compile(r"(^|;)(?=['\s]*[-=+@])")
_DEFUSED = re.compile(r"(^|;)'(?=['\s]*[-=+@])")


class Grid(NamedTuple):
    """One way to read a file: a sheet of a workbook, or a text cut at one separator."""

    rows: list[list[str]]
    separator: str = ""


def read_grids(data: bytes) -> list[Grid]:
    if len(data) > _MOST_BYTES:
        raise _too_large(f"{_MOST_BYTES // 10**6} MB")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise _other_kind()
    text = file_text(decode(data)).rstrip("\n")
    grids = []
    for separator in _SEPARATORS:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            grids.append(Grid(_bounded(rows), separator))
    if not grids:
        raise _too_large(f"{csv.field_size_limit():,} letters in a cell")
    return grids


def csv_text(rows: Iterable[Iterable[object]], line_end: str = "\r\n") -> str:
    """No cell of text in it could run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()


def column_letter(index: int) -> str:
    from openpyxl.utils import get_column_letter

    return get_column_letter(index + 1)


def _bounded(rows: Iterator[list[str]]) -> list[list[str]]:
    kept = [
        [cell and _DEFUSED.sub(r"\1", normalise(cell)).strip() for cell in row[:_MOST_COLUMNS]]
        for row in islice(rows, _MOST_ROWS)
    ]
    # To any separator but its own, an empty row is one cell full of them.
    if any("".join(row).strip(_SEPARATORS + " \n") for row in rows):
        raise _too_large(f"{_MOST_ROWS:,} rows")
    return kept


def _workbook(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(_unpacked(data), read_only=True, data_only=True)) as book,
        ):
            shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            reader = _SheetReader()
            return [Grid(_bounded(reader.rows(sheet))) for sheet in islice(shown, _MOST_SHEETS)]
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise _other_kind() from error


def _unpacked(data: bytes) -> io.BytesIO:
    """The same zip with no compression, so that openpyxl can meet nothing larger than we did."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(member.file_size for member in packed.infolist()) > limits.FILE_BYTES:
            raise _too_large(f"{limits.FILE_BYTES // 10**6} MB when unpacked")
        for member in packed.infolist():
            # zipfile unpacks other methods, or a read of no size, whole, whatever size is claimed.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _other_kind()
            with packed.open(member) as part:
                content = part.read(member.file_size)
            if b"<!ENTITY" in content.replace(b"\0", b""):  # XML's own kind of compression
                raise _other_kind()
            if (tags := tags + content.count(b"<")) > _MOST_TAGS:
                raise _too_large(f"{_MOST_TAGS:,} XML tags, or about {_MOST_TAGS // 5:,} cells")
            plain.writestr(member.filename, content)
    return copy


class _SheetReader:
    """Gives no more than the largest CSV could hold. A workbook can repeat a long text for free."""

    def __init__(self) -> None:
        self._room = _MOST_BYTES

    def rows(self, sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # some programs record a wrong size
        for row in sheet.iter_rows():
            cells = list(map(_text, row[:_MOST_COLUMNS]))
            self._room -= max(len(cells), 1) + sum(map(len, cells))
            if self._room < 0:
                raise _too_large(f"{_MOST_BYTES // 10**6} MB of cells")
            yield cells


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits; what lies beyond them is the noise of binary fractions.
        number = Fraction(value if isinstance(value, int) else f"{value:.15g}")
        return typed(number * 100) + "%" if "%" in (cell.number_format or "") else typed(number)
    return "" if value is None else str(value)


def _too_large(limit: str) -> Refusal:
    return Unreadable(LIMITS, "A roster has at most {}.", limit).hint(
        "Copy the characters to a file of their own."
    )


def _other_kind() -> Refusal:
    return Unreadable(CAST, "This file is damaged, or is not CSV, TSV or xlsx.").hint(
        "Save it as one of those, with no password."
    )
