"""Which line an undo, a veto or an amend means. A thread need not number as the log does.

A thread may hold one bout of several, or lack the secret lines. And where the audit goes on from a
slip, it may add lines of its own, or leave the line out.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from dantian.core.names import key
from dantian.core.refusal import Refusal
from dantian.core.seats import GM, Seat
from dantian.language.forms import written
from dantian.language.lines import Line
from dantian.posts.check.claims import Claim
from dantian.posts.check.posted_lines import AUDIT, Posted
from dantian.table.commands.whole_lines import Amend, Answer, Edit, Undo, Veto
from dantian.table.table import Table

_REACH = 200


class Said(NamedTuple):
    """A line of the thread, and what became of it in the log."""

    text: str
    numbers: Sequence[int]
    number: int = 0
    """That of the line itself, or 0 if it was left out."""
    author: str = ""
    line: Line | None = None
    slipped: bool = False


class Past:
    """The lines so far, beginning with the last ones of a campaign that the thread goes on from."""

    def __init__(self, table: Table) -> None:
        self._table = table
        recent = table.records(GM, after=max(table.version - _REACH, 0))
        self._said = [Said(text, [r.number], r.number) for r in recent for text in r.lines]
        self._standing: list[Said] = []
        self._added: list[int] = []

    def note(self, claim: Claim, line: Line | None, moves: Sequence[Posted], slipped: bool) -> None:
        """`moves` have just been logged for a line, which is None if it did not read."""
        numbers = range(self._table.version - len(moves) + 1, self._table.version + 1)
        added = [n for n, move in zip(numbers, moves, strict=True) if move.seat == AUDIT]
        number = next((n for n in numbers if n not in added), 0)
        said = Said(claim.text, numbers, number, claim.post.author, line, slipped)
        self._said.append(said)
        self._added += added
        if line and isinstance(line.commands[0], Undo):
            del self._standing[len(self._standing) - (not slipped or bool(moves)) :]
        elif not (line and all(command.talks for command in line.commands)):
            self._standing.append(said)

    def note_prose(self) -> None:
        """A post with no line has just been logged. The thread's own numbers do not count it."""
        self._added.append(self._table.version)

    def meant(
        self, claim: Claim, move: Posted, command: Undo | Veto | Amend
    ) -> list[Posted] | None:
        """What to play for it. None if the thread lacks the line that it means."""
        last = self._standing[-1] if self._standing else None
        named = command.character if isinstance(command, Veto) else None
        if claim.back:
            target = next(islice(self._alike(claim.meaning), claim.back - 1, None), None)
            if target is None:
                return None
        elif not isinstance(command, Undo) and command.line:
            return [_at(move, command, self._renumbered(command.line))]
        elif last and last.slipped and (not named or (last.line and last.line.speaker == named)):
            target = last
        else:
            return [move]
        is_theirs = move.seat.role == "gm" or move.seat.name == target.author
        if isinstance(command, Amend):
            return [_at(move, command, target.number)] if target.number else None
        if target.slipped and is_theirs and (target is last or not target.number):
            return [Posted(Undo.verb, Seat("gm", move.seat.name))] * len(target.numbers)
        if isinstance(command, Veto):
            return [_at(move, command, target.number)]
        with suppress(Refusal):  # at the table, a player's undo may pass over another bout's lines
            if target.number not in self._table.preview(Undo.verb, move.seat).undoes:
                return [_at(move, Veto(), target.number)]
        return [move]

    def renumbered(self, move: Posted, command: Answer | Edit) -> Posted:
        if not command.line:
            return move
        return move._replace(line=written(command.but(line=self._renumbered(command.line))))

    def _alike(self, text: str) -> Iterator[Said]:
        """The lines that read so, latest first. Failing that, those typed in other words."""
        yield from (said for said in reversed(self._said) if key(text) in ("", key(said.text)))
        with suppress(Refusal):
            meant = self._table.read(text)[:2]
            others = (said for said in self._said[:-_REACH:-1] if key(said.text) != key(text))
            yield from (said for said in others if said.line and said.line[:2] == meant)

    def _renumbered(self, number: int) -> int:
        for added in self._added:
            number += added <= number
        return number


def _at(move: Posted, command: Veto | Amend, number: int) -> Posted:
    aimed = command.but(character=None) if isinstance(command, Veto) else command
    return move._replace(line=written(aimed.but(line=number)))
