"""Turning what was decided into entries of the log."""

from functools import cache

from dantian.core.act import Act, AnyAct
from dantian.core.dice import NoDice
from dantian.core.events import Defined, Event, RulesChanged
from dantian.core.game import AnyGame
from dantian.core.rules import LANGUAGE
from dantian.core.state import AnyState
from dantian.table.log.entry import Entry, Log
from dantian.table.packs import read_pack


def open_log(game: AnyGame, log: Log) -> None:
    """The first entry records the defaults, so that a later release cannot change them here."""
    act: AnyAct = Act(game, game.blank_state(), NoDice(), 1)
    for event in _defaults(game):
        act.record(event)
    act.say(LANGUAGE, "The game is {}.", game.title)
    log.append(entry_of(act, log, f"game {game.name}"), act.state)


@cache
def _defaults(game: AnyGame) -> tuple[Event, ...]:
    events: list[Event] = [RulesChanged(values=dict(game.house_rules()))]
    if game.starter_pack:
        pack = read_pack(game, game.resource(game.starter_pack).read_text(encoding="utf-8"))
        events.extend(Defined(kind=command.verb, definition=command) for command in pack)
    return tuple(events)


def entry_of(act: AnyAct, log: Log, text: str) -> Entry:
    """A plain line, to follow the latest entry."""
    entry = Entry(
        number=act.number,
        kind="line",
        seat=act.seat,
        text=text,
        speaker=act.speaker,
        events=tuple(act.events),
        steps=tuple(act.steps),
        base=log.version,
        previous=log.entry(log.version).head if log.version else 0,
    )
    cast = (*act.before.cast.values(), *act.state.cast.values())
    secret = {sheet.id for sheet in cast if act.game.public_fields(sheet) is not None}
    secret |= {e.id for e in act.events if isinstance(e, Defined) and e.definition.kept_secret}
    return entry._replace(secret=tuple(sorted(secret & entry.involves()))) if secret else entry


def state_after(entry: Entry, game: AnyGame, log: Log) -> AnyState:
    state = log.state(entry.base)
    for event in entry.events:
        state = game.evolve(state, event)
    return state
