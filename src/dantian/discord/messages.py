"""What the bot says, and how that is made to fit Discord's limits."""

from hashlib import sha256
from typing import NamedTuple

from dantian.posts.write.markup import Format, escape
from dantian.posts.write.pieces import CONTENT, size, split

LABEL = 80
CHOICE = 100
CHOICES = 25
ROW = 5
ROWS = 5
FILE_BYTES = 10 * 2**20

_MOST_PIECES = 4


class Button(NamedTuple):
    label: str
    id: str


Rows = tuple[tuple[Button, ...], ...]


class CannotError(Exception):
    """The bot cannot do what was asked. The message says why, and what to do instead."""

    def __init__(self, text: str, rows: Rows = ()) -> None:
        super().__init__(text)
        self.rows = rows


class Message(NamedTuple):
    text: str
    """Markdown."""
    rows: Rows = ()
    pings: tuple[int, ...] = ()
    """The users whom it may notify. Nobody else ever is."""
    file: str = ""

    def pieces(self) -> list["Message"]:
        """Messages that fit: this one, a few in a row, or its start with the whole attached."""
        if size(self.text) <= CONTENT * _MOST_PIECES:
            *first, last = split(self.text)
            if len(first) < _MOST_PIECES:
                return [*(Message(t, pings=self.pings) for t in first), self._replace(text=last)]
        start = next(split(self.text, CONTENT // 2))
        text = f"{start}\n-# That is the start. The whole of it is in the file."
        return [self._replace(text=text, file=self.text)]


def safe(text: str) -> str:
    """Users' text, which must not become markup or a mention."""
    return escape(text, Format.MARKDOWN)


def mention(user: int) -> str:
    return f"<@{user}>"


def digest(*parts: object) -> str:
    """A name for a value that is the same after a restart, and short enough for a nonce."""
    return sha256(repr(parts).encode()).hexdigest()[:20]
