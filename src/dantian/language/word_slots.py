"""The slots that take free words: characters, names, prose and lines."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from dantian.core import limits, names
from dantian.core.refusal import Ambiguous, Unreadable
from dantian.core.rules import LIMITS, NAMES
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.habits import ABBREVIATION, HASHTAG, LITTLE_WORDS, MOST_PASSED_OVER, STOP
from dantian.language.slots import MISS, Slot
from dantian.language.text import normalise


class Character(Slot):
    """Someone at the table, held as their full name.

    With `everyone`, or in a list, it may be `all`, a team or a state. Where prose may stand
    instead, `whole_words` keeps its first word from being taken for the beginning of a name.
    `after` are little words, such as `on`, that may come before it.
    """

    expects = "a character's name"
    widget = "character"
    whole_cell = True
    _OWN_NUMBER = re.compile(r"# +[0-9]|[0-9]{1,3} [1-9][0-9]{2}\b")
    """`Thug 3 500` must not hit Thug 2 for 3,500."""

    def __init__(
        self,
        *,
        everyone: bool = False,
        crowds: bool = False,
        whole_words: bool = False,
        after: Sequence[str] = (),
    ) -> None:
        self._after, self._whole_words = after, whole_words
        self._extra = (names.EVERYONE,) if everyone else ()
        self.takes_crowds, self.keeps_all = everyone or crowds, everyone

    def in_a_list(self) -> "Character":
        several = copy(self)
        several.takes_crowds |= not self._whole_words  # prose may well begin with "all"
        return several

    def read(self, cursor: Cursor) -> Any:
        start = cursor.at
        if cursor.skip(self._after) and (name := self._marked_name(cursor)):
            return name
        cursor.at = start
        return self._marked_name(cursor) or MISS

    def _marked_name(self, cursor: Cursor) -> str | None:
        """A name, which may have `@` before it or markup round it."""
        if name := self._crowd(cursor) or self._name(cursor):
            return name
        probe = copy(cursor)
        if probe.unwrap() and (name := self._crowd(probe) or self._name(probe)):
            cursor.follow(probe)
        return name

    def _crowd(self, cursor: Cursor) -> str | None:
        if not self.takes_crowds:
            return None
        probe, scope = copy(cursor), cursor.scope
        quoted = (probe.quoted() or "").split()
        found = names.find_crowd(quoted or probe.words(limits.NAME // 2), scope.names, scope.crowds)
        if found is None or found[1] < len(quoted):
            return None
        cursor.move(probe.at if quoted else cursor.ahead(found[1])[-1][1])
        return found[0]

    def _name(self, cursor: Cursor) -> str | None:
        start, cast = cursor.at, cursor.scope.names
        if text := cursor.quoted():
            if names.key(text) in self._extra:
                return names.EVERYONE
            found = names.find(text.split(), cast)
            if found and found[1] == len(text.split()) and self._begins(text, found[0]):
                return found[0]
            cursor.at = start
        ahead = cursor.ahead(limits.NAME // 2)
        typed = cursor.ahead(limits.NAME // 2, typed=True)
        if typed != ahead and names.whole([word for word, _ in typed], cast):
            ahead = typed  # the stop or the # is a part of the name
        words = [word for word, _ in ahead]
        extra = self._extra if words and names.key(words[0]) in self._extra else ()
        found = names.find(words, cast + extra)
        if found is None or not self._begins(words[0], found[0]):
            return None
        part = cursor.take_up_to(ahead[found[1] - 1][1])
        is_cut_short = found[0][-1].isdigit() and not part[-1].isdigit()
        if is_cut_short and self._OWN_NUMBER.match(cursor.text, cursor.at):
            raise Ambiguous(
                NAMES, '"{}" could be {}, or someone with the number that follows.', part, found[0]
            ).hint("Type the whole name.")
        return found[0]

    def _begins(self, text: str, name: str) -> bool:
        return not self._whole_words or names.key(text.split()[0]) in names.key(name).split()

    def write(self, value: str) -> str:
        return quote(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        crowds = scope.crowds if self.takes_crowds else ()
        return map(quote, dict.fromkeys(scope.names + self._extra + crowds))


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
        text = cursor.quoted() or self._unquoted(cursor)
        if len(text) > limits.NAME:
            raise Unreadable(LIMITS, "A name has at most {} letters.", limits.NAME).hint(
                "Shorten it."
            )
        return text or MISS

    def _unquoted(self, cursor: Cursor) -> str:
        known = self._known(cursor)
        probe = copy(cursor)
        for _ in range(MOST_PASSED_OVER if known else 0):
            if end := self._known_end(probe, known):
                cursor.follow(probe)
                return cursor.take_up_to(end)
            if not (probe.unwrap() or probe.skip(LITTLE_WORDS)):
                break
        return cursor.take_up_to(_with_its_stop(cursor, self._free_end(cursor)))

    def _known(self, cursor: Cursor) -> set[str]:
        return {names.key(name) for name in cursor.scope.vocabulary(self.kind)}

    def known_end(self, cursor: Cursor) -> int | None:
        """Where the known name ends that is next, if one is."""
        return self._known_end(cursor, self._known(cursor))

    def _known_end(self, cursor: Cursor, known: set[str]) -> int | None:
        free = self._free_end(cursor)
        ahead = (*cursor.ahead(limits.NAME), *cursor.ahead(limits.NAME, typed=True))
        for end in sorted({end for _, end in ahead}, reverse=True):
            may_end = end >= free or self._known_first or HASHTAG.match(cursor.text, end + 1)
            if may_end and names.key(cursor.up_to(end)) in known:
                return end
        return None

    def _free_end(self, cursor: Cursor) -> int:
        ahead = cursor.ahead(limits.NAME)
        words = [word for word, _ in ahead]
        for index, (_, end) in enumerate(ahead[:-1], 1):
            if cursor.text[end] != "=" and (
                words[index][0] in '0123456789"'
                or names.key(words[index]) in cursor.stops
                or names.key(" ".join(words[index : index + 2])) in cursor.stops
            ):
                return end
        return ahead[-1][1] if ahead else cursor.at

    def write(self, value: str) -> str:
        return quote(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return map(quote, scope.vocabulary(self.kind))


class Title(Phrase):
    """The name of a new thing. A colon may end it, and then it can hold any word."""

    def _unquoted(self, cursor: Cursor) -> str:
        probe, ahead = copy(cursor), cursor.ahead(limits.NAME, typed=True)
        text = probe.take_up_to(ahead[-1][1]) if ahead else ""
        if text and probe.take(":") and not text.count('"') % 2:
            return cursor.take_up_to(ahead[-1][1])
        known = {names.key(name) for name in cursor.scope.vocabulary(self.kind)}
        end = self._known_end(cursor, known) or _with_its_stop(cursor, self._free_end(cursor))
        return cursor.take_up_to(end)


def _with_its_stop(cursor: Cursor, end: int) -> int:
    """Where a new name ends. It keeps a `!`, and the stop of `Jr.` or `U.S.A.`, but no other."""
    stop = STOP.match(cursor.text, end)
    if stop and (stop[0] not in (".", "。") or ABBREVIATION.search(cursor.up_to(stop.end()))):
        return stop.end()
    return end


class Text(Slot):
    """Prose, up to the next semicolon. In quotes it ends with them, and can hold anything.

    A text that is no `prose`, such as a new name, ends before a remark or a final stop.
    """

    expects = "some words"
    whole_cell = True
    _PATTERN = re.compile(r"[^;\0]*[^;\0 ]")

    def __init__(self, *, prose: bool = True) -> None:
        self._prose = prose

    def read(self, cursor: Cursor) -> Any:
        if (text := cursor.quoted()) is not None:
            return text
        found = self._PATTERN.match(cursor.text, cursor.at)
        if not self._prose:
            found = copy(cursor).match(self._PATTERN)
        return cursor.take_up_to(_with_its_stop(cursor, found.end())) if found else MISS

    def write(self, value: str) -> str:
        return quote(value, always=True)


class InnerLine(Slot):
    """Another line: all the rest, semicolons included."""

    expects = "a line"

    def read(self, cursor: Cursor) -> Any:
        text, cursor.at = cursor.text[cursor.at :], len(cursor.text)
        return text or MISS


class Prose(Slot):
    """All the rest of the line, with its quotes, dashes and spaces as they were typed."""

    expects = "some words"

    def read(self, cursor: Cursor) -> Any:
        # A leading comma or stop belongs to the words.
        start = len(cursor.text[: cursor.at].rstrip(" .,…"))
        start += cursor.text.startswith(":", start)  # ooc: back soon
        text, typed = cursor.text[start:].lstrip(" ,").rstrip(), cursor.typed
        cursor.at = len(cursor.text)
        at = bisect_left(range(len(typed)), start, key=lambda end: len(normalise(typed[:end])))
        as_typed = typed[at:].lstrip(" ,").strip()
        return (as_typed if normalise(as_typed) == text else text) or MISS
