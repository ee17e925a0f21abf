"""Autocomplete. Like everything else that a user is shown, it comes from their seat's view."""

from collections.abc import Iterable
from contextlib import suppress

from dantian.core.names import key
from dantian.core.refusal import Refusal
from dantian.discord import hosting, playing
from dantian.discord.visit import Visit


def lines(visit: Visit, typed: str, character: str) -> list[str]:
    """Before anything is typed, the moves that are open. After that, ways to go on."""
    stage, seat = visit.stage(), visit.seat
    table, speaker = stage.table, playing.speaker_of(visit, stage, character)
    found = [typed[:start] + word for start, word in table.complete(typed, seat, speaker=speaker)]
    if not typed.strip():
        return [*(o.line for o in table.options(speaker, seat) if not o.closed), *found]
    with suppress(Refusal):
        table.read(typed, seat, speaker=speaker)
        found.insert(0, typed)  # Enter picks the first, and must not add to a finished line
    return found


def details(visit: Visit, typed: str) -> list[str]:
    """What can follow `join`, beginning with the game's own examples."""
    table, start = visit.campaign.table(), playing.joining("Newcomer")
    found = [(start + typed)[:at] + word for at, word in table.complete(start + typed, visit.seat)]
    examples = [line for _, line in table.game.first_steps]
    examples += [command.example for command in table.game.commands]
    first = [typed] if typed else [e.partition(": join ")[2] for e in examples if ": join " in e]
    return [*first, *(line.removeprefix(start) for line in found)]


def characters(visit: Visit, typed: str, *, own: bool = True) -> list[str]:
    cast = visit.campaign.table().view(visit.seat).state.cast.values()
    return _matching(typed, (sheet.name for sheet in cast if visit.seat.plays(sheet) or not own))


def campaigns(visit: Visit, typed: str) -> list[str]:
    return _matching(typed, (campaign.name for campaign in visit.seating.run_by(visit.user.id)))


def bouts(visit: Visit, typed: str, campaign: str) -> list[str]:
    found = hosting.own_campaign(visit, campaign)
    return _matching(typed, hosting.groups(found)) if found else []


def _matching(typed: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if key(typed) in key(name)]
