"""Going on without a character whose player is late or away."""

from contextlib import suppress

from dantian.core.command import Command
from dantian.core.refusal import Refusal
from dantian.core.state import Sheet
from dantian.core.view import AnyView
from dantian.table import engine
from dantian.table.commands.cast import Bench


def ways_past(view: AnyView, sheet: Sheet) -> list[Command]:
    """What the GM could now say to go on without a character, the mildest first."""
    ways = []
    for command in (*view.game.ways_past(view, sheet), Bench(characters=(sheet.name,))):
        with suppress(Refusal):
            engine.suppose(view, None, command)
            ways.append(command)
    return ways
