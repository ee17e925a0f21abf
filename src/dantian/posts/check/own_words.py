"""The story in a post: its prose, less what Dantian wrote for the blocks that it holds."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from dantian.core import limits
from dantian.posts.check.figures import CARD
from dantian.posts.read.post import Post, prose_of
from dantian.table.ruling import MARKERS, Ruling

_HEADING = re.compile(r"(?:-# )?Line [0-9]+[, ].*|As things stand")
_TABLE_TALK = re.compile(r"\([^()]{1,100}, at the table: (.+)\)")
_PARAGRAPH_END = re.compile(r"\n\s*\n")
_MOST = limits.PROSE - limits.LINE  # a line may add a remark


class OwnWords(NamedTuple):
    stretches: list[str]
    table_talk: str


def own_words(post: Post, rulings: Iterable[Ruling], cuts: Sequence[int]) -> OwnWords:
    """In stretches, cut at those places. A state block is left out with all that follows it."""
    ours = {prose_of(MARKERS[p.tone] + p.text) for ruling in rulings for p in ruling.paragraphs}
    stretches, talk, is_over = list[str](), list[str](), False
    for start, end in pairwise([0, *cuts, len(post.text)]):
        kept = []
        for paragraph in _PARAGRAPH_END.split(post.text[start:end]):
            if is_over := is_over or bool(CARD.search(paragraph)):
                break
            rows = []
            for row in prose_of(paragraph).split("\n"):
                if aside := _TABLE_TALK.fullmatch(row):
                    talk.append(aside[1])
                elif (bare := row.strip("* ")) not in ours and not _HEADING.fullmatch(bare):
                    rows.append(row)
            kept.append("\n".join(rows))
        stretches.append("\n\n".join(filter(None, kept))[:_MOST])
    return OwnWords(stretches, "\n".join(talk)[:_MOST])
