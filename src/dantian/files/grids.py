"""A spreadsheet as rows of text, and the limits on its size."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple, TypeAlias

from dantian.core.refusal import Refusal, Unreadable
from dantian.core.rules import CAST, LIMITS
from dantian.language.text import normalise

MOST_BYTES = 5_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 200
SEPARATORS = ",;\t|"

UNSAVED = "\0formula"
"""Stands in a cell for a formula whose value the workbook does not hold."""

_DEFUSED = re.compile(r"(^|;)'(?=['\s]*[-=+@])")

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from 0."""


class CellGrid(NamedTuple):
    """One way to read a file: a sheet of a workbook, or a text cut at one separator."""

    rows: list[list[str]]
    separator: str = ""
    open_quote: int = 0
    """The number of the row, if any, where a quote that is not closed ends the reading."""
    sheet: str = ""
    unread: bool = False
    """A sheet that is hidden, or one too many."""
    merged: Mapping[Cell, Cell] = {}
    """For each cell of a merged block, the one that holds its text."""

    def text(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""


def tidy(rows: Iterator[list[str]]) -> list[list[str]]:
    kept = [
        [cell and _DEFUSED.sub(r"\1", normalise(cell)).strip() for cell in row[:MOST_COLUMNS]]
        for row in islice(rows, MOST_ROWS)
    ]
    # To any separator but its own, an empty row is one cell full of them.
    if any("".join(row).strip(SEPARATORS + " \n") for row in rows):
        raise too_large(f"{MOST_ROWS:,} rows")
    return kept


def column_letter(index: int) -> str:
    from openpyxl.utils import get_column_letter

    return get_column_letter(index + 1)


def too_large(limit: str) -> Refusal:
    return Unreadable(LIMITS, "A roster has at most {}.", limit).hint(
        "Copy the characters to a file of their own."
    )


def other_kind() -> Refusal:
    return Unreadable(CAST, "This file is damaged, or is not CSV, TSV or xlsx.").hint(
        "Save it as one of those, with no password."
    )
