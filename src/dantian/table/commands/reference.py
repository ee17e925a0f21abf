"""The reference: every command and rule of a game, and the `help` and `why` that show them."""

from functools import cache
from typing import Annotated

from dantian.core import rules as core_rules
from dantian.core.act import AnyAct
from dantian.core.command import Command
from dantian.core.declarations import AnyDeclarations, declared, rules_of
from dantian.core.names import did_you_mean, key, no_such
from dantian.core.panels import Fact, Grid, Note, Panel, Part
from dantian.core.refusal import Unreadable
from dantian.core.rules import LANGUAGE, Rule
from dantian.language.forms import form_of
from dantian.language.word_slots import Phrase
from dantian.table.commands import (
    absence,
    autoplay,
    cast,
    house_rules,
    library,
    plain_dice,
    show,
    talk,
    values,
    whole_lines,
)
from dantian.table.commands.show import Look

_TOPICS = (
    core_rules,
    show,
    talk,
    plain_dice,
    whole_lines,
    values,
    house_rules,
    cast,
    library,
    absence,
    autoplay,
)


def common_commands() -> list[type[Command]]:
    return [Help, Why, *declared(_TOPICS, Command, "verb")]


def common_rules() -> list[Rule]:
    return [rule for _, section in rules_of(_TOPICS) for rule in section]


@cache
def rulebook(game: AnyDeclarations) -> list[tuple[str, list[Rule]]]:
    """Every rule by section. `why`, the docs and the web's reference are all made from this."""
    common = common_rules()
    own = [
        (title, [r for r in section if r not in common]) for title, section in rules_of(game.topics)
    ]
    return [*(section for section in own if section[1]), ("At every table", common)]


def summary(command: type[Command]) -> str:
    return (command.__doc__ or "").strip().partition("\n")[0]


class Help(Look):
    """List the commands, or explain one."""

    verb = "help"
    aliases = ("?",)
    example = "help undo"
    command: Annotated[str, Phrase("verb", expects="a command")] = ""

    def decide(self, act: AnyAct) -> None:
        commands = (*act.game.commands, *common_commands())
        if not self.command:
            act.show(_contents(act.game.title, commands))
            return
        meant = [c for c in commands if key(self.command) in (c.verb, *c.aliases)]
        if not meant:
            raise no_such(
                LANGUAGE, "command", self.command, [c.verb for c in commands], "Say help."
            )
        act.show(*map(_explanation, meant))


def audience(command: type[Command]) -> str:
    if command.by == "character":
        return "After a name and a colon"
    return (
        "For anyone"
        if command.looks or command.open_to_players or command.verb == "undo"
        else "For the GM"
    )


def _contents(title: str, commands: tuple[type[Command], ...]) -> Panel:
    groups: dict[str, list[tuple[str, ...]]] = {}
    for command in commands:
        groups.setdefault(audience(command), []).append((command.verb, summary(command)))
    grids = (Grid(label, (), tuple(rows)) for label, rows in groups.items())
    return Panel(title, (*grids, Note("Say help and a command for more, or why and a rule.")))


def _explanation(command: type[Command]) -> Panel:
    form = form_of(command)
    parts: list[Part] = [
        Note(" ".join((command.__doc__ or "").split())),
        Fact("Say", ("Name: " if command.by == "character" else "") + form.usage),
    ]
    if rows := tuple((blank.title, blank.help) for blank in form.blanks if blank.help):
        parts.append(Grid("", (), rows))
    if command.example:
        parts.append(Fact("Example", command.example))
    return Panel(command.verb, tuple(parts))


def rule_panel(rule: Rule) -> Panel:
    return Panel(rule.id, (Note(rule.text), Note(f"{rule.mark}: {rule.mark.meaning}.")), rule.mark)


class Why(Look):
    """Explain a rule, and say whether it is the author's or our Reading."""

    verb = "why"
    example = "why table.undo"
    rule: Annotated[str, Phrase("rule", expects="a rule's id")]

    def decide(self, act: AnyAct) -> None:
        wanted = key(self.rule).strip("[]").replace(" ", "-")
        rules = [rule for _, section in rulebook(act.game) for rule in section]
        exact = [rule for rule in rules if wanted in (rule.id, rule.id.partition(".")[2])]
        found = exact or [rule for rule in rules if wanted in rule.id or f"`{wanted}" in rule.text]
        if not found:
            raise Unreadable(LANGUAGE, 'There is no rule called "{}".', self.rule).hint(
                "{}",
                did_you_mean(wanted, (r.id for r in rules), "Rulings give their ids in brackets."),
            )
        act.show(*map(rule_panel, found))
