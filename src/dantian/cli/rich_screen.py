"""Rulings and panels for a real terminal. Users' words go in as Text, so they are never markup."""

from collections.abc import Iterable
from itertools import groupby

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel as Frame
from rich.table import Table
from rich.text import Text

from dantian.cli.screens import Screen
from dantian.core.numbers import chance, shown
from dantian.core.panels import Bar, Chart, Fact, Grid, Panel, Part, lines, text_of
from dantian.core.refusal import Refusal
from dantian.language.text import printable
from dantian.table.ruling import MARKERS, Ruling

_TONES = {"plain": "", "flag": "yellow", "reminder": "cyan"}
_VOICES = {"chapter": "bold underline", "ooc": "dim", "whisper": "italic magenta"}
_BAR_WIDTH = 12
_CARD_WIDTH = 38


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


class RichScreen(Screen):
    def __init__(self) -> None:
        self.console = Console(highlight=False)

    def echo(self, line: str) -> None:
        self.console.print(plain(f"> {line.strip()}", "bold"))

    def ruling(self, ruling: Ruling) -> None:
        if ruling.voice and ruling.prose:
            self.console.print(plain(ruling.prose, _VOICES.get(ruling.voice, "italic")))
        for paragraph in ruling.paragraphs:
            text = plain(MARKERS[paragraph.tone] + paragraph.text, _TONES[paragraph.tone])
            self.console.print(text + plain(f" [{', '.join(paragraph.rules)}]", "dim"))
        self.panels(ruling.panels)

    def refusal(self, refusal: Refusal) -> None:
        self.console.print(plain(str(refusal), "red"))

    @property
    def across(self) -> int:
        """How many cards fit side by side."""
        return max(1, self.console.width // _CARD_WIDTH)

    def panels(self, panels: Iterable[Panel]) -> None:
        """Draws cards side by side, and anything else across the screen."""
        for are_cards, run in groupby(panels, _is_card):
            alike, across = list(run), self.across if are_cards else 1
            for start in range(0, len(alike), across):
                row, grid = alike[start : start + across], Table.grid(expand=True)
                for _ in row:
                    grid.add_column(ratio=1)
                grid.add_row(*map(_frame, row))
                self.console.print(grid)


def _is_card(panel: Panel) -> bool:
    kinds = set(map(type, panel.parts))
    return Bar in kinds and kinds.isdisjoint((Grid, Chart))


def _frame(panel: Panel) -> Frame:
    title = plain(panel.title, "bold") + plain(panel.subtitle and f" ({panel.subtitle})", "dim")
    bars = Table.grid(padding=(0, 1))
    body: list[RenderableType] = []
    for part in panel.parts:
        if isinstance(part, Bar):
            if not bars.rows:
                body.append(bars)
            colour = "green" if part.share * 2 > 1 else "yellow" if part.share * 4 > 1 else "red"
            filled = max(int(part.share * _BAR_WIDTH), part.share > 0)  # full only if it is
            bar = Text("█" * filled, colour) + Text("░" * (_BAR_WIDTH - filled), "dim")
            bars.add_row(plain(part.label, "dim"), bar, shown(part.value))
        else:
            body.append(_part(part))
    return Frame(Group(*body), title=title, title_align="left", border_style="dim")


def _part(part: Part) -> RenderableType:
    match part:
        case Fact(label, value):
            return plain(f"{label}: ", "dim").append_text(plain(text_of(value), "not dim"))
        case Grid(label, header, rows):
            table = _table(label, header)
            for row in rows:
                table.add_row(*map(plain, row))
            return table
        case Chart(label, outcomes):
            table, top = _table(label, ()), max((share for _, share in outcomes), default=0) or 1
            for name, share in outcomes:
                table.add_row(
                    plain(name), chance(share), Text("█" * round(share / top * 30), "cyan")
                )
            return table
    return plain("\n".join(lines(part)))


def _table(label: str, header: tuple[str, ...]) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD if header else None,
        title=plain(label, "bold") if label else None,
        title_justify="left",
        min_width=len(label),
        show_header=bool(header),
        show_edge=False,
        pad_edge=False,
    )
    for heading in header:
        table.add_column(plain(heading), overflow="fold")
    return table
