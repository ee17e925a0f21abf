"""Finding the messages of a chat that was exported as JSON or CSV."""

import csv
import json
import re
from collections.abc import Iterator
from io import StringIO
from typing import Any, NamedTuple

from dantian.core.refusal import Refusal, Unreadable
from dantian.core.rules import LANGUAGE
from dantian.posts.read.post import Written


class Export(NamedTuple):
    """Paths into a message. The author is the account, since anyone can take a nickname."""

    author: str
    nickname: str
    id: str
    text: tuple[str, ...]
    joint: str = "\n"
    forwarded: str = ""


_EMBEDS = "embeds.title", "embeds.description", "embeds.fields.value"
_EXPORTS = {
    "DiscordChatExporter": Export("author.name", "author.nickname", "id", ("content", *_EMBEDS)),
    "Element": Export("sender", "", "event_id", ("content.body",)),
    "Telegram": Export("from", "", "id", ("text_entities.text",), "", "forwarded_from"),
    "CSV, or names alone": Export("author", "", "id", ("content", *_EMBEDS)),
    "no names": Export("", "", "id", ("content", *_EMBEDS)),
}
# Pasted JSON may come in a code fence, or under a comment.
_JSON = re.compile(r'\s*+(?:(?:```|//|#).*+\s*+)*+(?=(?:\[\s*+)?\{\s*+")')
# The heading of a CSV names its content and its author, in any order, and may have a title over it.
_COLUMN = r'(?=(?:.*[,;\t])?[" ]*+{}[" ]*+[,;\t\r\n])'
_CSV = re.compile(
    f"^{_COLUMN.format('author')}{_COLUMN.format('content')}.*?([,;\t])",
    re.IGNORECASE | re.MULTILINE,
)
_CSV_REACH = 1_000


def messages(text: str) -> list[Written] | None:
    """None if the text is no such export."""
    if opening := _JSON.match(text):
        found = _json(_unfenced(text[opening.end() :]))
    elif (heading := _CSV.search(text, 0, _CSV_REACH)) and "[[" not in text[: heading.start()]:
        found = _csv(_unfenced(text[heading.start() :]), heading[1])
    else:
        return None
    fitting = (e for e in _EXPORTS.values() if any(_at(message, e.author) for message in found))
    export = next(fitting, _EXPORTS["no names"])
    return [_written(message, export) for message in found]


def _written(message: Any, export: Export) -> Written:
    is_own = not _at(message, export.forwarded)
    text = "\n".join(_at(message, path, export.joint) for path in export.text if is_own)
    nickname = _at(message, export.nickname)
    author = _at(message, export.author) or nickname
    return Written(text, author, _at(message, export.id), nickname, chat=True)


def _unfenced(text: str) -> str:
    return text.rstrip().removesuffix("```")


def _json(text: str) -> list[Any]:
    try:
        export = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise _damaged(f"The JSON is damaged or cut short{where}.") from None
    if not isinstance(export, dict) or not isinstance(export.get("messages"), list):
        raise _damaged("This JSON has no list of messages.")
    return list(export["messages"])


def _csv(text: str, delimiter: str) -> list[Any]:
    file = StringIO(text, newline="")
    try:
        heading, *rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        raise _damaged("The CSV is damaged or cut short.") from None
    names = [name.strip().casefold() for name in heading]
    filled = (row for row in rows if any(map(str.isalnum, "".join(row))))
    return [dict(zip(names, row, strict=False)) for row in filled]


def _damaged(reason: str) -> Refusal:
    return Unreadable(LANGUAGE, "{}", reason).hint("Export the chat again, as JSON.")


def _at(message: Any, path: str, joint: str = "") -> str:
    """The text at a path. Where the path passes through a list, that of all its items."""
    found = [message] if path else []
    for name in path.split("."):
        found = list(_items(found, name))
    return joint.join(str(value) for value in found if isinstance(value, str | int))


def _items(records: list[Any], name: str) -> Iterator[Any]:
    for record in records:
        value = record.get(name) if isinstance(record, dict) else None
        yield from value if isinstance(value, list) else [value]
