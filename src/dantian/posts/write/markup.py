"""The three formats of a post, and how users' text stays text in each.

BBCode has no escape that every forum knows, and no format has one for a mention. So whatever could
begin markup is split by a zero-width space, which shows as nothing and which the language ignores.
"""

import re
from enum import StrEnum

from dantian.language.text import printable


class Format(StrEnum):
    PLAIN = "plain"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"


BREAK = "\u200b"

_JOINTS = re.compile(
    r"""
      (?<=[\[［\\])                                 # a tag, a line in brackets, an escape
    | (?<=[\]］])(?=[\]］(])                        # the end of such a line, or a link
    | (?<=\*)(?=\*) | (?<=_)(?=_) | (?<=~)(?=~)     # emphasis
    | (?<=[@<])(?=\S) | (?<=&)(?=[\w\#])            # a mention, HTML
    | (?<=\#)(?=[^\W\d]) | (?<=:)(?=[^\s\d])        # a channel, an emoji, an address
    | (?<=\w\.)(?=[^\W\d]{2})                       # a bare domain
    | (?<![^\s])(?=>)                               # a quotation
    | (?<=\bby)(?=\ .{1,80}\ (?:»|on\ \w+\ \d))     # the heading of another's post
    | (?<=^Post)(?=(?:ed)?\ by) | (?<=\ —)(?=\ .{0,30}\d:\d\d)
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>]|^[-+#=]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([0-9]{1,9})(?=[.)](?: |$))", re.MULTILINE)
_BOLD = {Format.PLAIN: "{}", Format.MARKDOWN: "**{}**", Format.BBCODE: "[b]{}[/b]"}
_ITALIC = {Format.PLAIN: "{}", Format.MARKDOWN: "*{}*", Format.BBCODE: "[i]{}[/i]"}


def escape(text: str, style: Format | str) -> str:
    """Text that reads as it was typed, and is no markup, link, mention or line in `[[ ]]`."""
    text = printable(text)
    if Format(style) is not Format.MARKDOWN:
        return _JOINTS.sub(BREAK, text)
    unindented = "\n".join(row.lstrip(" ") if i else row for i, row in enumerate(text.split("\n")))
    escaped = _MARKDOWN.sub(r"\\\g<0>", _JOINTS.sub(BREAK, unindented))
    return _LIST_NUMBER.sub(r"\1\\", escaped)


def bold(markup: str, style: Format | str) -> str:
    return _BOLD[Format(style)].format(markup)


def italic(markup: str, style: Format | str) -> str:
    return _ITALIC[Format(style)].format(markup)


def stacked(rows: list[str], style: Format | str) -> str:
    """Rows that stay rows: Markdown would run them together but for two spaces at each end."""
    return ("  \n" if Format(style) is Format.MARKDOWN else "\n").join(rows)
