"""How far each seat has read. These are notes of the store, so no export holds them."""

from dantian.campaigns.sql.invitations import hashed
from dantian.campaigns.sql.notes import Notes
from dantian.core.seats import Seat


class Bookmarks:
    def __init__(self, notes: Notes, campaign: str) -> None:
        self._notes, self._prefix = notes, f"read/{campaign}/"

    def of(self, seat: Seat) -> int | None:
        """The last line that the seat has read, on any device. Spectators have none."""
        number: int | None = self._notes.get(self._key(seat))
        return number

    def move(self, seat: Seat, number: int) -> None:
        """Only onwards, since a page that was left open knows less than one opened since."""
        if seat.role != "spectator" and number > (self.of(seat) or 0):
            self._notes.put(self._key(seat), number)

    def clear(self) -> None:
        for key in self._notes.list(self._prefix):
            self._notes.delete(key)

    def _key(self, seat: Seat) -> str:
        return self._prefix + hashed(" ".join(seat.identity))[:16]
