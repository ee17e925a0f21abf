"""Checking the figures that readers read: those of a pasted ruling, and of a state block.

A figure is known by the words round it. So a block may be trimmed, or set among prose, and a figure
that stands in words of the poster's own is no claim.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dantian.core.amounts import read_amount
from dantian.core.audit_hooks import Finding
from dantian.core.refusal import Refusal
from dantian.core.seats import GM, SPECTATOR
from dantian.core.view import AnyView
from dantian.language.text import normalise
from dantian.posts.blocks import ruling_block
from dantian.posts.check.doubts import Doubts
from dantian.table.ruling import MARKERS, Ruling
from dantian.table.table import Table

_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|·|\n(?<!→\n)(?<!→ \n)")
_ARROW = re.compile(r"[-=—]*+>++|[←-⇿➔-➾⟰-⟿⮕]|(?<=[0-9] )to(?= [0-9])")
_FIGURE = r"[0-9]{1,3}(?: [0-9]{3})+\b|[0-9]+(?:,[0-9]{3,})*+(?:\.[0-9]+)?[km]?"
# Marks that change nothing for a reader must not part a figure from its words.
_TOKEN = re.compile(rf"(({_FIGURE})|([^\W\d_]+)|[^\s*_`:~≈+-])")
_DIGIT = re.compile("[0-9]")
CARD = re.compile(r"· [^·:\n]{1,100}:")
_HEADING_END = re.compile(r" [·(]|$")
_AROUND = 3
_LONGEST = 400


class Figure(NamedTuple):
    text: str
    sentence: str


Placed = dict[tuple[str, ...], list[Figure]]


class Figures:
    """It gathers a post's prose and the true rulings of its lines, and then compares the two."""

    def __init__(self, table: Table, doubts: Doubts, errors: Collection[str]) -> None:
        """`errors` are the amounts by which the thread's totals are known to be out."""
        self._table, self._doubts, self._errors = table, doubts, errors
        self._out_by: set[str] = set()
        self._numbered = {"line", "lines"}
        self._prose: list[str] = []
        self._rulings: list[Ruling] = []
        self._is_following = True

    def ruled(self, ruling: Ruling | None) -> None:
        """The next line's ruling, or None if the audit cannot say what that was."""
        self._is_following = ruling is not None
        self._rulings += [ruling] if ruling else []
        self._numbered.update(
            title.split()[0] for title in self._table.game.groups(self._table.state)
        )

    def read(self, prose: str) -> Iterator[Finding]:
        """Checks a state block at once, against the table as it stands, and keeps the rest."""
        rest = prose
        if CARD.search(prose):
            views = [self._table.view(seat) for seat in (GM, SPECTATOR)]
            truths = [_panels(view) for view in views]
            sections = _sections(normalise(prose), truths[0])
            rest = sections.pop("", "")
            ids = {sheet.name: sheet.id for sheet in self._table.state.cast.values()}
            for title, text in sections.items():
                true, public = (panels.get(title, "") for panels in truths)
                is_sure = not self._doubts.doubts(ids.get(title, ""))
                yield from self._finding(text, true, public, f"{title}: ", is_sure=is_sure)
        if self._is_following:
            self._prose.append(rest)

    def forget(self) -> None:
        self._rulings, self._is_following = [], True

    def compare(self) -> Iterator[Finding]:
        """Holds the prose that has been read against the rulings, at the end of a post."""
        prose, self._prose = "\n".join(self._prose), []
        true = "\n".join(map(_told, self._rulings))
        if prose and true and next(self._wrong(prose, true), None):
            first = self._rulings[0].number or 1
            told, public = (list(self._table.records(s, after=first - 1)) for s in (GM, SPECTATOR))
            numbers = {ruling.number for ruling in self._rulings}
            true, seen = (
                "\n".join(_told(r.ruling) for r in records if r.number in numbers)
                for records in (told, public)
            )
            involved = {id_ for record in told for id_ in record.involves}
            yield from self._finding(
                prose, true, seen, is_sure=not any(map(self._doubts.doubts, involved))
            )

    def _finding(
        self, posted: str, true: str, public: str, about: str = "", *, is_sure: bool
    ) -> Iterator[Finding]:
        """One finding for all that is wrong. Where there are secrets, `public` figures hold too."""
        seen, known = self._placed(public), self._placed(true)
        wrong = [
            (given, right)
            for place, given, right in self._wrong(posted, true)
            if given.text not in {f.text for f in seen[place]} - {f.text for f in known[place]}
        ]
        errors = [_error(given.text, right.text) for given, right in wrong]
        new = [
            w
            for w, e in zip(wrong, errors, strict=True)
            if e not in self._out_by and e not in self._errors
        ]
        for given, right in (new or wrong)[:1]:
            message = f'{about}"{given.sentence}" should have {right.text}, not {given.text}.'
            if not is_sure:
                yield Finding("unverified", message, given.text, right.text)
            elif new:
                self._out_by.update(errors)
                yield Finding("wrong total", message, given.text, right.text)
            else:
                yield Finding(
                    "note", f"{message} The earlier slip carries on.", given.text, right.text
                )

    def _wrong(self, posted: str, true: str) -> Iterator[tuple[tuple[str, ...], Figure, Figure]]:
        given, words = self._placed(posted), true.casefold()
        if not any(all(word in words for word in place if word.isalpha()) for place in given):
            return
        for place, right in self._placed(true).items():
            for figure, meant in _paired(given.get(place, ()), right):
                if _error(figure.text, meant.text) != "0":
                    yield place, figure, meant

    def _placed(self, text: str) -> Placed:
        """Each figure, by the last word before it and the shape of what stands round it."""
        placed: Placed = defaultdict(list)
        numbered = _numbered(frozenset(self._numbered))
        for sentence in filter(_DIGIT.search, _SENTENCE_END.split(text)):
            sentence = " ".join(normalise(sentence[:_LONGEST]).split())
            tokens = _TOKEN.findall(_ARROW.sub("→", numbered.sub("№", sentence)))
            shape = ["0" if figure else text.casefold() for text, figure, _ in tokens]
            word = ""
            for at, (_, figure, letters) in enumerate(tokens):
                word = shape[at] if letters else word
                if figure:
                    before = shape[max(at - _AROUND, 0) : at]
                    ahead = _AROUND + 1 if not word else before[-1] not in "→@"
                    place = (word, *before, "", *shape[at + 1 : at + 1 + ahead])
                    placed[place].append(Figure(figure, sentence.strip("*_` ")))
        return placed


