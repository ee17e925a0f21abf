"""Posts between `[[ post 3, Ren ]]` and `[[ end of post 3 ]]`, as forum play writes them.

Text that is copied from a forum's page has lost its ids and the marks of its quotations, and has
gained names, dates and buttons. These two brackets say what is the post, and which it is.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from dantian.core.names import key
from dantian.posts.read.post import Post

MARK = re.compile(r"\[\[ ?(?:end of )?post [0-9]")
_START = re.compile(r"post ([0-9]{1,6})(?:, .+)?")
_END = re.compile(r"end of post ([0-9]{1,6})")
_CUT = "Copy all of it, from its [[ post ]] to its [[ end of post ]]."


def marks(serial: int, character: str) -> tuple[str, str]:
    return f"post {serial}{f', {character}' * bool(character)}", f"end of post {serial}"


def serial_of(id_: str) -> int:
    """0 for any other id."""
    found = _START.fullmatch(id_)
    return int(found[1]) if found else 0


def is_of(post: Post, character: str) -> bool:
    return post.id == key(marks(serial_of(post.id), character)[0])


def unpacked(posts: Iterable[Post]) -> list[Post]:
    """Each numbered post once, and whatever else has lines. The rest is the forum's own text."""
    pieces = [piece for post in posts for piece in _pieces(post)]
    kept: dict[str | int, Post] = {}
    for place, piece in enumerate(
        without_quotations(pieces, [p.id for p in pieces if not p.unsaved])
    ):
        name = piece.id if serial_of(piece.id) else place
        if kept.setdefault(name, piece).author == piece.author:  # its author may mend it
            kept[name] = piece
    found = list(kept.values())
    serials = {serial_of(post.id) for post in found}
    if 0 not in serials:  # a forum may show the newest first
        found.sort(key=lambda post: serial_of(post.id))
        if len(serials) == len(found):  # none crossed, so a report can use their own numbers
            return [post._replace(number=serial_of(post.id)) for post in found]
    return [post._replace(number=number) for number, post in enumerate(found, 1)]


def without_quotations(posts: Iterable[Post], whole: Sequence[str]) -> list[Post]:
    """Leaves out the cut copies of posts that are had whole. One with no start has no name."""
    had = {*whole, *(marks(serial_of(id_), "")[0] for id_ in whole)}
    return [post for post in posts if not (post.unsaved and post.id in had)]


def _pieces(post: Post) -> Iterator[Post]:
    at, open_id = 0, ""
    for bracket in post.brackets:
        start, end = _START.fullmatch(bracket.text), _END.fullmatch(bracket.text)
        if not (start or end):
            continue
        piece = _part(post, at, bracket.span[0])
        if end and int(end[1]) == serial_of(open_id):
            yield piece._replace(id=open_id)
        else:
            yield from _loose(piece, open_id or (f"post {end[1]}" if end else ""))
        at, open_id = bracket.span[1], key(bracket.text) if start else ""
    is_signed = post.author and not at  # so it is a post, even with no line
    yield from [post] if is_signed else _loose(_part(post, at, len(post.text)), open_id)


def _loose(piece: Post, cut_id: str) -> Iterator[Post]:
    if cut_id:
        yield piece._replace(id=cut_id, unsaved=_CUT)
    elif piece.brackets:
        yield piece


def _part(post: Post, start: int, end: int) -> Post:
    first, last = (bisect_left(post.brackets, at, key=lambda b: b.span[0]) for at in (start, end))
    inside = (
        b._replace(span=(b.span[0] - start, b.span[1] - start)) for b in post.brackets[first:last]
    )
    return post._replace(text=post.text[start:end], brackets=tuple(inside))
