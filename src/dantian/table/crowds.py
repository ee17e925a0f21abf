"""Crowds: `all`, a team or a state, standing for its members."""

from functools import cache
from typing import get_args

from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.declarations import AnyDeclarations
from dantian.core.names import EVERYONE, key
from dantian.core.refusal import Illegal
from dantian.core.rules import CROWDS
from dantian.core.state import Sheet
from dantian.core.view import AnyView
from dantian.language.forms import Blank, form_of


def names_in(view: AnyView) -> list[str]:
    """The crowds that a seat can name. A state is one even while nobody is in it."""
    game, names = view.game, [EVERYONE]
    for field in game.crowd_fields:
        names += _choices(game, field)
        names += filter(None, (getattr(sheet, field) for sheet in view.state.cast.values()))
    return list({key(name): name for name in names}.values())


@cache
def _choices(game: AnyDeclarations, field: str) -> tuple[str, ...]:
    return get_args(game.sheet.model_fields[field].annotation)


def members(act: AnyAct, name: str) -> list[Sheet] | None:
    """Those in the seat's sight that a name stands for, or None if it is no crowd's."""
    for sheet in act.state.cast.values():
        if sheet.name == name and (sheet.hidden != "everything" or act.seat.plays(sheet)):
            return None
    view, wanted = act.view, key(name).removeprefix(f"{EVERYONE} ")
    if wanted not in map(key, names_in(view)):
        return None
    return [
        act.state.cast[id_]
        for id_, seen in view.state.cast.items()
        if wanted in (EVERYONE, *(key(getattr(seen, field)) for field in act.game.crowd_fields))
    ]


def nobody(name: str) -> Illegal:
    return Illegal(CROWDS, '"{}" stands for nobody who can do that.', name).hint(
        "See who is there with: show"
    )


def spelled_out(act: AnyAct, command: Command) -> list[Command]:
    """A command with members for its crowds: all in one list, or else a command for each."""
    commands = [command]
    for blank in _open_to_crowds(type(command)):
        value = getattr(command, blank.name)
        if blank.many:
            names = [member for name in value for member in _concerned(act, command, name)]
            if value and not names:
                raise nobody(value[0])
            commands = [each.but(**{blank.name: tuple(dict.fromkeys(names))}) for each in commands]
        elif value is not None and not (value == EVERYONE and blank.slot.keeps_all):
            if not (names := _concerned(act, command, value)):
                raise nobody(value)
            commands = [each.but(**{blank.name: name}) for each in commands for name in names]
    return commands


def _concerned(act: AnyAct, command: Command, name: str) -> list[str]:
    crowd = members(act, name)
    return [name] if crowd is None else [s.name for s in crowd if command.concerns(act, s)]


@cache
def _open_to_crowds(kind: type[Command]) -> list[Blank]:
    return [blank for blank in form_of(kind).blanks if blank.slot.takes_crowds]
