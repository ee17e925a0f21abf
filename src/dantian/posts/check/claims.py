"""A thread's brackets, sorted by their form alone: lines with their dice, and the rest."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.posts.check.doubts import marked
from dantian.posts.read.post import Bracket, Post
from dantian.posts.write.evidence import BACK, DICE, MEANING
from dantian.table.grammar import grammar_of

_RIDER = re.compile(rf"({DICE}|{BACK}):?((?:[ ,]++[0-9]{{1,200}}+)++)", re.IGNORECASE)
_MEANING = re.compile(rf"{MEANING}(?: ([0-9]{{1,9}}) back)?: (.+)", re.IGNORECASE)
_TAKING_BACK = re.compile(r"(?:^|: )(?:undo|veto|amend)\b", re.IGNORECASE)


class Claim(NamedTuple):
    post: Post
    text: str
    kind: Literal["line", "notation", "secret", "stray"]
    """A `line` may yet turn out to be an aside. A `stray` belongs after a line, and has none."""
    row: int = 0
    whole: bool = True
    faces: tuple[int, ...] = ()
    back: int = 0
    """How far back the line stands that this one takes back, if the post says."""
    meaning: str = ""
    """The key of that line's text. Only the lines that read so are then counted."""

    @property
    def takes_back(self) -> bool:
        return self.kind == "line" and bool(_TAKING_BACK.search(self.text))


def claims_of(posts: Iterable[Post], game: AnyGame) -> list[Claim]:
    auditing, claims = game.auditing(), list[Claim]()
    for post in posts:
        for bracket in post.brackets:
            for text in _lines(bracket, game):
                claim = Claim(post, text, "line", bracket.row, bracket.whole)
                last = claims[-1] if claims else None
                if marked(text) is not None:
                    claims.append(claim._replace(kind="secret"))
                elif auditing.notation(text) is not None:
                    claims.append(claim._replace(kind="notation"))
                elif last and (meant := _MEANING.fullmatch(text)) and last.takes_back:
                    claims[-1] = last._replace(back=int(meant[1] or 1), meaning=key(meant[2]))
                elif not (rider := _RIDER.fullmatch(text)):
                    claims.append(claim)
                elif last and last.post is post and last.kind == "line" and not last.faces:
                    claims[-1] = _with_rider(last, rider)
                else:
                    claims.append(claim._replace(kind="stray"))
    return claims


def _with_rider(claim: Claim, rider: re.Match[str]) -> Claim:
    numbers = [int(number) for number in re.findall("[0-9]+", rider[2])]
    if key(rider[1]) == DICE:
        return claim._replace(faces=tuple(face or 10 for face in numbers))
    return claim._replace(back=numbers[0])


def _lines(bracket: Bracket, game: AnyGame) -> Iterator[str]:
    """A bracket of several rows holds one line that was wrapped, or a line to each row."""
    line, *rows = bracket.text.split("\n")
    pieces = [line]
    for row in rows:
        opens = ":" in row or grammar_of(game).find(row.partition(" ")[0], named=False)
        if opens and not pieces[-1].endswith((";", ",", ":", "expect", "refused", "set")):
            yield " ".join(pieces)
            pieces = []
        pieces.append(row)
    yield " ".join(pieces)
