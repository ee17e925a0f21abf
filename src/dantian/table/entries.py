"""Turning what was decided into entries of the log."""

from functools import cache
from typing import Any

from dantian.core.act import AnyAct
from dantian.core.events import (
    EVERYTHING,
    Changed,
    Defined,
    Event,
    RulesChanged,
    Whispered,
    compacted,
)
from dantian.core.game import AnyGame
from dantian.core.rules import LANGUAGE, Rule
from dantian.core.seats import GM, Seat
from dantian.core.sentences import Figure, Step, Value, Words, words
from dantian.core.state import AnyState
from dantian.table.log.entry import OPENING, Entry, Log
from dantian.table.packs import read_pack


def open_log(game: AnyGame, log: Log) -> None:
    """The first entry records the defaults, so that a later release cannot change them here."""
    told = sentence(LANGUAGE, "The game is {}.", game.title)
    entry = Entry(OPENING, "line", GM, f"game {game.name}", None, _defaults(game), (told,), 0, 0)
    log.append(entry, entry.apply(game.blank_state()))


@cache
def _defaults(game: AnyGame) -> tuple[Event, ...]:
    events: list[Event] = [RulesChanged(values=dict(game.house_rules()))]
    if game.starter_pack:
        pack = read_pack(game, game.resource(game.starter_pack).read_text(encoding="utf-8"))
        events.extend(Defined(kind=command.verb, definition=command) for command in pack)
    return tuple(events)


def entry_of(act: AnyAct, log: Log, text: str = "", **more: Any) -> Entry:
    """What an act decided, to follow the latest entry."""
    base, events, steps = log.version, compacted(act.events), tuple(act.steps)
    previous, kind = log.entry(base).head, more.pop("kind", "line")
    return Entry(base + 1, kind, act.seat, text, act.speaker, events, steps, base, previous, **more)


def talk(log: Log, seat: Seat, *steps: Step) -> Entry:
    """An entry that changes nothing."""
    previous = log.entry(log.version).head
    return Entry(log.version + 1, "talk", seat, "", None, (), steps, log.version, previous)


def sentence(rule: Rule, template: str, *values: Value) -> Step:
    return Step(rule.id, words(template, *values), "plain", 0, None)


def guard(entry: Entry) -> Value:
    """No text at all, but it hides its sentence from whoever may not read `entry` whole."""
    figures = tuple(Figure(part, EVERYTHING, "") for part in sorted(entry.involves()))
    return Words("{}" * len(figures), figures)


def with_secrets(entry: Entry, game: AnyGame, before: AnyState, after: AnyState) -> Entry:
    """Notes who in an entry has secrets, for the day when they are no longer there to ask."""
    cast = (*before.cast.values(), *after.cast.values())
    secret = {sheet.id for sheet in cast if game.public_fields(sheet) is not None}
    for event in entry.all_events:
        if type(event) is Changed:  # the commonest by far
            continue
        if isinstance(event, Whispered) or (
            isinstance(event, Defined) and event.definition.kept_secret
        ):
            secret.add(event.id)
    if not secret:
        return entry
    return entry._replace(secret=tuple(sorted(secret & entry.involves() | set(entry.secret))))
