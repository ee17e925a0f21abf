"""Whose figures the audit can still vouch for, once a thread has left something out."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dantian.core.names import EVERYONE, key
from dantian.core.seats import SPECTATOR
from dantian.core.state import Sheet
from dantian.posts.check.posted_lines import last_record
from dantian.posts.write.evidence import SECRET
from dantian.table.table import Table

_WORD = re.compile(r"[^\W\d]{2,}")
_MOST_UNMET = 50


def marked(text: str) -> list[str] | None:
    """The names in a marker, or None if the text is no marker."""
    head, _, rest = text.partition(":")
    if key(head[:100]) != SECRET:
        return None
    cells = next(csv.reader([rest[:50_000].strip()], skipinitialspace=True), [])
    return [name for cell in cells if (name := cell.strip())]


@dataclass
class Doubts:
    blind: bool = False
    """Something happened that the thread does not give, so the table may be out of step."""
    sure: list[str] = field(default_factory=list)
    """The ids of the characters whom that cannot have touched."""
    unmet: list[str] = field(default_factory=list)
    """The names of those who must have joined in a secret line."""
    lost: bool = False
    """It may have changed the scene, so not even a newcomer's lines can be judged."""

    def doubts(self, character: str) -> bool:
        return self.blind and character not in self.sure

    def doubt(self, characters: Iterable[str] | None, table: Table) -> None:
        """None is everyone."""
        touched = set(table.state.cast if characters is None else characters)
        self.sure = [id_ for id_ in table.state.cast if id_ not in touched and not self.doubts(id_)]
        self.blind, self.lost = True, self.lost or characters is None

    def miss(self, names: Iterable[str]) -> None:
        self.unmet = list(dict.fromkeys([*self.unmet, *names]))[-_MOST_UNMET:]

    def follow(self, table: Table) -> None:
        """After a line is played: doubt spreads among those in it, and a newcomer has none."""
        if not self.blind or self.lost:
            return
        record = last_record(table)
        self.sure += [id_ for id_ in table.state.cast if id_ not in record.before.state.cast]
        involved = record.involves & table.state.cast.keys()
        if any(map(self.doubts, involved)):
            self.doubt(involved, table)

    def allow_secret(self, own: Sequence[Sheet], names: Sequence[str], table: Table) -> bool:
        """A player's line can be secret only if someone in it has secrets, or can come by them."""
        cast = {key(sheet.name): sheet for sheet in table.state.cast.values()}
        named = [*own, *(cast[key(name)] for name in names if key(name) in cast)]
        strangers = {key(name) for name in names} - cast.keys()
        return (
            not (own or names)
            or bool(strangers and (not own or strangers & set(map(key, self.unmet))))
            or any(self.doubts(s.id) or not table.view(SPECTATOR).knows(s.id) for s in named)
            or any(table.game.auditing().may_conceal(table.state, sheet) for sheet in own)
        )

    def miss_secret(self, own: Sequence[Sheet] | None, names: Sequence[str], table: Table) -> None:
        """A line is left out. If it names nobody it is about its author's `own`, or else anyone."""
        ids = {key(sheet.name): sheet.id for sheet in table.state.cast.values()}
        named = [ids[key(name)] for name in names if key(name) in ids]
        if names:
            self.doubt(named, table)
        else:
            self.doubt(None if own is None else [sheet.id for sheet in own], table)
        self.miss(name for name in names if key(name) not in ids)

    def excuses(self, text: str, rule: str, table: Table, *, is_gms: bool, stood: bool) -> bool:
        """Whether what the thread left out could explain a slip. If so, the doubt spreads."""
        named = [sheet.id for sheet in _mentioned(text, table)]
        if is_gms and (":" not in text or key(text).startswith(f"{EVERYONE}:")):
            self.doubt(None, table)
        elif (
            not named or any(map(self.doubts, named)) or any(_mentions(text, n) for n in self.unmet)
        ):
            self.doubt(named, table)
        elif rule not in table.game.auditing().timing:
            return False
        elif not stood:
            self.doubt(named, table)
        return True


def _mentioned(text: str, table: Table) -> list[Sheet]:
    """Everyone whom a line may name. It need not read, so the start of a name will do."""
    fields, said = table.game.crowd_fields, key(text)
    return [
        sheet
        for sheet in table.state.cast.values()
        if _mentions(text, sheet.name)
        or any(key(crowd) in said for field in fields if (crowd := getattr(sheet, field)))
    ]


def _mentions(text: str, name: str) -> bool:
    parts = _WORD.findall(key(name))
    if not parts:
        return key(name) in key(text)
    return any(part.startswith(word) for word in _WORD.findall(key(text)) for part in parts)
