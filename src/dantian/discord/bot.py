"""The client: it logs in, registers the commands, and passes on what Discord sends."""

import logging
import time
from typing import Any

import discord
from discord import app_commands

from dantian.campaigns import Campaigns
from dantian.discord import adapter, amending, commands, modals, playing
from dantian.discord.buttons import Ticket
from dantian.discord.feed import Clock
from dantian.discord.interactions import Answerer
from dantian.discord.messages import CannotError
from dantian.discord.relay import Relay

_BAD_TOKEN = (
    "Discord does not accept the token. In the Developer Portal, open your application's Bot page, "
    "press Reset Token, and put the new one in DISCORD_TOKEN. No campaign was changed."
)
_AUTHENTICATION_FAILED = 4004

log = logging.getLogger(__name__)


class Bot(discord.Client):
    """It looks for others' moves `every` so many seconds. See `Answerer` for `patience`."""

    def __init__(
        self, store: Campaigns, *, clock: Clock = time.time, every: float = 1, patience: float = 5
    ) -> None:
        super().__init__(
            # Message events tell of a deleted status. The bot cannot read what people write.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.relay = Relay(self, store, clock)
        self._every = every
        self._answerer = Answerer(store, self.relay, patience)
        self._tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        commands.register(self._tree, self._answerer)

    async def serve(self, token: str) -> None:
        """Runs until it is closed, or raises a `CannotError`."""
        try:
            async with self:
                await self.start(token)
        except discord.LoginFailure:
            raise CannotError(_BAD_TOKEN) from None
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection (code {error.code}). Start the bot again."
            raise CannotError(
                _BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else closed
            ) from None
        except adapter.FAILURES as error:
            raise CannotError(
                f"The bot could not log in to Discord: {error}. Check the network, and try again."
            ) from None

    async def setup_hook(self) -> None:
        assert self.application is not None
        if self.application.interactions_endpoint_url:
            raise CannotError(
                "Discord sends this application's commands to a web address, so the bot would get "
                "none. In the Developer Portal, clear its Interactions Endpoint URL."
            )
        await self._tree.sync()
        self.relay.start(self._every)
        link = discord.utils.oauth_url(self.application.id, permissions=adapter.PERMISSIONS)
        log.info("Logged in as %s. To add the bot to a server, open %s", self.user, link)

    async def close(self) -> None:
        await self.relay.stop()
        await super().close()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.relay.notice_deletion(event.channel_id, event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            self.relay.notice_deletion(event.channel_id, message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons and forms. Slash commands go through the tree."""
        data: dict[str, Any] = dict(interaction.data or {})
        ticket = Ticket.read(data.get("custom_id", ""))
        if ticket is None:
            return
        answers, answer = modals.answers(data.get("components", ())), self._answerer.answer
        if ticket.kind == "form" and interaction.type is discord.InteractionType.component:
            await self._answerer.ask(interaction, str(ticket), lambda v: playing.form(v, ticket))
        elif ticket.kind == "amend":
            await answer(interaction, lambda v: amending.preview(v, ticket.version, answers))
        else:
            narration = "".join(answers.get(modals.NARRATION, ()))
            await answer(interaction, lambda v: playing.press(v, ticket, answers), narration)
