"""Generic things to look at, which every front end knows how to draw.

On a character's card, a part is shown only to seats that may see its `field`.
"""

from fractions import Fraction
from math import ceil
from typing import NamedTuple, TypeAlias

from dantian.core.numbers import chance, shown


class Fact(NamedTuple):
    label: str
    value: int | Fraction | str
    field: str = ""


class Bar(NamedTuple):
    label: str
    value: int | Fraction
    full: int | Fraction
    field: str = ""

    @property
    def share(self) -> Fraction:
        """How full to draw it, from 0 to 1."""
        return min(Fraction(self.value) / self.full, Fraction(1)) if self.full > 0 else Fraction(0)


class Note(NamedTuple):
    text: str
    field: str = ""


class Grid(NamedTuple):
    label: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    field: str = ""


class Chart(NamedTuple):
    """Outcomes and their chances."""

    label: str
    rows: tuple[tuple[str, Fraction], ...]
    field: str = ""


class Trend(NamedTuple):
    """Shares of 0 to 1 over time, as named lines of equal length."""

    label: str
    series: tuple[tuple[str, tuple[Fraction, ...]], ...]
    field: str = ""


class Suggestion(NamedTuple):
    """A whole line that the asker might say next. Where there are buttons, it is one."""

    label: str
    line: str
    note: str = ""
    field: str = ""


Part: TypeAlias = Fact | Bar | Note | Grid | Chart | Trend | Suggestion


class Panel(NamedTuple):
    title: str
    parts: tuple[Part, ...]
    subtitle: str = ""

    def to_json(self) -> dict[str, object]:
        parts = [{"kind": type(part).__name__.lower(), **_json(part)} for part in self.parts]
        return {"title": self.title, "subtitle": self.subtitle, "parts": parts}

    def __str__(self) -> str:
        heading = f"{self.title} ({self.subtitle})" if self.subtitle else self.title
        return "\n".join([heading, *(f"  {line}" for part in self.parts for line in lines(part))])


def text_of(value: int | Fraction | str) -> str:
    return value if isinstance(value, str) else shown(value)


def lines(part: Part) -> list[str]:
    """A part as plain text."""
    match part:
        case Fact(label, value):
            return [f"{label}: {text_of(value)}"]
        case Bar(label, value, full):
            return [f"{label}: {shown(value)} of {shown(full)}"]
        case Note(text):
            return text.splitlines()
        case Grid(label, header, rows):
            return _columns(label, [header, *rows] if header else list(rows))
        case Chart(label, rows):
            top = max((share for _, share in rows), default=0) or 1
            bars = [(name, chance(share), "█" * round(share / top * 30)) for name, share in rows]
            return _columns(label, list(bars))
        case Trend(label, series):
            return _columns(label, [(n, _sparkline(s), chance(s[-1])) for n, s in series])
        case Suggestion(label, line, note):
            return [f"{label} → {line}", *(f"  {row}" for row in note.splitlines())]


def _sparkline(shares: tuple[Fraction, ...], width: int = 30) -> str:
    width = min(width, len(shares))
    picked = (shares[n * (len(shares) - 1) // max(1, width - 1)] for n in range(width))
    return "".join("_▁▂▃▄▅▆▇█"[round(share * 8) or ceil(share)] for share in picked)


def _columns(label: str, rows: list[tuple[str, ...]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    body = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [f"{label}:", *(f"  {line}" for line in body)] if label else body


def _json(part: Part) -> dict[str, object]:
    match part:
        case Fact(label, value):
            return {"label": label, "value": text_of(value)}
        case Bar(label, value, full):
            return {"label": label, "value": shown(value), "full": shown(full)}
        case Note(text):
            return {"text": text}
        case Grid(label, header, rows):
            return {"label": label, "header": header, "rows": rows}
        case Chart(label, rows):
            return {"label": label, "rows": [(name, chance(share)) for name, share in rows]}
        case Trend(label, series):
            return {"label": label, "series": [(n, list(map(chance, s))) for n, s in series]}
        case Suggestion(label, line, note):
            return {"label": label, "line": line, "note": note}
