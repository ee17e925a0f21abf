"""The story in a post: its prose, less what Dantian wrote for the blocks that it holds."""

import re
from collections.abc import Iterable

from dantian.core import limits
from dantian.posts.check.figures import CARD
from dantian.posts.read.post import Post, prose_of
from dantian.table.ruling import MARKERS, Ruling

_HEADING = re.compile(r"(?:-# )?Line [0-9]+[, ].*|As things stand")


def own_words(post: Post, rulings: Iterable[Ruling]) -> str:
    """A state block is left out with all that follows it."""
    ours = {prose_of(MARKERS[p.tone] + p.text) for ruling in rulings for p in ruling.paragraphs}
    kept = []
    for paragraph in re.split(r"\n\s*\n", post.text):
        if CARD.search(paragraph):
            break
        rows = ((row, row.strip("* ")) for row in prose_of(paragraph).split("\n"))
        kept.append(
            "\n".join(r for r, bare in rows if bare not in ours and not _HEADING.fullmatch(bare))
        )
    return "\n\n".join(filter(None, kept))[: limits.PROSE - limits.LINE]  # a line may add a remark
