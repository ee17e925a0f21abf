"""What an audit took for granted, and what it cannot vouch for."""

from collections.abc import Iterable, Iterator, Sequence

from dantian.core.audit_hooks import Finding
from dantian.core.names import did_you_mean
from dantian.core.sentences import counted, listed, spell
from dantian.posts.check.doubts import Doubts, marked
from dantian.posts.check.replay import Replay
from dantian.posts.read.post import Post

_LISTED = 6


def taken_for_granted(replay: Replay) -> Iterator[Finding]:
    authors, cast = replay.authors, replay.table.state.cast.values()
    roles = [f"{gm} is the GM" for gm in authors.gms]
    roles += [f"{name} plays {s.name}" for s in cast if (name := authors.player_of(s))]
    if roles and authors.posting:
        yield Finding("note", f"The audit takes it that {', '.join(roles)}.")
    if any(move.faces for move in replay.moves):
        yield Finding("note", "Dice are taken as the posts give them, not as proof of a roll.")


def absent(posts: Sequence[Post], names: Iterable[str]) -> Iterator[Finding]:
    """The authors whom we were told of, and who never post."""
    authors = {post.author for post in posts}
    for name in dict.fromkeys(names) if any(authors) else ():
        if not any(post.is_by(name) for post in posts):
            advice = did_you_mean(name, authors)
            yield Finding("note", f'No post here is by "{name}". {advice}'.strip())


def unsigned(posts: Sequence[Post]) -> Iterator[str]:
    if posts and not any(post.author for post in posts):
        yield "who posted each line, as the thread names no authors"
    elif numbers := [post.number for post in posts if post.brackets and not post.author]:
        yield f"who wrote {_posts(numbers)}, as the thread does not say"


def unknown(replay: Replay, doubts: Doubts) -> Iterator[str]:
    if doubts.blind:
        doubted = (
            sheet.name for sheet in replay.table.state.cast.values() if doubts.doubts(sheet.id)
        )
        whose = _some([*doubted, *doubts.unmet]) or "anyone hidden"
        yield f"{whose}, as the thread leaves out a line or its dice"


def unfit(findings: Iterable[Finding]) -> Iterator[str]:
    """The claims that would be faults, if all were known."""
    doubtful = [f.post for f in findings if f.kind == "unverified" and marked(f.text) is None]
    if placed := [number for number in doubtful if number]:
        yield f"{counted(len(placed), 'claim')} in {_posts(placed)}, listed as not verified"
    if not all(doubtful):
        yield "what is listed as not verified for the whole thread"


def _posts(numbers: Iterable[int]) -> str:
    distinct = [str(number) for number in dict.fromkeys(numbers)]
    return f"post{'s' * (len(distinct) > 1)} {_some(distinct)}"


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - _LISTED:,} more"] if names[_LISTED:] else []
    return spell(listed([*names[:_LISTED], *more])) if names else ""
