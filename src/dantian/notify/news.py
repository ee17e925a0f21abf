"""What there is to tell a seat, or the public mirror, of a campaign's latest lines."""

import re
from collections.abc import Iterator, Sequence

from dantian.core.names import key
from dantian.core.seats import SPECTATOR, Seat
from dantian.core.view import AnyView
from dantian.posts.blocks import post_block
from dantian.posts.write.markup import Format, bold, escape
from dantian.posts.write.pieces import split
from dantian.table.record import Record
from dantian.table.table import Table

News = list[tuple[int, str]]
"""Texts, each with the line that it tells of."""

_THE_GM = ""


def owed(view: AnyView) -> dict[str, str]:
    """The seat's most pressing prompt for each of its characters, by id."""
    own = _own(view)
    found: dict[str, str] = {}
    for prompt in view.prompts():
        id_ = view.named(prompt.character).id if prompt.character else _THE_GM
        if prompt.yours and (id_ == _THE_GM or id_ in own):
            found.setdefault(id_, prompt.text)
    return found


def for_seat(table: Table, seat: Seat, after: int, were_owed: Sequence[str]) -> News:
    """Plain texts, from nothing but what that seat may see."""
    view, records = table.view(seat), list(table.records(seat, after=after))
    texts = [
        (record.number, text)
        for record in records
        if record.seat.identity != seat.identity and (text := _for_its_eyes(record, view))
    ]
    moves = [record for record in records if record.kind != "talk"]
    moved = {r.speaker or _THE_GM for r in moves if r.seat.identity == seat.identity or r.speaker}
    new = [text for id_, text in owed(view).items() if id_ not in were_owed or id_ in moved]
    if new and not (moves and moves[-1].seat.identity == seat.identity):  # or they know already
        texts.append((moves[-1].number if moves else table.version, " ".join(new)))
    return texts


def for_mirror(table: Table, after: int, last: int) -> News:
    """Markdown, in pieces that Discord takes."""
    records = table.records(SPECTATOR, after=after, limit=last - after)
    return [(record.number, piece) for record in records for piece in _told(record, table)]


def _told(record: Record, table: Table) -> Iterator[str]:
    ruling = record.ruling
    if ruling.voice != "ooc" and (
        block := post_block(table, record.number, Format.MARKDOWN, totals=False)
    ):
        has_no_name = ruling.speaker and not (ruling.paragraphs or ruling.voice)
        name = bold(escape(ruling.speaker, Format.MARKDOWN), Format.MARKDOWN) if has_no_name else ""
        yield from split(f"{name}\n{block}")


def _for_its_eyes(record: Record, view: AnyView) -> str:
    """A proposal for the GM, a whisper to the seat, or a mention of it."""
    ruling, is_gm = record.ruling, view.seat.role == "gm"
    if ruling.undone or ruling.edits:
        return ""
    if ruling.voice == "proposal":
        return f"{ruling.seat} waits for your approval: {ruling.line}" * is_gm
    own = _own(view).values()
    if record.hears_whisper and (not is_gm or ruling.to in ("the GM", *own)):
        return ruling.prose or " ".join(paragraph.text for paragraph in ruling.paragraphs)
    names = {key(word) for name in (*own, str(view.seat)) for word in (name, name.split()[0])}
    mention = rf"(?<!\w)@(?:{'|'.join(map(re.escape, names | {'gm'} if is_gm else names))})(?!\w)"
    if "@" in ruling.narration and re.search(mention, key(ruling.narration)):
        return ruling.prose if ruling.voice else f"{ruling.speaker or ruling.seat}: {ruling.prose}"
    return ""


def _own(view: AnyView) -> dict[str, str]:
    """Names by id. A GM may speak for anyone, but their own are those with no player."""
    seat, cast = view.seat, view.state.cast.values()
    return {s.id: s.name for s in cast if seat.plays(s) and (seat.role != "gm" or not s.player)}
