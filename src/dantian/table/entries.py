"""Turning what was decided into entries of the log."""

from functools import cache

from dantian.core.act import AnyAct
from dantian.core.events import Defined, Event, RulesChanged, Whispered
from dantian.core.game import AnyGame
from dantian.core.rules import LANGUAGE
from dantian.core.seats import GM
from dantian.core.sentences import Step, words
from dantian.core.state import AnyState
from dantian.table.log.entry import OPENING, Entry, Log
from dantian.table.packs import read_pack


def open_log(game: AnyGame, log: Log) -> None:
    """The first entry records the defaults, so that a later release cannot change them here."""
    told = Step(LANGUAGE.id, words("The game is {}.", game.title), "plain", 0, None)
    entry = Entry(OPENING, "line", GM, f"game {game.name}", None, _defaults(game), (told,), 0, 0)
    log.append(entry, entry.apply(game.blank_state()))


@cache
def _defaults(game: AnyGame) -> tuple[Event, ...]:
    events: list[Event] = [RulesChanged(values=dict(game.house_rules()))]
    if game.starter_pack:
        pack = read_pack(game, game.resource(game.starter_pack).read_text(encoding="utf-8"))
        events.extend(Defined(kind=command.verb, definition=command) for command in pack)
    return tuple(events)


def entry_of(act: AnyAct, log: Log) -> Entry:
    """A plain line, to follow the latest entry."""
    previous, events = log.entry(log.version).head, tuple(act.events)
    return Entry(
        act.number,
        "line",
        act.seat,
        "",
        act.speaker,
        events,
        tuple(act.steps),
        log.version,
        previous,
    )


def with_secrets(entry: Entry, game: AnyGame, before: AnyState, after: AnyState) -> Entry:
    """Notes who in an entry has secrets, for the day when they are no longer there to ask."""
    cast = (*before.cast.values(), *after.cast.values())
    secret = {sheet.id for sheet in cast if game.public_fields(sheet) is not None}
    defined = (event for event in entry.all_events if isinstance(event, Defined))
    secret.update(event.id for event in defined if event.definition.kept_secret)
    secret.update(event.id for event in entry.all_events if isinstance(event, Whispered))
    if not secret:
        return entry
    return entry._replace(secret=tuple(sorted(secret & entry.involves() | set(entry.secret))))
