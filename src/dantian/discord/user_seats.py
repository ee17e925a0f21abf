"""Discord's users in a campaign's seats.

Each holds an invitation like any other, so the GM sees it at the web table and can revoke it there.
"""

import re
import threading
from contextlib import suppress
from typing import NamedTuple

from dantian.campaigns import Campaign, Campaigns, Invitation, NotFoundError
from dantian.core.seats import SPECTATOR, Role, Seat, passes_for_gm
from dantian.language.text import normalise, printable

_SEAT = "discord/seat/"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{20,}")


class User(NamedTuple):
    id: int
    name: str


class Seating:
    def __init__(self, store: Campaigns) -> None:
        self._store = store
        self._naming = threading.Lock()

    def seat(self, campaign: Campaign, user: int) -> Seat:
        return self.seats(campaign).get(user, SPECTATOR)

    def seats(self, campaign: Campaign) -> dict[int, Seat]:
        """Everyone who has been seated. Those whose invitation is revoked are spectators."""
        standing = {invitation.id: invitation.seat for invitation in campaign.invitations()}
        prefix = f"{_SEAT}{campaign.id}/"
        return {
            int(name.removeprefix(prefix)): standing.get(note["invitation"], SPECTATOR)
            for name, note in self._store.notes.list(prefix).items()
        }

    def run_by(self, user: int) -> list[Campaign]:
        """The campaigns of which this user is a GM."""
        seated = self._store.notes.list(_SEAT)
        found = (self._store.by_id(c.id) for c in self._store.list() if _key(c.id, user) in seated)
        return [campaign for campaign in found if self.seat(campaign, user).role == "gm"]

    def invitation(self, pasted: str) -> Invitation | None:
        """The invitation whose token, or whole link, this is."""
        found = map(self._store.seat_for, _TOKEN.findall(pasted)[-3:])
        return next(filter(None, found), None)

    def give(self, campaign: Campaign, user: User, role: Role) -> Seat:
        """The user's seat if it has that role, else a new one."""
        with self._naming:
            seat = self.seats(campaign).get(user.id)
            if seat is None or seat.role != role:
                invitation, _ = campaign.invite(role, _seat_name(user.name), newcomer=True)
                self.accept(invitation, user.id, ours=True)
                seat = invitation.seat
            return seat

    def accept(self, invitation: Invitation, user: int, *, ours: bool = False) -> None:
        campaign = self._store.by_id(invitation.campaign)
        old = self._store.notes.get(_key(campaign.id, user))
        self._store.notes.put(_key(campaign.id, user), {"invitation": invitation.id, "ours": ours})
        if old and old["ours"]:  # nobody has its token, so it could never be used again
            with suppress(NotFoundError):
                campaign.revoke(old["invitation"])


def _key(campaign: str, user: int) -> str:
    return f"{_SEAT}{campaign}/{user}"


def _seat_name(nickname: str) -> str:
    name = " ".join(printable(normalise(nickname)).split())
    return "" if passes_for_gm(name) else name
