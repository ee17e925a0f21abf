"""An index of the few entries that bear on others, so that a long log need not be read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Landmark(NamedTuple):
    """What the index holds of one entry."""

    number: int
    undoes: Sequence[int] = ()
    restores: Sequence[int] = ()
    edits: int | None = None
    chapter: str = ""
    proposes: bool = False


class Landmarks:
    """What the landmarks after some line say of the lines after it."""

    def __init__(self, landmarks: Iterable[Landmark] = ()) -> None:
        self.undone: set[int] = set()
        self.edits: dict[int, int] = {}
        """For a line whose prose was edited, the entry that did so last."""
        self.undoing: list[int] = []
        """The entries that took any back, in order."""
        self._chapters: dict[int, str] = {}
        self._proposals: list[int] = []
        for number, undoes, restores, edits, chapter, proposes in landmarks:
            self.undone.update(undoes)
            self.undone.difference_update(restores)
            if undoes:
                self.undoing.append(number)
            if edits:
                self.edits[edits] = number
            if chapter:
                self._chapters[edits or number] = chapter
            if proposes:
                self._proposals.append(number)

    @property
    def chapters(self) -> dict[int, str]:
        return {n: title for n, title in self._chapters.items() if n not in self.undone}

    @property
    def proposals(self) -> list[int]:
        """Those that wait for an answer."""
        return [number for number in self._proposals if number not in self.undone]
