"""The moves open to a character, ready for buttons, prompts and forms."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from dantian.core.act import AnyAct
from dantian.core.game import AnyGame
from dantian.core.model import Model
from dantian.core.moves import Span
from dantian.core.refusal import Refusal
from dantian.language.cursor import Scope
from dantian.language.forms import Blank, form_of
from dantian.language.lines import Line
from dantian.table import engine
from dantian.table.bots.offers import offers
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
    for blank, empty in _blanks(model):
        offered, span = choices.get(blank.name) if choices else None, None
        if offered is None or isinstance(offered, Span):
            listed = tuple(map(blank.unquoted, blank.slot.suggest(scope)))
            span = offered and (blank.bound(offered.low), blank.bound(offered.high))
        else:
            listed = tuple(map(blank.cell, offered))
        cells = _cells(blank, values.get(blank.name, blank.default), defaults)
        inputs.append(
            empty._replace(
                values=cells,
                choices=listed,
                span=span,
                offered=offered is not None,
                unchosen=blank.name in unchosen,
            )
        )
    return tuple(inputs)


@cache
def _blanks(model: type[Model]) -> list[tuple[Blank, Input]]:
    return [(blank, _empty(blank)) for blank in form_of(model).blanks]


def _empty(blank: Blank) -> Input:
    about = blank.title, blank.slot.widget, blank.required, blank.many, blank.help
    default = () if blank.required else _cells(blank, blank.default, defaults=True)
    return Input(*about, (), (), None, offered=False, default=" ".join(default))


def _cells(blank: Blank, value: Any, defaults: bool) -> tuple[str, ...]:
    unset = value == blank.default and not (defaults and value not in (None, ""))
    if unset or (value is False and blank.slot.widget == "flag"):
        return ()
    return tuple(map(blank.cell, value if blank.many else (value,)))


def options(
    game: AnyGame,
    draft: AnyAct,
    name: str | None,
    *,
    begun: bool,
    paused: bool,
    brief: bool = False,
) -> Iterator[Option]:
    """The moves as a draft leaves the table.

    With `brief`, they have only what a button needs: a closed one no form, and only a look a line.
    """
    view = draft.view
    if not name and view.seat.role != "gm":
        return
    scope, me = scope_of(view), view.known(name) if name else None
    also = () if begun else offers(game, view, me, paused=paused)
    for offer, closed in engine.moves(game, draft.state, view.seat, name, also=also):
        command, choices, label, group, note, unchosen = offer
        verb, looks = command.verb, command.looks
        line = "" if brief and not looks else str(Line(name, (command,)))
        inputs = () if brief and closed else inputs_of(command, scope, choices, unchosen=unchosen)
        yield Option(name, verb, label or verb, group, note, line, inputs, closed, looks)
