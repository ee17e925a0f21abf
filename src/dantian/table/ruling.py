"""A ruling as one seat may read it. Renderers start from here and never see a secret."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from dantian.core.panels import Panel
from dantian.core.sentences import Step, Tone
from dantian.core.view import AnyView

MARKERS: dict[Tone, str] = {"plain": "", "flag": "Note: ", "reminder": "Remember: "}


class Paragraph(NamedTuple):
    text: str
    rules: tuple[str, ...]
    """The ids of the rules behind it."""
    tone: Tone

    def __str__(self) -> str:
        return f"{MARKERS[self.tone]}{self.text} [{', '.join(self.rules)}]"


class Ruling(NamedTuple):
    """What the referee made of a line."""

    paragraphs: tuple[Paragraph, ...] = ()
    panels: tuple[Panel, ...] = ()
    """What the asker wanted to look at. These are not logged."""
    number: int | None = None
    """Its place in the log, or None if nothing changed."""
    line: str = ""
    """What was said. It is empty if that would give a secret away."""
    speaker: str = ""
    seat: str = ""
    narration: str = ""
    undoes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    undone: bool = False

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule for p in self.paragraphs for rule in p.rules))

    def __str__(self) -> str:
        return "\n".join(map(str, (*self.paragraphs, *self.panels)))

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {
            "paragraphs": [paragraph._asdict() for paragraph in self.paragraphs],
            "panels": [panel.to_json() for panel in self.panels],
            "text": str(self),
        }


def paragraphs(steps: Iterable[Step], view: AnyView) -> tuple[Paragraph, ...]:
    made = []
    for (_, tone), group in groupby(filter(view.may_read, steps), lambda s: (s.paragraph, s.tone)):
        sentences = list(group)
        text = " ".join([view.text(step.words, step.speaker) for step in sentences])
        made.append(Paragraph(text, tuple(dict.fromkeys([s.rule for s in sentences])), tone))
    return tuple(made)
