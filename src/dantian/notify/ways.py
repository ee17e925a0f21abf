"""The three ways to reach someone: what an address must be like, and the request for it."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

import httpx

from dantian.campaigns import Campaigns, InvalidError
from dantian.posts.write.markup import Format, escape

Way = Literal["push", "discord", "ntfy"]

USUAL = "usual"
_USUAL_HOSTS = (
    *("discord.com", "*.discord.com", "discordapp.com", "ntfy.sh"),
    *("fcm.googleapis.com", "*.push.services.mozilla.com", "*.push.apple.com"),
    "*.notify.windows.com",
)
_HOST = re.compile(r"[a-z0-9.-]+")
_TOPIC = re.compile(r"[-_A-Za-z0-9]{1,64}")
_WEBHOOK = re.compile(r"/api(?:/v[0-9]+)?/webhooks/[0-9]+/[-_A-Za-z0-9]+")
_NO_EMBEDS = 4
_DAY = 24 * 3600


class Notice(NamedTuple):
    title: str
    text: str
    path: str
    """Where the table is on this server. It holds no token."""


class Ways:
    """The server posts only to HTTPS `hosts`, among which `USUAL` stands for the default ones."""

    def __init__(self, store: Campaigns, hosts: Sequence[str], public_url: str) -> None:
        self._store, self._public_url = store, public_url
        self._hosts = [h for host in hosts for h in (_USUAL_HOSTS if host == USUAL else [host])]

    @property
    def push_key(self) -> str:
        """The public key with which a browser subscribes."""
        from dantian.notify import push

        return push.public_key(self._store)

    def target(self, way: Way, address: str, keys: Mapping[str, str]) -> dict[str, str]:
        """What to store for an address as it was pasted, or an `InvalidError`."""
        if not (address := address.strip()):
            raise InvalidError("The field is empty. Fill it in first.")
        if way == "ntfy" and "/" not in address:
            if not _TOPIC.fullmatch(address):
                raise InvalidError("A topic's name has up to 64 of a-z, 0-9, - and _.")
            address = f"https://ntfy.sh/{address}"
        url = self.allowed(address)
        if way == "ntfy":
            if not _TOPIC.fullmatch(url.path[1:]):
                raise InvalidError("Give a topic's name, or its address, such as ntfy.sh/my-topic.")
            return {"url": str(url.copy_with(query=None, fragment=None))}
        if way == "discord":
            if not _WEBHOOK.fullmatch(url.path):
                raise InvalidError("That is no webhook. In Discord, press Copy Webhook URL.")
            thread = {"thread_id": id_} if (id_ := url.params.get("thread_id")) else {}
            return {"url": str(url.copy_with(params={"wait": "true", **thread}, fragment=None))}
        from dantian.notify import push

        target = {"url": str(url), "p256dh": keys.get("p256dh", ""), "auth": keys.get("auth", "")}
        push.encrypted(b"x", target)
        return target

    def allowed(self, address: str) -> httpx.URL:
        """It is read by the client that will post to it, so the two cannot differ on its host."""
        try:
            url = httpx.URL(address if "://" in address else f"https://{address}")
            host = url.raw_host.decode()
        except (httpx.InvalidURL, ValueError):
            raise InvalidError("That is no web address. Copy all of it.") from None
        if url.scheme != "https" or url.userinfo or not _HOST.fullmatch(host):
            raise InvalidError("The address must begin with https:// and then its host.")
        place = host if url.port in (None, 443) else f"{host}:{url.port}"
        if not any(fnmatchcase(place, pattern.lower()) for pattern in self._hosts):
            raise InvalidError(
                f"This server does not post to {place}. Its owner can allow that with "
                "--notify-host."
            )
        return url

    def request(self, way: str, target: Mapping[str, str], notice: Notice) -> httpx.Request:
        url, link = self.allowed(target["url"]), self._public_url and self._public_url + notice.path
        if way == "discord":
            title, text = (escape(part, Format.MARKDOWN) for part in notice[:2])
            return self.to_discord(target, f"**{title}**\n{text}\n{link}".strip())
        if way == "ntfy":
            named = {"title": notice.title, **({"click": link} if link else {})}
            return httpx.Request("POST", url, params=named, content=notice.text)
        from dantian.notify import push

        contact = f"https://{httpx.URL(self._public_url).host or 'example.org'}"
        claims = {"aud": f"https://{url.netloc.decode()}", "exp": int(time.time()) + _DAY // 2}
        headers = push.signed(self._store, claims | {"sub": contact})
        headers |= {"TTL": str(7 * _DAY), "Content-Encoding": "aes128gcm"}
        body = push.encrypted(json.dumps(notice._asdict(), ensure_ascii=False).encode(), target)
        return httpx.Request("POST", url, headers=headers, content=body)

    def to_discord(self, target: Mapping[str, str], markdown: str) -> httpx.Request:
        body = {"content": markdown, "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS}
        return httpx.Request("POST", self.allowed(target["url"]), json=body)
