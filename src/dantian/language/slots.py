"""Slots are the field types of commands. Each owns its parsing, printing, completion and widget."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any, get_args

from dantian.core import limits, names
from dantian.core.amounts import AMOUNT, UNSPACED_AMOUNT, Amount, read_amount
from dantian.core.numbers import typed
from dantian.core.refusal import Ambiguous, Unreadable
from dantian.core.rules import AMOUNTS, LIMITS, NAMES
from dantian.core.sentences import listed, spell
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.habits import ABBREVIATION, HASHTAG, LITTLE_WORDS, MOST_PASSED_OVER, STOP
from dantian.language.text import normalise

MISS: Any = object()
"""What `Slot.read` gives when its kind of value is not next."""


class Slot:
    """Reads one value at a cursor. It raises a refusal only for a value that is surely its own."""

    expects = "a value"
    """Completes `Expected …`."""
    widget = "text"
    """One of text, number, amount, choice, character, flag and dice."""
    whole_cell = False
    """A cell of a form or a file is one such value, whatever punctuation it holds."""
    takes_crowds = False
    """A team or a state can stand here for its members."""

    def read(self, cursor: Cursor) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        """What could be typed here."""
        return ()

    @property
    def keywords(self) -> Iterable[str]:
        """Its fixed words, which end a free phrase before it."""
        return ()

    @property
    def one(self) -> "Slot":
        """The slot of one plain value, inside any that wraps it."""
        return self


class Labelled:
    """Marks a field as `label value`, free to come in any order. The label defaults to its name."""

    def __init__(self, *labels: str) -> None:
        self.labels = labels


class Help:
    """What a field is for, in a few words."""

    def __init__(self, text: str) -> None:
        self.text = text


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
        self, *, everyone: bool = False, whole_words: bool = False, after: Sequence[str] = ()
    ) -> None:
        self._after, self._whole_words = after, whole_words
        self._extra = (names.EVERYONE,) if everyone else ()
        self.takes_crowds = everyone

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


class Quantity(Slot):
    """An `Amount`: a figure, or a share of something that the rule names."""

    expects = "an amount"
    widget = "amount"

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(AMOUNT if cursor.spaced_thousands else UNSPACED_AMOUNT)
        return self.convert(read_amount(found[0])) if found else MISS

    def convert(self, amount: Amount) -> Any:
        return amount


class Number(Quantity):
    """A `Fraction`, with no percentages."""

    def convert(self, amount: Amount) -> Any:
        if amount.share:
            raise Unreadable(AMOUNTS, "A percentage will not do here.").hint("Give the figure.")
        return amount.value

    def write(self, value: Fraction) -> str:
        return typed(value)


class Share(Quantity):
    """A `Fraction` written as `30%` or `0.3x`."""

    expects = "a percentage"

    def __init__(self, low: Fraction | int = 0, high: Fraction | int = 1000) -> None:
        self.low, self.high = Fraction(low), Fraction(high)

    def convert(self, amount: Amount) -> Any:
        if amount.value and not amount.share:
            raise Unreadable(AMOUNTS, "This takes a percentage.").hint(
                "Write {}% or {}x.", str(amount), str(amount)
            )
        if not self.low <= amount.value <= self.high:
            raise Unreadable(LIMITS, "{} is out of range.", str(amount)).hint(
                "Use {} to {}.", self.write(self.low), self.write(self.high)
            )
        return amount.value

    def write(self, value: Fraction) -> str:
        return str(Amount(value, share=True))


class Whole(Quantity):
    """An `int` within bounds."""

    expects = "a whole number"
    widget = "number"

    def __init__(self, low: int = 0, high: int = 1_000_000) -> None:
        self.low, self.high = low, high

    def read(self, cursor: Cursor) -> Any:
        is_small = self.high < 1000  # so `4 100 days` is a level and its name
        found = cursor.match(UNSPACED_AMOUNT) if is_small else None
        return self.convert(read_amount(found[0])) if found else super().read(cursor)

    def convert(self, amount: Amount) -> Any:
        if amount.share or amount.value.denominator != 1:
            raise Unreadable(AMOUNTS, "{} is not a whole number.", str(amount))
        if not self.low <= amount.value <= self.high:
            raise Unreadable(LIMITS, "{} is out of range.", amount.value).hint(
                "Use {} to {}.", self.low, self.high
            )
        return int(amount.value)


class Face(Slot):
    """One real d10, from 1 to 10. A `0` is the 10."""

    expects = "a die from 0 to 10"
    widget = "dice"
    _PATTERN = re.compile(r"(10|[0-9])(?=[ ,;]|$)")

    def read(self, cursor: Cursor) -> Any:
        found = cursor.match(self._PATTERN)
        return int(found[1]) or 10 if found else MISS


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
        word = super().read(cursor)
        return word if word is MISS else word == "on"

    def write(self, value: bool) -> str:
        return "on" if value else "off"


class Flag(Slot):
    """A `bool` that is true when its label is there. It is always labelled."""

    widget = "flag"

    def read(self, cursor: Cursor) -> Any:
        return True

    def write(self, value: bool) -> str:
        return ""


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
        if probe.take(":") and not text.count('"') % 2:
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


class Wrapper(Slot):
    """A slot that is another with a difference."""

    def __init__(self, inner: Slot) -> None:
        self.inner, self.expects, self.widget = inner, inner.expects, inner.widget

    def read(self, cursor: Cursor) -> Any:
        return self.inner.read(cursor)

    def write(self, value: Any) -> str:
        return self.inner.write(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return self.inner.suggest(scope)

    @property
    def keywords(self) -> Iterable[str]:
        return self.inner.keywords

    @property
    def one(self) -> Slot:
        return self.inner.one


class Many(Wrapper):
    """A tuple. It reads and writes one item; the form repeats it, with its label if it has one."""

    def __init__(self, inner: Slot) -> None:
        super().__init__(inner.in_a_list() if isinstance(inner, Character) else inner)
        self.whole_cell, self.takes_crowds = inner.whole_cell, self.inner.takes_crowds


def items(value: Any) -> list[Any]:
    """What a slot has read, which gives a list if it read several items at once."""
    return value if isinstance(value, list) else [value]


class OrNone(Wrapper):
    """A value, or `none`."""

    def __init__(self, inner: Slot) -> None:
        super().__init__(inner)
        self.expects, self.widget = f"{inner.expects} or none", "text"

    def read(self, cursor: Cursor) -> Any:
        return None if cursor.skip(("none", "off")) else super().read(cursor)

    def write(self, value: Any) -> str:
        return "none" if value is None else super().write(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return ("none", *super().suggest(scope))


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
