"""Telling a mistyped command from an aside or a wiki link, which also stand in `[[ ]]`."""

from collections.abc import Iterator
from functools import lru_cache

from dantian.core import limits
from dantian.core.command import Joining
from dantian.core.game import AnyGame
from dantian.core.names import EVERYONE, key, nearest
from dantian.core.numbers import TWO_READINGS
from dantian.core.refusal import Ambiguous, Refusal
from dantian.core.registry import game_names
from dantian.core.rules import NAMES
from dantian.core.seats import Seat
from dantian.language.cursor import quote
from dantian.language.lines import Line, known_name
from dantian.table.commands.values import Expect
from dantian.table.commands.whole_lines import ExpectRefused, Game
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.table import Table

_ASIDES = frozenset({"ooc", "ic", "note", "edit", "ps", "p.s.", "a/n", "aside", "re", "btw", "fyi"})
_ONE_SLIP = 0.75
"""How like `kick` is `kcik`."""
_CHECKS = (Expect, ExpectRefused, Game)


def matters(line: Line) -> bool:
    """Whether a line does or claims anything. `[[ help me ]]` reads as a command, but is none."""
    return any(
        nearest(c.name, game_names())
        if isinstance(c, Game)
        else isinstance(c, _CHECKS) or not c.looks
        for c in line.commands
    )


def is_chatter(line: Line, seat: Seat) -> bool:
    """A player's `[[ Chapter 2 ]]` reads as the GM's talk, but claims nothing."""
    return seat.role != "gm" and all(c.talks and c.by == "gm" for c in line.commands)


def is_aside(text: str, table: Table) -> bool:
    """Whether it opens as talk out of character does, whatever follows."""
    head = key(text[: limits.NAME].replace(":", " ").partition(" ")[0])
    return head in _ASIDES and all(
        head not in key(s.name).split() for s in table.state.cast.values()
    )


def mended(text: str, table: Table) -> str | None:
    """The line that one small change makes of an unreadable text, if there is such a line."""
    if len(text) > limits.LINE or (text.istitle() and text.replace(" ", "").isalpha()):
        return None  # the title of a wiki page
    return next((line for line in _mendings(text, table) if _reads(line, table)), None)


def was_meant(text: str, table: Table) -> bool:
    """Whether a text that cannot be mended still has the look of a command."""
    text = text[: limits.LINE]
    head, colon, rest = text.partition(":")
    has_figure = any(word[0].isdigit() for word in text.split()[1:])
    words = rest.replace(",", " ").replace(";", " ").split()
    if words and (verb := _verb(words[0], table.game)):
        is_exact = verb == key(words[0])
        if _is_name(head, table):
            return is_exact or has_figure or len(words) <= 4
        if has_figure or (is_exact and (len(words) == 1 or _reads(rest, table, _anyone(table)))):
            return rest.startswith(" ")  # a wiki's "Category:Fight 2" has no space
    first, *others = head.split() or [""]
    verb = _verb(first, table.game)
    if verb != key(first):
        return bool(verb and colon and has_figure)
    names_someone = any(len(word) > 2 and _is_name(word, table) for word in others[:2])
    if first.islower():
        return has_figure or names_someone or _reads(text, table, _anyone(table))
    return has_figure and (names_someone or bool(colon))


def newcomer(text: str, table: Table) -> str | None:
    """Whom a line was meant to bring in, if they are not at the table."""
    head, _, rest = text[: limits.LINE].partition(":")
    joins = _verb(rest.strip().partition(" ")[0], table.game) == Joining.verb
    return head if joins and not _is_name(head, table) else None


def stranger(text: str, table: Table) -> str | None:
    """Whom a line speaks for or checks, if the table has never met them."""
    head, _, rest = text[: limits.LINE].removeprefix(f"{Expect.verb} ").partition(":")
    word = key(rest.replace(";", " ").strip().partition(" ")[0])
    is_line = text.startswith(f"{Expect.verb} ") or (word in _verbs(table.game) - {Joining.verb})
    is_new = rest.startswith(" ") and not is_aside(text, table) and not _is_name(head, table)
    return head[: limits.NAME] if is_line and is_new else None


def _mendings(text: str, table: Table) -> Iterator[str]:
    names = [sheet.name for sheet in table.state.cast.values()]
    words = text.split()
    if verb := _verb(words[0], table.game):
        yield " ".join([verb, *words[1:]])
    head, colon, rest = text.partition(":")
    if not colon:
        for size in range(1, min(len(words), 4)):
            yield f"{' '.join(words[:size]).rstrip(';,')}: {' '.join(words[size:])}"
    elif not _is_name(head, table) and (name := nearest(head, names)):
        yield f"{quote(name)}:{rest}"
    first, _, parts = rest.strip().partition(" ")
    if first and (verb := _verb(first, table.game)) and any(map(str.isdigit, parts)):
        yield f"{head}: {verb} {parts}"
    yield TWO_READINGS.sub(lambda found: found[0].replace(".", ""), text)
    try:
        table.read(text)
    except Refusal as refusal:
        if refusal.position:
            start, (word, *_) = refusal.position - 1, [*text[refusal.position - 1 :].split(), ""]
            word = word.rstrip(";,:")
            if word and (better := nearest(word, getattr(refusal, "fitting", ()))):
                yield text[:start] + better + text[start + len(word) :]


def _reads(text: str, table: Table, speaker: str | None = None) -> bool:
    try:
        return matters(table.read(text, speaker=speaker))
    except Refusal:
        return False


def _is_name(text: str, table: Table) -> bool:
    try:
        known_name(text.strip(' "'), scope_of(table.view()))
    except Refusal as refusal:
        return isinstance(refusal, Ambiguous) and refusal.rule == NAMES.id
    return True


def _anyone(table: Table) -> str:
    return next((sheet.name for sheet in table.state.cast.values()), EVERYONE)


@lru_cache(maxsize=16)
def _verbs(game: AnyGame) -> frozenset[str]:
    """The first words of the commands that do or claim something."""
    commands = (c for c in grammar_of(game).commands if not c.looks or c in _CHECKS)
    return frozenset(verb.split()[0] for c in commands for verb in (c.verb, *c.aliases))


@lru_cache(maxsize=4096)
def _verb(word: str, game: AnyGame) -> str | None:
    """The verb that a word is, or is one slip of the fingers from."""
    word = key(word[: limits.NAME])
    if word in _verbs(game):
        return word
    return nearest(word, _verbs(game), _ONE_SLIP) if len(word) > 2 else None
