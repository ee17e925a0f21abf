"""Whose turn it is: the call to move, with its ping and its buttons, and the deadline."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from dantian.core.seats import Seat
from dantian.core.state import Sheet
from dantian.discord import buttons
from dantian.discord.bindings import Progress, Wait
from dantian.discord.channel_table import Stage, belongs
from dantian.discord.messages import Message, mention, safe

_THE_GM = ""
_LISTED = 8
_WARNING = 1 / 4
"""The share of the deadline that is left when the warning comes."""


class Call(NamedTuple):
    message: Message | None
    waits: dict[str, Wait]
    """By character."""
    pinged: tuple[str, ...]


class Turns:
    """The turns that one channel calls. Bouts with channels of their own are `elsewhere`."""

    def __init__(
        self, stage: Stage, seats: Mapping[int, Seat], elsewhere: Collection[str], now: float
    ) -> None:
        self._stage = stage
        self._seats = seats
        self._now = now
        self._owed = [
            (sheet, prompt)
            for sheet, prompt in stage.owed(stage.public)
            if not sheet or stage.group_of(sheet.id) not in elsewhere
        ]

    def call(self, progress: Progress) -> Call:
        """Lists what is owed. Of each bout only the first is waited for, and pinged once."""
        rows, pings, waits, groups = list[str](), {}, {}, set[str | None]()
        news = [record for record in self._stage.since(progress.called) if record.kind != "talk"]
        mover, moved = news[-1].seat if news else None, {record.speaker for record in news}
        for sheet, prompt in self._owed:
            id_, group = (sheet.id, self._stage.group_of(sheet.id)) if sheet else (_THE_GM, None)
            if group in groups:
                rows += [safe(prompt.text)] * (len(rows) < _LISTED)
                continue
            groups.add(group)
            user, wait = self._user_of(sheet), progress.waits.get(id_)
            if wait is None or wait.prompt != prompt.text or id_ in moved:
                wait = Wait(prompt=prompt.text, since=self._now)
                if user and self._seats[user] != mover:
                    pings[id_] = user
            waits[id_] = wait
            rows.append(f"{mention(user) if user else ''} {safe(prompt.text)}".lstrip())
        if not rows:
            return Call(None, {}, ())
        sheets = list({sheet.id: sheet for sheet, _ in self._owed if sheet}.values())
        offered = buttons.owed_rows(self._stage, sheets)
        users = tuple(dict.fromkeys(pings.values()))
        return Call(Message("\n".join(rows), offered, users), waits, tuple(pings))

    def due(self, character: str, wait: Wait) -> float | None:
        """When the next reminder is to be sent. A late warning still gives its full notice."""
        hours, sheet = self._stage.binding.deadline_hours, self._sheet(character)
        if not hours or wait.overdue or sheet is None or sheet.player is None:
            return None
        allowed = hours * 3600
        if wait.warned is None:
            return wait.since + allowed * (1 - _WARNING)
        return max(wait.since + allowed, wait.warned + allowed * _WARNING)

    def reminder(self, character: str, wait: Wait) -> tuple[Message, Wait] | None:
        """The warning or the word to the GM, if it is time, and the wait as it then stands."""
        due, sheet = self.due(character, wait), self._sheet(character)
        if due is None or due > self._now or sheet is None:
            return None
        if wait.warned is None:
            wait = wait.model_copy(update={"warned": self._now})
            ends = round(self.due(character, wait) or self._now)
            users = tuple(filter(None, [self._user_of(sheet)]))
            text, rows = f"{safe(wait.prompt)} Time runs out <t:{ends}:R>.", ((buttons.MY_MOVES,),)
            return Message(" ".join([*map(mention, users), text]), rows, users), wait
        users = tuple(user for user, seat in self._seats.items() if seat.role == "gm")
        text = f"{safe(sheet.name)} is past the deadline. The GM can wait, or go on without them."
        offered = buttons.late_rows(self._stage, sheet)
        message = Message(" ".join([*map(mention, users), text]), offered, users)
        return message, wait.model_copy(update={"overdue": True})

    def _sheet(self, character: str) -> Sheet | None:
        return self._stage.public.state.cast.get(character)

    def _user_of(self, sheet: Sheet | None) -> int | None:
        seats = self._seats.items()
        return next((u for u, s in seats if (belongs(sheet, s) if sheet else s.role == "gm")), None)
