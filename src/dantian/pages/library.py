"""The Library as cards, each with the moves that can use it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dantian.core.panels import Fact, Note, Panel, Part
from dantian.core.view import AnyView
from dantian.language.cursor import Scope
from dantian.table.commands.library import Definition, definitions
from dantian.table.options import Option, inputs_of


class Card(NamedTuple):
    kind: str
    panel: Panel
    uses: list[Option]


def cards(view: AnyView, options: Sequence[Option]) -> list[Card]:
    return [
        Card(each.verb, Panel(each.name, tuple(_parts(each))), list(_uses(each.name, options)))
        for each in definitions(view.state)
    ]


def _parts(definition: Definition) -> Iterator[Part]:
    prose = []
    for field in inputs_of(definition, Scope(), defaults=True):
        value = ", ".join(field.values)
        if field.name == "name" or not value or value == field.default == "0":
            continue
        if field.widget == "text" and not field.many and " " in value:
            prose.append(Note(value))
        else:
            yield Fact(field.name.capitalize(), "yes" if field.widget == "flag" else value)
    yield from prose


def _uses(name: str, options: Sequence[Option]) -> Iterator[Option]:
    """The moves that have the name among their choices, with it chosen."""
    for option in options:
        inputs = tuple(
            field._replace(values=(name,), unchosen=False)
            if field.offered and field.widget != "character" and name in field.choices
            else field
            for field in option.inputs
        )
        if any(new is not old for new, old in zip(inputs, option.inputs, strict=True)):
            yield option._replace(inputs=inputs, note=option.character or "")
