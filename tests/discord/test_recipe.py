"""The recipe in docs/hosts/discord.md: bot and web table as two processes on one database."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

from tests.discord.fake import TOKEN
from tests.discord.world import until

POINTED_AT_THE_FAKE = """
import discord, yarl
discord.http.Route.BASE = "http://{0}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://{0}/gateway")
from dantian.cli.main import main
main()
"""


@contextmanager
def running(*arguments):
    command = [sys.executable, *arguments, "--db", os.environ["DANTIAN_DB"]]
    env = os.environ | {"DISCORD_TOKEN": TOKEN, "DANTIAN_DB": "", "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_campaign_is_played_from_both(offline):
    world = offline
    with (
        running("-m", "dantian", "serve", "--port", "0") as server,
        running("-c", POINTED_AT_THE_FAKE.format(world.fake.address), "discord"),
    ):
        links = (re.search(r"(http://\S+)/join#(\S+)", line) for line in server.stdout)
        address, owner = next(filter(None, links)).groups()
        headers = {"Authorization": f"Bearer {owner}"}
        with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=20) as web:
            made = web.post("/api/v1/campaigns", json={"game": "ki", "name": "Arena"})
            here = f"/api/v1/campaigns/{made.raise_for_status().json()['id']}"
            invited = web.post(f"{here}/invitations", json={"role": "gm"}).json()
            until(lambda: world.fake.socket)

            opening = world.gm.command("table open", campaign=invited["links"][-1]["url"])
            (reply,) = world.deliver(opening, wait=False)
            until(lambda: "you are its GM" in reply.text)
            world.deliver(world.one.command("join", name="Ren", details="pl 1500"), wait=False)
            until(lambda: "Ren joins" in web.get(f"{here}/log").text)
            web.post(f"{here}/lines", json={"line": "Mara: join pl 2k"}).raise_for_status()
            until(lambda: "Mara joins" in world.text() and "Mara" in world.status().text)
