"""People's prose as HTML: Markdown, with no HTML of their own and no images."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802 - the library's name
        return bool(_LINK.match(url))


class _Renderer(RendererHTML):
    """The page's headings are its chapters, so a post's own are only bold."""

    def heading_open(self, *_: Any) -> str:
        return "<p><strong>"

    def heading_close(self, *_: Any) -> str:
        return "</strong></p>\n"

    def link_open(self, tokens: Sequence[Token], index: int, *rest: Any) -> str:
        tokens[index].attrs |= {"rel": "nofollow noreferrer ugc", "target": "_blank"}
        return self.renderToken(tokens, index, *rest)


_MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True}, renderer_cls=_Renderer)
# An indented paragraph is no code, a rule under one makes no heading, and `[Ren]: hi` is speech.
_MARKDOWN.enable("strikethrough").disable(["image", "code", "lheading", "reference"])


@lru_cache(maxsize=16)  # a new post is drawn for the table, and then for its readers
def prose(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))
