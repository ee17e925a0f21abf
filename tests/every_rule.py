"""`pytest --every-rule` fails unless each rule is cited by a ruling or refusal that a test read.

Random play does not count, since what it reaches is luck. Nor does `why`, which cites nothing.
"""

import pytest
from hypothesis import currently_in_test_context

from dantian import Refusal
from dantian.core.registry import load_game
from dantian.table.commands.reference import rulebook
from dantian.table.ruling import Paragraph
from docs.generate import GAMES


class EveryRule:
    def __init__(self):
        self.cited = set()
        self.uncited = []

    def note(self, rules):
        if not currently_in_test_context():
            self.cited.update(rules)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        new_paragraph, rule_of = Paragraph.__new__, Refusal.rule.fget

        def noted_paragraph(*args, **kwargs):
            paragraph = new_paragraph(*args, **kwargs)
            self.note(paragraph.rules)
            return paragraph

        def noted_rule(refusal):  # one that the engine only tries and drops is never asked
            self.note([rule_of(refusal)])
            return rule_of(refusal)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Paragraph, "__new__", noted_paragraph)
            patch.setattr(Refusal, "rule", property(noted_rule))
            return (yield)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node):
        self.cited.update(getattr(node, "workeroutput", {}).get("cited", ()))

    def pytest_sessionfinish(self, session):
        if hasattr(session.config, "workeroutput"):  # one of xdist's workers
            session.config.workeroutput["cited"] = sorted(self.cited)
            return
        books = (rulebook(load_game(name)) for name in GAMES)
        rules = {rule.id for book in books for _, section in book for rule in section}
        self.uncited = sorted(rules - self.cited)
        if self.uncited:
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        for rule in self.uncited:
            terminalreporter.line(f"FAILED: no test's ruling or refusal cites {rule}", red=True)
