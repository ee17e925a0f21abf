"""The log as the story tells it."""

from dantian.core.seats import Seat
from dantian.table.commands.whole_lines import AMEND
from dantian.table.ruling import Ruling
from dantian.table.table import Table

_AMEND_REACH = 400
"""An amend reaches 200 moves back. This leaves room for as much talk among them."""


def posts(table: Table, seat: Seat, after: int, limit: int) -> list[Ruling]:
    """Those lines. A post whose move was amended keeps its words, with the new move under them."""
    rulings = table.log(seat, after=after, limit=limit)
    if not any(ruling.undone and ruling.narration for ruling in rulings):
        return rulings
    later = table.records(seat, after=after, limit=limit + _AMEND_REACH)
    amends = {record.target: record.ruling for record in later if record.kind == "amend"}
    return [_as_amended(ruling, amends) if ruling.narration else ruling for ruling in rulings]


def _as_amended(post: Ruling, amends: dict[int | None, Ruling]) -> Ruling:
    latest = post
    while latest.undone and latest.number in amends:
        latest = amends[latest.number]
    if latest is post or latest.undone:
        return post
    about_amending = " ".join(p.text for p in latest.paragraphs if AMEND.id in p.rules)
    gist = tuple(line for line in latest.gist if line not in about_amending)
    return post._replace(undone=False, gist=gist, paragraphs=latest.paragraphs, line=latest.line)
