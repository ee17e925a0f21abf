"""Finding the posts of a saved forum page, by the marks that forum software leaves on them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import islice

from dantian.posts.read.post import Written

_VOID = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "wbr",
}
_BLOCKS = {"article", "dd", "div", "dt", "h1", "h2", "h3", "h4", "li", "p", "pre", "td", "tr"}
_CLOSED_BY_THE_NEXT = {"dd", "dt", "li", "option", "p", "td", "th", "tr"}
_UNREAD_TAGS = {"blockquote", "noscript", "script", "style", "template", "textarea", "title"}
_UNREAD_CLASSES = {
    *("quote", "quotecontent", "quoteheader", "bbcode_quote", "bbcodeblock--quote"),
    *("chatlog__markdown-quote", "chatlog__reply", "signature", "message-signature"),
}
_POST_ID = re.compile(r"(?:js-)?(?:p|post[-_]?|msg_?|elcomment_)([0-9]+)", re.IGNORECASE)
_BODIES = (
    *("bbwrapper", "postcontent", "post_body", "post-content", "cooked", "message-body"),
    *("message", "content"),
)
_AUTHORS = (
    {"username", "username-coloured", "user-link", "chatlog__author", "creator", "largetext"},
    {"author", "post-author", "poster", "name", "user"},
)
_BYLINE = re.compile(r"(?:(?:post(?:ed)? )?by )?(.*?)(?: ?».*| wrote:|:)?", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n\f]+")


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    classes: frozenset[str]
    unread: bool
    keeps_rows: bool
    index: int
    start: int
    end: int | None = None
    """With `start`, its span among the page's pieces of text."""
    after: int | None = None
    """The index of the first element that it does not hold."""

    @property
    def post_id(self) -> str:
        found = _POST_ID.fullmatch(self.attributes.get("id", ""))
        return found[1] if found else self.attributes.get("data-message-id", "")


_POSTS: tuple[Callable[[_Element], object], ...] = (
    lambda element: "data-author" in element.attributes,
    lambda element: element.post_id,
    lambda element: "post" in element.classes,
    lambda element: element.classes & {"message", "comment"},
    lambda element: element.tag == "article",
)


class Page(HTMLParser):
    """A page as flat lists of elements and text, with no quotations, signatures or scripts."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._elements: list[_Element] = []
        self._open: list[_Element] = []
        self._open_tags: Counter[str] = Counter()
        # The last tag flushes the text. `close` would take quadratic time on unfinished tags.
        self.feed(source + "<br>")

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def posts(self) -> list[Written]:
        """By the surest mark that finds any brackets. Empty if the page has no such mark."""
        for is_post in _POSTS:
            found = list(self._outermost(is_post))
            if any("[[" in self._text(element) for element in found):
                return list(self._written(found))
        return []

    def _outermost(self, is_post: Callable[[_Element], object]) -> Iterator[_Element]:
        free = 0
        for element in self._elements:
            if element.index >= free and is_post(element):
                yield element
                free = element.after or len(self._elements)

    def _written(self, posts: Sequence[_Element]) -> Iterator[Written]:
        author = ""
        for post in posts:
            inside = self._elements[post.index + 1 : post.after]
            bodies = (e for name in _BODIES for e in inside if name in e.classes)
            body, whole = self._text(next(bodies, post)), self._text(post)
            # In a chat, only the first of a run of messages names its author.
            author = self._author(post, inside) or (
                author if "data-message-id" in post.attributes else ""
            )
            yield Written(
                body if "[[" in body or "[[" not in whole else whole, author, post.post_id
            )

    def _author(self, post: _Element, inside: Sequence[_Element]) -> str:
        marked = (e for classes in _AUTHORS for e in inside if e.classes & classes)
        names = (self._text(element).strip().partition("\n")[0] for element in islice(marked, 8))
        name = post.attributes.get("data-author") or next(filter(None, names), "")
        byline = _BYLINE.fullmatch(" ".join(name[:300].split()))
        return byline[1] if byline else ""

    def _text(self, element: _Element) -> str:
        return "".join(self._pieces[element.start : element.end])

    # What the parser reports

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CLOSED_BY_THE_NEXT and self._open and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        if tag in _BLOCKS or tag in ("br", "hr"):
            self._pieces.append("\n")
        if tag in _VOID:
            return
        attributes = {name: value or "" for name, value in attrs}
        classes = frozenset(attributes.get("class", "").lower().split())
        outer = self._open[-1] if self._open else None
        # vBulletin wraps every post's own words in a blockquote.
        unread = (tag in _UNREAD_TAGS and "postcontent" not in classes) or bool(
            classes & _UNREAD_CLASSES or (outer and outer.unread)
        )
        keeps_rows = (
            tag == "pre"
            or "chatlog__markdown-preserve" in classes
            or "pre-" in attributes.get("style", "")
            or bool(outer and outer.keeps_rows)
        )
        index, start = len(self._elements), len(self._pieces)
        element = _Element(tag, attributes, classes, unread, keeps_rows, index, start)
        self._open.append(element)
        self._open_tags[tag] += 1
        if not unread:
            self._elements.append(element)

    def handle_endtag(self, tag: str) -> None:
        while self._open_tags[tag]:
            element = self._open.pop()
            element.end, element.after = len(self._pieces), len(self._elements)
            self._open_tags[element.tag] -= 1
            if element.tag == tag:
                break
        if tag in _BLOCKS:
            self._pieces.append("\n")

    def handle_data(self, data: str) -> None:
        inner = self._open[-1] if self._open else None
        if not (inner and inner.unread):
            self._pieces.append(data if inner and inner.keeps_rows else _SPACE.sub(" ", data))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers take `<![…>` for a comment, where the parser would raise an error."""
        end = self.rawdata.find(">", i)
        return end + 1 if end >= 0 else -1
