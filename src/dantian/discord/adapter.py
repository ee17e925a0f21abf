"""Our messages as discord.py takes them, and what went wrong in plain words."""

import logging
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord import ui

from dantian.campaigns import BusyError, InvalidError, NameTakenError, NotFoundError, StoreError
from dantian.core.refusal import Refusal
from dantian.discord.messages import LABEL, CannotError, Message, safe
from dantian.posts.write.pieces import clip

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
TOO_MANY_EDITS = 30046
MISSING_ACCESS = 50001
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    pin_messages=True,
)

_BY_CODE = {
    UNKNOWN_CHANNEL: "The channel has been deleted. Its campaign is kept.",
    MISSING_ACCESS: "The bot has not been let in here. In a private thread, mention it once, or "
    "give it Manage Threads. In a channel, give it View Channel.",
    THREAD_LOCKED: "This thread is locked. Unlock it, or give the bot Manage Threads.",
}

log = logging.getLogger(__name__)


def arguments(message: Message, files: str = "files") -> dict[str, Any]:
    """For `send`, or with `files="attachments"` for `edit`. The message must fit already."""
    view = ui.View(timeout=None)
    for index, row in enumerate(message.rows):
        for button in row:
            view.add_item(
                ui.Button(label=clip(button.label, LABEL), custom_id=button.id, row=index)
            )
    view.stop()  # or the library would hold it in memory; the bot answers by the id alone
    allowed = discord.AllowedMentions.none()
    allowed.users = [discord.Object(user) for user in message.pings]
    data = BytesIO(message.file.encode(errors="replace"))
    attached = {files: [discord.File(data, "dantian.md")]} if message.file else {}
    return {"content": message.text, "view": view, "allowed_mentions": allowed, **attached}


def explain(error: Exception) -> str:
    """What users are told of a failure. The details are for the log: they name the host's files."""
    match error:
        case CannotError():
            return str(error)
        case Refusal() | NotFoundError() | NameTakenError() | InvalidError():
            return safe(str(error))
        case BusyError() | TimeoutError():
            return "The bot is busy. Try again in a moment."
        case StoreError():
            log.error("%s", error)
            return "The bot cannot use its database. Whoever runs it can see why in its log."
        case discord.HTTPException(code=code) if code in _BY_CODE:
            return _BY_CODE[code]
        case discord.Forbidden():
            return (
                "The bot lacks a permission in this channel. It needs View Channel, Send Messages "
                "(in a thread, Send Messages in Threads) and Attach Files."
            )
        case discord.HTTPException():
            return f"Discord refused the bot's message (status {error.status}, code {error.code})."
        case aiohttp.ClientError() | OSError():
            return "The bot cannot reach Discord."
    log.error("A fault in the bot", exc_info=error)
    return "The bot has a fault. Whoever runs it can see more in its log."
