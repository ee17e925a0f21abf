"""Where typed lines go: to a table that is forgotten afterwards, or to a stored campaign."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from dantian.cli.inputs import read_text, refusal_ends
from dantian.core.names import key
from dantian.table.log.entry import MemoryLog
from dantian.table.ruling import Ruling
from dantian.table.table import Table

if TYPE_CHECKING:
    from dantian.campaigns import Campaign, Campaigns

UNDO_REACH = 5_000
"""How far back `undo` goes when nothing is stored. It keeps a long script's memory flat."""


class OpenTable:
    """Nothing is stored."""

    on_saving = "Nothing is saved at this table. To keep a game, start it with: dantian play NAME"

    def __init__(self, table: Table) -> None:
        self.table = table

    def play(self, line: str, speaker: str | None = None) -> Ruling:
        return self.table.play(line, speaker=speaker)

    def autoplay(self) -> Iterator[Ruling]:
        return self.table.autoplay()

    def news(self) -> list[Ruling]:
        """What others have played since the last call. It brings `table` up to date."""
        return []

    def has_news(self) -> bool:
        return False

    def load_packs(self, files: list[str] | None) -> None:
        for name in files or ():
            with refusal_ends("{}: {}", name):
                self._load_pack(read_text(name))

    def _load_pack(self, toml: str) -> None:
        self.table.load_pack(toml)


class StoredTable(OpenTable):
    """Each line is durable before its ruling is returned."""

    on_saving = "Every line is saved as you play it. Ctrl-D or quit leaves."

    def __init__(self, campaign: Campaign, seed: int | None, *, watched: bool = False) -> None:
        super().__init__(campaign.table())
        self._campaign, self._seed, self._watched = campaign, seed, watched
        self._told = self.table.version
        self._own: set[int | None] = set()

    def play(self, line: str, speaker: str | None = None) -> Ruling:
        # Whoever watches the log must not take back a line that they have not been shown.
        careful = self._watched and key(line).startswith(("undo", "veto", "amend"))
        version = self._told if careful else None
        return self._keep(
            self._campaign.play(line, speaker=speaker, seed=self._seed, version=version)
        )

    def autoplay(self) -> Iterator[Ruling]:
        if self.table.computer.is_due:
            yield from map(self._keep, self._campaign.autoplay(seed=self._seed))

    def news(self) -> list[Ruling]:
        self.table = self._campaign.table()
        news = [r for r in self.table.log(after=self._told) if r.number not in self._own]
        self._told, self._own = self.table.version, set()
        return news

    def has_news(self) -> bool:
        return self._campaign.table().version > self._told

    def _load_pack(self, toml: str) -> None:
        self._keep(self._campaign.load_pack(toml))

    def _keep(self, ruling: Ruling) -> Ruling:
        if ruling.number == self._told + 1:
            self._told += 1
        elif self._watched:
            self._own.add(ruling.number)
        self.table = self._campaign.table(at_least=ruling.number or 0)
        return ruling


def unsaved(game: str, seed: int | None) -> OpenTable:
    return OpenTable(Table(game, seed=seed, log=MemoryLog(UNDO_REACH)))


def find(store: Campaigns, name: str) -> Campaign | None:
    from dantian.campaigns import NotFoundError

    with suppress(NotFoundError):
        return store.open(name)
    return None


def start(store: Campaigns, name: str, game: str) -> Campaign:
    """A new campaign, unless another process has just started it."""
    from dantian.campaigns import NameTakenError

    with suppress(NameTakenError):
        return store.create(name, game)
    return store.open(name)
