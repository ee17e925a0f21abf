"""A thread's brackets, sorted by their form alone: lines with their dice, and the rest."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dantian.core.game import AnyGame
from dantian.core.names import key
from dantian.posts.check.doubts import marked
from dantian.posts.read.post import Bracket, Post
from dantian.posts.write.evidence import BACK, DICE, MEANING, UP_TO
from dantian.table.grammar import grammar_of

_RIDER = re.compile(rf"({DICE}|{BACK}):?((?:[ ,]++[0-9]{{1,200}}+)++)", re.IGNORECASE)
_MEANING = re.compile(rf"{MEANING}(?: ([0-9]{{1,9}}) back)?: (.+)", re.IGNORECASE)
_DIGIT = re.compile("[0-9]")
_TAKING_BACK = re.compile(r"(?:^\W*+|: )(?:undo|veto|amend)\b", re.IGNORECASE)

Kind = Literal["line", "notation", "secret", "stray", "prose"]


class Claim(NamedTuple):
    post: Post
    text: str
    kind: Kind
    """A `line` may yet turn out to be an aside. A `stray` belongs after a line, and has none."""
    row: int = 0
    whole: bool = True
    faces: tuple[int, ...] = ()
    back: int = 0
    """How far back the line stands that this one takes back, if the post says."""
    meaning: str = ""
    """That line's text. Only the lines that read so are then counted."""
    up_to: str = ""
    """The last of those whom it adds, if the post says."""
    at: int = 0
    """Where its bracket stands in the post's text."""

    @property
    def takes_back(self) -> bool:
        return self.kind == "line" and bool(_TAKING_BACK.search(self.text))


def claims_of(post: Post, game: AnyGame) -> list[Claim]:
    """In order, with the `prose` between them. A game's notation is part of the prose too."""
    auditing, claims, at, last = game.auditing(), list[Claim](), 0, None
    for bracket in post.brackets:
        for text in _lines(bracket, game):
            claim = Claim(post, text, "line", bracket.row, bracket.whole, at=bracket.span[0])
            if auditing.notation(text) is not None:
                claims.append(claim._replace(kind="notation"))
                continue
            claims += _prose(post, post.text[at : bracket.span[0]])
            at = bracket.span[1]
            if last is not None and (ridden := _with_rider(claims[last], text)):
                claims[last] = ridden
                continue
            kind: Kind = "stray" if _RIDER.fullmatch(text) else "line"
            claims.append(claim._replace(kind=kind if marked(text) is None else "secret"))
            last = len(claims) - 1
    return [*claims, *_prose(post, post.text[at:])]


def _prose(post: Post, text: str) -> list[Claim]:
    return [Claim(post, text, "prose")] if _DIGIT.search(text) else []


def _with_rider(claim: Claim, text: str) -> Claim | None:
    """The line with its dice, or with the line that it means, if that is what the text gives."""
    if (meant := _MEANING.fullmatch(text)) and claim.takes_back:
        return claim._replace(back=int(meant[1] or 1), meaning=meant[2])
    if text.startswith(f"{UP_TO}: ") and claim.kind == "line":
        return claim._replace(up_to=text.partition(": ")[2])
    rider = _RIDER.fullmatch(text)
    if not rider or claim.kind != "line" or claim.faces:
        return None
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
