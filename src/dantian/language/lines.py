"""A whole line: who speaks, and their commands."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import NamedTuple, cast

from dantian.core import names
from dantian.core.command import Command, Joining
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import LANGUAGE, NAMES
from dantian.core.sentences import listed
from dantian.core.state import Sheet
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.forms import form_of, written
from dantian.language.habits import JOINT, REMARK, third_person, unwrapped
from dantian.language.parts import Stuck, read_parts, stuck
from dantian.language.text import clean_line

_JOIN = re.compile(r"[ `*_/\[]*joins?(?![^ ,;.!`*_\]])", re.IGNORECASE)
_WRAPPERS: set[str] = set()
"""How each command that wraps a line begins. It is shared, since a line prints with no grammar."""
_QUOTE_OR_TAG = re.compile(r' ["#]')
_MARKUP = re.compile(r"^[/@*_]|[`\[]|\*\*|__")
_WORD_START = re.compile(r"(?<![^ ,;:])(?=[^ ,;:]|$)")


class Line(NamedTuple):
    """What was said. The speaker is a full name, a crowd such as `all`, or None for the GM."""

    speaker: str | None
    commands: tuple[Command, ...]
    remark: str = ""
    """What was typed after the commands, for the story."""

    def __str__(self) -> str:
        said = "; ".join(map(written, self.commands)) + (self.remark and f" // {self.remark}")
        return said if self.speaker is None else f"{_as_speaker(self.speaker)}: {said}"


@lru_cache(maxsize=4096)
def _as_speaker(name: str) -> str:
    is_marked = unwrapped(f"{name}: join", 0)[0] == " "
    return quote(name, always=is_marked or _wraps(name))


def line_of(speaker: Sheet | None, *commands: Command) -> str:
    """The line in which a character, or the GM, says these commands."""
    return str(Line(speaker.name if speaker else None, commands))


def _wraps(head: str) -> bool:
    """Whether the words before a colon open a command that wraps a line, whose colon it is."""
    return any(re.match(opening, names.key(head)) for opening in _WRAPPERS)


class Grammar:
    """Reads the lines of one game."""

    def __init__(self, commands: Iterable[type[Command]]) -> None:
        self.commands = tuple(commands)
        self._claimants = [command for command in self.commands if command.claims]
        self._named = self._verbs("character")
        self._unnamed = self._verbs("gm")
        told = {third_person(verb): command for verb, command in self._named.items()}
        self._named = {v: c for v, c in told.items() if v not in self._unnamed} | self._named
        for verb, command in self._unnamed.items():
            if inner := form_of(command).inner:
                label = f".+ ({'|'.join(inner.labels)}) " if inner.labels else ""
                _WRAPPERS.add(f"{re.escape(verb)} {label}")
        _as_speaker.cache_clear()

    def _verbs(self, by: str) -> dict[str, type[Command]]:
        theirs = [command for command in self.commands if command.by in (by, "anyone")]
        theirs.sort(key=lambda command: not command.claims)  # the later of two keeps their verb
        return {verb: command for command in theirs for verb in (command.verb, *command.aliases)}

    def find(self, verb: str, *, named: bool) -> type[Command] | None:
        """The command that a verb means in a line with a speaker, or in one without."""
        return (self._named if named else self._unnamed).get(names.key(verb))

    def command(self, verb: str, *, named: bool) -> type[Command]:
        """As `find`, but a verb that means nothing is refused."""
        if command := self.find(verb, named=named):
            return command
        whose = "A character" if named else "The GM"
        raise Unreadable(LANGUAGE, '{} has no command called "{}".', whose, verb[:40])

    def read(self, text: str, scope: Scope, speaker: str | None = None) -> Line:
        """Reads a line. A character's verb with no name before it is spoken by `speaker`."""
        cursor = Cursor(clean_line(text), scope, text)
        try:
            return self._read(copy(cursor), speaker)
        except Refusal as refusal:
            with suppress(Refusal):  # perhaps its colon is a part of some prose
                line = self._read(cursor, speaker, named=False)
                if line.commands and form_of(type(line.commands[-1])).prose:
                    return line
            raise refusal from None

    def _read(self, cursor: Cursor, default: str | None, *, named: bool = True) -> Line:
        probe = copy(cursor)
        if probe.unwrap() and not _is_name(cursor.text.partition(":")[0], cursor.scope):
            cursor = probe
        if is_comment(cursor.text):
            return Line(None, ())
        speaker = self._speaker(cursor) if named else None
        if speaker is not None or default is None:
            return self._commands(cursor, speaker)
        the_gms, theirs = copy(cursor).keyword(self._unnamed), copy(cursor).keyword(self._named)
        if theirs is the_gms and not (
            theirs and theirs.talks
        ):  # anyone's verb, or else a slip for somebody's
            word = cursor.text[cursor.at :].partition(" ")[0].rstrip("\0")
            slip = None if theirs else names.nearest(word, self._named | self._unnamed)
            return self._commands(cursor, default if slip in self._named else None)
        # If both have a verb of that name, the reading that fits, or gets further, wins.
        refusals = []
        for candidate in [who for who, verb in ((default, theirs), (None, the_gms)) if verb]:
            try:
                return self._commands(copy(cursor), candidate)
            except Unreadable as refusal:
                refusals.append(refusal)
        raise max(refusals, key=lambda refusal: refusal.position or 0)

    def _commands(self, cursor: Cursor, speaker: str | None) -> Line:
        commands, remarks = list[Command](), list[str]()
        while cursor.at < len(cursor.text) or (speaker is not None and not commands):
            if commands and (remark := cursor.remark()) is not None:
                remarks.append(remark)
            elif not (cursor.take(";") or cursor.unwrap()):
                commands.append(self._command(cursor, speaker))
        if any(isinstance(command, Joining) for command in commands[1:]):
            raise Unreadable(LANGUAGE, "join comes first in its line.")
        return Line(speaker, tuple(commands), " ".join(filter(None, remarks)))

    def _command(self, cursor: Cursor, speaker: str | None) -> Command:
        start = cursor.at
        try:
            return cast(Command, read_parts(form_of(self._verb(cursor, speaker)), cursor))
        except Stuck as refusal:
            # A second verb is not read without its semicolon, since it could be a name or a part.
            verbs, at = self._named if speaker else self._unnamed, (refusal.position or 1) - 1
            for joint in JOINT.finditer(cursor.text, start):
                probe = copy(cursor)
                probe.move(joint.end())
                is_here = joint.end() >= at and " " not in cursor.text[at : joint.start()]
                if is_here and (second := probe.keyword(verbs)):
                    refusal.hint("Put a semicolon between commands: …; {}", second.verb)
            cursor.at = start
            if speaker is None and (verb := names.key(" ".join(cursor.words(2)))) in self._named:
                refusal.hint("Say who does it: Name: {} …", verb)
            raise

    def _speaker(self, cursor: Cursor) -> str | None:
        """Steps over `Name:`, unless the colon belongs to a command such as `set Ren: …`."""
        start = cursor.at
        name = cursor.quoted()
        if name is None or not cursor.text.startswith(":", cursor.at):
            cursor.at, colon = start, cursor.text.find(":")
            name = " ".join(cursor.text[start : max(colon, 0)].split())
            if not name or self._is_command(cursor, name, colon):
                return None
            cursor.at = colon
        joins = _JOIN.match(cursor.text, cursor.at + 1)
        cursor.take(":")
        try:
            return name if joins else known_name(name, cursor.scope, crowds=True)
        except Refusal as refusal:
            raise refusal.at(start) from None

    def _is_command(self, cursor: Cursor, head: str, colon: int) -> bool:
        joins = _JOIN.match(cursor.text, colon + 1)
        may_be_remark = REMARK.search(head) or (_QUOTE_OR_TAG.search(head) and not joins)
        if may_be_remark and copy(cursor).keyword(self._unnamed | self._named):
            return not _is_name(head, cursor.scope)
        command = copy(cursor).keyword(self._unnamed) if " " in head else None
        if command is None or names.key(head) in map(names.key, cursor.scope.names):
            return False
        if _wraps(head) or head.count('"') % 2:
            return True
        is_part_of_a_name = form_of(command).inner and names.find(head.split(), cursor.scope.names)
        return not (is_part_of_a_name or joins)

    def _verb(self, cursor: Cursor, speaker: str | None) -> type[Command]:
        own, other = (self._named, self._unnamed) if speaker else (self._unnamed, self._named)
        if command := cursor.keyword(own, 2):
            rivals = (c for c in self._claimants if c.verb == command.verb)
            return next(
                (c for c in rivals if c.claims and c.claims.match(cursor.text, cursor.at)), command
            )
        fitting = [verb for verb, command in own.items() if verb == command.verb]
        if speaker is None:
            fitting = [*(f"{quote(name)}:" for name in cursor.scope.names), *fitting]
        refusal = stuck(cursor, ["a command"], fitting, "Say help to see them all.")
        word = "".join(cursor.words(1))
        if longer := [verb for verb in own if verb.startswith(f"{names.key(word)} ")]:
            refusal.hint("Did you mean {}?", listed([f'"{verb}"' for verb in longer], "or"))
        elif misplaced := cursor.keyword(other, 2):
            advice = (
                "That is the GM's, so leave out the name:" if speaker else "Say who does it: Name:"
            )
            refusal.hint("{} {} …", advice, misplaced.verb)
        elif speaker is None and (name := names.whole(cursor.typed_words(), cursor.scope.names)):
            refusal.hint("Put a colon after the name: {}: …", quote(name[0]))
        elif speaker is None and not names.nearest(word, fitting):
            slip = names.nearest(word, (command.verb for command in other.values()))
            refusal.hint("{}", f'Did you mean "Name: {slip}"?' if slip else refusal.way_out)
        raise refusal

    def complete(
        self, text: str, scope: Scope, speaker: str | None = None
    ) -> list[tuple[int, str]]:
        """Ways to go on from `text`, each with the position from which it replaces the text."""
        try:
            text = clean_line(text + ".")[:-1]
        except Refusal:
            return []
        for start in [found.start() for found in _WORD_START.finditer(text)][-4:]:
            begun = " " + names.key(text[start:]) + " " * text[start:].endswith(" ")
            fitting = dict.fromkeys(self._fitting(text[:start], scope, speaker))
            if found := [w for w in fitting if begun in " " + names.key(w).lstrip('"')]:
                return [(start, word) for word in found]
        return []

    def _fitting(self, text: str, scope: Scope, speaker: str | None) -> Sequence[str]:
        """No slot reads a NUL, so the reader gets stuck there and says what would have fitted."""
        text += "\0"
        try:
            while commands := self._read(Cursor(text, scope), speaker).commands:
                inner = form_of(type(commands[-1])).inner
                text = getattr(commands[-1], inner.name) if inner else ""
        except Stuck as refusal:
            if refusal.position == len(text):
                own = self._named.values() if speaker and text.strip() == "\0" else ()
                return [*(command.verb for command in own), *refusal.fitting]
        except Refusal:
            pass
        return ()


