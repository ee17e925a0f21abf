"""The export file, as docs/formats.md describes it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from dantian.campaigns.errors import InvalidError, NewerReleaseError, StoreError
from dantian.campaigns.labels import is_key
from dantian.campaigns.log import Draft
from dantian.campaigns.sql.entries import MALFORMED, SPAN
from dantian.core.events import Defined, Event, RulesChanged
from dantian.core.game import AnyGame
from dantian.core.model import Model
from dantian.core.refusal import Refusal
from dantian.core.registry import load_game
from dantian.core.seats import GM, SPECTATOR, Role, Seat
from dantian.core.state import AnyState
from dantian.core.view import View
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from dantian.table.log.entry import Entry
from dantian.table.log.records import UnknownEventError, load_entry
from dantian.table.table import Table

FORMAT = "dantian-campaign"
VERSION = 1

_LAST_STATES = 200
_WAY_OUT = "Nothing was imported. Export the campaign again."
_TIME: TypeAdapter[AwareDatetime] = TypeAdapter(AwareDatetime)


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

    @property
    def rules(self) -> AnyGame:
        try:
            return load_game(self.game)
        except Refusal as refusal:
            raise InvalidError(f"{refusal.reason} Install it, or upgrade Dantian.") from None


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
        raise InvalidError(
            f"This file is cut short, or is not a Dantian export ({error}). {_WAY_OUT}"
        ) from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise InvalidError("This file is not a Dantian export. Make one with: dantian export")
    version = data.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        raise NewerReleaseError("This export")
    if version != VERSION:
        raise InvalidError(f"This export does not say which version it is. {_WAY_OUT}")
    if data.pop("complete", None) is not True:
        raise InvalidError(
            "This export holds only what one seat could see, so it cannot be imported. "
            "Ask the GM for theirs."
        )
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        raise InvalidError(
            f"This export is damaged at {place}: {first['msg']}. {_WAY_OUT}"
        ) from None


def replay(export: Export, draft: Draft) -> None:
    """Puts the entries in a new log, and checks that they make a table which can be played."""
    game, requests, number = export.rules, set[tuple[Seat, str]](), 0
    try:
        for number, line in enumerate(export.log, 1):
            entry = load_entry(line.entry, game)
            _TIME.validate_python(line.written)
            _check(entry, number, requests)
            state = draft.state(entry.base)
            for event in entry.events:
                _check_ranges(event, game)
                state = game.evolve(state, event)
            if number > len(export.log) - _LAST_STATES:  # those that an undo may soon bring back
                _glance(game, state, entry)
            draft.adopt(entry, state, line.entry, line.written)
            if number % SPAN == 0:
                draft.save()
        _survey(Table(game.name, log=draft))
    except UnknownEventError as error:
        raise NewerReleaseError(f"Line {number} of this export's log") from error
    except (*MALFORMED, Refusal) as error:
        raise _damaged(number) from error


def _check(entry: Entry, number: int, requests: set[tuple[Seat, str]]) -> None:
    earlier = (entry.base, entry.previous, *entry.undoes, *entry.restores)
    in_place = entry.number == number and (number == 1 or all(0 < n < number for n in earlier))
    follows_on = entry.base == number - 1 if entry.kind == "line" else bool(entry.undoes)
    is_new = is_key(entry.request) and (entry.seat, entry.request) not in requests
    if not (in_place and follows_on and is_new) or (number == 1 and entry.kind != "line"):
        raise _damaged(number)
    if entry.request:
        requests.add((entry.seat, entry.request))


def _check_ranges(event: Event, game: AnyGame) -> None:
    """The rules count on house rules and definitions that someone could have typed."""
    if isinstance(event, RulesChanged):
        form, values = form_of(game.house_rules), event.values
    elif isinstance(event, Defined):
        form, values = form_of(type(event.definition)), dict(event.definition)
    else:
        return
    for blank in form.blanks:
        value = values.get(blank.name, blank.default)
        if value != blank.default and blank.slot.widget in ("number", "amount"):
            for item in value if blank.many else (value,):
                blank.read_cell(blank.cell(item), Scope())


def _glance(game: AnyGame, state: AnyState, entry: Entry) -> None:
    """Draws the board, and some sheets that the entry changed. It raises if they make no sense."""
    view = View(game, state, GM)
    game.scene(view)
    view.prompts()
    for id_ in sorted(entry.involves() & state.cast.keys())[:5]:
        view.card(state.cast[id_], whole=True)


def _survey(table: Table) -> None:
    """Asks all that a front end will. It raises if the state makes no sense."""
    for seat in (GM, SPECTATOR):
        table.panels(seat)
        table.prompts(seat)
    view = table.view()
    table.options()
    for sheet in view.state.cast.values():
        view.card(sheet, whole=True)
        table.options(sheet.name)


def _damaged(number: int) -> StoreError:
    return InvalidError(
        f"Line {number} of this export's log is damaged, or is from a newer release. {_WAY_OUT}"
    )
