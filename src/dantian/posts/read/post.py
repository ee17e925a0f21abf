"""One post of a thread: what its author wrote themselves, and what stands in `[[ ]]`."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from dantian.core import limits
from dantian.core.audit_hooks import Finding
from dantian.core.names import key
from dantian.language.text import normalise, plain_line_ends, printable

_QUOTED = "\ufffc"
"""Holds the place of a row of quoted text, so that rows keep their numbers."""
_QUOTE_TAG = re.compile(
    r"\[(?<!\[\[)(/?)quote(?:[= ](?:\"[^\"\n]{0,200}\"|[^\]\[\n\"]){0,300})?\]"
    r"|<(/?)blockquote\b[^<>]{0,300}>",
    re.IGNORECASE,
)
_QUOTED_ROW = re.compile(r"^[ \t\u00a0]*(?:>|&gt;).*", re.MULTILINE)
_QUOTED_TO_THE_END = re.compile(
    r"^[ \t]*+(?:>>> |\{Forwarded Message\}[ \t]*+$).*", re.MULTILINE | re.DOTALL
)
_STYLES = "b|i|u|s|em|strong|code|icode|tt|color|colour|size|font|url|span|spoiler|center|noparse"
_STYLE = re.compile(
    rf"\[/?(?:{_STYLES})(?:[=:][^\]\[\n]{{0,300}})?\]|</?(?:{_STYLES})(?: [^<>]{{0,300}})?>"
    r"|\*\*|__|~~|\|\|",
    re.IGNORECASE,
)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#[0-9]{1,7}|#x[0-9a-f]{1,6});", re.IGNORECASE)
# No branch reads past the next `[[`, so unclosed brackets cost no more than closed ones.
_BRACKET = re.compile(
    r"""
      \[\[ (?!\[) (?P<whole> (?:[^\[\]] | \[[0-9, ]++\](?=\]\]) | \[(?!\[) | \](?!\]))*+ ) \]\]
    | \[\[ (?!\[) (?P<unclosed> [^\[\]\n]*+ )
    | \[ (?<!\[\[) (?P<unopened> [^\[\]\n]++ ) \]\]
    """,
    re.VERBOSE,
)


class Bracket(NamedTuple):
    text: str
    """Normalised, and of several rows if it was written so."""
    row: int = 0
    whole: bool = True
    """Whether it has two brackets at each end."""
    span: tuple[int, int] = (0, 0)
    """Where it stands in its post's `text`."""


class Post(NamedTuple):
    number: int
    author: str
    text: str
    """With no quotations or markup."""
    brackets: tuple[Bracket, ...]
    id: str = ""
    """What the forum or the chat calls it, if the file says."""
    nickname: str = ""
    unsaved: str = ""
    """If the file holds only an empty shell of it, the way to save the thread whole."""

    @property
    def prose(self) -> str:
        return prose_of(self.text)

    def placing(self, finding: Finding, row: int = 0) -> Finding:
        row = row or (self.brackets[0].row if self.brackets else 0)
        return finding._replace(post=self.number, author=self.author, row=row)

    def is_by(self, name: str) -> bool:
        return bool(self.author) and key(name) in (key(self.author), key(self.nickname))


class Written(NamedTuple):
    """A post as a reader finds it, with its markup and its quotations."""

    text: str
    author: str = ""
    id: str = ""
    nickname: str = ""
    row: int = 0
    chat: bool = False
    """In a chat, `>>>` or a forward quotes all the rest of a message."""
    unsaved: str = ""

    def read(self, number: int) -> Post:
        text = unquoted(plain_line_ends(self.text))
        if self.chat:
            text = _QUOTED_TO_THE_END.sub("", text)
        text = _STYLE.sub("", _ESCAPED.sub(r"\1", _QUOTED_ROW.sub("", text)))
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
        text = text.replace("［", "[").replace("］", "]").replace(_QUOTED, "")
        return Post(
            number,
            _name(self.author),
            text,
            tuple(_brackets(text, self.row)),
            _name(self.id),
            _name(self.nickname),
            self.unsaved,
        )


def prose_of(text: str) -> str:
    """Without its brackets, its blank rows and its spare spaces."""
    prose = _BRACKET.sub(lambda found: found[0] * (found["whole"] is None), text)
    rows = (" ".join(row.split()) for row in printable(normalise(prose)).split("\n"))
    return "\n".join(filter(None, rows))


def unquoted(text: str) -> str:
    """Blanks out what stands between quote tags. As on a forum, a tag with no partner is text."""
    opened, spans = list[int](), list[tuple[int, int]]()
    for tag in _QUOTE_TAG.finditer(text):
        if not (tag[1] or tag[2]):
            opened.append(tag.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, tag.end()))
    pieces, at = [], 0
    for start, end in spans:
        pieces += [text[at:start], "\n".join(_QUOTED * (text.count("\n", start, end) + 1))]
        at = end
    return "".join([*pieces, text[at:]])


def _brackets(text: str, row: int) -> Iterator[Bracket]:
    at = 0
    for found in _BRACKET.finditer(text):
        if row:
            row, at = row + text.count("\n", at, found.start()), found.start()
        rows = printable(normalise(found[found.lastindex or 0])).split("\n")
        if inner := "\n".join(filter(None, (" ".join(piece.split()) for piece in rows))):
            yield Bracket(inner, row, found["whole"] is not None, found.span())


def _name(text: str) -> str:
    return " ".join(printable(normalise(text[: 10 * limits.NAME])).split())[: limits.NAME]
