"""Checking a post's totals one by one, and knowing a slip that is only carried forward."""

from collections.abc import Iterator, MutableMapping
from fractions import Fraction

from dantian.core.amounts import read_amount
from dantian.core.audit_hooks import Fault, Finding
from dantian.core.numbers import chance
from dantian.core.panels import text_of
from dantian.core.refusal import Illegal, Refusal
from dantian.table.commands.values import EXPECT, Expect, comparable, find_field
from dantian.table.table import Table


def check(expect: Expect, table: Table, errors: MutableMapping[str, str]) -> Iterator[Finding]:
    """`errors` holds how far out each total was when last stated, and is kept up to date."""
    state, sheet = table.state, table.view().named(expect.character)
    for name, claimed in expect.values:
        try:
            field = find_field(table.game, name)
            value = field.read(state, sheet)
            right, stated = comparable(field, value, claimed)
        except Refusal as refusal:
            kind: Fault = "wrong total" if isinstance(refusal, Illegal) else "near miss"
            message = f"{refusal.reason} {refusal.way_out}".strip()
            yield Finding(kind, message, claimed, rule=refusal.rule)
            continue
        total = f"{sheet.id} {field.name}"
        earlier = errors.pop(total, None)
        if right == stated:
            continue
        errors[total] = (
            claimed if isinstance(value, str) else str(read_amount(claimed).value - value)
        )
        true = chance(Fraction(value)) if field.kind == "chance" else text_of(value)
        message = f"{sheet.name}'s {field.name} is {true}, not {claimed}."
        if errors[total] == earlier:
            yield Finding("note", f"{message} The earlier slip carries on.", claimed, true)
        else:
            yield Finding("wrong total", message, claimed, true, EXPECT.id)
