"""Checking a post's totals one by one, and knowing a slip that is only carried forward."""

from collections.abc import Iterator, MutableMapping
from fractions import Fraction

from dantian.core.amounts import read_amount
from dantian.core.audit_hooks import Fault, Finding
from dantian.core.numbers import chance
from dantian.core.panels import text_of
from dantian.core.refusal import Illegal, Mismatch, Refusal
from dantian.posts.write.evidence import expect_line
from dantian.table.commands.values import EXPECT, Expect, find_field
from dantian.table.table import Table


def check(expect: Expect, table: Table, errors: MutableMapping[str, str]) -> Iterator[Finding]:
    """`errors` holds how far out each total was when last stated, and is kept up to date."""
    for name, claimed in expect.values:
        try:
            field = find_field(table.game, name)
            total = f"{table.view().named(expect.character).id} {field.name}"
            table.play(expect_line(expect.character, [(name, claimed)]))
        except Mismatch:
            value = table.value(expect.character, name)
            error = claimed if isinstance(value, str) else str(read_amount(claimed).value - value)
            true = chance(Fraction(value)) if field.kind == "chance" else text_of(value)
            message = f"{expect.character}'s {field.name} is {true}, not {claimed}."
            if errors.get(total) == error:
                yield Finding("note", f"{message} The earlier slip carries on.", claimed, true)
            else:
                yield Finding("wrong total", message, claimed, true, EXPECT.id)
            errors[total] = error
        except Refusal as refusal:
            kind: Fault = "wrong total" if isinstance(refusal, Illegal) else "near miss"
            message = f"{refusal.reason} {refusal.way_out}".strip()
            yield Finding(kind, message, claimed, rule=refusal.rule)
        else:
            errors.pop(total, None)
