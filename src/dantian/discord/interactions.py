"""Answering an interaction: in time, in private, and with the work off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.app_commands import Choice

from dantian.campaigns import Campaigns, StoreError
from dantian.core.refusal import Refusal
from dantian.discord import adapter
from dantian.discord.bindings import Bindings
from dantian.discord.messages import CHOICE, CHOICES, CannotError, Message
from dantian.discord.modals import Dialog
from dantian.discord.relay import Relay
from dantian.discord.user_seats import Seating, User
from dantian.discord.visit import Reply, Visit
from dantian.posts.write.pieces import size

_IN_TIME = 2
"""Of Discord's three seconds, those that may go on work whose answer cannot be deferred."""

log = logging.getLogger(__name__)


class Answerer:
    """A reply waits `patience` seconds for the channel to show the move."""

    def __init__(self, store: Campaigns, relay: Relay, patience: float) -> None:
        self._visiting = partial(Visit, store, Seating(store), Bindings(store))
        self._relay = relay
        self._patience = patience

    async def answer(
        self, interaction: discord.Interaction, work: Callable[[Visit], Reply], narration: str = ""
    ) -> None:
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except adapter.FAILURES as error:
            # It is a repeat, or Discord has told the user that it failed and they will try again.
            log.warning("Interaction %s was left undone: %s", interaction.id, error)
            return
        visit = self._visit(interaction)
        try:
            reply = await asyncio.to_thread(work, visit)
        except Exception as error:
            reply = Reply(_apology(error, narration))
        message = reply.message
        trouble = reply.changed and await self._relay.refresh(visit.channel, self._patience)
        if trouble:
            note = f"**{trouble}** This is saved, and the channel will catch up by itself."
            message = message._replace(text=f"{note}\n{message.text}")
        try:
            if reply.public and not trouble:
                await interaction.delete_original_response()
            else:
                await _tell(interaction, message)
        except adapter.FAILURES as error:
            log.warning("The reply to interaction %s was not delivered: %s", interaction.id, error)

    async def ask(
        self, interaction: discord.Interaction, id_: str, work: Callable[[Visit], Dialog]
    ) -> None:
        """Opens a form. Discord allows no deferral before one."""
        try:
            task = asyncio.to_thread(work, self._visit(interaction))
            form = await asyncio.wait_for(task, _IN_TIME)
        except Exception as error:
            apology = Reply(_apology(error))
            await self.answer(interaction, lambda _: apology)
        else:
            with suppress(*adapter.FAILURES):
                await interaction.response.send_modal(form.modal(id_))

    def suggesting(
        self, work: Callable[..., list[str]], *options: str
    ) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
        """An autocomplete. `work` gets the visit, what is typed, and those other options."""

        async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            others = (getattr(interaction.namespace, name) or "" for name in options)
            try:
                task = asyncio.to_thread(work, self._visit(interaction), typed, *others)
                found = dict.fromkeys(await asyncio.wait_for(task, _IN_TIME))
            except (TimeoutError, CannotError, Refusal, StoreError):
                return []
            fitting = [text for text in found if text.strip() and size(text) <= CHOICE]
            return [Choice(name=text, value=text) for text in fitting[:CHOICES]]

        return suggest

    def _visit(self, interaction: discord.Interaction) -> Visit:
        user, channel, allowed = interaction.user, interaction.channel, interaction.permissions
        manages = allowed.manage_channels or (
            isinstance(channel, discord.Thread)
            and (allowed.manage_threads or channel.owner_id == user.id)
        )
        who, where = User(user.id, user.display_name), interaction.channel_id or 0
        return self._visiting(interaction.id, where, who, manages)


async def _tell(interaction: discord.Interaction, message: Message) -> None:
    first, *rest = message.pieces()
    await interaction.edit_original_response(**adapter.arguments(first, files="attachments"))
    for piece in rest:
        await interaction.followup.send(ephemeral=True, **adapter.arguments(piece))


def _apology(error: Exception, narration: str = "") -> Message:
    """Why nothing was done. The narration comes back as it was typed, ready to be copied."""
    back = f"\n-# Your narration:\n{narration}" if narration else ""
    rows = error.rows if isinstance(error, CannotError) else ()
    return Message(adapter.explain(error) + back, rows)
