"""Which campaign each channel plays, and how far it has been told.

These are notes of the store and not of a campaign, so no export holds a Discord id.
"""

from typing import Generic, TypeVar

from dantian.campaigns import Campaigns
from dantian.core.model import Model

M = TypeVar("M", bound=Model)


class Binding(Model):
    """What the GM has set. Only commands write it."""

    id: int
    """The interaction that opened the table, which tells it from an earlier one in the channel."""
    campaign: str
    start: int
    """The last line that was played before then."""
    group: str | None = None
    """The bout that the channel keeps to."""
    deadline_hours: float | None = None
    """As the first release kept it. The feed makes it the campaign's time limit."""


class Called(Model):
    """What a channel has been told of a turn. Times are seconds since the epoch."""

    prompt: str
    since: float = 0
    """Only the first release kept it here."""
    warned: float | None = None
    """The time of the campaign's reminder, once the channel has been told of it."""
    overdue: bool = False


class Progress(Model):
    """What has been posted. Only the channel's feed writes it."""

    binding: int
    read: int
    """The last line that was posted, or passed over as not for this channel."""
    written: int = 0
    """The last line whose direct messages were sent."""
    shown: int = 0
    """The last line that was posted."""
    status: int | None = None
    pinned: bool = False
    asked_to_pin: bool = False
    call: int | None = None
    call_digest: str = ""
    call_pinged: tuple[str, ...] = ()
    called: int = 0
    """The line after which the waits were last worked out."""
    talk: dict[int, tuple[int, ...]] = {}  # noqa: RUF012 - pydantic copies it
    """The messages of the latest talk, by line, to be deleted if that is struck."""
    waits: dict[str, Called] = {}  # noqa: RUF012 - pydantic copies it


class Offering(Model):
    """The lines of the buttons that a user was last given."""

    lines: tuple[str, ...]


class ById(Generic[M]):
    """One note of a kind for each channel, or each user."""

    model: type[M]
    prefix: str

    def __init__(self, store: Campaigns) -> None:
        self._notes = store.notes

    def get(self, id_: int) -> M | None:
        note = self._notes.get(f"{self.prefix}{id_}")
        return None if note is None else self.model.model_validate(note)

    def all(self) -> dict[int, M]:
        notes = self._notes.list(self.prefix).items()
        return {int(k.removeprefix(self.prefix)): self.model.model_validate(v) for k, v in notes}

    def add(self, id_: int, note: M) -> bool:
        """Whether there was none."""
        return self._notes.put_if_absent(f"{self.prefix}{id_}", note.model_dump())

    def put(self, id_: int, note: M) -> None:
        self._notes.put(f"{self.prefix}{id_}", note.model_dump())

    def remove(self, id_: int) -> None:
        self._notes.delete(f"{self.prefix}{id_}")


class Bindings(ById[Binding]):
    model, prefix = Binding, "discord/channel/"


class Progresses(ById[Progress]):
    model, prefix = Progress, "discord/progress/"


class Offerings(ById[Offering]):
    model, prefix = Offering, "discord/offer/"
