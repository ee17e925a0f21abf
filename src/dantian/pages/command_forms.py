"""Forms for the commands that no option offers just now."""

from dantian.core.command import Command
from dantian.core.names import key
from dantian.core.refusal import Illegal
from dantian.core.rules import DEFINITIONS
from dantian.core.view import AnyView
from dantian.language.lines import Line
from dantian.table.commands.reference import summary
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.options import Option, inputs_of


def form(view: AnyView, character: str | None, command: Command | type[Command]) -> Option:
    """The form of any command, filled in if it is an instance."""
    kind = command if isinstance(command, type) else type(command)
    line = "" if isinstance(command, type) else str(Line(character, (command,)))
    inputs = inputs_of(command, scope_of(view))
    return Option(character, kind.verb, kind.verb, "", summary(kind), line, inputs, None)


def newcomer(view: AnyView) -> Option:
    """The form of `join`, empty."""
    join = grammar_of(view.game).command("join", named=True)
    return form(view, None, join)._replace(label="add a character", note="")


def definition(view: AnyView, verb: str, name: str) -> Option:
    """The form that edits the definition of that name, or with no name writes a new one."""
    kind = view.game.definitions[verb]
    existing = view.state.library.get(verb, {}).get(key(name))
    if name and existing is None:
        raise Illegal(DEFINITIONS, 'The Library has no {} called "{}".', verb, name)
    option = form(view, None, existing or kind)
    title, *rest = option.inputs
    if existing:
        title = title._replace(widget="fixed")
    elif title.widget != "choice":  # its suggestions are the names that are taken
        title = title._replace(choices=())
    rest.sort(key=lambda field: field.name == "kept secret")
    label = f"edit {existing.name}" if existing else f"new {verb}"
    return option._replace(label=label, inputs=(title, *rest))
