"""The real bot and the fake Discord on a thread of their own, driven as users would drive them."""

import asyncio
import json
import threading
import time

import discord

from dantian.campaigns import Campaigns
from dantian.discord.bot import Bot
from tests.discord.fake import APPLICATION, GUILD, TOKEN, WHEN, Exchange, FakeDiscord, user

CHANNEL, OTHER_CHANNEL, THREAD, OTHER_THREAD = 11, 12, 21, 22
HOUR = 3600


class World:
    """The bot polls only when `settle` is called, unless it is started with `every`."""

    def __init__(self):
        self.now = 1_800_000_000.0
        self.fake = FakeDiscord(lambda: self.now)
        self.web = Campaigns()
        """The same database, opened a second time as the web table would."""
        self.bot = self.store = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.run(self.fake.start())
        self.gm = Person(self, 101, "Keeper", manages=True)
        self.one, self.two = Person(self, 102, "One"), Person(self, 103, "Two")

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def close(self):
        self.stop()
        self.run(self.fake.stop())
        self.run(_cancel_the_rest())
        self.run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self.web.close()

    def start(self, every=HOUR, patience=20):
        assert f"http://{self.fake.address}/api" == discord.http.Route.BASE
        assert discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY.host == "127.0.0.1"
        self.store = Campaigns()
        self.bot = Bot(self.store, clock=lambda: self.now, every=every, patience=patience)
        self._serving = asyncio.run_coroutine_threadsafe(self.bot.serve(TOKEN), self._loop)
        until(
            lambda: (
                self.fake.socket is not None or (self._serving.done() and self._serving.result())
            )
        )
        if every == HOUR:
            self.settle()

    def stop(self):
        if self.bot is not None:
            self.run(self.bot.close())
            self._serving.result(30)
            until(lambda: self.fake.socket is None)
            self.store.close()
            self.bot = None

    def restart(self, **options):
        self.stop()
        self.start(**options)

    def settle(self, seconds=0):
        """Moves the clock on, and lets the bot do all that is due."""

        async def poll():
            await self.bot.relay.poll()
            for feed in list(self.bot.relay._feeds.values()):
                await asyncio.sleep(0)
                async with feed._lock:
                    pass
                async with feed._editing:
                    pass

        self.now += seconds
        self.run(poll())

    def deliver(self, *payloads, wait=True):
        """Sends interactions all at once, and waits until the bot has done with them."""
        exchanges = [
            self.fake.exchanges.setdefault(payload["token"], Exchange(payload, self.now))
            for payload in payloads
        ]

        async def send():
            for payload in payloads:
                await self.fake.dispatch("INTERACTION_CREATE", payload)
            if wait:
                await self._handled()

        self.run(send())
        return exchanges

    async def _handled(self):
        """Events keep their order, so once a last one has arrived, all the handlers have begun."""
        arrived = self.bot.wait_for("resumed")
        await self.fake.dispatch("RESUMED", {})
        await arrived
        names = ("CommandTree-invoker", "discord.py: on_interaction")
        await asyncio.gather(*(t for t in asyncio.all_tasks() if t.get_name() in names))

    # What is to be seen

    @property
    def campaign(self):
        return self.web.open("Arena")

    def posts(self, channel=CHANNEL):
        everything = list(self.fake.messages.values())
        return [m for m in everything if m.channel == channel and not (m.private or m.deleted)]

    def text(self, channel=CHANNEL):
        return "\n".join(message.text for message in self.posts(channel))

    def export(self, channel=CHANNEL):
        """The channel as DiscordChatExporter saves it: with no files, and edits in their place."""
        messages = [{**m.to_json(), "author": {"name": "Dantian"}} for m in self.posts(channel)]
        return json.dumps({"messages": messages})

    def last(self, channel=CHANNEL):
        return self.posts(channel)[-1]

    def status(self, channel=CHANNEL):
        (pinned,) = [message for message in self.posts(channel) if message.pinned]
        return pinned

    def pings(self):
        """Who has been notified since this was last asked."""
        found = []
        for message in self.fake.messages.values():
            found += message.pings
            message.pings = set()
        return found

    def value(self, character, field):
        return self.campaign.table().value(character, field)

    def say(self, script):
        """Plays the GM's lines from the web."""
        for line in filter(str.strip, script.splitlines()):
            self.campaign.play(line)
        if self.bot:
            self.settle()


