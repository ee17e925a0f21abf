"""Knowing again the posts that a campaign has taken, on a page that may also hold new ones.

A post's own number settles it, or a forum's ids. Other plain text has none, and the same words may
well be posted twice, so there the page is laid against the known posts in order.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from hashlib import blake2s
from itertools import takewhile, zip_longest
from typing import NamedTuple

from dantian.core.audit_hooks import Finding
from dantian.posts.read.numbered import serial_of, without_quotations
from dantian.posts.read.post import Post

_KEPT = "The campaign keeps what it took at first."
_CROSSED = (
    "It was written at the same time as another. If their order matters, as it does when both "
    "join, whoever posted second should check the whole thread anew, and play on from there."
)
_SHORT = 20
_CHANGE = re.compile(r"[0-9][0-9,.]{0,60} → [0-9][0-9,.]{0,60}")


class Trace(NamedTuple):
    """All that is kept of a post: its id, and digests of its prose and of its brackets."""

    id: str
    prose: str
    lines: str

    @classmethod
    def of(cls, post: Post) -> "Trace":
        figures = _CHANGE.findall(post.prose) if serial_of(post.id) else []
        lines = "\n".join([*(bracket.text for bracket in post.brackets), *figures])
        return cls(post.id, _digest(post.prose), _digest(lines))

    @property
    def likeness(self) -> str:
        """What an edit of the lines leaves as it was."""
        return self.id if serial_of(self.id) else self.prose or self.lines


class Sorted(NamedTuple):
    new: list[Post]
    known: int
    findings: list[Finding]
    traces: list[Trace]
    """The known posts as they stand now, with their edits."""


def sort_out(posts: Sequence[Post], known: Sequence[Trace]) -> Sorted:
    numbered = {trace.id for trace in known if serial_of(trace.id)}
    posts = without_quotations(posts, list(numbered))
    by_id = all(serial_of(post.id) for post in posts) or (
        all(post.id for post in posts) and all(trace.id for trace in known)
    )
    matches = list(_by_id(posts, known) if by_id else _by_order(posts, known))
    seen = {post.number for post, _ in matches if post}
    last = max(seen, default=0)
    new = [p for p in posts if p.number not in seen and (by_id or p.number > last)]
    if not by_id:
        new = _past_the_known_prose([post for post in new if post.id not in numbered], known)
        if last and not any(post.brackets or post.author or post.id for post in new):
            new = []  # only the text below the thread
    findings, traces = (
        list(_crossed(new, numbered)),
        {index: [trace] for index, trace in enumerate(known)},
    )
    where, index_before = "at the start", -1
    for post, index in matches:
        if index is not None:
            traces[index], index_before = [], index
        if post:
            findings += map(post.placing, _changes(post, None if index is None else known[index]))
            traces.setdefault(index_before, []).append(Trace.of(post))
            where = f"after post {post.number}"
        else:
            gone = f"A post {where} has gone, or lost its lines. {_KEPT}"
            findings.append(Finding("edited", gone))
    now = [trace for index in sorted(traces) for trace in traces[index]]
    return Sorted(new, len(posts) - len(new), findings, now)


def _crossed(new: Sequence[Post], numbered: Iterable[str]) -> Iterator[Finding]:
    """Each campaign plays its own post first, so two with one number may be in either order."""
    taken = set(map(serial_of, numbered))
    for post in (post for post in new if post.brackets and serial_of(post.id)):
        if serial_of(post.id) in taken:
            yield post.placing(Finding("unverified", _CROSSED))
        taken.add(serial_of(post.id))


def _past_the_known_prose(new: list[Post], known: Sequence[Trace]) -> list[Post]:
    """Posts with no lines are not aligned, so those that were taken last would seem new again."""
    taken = Counter(trace.prose for trace in takewhile(lambda t: not t.lines, reversed(known)))
    for at, post in enumerate(new):
        prose = Trace.of(post).prose
        if post.brackets or not taken[prose]:
            return new[at:]
        taken[prose] -= 1
    return []


def _digest(text: str) -> str:
    words = " ".join(text.casefold().split())
    return blake2s(words.encode(), digest_size=6).hexdigest() if words else ""


def _changes(post: Post, trace: Trace | None) -> Iterator[Finding]:
    if trace is None:
        yield Finding("edited", f"These lines were put in among known posts. {_KEPT}")
    elif Trace.of(post).lines != trace.lines:
        yield Finding("edited", f"Its lines have changed since it was checked. {_KEPT}")
    elif Trace.of(post).prose != trace.prose:
        yield Finding("note", "Its prose has been edited since it was checked, but no line.")


_Match = tuple[Post | None, int | None]
"""A post with the index of its trace. One of them is missing if the post was put in, or is gone."""


def _by_id(posts: Sequence[Post], known: Sequence[Trace]) -> Iterator[_Match]:
    places = {trace.id: index for index, trace in enumerate(known)}
    here, last = {post.id for post in posts}, None
    for post in posts:
        if (index := places.get(post.id)) is not None:
            # An old post may be only quoted, so what is not beside it need not be gone.
            between = range(index if last is None or serial_of(post.id) else last + 1, index)
            yield from ((None, i) for i in between if known[i].lines and known[i].id not in here)
            yield post, index
            last = index if last is None else max(last, index)


def _by_order(posts: Sequence[Post], known: Sequence[Trace]) -> list[_Match]:
    """Only posts with brackets count, since the text around a thread changes at every saving."""
    page = [post for post in posts if post.brackets]
    old = [index for index, trace in enumerate(known) if trace.lines]
    here, there = [Trace.of(post).likeness for post in page], [known[i].likeness for i in old]
    # A post such as a pass is made again word for word, so a short paste is taken to be the latest.
    for overlap in range(min(len(here), len(there)), 0, -1) if len(here) <= _SHORT else ():
        if here[:overlap] == there[-overlap:]:
            return list(zip(page, old[-overlap:], strict=False))
    if len(here) == 1 and here != there[:1]:
        return []
    matches, alike, start = list[_Match](), 0, 0
    for kind, a, b, c, d in SequenceMatcher(None, here, there).get_opcodes():
        if kind != "equal" and not a and d - c > b:  # a later page
            c = start = d - b
        is_last = b == len(page) and d == len(old) and kind != "equal"
        matches += (zip if is_last else zip_longest)(page[a:b], old[c:d])
        alike += (b - a) * (kind == "equal")
    # Most must be alike, though half will do for a page that starts where the thread does.
    return matches if alike and 2 * alike + (not start) > len(matches) else []
