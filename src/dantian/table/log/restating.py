"""Lines that say again what some events did."""

from collections.abc import Iterator, Sequence

from dantian.core.declarations import AnyDeclarations
from dantian.core.events import Changed, Defined, Event, Joined, RulesChanged
from dantian.core.state import AnyState
from dantian.language.forms import written
from dantian.language.lines import Line
from dantian.table.commands.cast import Assign, Hide, Reveal
from dantian.table.commands.house_rules import rule_lines


def seating(events: Sequence[Event], state: AnyState) -> Iterator[Line]:
    """The hiding and assigning among these events, of the characters who are in `state`."""
    for event in events:
        if isinstance(event, Changed) and event.character in state.cast:
            name = state.cast[event.character].name
            if hidden := event.values.get("hidden"):
                hide = Hide(characters=(name,), figures=hidden == "figures")
                yield Line(None, (Reveal(characters=(name,)) if hidden == "nothing" else hide,))
            if "player" in event.values:
                yield Line(None, (Assign(character=name, to=event.values["player"]),))


def pack_or_roster(events: Sequence[Event], game: AnyDeclarations) -> tuple[str, ...]:
    """Format 1 stored these with no lines. There are none if the game cannot restate a `join`."""
    lines, joined = list[str](), game.blank_state()
    for event in events:
        match event:
            case RulesChanged(values=values):
                lines += rule_lines(game, values)
            case Defined():
                lines.append(written(event.definition))
            case Joined():
                joined = event.apply(joined)
            case Changed() if event.character in joined.cast:
                joined = event.apply(joined)
    for sheet in joined.cast.values():
        if (join := game.rejoin(sheet)) is None:
            return ()
        lines.append(str(Line(sheet.name, (join,))))
    return (*lines, *map(str, seating(events, joined)))
