"""What is for one seat's eyes: whispers and proposals. The channel shows nothing of them."""

from collections.abc import Iterator, Mapping

from dantian.core.seats import Seat
from dantian.discord import news, offered
from dantian.discord.channel_table import Stage
from dantian.discord.messages import Message, safe
from dantian.discord.visit import Reply, Visit
from dantian.table.record import Record
from dantian.table.table import Table

_LOOK_BACK = 500
_WHISPERS = 5
_PROPOSALS = 10


def letters(
    stage: Stage, seats: Mapping[int, Seat], after: int, last: int
) -> Iterator[tuple[int, int, Message]]:
    """Direct messages, each with its user and the number of its line."""
    for user, seat in seats.items():
        for record in _private(stage.table, seat, after, last - after):
            if record.seat != seat:
                hint = "-# `/inbox` in the campaign's channel shows this too."
                text = f"**{safe(stage.campaign.name)}**\n{news.post(record.ruling)}\n{hint}"
                yield user, record.number, Message(text)


def show(visit: Visit) -> Reply:
    table, seat = visit.campaign.table(), visit.seat
    recent = _private(table, seat, max(table.version - _LOOK_BACK, 0), _LOOK_BACK)
    recent = (r for r in recent if not (r.undoes and r.seat == seat))  # the GM's own rejections
    whispers = [r.ruling for r in recent if r.ruling.voice not in ("proposal", "edit")]
    waiting = [record.ruling for record in table.proposals(seat)][:_PROPOSALS]
    text = "\n\n".join(map(news.post, [*whispers[-_WHISPERS:], *waiting]))
    answers = {
        f"{verb.lower()} line {ruling.number}": f"{verb} line {ruling.number}"
        for ruling in (waiting if seat.role == "gm" else ())
        for verb in ("Approve", "Reject")
    }
    return Reply(Message(text or "No whisper or proposal waits.", offered.rows(visit, answers)))


def _private(table: Table, seat: Seat, after: int, limit: int) -> Iterator[Record]:
    """The lines with words that were meant for this seat, and not for the channel."""
    for record in table.records(seat, after=after, limit=limit):
        if record.hears_whisper and not record.ruling.undone:
            yield record
