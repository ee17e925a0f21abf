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
    "Discourse": Forum(
        ".onscreen-post, .topic-post article, .post-stream--cloaked, .cloaked-post",
        ".username, .sr-only",
        ".cooked",
    ),
    "Discourse, printed": Forum(".crawler-post:not([role])", ".creator", ".post"),
    "Flarum": Forum(".PostStream-item:has(.Post-body)", ".PostUser .username", ".Post-body"),
    "FluxBB": Forum(".blockpost", ".postleft dt", ".postmsg"),
    "Invision": Forum(
        "article[id^=elComment_]",
        ".cAuthorPane_author, .ipsEntry__username",
        "[data-role=commentContent]",
    ),
    "Jcink": Forum(".post-normal", ".normalname, .unreg, a[href*='showuser=']", ".postcolor"),
    "MyBB": Forum(".post:has(.post_author)", ".largetext", ".post_body"),
    "NodeBB": Forum(
        "[component=post]", "[data-username]", "[component='post/content']", "data-username"
    ),
    "ProBoards": Forum("tr.post:has(.message)", ".user-link, .user-guest", ".message"),
    "SMF": Forum(".post_wrapper", ".poster h4", ".inner"),
    "Vanilla": Forum(".ItemDiscussion, .ItemComment", ".Username", ".Message"),
    "vBulletin 3": Forum("table[id^=post]", "[id^=postmenu_]", "[id^=post_message_]"),
    "vBulletin 4": Forum(".postcontainer", ".username", ".postcontent"),
    "XenForo": Forum("[data-author]", "[data-author]", ".bbWrapper, .messageText"),
    "phpBB": Forum(
        ".post:has(.postbody)",
        ".username, .username-coloured, .postprofile dt, .author",
        ".content",
    ),
}
_GUESSES = ".post", "[id^=post]:not([id^=posts])", ".message, .comment", "article"
_UNREAD = """
    noscript:not(:has(.crawler-post)), script, style, textarea, title,
    .signature, .Signature, .message-signature, .postsignature, [component='post/signature'],
    [data-role=memberSignature], .edited_by,
    blockquote:not(.postcontent), .quote, .quotecontent, .quoteheader, .quotebox, .bbcode_quote,
    .bbCodeBlock--quote, #QUOTE-WRAP, #QUOTE, [id^=post_message_] .smallfont + table,
    .chatlog__markdown-quote, .chatlog__reply, [class*=chatlog__forwarded]
"""
_SHELLS = {
    ".post-stream--cloaked, .cloaked-post": "Discourse saves only the posts that are on screen. "
    "Add /print to the topic's address, and save that page.",
    ".LoadingPost": "Scroll through the thread until every post has loaded, and save it again.",
}
"""What stands in for a post that was not loaded, with the way to get it."""
_BLOCKS = "article, br, dd, div, dt, h1, h2, h3, h4, hr, li, p, pre, td, tr"
_PREFORMATTED = "pre, .chatlog__markdown-preserve, [style*=pre-]"
_BREAK = "\u2028"
_SPACE = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")  # not each plain space, which costs memory
_ID = re.compile(
    r"(?:^(?:js-)?(?:p|pid|post|msg|(?:el)?comment|discussion)[-_]?|-container-)([0-9]+)$",
    re.IGNORECASE,
)
_BYLINE = re.compile(
    r"(?:(?:post(?:ed)? )?by )?(.*?)(?: ?».*| on \w+ [0-9].*| wrote:|:)?", re.IGNORECASE
)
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
            if any("[[" in post.text or post.unsaved for post in posts):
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
        if (named := _author(post, forum)) or "data-message-id" not in post.attributes:
            author, nickname = named or ("", "")  # a chat names only the first of a run
        body = post.css_first(forum.body) or post
        text = _text(body if "[[" in body.text() or "[[" not in post.text() else post)
        found = _ID.search(post.id or body.id or "")
        id_ = found[1] if found else post.attrs.get("data-pid") or post.attrs.get("data-id") or ""
        unsaved = next((way for shell, way in _SHELLS.items() if post.css_matches(shell)), "")
        yield Written(text, author, id_, nickname, unsaved=unsaved)


def _author(post: LexborNode, forum: Forum) -> tuple[str, str] | None:
    """The account and the nickname. An avatar's link may come first, and names nobody."""
    for node in post.css(forum.author)[:8]:
        if node == post:
            return node.attrs.get(forum.account) or "", ""
        byline = _BYLINE.fullmatch(_text(node).strip().partition("\n")[0][:300].strip())
        if byline and byline[1]:
            return node.attrs.get(forum.account) or byline[1], byline[1]
    return None


def _outermost(selector: str) -> str:
    return f":is({selector}):not(:is({selector}) *)"


def _text(node: LexborNode | LexborHTMLParser) -> str:
    return _SPACE.sub(" ", node.text()).replace(_BREAK, "\n")