def is_comment(line: str) -> bool:
    return f"{line.lstrip()} ".startswith(("#", "// "))


def plain(line: str, said: Line) -> str:
    """A line for the log: as it was typed, if that holds the speaker, the commands and no more."""
    has_more = said.remark or _MARKUP.search(line) or REMARK.search(line)
    lacks_speaker = said.speaker and ":" not in line
    return str(said._replace(remark="")) if has_more or lacks_speaker else line


def _is_name(text: str, scope: Scope) -> bool:
    """Whether all of a text, with any marks that it has, stands for a character."""
    words = text.split()
    try:
        return (names.find(words, scope.names) or ("", -1))[1] == len(words)
    except Ambiguous:
        return True


def known_name(name: str, scope: Scope, *, crowds: bool = False) -> str:
    """The character that `name` fits. `Ren (angry)` is Ren, but `Thug 3` is not `Thug 2`."""
    if name in scope.names:
        return name
    if names.key(name) == names.EVERYONE:
        return names.EVERYONE
    several = scope.crowds if crowds else ()
    crowd, size = names.find_crowd(name.split(), scope.names, several) or ("", -1)
    if size == len(name.split()):
        return crowd
    found, size = names.find(name.split(), scope.names) or (None, 0)
    rest = name.split()[size:]
    if found and not any(word in scope.names or re.search("[0-9]", word) for word in rest):
        return found
    if (marked := Cursor(name, scope)).unwrap():
        return known_name(marked.up_to(len(name)), scope, crowds=crowds)
    raise Unreadable(NAMES, 'Nobody here is called "{}".', name[:100]).hint(
        "{}", names.did_you_mean(name, scope.names + several, "A newcomer must join first.")
    )
