"""Who may say what, in a thread that names its authors but has no seats."""

from collections.abc import Iterable, Mapping, Sequence

from dantian.core.audit_hooks import Finding
from dantian.core.command import Joining
from dantian.core.events import VetoGranted
from dantian.core.names import EVERYONE, key
from dantian.core.rules import SECRETS
from dantian.core.state import Sheet
from dantian.language.lines import Line
from dantian.posts.check.doubts import Doubts
from dantian.posts.read.post import Post
from dantian.table.commands.cast import Assign
from dantian.table.commands.whole_lines import Undo, Veto
from dantian.table.permit import SEATS
from dantian.table.table import Table

_VETO_REACH = 200


class Authors:
    """A character is played by whoever we were told, was given them, bears their name or brought
    them in; or else by the first to speak for them who is the GM or has no character yet.
    """

    def __init__(
        self,
        posts: Sequence[Post],
        gms: Iterable[str],
        told: Mapping[str, str],
        claims: Mapping[str, str],
    ) -> None:
        self._posting = {key(p.nickname): p.author for p in posts if p.nickname}
        self._posting |= {key(p.author): p.author for p in posts if p.author}
        self.gms = list(dict.fromkeys(map(self._author, gms)))
        self._told = {key(character): self._author(name) for character, name in told.items()}
        self.claims = dict(claims)
        """Authors by the id of their character."""

    def _author(self, name: str) -> str:
        return self._posting.get(key(name), name)

    def posts_here(self, name: str) -> bool:
        return key(name) in self._posting

    def player_of(self, sheet: Sheet) -> str | None:
        return (
            self._told.get(key(sheet.name))
            or self._posting.get(key(sheet.player or ""))
            or self.claims.get(sheet.id)
            or self._posting.get(key(sheet.name))
        )

    def characters_of(self, author: str, table: Table) -> list[Sheet]:
        return [sheet for sheet in table.state.on_stage() if self.player_of(sheet) == author]

    def objection(self, author: str, line: Line, table: Table) -> Finding | None:
        """What is to be said of this author's posting this line, before it is played."""
        if not author or all(command.looks for command in line.commands):
            return None
        sheet = _speaker(line, table)
        player = self.player_of(sheet) if sheet else None
        if author in self.gms:
            if sheet and player and player not in self.gms:
                return Finding("note", f"The GM speaks for {sheet.name}, whom {player} plays.")
            return None
        if self._is_the_gms(author, line, table):
            gms = f"The GM is {' or '.join(self.gms)}." if self.gms else "No GM is known."
            return _not_permitted(f"That is the GM's to say, and {author} is a player. {gms}")
        if sheet and player != author and (player or self.characters_of(author, table)):
            whose = f"{player}'s character, not" if player else "not a character of"
            return _not_permitted(f"{sheet.name} is {whose} {author}'s.")
        return None

    def objection_to_secret(
        self, author: str, names: Sequence[str], table: Table, doubts: Doubts
    ) -> Finding | None:
        """A player's line can be secret only if someone in it has secrets, or can come by them."""
        own = self.characters_of(author, table)
        if not author or author in self.gms or (not own and not names):
            return None
        cast = {key(sheet.name): sheet for sheet in table.state.cast.values()}
        named = [cast[key(name)] for name in names if key(name) in cast]
        strangers = {key(name) for name in names} - cast.keys()
        if (
            (strangers and (not own or not strangers.isdisjoint(map(key, doubts.unmet))))
            or any(doubts.doubts(sheet.id) for sheet in (*own, *named))
            or any(table.game.public_fields(sheet) is not None for sheet in (*own, *named))
            or any(table.game.auditing().may_conceal(table.state, sheet) for sheet in own)
        ):
            return None
        message = (
            f"So far nobody in this line has a secret, and {author} has no way to hide figures. "
            "Post the line itself, or have the GM post its block. The audit goes on without it."
        )
        return Finding("not permitted", message, rule=SECRETS.id)

    def _is_the_gms(self, author: str, line: Line, table: Table) -> bool:
        match line.commands:
            case (Undo(),):
                return False  # whose line it takes back is for the replay to know
            case (Veto(),):
                recent = table.history.entries(max(table.version - _VETO_REACH, 0), None)
                granted = {
                    event.character
                    for entry in recent
                    for event in entry.events
                    if isinstance(event, VetoGranted)
                }
                return granted.isdisjoint(s.id for s in self.characters_of(author, table))
        return line.speaker == EVERYONE or any(
            command.by != "character" and not command.looks for command in line.commands
        )

    def heard(self, author: str, line: Line, table: Table) -> None:
        """Learns from a permitted line that has been played."""
        cast = table.state.cast.values()
        for command in line.commands:
            if isinstance(command, Assign):
                for sheet in (sheet for sheet in cast if sheet.name == command.character):
                    self.claims.pop(sheet.id, None)
        speaker = _speaker(line, table)
        if speaker is None or not author:
            return
        if isinstance(line.commands[0], Joining):
            if author not in self.gms:  # the GM may bring in anyone's character
                self.claims[speaker.id] = author
        elif self.player_of(speaker) in (None, author):
            self.claims[speaker.id] = author


def _speaker(line: Line, table: Table) -> Sheet | None:
    return next((s for s in table.state.cast.values() if s.name == line.speaker), None)


def _not_permitted(message: str) -> Finding:
    return Finding("not permitted", message, rule=SEATS.id)
