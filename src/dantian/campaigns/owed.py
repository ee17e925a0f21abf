"""What a table waits on one seat for, as its notifications and the home page tell it."""

from dantian.campaigns.deadlines import Waits
from dantian.core.sentences import counted, spell
from dantian.core.view import AnyView

_UNITS = {"day": 24 * 3600, "hour": 3600, "minute": 60}


def own(view: AnyView) -> dict[str, str]:
    """Names by id. A GM may speak for anyone, but their own are those with no player."""
    seat, cast = view.seat, view.state.cast.values()
    return {s.id: s.name for s in cast if seat.plays(s) and (seat.role != "gm" or not s.player)}


def decisions(view: AnyView) -> list[str]:
    """The most pressing of each of its characters. Those of an away player fall to the GM."""
    ours, found = own(view), dict[str | None, str]()
    for prompt in (prompt for prompt in view.prompts() if prompt.yours):
        sheet = view.named(prompt.character) if prompt.character else None
        if sheet is None or sheet.id in ours:
            found.setdefault(prompt.character, prompt.text)
        elif sheet.away:
            found.setdefault(sheet.name, f"{prompt.text} {sheet.name}'s player is {sheet.away}.")
    return list(found.values())


def with_time(view: AnyView, waits: Waits, now: float) -> list[str]:
    """Those decisions, and then whose time is short, or is up."""
    ours, told = own(view), decisions(view)
    for id_, wait in waits.by_character.items():
        if wait.late and (id_ in ours or view.seat.role == "gm"):
            told.append(f"{wait.name}'s time is up.")
        elif wait.reminded and id_ in ours:
            told.append(f"{wait.name}'s time runs out {_soon(wait.ends(waits.allowed) - now)}.")
    return told


def _soon(seconds: float) -> str:
    for unit, size in _UNITS.items():
        if seconds >= 2 * size:
            return f"in about {spell(counted(round(seconds / size), unit))}"
    return "in a minute or so"
