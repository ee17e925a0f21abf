"""A line of the log as one seat may know it. Nothing else leaves the log."""

from functools import cached_property

from dantian.core.events import Rolled, Whispered
from dantian.core.view import AnyView
from dantian.table.log.entry import Entry, Log
from dantian.table.ruling import Ruling, paragraphs


class Record:
    """What a line said and did, with the secrets of `view` kept. Each part is made when read."""

    def __init__(self, entry: Entry, log: Log, view: AnyView, *, undone: bool = False) -> None:
        self._entry, self._log, self._undone = entry, log, undone
        self._view = view.without_absent(entry.secret) if entry.secret else view
        self.number, self.kind, self.seat = entry.number, entry.kind, entry.seat
        self.undoes = entry.undoes

    @cached_property
    def plain(self) -> bool:
        """Whether the seat may read the line as it was said."""
        view, entry = self._view, self._entry
        is_open = not view.keeps_secrets or entry.seat == view.seat
        return is_open or all(map(view.knows, entry.involves()))

    @property
    def outlook(self) -> tuple[object, ...]:
        """Equal for all the seats that read this line, and see the table, alike."""
        return self._view.outlook

    @property
    def only_whispers(self) -> bool:
        """Whether those who miss the line miss nothing that play depends on."""
        events = self._entry.events
        return self.kind == "line" and all(isinstance(event, Whispered) for event in events)

    @property
    def known(self) -> bool:
        """Whether the seat may know anything of the line."""
        return self.plain or any(map(self._view.may_read, self._entry.steps))

    @property
    def request(self) -> str:
        """The id that it was sent with, for the seat that sent it."""
        return self._entry.request if self.seat == self._view.seat else ""

    @property
    def speaker(self) -> str | None:
        """The id of the character who spoke, if the seat sees them."""
        speaker = self._entry.speaker
        return speaker if speaker and self._view.sees(speaker) else None

    @property
    def involves(self) -> set[str]:
        """The ids of those in sight who are in it, and `EVERYTHING` if it changed the board."""
        return set(filter(self._view.sees, self._entry.involves()))

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines that say it again, or none if that would give a secret away."""
        return (self._entry.lines or (self._entry.text,)) if self.plain else ()

    @property
    def dice(self) -> tuple[int, ...]:
        """What the referee rolled for it. `Table.play` takes them back as its `dice`."""
        events = self._entry.events if self.plain and not self._entry.is_format_1_veto else ()
        rolls = [event for event in events if isinstance(event, Rolled) and event.by_referee]
        return tuple(f for e in rolls if self._view.knows(e.character or "") for f in e.faces)

    @property
    def target(self) -> int | None:
        """The number of the line that an undo, a veto or an amend is about."""
        return self.undoes[0] if self.undoes else None

    @cached_property
    def before(self) -> AnyView:
        """The table just before the line, with the secrets of today."""
        return self._view.of(self._log.state(max(self.number - 1, 1)))

    @cached_property
    def after(self) -> AnyView:
        return self._view.of(self._log.state(self.number))

    @cached_property
    def ruling(self) -> Ruling:
        entry, plain = self._entry, self.plain
        speaker = self._view.state.cast.get(entry.speaker or "")
        return Ruling(
            paragraphs=paragraphs(entry.steps, self._view),
            number=entry.number,
            line=entry.text if plain else "",
            speaker=speaker.name if speaker else "",
            seat=str(entry.seat),
            narration=entry.narration if plain or speaker or entry.speaker is None else "",
            undoes=entry.undoes,
            restores=entry.restores,
            undone=self._undone,
        )
