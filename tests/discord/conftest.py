import logging

import discord
import pytest
from yarl import URL

from tests.discord.world import World


@pytest.fixture
def offline(_own_home, monkeypatch):
    """The fake Discord, with discord.py pointed at it before any client exists."""
    world = World()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{world.fake.address}/api")
    gateway = URL(f"ws://{world.fake.address}/gateway")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    yield world
    world.close()
    assert not world.fake.breaches


@pytest.fixture
def world(offline, caplog):
    """The bot, running. It must log no fault."""
    offline.start()
    yield offline
    faults = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r.exc_info]
    assert not faults


@pytest.fixture
def duel(world):
    """A Ki fight in which it is Ren's post."""
    world.gm("table new", name="Arena", game="ki")
    world.one("join", name="Ren", details="pl 1500")
    world.two("join", name="Mara", details="pl 2k")
    world.gm.do("fight")
    return world
