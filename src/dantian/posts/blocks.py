"""Rulings, the state of a fight and whole campaigns, as text to paste into a post."""

import re
from collections.abc import Iterable, Iterator, Sequence

from dantian.core.numbers import chance
from dantian.core.panels import Bar, Chart, Fact, Grid, Panel, Part, lines
from dantian.core.seats import SPECTATOR, Seat
from dantian.core.view import AnyView
from dantian.posts.write import evidence
from dantian.posts.write.markup import Format, bold, escape, italic, stacked
from dantian.table.commands.talk import Chapter
from dantian.table.record import Record
from dantian.table.ruling import MARKERS, Ruling
from dantian.table.table import Table

# Brackets that hold only figures are a game's notation, and can never be a line.
_NOTATION = re.compile(r"(\[\[ [0-9][0-9,.]* [^\w\s\[\]] [0-9][0-9,.]* \]\])")


def post_block(
    table: Table, number: int, style: Format | str, seat: Seat = SPECTATOR, *, totals: bool = True
) -> str:
    """A line of the log with its dice, ruling and totals, which an audit can replay.

    A post is public, so by default it holds only what a spectator may read. It is empty if the
    seat may know nothing of that line.
    """
    if not 0 < number <= table.version:
        return ""
    for record in table.records(seat, after=number - 1, limit=1):
        return _replayable(record, table, seat, style, totals=totals)
    return _block(Ruling(), style, [evidence.SECRET] * table.hid_from(seat, number))


def ruling_block(ruling: Ruling, style: Format | str) -> str:
    """Any ruling, as its seat may read it, with no line in `[[ ]]` for an audit to replay."""
    return _block(ruling, style)


def state_block(view: AnyView, style: Format | str, *, totals: bool = True) -> str:
    """The board, everyone on stage and who is to move.

    Leave out the `totals` from a message that is edited to stay current: an audit would check them
    against the state at the place where that message stands.
    """
    sheets = view.state.on_stage()
    panels = [*view.game.scene(view), *map(view.card, sheets)]
    rows = [row for panel in panels for row in _panel(panel, style)]
    rows += [italic(_told(prompt.text, style), style) for prompt in view.prompts()]
    if totals:
        rows += _bracketed((e for s in sheets for e in evidence.card_totals(view, s)), style)
    return stacked(rows or ["Nobody is on stage."], style)


def transcript(table: Table, seat: Seat, style: Format | str, title: str = "") -> str:
    """The whole log as that seat may read it, and then how things stand."""
    blocks = [bold(escape(title or table.game.title, style), style)]
    for record in table.records(seat):
        if not record.ruling.edits and (block := _replayable(record, table, seat, style)):
            heading = italic(escape(_heading(record.ruling), style), style)
            blocks.append(stacked([heading, block], style))
    state = state_block(table.view(seat), style)
    blocks.append(stacked([italic("As things stand", style), state], style))
    return "\n\n".join(blocks) + "\n"


def _heading(ruling: Ruling) -> str:
    who = ruling.speaker or ruling.seat
    seat = f" ({ruling.seat})" if ruling.seat not in (who, "GM") else ""
    fate = "answered" if ruling.voice == "proposal" else "taken back"
    marks = ", edited" * ruling.edited + f", later {fate}" * ruling.undone
    return f"Line {ruling.number}, {who}{seat}{marks}"


def _replayable(
    record: Record, table: Table, seat: Seat, style: Format | str, *, totals: bool = True
) -> str:
    if not record.lines:
        ruling = record.ruling
        if ruling.voice == "proposal":  # in no brackets, since it has not been played
            ruling = ruling._replace(narration=f"{ruling.narration}\n{ruling.line}".strip())
        return _block(ruling, style, () if record.only_tells else evidence.marker(record))
    said = evidence.said(record, table, seat)
    return _block(record.ruling, style, said, evidence.changed_totals(record) if totals else ())


def _block(
    ruling: Ruling, style: Format | str, said: Sequence[str] = (), totals: Iterable[str] = ()
) -> str:
    rows = escape(ruling.prose, style).splitlines()
    if ruling.voice == Chapter.verb:
        rows = [bold(row, style) for row in rows]
    rows += [bold(row, style) for row in _bracketed(said, style)]
    for paragraph in ruling.paragraphs:
        text = _told(MARKERS[paragraph.tone] + paragraph.text, style)
        rows.append(text if paragraph.tone == "plain" else italic(text, style))
    rows += [row for panel in ruling.panels for row in _panel(panel, style)]
    return stacked(rows + _bracketed(totals, style), style)


def _bracketed(texts: Iterable[str], style: Format | str) -> list[str]:
    row = " ".join(f"[[ {escape(text, style)} ]]" for text in texts)
    return [row] if row else []


def _told(text: str, style: Format | str) -> str:
    """A sentence of ours, which may hold both names and the game's notation."""
    pieces = _NOTATION.split(text)
    return "".join(p if index % 2 else escape(p, style) for index, p in enumerate(pieces))


def _panel(panel: Panel, style: Format | str) -> Iterator[str]:
    """A heading with the short parts beside it, then the long ones. Posts have no columns."""
    heading = bold(escape(panel.title, style), style)
    if panel.subtitle:
        heading += f" ({escape(panel.subtitle, style)})"
    short = [lines(part)[0] for part in panel.parts if isinstance(part, Fact | Bar)]
    yield " · ".join([heading, *(_told(text, style) for text in short)])
    for part in panel.parts:
        if not isinstance(part, Fact | Bar):
            yield from (_told(row, style) for row in _rows(part))


def _rows(part: Part) -> list[str]:
    match part:
        case Grid(label, header, rows):
            body = [" · ".join(filter(None, row)) for row in (header, *rows) if row]
        case Chart(label, outcomes):
            body = [f"{name}: {chance(share)}" for name, share in outcomes]
        case _:
            return lines(part)
    return [f"{label}:", *body] if label else body
