"""Slots for the names of characters and things."""

from collections.abc import Iterable, Sequence
from typing import Any

from dantian.core import limits, names
from dantian.core.refusal import Unreadable
from dantian.core.rules import LIMITS
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.slots.base import MISS, Slot


class Character(Slot):
    """Someone at the table, held as their full name.

    With `everyone`, `all` is allowed too. Where prose may stand instead, `whole_words` keeps its
    first word from being taken for the beginning of a name. `after` are little words, such as
    `on`, that may come before it.
    """

    expects = "a character's name"
    widget = "character"
    whole_cell = True

    def __init__(
        self, *, everyone: bool = False, whole_words: bool = False, after: Sequence[str] = ()
    ) -> None:
        self._little_words = dict.fromkeys(after, True)
        self._whole_words = whole_words
        self._extra = (names.EVERYONE,) if everyone else ()

    def read(self, cursor: Cursor) -> Any:
        start = cursor.at
        if cursor.keyword(self._little_words, 1) and (name := self._name(cursor)) is not MISS:
            return name
        cursor.at = start
        return self._name(cursor)

    def _name(self, cursor: Cursor) -> Any:
        start, cast = cursor.at, cursor.scope.names
        if (text := cursor.quoted()) is not None:
            if names.key(text) in self._extra:
                return names.EVERYONE
            found = names.find(text.split(), cast)
            if found and found[1] == len(text.split()) and self._begins(text.split()[0], found[0]):
                return found[0]
            cursor.move(start)
        words = cursor.ahead(limits.NAME // 2)
        texts = [word for word, _ in words]
        extra = self._extra if texts and names.key(texts[0]) in self._extra else ()
        found = names.find(texts, cast + extra)
        if found is None or not self._begins(texts[0], found[0]):
            return MISS
        cursor.move(words[found[1] - 1][1])
        return found[0]

    def _begins(self, word: str, name: str) -> bool:
        return not self._whole_words or names.key(word) in names.key(name).split()

    def write(self, value: str) -> str:
        return quote(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return map(quote, scope.names + self._extra)


class Phrase(Slot):
    """A free name, which ends at punctuation, a number or a keyword of the command.

    `kind` is the vocabulary that completes it. A known name is read whole, whatever words it
    holds; with `known_first` it also ends the phrase, so that a character's name can follow.
    """

    whole_cell = True

    def __init__(self, kind: str = "", *, expects: str = "", known_first: bool = False) -> None:
        self.kind, self._known_first = kind, known_first
        self.expects = expects or (f"a name for the {kind}" if kind else "a name")

    def read(self, cursor: Cursor) -> Any:
        text = cursor.quoted() or self._bare(cursor)
        if len(text) > limits.NAME:
            raise Unreadable(LIMITS, "A name has at most {} letters.", limits.NAME).hint(
                "Shorten it."
            )
        return text or MISS

    def _bare(self, cursor: Cursor) -> str:
        ahead = cursor.ahead(limits.NAME)
        words = [word for word, _ in ahead]
        size = self._length(cursor, words)
        if size:
            cursor.move(ahead[size - 1][1])
        return " ".join(words[:size])

    def _length(self, cursor: Cursor, words: list[str]) -> int:
        ends = (
            index
            for index in range(1, len(words))
            if words[index][0] in '0123456789"'
            or names.key(words[index]) in cursor.stops
            or names.key(" ".join(words[index : index + 2])) in cursor.stops
        )
        free = next(ends, len(words))
        known = {names.key(name) for name in cursor.scope.vocabulary(self.kind)}
        for size in range(len(words), 0 if self._known_first else free, -1):
            if names.key(" ".join(words[:size])) in known:
                return size
        return free

    def write(self, value: str) -> str:
        return quote(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return map(quote, scope.vocabulary(self.kind))


class Title(Phrase):
    """The name of a new thing. A colon may end it, and then it can hold any word."""

    def _length(self, cursor: Cursor, words: list[str]) -> int:
        end = cursor.ahead(len(words))[-1][1] if words else cursor.at
        titled = cursor.text[end:].lstrip().startswith(":")
        is_inside_quotes = cursor.text.count('"', cursor.at, end) % 2
        return len(words) if titled and not is_inside_quotes else super()._length(cursor, words)
