"""Whose turn it is: the call to move, with its ping and its buttons, and the deadline."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from dantian.campaigns.deadlines import Waits
from dantian.core.seats import Seat
from dantian.core.state import Sheet
from dantian.discord import buttons
from dantian.discord.bindings import Called, Progress
from dantian.discord.channel_table import Stage, belongs
from dantian.discord.messages import Message, mention, safe

_THE_GM = ""
_LISTED = 8


def time_limit(hours: float) -> str:
    return f"rule time-limit {f'{hours:.4f}' if round(hours, 4) else 'none'}"


class Call(NamedTuple):
    message: Message | None
    waits: dict[str, Called]
    """By character."""
    pinged: tuple[str, ...]


class Caller:
    """The turns that one channel calls. Bouts with channels of their own are `elsewhere`."""

    def __init__(self, stage: Stage, seats: Mapping[int, Seat], elsewhere: Collection[str]) -> None:
        self._stage = stage
        self._seats = seats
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
                wait = Called(prompt=prompt.text)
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

    def reminder(self, character: str, told: Called, waits: Waits) -> tuple[Message, Called] | None:
        """The warning or the word to the GM that is still to post, and what is then told."""
        wait, sheet = waits.by_character.get(character), self._sheet(character)
        if wait is None or wait.reminded is None or sheet is None:
            return None
        if told.warned != wait.reminded and not wait.late:
            users, ends = tuple(filter(None, [self._user_of(sheet)])), wait.ends(waits.allowed)
            text = f"{safe(told.prompt)} Time runs out <t:{round(ends)}:R>."
            message = Message(" ".join([*map(mention, users), text]), ((buttons.MY_MOVES,),), users)
            return message, told.but(warned=wait.reminded, overdue=False)
        if not wait.late or (told.warned, told.overdue) == (wait.reminded, True):
            return None
        users = tuple(user for user, seat in self._seats.items() if seat.role == "gm")
        text = f"{safe(sheet.name)} is past the deadline. The GM can wait, or go on without them."
        offered = buttons.late_rows(self._stage, sheet)
        message = Message(" ".join([*map(mention, users), text]), offered, users)
        return message, told.but(warned=wait.reminded, overdue=True)

    def _sheet(self, character: str) -> Sheet | None:
        return self._stage.public.state.cast.get(character)

    def _user_of(self, sheet: Sheet | None) -> int | None:
        seats = self._seats.items()
        return next((u for u, s in seats if (belongs(sheet, s) if sheet else s.role == "gm")), None)