@lru_cache(maxsize=16)
def _numbered(nouns: frozenset[str]) -> re.Pattern[str]:
    """A thread may hold one bout of several, so it numbers lines, bouts and copies its own way."""
    named = "|".join(map(re.escape, sorted(nouns)))
    return re.compile(rf"(?:#|\b(?:{named}) )[0-9]+(?:(?:,| and) [0-9]+\b)*+", re.IGNORECASE)


def _told(ruling: Ruling) -> str:
    return "\n".join(MARKERS[told.tone] + told.text for told in ruling.paragraphs)


def _paired(given: Sequence[Figure], right: Sequence[Figure]) -> Iterable[tuple[Figure, Figure]]:
    """Figures that stand alike, each with the one that it should be. Some may be left out."""
    rest = (figure.text for figure in given)
    if all(figure.text in rest for figure in right):  # the others are the poster's own
        return ()
    if len(given) >= len(right):
        return zip(given, right, strict=False)
    texts = {figure.text for figure in right}
    return [(g, r) for g, r in zip(given, right, strict=False) if g.text not in texts]


def _error(given: str, right: str) -> str:
    if given == right:
        return "0"
    with suppress(Refusal):
        return str(Fraction(read_amount(given).value - read_amount(right).value))
    return given


def _panels(view: AnyView) -> dict[str, str]:
    """All that a state block may say under each heading. The prompts come under the last."""
    cards = (view.card(sheet, whole=True) for sheet in view.state.cast.values())
    prompts = "\n".join(prompt.text for prompt in view.prompts())
    return {
        panel.title: f"{ruling_block(Ruling(panels=(panel,)), 'plain')}\n{prompts}"
        for panel in (*view.game.scene(view), *cards)
    }


def _sections(prose: str, titles: Collection[str]) -> dict[str, str]:
    """The rows under each heading. Those before the first are under no title."""
    rows, title = defaultdict[str, list[str]](list), ""
    for row in prose.split("\n"):
        heads = (row[: end.start()].strip() for end in _HEADING_END.finditer(row[:_LONGEST]))
        title = next((head for head in heads if head in titles), "" if CARD.search(row) else title)
        rows[title].append(row)
    return {title: "\n".join(section) for title, section in rows.items()}
