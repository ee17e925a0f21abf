"""Values by name: checking them, overruling them, spending and gaining them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any

from dantian.core import limits
from dantian.core.act import AnyAct
from dantian.core.amounts import AMOUNT, read_amount, read_change
from dantian.core.command import Command
from dantian.core.declarations import AnyDeclarations
from dantian.core.fields import Field
from dantian.core.names import EVERYONE, key, no_such
from dantian.core.numbers import percent, shown, typed
from dantian.core.refusal import Ambiguous, Illegal, Mismatch, NotPermitted, Unreadable
from dantian.core.rules import AMOUNTS, LIMITS, SECRETS, Mark, Rule
from dantian.core.sentences import Words, figure, listed, words
from dantian.core.state import Sheet
from dantian.language.cursor import Cursor, Scope, quote
from dantian.language.slots import MISS, Choice, Many, Number, Slot, Whole
from dantian.language.word_slots import Character, Phrase, Text

EXPECT = Rule(
    "table.expect",
    Mark.READING,
    "`expect` checks values exactly, and chances at the precision written. `expect refused` holds "
    "only if the line reads correctly and the rules refuse it. Neither changes anything.",
)
OVERRIDE = Rule(
    "table.override",
    Mark.READING,
    "With `set` the GM overrules a stored value, in plain sight, or with `+` or `-` changes it by "
    "so much. A value that is derived from others cannot be set.",
)
SPENDING = Rule(
    "table.spending",
    Mark.READING,
    "`spend` and `gain` change a character's own resources, in plain sight, for whatever the "
    "referee does not model. Nobody spends more than they have.",
)


class FieldAndValue(Slot):
    """`left arm rank 2`, `state fighting`, `stamina -5` or `150 stamina`.

    The field says later what its value means.
    """

    expects = "a field and its value"
    _FIGURE = re.compile(rf"(?:[-+]=? *)?{AMOUNT.pattern}", AMOUNT.flags)
    _STARTS_FIGURE = re.compile(r"[-+]=?$|[-+]?=?\.?[0-9]")
    _TO = re.compile(r"(?i) (?:to|is)$")
    _GLUED = re.compile(r"([^\W\d]+(?: ++[^\W\d]+)*?) ?(?=[-+]=? ?\.?[0-9])")

    def read(self, cursor: Cursor) -> Any:
        if before := cursor.match(self._FIGURE):
            name = cursor.take_words(self._words_before_a_figure(cursor) or limits.NAME)
            return (key(name), before[0]) if name else MISS
        name = cursor.quoted() or self._TO.sub("", self._name(cursor))
        cursor.take(":")
        figure = cursor.match(self._FIGURE)
        value = figure[0].replace("=", "") if figure else cursor.take_words(1)
        if not value and "\0" not in cursor.text and key(name) in cursor.scope.vocabulary("field"):
            raise Unreadable(EXPECT, "{} needs a value.", name).hint("Put it after the field.")
        return (key(name), value) if name and value else MISS

    def _name(self, cursor: Cursor) -> str:
        ahead = cursor.words(limits.NAME)
        if ahead and key(ahead[0]) in cursor.scope.vocabulary("word field"):
            return cursor.take_words(1)
        if glued := cursor.match(self._GLUED):
            return glued[1]
        return cursor.take_words(self._words_before_a_figure(cursor) or max(len(ahead) - 1, 1))

    def _words_before_a_figure(self, cursor: Cursor) -> int:
        ahead = enumerate(cursor.words(limits.NAME))
        return next((index for index, word in ahead if self._STARTS_FIGURE.match(word)), 0)

    def write(self, value: tuple[str, str]) -> str:
        is_plain = value[0].replace(" ", "").isalpha()
        return f"{quote(value[0], always=not is_plain)} {value[1]}"

    def suggest(self, scope: Scope) -> Iterable[str]:
        return scope.vocabulary("field")


Values = Annotated[tuple[tuple[str, str], ...], Many(FieldAndValue())]


def find_field(game: AnyDeclarations, name: str) -> Field:
    field = game.field(name)
    if field is None:
        raise no_such(EXPECT, "field", name, [field.name for field in game.fields])
    return field


def _read(slot: Slot, text: str, field: Field) -> Any:
    value = slot.read(Cursor(text, Scope()))
    if value is MISS:
        raise Unreadable(EXPECT, '{} takes {}, not "{}".', field.name, slot.expects, text)
    return value


class Expect(Command):
    """Check a character's values. A post states its totals this way."""

    verb = "expect"
    by = "gm"
    looks = True
    example = "expect Ren: FIELD VALUE, FIELD VALUE"
    character: Annotated[str, Character()]
    values: Values

    def decide(self, act: AnyAct) -> None:
        sheet = act.view.named(self.character)
        found, wrong = [], []
        for name, text in self.values:
            field = find_field(act.game, name)
            if not act.view.knows(sheet.id, field.name):
                raise NotPermitted(SECRETS, "{}'s {} is hidden from you.", sheet, field.name)
            true, claimed = comparable(field, field.read(act.state, sheet), text)
            if true != claimed:
                wrong.append(words("{} is {}, not {}", field.name, true, claimed))
            found.append(f"{field.name} {true}")
        if wrong:
            raise Mismatch(
                EXPECT, "{}'s {}.", sheet, Words("; ".join(["{}"] * len(wrong)), tuple(wrong))
            )
        act.say(EXPECT, "As expected, {} has {}.", sheet, ", ".join(found))


