"""What people write beside the log: a character's description and portrait, and notes.

It can be rewritten and erased, so it is kept in the campaign's `Notes`, and travels with them.
Whatever is about a character is seen only while a seat's view has that character.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from typing import Any, Literal

from pydantic import Field

from dantian.campaigns.errors import InvalidError, NotFoundError, Stale
from dantian.campaigns.sql.notes import Notes
from dantian.campaigns.sql.schema import now
from dantian.core import limits
from dantian.core.model import Model
from dantian.core.refusal import Illegal, NotPermitted
from dantian.core.rules import LIMITS, SEATS
from dantian.core.seats import Role, Seat
from dantian.core.state import Sheet
from dantian.core.view import AnyView
from dantian.files.stored_portraits import is_portrait
from dantian.language.cursor import Scope
from dantian.language.lines import known_name
from dantian.language.text import printable
from dantian.table.record import Record

Audience = Literal["public", "private", "gm"]

MOST_NOTES = 500
"""For each seat, so that nobody can count the notes that they cannot read."""

_DESCRIPTION, _PORTRAIT, _NOTE = "journal/description/", "journal/portrait/", "journal/note/"
_NOTE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class JournalNote(Model):
    id: str
    character: str | None
    """The id of the character whom it is about, or None for a note on the campaign."""
    audience: Audience
    title: str = Field(max_length=limits.NAME)
    text: str = Field(max_length=limits.PROSE)
    role: Role
    author: str
    written: str
    revision: int

    @property
    def seat(self) -> Seat:
        return Seat(self.role, self.author)


class Journal:
    """A campaign's journal as one seat may read and change it."""

    def __init__(
        self, store: Notes, view: AnyView, lock: Callable[[], AbstractContextManager[object]]
    ) -> None:
        self._lock = lock
        self._store, self._view, self._seat = store, view, view.seat

    def character(self, name: str) -> Sheet:
        names = tuple(sheet.name for sheet in self._view.state.cast.values())
        sheet: Sheet = self._view.named(known_name(name, Scope(names)))
        return sheet

    # Descriptions and portraits

    def description(self, name: str) -> str:
        text: str = self._store.get(_DESCRIPTION + self.character(name).id, "")
        return text

    def describe(self, name: str, text: str) -> None:
        self._keep(_DESCRIPTION + self._own(name).id, _prose(text, "A description", limits.PROSE))

    def portrait(self, name: str) -> bytes | None:
        """None too for a name that this seat does not know, so that asking gives nothing away."""
        ids = (sheet.id for sheet in self._view.state.cast.values() if sheet.name == name)
        return next(map(self._portrait, ids), None)

    def portrait_on(self, post: Record) -> bytes | None:
        """That of a line's speaker, who may have left the table."""
        return self._portrait(post.speaker) if post.speaker and post.ruling.speaker else None

    def _portrait(self, id_: str) -> bytes | None:
        stored = self._store.get(_PORTRAIT + id_)
        return b64decode(stored) if stored else None

    def set_portrait(self, name: str, picture: bytes | None) -> None:
        from dantian.files.portraits import portrait_of  # Pillow is slow to load

        self._own(name)
        self.set_drawn_portrait(name, None if picture is None else portrait_of(picture))

    def set_drawn_portrait(self, name: str, portrait: bytes | None) -> None:
        """On a device, the browser draws it."""
        if portrait is not None and not is_portrait(portrait):
            raise InvalidError("This browser cannot make a portrait of that. Try another picture.")
        self._keep(_PORTRAIT + self._own(name).id, b64encode(portrait or b"").decode())

    def _keep(self, place: str, text: str) -> None:
        if text:
            self._store.put(place, text)
        else:
            self._store.delete(place)

    def _own(self, name: str) -> Sheet:
        sheet = self.character(name)
        if not self._seat.plays(sheet):
            raise NotPermitted(SEATS, "You do not play {}.", sheet).hint("Ask the GM.")
        return sheet

    # Notes

    def notes(self) -> list[JournalNote]:
        """All that this seat may read, the latest first."""
        notes = filter(self._may_read, all_notes(self._store))
        return sorted(notes, key=lambda note: note.written, reverse=True)

    @property
    def audiences(self) -> tuple[Audience, ...]:
        """Those for whom this seat may write."""
        by_role: dict[Role, tuple[Audience, ...]] = {
            "gm": ("gm", "private", "public"),
            "player": ("private", "public"),
        }
        return by_role.get(self._seat.role, ())

    def may_change(self, note: JournalNote) -> bool:
        sheet = self._view.state.cast.get(note.character or "")
        is_theirs = self._wrote(note) and (sheet is None or self._seat.plays(sheet))
        return self._seat.role == "gm" or is_theirs

    def write(
        self,
        id_: str,
        text: str,
        audience: Audience,
        *,
        title: str = "",
        character: str | None = None,
        revision: int = 0,
    ) -> JournalNote:
        """Adds a note under an id of the caller's choosing, or rewrites that `revision` of one."""
        if not _NOTE_ID.fullmatch(id_):
            raise InvalidError("A note's id has 1 to 64 letters, digits or dashes.")
        if audience not in self.audiences:
            raise NotPermitted(SEATS, "This seat cannot write such a note.")
        title, text = _prose(title, "A title", limits.NAME), _prose(text, "A note", limits.PROSE)
        if not text:
            raise InvalidError("The note is empty. Write something, or erase it.")
        with self._lock():
            old = self._changeable(id_)
            note = JournalNote(
                id=id_,
                character=old.character if old else self._own(character).id if character else None,
                audience=audience,
                title=" ".join(title.split()),
                text=text,
                role=old.role if old else self._seat.role,
                author=old.author if old else self._seat.name,
                written=now(),
                revision=revision + 1,
            )
            if old and old == note.but(written=old.written):  # the same request again
                return old
            if revision != (old.revision if old else 0):
                raise Stale(SEATS, "Someone has changed this note since you opened it.").hint(
                    "Copy your text, and read theirs first."
                )
            if not old and sum(map(self._wrote, all_notes(self._store))) >= MOST_NOTES:
                raise Illegal(LIMITS, "A seat has at most {} notes.", MOST_NOTES).hint("Erase one.")
            self._store.put(_NOTE + id_, dict(note))
        return note

    def erase(self, id_: str) -> None:
        if not (_NOTE_ID.fullmatch(id_) and self._changeable(id_)):
            raise NotFoundError("There is no such note. It may be erased already.")
        self._store.delete(_NOTE + id_)

    def _changeable(self, id_: str) -> JournalNote | None:
        stored = self._store.get(_NOTE + id_)
        note = None if stored is None else JournalNote.model_validate(stored)
        if note and not (self._may_read(note) and self.may_change(note)):
            raise NotPermitted(SEATS, "Only its author and the GM can change a note.")
        return note

    def _may_read(self, note: JournalNote) -> bool:
        sheet = self._view.state.cast.get(note.character or "")
        if note.character and sheet is None:
            return False
        if note.audience == "public" or self._seat.role == "gm":
            return True
        is_theirs = self._seat.plays(sheet) if sheet else self._wrote(note)
        return note.audience == "private" and is_theirs

    def _wrote(self, note: JournalNote) -> bool:
        return note.seat.identity == self._seat.identity

    def to_json(self, *, portraits: bool = False) -> dict[str, Any]:
        """All that this seat may read, with characters by name."""
        texts = self._store.list(_DESCRIPTION)
        pictures = self._store.list(_PORTRAIT) if portraits else {}
        cast = self._view.state.cast
        return {
            "descriptions": _by_name(cast, _DESCRIPTION, texts),
            **({"portraits": _by_name(cast, _PORTRAIT, pictures)} if portraits else {}),
            "notes": list(map(self.told, self.notes())),
        }

    def told(self, note: JournalNote) -> dict[str, Any]:
        about = note.character and self._view.name(note.character)
        return note.model_dump(exclude={"role"}) | {"character": about, "author": str(note.seat)}


