"""Refereeing a thread's lines in order, and noting all that is amiss."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from dantian.core.audit_hooks import Fault, Finding
from dantian.core.command import Command
from dantian.core.names import EVERYONE, key
from dantian.core.refusal import Illegal, Mismatch, Refusal
from dantian.core.sentences import counted
from dantian.language.lines import Line
from dantian.posts.check import near_misses, recovery, totals
from dantian.posts.check.authors import Authors
from dantian.posts.check.claims import Claim
from dantian.posts.check.doubts import Doubts, marked, mentioned
from dantian.posts.check.posted_lines import Move, ThreadDice
from dantian.posts.check.recovery import Way
from dantian.posts.read.post import Post
from dantian.posts.write.evidence import DICE
from dantian.table.commands.cast import Reveal
from dantian.table.commands.house_rules import Preset, SetRule
from dantian.table.commands.values import Expect, Gain, GainFor, Set
from dantian.table.commands.whole_lines import Game, Undo, Veto
from dantian.table.log.undo import UNDO
from dantian.table.ruling import Ruling
from dantian.table.table import Table

_OVERRIDES = (Set, Gain, GainFor, SetRule, Preset)
_TAKING_BACK = re.compile(r"(?:^|: )(?:undo|veto)\b", re.IGNORECASE)
_TOLD_NOTATION = re.compile(r"\[\[ ([^\[\]]++)\]\]")
_NEWCOMER_REACH = 100
_RELY_ON_THE_STATE = ("illegal", "wrong total", "near miss", "no dice")


@dataclass
class Memory(Doubts):
    """What one page of a thread hands on to the next, beside the table."""

    gms: list[str] = field(default_factory=list)
    claims: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)


class _Played(NamedTuple):
    """A line of the thread, as an `undo` finds it."""

    author: str
    speaker: str | None
    entries: int
    slipped: bool
    rolled: bool


class Replay:
    def __init__(self, table: Table, authors: Authors, memory: Memory) -> None:
        self.table = table
        self.findings: list[Finding] = []
        self.moves: list[tuple[int, Move]] = []
        """All that changed the table, each with the number of its post."""
        self.checked = 0
        self._authors = authors
        self._memory = memory
        self._played: list[_Played] = []
        self._notations = _notations("\n".join(map(str, table.panels())))
        self._claims: Sequence[Claim] = ()
        self._at = 0
        self._secret_post: Post | None = None

    def run(self, claims: Sequence[Claim]) -> None:
        self._claims = claims
        for _, group in groupby(range(len(claims)), lambda at: claims[at].post.number):
            # Prose may name an attack before the line that throws it.
            for self._at in sorted(group, key=lambda at: claims[at].kind == "notation"):
                self._consider(claims[self._at])

    def _consider(self, claim: Claim) -> None:
        if claim.kind == "notation":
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
        author, table, memory = claim.post.author, self.table, self._memory
        if objection := self._authors.objection_to_secret(author, names, table, memory):
            self._report(objection)
            return
        self._report(Finding("unverified", "A line with hidden figures was left out here."))
        self._secret_post = claim.post
        if not names and not self._by_the_gm(claim):
            memory.doubt((sheet.id for sheet in self._authors.characters_of(author, table)), table)
            return
        ids = {key(sheet.name): sheet.id for sheet in table.state.cast.values()}
        memory.doubt(
            [ids[key(name)] for name in names if key(name) in ids] if names else None, table
        )
        memory.miss(name for name in names if key(name) not in ids)

    def _miss_newcomer(self, claim: Claim) -> None:
        """If play goes on with someone whose `join` failed, the table cannot follow it."""
        name = near_misses.newcomer(claim.text, self.table)
        if name is None or not self.findings or self.findings[-1].kind == "ignored":
            return
        later = self._claims[self._at + 1 : self._at + 1 + _NEWCOMER_REACH]
        theirs = next((c.text for c in later if key(c.text).startswith(f"{key(name)}:")), None)
        if theirs and near_misses.newcomer(theirs, self.table) is None:
            self._memory.miss([name])
            if self.findings[-1].kind != "unverified":  # only a fault may cost everyone's figures
                self._memory.doubt(None, self.table)

    def _read(self, claim: Claim) -> None:
        try:
            move, line = self._move(claim)
        except Refusal as refusal:
            self._unreadable(claim, refusal)
            return
        if not near_misses.matters(line):
            self._report(Finding("ignored", "It changes nothing and claims nothing."))
            return
        if claim.back and isinstance(veto := line.commands[0], Veto):
            if self._memory.blind and self._by_the_gm(claim):  # it counts lines that we lack
                self._memory.doubt(None, self.table)
            number = max(1, self.table.version + 1 - claim.back)
            line = line._replace(commands=(veto.but(character=None, line=number),))
            move = move._replace(line=str(line))
        self.checked += not isinstance(line.commands[0], Game)
        if claim.whole:
            self._say(move, line)
        else:
            slip = Finding("near miss", "A line needs [[ before it and ]] after it.")
            self._go_on(slip, line, iter([recovery.standing(move), recovery.LEFT_OUT]))

    def _move(self, claim: Claim) -> tuple[Move, Line]:
        """An author with one character may leave out the name."""
        author, text = claim.post.author, claim.text
        own = self._authors.characters_of(author, self.table) if author and ":" not in text else []
        if len(own) != 1 or text.istitle():
            return Move(text, author, claim.faces), self.table.read(text)
        line = self.table.read(text, speaker=own[0].name)
        return Move(str(line) if line.speaker else text, author, claim.faces), line

    def _unreadable(self, claim: Claim, refusal: Refusal) -> None:
        if self._reveals_a_stranger(claim):
            self._miss_secret(claim, [])
            return
        slip, text = _finding("near miss", refusal), near_misses.mended(claim.text, self.table)
        if text is not None:
            move = Move(text, claim.post.author, claim.faces)
            line = self.table.read(text)
            slip = slip._replace(message=f'{refusal.reason} Did you mean "{text}"?')
            mended = Way((move,), "The audit reads it that way.")
            self._go_on(slip, line, iter([mended, recovery.LEFT_OUT]))
            if not self._authors.objection(move.author, line, self.table):
                self._authors.heard(move.author, line, self.table)
        elif near_misses.was_meant(claim.text, self.table):
            self._report(slip)
        elif claim.whole:
            self._report(Finding("ignored", "Not a command."))

    def _by_the_gm(self, claim: Claim) -> bool:
        """Where a file names no authors, any post may be the GM's."""
        return not claim.post.author or claim.post.author in self._authors.gms

    def _reveals_a_stranger(self, claim: Claim) -> bool:
        """A hidden character leaves no trace in a thread until the GM shows them."""
        verb, _, rest = claim.text.partition(" ")
        return self._by_the_gm(claim) and verb == Reveal.verb and rest[:1].isupper()

    def _say(self, move: Move, line: Line) -> None:
        objection = self._authors.objection(move.author, line, self.table)
        objection = objection or self._objection_to_undo(move.author, line)
        if objection and objection.kind == "not permitted":
            self._go_on(objection, line, iter([recovery.LEFT_OUT, recovery.standing(move)]))
            return
        if objection:
            self._report(objection)
        if all(isinstance(command, Expect) for command in line.commands):
            self._check_totals(line.commands)
        elif not self._takes_back_a_slip(move, line):
            self._play(move, line)
            self._authors.heard(move.author, line, self.table)

    def _play(self, move: Move, line: Line) -> None:
        try:
            self._commit((move,), line, slipped=False)
        except Mismatch as mismatch:
            if len(line.commands) == 1:
                self._report(_finding("wrong total", mismatch))
                return
            for command in line.commands:
                alone = line._replace(commands=(command,))
                self._say(move._replace(line=str(alone)), alone)
        except Refusal as refusal:
            slip = _finding("illegal" if isinstance(refusal, Illegal) else "near miss", refusal)
            self._go_on(slip, line, recovery.ways_on(self.table, line, move, refusal))

    def _check_totals(self, commands: Sequence[Command]) -> None:
        for expect in commands:
            assert isinstance(expect, Expect)
            for finding in totals.check(expect, self.table, self._memory.errors):
                self._report(finding)

    def _go_on(self, slip: Finding, line: Line, ways: Iterator[Way]) -> None:
        way = recovery.best(self.table, ways, list(self._following()))
        self._report(slip._replace(message=f"{slip.message} {way.told}"), stood=way.stands)
        for refusal in way.also_broken:
            self._report(_finding("illegal", refusal), stood=way.stands)
        if way.moves or not _takes_back(line):
            self._commit(way.moves, line, slipped=True)

    def _following(self) -> Iterator[Move]:
        """The next lines, up to one that takes something back."""
        later = self._claims[self._at + 1 : self._at + 1 + 4 * recovery.HORIZON]
        for claim in [c for c in later if c.kind == "line"][: recovery.HORIZON]:
            if _TAKING_BACK.search(claim.text):
                return
            try:
                yield self._move(claim)[0]
            except Refusal:  # it may read once someone has joined
                yield Move(claim.text, claim.post.author, claim.faces)

    def _commit(self, moves: Sequence[Move], line: Line, *, slipped: bool) -> None:
        before, rolled = self.table.version, False
        for move in moves:
            ruling, dice = move.on(self.table)
            rolled = rolled or bool(dice.used)
            if ruling.number is not None:
                post = self._claims[self._at].post
                self.moves.append((post.number, move._replace(faces=tuple(dice.used))))
            if move.author != recovery.AUDIT:
                if ruling.number is not None:
                    self._memory.follow(self.table)
                self._remark(line, ruling)
                self._check_dice(move, dice)
        entries = self.table.version - before
        if isinstance(line.commands[0], Undo):
            del self._played[-1:]
        elif entries or (slipped and not all(command.looks for command in line.commands)):
            author = self._claims[self._at].post.author
            self._played.append(_Played(author, line.speaker, entries, slipped, rolled))

    def _objection_to_undo(self, author: str, line: Line) -> Finding | None:
        if not author or author in self._authors.gms or not isinstance(line.commands[0], Undo):
            return None
        last = self._played[-1] if self._played else None
        if last is None or (last.author == author and not last.rolled):
            return None
        message = "A player can undo only their own latest line, if it rolled no dice."
        return Finding("not permitted", message, rule=UNDO.id)

    def _takes_back_a_slip(self, move: Move, line: Line) -> bool:
        """What the audit made of a slip may be any number of entries, and they all go."""
        last = self._played[-1] if self._played else None
        if last is None or not last.slipped or not _takes_back(line):
            return False
        veto = line.commands[0]
        if isinstance(veto, Veto) and (veto.line or veto.character not in (None, last.speaker)):
            return False
        self._commit([move._replace(line=Undo.verb)] * last.entries, _UNDO, slipped=False)
        return True

    def _remark(self, line: Line, ruling: Ruling) -> None:
        """Lists what a referee would want to see, though it breaks no rule."""
        self._notations |= _notations(" ".join(p.text for p in ruling.paragraphs))
        flags = [paragraph for paragraph in ruling.paragraphs if paragraph.tone == "flag"]
        if any(map(_overrides, line.commands)):
            told = " ".join(paragraph.text for paragraph in flags or ruling.paragraphs)
            self._report(Finding("override", told))
        else:
            for flag in flags:
                self._report(Finding("note", flag.text, rule=flag.rules[0]))

    def _check_dice(self, move: Move, dice: ThreadDice) -> None:
        given, needed = (counted(len(faces), "die", "dice") for faces in (move.faces, dice.used))
        if dice.made_up:
            message = (
                f"The line rolls {needed}, and the post does not give them. Enter real dice in "
                f"the line, or follow it with what the referee rolled: [[ {DICE} 7 3 10 ]]"
            )
            self._report(Finding("no dice", message, given, needed))
            self._memory.doubt(self.table.history.entry(self.table.version).involves(), self.table)
        elif len(move.faces) > len(dice.used):
            message = f"The line rolls {needed}, and the post gives {given}."
            self._report(Finding("wrong total", message, given, needed))

    def _is_excused(self, finding: Finding, claim: Claim, *, stood: bool) -> bool:
        """Whether what the thread left out could explain a slip. If so, the doubt spreads."""
        memory, table = self._memory, self.table
        if not memory.blind or finding.kind not in _RELY_ON_THE_STATE:
            return False
        own = self._authors.characters_of(claim.post.author, table) if claim.post.author else []
        text = claim.text if ":" in claim.text or len(own) != 1 else f"{own[0].name}: {claim.text}"
        if self._by_the_gm(claim) and (":" not in text or key(text).startswith(f"{EVERYONE}:")):
            memory.doubt(None, table)
        elif memory.concern(text, table) or not (named := mentioned(text, table)):
            memory.doubt((sheet.id for sheet in mentioned(text, table)), table)
        elif finding.rule not in table.game.auditing().timing:
            return False
        elif not stood:
            memory.doubt((sheet.id for sheet in named), table)
        return True

    def _report(self, finding: Finding, *, stood: bool = False) -> None:
        claim = self._claims[self._at]
        if self._is_excused(finding, claim, stood=stood):
            finding = finding._replace(kind="unverified")
        self.findings.append(
            finding._replace(
                text=claim.text[:200],
                post=claim.post.number,
                author=claim.post.author,
                row=claim.row,
            )
        )


_UNDO = Line(None, (Undo(),))


def _takes_back(line: Line) -> bool:
    return isinstance(line.commands[0], Undo | Veto)


def _overrides(command: Command) -> bool:
    adjusted = getattr(command, "bonus", 0) or getattr(command, "penalty", 0)
    return isinstance(command, _OVERRIDES) or bool(adjusted)


def _notations(text: str) -> set[str]:
    return {found.strip() for found in _TOLD_NOTATION.findall(text)}


def _finding(kind: Fault, refusal: Refusal) -> Finding:
    return Finding(kind, f"{refusal.reason} {refusal.way_out}".strip(), rule=refusal.rule)
