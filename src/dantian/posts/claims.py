"""A thread's brackets, sorted by their form alone: lines with their dice, and the rest."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.posts.evidence import DICE, SECRET
from dantian.posts.thread import Bracket, Post
from dantian.table.grammar import grammar_of

_DICE = re.compile(rf"{DICE}:?((?:[ ,]++[0-9]{{1,200}}+)++)", re.IGNORECASE)


class Claim(NamedTuple):
    post: Post
    text: str
    kind: Literal["line", "notation", "secret", "dice"]
    """A `line` may yet turn out to be an aside. `dice` are those with no line before them."""
    row: int = 0
    whole: bool = True
    faces: tuple[int, ...] = ()


def claims_of(posts: Iterable[Post], game: AnyGame) -> list[Claim]:
    auditing, claims = game.auditing(), list[Claim]()
    for post in posts:
        first = len(claims)
        for bracket in post.brackets:
            for text in _lines(bracket, game):
                claim = Claim(post, text, "line", bracket.row, bracket.whole)
                if key(text[:100]) == SECRET:
                    claims.append(claim._replace(kind="secret"))
                elif auditing.notation(text) is not None:
                    claims.append(claim._replace(kind="notation"))
                elif not (dice := _DICE.fullmatch(text)):
                    claims.append(claim)
                elif len(claims) > first and claims[-1].kind == "line" and not claims[-1].faces:
                    faces = tuple(int(face) or 10 for face in re.findall("[0-9]+", dice[1]))
                    claims[-1] = claims[-1]._replace(faces=faces)
                else:
                    claims.append(claim._replace(kind="dice"))
    return claims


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
