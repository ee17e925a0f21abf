"""A line of the log as one seat may know it. Nothing else leaves the log."""

from functools import cached_property

from dantian.core.events import Rolled, Whispered
from dantian.core.state import AnyState
from dantian.core.view import AnyView
from dantian.table.log.entry import Entry, Log
from dantian.table.log.landmarks import Landmarks
from dantian.table.ruling import Ruling, ruling_of

_NOTHING = Landmarks()


class Record:
    """What a line said and did, with the secrets of `view` kept. Each part is made when read."""

    def __init__(
        self,
        entry: Entry,
        log: Log,
        view: AnyView,
        since: Landmarks | None = None,
        leaves: AnyState | None = None,
    ) -> None:
        """A line that was refereed again `leaves` another state than the log has for it."""
        self._entry, self._log, self._since, self._leaves = entry, log, since or _NOTHING, leaves
        self._view = view.without_absent(entry.secret) if entry.secret else view
        self.number, self.kind, self.seat = entry.number, entry.kind, entry.seat
        self.undoes = entry.undoes

    @cached_property
    def plain(self) -> bool:
        """Whether the seat may read the line as it was said."""
        view, entry = self._view, self._entry
        is_open = not view.keeps_secrets or entry.is_told_to(view.seat)
        return is_open or all(map(view.knows, entry.involves()))

    @property
    def outlook(self) -> tuple[object, ...]:
        """Equal for all the seats that read this line, and see the table, alike."""
        return self._view.outlook

    @property
    def only_tells(self) -> bool:
        """Whether those who miss the line miss nothing that play depends on."""
        whispers = (isinstance(event, Whispered) for event in self._entry.events)
        return self.kind == "talk" or (self.kind == "line" and all(whispers))

    @property
    def hears_whisper(self) -> bool:
        """Whether it has a whisper or a proposal, and this seat is among those who may read it."""
        return bool(self._entry.whispers) and self._hears

    @property
    def known(self) -> bool:
        """Whether the seat may know anything of the line."""
        if self.plain or self._narration:
            return True
        return self._hears and any(map(self._view.may_read, self._entry.steps))

    @property
    def _hears(self) -> bool:
        return self.plain or all(self._view.sees(whisper.id) for whisper in self._entry.whispers)

    @property
    def _narration(self) -> str:
        """As it was last edited. Struck talk is lost, and a hidden speaker's unless whispered."""
        entry, post = self._entry, self._entry.edits or self.number
        is_told = self.speaker or entry.speaker is None or entry.voice == "whisper"
        is_open = self.plain or (self._hears and is_told)
        is_struck = self.kind == "talk" and post in self._since.undone
        if not is_open or (is_struck and self._view.seat.role != "gm"):
            return ""
        edit = self._since.edits.get(post)
        return (self._log.entry(edit) if edit else entry).narration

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
        if not self.plain or (self.kind == "talk" and not self.dice):
            return ()
        return self._entry.lines or (self._entry.text,)

    @property
    def dice(self) -> tuple[int, ...]:
        """What the referee rolled for it. `Table.play` takes them back as its `dice`."""
        events = self._entry.events if self.plain and not self._entry.is_format_1_veto else ()
        rolls = [event for event in events if isinstance(event, Rolled) and event.by_referee]
        return tuple(f for e in rolls if self._view.knows(e.character or "") for f in e.faces)

    @property
    def target(self) -> int | None:
        """The number of the line that an undo, a veto or an amend is about."""
        return self.undoes[0] if self.kind in ("undo", "veto", "amend") else None

    @cached_property
    def before(self) -> AnyView:
        """The table just before the line, with the secrets of today."""
        return self._view.of(self._log.state(max(self.number - 1, 1)))

    @cached_property
    def after(self) -> AnyView:
        return self._view.of(self._leaves or self._log.state(self.number))

    @cached_property
    def ruling(self) -> Ruling:
        entry, cast = self._entry, self._view.state.cast
        departed = self.speaker is not None and self.speaker not in cast
        speaker = (self.after.state.cast if departed else cast).get(self.speaker or "")
        hearers = [id_ for w in entry.whispers for id_ in w.characters if id_ != entry.speaker]
        return ruling_of(
            entry.steps,
            self._view,
            number=entry.number,
            line=entry.text if self.plain else "",
            speaker=speaker.name if speaker else "",
            departed=departed and speaker is not None,
            seat=str(entry.author),
            narration=self._narration,
            undoes=entry.undoes,
            restores=entry.restores,
            undone=entry.number in self._since.undone,
            voice="edit" if entry.edits else entry.voice,
            to=next(map(self._view.name, hearers), "the GM") if entry.voice == "whisper" else "",
            edited=entry.number in self._since.edits,
            edits=entry.edits,
        )
