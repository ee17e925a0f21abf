"""Keeping one channel up to date.

The log is the queue. A line counts as posted only once Discord has taken it, so whatever fails is
tried again, and its nonce keeps a message that did arrive from being posted twice.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from http import HTTPStatus

import discord

from dantian.campaigns import Campaigns, NotFoundError
from dantian.campaigns.deadlines import Deadlines, Waits
from dantian.core import limits
from dantian.core.seats import Seat
from dantian.discord import adapter, inbox, news
from dantian.discord.bindings import Binding, Bindings, Progress, Progresses
from dantian.discord.channel_table import Stage
from dantian.discord.messages import Message, digest
from dantian.discord.turns import Caller, time_limit
from dantian.discord.user_seats import Seating

Clock = Callable[[], float]

_RETRY = 30
_TALK_KEPT = 50
_NO_PIN = Message(
    "The bot cannot pin the status above. Give it the Pin Messages permission, or pin it by hand. "
    "It stays current either way."
)
_DELETED = Message("This channel's campaign has been deleted. Start another with `/table new`.")

log = logging.getLogger(__name__)


def _computer_moves(stage: Stage) -> bool:
    line = stage.table.computer.line(limits.THOUGHT_SECONDS)
    if line:
        stage.campaign.play_for_computer(line, stage.table.version)
    return bool(line)


class Feed:
    def __init__(
        self, client: discord.Client, channel: int, store: Campaigns, clock: Clock
    ) -> None:
        self.trouble = ""
        """Why the channel is behind, if it is."""
        self.due = math.inf
        """When it needs an update even if nothing is played."""
        self._client = client
        self._channel = client.get_partial_messageable(channel)
        self._readers: Mapping[int, Seat] = {}
        self._store = store
        self._bindings, self._progresses = Bindings(store), Progresses(store)
        self._seating = Seating(store)
        self._clock = clock
        self._lock = asyncio.Lock()
        self._progress = Progress(binding=0, read=0)
        self._editing = asyncio.Lock()
        self._status: Message | None = None
        self._shown: Message | None = None

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def notice_deletion(self, message: int) -> None:
        if message == self._progress.status:
            self._shown, self.due = None, 0

    async def update(self) -> None:
        """Discord rations edits of old messages, so the status waits apart from the rulings."""
        async with self._lock:
            self.due = math.inf
            await self._try(self._update)
        if not self.trouble and not self._editing.locked():
            async with self._editing:
                await self._try(self._edit_status)

    async def _try(self, work: Callable[[], Awaitable[None]]) -> None:
        before = self.trouble
        try:
            await work()
        except Exception as error:  # one channel's fault must not stop the others
            self.trouble, self.due = adapter.explain(error), self._clock() + _RETRY
            if isinstance(error, discord.NotFound) and error.code == adapter.UNKNOWN_CHANNEL:
                await asyncio.to_thread(self._bindings.remove, self._channel.id)
        else:
            self.trouble = ""
        if self.trouble != before:
            log.warning("Channel %s: %s", self._channel.id, self.trouble or "Up to date again.")

    async def _update(self) -> None:
        binding = await asyncio.to_thread(self._bindings.get, self._channel.id)
        progress = await asyncio.to_thread(self._progresses.get, self._channel.id)
        if progress and (binding is None or binding.id != progress.binding):
            await self._clear(progress)
            progress = None
        if binding is None:
            return
        self._progress = progress or Progress(
            binding=binding.id, read=binding.start, called=binding.start
        )
        try:
            stage, caller, waits = await asyncio.to_thread(self._look, binding)
        except NotFoundError:
            await asyncio.to_thread(self._bindings.remove, self._channel.id)
            await self._clear(self._progress)
            await self._send(_DELETED, "deleted")
            return
        self._status = await asyncio.to_thread(news.status, stage)
        if self._progress.status is None:
            await self._post_status(self._status)
        await self._post_lines(stage)
        # Nobody is called until the computer has moved, or they would be called twice.
        while await asyncio.to_thread(_computer_moves, stage):
            stage, caller, waits = await asyncio.to_thread(self._look, binding)
            self._status = await asyncio.to_thread(news.status, stage)
            await self._post_lines(stage)
        await self._call(caller, stage.table.version)
        await self._remind(caller, waits)
        await self._pin()

    def _look(self, binding: Binding) -> tuple[Stage, Caller, Waits]:
        campaign = self._store.by_id(binding.campaign)
        if binding.deadline_hours:
            campaign.play(time_limit(binding.deadline_hours), request=f"deadline {binding.id}")
            self._bindings.put(self._channel.id, binding.but(deadline_hours=None))
        waits = Deadlines(self._store, self._clock).keep(campaign)
        stage = Stage(campaign, campaign.table(), binding)
        siblings = [b for b in self._bindings.all().values() if b.campaign == binding.campaign]
        elsewhere = {b.group for b in siblings if b.group and b.group != binding.group}
        seats = self._seating.seats(campaign)
        # Of a campaign's channels, the oldest sends its direct messages.
        self._readers = seats if all(binding.id <= other.id for other in siblings) else {}
        return stage, Caller(stage, seats, elsewhere), waits

    async def _post_lines(self, stage: Stage) -> None:
        await self._save(read=min(self._progress.read, stage.table.version))  # a restored backup
        while self._progress.read < stage.table.version:
            page = await asyncio.to_thread(news.page, stage, self._progress.read)
            await self._write_letters(stage, page.last)
            for number in page.struck:
                for sent in self._progress.talk.get(number, ()):
                    await self._delete(sent)
            for number, parts in page.messages.items():
                ids = tuple([await self._post_line(m, number, at) for at, m in enumerate(parts)])
                talk = [*self._progress.talk.items(), *[(number, ids)] * (number in page.talk)]
                await self._save(read=number, shown=number, talk=dict(talk[-_TALK_KEPT:]))
            await self._save(read=page.last)

    async def _write_letters(self, stage: Stage, last: int) -> None:
        """Someone who takes no direct messages has `/inbox`."""
        after = max(self._progress.read, self._progress.written)
        letters = await asyncio.to_thread(
            lambda: list(inbox.letters(stage, self._readers, after, last))
        )
        for user, number, message in letters:
            with suppress(discord.HTTPException):
                direct = await self._client.create_dm(discord.Object(user))
                for index, piece in enumerate(message.pieces()):
                    nonce = digest(stage.campaign.id, user, number, index)
                    await direct.send(nonce=nonce, **adapter.arguments(piece))
        await self._save(written=last)

    async def _post_line(self, message: Message, number: int, part: int) -> int:
        """Words that Discord will never take, as under AutoMod, must not hold up later lines."""
        try:
            return await self._send(message, "line", number, part)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST or error.code == adapter.THREAD_LOCKED:
                raise
            notice = f"Discord would not take the post for line {number}. It is in `/transcript`."
            return await self._send(Message(notice), "blocked", number)

    async def _call(self, caller: Caller, version: int) -> None:
        """The call is posted anew under each ruling, so its buttons are always the last thing."""
        old = self._progress
        call = await asyncio.to_thread(caller.call, old)
        message = call.message
        labels = [button.label for row in message.rows for button in row] if message else []
        now = digest(old.shown, message and message.text, labels)
        if now == old.call_digest:
            await self._save(waits=call.waits, called=version)
            return
        sent = message and await self._send(message, "call", old.call, now)
        await self._save(
            call=sent, call_digest=now, call_pinged=call.pinged, waits=call.waits, called=version
        )
        # Deleting a message takes back its ping, which may not have been seen yet.
        going_on = {id_ for id_, wait in call.waits.items() if wait == old.waits.get(id_)}
        if going_on.isdisjoint(old.call_pinged):
            await self._delete(old.call)

    async def _remind(self, caller: Caller, waits: Waits) -> None:
        for character, told in self._progress.waits.items():
            if reminder := await asyncio.to_thread(caller.reminder, character, told, waits):
                message, later = reminder
                await self._send(message, "reminder", character, later.warned, later.overdue)
                await self._save(waits=self._progress.waits | {character: later})
        self.due = min(self.due, waits.due or math.inf)

    async def _post_status(self, status: Message) -> None:
        sent = await self._send(status, "status", self._progress.status)
        await self._save(status=sent, pinned=False)
        self._shown = status

    async def _edit_status(self) -> None:
        while (status := self._status) and status != self._shown and (old := self._progress.status):
            try:
                await self._channel.get_partial_message(old).edit(**adapter.arguments(status))
            except discord.HTTPException as error:
                if error.code == adapter.THREAD_ARCHIVED:  # the next ruling wakes it
                    return
                if error.code == adapter.TOO_MANY_EDITS:
                    self.due = min(self.due, self._clock() + _RETRY)
                    return
                if error.code != adapter.UNKNOWN_MESSAGE:
                    raise
                async with self._lock:
                    if self._status and self._progress.status == old:
                        await self._post_status(status)
                        await self._pin()
            else:
                self._shown = status

    async def _pin(self) -> None:
        if self._progress.pinned or self._progress.status is None:
            return
        try:
            await self._channel.get_partial_message(self._progress.status).pin()
        except discord.HTTPException as error:
            if error.code != adapter.THREAD_ARCHIVED and not self._progress.asked_to_pin:
                await self._send(_NO_PIN, "pin")
                await self._save(asked_to_pin=True)
        else:
            await self._save(pinned=True)

    async def _clear(self, progress: Progress) -> None:
        self._status = None
        await self._delete(progress.status)
        await self._delete(progress.call)
        await asyncio.to_thread(self._progresses.remove, self._channel.id)

    async def _send(self, message: Message, *purpose: object) -> int:
        """Gives the id of the last piece."""
        for index, piece in enumerate(message.pieces()):
            nonce = digest(self._progress.binding, *purpose, index)
            sent = await self._channel.send(nonce=nonce, **adapter.arguments(piece))
        return sent.id

    async def _delete(self, message: int | None) -> None:
        """This is only tidying: a button that is left behind knows that it is out of date."""
        if message is not None:
            with suppress(discord.HTTPException):
                await self._channel.get_partial_message(message).delete()

    async def _save(self, **changes: object) -> None:
        progress = self._progress.model_copy(update=changes)
        if progress != self._progress:
            await asyncio.to_thread(self._progresses.put, self._channel.id, progress)
            self._progress = progress
