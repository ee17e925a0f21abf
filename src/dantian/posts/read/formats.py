"""From a saved file, whatever its format and encoding, to its posts."""

import re
import sys
from collections.abc import Collection
from contextlib import suppress
from email import message_from_bytes

from dantian.core import limits
from dantian.core.refusal import Refusal, Unreadable
from dantian.core.rules import LANGUAGE, LIMITS
from dantian.language.text import decode, plain_line_ends
from dantian.posts.read import chat_exports, numbered, plain_logs
from dantian.posts.read.post import Post, Written

MOST_POSTS = 100_000
MOST_BRACKETS = 200_000
MOST_ROWS = 2_000_000
MOST_TAGS = 1_000_000
MOST_DEPTH = 1_000

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"bplist", b"\x89PNG")
_ARCHIVE = re.compile(rb"^Content-Type: multipart/related", re.MULTILINE | re.IGNORECASE)
_CHARSET = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([a-z0-9_-]{1,20})", re.IGNORECASE)
_HTML = re.compile(
    r"\A\s*+<(?:!doctype|!--|\?xml|html|head|body|div|p|article|table)\b"
    r"|</(?:body|div|article|td)>",
    re.IGNORECASE,
)


def read_posts(data: bytes | str, names: Collection[str] = ()) -> list[Post]:
    """Raises a `Refusal` for a file that cannot be a thread. `names` are known to be authors."""
    if len(data) > limits.FILE_BYTES:
        raise _too_long(f"{limits.FILE_BYTES // 10**6} MB")
    text = data.lstrip("\ufeff") if isinstance(data, str) else _decoded(data)
    _check_size(text)
    found = chat_exports.messages(text)
    if found is None:
        found = _posts(text, names)
    if len(found) > MOST_POSTS:
        raise _too_long(f"{MOST_POSTS:,} posts")
    posts = [written.read(number) for number, written in enumerate(found, 1)]
    is_numbered = any(numbered.MARK.search(post.text) for post in posts)
    return numbered.unpacked(posts) if is_numbered else posts


def _check_size(text: str) -> None:
    """Each of these costs far more memory than the few bytes that it takes in the file."""
    if text.count("[[") > MOST_BRACKETS:
        raise _too_long(f"{MOST_BRACKETS:,} pairs of brackets")
    if sum(map(text.count, "<[{")) > MOST_TAGS:
        raise _too_long(f"{MOST_TAGS:,} tags")


def _rows(text: str) -> str:
    text = plain_line_ends(text)
    if text.count("\n") > MOST_ROWS:
        raise _too_long(f"{MOST_ROWS:,} rows")
    return text


def _too_long(limit: str) -> Refusal:
    return Unreadable(LIMITS, "A thread is checked up to {} at a time.", limit).hint(
        "Split it into pages, and check them in turn against a campaign."
    )


def _decoded(data: bytes) -> str:
    if data.startswith(_DOCUMENTS):
        raise Unreadable(LANGUAGE, "This is a document or a picture, not a saved thread.").hint(
            "Save the thread as plain text or as a web page."
        )
    if _ARCHIVE.search(data[:2000]):  # the one file in which a phone saves a page
        parts = message_from_bytes(data).walk()
        pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
        data = next((page for page in pages if isinstance(page, bytes)), data)
    with suppress(UnicodeDecodeError):  # a browser may save as UTF-8 whatever the page declares
        data.decode()
        return decode(data)
    if declared := _CHARSET.search(data[:4096]):
        with suppress(LookupError, ValueError):
            charset = declared[1].decode().lower()
            return data.decode("cp1252" if charset == "iso-8859-1" else charset)
    return decode(data)


def _posts(text: str, names: Collection[str]) -> list[Written]:
    if not _HTML.search(text):
        return plain_logs.split(_rows(text), names)
    if sys.platform == "emscripten":  # the parser has no build for a browser
        raise Unreadable(LANGUAGE, "A saved web page can be read only by Dantian's server.").hint(
            "Here, select the posts on the forum's page, and paste them."
        )
    from dantian.posts.read import web_pages

    if web_pages.depth(text) > MOST_DEPTH:
        raise _too_long(f"{MOST_DEPTH:,} tags inside each other")
    page = web_pages.Page(text)
    posts = page.posts() or plain_logs.split(_rows(page.text), names)
    return [post._replace(row=0) for post in posts]
