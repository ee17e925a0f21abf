"""`dantian discord`, in this process so that it talks to the fake."""

import logging
import sys

import pytest
from typer.testing import CliRunner

from dantian.cli.main import app
from tests.discord.fake import TOKEN


@pytest.fixture
def run(offline, monkeypatch):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    def run(token):
        result = CliRunner().invoke(app, ["discord"], env={"DISCORD_TOKEN": token})
        assert result.exit_code == 2, result.exception
        assert not token or token not in result.output
        return result.output

    return run


@pytest.mark.parametrize("token", [None, "two\nlines", "“curly”"])
def test_no_token(run, token):
    assert "DISCORD_TOKEN does not hold a token" in run(token)


def test_a_bad_token(run):
    assert "Reset Token" in run("not-the-token")


def test_a_token_that_is_reset_while_the_bot_runs(run, offline, caplog):
    offline.fake.close_code = 4004
    assert "Reset Token" in run(f' "Bot {TOKEN}"\n')
    assert "scope=bot+applications.commands" in caplog.text


def test_an_application_that_sends_its_commands_elsewhere(run, offline):
    offline.fake.interactions_url = f"http://{offline.fake.address}/elsewhere"
    assert "clear its Interactions Endpoint URL" in run(TOKEN)


def test_no_network(run, offline):
    offline.run(offline.fake.stop())
    assert "Check the network" in run(TOKEN)


def test_the_extra_is_missing(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert f'{sys.executable} -m pip install ".[discord]"' in run(TOKEN)