def all_notes(store: Notes) -> Iterator[JournalNote]:
    return map(JournalNote.model_validate, store.list(_NOTE).values())


def follow_seat(store: Notes, old: Seat, new: Seat) -> None:
    """A seat that is renamed keeps its notes."""
    for note in all_notes(store):
        if note.seat.identity == old.identity:
            store.put(_NOTE + note.id, dict(note.but(author=new.name)))


def check_imported(place: str, value: Any) -> None:
    """Refuses one of an export's notes if it belongs to the journal, and is none that we wrote."""
    with suppress(ValueError, TypeError):
        if place.startswith(_NOTE):
            note = JournalNote.model_validate(value, strict=True)
            is_sound = _NOTE + note.id == place and dict(note) == value
        elif place.startswith(_PORTRAIT):
            is_sound = is_portrait(b64decode(value))
        elif place.startswith(_DESCRIPTION):
            is_sound = isinstance(value, str) and _prose(value, "", limits.PROSE) == value
        else:
            is_sound = True
        if is_sound:
            return
    raise InvalidError(f"This export is damaged at {printable(place[:80])}. Nothing was imported.")


def _by_name(cast: Mapping[str, Sheet], prefix: str, found: Mapping[str, str]) -> dict[str, str]:
    return {sheet.name: found[prefix + id_] for id_, sheet in cast.items() if prefix + id_ in found}


def _prose(text: str, what: str, most: int) -> str:
    plain = printable(text[: 2 * most]).strip()
    if len(plain) > most or len(text) > 2 * most:
        raise InvalidError(f"{what} has at most {most:,} letters. Shorten it.")
    return plain
