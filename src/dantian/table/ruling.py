"""A ruling as one seat may read it. Renderers start from here and never see a secret."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from dantian.core.identity import Same
from dantian.core.panels import Panel
from dantian.core.sentences import Step, Tone, spell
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


_Wording: TypeAlias = tuple[tuple[Paragraph, ...], tuple[str, ...]]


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
    if view.keeps_secrets:
        readable = filter(view.may_read, steps)
        paragraphs, gist = _worded((step, view.text(step.words, step.speaker)) for step in readable)
    else:
        paragraphs, gist = _worded_whole(Same(tuple(steps)))
    return Ruling(paragraphs, gist=gist, **more)


@lru_cache(maxsize=32)  # a new line is worded for its sender, and then for its watchers
def _worded_whole(steps: Same[tuple[Step, ...]]) -> _Wording:
    return _worded((step, spell(step.words)) for step in steps.value)


def _worded(sentences: Iterable[tuple[Step, str]]) -> _Wording:
    made, gist = list[Paragraph](), list[str]()
    for _, paragraph in groupby(sentences, lambda pair: pair[0].paragraph):
        told = list(paragraph)
        short = [text for step, text in told if step.tone == "gist"]
        gist += short or [text for step, text in told if step.tone == "plain"][:1]
        gist += [text for step, text in told if step.tone == "flag"]
        working = (pair for pair in told if pair[0].tone != "gist")
        for tone, group in groupby(working, lambda pair: pair[0].tone):
            steps, texts = zip(*group, strict=True)
            rules = tuple(dict.fromkeys([step.rule for step in steps]))
            made.append(Paragraph(" ".join(texts), rules, tone))
    return tuple(made), tuple(filter(None, gist))
