"""The audit of a saved thread: a pure function from a file to a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from dantian.core.amounts import read_amount
from dantian.core.audit_hooks import Finding, Noted
from dantian.core.command import Joining
from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.core.refusal import Refusal, Unreadable
from dantian.core.registry import game_names, load_game
from dantian.core.rules import LANGUAGE
from dantian.language.habits import unwrapped
from dantian.posts.check import gaps, near_misses, provisos
from dantian.posts.check.authors import Authors
from dantian.posts.check.posted_lines import Posted
from dantian.posts.check.replay import Memory, Replay
from dantian.posts.check.report import Report
from dantian.posts.read.formats import read_posts
from dantian.posts.read.post import Post
from dantian.table.script import game_named
from dantian.table.table import Table

_NO_LINES = (
    "No line opens a game or brings in a character. Lines stand in double brackets, such as "
    "[[ game NAME ]] [[ Ren: join … ]]. A later page needs the first, or its campaign."
)


class Options(NamedTuple):
    """What the file itself may not say."""

    game: str = ""
    gms: tuple[str, ...] = ()
    """By default, the author of the first line."""
    players: tuple[tuple[str, str], ...] = ()
    """Characters' names, each with the author who plays them."""
    levels: tuple[tuple[str, str], ...] = ()
    """Authors, each with their power level as typed, for a log that holds only notation."""
    packs: tuple[str, ...] = ()
    """The TOML of the house rules and techniques that were agreed outside the thread."""

    @property
    def authors(self) -> list[str]:
        return [*self.gms, *dict(self.players).values(), *dict(self.levels)]


class Checked(NamedTuple):
    """A report, and what a campaign needs to take the posts in."""

    report: Report
    moves: Sequence[Posted]
    memory: Memory


def audit(data: bytes | str, options: Options = Options()) -> Report:  # noqa: B008 - a tuple
    """Checks a saved thread. Only a file or an option that it cannot use raises a `Refusal`."""
    posts = read_posts(data, options.authors)
    if gap := gaps.unsaved(posts):
        return Report((gap,), len(posts))
    game = game_played(posts, options)
    if game is None:
        return _audit_notation(posts, options)
    return check_lines(posts, posts, opened(game, options), options, Memory()).report


def pairs(texts: Iterable[str], example: str) -> tuple[tuple[str, str], ...]:
    """Reads options such as `Ren=1500`, which a form may give one to a row."""
    found = []
    for text in filter(str.strip, texts):
        name, _, value = (piece.strip() for piece in text.rpartition("="))
        if not name or not value:
            raise Unreadable(LANGUAGE, '"{}" needs both sides of an =.', text[:100]).hint(
                "Write it like {}", example
            )
        found.append((name, value))
    return tuple(found)


def opened(game: AnyGame, options: Options) -> Table:
    table = Table(game.name)
    for pack in options.packs:
        table.load_pack(pack)
    return table


def game_played(posts: Sequence[Post], options: Options) -> AnyGame | None:
    """The game that a thread names or joins. None if it does neither, and so has no lines."""
    rows = [row for post in posts for b in post.brackets for row in b.text.split("\n")]
    for row in rows:
        if "game" in row[:10].casefold():
            with suppress(Refusal):
                named = game_named(row)
                return load_game(options.game or named)
    for row in [row for row in rows if "join" in row.casefold()][:100]:
        for game in _games(options):
            with suppress(Refusal):
                commands = Table(game.name).read(row).commands
                if commands and isinstance(commands[0], Joining):
                    return game
    return None


def _games(options: Options) -> Iterator[AnyGame]:
    return map(load_game, [options.game] if options.game else game_names())


