"""A reading position in a line."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple, TypeVar

from dantian.core import limits
from dantian.core.names import key
from dantian.language import habits

T = TypeVar("T")

_GAP = re.compile(r"[ ,]*")
_TYPED_WORD = re.compile(r" *([^ ,;:\0]+)")
_WORD = re.compile(r" *(@(?=[0-9])|[^ ,;:\0]+)")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"(?=[ ,;:]|$)' r"|'([^ ].*?)'(?=[ ,;:]|$)")
_BARE = re.compile(r"[^ ,;:\"'#][^,;:\"]*")


class Scope(NamedTuple):
    """What a reader may refer to: the names it can see, and the known words of each kind."""

    names: tuple[str, ...] = ()
    vocabulary: Callable[[str], Iterable[str]] = lambda _: ()

    @property
    def crowds(self) -> tuple[str, ...]:
        """The words that stand for several characters."""
        return tuple(self.vocabulary("crowd"))


class Cursor:
    """Always rests at the start of a word, a colon, a semicolon or the end. Commas are skipped.

    Words and patterns are read as if a final stop and a remark were not there. `text` has them.
    """

    def __init__(self, text: str, scope: Scope, typed: str = "") -> None:
        self.text, self._bare = text, habits.bare(text)
        self.typed = typed or text
        """The line before it was normalised."""
        self.scope = scope
        self.stops: Collection[str] = ()
        """The words at which a free phrase ends: the other keywords of the command."""
        self.spaced_thousands = True
        """Whether `1 500` is one figure."""
        self.at = 0
        self.move(0)

    def move(self, position: int) -> None:
        gap = _GAP.match(self._bare, position)
        self.at = gap.end() if gap else position

    def follow(self, other: "Cursor") -> None:
        """Goes where a copy has gone."""
        vars(self).update(vars(other))

    @property
    def ended(self) -> bool:
        """Whether the command has no more words."""
        return self._bare[self.at : self.at + 1] in ("", ";")

    @property
    def command_text(self) -> str:
        """What is left of this command."""
        return self._bare[self.at :].partition(";")[0]

    def unwrap(self) -> bool:
        """Rubs out any markup that opens here, and where it closes."""
        start = self.at
        while self.at - start < 20 and (text := habits.unwrapped(self.text, self.at)) != self.text:
            self.text, self._bare = text, habits.bare(text)
            self.move(self.at)
        return self.at > start

    def take(self, mark: str) -> bool:
        """Steps over a punctuation mark, if it is next."""
        found = self.text.startswith(mark, self.at)
        if found:
            self.move(self.at + len(mark))
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Steps over a pattern, if it is next."""
        found = pattern.match(self._bare, self.at)
        if found:
            self.move(found.end())
        return found

    def __copy__(self) -> "Cursor":
        """Every guess at a reading takes one, and the general way is several times slower."""
        other = object.__new__(Cursor)
        other.__dict__.update(self.__dict__)
        return other

    def ahead(self, most: int, *, typed: bool = False) -> list[tuple[str, int]]:
        """The next words up to any punctuation, each with the position of its end.

        As `typed`, for a name, they keep their stops and run on into what may be a remark.
        """
        pattern, text = (_TYPED_WORD, self.text) if typed else (_WORD, self._bare)
        words: list[tuple[str, int]] = []
        position = self.at
        while len(words) < most and (word := pattern.match(text, position)):
            position = word.end()
            words.append((word[1], position))
        return words

    def words(self, most: int) -> list[str]:
        return [word for word, _ in self.ahead(most)]

    def typed_words(self) -> list[str]:
        return [word for word, _ in self.ahead(limits.NAME // 2, typed=True)]

    def up_to(self, end: int) -> str:
        return " ".join(self.text[self.at : end].split())

    def take_up_to(self, end: int) -> str:
        text = self.up_to(end)
        self.move(end)
        return text

    def take_words(self, count: int) -> str:
        words = self.ahead(count)
        return self.take_up_to(words[-1][1] if words else self.at)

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
        found = _QUOTED.match(self._bare, self.at)
        if found is None:
            return None
        inner = self.text[found.start() + 1 : found.end() - 1]
        text = " ".join((inner if found[2] else inner.replace('""', '"')).split())
        if text:
            self.move(found.end())
        return text or None

    def speech(self) -> str | None:
        """Steps over a text in quotes, if the command ends with it and not even a comma follows."""
        start, text = self.at, self.quoted()
        if self.ended and not self.text[: self.at].rstrip().endswith(","):
            return text
        self.at = start
        return None

    def remark(self) -> str | None:
        """Steps over a remark: a text in quotes, or the rest of the line after `//` or `#`."""
        mark = habits.REMARK.match(self.text, self.at)
        if not (mark or habits.HASHTAG.match(self.text, self.at)):
            return self.speech()
        text, self.at = self.text[mark.end() if mark else self.at :], len(self.text)
        return text.strip()


def quote(text: str, *, always: bool = False) -> str:
    """A text as it must be typed to be read as one piece."""
    if not always and _BARE.fullmatch(text) and not habits.REMARK.search(text):
        return text
    return '"' + text.replace('"', '""') + '"'
