"""Knowing again the posts that a campaign has taken, on a page that may also hold new ones.

A forum's ids settle it. Plain text has none, and the same words may well be posted twice, so there
the page is laid against the known posts in order.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2s
from typing import NamedTuple

from dantian.core.audit_hooks import Finding
from dantian.posts.read.post import Post

_REACH = 5
"""How many posts in a row may have been deleted or slipped in."""
_KEPT = "The campaign keeps what it took at first."


class Trace(NamedTuple):
    """All that is kept of a post: its id, and digests of its prose and of its brackets."""

    id: str
    prose: str
    lines: str

    @classmethod
    def of(cls, post: Post) -> "Trace":
        lines = "\n".join(bracket.text for bracket in post.brackets)
        return cls(post.id, _digest(post.prose), _digest(lines))

    @property
    def words(self) -> tuple[str, str]:
        return self.prose, self.lines


class Sorted(NamedTuple):
    new: list[Post]
    known: int
    findings: list[Finding]
    traces: list[Trace]
    """The known posts as they stand now, with their edits."""


def sort_out(posts: Sequence[Post], known: Sequence[Trace]) -> Sorted:
    by_id = all(post.id for post in posts) and all(trace.id for trace in known)
    matches = list(_by_id(posts, known) if by_id else _by_order(posts, known))
    seen = {post.number for post, _ in matches if post}
    last = max(seen, default=0)
    new = [p for p in posts if p.number not in seen and (by_id or p.number > last)]
    if last and not by_id and not any(post.brackets for post in new):
        new = []  # only the text below the thread
    findings, traces = list[Finding](), {index: [trace] for index, trace in enumerate(known)}
    post_before, index_before = 0, -1
    for post, index in matches:
        findings.extend(_changes(post, None if index is None else known[index], post_before))
        if index is not None:
            traces[index], index_before = [Trace.of(post)] if post else [], index
        elif post:
            traces.setdefault(index_before, []).append(Trace.of(post))
        post_before = post.number if post else post_before
    now = [trace for index in sorted(traces) for trace in traces[index]]
    return Sorted(new, len(posts) - len(new), findings, now)


def _digest(text: str) -> str:
    words = " ".join(text.casefold().split())
    return blake2s(words.encode(), digest_size=6).hexdigest() if words else ""


def _changes(post: Post | None, trace: Trace | None, post_before: int) -> Iterator[Finding]:
    if post is None:
        where = f"after post {post_before}" if post_before else "at the start"
        yield Finding("edited", f"A post {where} has gone, or lost its lines. {_KEPT}")
        return
    if trace is None:
        finding = Finding("edited", f"These lines were put in among known posts. {_KEPT}")
    elif Trace.of(post).lines != trace.lines:
        finding = Finding("edited", f"Its lines have changed since it was checked. {_KEPT}")
    elif Trace.of(post).prose != trace.prose:
        finding = Finding("note", "Its prose has been edited since it was checked, but no line.")
    else:
        return
    row = post.brackets[0].row if post.brackets else 0
    yield finding._replace(post=post.number, author=post.author, row=row)


_Match = tuple[Post | None, int | None]
"""A post with the index of its trace. One of them is missing if the post was put in, or is gone."""


def _by_id(posts: Sequence[Post], known: Sequence[Trace]) -> Iterator[_Match]:
    places = {trace.id: index for index, trace in enumerate(known)}
    here, last = {post.id for post in posts}, None
    for post in posts:
        if (index := places.get(post.id)) is not None:
            between = range(index if last is None else last + 1, index)
            yield from ((None, i) for i in between if known[i].lines and known[i].id not in here)
            yield post, index
            last = index if last is None else max(last, index)


def _by_order(posts: Sequence[Post], known: Sequence[Trace]) -> list[_Match]:
    """Only posts with brackets count, since the text around a thread changes at every saving."""
    page = [(post, Trace.of(post)) for post in posts if post.brackets]
    old = [(index, trace) for index, trace in enumerate(known) if trace.lines]
    best, lead = list[_Match](), 0
    for start in _likely_starts([trace for _, trace in page], [trace for _, trace in old]):
        matches = list(_walk(page, old[start:]))
        alike = sum(
            post is not None and index is not None and _alike(Trace.of(post), known[index])
            for post, index in matches
        )
        # Most must be alike, though half will do for a page that starts where the thread does.
        if (margin := 2 * alike - len(matches) + (not start)) > lead:
            best, lead = matches, margin
    return best


def _alike(one: Trace, other: Trace) -> bool:
    """An edit leaves either the prose or the lines, but new prose may come with the same lines."""
    return one.words == other.words or bool(one.prose and one.prose == other.prose)


def _likely_starts(page: Sequence[Trace], old: Sequence[Trace]) -> list[int]:
    """Where among the known posts the page may begin. Its first posts vote."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, trace in enumerate(old):
        places[trace.prose or trace.lines].append(place)
    votes = Counter(
        max(place - offset, 0)
        for offset, trace in enumerate(page[: 4 * _REACH])
        for place in places.get(trace.prose or trace.lines, ())
        if place - offset >= -_REACH
    )
    return sorted(votes, key=lambda start: (-votes[start], start))[:3]


def _walk(page: Sequence[tuple[Post, Trace]], old: Sequence[tuple[int, Trace]]) -> Iterator[_Match]:
    def alike(here: int, there: int) -> bool:
        return here < len(page) and there < len(old) and _alike(page[here][1], old[there][1])

    here = there = 0
    while here < len(page) and there < len(old):
        if not (alike(here, there) or alike(here + 1, there + 1)):
            if any(alike(here, there + gap) for gap in range(1, _REACH + 1)):
                yield None, old[there][0]
                there += 1
                continue
            if any(alike(here + gap, there) for gap in range(1, _REACH + 1)):
                yield page[here][0], None
                here += 1
                continue
        yield page[here][0], old[there][0]
        here, there = here + 1, there + 1
