"""Playing a thread's lines on a fork of a table, with the dice that the thread gives."""

from typing import NamedTuple

from dantian.core.dice import RandomDice
from dantian.core.seats import Seat
from dantian.table.ruling import Ruling
from dantian.table.table import Table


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


class Move(NamedTuple):
    """A line as it is played. Who may say it was settled before, so every seat is a GM's."""

    line: str
    author: str = ""
    faces: tuple[int, ...] = ()

    @property
    def seat(self) -> Seat:
        return Seat("gm", self.author)

    def on(self, table: Table) -> tuple[Ruling, ThreadDice]:
        dice = ThreadDice(self.faces)
        return table.play(self.line, self.seat, dice=dice), dice


def fork(table: Table) -> Table:
    """A table that goes on from this one, and leaves it as it is."""
    return table.fork()
