"""Playing a thread's lines with the dice that the thread gives."""

from typing import NamedTuple

from dantian.core.dice import RandomDice
from dantian.core.seats import GM, Seat
from dantian.table.record import Record
from dantian.table.ruling import Ruling
from dantian.table.table import Table

AUDIT = Seat("gm", "the audit")
"""The seat of the lines that the audit adds."""


class ThreadDice:
    """The faces that a thread gives, in order. If they run out or cannot be, it makes some up."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = faces
        self.used: list[int] = []
        self.made_up = False

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        faces = self._faces[len(self.used) : len(self.used) + count]
        if len(faces) < count or not all(1 <= face <= sides for face in faces):
            faces, self.made_up = RandomDice(f"thread {len(self.used)}").roll(count, sides), True
        self.used.extend(faces)
        return faces


class Posted(NamedTuple):
    """A line as it is played at the audit's table."""

    line: str
    seat: Seat
    faces: tuple[int, ...] = ()
    speaker: str | None = None
    """Who says it, if it gives no name."""
    narration: str = ""

    def on(self, table: Table) -> tuple[Ruling, ThreadDice]:
        dice = ThreadDice(self.faces)
        return table.play(
            self.line, self.seat, speaker=self.speaker, narration=self.narration, dice=dice
        ), dice


def last_record(table: Table) -> Record:
    return next(table.records(GM, after=table.version - 1))
