"""Our messages and forms as discord.py's objects, and its failures in plain words.

Views and modals are stopped before they are sent. That keeps the library from holding them in
memory: the bot answers each by its id alone.
"""

from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord import ui

from dantian.discord.messages import CHOICE, LABEL, Message, clip
from dantian.discord.modals import Field, Form

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    pin_messages=True,
)

_TITLE = 45
_TEXT_BOX = 4_000


def arguments(message: Message, files: str = "files") -> dict[str, Any]:
    """For `send`, or with `files="attachments"` for `edit`. The message must fit already."""
    view = ui.View(timeout=None)
    for index, row in enumerate(message.rows):
        for button in row:
            view.add_item(
                ui.Button(label=clip(button.label, LABEL), custom_id=button.id, row=index)
            )
    view.stop()
    allowed = discord.AllowedMentions.none()
    allowed.users = [discord.Object(user) for user in message.pings]
    data = BytesIO(message.file.encode(errors="replace"))
    attached = {files: [discord.File(data, "dantian.md")]} if message.file else {}
    return {"content": message.text, "view": view, "allowed_mentions": allowed, **attached}


def modal(form: Form, id_: str) -> ui.Modal:
    made = ui.Modal(title=clip(form.title, _TITLE), custom_id=id_)
    for field in form.fields:
        label, hint = clip(field.label, _TITLE), clip(field.hint, CHOICE) or None
        made.add_item(ui.Label(text=label, description=hint, component=_input(field)))
    made.stop()
    return made


def _input(field: Field) -> ui.Item[Any]:
    if not field.choices:
        return ui.TextInput(
            custom_id=field.id,
            style=discord.TextStyle.paragraph if field.many else discord.TextStyle.short,
            default=clip("; ".join(field.values), _TEXT_BOX) or None,
            required=field.required,
            max_length=_TEXT_BOX,
        )
    return ui.Select(
        custom_id=field.id,
        options=[discord.SelectOption(label=c, default=c in field.values) for c in field.choices],
        required=field.required,
        min_values=int(field.required),
        max_values=len(field.choices) if field.many else 1,
    )


def answers(labels: Iterable[Mapping[str, Any]]) -> dict[str, list[str]]:
    """What was typed or picked in a modal, by field."""
    fields = (label["component"] for label in labels)
    return {f["custom_id"]: f.get("values", [f.get("value") or ""]) for f in fields}


def explain(error: Exception) -> str:
    """Why the bot cannot post in a channel."""
    if isinstance(error, discord.Forbidden):
        return (
            "The bot lacks a permission in this channel. It needs View Channel, Send Messages "
            "(in a thread, Send Messages in Threads) and Attach Files."
        )
    if isinstance(error, discord.HTTPException):
        return f"Discord refused the bot's message (status {error.status}, code {error.code})."
    return "The bot cannot reach Discord."
