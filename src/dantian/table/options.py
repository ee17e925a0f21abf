"""The moves open to a character, ready for buttons, prompts and forms."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from dantian.core.act import AnyAct
from dantian.core.model import Model
from dantian.core.moves import Offer, Span
from dantian.core.refusal import Refusal
from dantian.language.cursor import Scope
from dantian.language.forms import Blank, form_of
from dantian.language.lines import Line
from dantian.table import engine
from dantian.table.grammar import scope_of


class Input(NamedTuple):
    """One field of a command. Every value is text that `Table.compose` takes back."""

    name: str
    widget: str
    required: bool
    many: bool
    help: str
    values: tuple[str, ...]
    """What it holds to begin with."""
    choices: tuple[str, ...]
    span: tuple[str, str] | None
    offered: bool
    """The game gave its choices or span, and the rules accept each. Else they are suggestions."""
    unchosen: bool = False
    """Its `values` only make the line whole. Someone must choose them."""
    default: str = ""
    """What it means when it is left empty, if that is a value."""

    @property
    def needed(self) -> bool:
        return self.required or self.unchosen

    @property
    def start(self) -> tuple[str, ...]:
        """What a form opens with: never a guess at what the user wants."""
        if self.needed and len(self.choices) == 1 and not self.many and self.offered:
            return self.choices
        return () if self.unchosen else self.values

    @property
    def menu(self) -> tuple[str, ...]:
        """The choices, and any present value that is none of them. A list keeps its order."""
        in_order = tuple(choice for choice in self.choices if choice in self.start) == self.start
        return self.choices if in_order else tuple(dict.fromkeys(self.start + self.choices))


class Option(NamedTuple):
    """A move: a line that is ready to play, or the refusal that closes it."""

    character: str | None
    verb: str
    label: str
    group: str
    note: str
    line: str
    inputs: tuple[Input, ...]
    closed: Refusal | None
    looks: bool = False
    """It only shows something, to the asker alone."""

    @property
    def needs(self) -> list[str]:
        """The fields that its form cannot do without."""
        return [field.name for field in self.inputs if field.needed]

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {
            "inputs": [field._asdict() for field in self.inputs],
            "closed": self.closed.to_json() if self.closed else None,
        }


def inputs_of(
    command: Model | type[Model],
    scope: Scope,
    choices: Mapping[str, Sequence[Any] | Span] | None = None,
    *,
    defaults: bool = False,
    unchosen: Sequence[str] = (),
) -> tuple[Input, ...]:
    """A command's form, filled in from an instance. Defaults are left empty, unless wanted."""
    model, values = (command, {}) if isinstance(command, type) else (type(command), vars(command))
    inputs = []
    for blank, default in _blanks(model):
        offered, span = choices.get(blank.name) if choices else None, None
        if offered is None or isinstance(offered, Span):
            listed = tuple(map(blank.unquoted, blank.slot.suggest(scope)))
            span = offered and (blank.bound(offered.low), blank.bound(offered.high))
        else:
            listed = tuple(map(blank.cell, offered))
        about = blank.title, blank.slot.widget, blank.required, blank.many, blank.help
        cells, is_unchosen = _cells(blank, values, defaults), blank.name in unchosen
        inputs.append(Input(*about, cells, listed, span, offered is not None, is_unchosen, default))
    return tuple(inputs)


@cache
def _blanks(model: type[Model]) -> list[tuple[Blank, str]]:
    """Each field, and what it means when it is left empty."""
    return [
        (blank, "" if blank.required else " ".join(_cells(blank, {}, defaults=True)))
        for blank in form_of(model).blanks
    ]


def _cells(blank: Blank, values: Mapping[str, Any], defaults: bool) -> tuple[str, ...]:
    value = values.get(blank.name, blank.default)
    unset = value == blank.default and not (defaults and value not in (None, ""))
    if unset or (value is False and blank.slot.widget == "flag"):
        return ()
    return tuple(map(blank.cell, value if blank.many else (value,)))


def options(act: AnyAct, character: str | None, also: Iterable[Offer] = ()) -> list[Option]:
    """The moves as `act` leaves the state."""
    scope = scope_of(act.view)
    return [
        Option(
            character,
            offer.command.verb,
            offer.label or offer.command.verb,
            offer.group,
            offer.note,
            str(Line(character, (offer.command,))),
            inputs_of(offer.command, scope, offer.choices, unchosen=offer.unchosen),
            closed,
            offer.command.looks,
        )
        for offer, closed in engine.moves(act.game, act.state, act.seat, character, also=also)
    ]
