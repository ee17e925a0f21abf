"""Opening the user's files, and ending with a message."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, NoReturn

import typer

from dantian.core import limits
from dantian.core.refusal import Refusal
from dantian.language.text import decode, printable

REFUSED = 1
WRONG_CALL = 2


def fail(message: str, status: int = WRONG_CALL) -> NoReturn:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)
    raise typer.Exit(status)


@contextmanager
def refusal_ends(message: str = "{}", *values: object, status: int = REFUSED) -> Iterator[None]:
    """A refusal inside the block ends the command, and fills the message's last gap."""
    try:
        yield
    except Refusal as refusal:
        fail(message.format(*values, refusal), status)


def read_bytes(name: str, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's content; `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            data = _within(file, limit)
    except (OSError, ValueError) as error:
        fail(f"Cannot open {name}: {getattr(error, 'strerror', error)}. Check the path.")
    if data is None:
        fail(f"{name} is over the limit of {limit // 10**6:,} MB. Split it.")
    return data


def _within(file: BinaryIO, limit: int) -> bytes | None:
    """The content, if it is no longer. One `read(limit)` would claim that much memory at once."""
    if file.seekable():
        start, end = file.tell(), file.seek(0, io.SEEK_END)
        if end - file.seek(start) > limit:
            return None
    content = io.BytesIO()
    while content.tell() <= limit and (piece := file.read(2**20)):
        content.write(piece)
    return content.getvalue() if content.tell() <= limit else None


def read_text(name: str, limit: int = limits.FILE_BYTES) -> str:
    data = read_bytes(name, limit)
    if data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        fail(f"{name} is a document, not plain text. Save it as plain text (.txt).")
    return decode(data)