def check_lines(
    posts: Sequence[Post],
    new: Sequence[Post],
    table: Table,
    options: Options,
    memory: Memory,
    *,
    with_story: bool = False,
    own: str = "",
) -> Checked:
    """Referees the `new` ones among a file's posts on a fork of `table`."""
    memory = deepcopy(memory)
    gms = options.gms or memory.gms or _opener(new, table)
    authors = Authors.of(posts, gms, dict(options.players))._replace(claims=memory.claims, own=own)
    replay = Replay(table.fork(), authors, memory)
    replay.run(new, with_story=with_story)
    if replay.missing:
        return Checked(Report((replay.missing,), len(posts), game=table.game.name), (), memory)
    memory.gms, memory.claims = authors.gms, replay.authors.claims
    findings = sorted(replay.findings, key=lambda finding: finding.post)
    findings += provisos.taken_for_granted(replay)
    findings += provisos.absent(posts, options.authors)
    if options.levels:
        findings.append(
            Finding("note", "The thread brings in its characters, so no level was used.")
        )
    unvouched = (
        *provisos.unsigned(new),
        *provisos.unknown(replay, memory),
        *provisos.unfit(findings),
    )
    standing = tuple(replay.table.panels())
    report = Report(
        tuple(findings), len(posts), replay.checked, table.game.name, 0, standing, unvouched
    )
    return Checked(report, replay.moves, memory)


def _opener(posts: Sequence[Post], table: Table) -> list[str]:
    """Whoever names the game, or else first gives a line that only a GM can."""
    openings = (
        "game ",
        *(f"{c.verb} " for c in table.game.commands if c.by == "gm" and not c.looks),
    )
    for opening in ("game ", openings):
        for post in posts:
            if post.author and any(
                f"{key(unwrapped(b.text[:50], 0))} ".startswith(opening) for b in post.brackets
            ):
                return [post.author]
    return []


def _audit_notation(posts: Sequence[Post], options: Options) -> Report:
    """A log that was written with no knowledge of the language."""
    texts = dict.fromkeys(bracket.text for post in posts for bracket in post.brackets)
    for table in () if options.levels else (Table(game.name) for game in _games(options)):
        strangers = (near_misses.stranger(text, table) for text in islice(texts, 100))
        if name := next(filter(None, strangers), None):
            return Report((gaps.opening(name),), len(posts))
    game = next((g for g in _games(options) if any(map(g.auditing().notation, texts))), None)
    notation = {text for text in texts if game and game.auditing().notation(text)}
    findings = [
        p.placing(Finding("ignored", "Not checked.", text=b.text[:200]), b.row)
        for p in posts
        for b in p.brackets
        if b.whole and b.text not in notation
    ]
    if game is None:
        return Report((*findings, Finding("note", _NO_LINES)), len(posts))
    levels = _levels(posts, options)
    noted = [
        Noted(p.number, p.author, p.prose, tuple(b.text for b in p.brackets if b.text in notation))
        for p in posts
    ]
    found = game.auditing().audit(noted, levels, opened(game, options).state.rules)
    by_number = {post.number: post for post in posts}
    findings += (by_number[f.post].placing(f) if f.post else f for f in found)
    findings.sort(key=lambda finding: (not finding.post, finding.post))
    findings += provisos.absent(posts, options.authors)
    checked = sum(len(post.notations) for post in noted if post.author in levels)
    unvouched = (*provisos.unsigned(posts), *provisos.unfit(findings))
    return Report(tuple(findings), len(posts), checked, game.name, unvouched=unvouched)


def _levels(posts: Sequence[Post], options: Options) -> Mapping[str, Fraction]:
    """By the authors' names as the posts spell them."""
    given = {}
    for name, text in options.levels:
        try:
            amount = read_amount(text)
        except Refusal as refusal:
            raise refusal.about(name) from None
        if amount.share or amount.value < 1:
            raise Unreadable(LANGUAGE, "{}: {} is not a level.", name, text).hint(
                "Give a figure of 1 or more."
            )
        given[key(name)] = amount.value
    return {
        post.author: level
        for post in posts
        if (level := given.get(key(post.author)) or given.get(key(post.nickname)))
    }
