"""A stand-in for Discord's REST API and gateway, on loopback."""

import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.discord import limits
from tests.discord.limits import RejectedError

TOKEN = "a-token-for-the-fake"
APPLICATION, GUILD = 1000, 2000
WHEN = "2026-01-01T00:00:00+00:00"
EPHEMERAL = 64


def user(id_, name):
    return {"id": str(id_), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Dantian")


@dataclass
class Message:
    id: int
    channel: int
    body: dict
    files: dict = field(default_factory=dict)
    private: bool = False
    pinned: bool = False
    deleted: bool = False
    pings: set = field(default_factory=set)
    made: float = 0

    @property
    def text(self):
        """All that can be read in it, without the escapes that Discord would not show."""
        parts = [self.body.get("content") or ""]
        for embed in self.body.get("embeds") or []:
            parts += [embed.get("title", ""), embed.get("description", "")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", [])]
            parts.append(embed.get("footer", {}).get("text", ""))
        text = "\n".join(filter(None, [*parts, *self.files.values()]))
        return re.sub(r"\\(\W|_)", r"\1", text).replace("\u200b", "")

    @property
    def buttons(self):
        rows = self.body.get("components") or []
        return {b["label"]: b["custom_id"] for row in rows for b in row["components"]}

    def to_json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "type": 0,
            "author": BOT,
            "content": self.body.get("content") or "",
            "components": self.body.get("components") or [],
            "flags": EPHEMERAL * self.private,
            "timestamp": WHEN,
        }


@dataclass
class Exchange:
    """One interaction, and all that the bot answered."""

    payload: dict
    made: float
    sent: float = field(default_factory=time.monotonic)
    acknowledged: int = 0
    messages: list = field(default_factory=list)
    choices: list | None = None
    modal: dict | None = None

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages if not message.deleted)

    @property
    def buttons(self):
        return self.messages[-1].buttons


