"""The export file, as docs/programmers/formats.md describes it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import Field, ValidationError
from pydantic_core import from_json

from dantian.core.model import Model
from dantian.core.seats import Role, Seat
from dantian.table.table import Table

FORMAT = "dantian-campaign"
VERSION = 2

WAY_OUT = "Nothing was imported. Export the campaign again."


class ExportError(Exception):
    """The file cannot be imported, and the message says why."""


class NewerExportError(ExportError):
    """The file is in a later version of the format."""


class _Seat(Model):
    role: Role
    name: str


class _Line(Model):
    written: str
    entry: Any


class Export(Model):
    name: str
    game: str
    seats: list[_Seat] = Field(fail_fast=True)
    notes: dict[str, Any]
    log: list[_Line] = Field(min_length=1, fail_fast=True)


def write(
    name: str,
    game: str,
    seats: Sequence[Seat],
    notes: Mapping[str, Any],
    records: Iterable[tuple[str, str]],
) -> str:
    """The GM's export. Entries go out exactly as they are stored."""
    head = {"seats": [seat._asdict() for seat in sorted(seats)], "notes": notes}
    lines = (f'{{"written":"{written}","entry":{record}}}' for written, record in records)
    return _document({"complete": True, "name": name, "game": game, **head}, lines)


def write_view(name: str, table: Table, seat: Seat) -> str:
    """Another seat's export, which is made from their view and from nothing else."""
    view = table.view(seat)
    sheets = [view.card(sheet, whole=True).to_json() for sheet in view.state.cast.values()]
    head = {"seat": seat._asdict(), "characters": sheets}
    lines = (_json(ruling.to_json()) for ruling in table.log(seat))
    return _document({"complete": False, "name": name, "game": table.game.name, **head}, lines)


def _document(head: Mapping[str, Any], log: Iterable[str]) -> str:
    """One line of the file for each line of the log, so that it can be read and compared."""
    fields = {"format": FORMAT, "version": VERSION, **head}
    top = "".join(f'"{name}": {_json(value)},\n' for name, value in fields.items())
    return "".join(["{\n", top, '"log": [\n', ",\n".join(log), "\n]\n}\n"])


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def read(text: str) -> Export:
    try:
        data = from_json(text.strip("\ufeff\0 \r\n").encode(), allow_inf_nan=False)
    except ValueError as error:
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
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        raise ExportError(f"This export is damaged at {place}: {first['msg']}. {WAY_OUT}") from None
