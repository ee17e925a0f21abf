"""A reading position in a line."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple, TypeVar

from dantian.core.names import key

T = TypeVar("T")

_GAP = re.compile(r"[ ,]*")
_WORD = re.compile(r" *([^ ,;:\0]+)")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"(?=[ ,;:]|$)' r"|'([^ ].*?)'(?=[ ,;:]|$)")
_BARE = re.compile(r"[^ ,;:\"'#][^,;:\"]*")


class Scope(NamedTuple):
    """What a reader may refer to: the names it can see, and the known words of each kind."""

    names: tuple[str, ...] = ()
    vocabulary: Callable[[str], Iterable[str]] = lambda _: ()


class Cursor:
    """Always rests at the start of a word, a colon, a semicolon or the end. Commas are skipped."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.text = text
        self.scope = scope
        self.stops: Container[str] = ()
        """The words at which a free phrase ends: the other keywords of the command."""
        self.at = 0
        self.move(0)

    def move(self, position: int) -> None:
        gap = _GAP.match(self.text, position)
        self.at = gap.end() if gap else position

    @property
    def ended(self) -> bool:
        """Whether the command has no more words."""
        return self.text[self.at : self.at + 1] in ("", ";")

    def take(self, mark: str) -> bool:
        """Steps over a punctuation mark, if it is next."""
        found = self.text.startswith(mark, self.at)
        if found:
            self.move(self.at + len(mark))
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Steps over a pattern, if it is next."""
        found = pattern.match(self.text, self.at)
        if found:
            self.move(found.end())
        return found

    def ahead(self, most: int) -> list[tuple[str, int]]:
        """The next words up to any punctuation, each with the position of its end."""
        words: list[tuple[str, int]] = []
        position = self.at
        while len(words) < most and (word := _WORD.match(self.text, position)):
            position = word.end()
            words.append((word[1], position))
        return words

    def words(self, most: int) -> list[str]:
        return [word for word, _ in self.ahead(most)]

    def take_words(self, count: int) -> str:
        words = self.ahead(count)
        self.move(words[-1][1] if words else self.at)
        return " ".join(word for word, _ in words)

    def skip(self, words: Iterable[str]) -> bool:
        """Steps over one of `words`, if it is next."""
        return bool(self.keyword(dict.fromkeys(words, True)))

    def keyword(self, keywords: Mapping[str, T], most: int = 3) -> T | None:
        """Steps over the longest of `keywords` that is next, and gives what it stands for."""
        meaning, phrase = None, ""
        for word, end in self.ahead(most):
            phrase = f"{phrase} {key(word)}" if phrase else key(word)
            if phrase in keywords:
                meaning = keywords[phrase]
                self.move(end)
        return meaning

    def quoted(self) -> str | None:
        """Steps over a text in quotes, in which `""` stands for one quote."""
        found = _QUOTED.match(self.text, self.at)
        text = " ".join((found[2] or found[1].replace('""', '"')).split()) if found else ""
        if not found or not text:
            return None
        self.move(found.end())
        return text


def quote(text: str, *, always: bool = False) -> str:
    """A text as it must be typed to be read as one piece."""
    if not always and _BARE.fullmatch(text):
        return text
    return '"' + text.replace('"', '""') + '"'
