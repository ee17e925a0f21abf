"""Who owes what next, as one seat may know it."""

from typing import NamedTuple

from dantian.core.state import AnyState
from dantian.core.view import AnyView


class Prompt(NamedTuple):
    character: str | None
    """The name of whoever must decide, or None for the GM."""
    text: str
    yours: bool
    """Whether it falls to the seat that asked."""


def prompts(view: AnyView, state: AnyState) -> list[Prompt]:
    """The duties of the true `state`. A hidden character's turn looks like the GM's."""
    found = []
    for duty in view.game.duties(state):
        sheet = view.state.cast.get(duty.character or "")
        if sheet:
            found.append(Prompt(sheet.name, view.text(duty.words), view.seat.plays(sheet)))
        elif view.seat.role == "gm":
            found.append(Prompt(None, view.text(duty.words), yours=True))
        else:
            found.append(Prompt(None, "The table waits for the GM.", yours=False))
    return list(dict.fromkeys(found))
