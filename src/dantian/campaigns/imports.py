"""Turning an export into a log, with the checks that it makes a table which can be played."""

from collections.abc import Mapping
from typing import Any

from pydantic import AwareDatetime, TypeAdapter

from dantian.campaigns.errors import InvalidError, NewerReleaseError, StoreError
from dantian.campaigns.labels import is_key
from dantian.campaigns.log import Draft
from dantian.campaigns.sql.entries import MALFORMED, SPAN
from dantian.core.events import Defined, Event, Restored, RulesChanged
from dantian.core.game import AnyGame
from dantian.core.model import Model
from dantian.core.refusal import Refusal
from dantian.core.registry import load_game
from dantian.core.seats import GM, SPECTATOR, Seat
from dantian.core.state import AnyState
from dantian.core.view import View
from dantian.files import exports
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from dantian.table.log.entry import Entry
from dantian.table.log.stored import UnknownEventError, load_entry
from dantian.table.table import Table

_LAST_STATES = 200
_TIME: TypeAdapter[AwareDatetime] = TypeAdapter(AwareDatetime)


def read(text: str) -> tuple[exports.Export, AnyGame]:
    try:
        export = exports.read(text)
        return export, load_game(export.game)
    except exports.NewerExportError:
        raise NewerReleaseError("This export") from None
    except exports.ExportError as error:
        raise InvalidError(str(error)) from None
    except Refusal as refusal:
        raise InvalidError(f"{refusal.reason} Install it, or upgrade Dantian.") from None


def replay(export: exports.Export, draft: Draft) -> None:
    game, requests, number = draft.archive.game, set[tuple[Seat, str]](), 0
    try:
        for number, packed in enumerate(export.log, 1):
            line = exports.unpacked(packed)
            entry = load_entry(line.entry, game)
            _TIME.validate_python(line.written)
            _check(entry, number, requests)
            for event in entry.all_events:
                _check_ranges(event, game)
            state = entry.apply(draft.state(entry.base))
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
    earlier = (entry.base, entry.previous, *entry.undoes, *entry.restores, entry.edits or 1)
    in_place = entry.number == number and (number == 1 or all(0 < n < number for n in earlier))
    follows_on = entry.base == number - 1 if entry.kind in ("line", "talk") else bool(entry.undoes)
    is_new = is_key(entry.request) and (entry.seat, entry.request) not in requests
    if not (in_place and follows_on and is_new) or (number == 1 and entry.kind != "line"):
        raise _damaged(number)
    if entry.request:
        requests.add((entry.seat, entry.request))


def _check_ranges(event: Event, game: AnyGame) -> None:
    """The rules count on house rules and definitions that someone could have typed."""
    match event:
        case RulesChanged():
            _check_values(game.house_rules, event.values)
        case Defined():
            _check_values(type(event.definition), dict(event.definition))
        case Restored():
            defined = (entry for shelf in event.library.values() for entry in shelf.values())
            for model in (event.rules, *defined):
                _check_values(type(model), dict(model))


def _check_values(model: type[Model], values: Mapping[str, Any]) -> None:
    for blank in form_of(model).blanks:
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
        f"Line {number} of this export's log is damaged, or is from a newer release. "
        + exports.WAY_OUT
    )
