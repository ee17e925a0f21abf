"""`dantian discord`: run the Discord bot."""

import logging
import os
import re
from contextlib import suppress
from importlib.util import find_spec

from dantian.cli.inputs import fail
from dantian.cli.store import Db, open_store
from dantian.extras import how_to_install


def discord(db: Db = None) -> None:
    """Run the Discord bot, with its token in DISCORD_TOKEN."""
    if find_spec("discord") is None:
        fail(f"The bot needs discord.py. {how_to_install('discord')}")
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", token):
        fail(
            "DISCORD_TOKEN does not hold a token. Copy one from your application's Bot page in "
            "Discord's Developer Portal. The steps are in docs/hosts/discord.md."
        )

    import asyncio

    from dantian.discord.bot import Bot
    from dantian.discord.messages import CannotError

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("dantian").setLevel(logging.INFO)
    logging.getLogger("discord.client").addFilter(_is_news)
    with open_store(db) as store, suppress(KeyboardInterrupt):
        print(f"The campaigns are in {store.place}. Press Ctrl+C to stop.", flush=True)
        try:
            asyncio.run(Bot(store).serve(token))
        except CannotError as error:
            fail(str(error))


def _is_news(record: logging.LogRecord) -> bool:
    """discord.py warns that it has no voice, and gives a traceback whenever the network drops."""
    if "reconnect" in str(record.msg):
        record.exc_info = None
    return "voice" not in str(record.msg)
