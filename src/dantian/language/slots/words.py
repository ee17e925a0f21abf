"""Slots for fixed words and free text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from dantian.core.sentences import listed, spell
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.slots.base import MISS, Slot


class Choice(Slot):
    """One of some fixed words: a `Literal`'s or a sequence. `aliases` map others to them."""

    widget = "choice"

    def __init__(self, words: Any, aliases: Mapping[str, str] | None = None) -> None:
        self.words: Sequence[str] = get_args(words) or tuple(words)
        spaced = {word.replace("-", " "): word for word in self.words}
        self._meanings = {**spaced, **{word: word for word in self.words}, **(aliases or {})}
        self.expects = spell(listed(self.words, "or"))

    def read(self, cursor: Cursor) -> Any:
        return cursor.keyword(self._meanings) or MISS

    def suggest(self, scope: Scope) -> Iterable[str]:
        return self.words

    @property
    def keywords(self) -> Iterable[str]:
        return self._meanings


class Switch(Choice):
    """A `bool`, written `on` or `off`."""

    def __init__(self) -> None:
        super().__init__(("on", "off"), {"yes": "on", "true": "on", "no": "off", "false": "off"})

    def read(self, cursor: Cursor) -> Any:
        return MISS if (word := super().read(cursor)) is MISS else word == "on"

    def write(self, value: bool) -> str:
        return "on" if value else "off"


class Flag(Slot):
    """A `bool` that is true when its label is there. It is always labelled."""

    widget = "flag"

    def read(self, cursor: Cursor) -> Any:
        return True

    def write(self, value: bool) -> str:
        return ""


class Text(Slot):
    """Prose, up to the next semicolon. In quotes it ends with them, and can hold anything."""

    expects = "some words"
    whole_cell = True
    _PATTERN = re.compile(r"[^;\0]+")

    def read(self, cursor: Cursor) -> Any:
        if (text := cursor.quoted()) is not None:
            return text
        found = cursor.match(self._PATTERN)
        return " ".join(found[0].split()) if found else MISS

    def write(self, value: str) -> str:
        return quote(value, always=True)


class InnerLine(Slot):
    """Another line: all the rest, semicolons included."""

    expects = "a line"

    def read(self, cursor: Cursor) -> Any:
        text, cursor.at = cursor.text[cursor.at :], len(cursor.text)
        return text or MISS
