"""Refereeing a thread's lines in order, and noting all that is amiss."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from dantian.core.audit_hooks import Fault, Finding
from dantian.core.command import Command
from dantian.core.names import key
from dantian.core.refusal import Illegal, Mismatch, NotPermitted, Refusal
from dantian.core.rules import SECRETS
from dantian.core.seats import GM
from dantian.core.state import Sheet
from dantian.language.lines import Line
from dantian.posts.check import gaps, near_misses, recovery, remarks, totals
from dantian.posts.check.authors import Authors, speaker
from dantian.posts.check.claims import Claim, claims_of
from dantian.posts.check.doubts import Doubts, marked
from dantian.posts.check.figures import Figures
from dantian.posts.check.own_words import own_words
from dantian.posts.check.posted_lines import AUDIT, Posted, last_record
from dantian.posts.check.recovery import Way
from dantian.posts.check.taking_back import Past
from dantian.posts.read import numbered
from dantian.posts.read.post import Post
from dantian.table.commands.cast import Reveal
from dantian.table.commands.talk import OutOfCharacter
from dantian.table.commands.values import Expect
from dantian.table.commands.whole_lines import Amend, Answer, Edit, Game, Undo, Veto
from dantian.table.ruling import Ruling
from dantian.table.table import Table

_TOLD_NOTATION = re.compile(r"\[\[ ([^\[\]]++)\]\]")
_NEWCOMER_REACH = 200
_NO_SECRET = (
    "So far nobody in this line has a secret, and its author has no way to hide figures. "
    "Post the line itself, or have the GM post its block. The audit goes on without it."
)
_RELY_ON_THE_STATE = ("illegal", "wrong total", "near miss", "no dice")


@dataclass
class Memory(Doubts):
    """What one page of a thread hands on to the next, beside the table."""

    gms: list[str] = field(default_factory=list)
    claims: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)


class Replay:
    def __init__(self, table: Table, authors: Authors, memory: Memory) -> None:
        self.table = table
        self.findings: list[Finding] = []
        self.moves: list[Posted] = []
        """All that was logged."""
        self._rulings: list[Ruling] = []
        self._places: dict[int, int] = {}
        """Of this post's own among the `moves`, by where they stand in its text."""
        self.checked = 0
        self.missing: Finding | None = None
        self.authors = authors
        self._memory = memory
        self._past = Past(table)
        self._notations = _notations("\n".join(map(str, table.panels())))
        self._figures = Figures(table, memory, memory.errors.values())
        self._is_opened = table.version > 1
        self._claims: list[Claim] = []
        self._at = 0
        self._secret_post: Post | None = None

    def run(self, posts: Sequence[Post], *, with_story: bool) -> None:
        """Stops once the opening proves to be `missing`. Only a campaign wants the story."""
        starts = [0]
        for post in posts:
            self._claims += claims_of(post, self.table.game)
            starts.append(len(self._claims))
        author = ""
        for post, (start, end) in zip(posts, pairwise(starts), strict=True):
            kinds = [claim.kind for claim in self._claims[start:end]]
            if not author or author != post.author or "line" in kinds or "secret" in kinds:
                self._figures.forget()  # on IRC, a block goes on through its author's next messages
            self._rulings, self._places = [], {}
            # Prose may name an attack before the line that throws it.
            for self._at in sorted(range(start, end), key=lambda i: kinds[i - start] == "notation"):
                self._consider(self._claims[self._at])
                if self.missing:
                    return
            self.findings += map(post.placing, self._figures.compare())
            author = post.author
            if with_story:
                self._keep_story(post)

    def _keep_story(self, post: Post) -> None:
        """Words narrate the next line that begins a row, or the last. Alone, they are a post."""
        places = list(self._places)
        places[1:] = [at for at in places[1:] if post.text[at - 1] == "\n"]
        told = own_words(post, self._rulings, places[:-1])
        for at, words in zip(places, told.stretches, strict=False):
            move = self._places[at]
            self.moves[move] = self.moves[move]._replace(narration=words)
        if not (places or post.author or self._is_opened):  # it may be the page's own heading
            return
        seat, cast = self.authors.seat(post.author), self.table.state.on_stage()
        if not places and told.stretches[0]:
            own = self.authors.characters_of(seat.name, self.table.state) * (seat.role != "gm")
            own = [s for s in cast if numbered.is_of(post, s.name) and seat.plays(s)] or own
            line = "" if own or seat.role == "gm" else OutOfCharacter.verb
            name = own[0].name if own else None
            self._tell(Posted(line, seat, speaker=name, narration=told.stretches[0]))
        if told.table_talk:
            self._tell(Posted(OutOfCharacter.verb, seat, narration=told.table_talk))

    def _tell(self, prose: Posted) -> None:
        prose.on(self.table)
        self.moves.append(prose)
        self._past.note_prose()

    def _consider(self, claim: Claim) -> None:
        if claim.kind == "prose":
            self.findings += map(claim.post.placing, self._figures.read(claim.text))
        elif claim.kind == "notation":
            known = self.table.game.auditing().notation(claim.text) in self._notations
            if not known and self._secret_post is not claim.post:
                self._report(Finding("unverified", "No line so far gives these figures."))
        elif claim.kind == "secret":
            self._miss_secret(claim, marked(claim.text) or [])
        elif claim.kind == "stray":
            self._report(Finding("ignored", "It follows no line."))
        elif near_misses.is_aside(claim.text, self.table):
            self._report(Finding("ignored", "An aside."))
        else:
            self._read(claim)
            self._miss_newcomer(claim)

    def _miss_secret(self, claim: Claim, names: Sequence[str]) -> None:
        own = None if self._by_the_gm(claim) else self._own(claim)
        self._figures.ruled(None)
        if own is None or self._memory.allow_secret(own, names, self.table):
            self._report(Finding("unverified", "A line with hidden figures was left out here."))
            self._memory.miss_secret(own, names, self.table)
            self._secret_post = claim.post
        else:
            self._report(Finding("not permitted", _NO_SECRET, rule=SECRETS.id))

    def _miss_newcomer(self, claim: Claim) -> None:
        """If play goes on with someone whose `join` failed, the table cannot follow it."""
        name = near_misses.newcomer(claim.text, self.table)
        if name is None or not self.findings or self.findings[-1].kind == "ignored":
            return
        later = self._claims[self._at + 1 : self._at + 1 + _NEWCOMER_REACH]
        theirs = next(
            (c.text for c in later if c.kind == "line" and key(c.text).startswith(f"{key(name)}:")),
            None,
        )
        if theirs and near_misses.newcomer(theirs, self.table) is None:
            self._memory.miss([name])
            if self.findings[-1].kind != "unverified":  # only a fault may cost everyone's figures
                self._memory.doubt(None, self.table)

    def _miss_hidden_copies(self, last: str) -> None:
        """If the newcomers bear other numbers here, the audit cannot tell which is which."""
        before = last_record(self.table).before.state.cast
        names = [sheet.name for id_, sheet in self.table.state.cast.items() if id_ not in before]
        if last not in names[-1:]:
            self._report(Finding("unverified", "Someone hidden has changed the numbering here."))
            self._memory.miss_secret(None, [*names, last], self.table)

    def _read(self, claim: Claim) -> None:
        try:
            move, line = self._move(claim)
        except Refusal as refusal:
            self._unreadable(claim, refusal)
            return
        if not near_misses.matters(line) or near_misses.is_chatter(line, move.seat):
            self._report(Finding("ignored", "It changes nothing and claims nothing."))
            return
        names_the_game = isinstance(line.commands[0], Game)
        self.checked += not names_the_game
        self._is_opened |= names_the_game
        if claim.whole:
            self._say(move, line)
        else:
            slip = Finding("near miss", "A line needs [[ before it and ]] after it.")
            self._go_on(slip, line, [recovery.standing(move), recovery.LEFT_OUT])

    def _own(self, claim: Claim) -> list[Sheet]:
        author = claim.post.author
        return self.authors.characters_of(author, self.table.state) if author else []

    def _move(self, claim: Claim) -> tuple[Posted, Line]:
        """The line from its author's seat. An author with one character may leave out the name."""
        author, text = claim.post.author, claim.text
        is_title = text.istitle() and ":" not in text  # of a wiki page, unless a GM could say it
        own = [] if is_title else self._own(claim)
        name = own[0].name if len(own) == 1 else None
        line = self.table.read(text, GM if is_title else self.authors.seat(author), speaker=name)
        seat = self.authors.hearing(author, line, self.table.state).seat(author)
        return Posted(text, seat, claim.faces, name), line

    def _unreadable(self, claim: Claim, refusal: Refusal) -> None:
        if self._reveals_a_stranger(claim):
            self._miss_secret(claim, [])
            return
        slip, text = _finding("near miss", refusal), near_misses.mended(claim.text, self.table)
        if text is not None:
            move, line = self._move(claim._replace(text=text))
            slip = slip._replace(message=f'{refusal.reason} Did you mean "{text}"?')
            mended = Way((move,), "The audit reads it that way.")
            self._go_on(slip, line, [mended, recovery.LEFT_OUT])
        elif self._may_lack_its_opening() and (
            name := near_misses.stranger(claim.text, self.table)
        ):
            self.missing = gaps.opening(name)
        elif near_misses.was_meant(claim.text, self.table):
            self._report(slip)
            self._past.note(claim, None, (), slipped=True)
            self._figures.ruled(None)
        elif claim.whole:
            self._report(Finding("ignored", "Not a command."))

    def _may_lack_its_opening(self) -> bool:
        return not self._memory.blind and not (self._is_opened and self.table.state.cast)

    def _by_the_gm(self, claim: Claim) -> bool:
        return self.authors.is_gm(claim.post.author)

    def _reveals_a_stranger(self, claim: Claim) -> bool:
        """A hidden character leaves no trace in a thread until the GM shows them."""
        verb, _, rest = claim.text.partition(" ")
        return self._by_the_gm(claim) and verb == Reveal.verb and rest[:1].isupper()

    def _say(self, move: Posted, line: Line) -> None:
        if all(isinstance(command, Expect) for command in line.commands):
            self._check_totals(line.commands)
        elif isinstance(command := line.commands[0], Answer | Edit):
            self._play([self._past.renumbered(move, command)], line)
        elif not isinstance(command, Undo | Veto | Amend):
            self._play([move], line)
        elif (moves := self._past.meant(self._claims[self._at], move, command)) is not None:
            self._play(moves, line)
        else:
            self._report(Finding("illegal", "The line that it means is not in the thread."))
            self._figures.ruled(None)

    def _play(self, moves: Sequence[Posted], line: Line) -> None:
        try:
            self._commit(moves, line, slipped=False)
        except Mismatch as mismatch:
            if len(line.commands) == 1:
                self._report(_finding("wrong total", mismatch))
                return
            for command in line.commands:
                alone = line._replace(commands=(command,))
                self._say(moves[0]._replace(line=str(alone)), alone)
        except NotPermitted as refusal:
            ways = [recovery.LEFT_OUT, recovery.standing(moves[0])]
            if self.authors.own:  # its poster's campaign has played it, and the two must agree
                ways.reverse()
            self._go_on(_finding("not permitted", refusal), line, ways)
        except Refusal as refusal:
            slip = _finding("illegal" if isinstance(refusal, Illegal) else "near miss", refusal)
            self._go_on(slip, line, recovery.ways_on(self.table, line, moves[0], refusal))

    def _check_totals(self, commands: Sequence[Command]) -> None:
        for expect in commands:
            assert isinstance(expect, Expect)
            for finding in totals.check(expect, self.table, self._memory.errors):
                self._report(finding)

    def _go_on(self, slip: Finding, line: Line, ways: Iterable[Way]) -> None:
        way = recovery.best(self.table, ways, list(self._following()))
        self._report(slip._replace(message=f"{slip.message} {way.told}"), stood=way.stands)
        for refusal in way.also_broken:
            self._report(_finding("illegal", refusal), stood=way.stands)
        self._commit(way.moves, line, slipped=True)

    def _following(self) -> Iterator[Posted]:
        """The next lines, up to one that takes something back."""
        later = self._claims[self._at + 1 : self._at + 1 + 8 * recovery.HORIZON]
        for claim in [c for c in later if c.kind == "line"][: recovery.HORIZON]:
            if claim.takes_back:
                return
            try:
                yield self._move(claim)[0]
            except Refusal:  # it may read once someone has joined
                yield Posted(claim.text, self.authors.seat(claim.post.author), claim.faces)

    def _commit(self, moves: Sequence[Posted], line: Line, *, slipped: bool) -> None:
        claim, logged = self._claims[self._at], list[Posted]()
        for move in moves:
            ruling, dice = move.on(self.table)
            if ruling.number is not None:
                logged.append(move._replace(faces=tuple(dice.used)))
            if move.seat != AUDIT:
                self._hear(claim.post.author, line, ruling)
                for finding in (*remarks.on_ruling(line, ruling), *remarks.on_dice(move, dice)):
                    self._report(finding)
                if dice.made_up:
                    self._memory.doubt(last_record(self.table).involves, self.table)
        if claim.up_to and logged and self._by_the_gm(claim):
            self._miss_hidden_copies(claim.up_to)
        is_as_posted = len(moves) == 1 and not slipped and not dice.made_up
        self._figures.ruled(ruling if is_as_posted and ruling.number else None)
        for index, move in enumerate(logged, len(self.moves)):
            if move.seat != AUDIT:
                self._places.setdefault(self._claims[self._at].at, index)
        self.moves += logged
        if not all(command.looks for command in line.commands):
            self._past.note(claim, line, logged, slipped)

    def _hear(self, author: str, line: Line, ruling: Ruling) -> None:
        self._rulings.append(ruling)
        self._notations |= _notations(" ".join(p.text for p in ruling.paragraphs))
        if ruling.number is None:
            return
        self._memory.follow(self.table)
        self.authors = self.authors.hearing(author, line, self.table.state)
        sheet = speaker(line, self.table.state) if author in self.authors.gms else None
        if sheet and not self.authors.is_gm(player := self.authors.player_of(sheet) or ""):
            self._report(Finding("note", f"The GM speaks for {sheet.name}, whom {player} plays."))

    def _report(self, finding: Finding, *, stood: bool = False) -> None:
        claim = self._claims[self._at]
        if self._memory.blind and finding.kind in _RELY_ON_THE_STATE:
            own = self._own(claim) if ":" not in claim.text else []
            text = f"{own[0].name}: {claim.text}" if len(own) == 1 else claim.text
            is_gms = self._by_the_gm(claim)
            if self._memory.excuses(text, finding.rule, self.table, is_gms=is_gms, stood=stood):
                finding = finding._replace(kind="unverified")
        self.findings.append(claim.post.placing(finding._replace(text=claim.text[:200]), claim.row))


def _notations(text: str) -> set[str]:
    return {found.strip() for found in _TOLD_NOTATION.findall(text)}


def _finding(kind: Fault, refusal: Refusal) -> Finding:
    return Finding(kind, f"{refusal.reason} {refusal.way_out}".strip(), rule=refusal.rule)
