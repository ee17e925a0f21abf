"""Who sits where, in a thread that names its authors but has no seats.

This only guesses the seats. What a seat may say is for the table to decide.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from dantian.core.command import Joining
from dantian.core.names import key
from dantian.core.seats import Seat
from dantian.core.state import AnyState, Sheet
from dantian.language.lines import Line
from dantian.posts.read.post import Post
from dantian.table.commands.cast import Assign

HERE = "whoever opened the thread"
"""Among the GMs, it says that the one who checks is the GM, and so no unsigned post is the GM's."""


class Authors(NamedTuple):
    """A character is played by whoever we were told, was given them, brought them in or bears
    their name; or else by the first to speak for them who is the GM or has no character yet.
    """

    posting: Mapping[str, str]
    """Authors by the keys of their names and nicknames."""
    gms: list[str]
    told: Mapping[str, str]
    """Authors by the key of their character's name."""
    claims: dict[str, str]
    """Authors by the id of their character."""
    own: str = ""
    """The id of the character of the one who checks, for whom no other may speak."""

    @classmethod
    def of(cls, posts: Sequence[Post], gms: Iterable[str], told: Mapping[str, str]) -> Self:
        posting = {key(p.nickname): p.author for p in posts if p.nickname}
        posting |= {key(p.author): p.author for p in posts if p.author}
        players = {key(character): posting.get(key(n), n) for character, n in told.items()}
        return cls(posting, list(dict.fromkeys(posting.get(key(n), n) for n in gms)), players, {})

    def is_gm(self, author: str) -> bool:
        """Where a file names no authors, any post may be the GM's."""
        return author in self.gms if author else HERE not in self.gms

    def seat(self, author: str) -> Seat:
        if self.is_gm(author) and not self.own:
            return Seat("gm", author)
        seat = _Poster("gm" if self.is_gm(author) else "player", author)
        seat.authors = self
        return seat

    def player_of(self, sheet: Sheet) -> str | None:
        return (
            self.told.get(key(sheet.name))
            or self.posting.get(key(sheet.player or ""))
            or self.claims.get(sheet.id)
            or self.posting.get(key(sheet.name))
        )

    def characters_of(self, author: str, state: AnyState) -> list[Sheet]:
        return [sheet for sheet in state.on_stage() if self.player_of(sheet) == author]

    def hearing(self, author: str, line: Line, state: AnyState) -> Self:
        """The roles, if this author's line should stand."""
        given = {command.character for command in line.commands if isinstance(command, Assign)}
        if given:
            gone = {sheet.id for sheet in state.cast.values() if sheet.name in given}
            return self._replace(claims={i: n for i, n in self.claims.items() if i not in gone})
        sheet = speaker(line, state)
        if not author or not sheet or sheet.id in self.claims:
            return self
        if self.is_gm(author):  # who may bring in anyone's character
            is_free = not isinstance(line.commands[0], Joining)
        else:
            is_free = not self.characters_of(author, state)
        if (self.player_of(sheet) or (is_free and author)) != author:
            return self
        return self._replace(claims=self.claims | {sheet.id: author})


class _Poster(Seat):
    authors: Authors

    def plays(self, sheet: Sheet) -> bool:
        is_anyones = self.role == "gm" or not self.name
        is_theirs = is_anyones or self.authors.player_of(sheet) == self.name
        return is_theirs and sheet.id != self.authors.own


def speaker(line: Line, state: AnyState) -> Sheet | None:
    return next((sheet for sheet in state.cast.values() if sheet.name == line.speaker), None)
