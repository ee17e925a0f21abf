"""House rules: the settings that a table can change."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal

from dantian.core import state
from dantian.core.act import AnyAct
from dantian.core.amounts import read_amount
from dantian.core.command import Command
from dantian.core.declarations import AnyDeclarations
from dantian.core.events import RulesChanged
from dantian.core.model import Exact
from dantian.core.names import key, no_such
from dantian.core.panels import Grid, Panel
from dantian.core.refusal import Unreadable
from dantian.core.rules import LIMITS, Mark, Rule
from dantian.core.sentences import listed
from dantian.language.cursor import Cursor, Scope
from dantian.language.forms import Blank, form_of
from dantian.language.slots import MISS, Choice, Help, Number, OrNone, Switch
from dantian.language.word_slots import Phrase, Text

HOUSE_RULES = Rule(
    "table.house-rules",
    Mark.READING,
    "`rule NAME VALUE` changes a setting from that line on, and never the past. `preset NAME` "
    "changes several. `rules` lists them all.",
)


WhenLate = Literal["ask", "skip", "computer"]
_MOST_HOURS = 8760
_MINUTES = {"m min mins minute minutes": 1, "h hr hrs hour hours": 60}
_MINUTES |= {"d day days": 24 * 60, "w week weeks": 7 * 24 * 60}
_UNITS = {unit: Fraction(n, 60) for units, n in _MINUTES.items() for unit in units.split()}
_BEFORE_UNIT = re.compile(rf"(?i)[0-9.,]*[0-9](?=(?:{'|'.join(_UNITS)})\b)")


class _Hours(Number):
    expects = "a number of hours"

    def read(self, cursor: Cursor) -> Any:
        joined = cursor.match(_BEFORE_UNIT)  # `30m` is not thirty million here
        hours = read_amount(joined[0]).value if joined else super().read(cursor)
        if hours is MISS:
            return MISS
        hours *= cursor.keyword(_UNITS) or 1
        if not 0 < hours <= _MOST_HOURS:
            raise Unreadable(LIMITS, "A time limit is above 0 and at most a year.").hint(
                "For no limit, say none."
            )
        return hours

    def write(self, value: Fraction) -> str:
        unit = "minute" if value.denominator > 1 and (value * 60).denominator == 1 else "hour"
        count = value / _UNITS[unit]
        return f"{super().write(count)} {unit}{'s' * (count != 1)}"


class HouseRules(state.HouseRules):
    """A game's settings: one field for each, with the text's value as its default."""

    approval: Annotated[
        bool, Switch(), Help("A player's line that changes a sheet outside play waits for the GM")
    ] = False
    real_dice: Annotated[bool, Switch(), Help("Players may enter their own dice")] = True
    time_limit: Annotated[
        Exact | None, OrNone(_Hours()), Help("The hours that a player has for a post")
    ] = None
    when_late: Annotated[
        WhenLate, Choice(WhenLate), Help("When those are up: ask the GM, skip, or let the computer")
    ] = "ask"
    hints: Annotated[bool, Switch(), Help("The computer suggests a move when asked")] = True


def rule_name(blank: Blank) -> str:
    return blank.title.replace(" ", "-")


def settings(rules: HouseRules) -> list[tuple[str, str, str, str]]:
    """Each house rule's name, value, default and purpose."""
    return [
        (rule_name(b), b.slot.write(getattr(rules, b.name)), b.slot.write(b.default), b.help)
        for b in form_of(type(rules)).blanks
    ]


def _setting(game: AnyDeclarations, name: str) -> Blank:
    form = form_of(game.house_rules)
    blank = form.blank(name)
    if blank is None:
        raise no_such(HOUSE_RULES, "house rule", name, [*map(rule_name, form.blanks)], "Say rules.")
    return blank


def _change(act: AnyAct, blank: Blank, value: object) -> None:
    old = getattr(act.rules, blank.name)
    act.record(RulesChanged(values={blank.name: value}))
    write = blank.slot.write
    act.say(HOUSE_RULES, "House rule {}: {} → {}.", rule_name(blank), write(old), write(value))


class _Setting(Text):
    """A value as text, which the house rule's own slot reads later."""

    def write(self, value: str) -> str:
        return value if re.fullmatch(r"[0-9a-z%.-]+", value) else super().write(value)


class SetRule(Command):
    """Set a house rule from here on."""

    verb = "rule"
    by = "gm"
    example = "rule NAME VALUE"
    name: Annotated[str, Phrase("house rule", known_first=True)]
    value: Annotated[str, _Setting(prose=False)] = ""

    def decide(self, act: AnyAct) -> None:
        blank = _setting(act.game, self.name)
        text = self.value or ("on" if isinstance(blank.slot, Switch) else "")
        _change(
            act, blank, blank.default if key(text) == "default" else blank.read_cell(text, Scope())
        )


class Preset(Command):
    """Set a bundle of house rules."""

    verb = "preset"
    aliases = ("rule preset",)
    by = "gm"
    example = "preset NAME"
    name: Annotated[str, Phrase("preset")]

    def decide(self, act: AnyAct) -> None:
        preset = act.game.presets.get(key(self.name))
        if preset is None:
            raise Unreadable(HOUSE_RULES, 'There is no preset called "{}".', self.name).hint(
                "This game has {}.", listed(list(act.game.presets) or ["none"])
            )
        for name, value in preset.items():
            _change(act, _setting(act.game, name), value)
        act.gist("The table plays by the preset {}.", key(self.name))


class ListRules(Command):
    """List the house rules."""

    verb = "rules"
    by = "anyone"
    looks = True

    def decide(self, act: AnyAct) -> None:
        header = ("Name", "Now", "Default", "What it sets")
        act.show(Panel("House rules", (Grid("", header, tuple(settings(act.rules))),)))


def rule_lines(game: AnyDeclarations, values: Mapping[str, Any]) -> list[str]:
    """The lines that give house rules these values."""
    blanks = {blank.name: blank for blank in form_of(game.house_rules).blanks}
    return [f"rule {rule_name(blanks[n])} {blanks[n].slot.write(v)}" for n, v in values.items()]
