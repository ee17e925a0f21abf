"""A file that holds only part of its thread. Checking the rest would accuse honest players."""

from collections.abc import Sequence
from itertools import groupby

from dantian.core.audit_hooks import Finding
from dantian.core.sentences import listed, spell
from dantian.posts.read.post import Post


def unsaved(posts: Sequence[Post]) -> Finding | None:
    """The posts of which the file holds only an empty shell."""
    runs = [list(run) for is_shell, run in groupby(posts, lambda p: bool(p.unsaved)) if is_shell]
    if not runs:
        return None
    spans = [
        f"{a.number}" if a is b else f"{a.number} to {b.number}"
        for a, b in ((r[0], r[-1]) for r in runs)
    ]
    which = "Post {} is" if sum(map(len, runs)) == 1 else "Posts {} are"
    told = which.format(spell(listed(spans)))
    return Finding("missing", f"{told} empty in this file. {runs[0][0].unsaved}")


def opening(name: str) -> Finding:
    return Finding(
        "missing",
        f"This starts in mid-fight: no post brings in {name}. Add the opening posts, where the "
        "game is named and the characters join.",
    )
