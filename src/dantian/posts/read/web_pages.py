"""Finding the posts of a saved forum page, by the marks that forum software leaves on them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from dantian.posts.read.post import Written


class Forum(NamedTuple):
    """CSS selectors for a post, and for the first of its author's name and its words within it."""

    post: str
    author: str = ".username, .author, .post-author, .poster, .name, .user"
    body: str = ".post_body, .post-content, .message-body, .message, .content"
    account: str = "data-author"
    """The attribute of the author that holds their account, since anyone can take a nickname."""


_FORUMS = {
    "DiscordChatExporter": Forum("[data-message-id]", ".chatlog__author", "*", "title"),
    "Discourse": Forum(".onscreen-post, .crawler-post", ".username, .creator", ".cooked, .post"),
    "phpBB": Forum(".post:has(.postbody)", ".username, .username-coloured, .author", ".content"),
    "ProBoards": Forum("tr.post:has(.message)", ".user-link", ".message"),
    "vBulletin": Forum(".postcontainer", ".username", ".postcontent"),
    "MyBB": Forum(".post:has(.post_author)", ".largetext", ".post_body"),
    "XenForo": Forum("[data-author]", "[data-author]", ".bbWrapper, .messageText"),
}
_GUESSES = ".post", "[id^=post]:not([id^=posts])", ".message, .comment", "article"
_UNREAD = """
    noscript, script, style, textarea, title, .signature, .message-signature,
    blockquote:not(.postcontent), .quote, .quotecontent, .quoteheader, .bbcode_quote,
    .bbCodeBlock--quote, .chatlog__markdown-quote, .chatlog__reply
"""
_BLOCKS = "article, br, dd, div, dt, h1, h2, h3, h4, hr, li, p, pre, td, tr"
_PREFORMATTED = "pre, .chatlog__markdown-preserve, [style*=pre-]"
_BREAK = "\u2028"
_SPACE = re.compile(r"[ \t\r\n\f]+")
_ID = re.compile(r"(?:^(?:js-)?(?:p|post|msg|elcomment)[-_]?|-container-)([0-9]+)$", re.IGNORECASE)
_BYLINE = re.compile(r"(?:(?:post(?:ed)? )?by )?(.*?)(?: ?».*| wrote:|:)?", re.IGNORECASE)
# A parser copies each of these that is left open into every later paragraph.
_EMPHASIS = re.compile(
    r"(?:(?<=<)|(?<=</))(?:[bisu]|big|code|em|font|nobr|small|strike|strong|tt)\b", re.IGNORECASE
)
_NESTING = re.compile(r"<(/?)(?!(?:[bht]r|d[dt]|t[dh]|img|input|li|link|meta|option|p)\b)(\w+)")


class Page:
    """A page with no quotations, signatures or scripts."""

    def __init__(self, source: str) -> None:
        self._tree = LexborHTMLParser(_EMPHASIS.sub("span", source))
        for node in self._tree.css(_outermost(_UNREAD)):
            node.decompose()
        for node in self._tree.css(_outermost(_PREFORMATTED)):
            for text in [n for n in node.traverse(include_text=True) if n.is_text_node]:
                text.replace_with(text.text().replace("\n", _BREAK))
        for node in self._tree.css(_BLOCKS):
            node.insert_before(_BREAK)
            if node.first_child:
                node.insert_after(_BREAK)

    @property
    def text(self) -> str:
        return _text(self._tree)

    def posts(self) -> list[Written]:
        """By the first forum whose posts hold any brackets. Empty if there is none."""
        for forum in (*_FORUMS.values(), *map(Forum, _GUESSES)):
            posts = list(_posts(self._tree.css(_outermost(forum.post)), forum))
            if any("[[" in post.text for post in posts):
                return posts
        return []


def depth(source: str) -> int:
    """About how many tags stand open at most. Parsing takes the square of it."""
    opened, deepest, now = Counter[str](), 0, 0
    for closes, tag in _NESTING.findall(source.lower()):
        step = -min(opened[tag], 1) if closes else 1
        opened[tag] += step
        deepest = max(deepest, now := now + step)
    return deepest


def _posts(nodes: list[LexborNode], forum: Forum) -> Iterator[Written]:
    author = nickname = ""
    for post in nodes:
        if (named := post.css_first(forum.author)) is not None:
            byline = _BYLINE.fullmatch(_text(named).strip().partition("\n")[0][:300].strip())
            author = named.attributes.get(forum.account) or (byline[1] if byline else "")
            nickname = byline[1] if byline and named != post else ""
        elif "data-message-id" not in post.attributes:  # a chat names the first of a run alone
            author = nickname = ""
        text = _text(post.css_first(forum.body) or post)
        if "[[" not in text and "[[" in post.text():
            text = _text(post)
        id_ = _ID.search(post.id or "")
        yield Written(text, author, id_[1] if id_ else "", nickname)


def _outermost(selector: str) -> str:
    return f":is({selector}):not(:is({selector}) *)"


def _text(node: LexborNode | LexborHTMLParser) -> str:
    return _SPACE.sub(" ", node.text()).replace(_BREAK, "\n")
