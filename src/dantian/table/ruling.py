"""A ruling as one seat may read it. Renderers start from here and never see a secret."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from dantian.core.panels import Panel
from dantian.core.sentences import Step, Tone
from dantian.core.view import AnyView

MARKERS: dict[Tone, str] = {"plain": "", "flag": "Note: ", "reminder": "Remember: "}
_VOICES = {
    "say": "{who} says: {text}",
    "emote": "{who} {text}",
    "chapter": "Chapter: {text}",
    "ooc": "({who}, at the table: {text})",
    "whisper": "{who} whispers to {ruling.to}: {text}",
    "edit": "Line {ruling.edits} now reads: {text}",
}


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
    voice: str = ""
    """How its narration is told: say, emote, narrate, chapter, ooc, whisper, edit or proposal."""
    to: str = ""
    """Whom a whisper is for."""
    edited: bool = False
    edits: int | None = None
    """The line whose narration this one's replaces."""
    gist: tuple[str, ...] = ()
    """Each move in a few words, and what nobody should miss."""
    departed: bool = False
    """Whether its speaker has left the table since."""

    @property
    def prose(self) -> str:
        """The narration with who tells it, for plain text."""
        told = _VOICES.get(self.voice, "{text}")
        who = self.speaker or self.seat
        return self.narration and told.format(who=who, text=self.narration, ruling=self)

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(rule for p in self.paragraphs for rule in p.rules))

    def __str__(self) -> str:
        told = (self.prose,) if self.voice and self.prose else ()
        return "\n".join(map(str, (*told, *self.paragraphs, *self.panels)))

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {
            "paragraphs": [paragraph._asdict() for paragraph in self.paragraphs],
            "panels": [panel.to_json() for panel in self.panels],
            "text": str(self),
        }


def ruling_of(steps: Iterable[Step], view: AnyView, **more: Any) -> Ruling:
    """The paragraphs and the gist of some working, as `view` may read it."""
    made, gist = list[Paragraph](), list[str]()
    for _, readable in groupby(filter(view.may_read, steps), lambda step: step.paragraph):
        told = [(step, view.text(step.words, step.speaker)) for step in readable]
        short = [text for step, text in told if step.tone == "gist"]
        gist += short or [text for step, text in told if step.tone == "plain"][:1]
        gist += [text for step, text in told if step.tone == "flag"]
        working = (pair for pair in told if pair[0].tone != "gist")
        for tone, group in groupby(working, lambda pair: pair[0].tone):
            sentences, texts = zip(*group, strict=True)
            rules = tuple(dict.fromkeys([step.rule for step in sentences]))
            made.append(Paragraph(" ".join(texts), rules, tone))
    return Ruling(tuple(made), gist=tuple(filter(None, gist)), **more)
