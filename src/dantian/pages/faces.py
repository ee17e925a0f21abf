"""A character's face: their portrait, or else an emblem that is drawn from their name."""

import re
from zlib import crc32

from dantian.campaigns.journal import Journal
from dantian.core.names import key
from dantian.core.seats import Seat
from dantian.language.text import printable
from dantian.pages.rendering import render
from dantian.table.record import Record
from dantian.table.table import Table

_INITIAL = re.compile(r"\d{1,3}$|(?<![\w'])\w")


def face(journal: Journal, name: str, post: Record | None = None) -> tuple[bytes, str]:
    """The picture and its media type. One who has left the table is known only by a `post`."""
    portrait = journal.portrait_on(post) if post else journal.portrait(name)
    return (portrait, "image/webp") if portrait else (emblem(name).encode(), "image/svg+xml")


def post_at(table: Table, seat: Seat, line: int) -> Record | None:
    return next(table.records(seat, after=line - 1, limit=1), None) if line else None


def emblem(name: str) -> str:
    """The same name always gives the same one. Numbered copies share their colour."""
    name = printable(name)
    first, *rest = _INITIAL.findall(name) or ["?"]
    mark = crc32(key(name).rstrip("0123456789 #").encode())
    return render(
        "parts/emblem.svg",
        letters="".join([first, *rest[-1:]]).upper(),
        hue=mark % 360,
        turn=mark // 360 % 360,
    )
