"""The export file, as docs/programmers/formats.md describes it."""

import json
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import Field, StrictBytes, ValidationError
from pydantic_core import from_json

from dantian.core.model import Model
from dantian.core.seats import Role, Seat
from dantian.table.table import Table

FORMAT = "dantian-campaign"
VERSION = 2

WAY_OUT = "Nothing was imported. Export the campaign again."

_BEYOND_ASCII = re.compile(r"[^\0-~]+")
# What is left of the arrow in a sentence of ours, after a code page that loses bytes.
_LOST_ARROW = re.compile(r'"words":\s*\[\s*"[^"]*\{\} (竊|鈫|.넂|[?\ufffd]{2})')
_PADDING = "\ufeff\0"
_CONSOLE_PAGES = ("cp1252", "cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp775", "cp862")


class ExportError(Exception):
    """The file cannot be imported, and the message says why."""


class NewerExportError(ExportError):
    """The file is in a later version of the format."""


class _Seat(Model):
    role: Role
    name: str


class Logged(Model):
    written: str
    entry: Any


class Export(Model):
    name: str
    game: str
    seats: list[_Seat] = Field(fail_fast=True)
    notes: dict[str, Any]
    log: list[StrictBytes] = Field(min_length=1, fail_fast=True)
    """Each line packed, since its objects would take five times the memory of its text."""


def unpacked(line: bytes) -> Logged:
    return Logged.model_validate(from_json(zlib.decompress(line), allow_inf_nan=False))


def write(
    name: str,
    game: str,
    seats: Sequence[Seat],
    notes: Mapping[str, Any],
    records: Iterable[tuple[str, str]],
) -> str:
    """The GM's export. Entries go out as they are stored, but in ASCII, which no shell damages."""
    head = {"seats": [seat._asdict() for seat in sorted(seats)], "notes": notes}
    lines = (f'{{"written":"{written}","entry":{_escaped(record)}}}' for written, record in records)
    return _document({"complete": True, "name": name, "game": game, **head}, lines)


def write_view(name: str, table: Table, seat: Seat, journal: Mapping[str, Any]) -> str:
    """Another seat's export, which is made from their view and from nothing else."""
    view = table.view(seat)
    sheets = [view.card(sheet, whole=True).to_json() for sheet in view.state.cast.values()]
    head = {"seat": seat._asdict(), "characters": sheets, "journal": journal}
    lines = (json.dumps(ruling.to_json()) for ruling in table.log(seat))
    return _document({"complete": False, "name": name, "game": table.game.name, **head}, lines)


def _document(head: Mapping[str, Any], log: Iterable[str]) -> str:
    """One line of the file for each line of the log, so that it can be read and compared."""
    fields = {"format": FORMAT, "version": VERSION, **head}
    top = "".join(f'"{name}": {json.dumps(value)},\n' for name, value in fields.items())
    return "".join(["{\n", top, '"log": [\n', ",\n".join(log), "\n]\n}\n"])


def _escaped(record: str) -> str:
    return _BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], record)


def read(text: str) -> Export:
    if _LOST_ARROW.search(text):
        raise ExportError(
            "This export lost some letters as it was saved, as PowerShell's > can make it do. "
            "Nothing was imported. Export the campaign again, with --output FILE."
        )
    try:
        data = json.loads(_mended(text.strip(_PADDING)), object_hook=_packed)
    except (ValueError, RecursionError) as error:
        raise ExportError(
            f"This file is cut short, or is not a Dantian export ({error}). {WAY_OUT}"
        ) from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise ExportError("This file is not a Dantian export. Make one with: dantian export")
    version = data.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        raise NewerExportError
    if version not in range(1, VERSION + 1):
        raise ExportError(f"This export does not say which version it is. {WAY_OUT}")
    if data.pop("complete", None) is not True:
        raise ExportError(
            "This export holds only what one seat could see, so it cannot be imported. "
            "Ask the GM for theirs."
        )
    # A note may happen to have the keys of a line.
    data["notes"] = json.loads(json.dumps(data.get("notes"), default=_restored))
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        raise ExportError(f"This export is damaged at {place}: {first['msg']}. {WAY_OUT}") from None


def _packed(found: dict[str, Any]) -> dict[str, Any] | bytes:
    if found.keys() != Logged.model_fields.keys():
        return found
    return zlib.compress(json.dumps(found, default=_restored).encode(), level=1)


def _restored(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def _mended(text: str) -> str:
    """Release 1.0.0 wrote UTF-8, which PowerShell's `>` took for the console's code page.

    Such a text is known by this: all of it beyond ASCII, put back in that page, is valid UTF-8.
    """
    for page in () if text.isascii() else _CONSOLE_PAGES:
        with suppress(UnicodeError):
            return text.encode(page).decode()
    return text
