"""Which campaign each channel plays, and how far it has been told.

These are notes of the store and not of a campaign, so no export holds a Discord id.
"""

from dantian.campaigns import Campaigns
from dantian.core.model import Model

_BINDING = "discord/channel/"
_PROGRESS = "discord/progress/"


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


class Wait(Model):
    """A turn that is being waited for. Times are seconds since the epoch."""

    prompt: str
    since: float
    warned: float | None = None
    overdue: bool = False


class Progress(Model):
    """What has been posted. Only the channel's feed writes it."""

    binding: int
    read: int
    """The last line that was posted, or passed over as not for this channel."""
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
    waits: dict[str, Wait] = {}  # noqa: RUF012 - pydantic copies it


class Bindings:
    def __init__(self, store: Campaigns) -> None:
        self._notes = store.notes

    def get(self, channel: int) -> Binding | None:
        note = self._notes.get(f"{_BINDING}{channel}")
        return None if note is None else Binding.model_validate(note)

    def all(self) -> dict[int, Binding]:
        return {
            int(key.removeprefix(_BINDING)): Binding.model_validate(note)
            for key, note in self._notes.list(_BINDING).items()
        }

    def add(self, channel: int, binding: Binding) -> bool:
        """Whether the channel was free."""
        return self._notes.put_if_absent(f"{_BINDING}{channel}", binding.model_dump())

    def change(self, channel: int, binding: Binding) -> None:
        self._notes.put(f"{_BINDING}{channel}", binding.model_dump())

    def remove(self, channel: int) -> None:
        self._notes.delete(f"{_BINDING}{channel}")

    def progress(self, channel: int) -> Progress | None:
        note = self._notes.get(f"{_PROGRESS}{channel}")
        return None if note is None else Progress.model_validate(note)

    def save_progress(self, channel: int, progress: Progress) -> None:
        self._notes.put(f"{_PROGRESS}{channel}", progress.model_dump())

    def forget_progress(self, channel: int) -> None:
        self._notes.delete(f"{_PROGRESS}{channel}")
