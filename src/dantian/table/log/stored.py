"""The stored form of entries and states: plain JSON, the same in the database and the export."""

from fractions import Fraction
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveInt, TypeAdapter
from pydantic_core import to_jsonable_python

from dantian.core.events import Event, Restored
from dantian.core.game import AnyGame
from dantian.core.model import Exact, Model
from dantian.core.seats import Role, Seat
from dantian.core.sentences import Figure, Name, Open, Step, Tone, Value, Words
from dantian.core.state import AnyState
from dantian.table.log import restating
from dantian.table.log.entry import Entry, Kind, Played

_EXACT: TypeAdapter[Fraction] = TypeAdapter(Exact)


class UnknownEventError(ValueError):
    """An event of a type or version that this release does not know."""


class _StoredStep(Model):
    rule: str
    words: Any
    tone: Tone = "plain"
    paragraph: int
    speaker: str | None = None


class _StoredLine(Model):
    number: NonNegativeInt
    role: Role
    seat: str = ""
    speaker: str | None = None
    events: list[dict[str, Any]] = Field(default_factory=list, fail_fast=True)
    lines: tuple[str, ...] = ()


class _StoredPlayed(_StoredLine):
    replaces: tuple[int, ...] = ()
    steps: list[_StoredStep] = Field(default_factory=list, fail_fast=True)


class _StoredEntry(_StoredLine):
    kind: Kind = "line"
    text: str
    steps: list[_StoredStep] = Field(fail_fast=True)
    base: NonNegativeInt
    previous: NonNegativeInt
    request: str = ""
    narration: str = ""
    undoes: tuple[int, ...] = ()
    restores: tuple[int, ...] = ()
    secret: tuple[str, ...] = ()
    lasting: bool = False
    revised: list[_StoredPlayed] = Field(default_factory=list, fail_fast=True)
    kept: PositiveInt | None = None
    voice: str = ""
    edits: PositiveInt | None = None
    proposer: str | None = None


def dump_entry(entry: Entry) -> dict[str, Any]:
    record = _dump_line(entry, revised=tuple(map(_dump_line, entry.revised)))
    return record | {"text": entry.text, "steps": record.get("steps", [])}


def _dump_line(line: Entry | Played, **dumped: Any) -> dict[str, Any]:
    steps = [step._asdict() | {"words": _dump_value(step.words)} for step in line.steps]
    record = line._asdict() | {
        **dumped,
        "steps": steps or None,
        "role": line.seat.role,
        "seat": line.seat.name,
        "events": [_dump_event(event) for event in line.events],
    }
    return {name: v for name, v in record.items() if v not in ("", (), None) and v is not False}


def load_entry(record: Any, game: AnyGame) -> Entry:
    """Raises ValueError for anything but a well-formed entry."""
    stored = _StoredEntry.model_validate(record)
    if (
        max(stored.base, stored.previous, *(line.number - 1 for line in stored.revised))
        >= stored.number
    ):
        raise ValueError(f"entry {stored.number} builds on a later one")
    try:
        values = _load_line(stored, game)
        values["revised"] = tuple(Played(**_load_line(line, game)) for line in stored.revised)
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"entry {stored.number} is malformed ({error!r})") from error
    if stored.text in ("(a pack)", "(a roster)") and not stored.lines:
        values["lines"] = restating.pack_or_roster(values["events"], game)
    return Entry(**values)


def _load_line(stored: _StoredEntry | _StoredPlayed, game: AnyGame) -> dict[str, Any]:
    events = tuple(_load_event(dict(event), game) for event in stored.events)
    steps = tuple(
        Step(s.rule, _load_words(s.words), s.tone, s.paragraph, s.speaker) for s in stored.steps
    )
    seat = Seat(stored.role, stored.seat)
    values = vars(stored) | {"seat": seat, "events": events, "steps": steps}
    del values["role"]
    return values


def dump_state(state: AnyState) -> Any:
    return _plain(Restored.of(state))


def load_state(record: dict[str, Any], game: AnyGame) -> AnyState:
    return Restored.load(record, game).apply(game.blank_state())


def _plain(value: Any) -> Any:
    return to_jsonable_python(value, fallback=str)


def _dump_event(event: Event) -> dict[str, Any]:
    return {"type": event.type, "version": event.version, **_plain(vars(event))}


def _load_event(data: dict[str, Any], game: AnyGame) -> Event:
    name = data.pop("type"), data.pop("version")
    if name not in game.events:
        raise UnknownEventError(f"unknown event {name[0]!r}, version {name[1]!r}")
    return game.events[name].load(data, game)


def _dump_value(value: Value) -> Any:
    match value:
        case str():
            return value
        case Words(template, values):
            return [template, *map(_dump_value, values)]
        case Name(owner, label):
            return {"of": owner, "name": label}
        case Figure(owner, field, inner, otherwise):
            instead = {} if otherwise is None else {"otherwise": _dump_value(otherwise)}
            return {"of": owner, "field": field, "value": _dump_value(inner), **instead}
        case Open(number):
            return {"number": str(number)}
    return {"theirs": str(value)}


def _load_words(data: Any) -> Words:
    if not isinstance(data, list) or not data or data[0].count("{}") != len(data) - 1:
        raise TypeError("a sentence needs one value for each {}")
    return Words(_text(data[0]), tuple(map(_load_value, data[1:])))


def _load_value(data: Any) -> Any:
    match data:
        case list():
            return _load_words(data)
        case {"of": str(owner), "name": str(label)}:
            return Name(owner, label)
        case {"of": str(owner), "field": str(field), "value": inner}:
            otherwise = _load_value(data["otherwise"]) if "otherwise" in data else None
            return Figure(owner, field, _load_value(inner), otherwise)
        case {"number": number}:
            return Open(_EXACT.validate_python(number))
        case {"theirs": number}:
            return _EXACT.validate_python(number)
    return _text(data)


def _text(data: Any) -> str:
    if not isinstance(data, str):
        raise TypeError("expected a text")
    return data
