"""What a seat can say at a table: the game's grammar, and the names and words in scope."""

from collections.abc import Iterable
from functools import cache

from dantian.core.declarations import AnyDeclarations
from dantian.core.view import AnyView
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from dantian.language.lines import Grammar
from dantian.table import crowds
from dantian.table.commands.library import definitions
from dantian.table.commands.reference import common_commands, rulebook


@cache
def grammar_of(game: AnyDeclarations) -> Grammar:
    return Grammar((*game.commands, *common_commands()))


def scope_of(view: AnyView) -> Scope:
    """The names and words that a seat's lines can refer to."""
    game = view.game

    def vocabulary(kind: str) -> Iterable[str]:
        match kind:
            case "crowd":
                return crowds.names_in(view)
            case "field":
                return [field.name for field in game.fields]
            case "word field":
                return [field.name for field in game.fields if field.kind == "word"]
            case "resource":
                return [field.name for field in game.fields if field.spendable]
            case "house rule":
                names = [blank.title for blank in form_of(game.house_rules).blanks]
                return [name.replace(" ", "-") for name in names]
            case "preset":
                return game.presets
            case "definition":
                return [definition.name for definition in definitions(view.state)]
            case "kind of definition":
                return game.definitions
            case "verb":
                return [command.verb for command in grammar_of(game).commands]
            case "rule":
                return [rule.id for _, section in rulebook(game) for rule in section]
        return game.vocabulary(view.state, kind)

    return Scope(tuple([sheet.name for sheet in view.state.cast.values()]), vocabulary)
