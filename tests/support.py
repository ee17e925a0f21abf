"""Helpers for tests that play lines."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from dantian import GM, Illegal, Table
from dantian.table.bots.players import PLAYERS

ROOT = Path(__file__).parent.parent
SCRIPTS = ROOT / "examples" / "scripts"


class Play:
    """A seeded table, set up by a script."""

    def __init__(self, game, script="", seed=1):
        self.table = Table(game, seed=seed)
        self.say(script)

    def say(self, script, cites=None, seat=GM):
        """Plays lines and gives the last ruling's text. That ruling must cite the rule, if any."""
        ruling = None
        for line in filter(str.strip, script.splitlines()):
            ruling = self.table.play(line, seat)
        if cites:
            assert cites in ruling.rules, str(ruling)
        return str(ruling)

    def explains(self, rule):
        return self.say(f"why {rule}")

    def refuses(self, line, rule=None, kind=Illegal, seat=GM):
        """The line must be refused, by that rule if one is named, and change nothing."""
        before = self.table.state, self.table.version
        with pytest.raises(kind) as caught:
            self.table.play(line, seat)
        assert (self.table.state, self.table.version) == before
        if rule:
            assert caught.value.rule == rule, str(caught.value)
        return str(caught.value)


def dantian(*arguments, stdin=b"", env=None):
    """Runs the real command."""
    done = subprocess.run(
        [sys.executable, "-m", "dantian", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=env,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


@contextmanager
def hasty_master():
    """For random play, which asks for hundreds of hints and reviews."""
    master = PLAYERS["master"]._replace(positions=10)
    with (
        patch.dict(PLAYERS, master=master),
        patch.multiple("dantian.table.bots.review", _POSITIONS=0, _SECOND_OPINION=master),
    ):
        yield
