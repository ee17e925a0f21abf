"""A character's face: their portrait, or else an emblem that is drawn from their name."""

import re
from zlib import crc32

from dantian.campaigns.journal import Journal
from dantian.core.names import key
from dantian.language.text import printable
from dantian.pages.rendering import render

_INITIAL = re.compile(r"\d{1,3}$|(?<![\w'])\w")


def face(journal: Journal, name: str) -> tuple[bytes, str]:
    """The picture and its media type."""
    portrait = journal.portrait(name)
    return (portrait, "image/webp") if portrait else (emblem(name).encode(), "image/svg+xml")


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
