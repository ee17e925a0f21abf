"""Spreadsheet files: CSV, TSV and xlsx in, and CSV out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from dantian.files.grids import MOST_BYTES, SEPARATORS, CellGrid, other_kind, tidy, too_large
from dantian.language.text import decode, file_text

# A spreadsheet may also start a new cell at a semicolon, whatever we meant.
_FORMULA = re.compile(r"(^|;)(?=['\s]*[-=+@])")
_PADDING = re.compile(r'(?<=") +')


def read_grids(data: bytes) -> list[CellGrid]:
    if len(data) > MOST_BYTES:
        raise too_large(f"{MOST_BYTES // 10**6} MB")
    if data.startswith(b"PK\x03\x04"):
        from dantian.files.workbooks import read_sheets  # openpyxl is slow to load

        return read_sheets(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise other_kind()
    text = file_text(decode(data)).rstrip("\n")
    if max(map(len, text.split("\n"))) > csv.field_size_limit():
        raise too_large(f"{csv.field_size_limit():,} letters in a cell or a row")
    return [_cut(text, separator) for separator in SEPARATORS]


def _cut(text: str, separator: str) -> CellGrid:
    open_quote = 0

    def rows() -> Iterator[list[str]]:
        nonlocal open_quote
        source = io.StringIO(text)
        start = count = 0
        try:
            for row in csv.reader(source, delimiter=separator, skipinitialspace=True):
                written, start = text[start : source.tell()], source.tell()
                if "\n" in written[:-1]:  # a stray quote is harmless unless it swallows rows
                    bare = [_PADDING.sub("", written)]
                    next(csv.reader(bare, delimiter=separator, skipinitialspace=True, strict=True))
                count += 1
                yield row
        except csv.Error:
            open_quote = count + 1

    return CellGrid(tidy(rows()), separator, open_quote)


def csv_text(rows: Iterable[Iterable[object]], line_end: str = "\r\n") -> str:
    """No cell of text in it could run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
