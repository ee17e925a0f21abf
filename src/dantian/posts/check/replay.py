"""Refereeing a thread's lines in order, and noting all that is amiss."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dantian.core.audit_hooks import Fault, Finding
from dantian.core.command import Command
from dantian.core.names import EVERYONE, key
from dantian.core.refusal import Illegal, Mismatch, NotPermitted, Refusal
from dantian.core.rules import SECRETS
from dantian.core.sentences import counted
from dantian.core.state import Sheet
from dantian.language.lines import Line
from dantian.posts.check import near_misses, recovery, totals
from dantian.posts.check.authors import Authors, speaker
from dantian.posts.check.claims import Claim
from dantian.posts.check.doubts import Doubts, marked, mentioned
from dantian.posts.check.posted_lines import AUDIT, Move, ThreadDice
from dantian.posts.check.recovery import Way
from dantian.posts.check.taking_back import Past
from dantian.posts.read.post import Post
from dantian.posts.write.evidence import DICE
from dantian.table.commands.cast import Reveal
from dantian.table.commands.house_rules import Preset, SetRule
from dantian.table.commands.values import Expect, Gain, GainFor, Set
from dantian.table.commands.whole_lines import Amend, Game, Undo, Veto
from dantian.table.ruling import Ruling
from dantian.table.table import Table

_OVERRIDES = (Set, Gain, GainFor, SetRule, Preset)
_TOLD_NOTATION = re.compile(r"\[\[ ([^\[\]]++)\]\]")
_NEWCOMER_REACH = 100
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
        self.moves: list[tuple[int, Move]] = []
        """All that changed the table, each with the number of its post."""
        self.checked = 0
        self.authors = authors
        self._memory = memory
        self._past = Past(table)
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
        table, memory, own = self.table, self._memory, self._own(claim)
        if not self._by_the_gm(claim) and not memory.allow_secret(own, names, table):
            self._report(Finding("not permitted", _NO_SECRET, rule=SECRETS.id))
            return
        self._report(Finding("unverified", "A line with hidden figures was left out here."))
        self._secret_post = claim.post
        if not names and not self._by_the_gm(claim):
            memory.doubt((sheet.id for sheet in own), table)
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
        self.checked += not isinstance(line.commands[0], Game)
        if claim.whole:
            self._say(move, line)
        else:
            slip = Finding("near miss", "A line needs [[ before it and ]] after it.")
            self._go_on(slip, line, [recovery.standing(move), recovery.LEFT_OUT])

    def _own(self, claim: Claim) -> list[Sheet]:
        return self.authors.characters_of(claim.post.author, self.table.state)

    def _move(self, claim: Claim) -> tuple[Move, Line]:
        """The line from its author's seat. An author with one character may leave out the name."""
        author, text = claim.post.author, claim.text
        own = [] if text.istitle() and ":" not in text else self._own(claim)
        name = own[0].name if len(own) == 1 else None
        line = self.table.read(text, speaker=name)
        seat = self.authors.hearing(author, line, self.table.state).seat(author)
        return Move(str(line) if name and line.speaker == name else text, seat, claim.faces), line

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
        elif near_misses.was_meant(claim.text, self.table):
            self._report(slip)
            self._past.note(claim, None, (), slipped=True)
        elif claim.whole:
            self._report(Finding("ignored", "Not a command."))

    def _by_the_gm(self, claim: Claim) -> bool:
        return self.authors.is_gm(claim.post.author)

    def _reveals_a_stranger(self, claim: Claim) -> bool:
        """A hidden character leaves no trace in a thread until the GM shows them."""
        verb, _, rest = claim.text.partition(" ")
        return self._by_the_gm(claim) and verb == Reveal.verb and rest[:1].isupper()

    def _say(self, move: Move, line: Line) -> None:
        if all(isinstance(command, Expect) for command in line.commands):
            self._check_totals(line.commands)
        elif not isinstance(command := line.commands[0], Undo | Veto | Amend):
            self._play([move], line)
        elif (moves := self._past.meant(self._claims[self._at], move, command)) is not None:
            self._play(moves, line)
        else:
            self._report(Finding("illegal", "The line that it means is not in the thread."))

    def _play(self, moves: Sequence[Move], line: Line) -> None:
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

    def _following(self) -> Iterator[Move]:
        """The next lines, up to one that takes something back."""
        later = self._claims[self._at + 1 : self._at + 1 + 4 * recovery.HORIZON]
        for claim in [c for c in later if c.kind == "line"][: recovery.HORIZON]:
            if claim.takes_back:
                return
            try:
                yield self._move(claim)[0]
            except Refusal:  # it may read once someone has joined
                yield Move(claim.text, self.authors.seat(claim.post.author), claim.faces)

    def _commit(self, moves: Sequence[Move], line: Line, *, slipped: bool) -> None:
        claim, logged = self._claims[self._at], list[Move]()
        for move in moves:
            ruling, dice = move.on(self.table)
            if ruling.number is not None:
                logged.append(move._replace(faces=tuple(dice.used)))
            if move.seat != AUDIT:
                if ruling.number is not None:
                    self._memory.follow(self.table)
                    self._hear(claim.post.author, line)
                self._remark(line, ruling)
                self._check_dice(move, dice)
        self.moves += ((claim.post.number, move) for move in logged)
        if not all(command.looks for command in line.commands):
            self._past.note(claim, line, logged, slipped)

    def _hear(self, author: str, line: Line) -> None:
        self.authors = self.authors.hearing(author, line, self.table.state)
        sheet = speaker(line, self.table.state) if author in self.authors.gms else None
        if sheet and not self.authors.is_gm(player := self.authors.player_of(sheet) or ""):
            self._report(Finding("note", f"The GM speaks for {sheet.name}, whom {player} plays."))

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
            (record,) = self.table.records(after=self.table.version - 1)
            self._memory.doubt(record.involves, self.table)
        elif len(move.faces) > len(dice.used):
            message = f"The line rolls {needed}, and the post gives {given}."
            self._report(Finding("wrong total", message, given, needed))

    def _is_excused(self, finding: Finding, claim: Claim, *, stood: bool) -> bool:
        """Whether what the thread left out could explain a slip. If so, the doubt spreads."""
        memory, table = self._memory, self.table
        if not memory.blind or finding.kind not in _RELY_ON_THE_STATE:
            return False
        own = self._own(claim)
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
        self.findings.append(claim.post.placing(finding._replace(text=claim.text[:200]), claim.row))


def _overrides(command: Command) -> bool:
    adjusted = getattr(command, "bonus", 0) or getattr(command, "penalty", 0)
    return isinstance(command, _OVERRIDES) or bool(adjusted)


def _notations(text: str) -> set[str]:
    return {found.strip() for found in _TOLD_NOTATION.findall(text)}


def _finding(kind: Fault, refusal: Refusal) -> Finding:
    return Finding(kind, f"{refusal.reason} {refusal.way_out}".strip(), rule=refusal.rule)