def comparable(field: Field, true: Any, text: str) -> tuple[str, str]:
    """The true value and the claimed one, as texts that are equal only if the claim holds."""
    if isinstance(true, str):
        return true, true if key(text) == key(true) else text
    if field.kind != "chance":
        return shown(true), shown(_read(Number(), text, field))
    claimed = read_amount(text)
    digits = re.search(r"[.,]([0-9]+)", text)
    places = (len(digits[1]) if digits else 0) + (2 if "%" in text else 0)
    half_up = Fraction(int(true * 10**places + Fraction(1, 2)), 10**places)
    return percent(half_up), percent(claimed.value)


class Set(Command):
    """Overrule a stored value, in plain sight. With + or -, change it by so much."""

    verb = "set"
    by = "gm"
    example = "set Ren: FIELD VALUE"
    character: Annotated[str, Character(everyone=True)]
    values: Values

    def decide(self, act: AnyAct) -> None:
        for sheet in _meant(act, self.character):
            for name, text in self.values:
                field = find_field(act.game, name)
                if field.write is None:
                    settable = [other.name for other in act.game.fields if other.write]
                    raise Illegal(OVERRIDE, "{} is worked out from other values.", field.name).hint(
                        "You can set {}.", listed(settable, "or")
                    )
                slots = {"whole": Whole(), "word": Choice(field.words)}
                is_change = text[0] in "+-" and field.kind != "word"
                new = _changed(act, sheet, field, text) if is_change else text
                value = _read(slots.get(field.kind, Number()), new, field)
                _write(act, OVERRIDE, sheet, field, value, words("The GM overrules {}", sheet))


def _changed(act: AnyAct, sheet: Sheet, field: Field, text: str) -> str:
    """A value after a change by so much, as it would be typed."""
    change = read_change(text)
    held: Any = field.read(act.state, act.state.cast[sheet.id])
    if change.share:
        raise Ambiguous(
            AMOUNTS,
            "{} could be of the {} that is left, or of all of it.",
            text,
            field.name,
        ).hint("Give the figure.")
    if held + change.value < 0:
        has = words("{} {}", field.name, figure(sheet, field.name, held))
        raise Illegal(OVERRIDE, "{} has only {}.", sheet, has).hint("Take less, or set it to 0.")
    return typed(Fraction(held + change.value))


def _meant(act: AnyAct, name: str) -> list[Sheet]:
    return act.state.on_stage() if name == EVERYONE else [act.named(name, benched=True)]


def _write(act: AnyAct, rule: Rule, sheet: Sheet, field: Field, value: Any, lead: Words) -> None:
    assert field.write is not None
    sheet = act.state.cast[sheet.id]
    old, said = field.read(act.state, sheet), len(act.steps)
    field.write(act, sheet, value)
    new = field.read(act.state, act.state.cast[sheet.id])
    before, after = (figure(sheet, field.name, amount) for amount in (old, new))
    act.flag(rule, "{}: {} {} → {}.", lead, field.name, before, after)
    act.steps.insert(said, act.steps.pop())  # the cause reads better before what followed from it


class _Spending(Command):
    amount: Annotated[Fraction, Number()]
    field: Annotated[str, Phrase("resource", known_first=True)]
    reason: Annotated[str, Text()] = ""

    def spenders(self, act: AnyAct) -> list[Sheet]:
        return [act.me]

    def decide(self, act: AnyAct) -> None:
        field = find_field(act.game, self.field)
        if not field.spendable:
            resources = [other.name for other in act.game.fields if other.spendable]
            raise Illegal(SPENDING, "{} is not there to {}.", field.name, self.verb).hint(
                "You can {} {}; the GM can set the rest.", self.verb, listed(resources, "or")
            )
        if field.kind == "whole" and self.amount.denominator != 1:
            raise Illegal(SPENDING, "{} comes in whole points.", field.name).hint("Round it.")
        amount = int(self.amount) if field.kind == "whole" else self.amount
        for sheet in self.spenders(act):
            held: Any = field.read(act.state, sheet)
            value = held + (amount if self.verb == "gain" else -amount)
            if value < 0:
                has = words("{} {}", figure(sheet, field.name, held), field.name)
                raise Illegal(SPENDING, "{} has only {}.", sheet, has).hint("Spend less.")
            if value > limits.AMOUNT:
                raise Illegal(LIMITS, "Amounts go up to 10^30.").hint("Gain less.")
            why = f" ({self.reason})" if self.reason else ""
            lead = words("{} {}s {}{}", sheet, self.verb, amount, why)
            _write(act, SPENDING, sheet, field, value, lead)


class Spend(_Spending):
    """Spend a resource on something that the referee does not model."""

    verb = "spend"
    example = "Ren: spend AMOUNT FIELD for a reason"


class Gain(_Spending):
    """Gain a resource from something that the referee does not model."""

    verb = "gain"
    changes_sheet = True
    example = "Ren: gain AMOUNT FIELD for a reason"


class _Whose(Command):
    character: Annotated[str, Character(everyone=True)]


class _SpendingFor(_Spending, _Whose):
    by = "gm"

    def spenders(self, act: AnyAct) -> list[Sheet]:
        return _meant(act, self.character)


class SpendFor(_SpendingFor):
    """Take a resource from a character, or from all."""

    verb = "spend"
    example = "spend all AMOUNT FIELD"


class GainFor(_SpendingFor):
    """Give a resource to a character, or to all."""

    verb = "gain"
    example = "gain all AMOUNT FIELD"