class FakeDiscord:
    """Whatever breaks a limit is refused, as Discord would, and listed in `breaches`."""

    def __init__(self, clock):
        self.clock = clock
        self.ids = itertools.count(10**18)
        self.commands, self.messages, self.exchanges, self.breaches = [], {}, {}, []
        self.lacking = set()
        """Which of send, embed, attach and pin the bot may not do."""
        self.gone, self.archived = set(), set()
        self.closed = {}
        """The status and the code with which a channel refuses the bot."""
        self.edits_wait = 0
        """If edits of old messages are used up, the seconds to wait for another."""
        self.limited_until = 0.0
        self.refused = 0
        self.drop_next_answer = False
        self.interactions_url = None
        self.close_code = None
        self.socket = None
        self._sequence = itertools.count(1)

    async def start(self):
        app = web.Application(middlewares=[self._guard], client_max_size=2**25)
        message = "/api/channels/{channel}/messages"
        hook = "/api/webhooks/{application}/{token}"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{application}/commands", self._register),
                web.post("/api/users/@me/channels", self._open_direct),
                web.post(message, self._send),
                web.patch(message + "/{message}", self._edit),
                web.delete(message + "/{message}", self._delete),
                web.put(message + "/pins/{message}", self._pin),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(hook, self._follow_up),
                web.patch(hook + "/messages/@original", self._edit_original),
                web.delete(hook + "/messages/@original", self._delete_original),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def remove(self, message):
        message.deleted = True
        if self.socket is not None:
            where = {"channel_id": str(message.channel), "guild_id": str(GUILD)}
            await self.dispatch("MESSAGE_DELETE", {"id": str(message.id), **where})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2 and self.close_code:
                await socket.close(code=self.close_code)
            elif sent["op"] == 2:
                if sent["d"]["intents"] & (1 << 1 | 1 << 8 | 1 << 15):
                    self.breaches.append("a privileged intent")
                self.socket = socket
                again = f"ws://{self.address}/gateway"
                ready = {"user": BOT, "guilds": [], "session_id": "1", "resume_gateway_url": again}
                await self.dispatch("READY", ready)
        if self.socket is socket:
            self.socket = None
        return socket

    @web.middleware
    async def _guard(self, request, handler):
        try:
            needs_token = request.path != "/gateway" and "token" not in request.match_info
            if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise RejectedError(401, 0, "401: Unauthorized")
            if channel := int(request.match_info.get("channel", 0)):
                if channel in self.gone:
                    raise RejectedError(404, 10003, "Unknown Channel")
                if channel in self.closed:
                    raise RejectedError(*self.closed[channel], "Refused")
                if (wait := self.limited_until - time.monotonic()) > 0:
                    self.refused += 1
                    return _json({"retry_after": wait, "global": False}, 429)
            answer = await handler(request)
        except RejectedError as error:
            self.refused += 1
            if error.code in (50035, 50027):
                self.breaches.append(f"{request.path}: {error}")
            return _json({"code": error.code, "message": str(error)}, error.status)
        except web.HTTPException:
            self.breaches.append(f"no such route: {request.method} {request.path}")
            raise
        if isinstance(answer, web.StreamResponse):
            return answer
        return web.Response(status=204) if answer is None else _json(answer)

    async def _me(self, request):
        return BOT

    async def _application(self, request):
        return {
            "id": str(APPLICATION),
            "name": "Dantian",
            "description": "",
            "icon": None,
            "bot_public": False,
            "bot_require_code_grant": False,
            "owner": user(1, "owner"),
            "verify_key": "",
            "interactions_endpoint_url": self.interactions_url,
        }

    async def _register(self, request):
        self.commands = await request.json()
        limits.check_commands(self.commands)
        ours = {"id": "1", "application_id": str(APPLICATION)}
        return [{"description": ""} | command | ours for command in self.commands]

    # Messages

    async def _open_direct(self, request):
        """A user's direct channel has their own id here."""
        id_ = (await request.json())["recipient_id"]
        return {"id": str(id_), "type": 1, "recipients": [user(id_, "someone")]}

    def _permit(self, **needs):
        if any(needed and permission in self.lacking for permission, needed in needs.items()):
            raise RejectedError(403, 50013, "Missing Permissions")

    def _create(self, channel, body, files):
        limits.check_message(body, files)
        message = Message(next(self.ids), channel, body, files, pings=limits.pinged(body))
        message.made = self.clock()
        message.private = bool(body.get("flags", 0) & EPHEMERAL)
        self.messages[message.id] = message
        return message

    def _find(self, request):
        message = self.messages.get(int(request.match_info["message"]))
        if message is None or message.deleted:
            raise RejectedError(404, 10008, "Unknown Message")
        return message

    async def _send(self, request):
        (body, files), channel = await _read(request), int(request.match_info["channel"])
        self._permit(send=True, embed=body.get("embeds"), attach=files)
        if "forbidden word" in (body.get("content") or ""):
            raise RejectedError(400, 200000, "Message was blocked by automatic moderation")
        self.archived.discard(channel)
        for message in self.messages.values() if body.get("enforce_nonce") else ():
            if message.body.get("nonce") == body["nonce"] and self.clock() - message.made < 120:
                return message.to_json()
        message = self._create(channel, body, files)
        if self.drop_next_answer:
            self.drop_next_answer = False
            request.transport.close()
        return message.to_json()

    async def _edit(self, request):
        message, (body, files) = self._find(request), await _read(request)
        if message.channel in self.archived:
            raise RejectedError(400, 50083, "Thread is archived")
        if self.edits_wait:
            self.refused += 1
            return _json({"code": 30046, "retry_after": self.edits_wait, "global": False}, 429)
        self._permit(embed=body.get("embeds"))
        return _change(message, body, files)

    async def _delete(self, request):
        await self.remove(self._find(request))

    async def _pin(self, request):
        self._permit(pin=True)
        self._find(request).pinned = True

    # Interactions

    async def _callback(self, request):
        exchange, (body, files) = self.exchanges[request.match_info["token"]], await _read(request)
        if exchange.acknowledged:
            raise RejectedError(400, 40060, "Interaction has already been acknowledged.")
        if time.monotonic() - exchange.sent > 3:
            raise RejectedError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        fitting = {2: (4, 5, 9), 3: (4, 5, 9), 4: (8,), 5: (4, 5)}[exchange.payload["type"]]
        limits.require(kind in fitting, "the type of the response")
        channel = int(exchange.payload["channel"]["id"])
        if kind == 8:
            limits.check_choices(data["choices"])
            exchange.choices = [choice["value"] for choice in data["choices"]]
        elif kind == 9:
            limits.check_modal(data)
            exchange.modal = data
        else:
            data = data if kind == 4 else data | {"content": "thinking…"}
            exchange.messages.append(self._create(channel, data, files))
        exchange.acknowledged = kind
        return {"interaction": {"id": request.match_info["id"], "type": exchange.payload["type"]}}

    def _answered(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if not exchange.messages or self.clock() - exchange.made > 15 * 60:
            raise RejectedError(401, 50027, "Invalid Webhook Token")
        return exchange

    async def _follow_up(self, request):
        exchange = self._answered(request)
        exchange.messages.append(self._create(exchange.messages[0].channel, *await _read(request)))
        return exchange.messages[-1].to_json()

    async def _edit_original(self, request):
        return _change(self._answered(request).messages[0], *await _read(request))

    async def _delete_original(self, request):
        self._answered(request).messages[0].deleted = True


def _change(message, body, files):
    limits.check_message(message.body | body, files)
    message.body, message.files = message.body | body, files
    return message.to_json()


def _json(data, status=200):
    # discord.py wants this exact content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    form = dict(await request.post())
    body = json.loads(form.pop("payload_json"))
    return body, {part.filename: part.file.read().decode() for part in form.values()}