class Person:
    def __init__(self, world, id_, name, manages=False):
        self.world, self.id, self.name, self.manages = world, id_, name, manages

    def __call__(self, command, at=CHANNEL, **options):
        return self.world.deliver(self.command(command, at, **options))[0]

    def do(self, move, **options):
        return self("do", move=move, **options)

    def suggestions(self, command, at=CHANNEL, **options):
        """What is suggested for the last of the options."""
        return self.world.deliver(self.command(command, at, kind=4, **options))[0].choices

    def press(self, message, label):
        return self.world.deliver(self.pressing(message, label))[0]

    def pick(self, message, name):
        """Picks an item from a message's Apps menu."""
        declared, id_ = _named(self.world.fake.commands, name), str(message.id)
        data = {"id": "1", "name": name, "type": declared["type"], "target_id": id_}
        data["resolved"] = {"messages": {id_: message.to_json()}}
        return self.world.deliver(self._payload(2, message.channel, data))[0]

    def submit(self, opened, **answers):
        """Sends a form back. Its fields are named by their labels, and keep what they held.

        One that must be filled and is empty gets its example.
        """
        rows = []
        for label in opened.modal["components"]:
            field = label["component"]
            answer = {"type": field["type"], "custom_id": field["custom_id"]}
            given = answers.pop(label["label"].lower().replace(" ", "_"), None)
            example = field.get("placeholder", "").removeprefix("Such as: ") * field["required"]
            if field["type"] == 3:
                offered = {option["value"]: option["default"] for option in field["options"]}
                answer["values"] = [given] if given else [v for v in offered if offered[v]]
                if example.endswith("…"):  # a long name is cut short there
                    example = next(v for v in offered if v.startswith(example[:-1]))
                answer["values"] = answer["values"] or example.split("; ") * bool(example)
                assert set(answer["values"]) <= set(offered)
            else:
                answer["value"] = field.get("value", example) if given is None else given
            rows.append({"type": 18, "component": answer})
        assert not answers
        data = {"custom_id": opened.modal["custom_id"], "components": rows}
        return self.world.deliver(self._payload(5, int(opened.payload["channel"]["id"]), data))[0]

    def pressing(self, message, label):
        """A label may leave out the name that comes before it when several characters are due."""
        buttons = message.buttons
        (id_,) = (
            [buttons[label]]
            if label in buttons
            else [buttons[b] for b in buttons if b.endswith(f": {label}")]
        )
        data = {"component_type": 2, "custom_id": id_}
        return self._payload(3, message.channel, data) | {"message": message.to_json()}

    def command(self, command, at=CHANNEL, kind=2, **options):
        """An interaction for a command, which must be one that the bot registered."""
        name, _, sub = command.partition(" ")
        declared = _named(self.world.fake.commands, name)
        declared = _named(declared["options"], sub) if sub else declared
        given, resolved = [], {"users": {}, "members": {}}
        for option, value in options.items():
            known = _named(declared["options"], option)
            if isinstance(value, Person):
                member, value = value._member(), str(value.id)
                resolved["users"][value], resolved["members"][value] = member.pop("user"), member
            given.append({"name": option, "type": known["type"], "value": value})
        if kind == 4:
            assert known["autocomplete"]
            given[-1]["focused"] = True
        given = [{"name": sub, "type": 1, "options": given}] if sub else given
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        return self._payload(kind, at, data)

    def _member(self):
        permissions = str(1 << 4 if self.manages else 0)
        return {
            "user": user(self.id, self.name),
            "roles": [],
            "flags": 0,
            "permissions": permissions,
        }

    def _payload(self, kind, at, data):
        id_ = next(self.world.fake.ids)
        channel = {"id": str(at), "name": "arena", "type": 0, "position": 0}
        if at in (THREAD, OTHER_THREAD):
            metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
            channel |= {"type": 11, "parent_id": str(CHANNEL), "owner_id": str(self.world.one.id)}
            channel |= {"message_count": 0, "member_count": 0, "thread_metadata": metadata}
        return {
            "id": str(id_),
            "application_id": str(APPLICATION),
            "type": kind,
            "token": f"token-{id_}",
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "guild_id": str(GUILD),
            "channel": channel,
            "member": self._member(),
            "data": data,
        }


async def _cancel_the_rest():
    rest = asyncio.all_tasks() - {asyncio.current_task()}
    for task in rest:
        task.cancel()
    await asyncio.gather(*rest, return_exceptions=True)


def _named(things, name):
    return next(thing for thing in things if thing["name"] == name)


def until(condition):
    end = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.005)
