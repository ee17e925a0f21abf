"""A file that holds only part of its thread. Checking the rest would accuse honest players."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from dantian.core.audit_hooks import Finding
from dantian.core.sentences import listed, spell
from dantian.posts.read.numbered import serial_of
from dantian.posts.read.post import Post


def unsaved(posts: Sequence[Post]) -> Finding | None:
    """The posts of which the file holds only an empty shell, or a part."""
    runs = [list(run) for is_shell, run in groupby(posts, lambda p: bool(p.unsaved)) if is_shell]
    if not runs:
        return None
    spans = [
        f"{a.number}" if a is b else f"{a.number} to {b.number}"
        for a, b in ((r[0], r[-1]) for r in runs)
    ]
    which = "Post {} is" if sum(map(len, runs)) == 1 else "Posts {} are"
    told = which.format(spell(listed(spans)))
    lack = "cut short" if serial_of(runs[0][0].id) else "empty"
    return Finding("missing", f"{told} {lack} in this file. {runs[0][0].unsaved}")


def skipped(new: Iterable[Post], last: int) -> Finding | None:
    """The first number that is left out after the `last` that is known."""
    for serial in (serial_of(post.id) for post in new):
        if serial > last + 1:
            return Finding("missing", f"[[ post {last + 1} ]] is not here. Paste it too.")
        last = max(last, serial)
    return None


def opening(name: str) -> Finding:
    return Finding(
        "missing",
        f"This starts in mid-fight: no post brings in {name}. Add the opening posts, where the "
        "game is named and the characters join.",
    )
