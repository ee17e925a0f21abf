"""Taking a checked thread into a stored campaign, a page at a time."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from dantian.campaigns import Batch, Campaigns, InvalidError, NotFoundError
from dantian.core.audit_hooks import Finding
from dantian.core.sentences import counted
from dantian.posts.audit import Options, audit, check_lines, game_played, opened
from dantian.posts.check import gaps
from dantian.posts.check.authors import HERE
from dantian.posts.check.doubts import marked
from dantian.posts.check.known_posts import Trace, sort_out
from dantian.posts.check.posted_lines import ThreadDice
from dantian.posts.check.replay import Memory
from dantian.posts.check.report import FAULTS, Report
from dantian.posts.read.formats import read_posts
from dantian.posts.read.numbered import serial_of
from dantian.posts.read.post import Post

_NOTE = "thread"
_OPENING = 50


class Kept(NamedTuple):
    report: Report
    stored: int
    """How many posts the campaign took."""
    told: str
    """What became of the campaign, in a sentence."""


def keep(
    campaigns: Campaigns,
    name: str,
    data: bytes | str,
    options: Options,
    *,
    accept: bool = False,
    own: str = "",
) -> Kept:
    """Checks the posts that a campaign does not know yet, and stores them up to the first fault.

    With `accept` it stores them all, each slip as the audit went on from it, and the edits to known
    posts are not reported again. A campaign that does not exist is made. No new post may speak for
    its `own` character, given by id.
    """
    posts = read_posts(data, options.authors)
    if gap := gaps.unsaved([post for post in posts if not serial_of(post.id)]):
        return _lacking(gap, posts)
    try:
        campaign = campaigns.open(name)
    except NotFoundError:
        if gap := gaps.unsaved(posts):
            return _lacking(gap, posts)
        game = game_played(posts, options)
        if game is None:
            told = "No campaign was made: that takes a thread that names its game."
            return Kept(audit(data, options), 0, told)
        # Neither a bad pack nor a paste from mid-fight may leave an empty campaign behind.
        start = check_lines(posts, posts[:_OPENING], opened(game, options), options, Memory())
        if not start.report.is_whole:
            return Kept(start.report, 0, "No campaign was made.")
        campaign = campaigns.create(name, game.name)
    with campaign.batch() as batch:
        note = batch.notes.get(_NOTE, {})
        for pack in () if note else options.packs:
            batch.load_pack(pack)
        known, memory = _recalled(note)
        page = sort_out(posts, known)
        skipped = None if accept else gaps.skipped(page.new, _last_serial(known))
        if gap := gaps.unsaved(page.new) or skipped:
            return _lacking(gap, posts)
        check = partial(check_lines, options=options, memory=memory, with_story=True, own=own)
        whole = check(posts, page.new, batch.table())
        if not whole.report.is_whole:
            return Kept(whole.report, 0, "Nothing was stored.")
        found = whole.report.findings
        stop = min((f.post for f in found if _stops(f) and not accept), default=None)
        taken = [post for post in page.new if stop is None or post.number < stop]
        # What the posts after a stop taught must not be remembered either.
        sound = check(posts, taken, batch.table()) if stop else whole
        for move in sound.moves:
            dice = ThreadDice(move.faces)
            batch.play(
                move.line, move.seat, speaker=move.speaker, narration=move.narration, dice=dice
            )
        traces = [*(page.traces if accept else known), *map(Trace.of, taken)]
        batch.notes.put(_NOTE, {"posts": traces, "memory": asdict(sound.memory)})
    findings = sorted([*page.findings, *found], key=lambda f: (not f.post, f.post))
    told = f'"{campaign.name}" took {counted(len(taken), "new post")}.'
    if stop:
        told += f" It stopped at post {stop}, which is in doubt."
    return Kept(whole.report._replace(findings=tuple(findings), known=page.known), len(taken), told)


def _lacking(gap: Finding, posts: Sequence[Post]) -> Kept:
    return Kept(Report((gap,), len(posts)), 0, "Nothing was stored.")


def _last_serial(known: Sequence[Trace]) -> int:
    return max((serial_of(trace.id) for trace in known), default=0)


def next_serial(batch: Batch) -> int:
    return _last_serial(_recalled(batch.notes.get(_NOTE, {}))[0]) + 1


def remember(batch: Batch, post: str, *, is_opener: bool) -> None:
    """Notes a post whose lines were played at the campaign's own table, to know it in a paste."""
    known, memory = _recalled(batch.notes.get(_NOTE, {}))
    memory.gms = memory.gms or ([HERE] if is_opener else [])
    traces = [*known, *map(Trace.of, read_posts(post))]
    batch.notes.put(_NOTE, {"posts": traces, "memory": asdict(memory)})


def forget_last(batch: Batch) -> None:
    known, memory = _recalled(batch.notes.get(_NOTE, {}))
    batch.notes.put(_NOTE, {"posts": known[:-1], "memory": asdict(memory)})


def _recalled(note: Any) -> tuple[list[Trace], Memory]:
    """A note may have come in an export that was edited by hand."""
    try:
        known = TypeAdapter(list[Trace]).validate_python(note.get("posts", []))
        return known, TypeAdapter(Memory).validate_python(note.get("memory", {}))
    except (AttributeError, ValueError):
        raise InvalidError(
            "This campaign's record of its thread is damaged. Check the whole thread into a new "
            "campaign."
        ) from None


def _stops(finding: Finding) -> bool:
    """Past a fault or a line that was left out, the campaign would hold the audit's guesses."""
    return finding.kind in FAULTS or marked(finding.text) is not None
