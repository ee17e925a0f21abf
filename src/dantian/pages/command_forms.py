"""Forms for the commands that no option offers just now."""

from dantian.core.command import Command
from dantian.core.names import free_name
from dantian.core.view import AnyView
from dantian.language.cursor import Scope
from dantian.language.lines import Line
from dantian.table.commands.reference import summary
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.options import Option, inputs_of


def form(view: AnyView, character: str | None, command: Command | type[Command]) -> Option:
    """The form of any command, filled in if it is an instance."""
    kind = command if isinstance(command, type) else type(command)
    line = "" if isinstance(command, type) else str(Line(character, (command,)))
    return Option(
        character,
        kind.verb,
        kind.verb,
        "",
        summary(kind),
        line,
        inputs_of(command, scope_of(view)),
        None,
    )


def joining(view: AnyView) -> Option:
    """The form of `join`, filled in from the game's first steps so that one tap would do."""
    grammar, names = grammar_of(view.game), [sheet.name for sheet in view.state.cast.values()]
    lines = [line for _, line in view.game.first_steps if ": join" in line]
    samples = [grammar.read(line, Scope()) for line in lines or ["Hero: join"]]
    sample = samples[len(names) % len(samples)]
    name = sample.speaker or ""
    return form(view, free_name(name, names) if name in names else name, sample.commands[0])
