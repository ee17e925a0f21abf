"""What there is to tell a seat, or the public mirror, of a campaign's lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dantian.campaigns import owed
from dantian.campaigns.sql.outbox import MIRROR, Address
from dantian.core.names import key
from dantian.core.view import AnyView
from dantian.posts.blocks import post_block
from dantian.posts.write.markup import Format, bold, escape
from dantian.posts.write.pieces import split
from dantian.table.record import Record
from dantian.table.table import Table


class Notification(NamedTuple):
    key: str
    line: int
    text: str


def messages(table: Table, address: Address, after: int, last: int) -> Iterator[Notification]:
    """From nothing but what that seat may see now: plain text, or Markdown for the mirror."""
    view = table.view(address.seat)
    for record in table.posts(address.seat, after, last - after):
        texts = _mirrored(record, table) if address.holder == MIRROR else [_for_it(record, view)]
        for place, text in enumerate(filter(None, texts)):
            yield Notification(f"line {record.number:012} {place:03}", record.number, text)


def owes_anew(table: Table, address: Address, after: int) -> bool:
    """Whether another's move has left the seat a decision that it has not been told of."""
    seat = address.seat
    records = (record for record in table.records(seat, after=after) if record.kind != "talk")
    its_own = [record.seat.identity == seat.identity for record in records]
    known = () if any(its_own) else address.owed
    is_new = any(text not in known for text in owed.decisions(table.view(seat)))
    return is_new and not any(its_own[-1:])


def _mirrored(record: Record, table: Table) -> list[str]:
    """In pieces that Discord takes."""
    ruling = record.ruling
    block = post_block(table, record.number, Format.MARKDOWN, totals=False)
    if ruling.voice == "ooc" or not block:
        return []
    has_no_name = ruling.speaker and not (ruling.paragraphs or ruling.voice)
    name = bold(escape(ruling.speaker, Format.MARKDOWN), Format.MARKDOWN) if has_no_name else ""
    return list(split(f"{name}\n{block}"))


def _for_it(record: Record, view: AnyView) -> str:
    """A proposal for the GM, a whisper to the seat, or a mention of it."""
    ruling, is_gm = record.ruling, view.seat.role == "gm"
    if ruling.undone or ruling.edits or record.seat.identity == view.seat.identity:
        return ""
    if ruling.voice == "proposal":
        return f"{ruling.seat} waits for your approval: {ruling.line}" * is_gm
    own = owed.own(view).values()
    if record.hears_whisper and (not is_gm or ruling.to in ("the GM", *own)):
        return ruling.prose or " ".join(paragraph.text for paragraph in ruling.paragraphs)
    names = {key(word) for name in (*own, str(view.seat)) for word in (name, *name.split())}
    mention = rf"(?<!\w)@(?:{'|'.join(map(re.escape, names | {'gm'} if is_gm else names))})(?!\w)"
    if "@" in ruling.narration and re.search(mention, key(ruling.narration)):
        return ruling.prose if ruling.voice else f"{ruling.speaker or ruling.seat}: {ruling.prose}"
    return ""
