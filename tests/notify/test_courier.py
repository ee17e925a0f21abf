"""What is sent, to whom and how often. Nothing here can reach any host but its own stand-ins."""

import asyncio
import json
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from dantian import GM
from dantian.campaigns import Campaigns, InvalidError
from dantian.campaigns.deadlines import Deadlines
from dantian.campaigns.sql.outbox import MIRROR, OWNER
from dantian.notify.courier import Courier
from dantian.notify.ways import Ways


class Duel:
    """Ren is to post, and Mara has chosen ntfy."""

    def __init__(self, store, service):
        self.store, self.service, self.ahead, self.seen = store, service, 0, {}
        self.campaign = store.create("Saga 龍", "ki")
        self.say("Ren: join pl 1500", "Mara: join pl 2000", "fight")
        self.ren, _ = self.campaign.invite("player", "One", ["Ren"])
        self.mara, _ = self.campaign.invite("player", "Two", ["Mara"])
        self.courier = self.server(store)
        self.choose(self.mara.id, self.mara.seat)

    def server(self, store, hosts=None):
        ways = Ways(store, hosts or [self.service.host], "https://table.example.org")
        return Courier(
            store,
            ways,
            lambda _, seat: self.seen.get(seat, 0),
            lambda: time.time() + self.ahead,
        )

    def choose(self, holder, seat, way="ntfy", address=None, **keys):
        self.courier.choose(self.campaign, holder, seat, way, address or self.service.topic, keys)

    def say(self, *lines, seat=GM):
        for line in lines:
            self.campaign.play(line, seat)

    def round(self, *couriers, after=4):
        async def one(courier):
            await asyncio.gather(*await courier.round())

        async def all_at_once():
            await asyncio.gather(*map(one, couriers or [self.courier]))

        self.ahead += after
        asyncio.run(all_at_once())

    def told(self, *couriers, rounds=4):
        for _ in range(rounds):
            self.round(*couriers)
        return self.service.texts()

    def hours_pass(self, hours):
        self.ahead += hours * 3600
        Deadlines(self.store, lambda: time.time() + self.ahead).keep(self.campaign)
        return self.told()

    @property
    def address(self):
        return self.courier.address(self.campaign, self.mara.id, self.mara.seat)

    def trouble(self):
        return self.address.trouble


@pytest.fixture
def duel(tmp_path, service):
    with Campaigns(tmp_path / "notify.db") as store:
        yield Duel(store, service)


def test_a_newly_owed_decision_is_told_once(duel):
    assert duel.told() == []
    duel.say("Ren: pass")
    duel.round()
    duel.round()
    (sent,) = duel.service.received
    link = f"https://table.example.org/t/{duel.campaign.id}"
    assert (sent.path, sent.query) == ("/secret-topic", {"title": "Saga 龍", "click": link})
    assert duel.service.texts() == ["It is Mara's post."]
    duel.say("rule concentration 50%", "Ren: say Well?", "Mara: spend 1 stamina")
    assert duel.told() == []
    duel.say("pass", seat=duel.mara.seat)
    duel.say("Ren: pass")
    assert duel.told() == ["It is Mara's post."]


def test_nobody_is_told_of_their_own_doing_or_while_they_look(duel):
    duel.say("Ren: punch Mara")
    duel.round()
    duel.seen[duel.mara.seat] = duel.campaign.table().version
    assert duel.told() == []
    duel.seen.clear()
    duel.say("take", "say @Mara is fine.", seat=duel.mara.seat)
    assert duel.told() == []


def test_whispers_mentions_and_proposals(duel):
    duel.say("Ren: whisper Mara Fall.", "Ren: whisper gm Not her.", "ooc @two, @Marabou")
    duel.say("narrate Write to x@mara.example, or @Marabou.", "Ren: say @mara!")
    assert duel.told(rounds=6) == [
        "Ren whispers to Mara: Fall.",
        "(GM, at the table: @two, @Marabou)",
        "Ren says: @mara!",
    ]
    duel.courier.end(duel.campaign, duel.mara.id, duel.mara.seat)
    duel.say("rule approval on")
    duel.choose(OWNER, GM)
    duel.say("whisper Mara Hi.", "whisper gm Help.", "gain 5 stamina", seat=duel.ren.seat)
    assert duel.told() == [
        "Ren whispers to the GM: Help.",
        "One waits for your approval: Ren: gain 5 stamina",
    ]


def test_a_message_holds_no_secret(duel):
    duel.say(
        "Ninja: join pl 4321; hide", "Ninja: say @Mara", "hide Ren figures", "Ren: blast Mara 9"
    )
    (text,) = duel.told()
    assert "Mara" in text
    assert not any(secret in text for secret in ("Ninja", "750", "1,500"))


def test_any_word_of_a_name_is_a_mention_and_a_hidden_one_can_whisper(duel):
    duel.say("rename Mara to Iron Crane", "Ninja: join pl 4321; hide")
    duel.say("narrate @Crane, look out.", "Ninja: whisper Crane Psst.")
    assert duel.told() == ["@Crane, look out.", "GM whispers to Iron Crane: Psst."]


def test_what_is_taken_back_while_it_waits_is_not_sent(duel):
    whisper = duel.campaign.play("whisper Mara Not meant for you.")
    duel.say("Ren: pass")
    duel.round(after=0)
    duel.say("undo", f"veto line {whisper.number}")
    assert duel.told() == []
    duel.say("Ren: pass")
    duel.round(after=0)
    duel.say("undo")
    duel.round(after=0)
    duel.say("Ren: pass")
    assert duel.told() == ["It is Mara's post."]


def test_the_mirror_keeps_back_what_was_hidden_or_struck_while_it_waited(duel):
    duel.courier.end(duel.campaign, duel.mara.id, duel.mara.seat)
    duel.choose(MIRROR, GM, "discord", duel.service.webhook)
    duel.say("narrate Rain.", "Spy: join pl 777", "narrate A slip.", "narrate Snow.")
    duel.round()
    duel.say(f"veto line {duel.campaign.table().version - 1}", "hide Spy")
    story = " ".join(duel.told(rounds=8))
    assert "Snow" in story
    assert not any(secret in story for secret in ("777", "Spy", "slip"))


def test_a_player_is_reminded_and_then_the_gm_is_told(duel):
    duel.choose(OWNER, GM)
    duel.say("rule time-limit 1 day", "Ren: pass")
    assert duel.hours_pass(0) == ["It is Mara's post."]
    assert duel.hours_pass(17) == []
    assert duel.hours_pass(1) == ["It is Mara's post. Mara's time runs out in about 6 hours."]
    assert duel.hours_pass(6) == ["Mara's time is up."]
    assert duel.hours_pass(100) == []


def test_a_reminder_that_fell_due_while_the_server_was_off_comes_once(duel):
    duel.say("rule time-limit 1 day", "Ren: pass")
    Deadlines(duel.store).keep(duel.campaign)
    duel.round(after=0)
    duel.ahead += 19 * 3600
    assert sum("runs out" in text for text in duel.told() + duel.hours_pass(0)) == 1


def test_one_who_is_skipped_is_told(duel):
    duel.say("rule time-limit 1 day", "rule when-late skip", "Ren: pass")
    duel.hours_pass(0)
    duel.hours_pass(18)
    assert duel.hours_pass(6) == ["The clock: Time is up, @Mara."]


def test_the_gm_is_told_when_the_table_waits_for_one_who_is_away(duel):
    duel.choose(OWNER, GM)
    duel.say("away until Friday", seat=duel.ren.seat)
    assert duel.told() == ["It is Ren's post. Ren's player is away until Friday."]


def test_a_test_that_arrives_starts_a_stopped_address_again(duel):
    duel.service.answers = [(404, {})]
    duel.say("whisper Mara One.")
    duel.told()
    assert asyncio.run(duel.courier.test(duel.campaign, duel.address)) == duel.trouble() == ""
    duel.say("whisper Mara Two.")
    assert duel.told()[1:] == ["GM whispers to Mara: Two."]


def test_a_seats_second_link_finds_its_way(duel):
    again, _ = duel.campaign.invite("player", "Two")
    assert duel.courier.address(duel.campaign, again.id, again.seat) == duel.address
    assert duel.courier.address(duel.campaign, duel.ren.id, duel.ren.seat) is None


def test_an_address_follows_its_seat_and_ends_with_it(duel):
    duel.campaign.rename_seat(duel.mara.id, "Deux")
    duel.say("Ren: pass")
    assert len(duel.told()) == 1
    assert "secret-topic" not in duel.campaign.export()
    duel.say("whisper Mara Too late.")
    duel.round()
    duel.campaign.revoke(duel.mara.id)
    assert duel.told() == []
    duel.store.delete(duel.campaign)
    assert duel.told() == []


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_restart_loses_none_and_two_servers_send_one_copy(kind, request, tmp_path, service):
    db = request.getfixturevalue(kind) if kind == "postgres" else tmp_path / "two.db"
    with Campaigns(db) as store:
        duel = Duel(store, service)
        duel.say(*(f"whisper Mara {n}" for n in range(3)))
        duel.round()
        duel.say(*(f"whisper Mara {n}" for n in range(3, 6)))
    with Campaigns(db) as one, Campaigns(db) as two:
        told = duel.told(duel.server(one), duel.server(two), rounds=8)
    assert told == [f"GM whispers to Mara: {n}" for n in range(6)]


def test_a_failure_is_tried_again_later_each_time(duel):
    duel.service.answers = [(503, {}), (503, {}), (429, {"Retry-After": "300.5"})]
    duel.say("Ren: pass")
    tries = []
    for seconds in (0, 4, 6, 0, 11, 200, 102, 4000):
        duel.round(after=seconds)
        tries.append(len(duel.service.received))
    assert tries == [0, 1, 2, 2, 3, 3, 4, 4]


def test_an_address_that_hangs_keeps_no_other_waiting(duel, stranger):
    duel.courier = duel.server(duel.store, [duel.service.host, stranger.host])
    duel.choose(duel.ren.id, duel.ren.seat, address=stranger.topic)
    stranger.awake.clear()

    async def play():
        for text in ("First.", "Second."):
            duel.say(f"whisper Ren {text}", f"whisper Mara {text}")
            await duel.courier.round()
            duel.ahead += 4
            _, hanging = await asyncio.wait(
                await duel.courier.round(), return_when="FIRST_COMPLETED"
            )
            assert len(hanging) == 1

    asyncio.run(play())
    assert len(duel.service.texts()) == 2


@pytest.mark.parametrize("status", [404, 410, 302, 307])
def test_it_stops_at_an_address_that_is_gone_and_follows_no_redirect(duel, stranger, status):
    duel.service.answers = [(status, {"Location": stranger.topic})]
    duel.say("whisper Mara One.", "whisper Mara Two.")
    assert len(duel.told()) == 1
    duel.say("Ren: pass")
    assert (duel.told(), stranger.received) == ([], [])
    assert f"status {status}" in duel.trouble()
    assert "secret" not in duel.trouble()


def test_only_listed_https_hosts_are_posted_to(duel, stranger):
    ours, theirs = duel.service.host, stranger.host
    for address in (
        stranger.topic,
        f"http://{ours}/topic",
        f"https://{ours}@{theirs}/topic",
        f"https://{theirs}\\@{ours}/topic",
        f"https://{theirs}/{ours}",
        f"https://{theirs}#{ours}/topic",
        f"https://{ours}/v1/account",
        "https://[",
    ):
        with pytest.raises(InvalidError):
            duel.choose(duel.mara.id, duel.mara.seat, address=address)
    duel.say("Ren: pass")
    assert duel.told(duel.server(duel.store, ["none"])) == stranger.received == []
    assert "--notify-host" in duel.trouble()


def test_a_webhook_pings_nobody(duel):
    duel.choose(duel.mara.id, duel.mara.seat, "discord", f"{duel.service.webhook}?thread_id=7&x=1")
    duel.say(f"whisper Mara @everyone {'*' * 3000}")
    duel.round()
    duel.round()
    (sent,) = duel.service.received
    assert sent.query == {"wait": "true", "thread_id": "7"}
    assert sent.json["allowed_mentions"] == {"parse": []}
    assert "@everyone" not in sent.json["content"]
    assert len(sent.json["content"]) <= 2000


def test_the_mirror_tells_the_public_story_in_order(duel):
    duel.courier.end(duel.campaign, duel.mara.id, duel.mara.seat)
    duel.choose(MIRROR, GM, "discord", duel.service.webhook)
    duel.service.answers = [(429, {"Retry-After": "1"})]
    duel.campaign.play("Ren: blast Mara 450", narration="Light. " * 600)
    duel.say("ooc Pizza?", "whisper Mara Duck.", "Ninja: join pl 4321; hide", "Mara: take")
    for _ in range(8):
        duel.round()
    posts = [sent.json["content"] for sent in duel.service.received[1:]]
    story = " ".join(posts)
    assert max(map(len, posts)) <= 2000
    assert story.count("Light.") == 600
    assert story.index("Ren blasts Mara") < story.index("Mara takes")
    assert not any(secret in story for secret in ("Pizza", "Duck", "Ninja"))


def test_a_push_is_what_a_browser_can_read(duel):
    """It is opened by RFC 8291 and checked by RFC 8292, with neither of the server's libraries."""
    curve, secret = ec.SECP256R1(), b"sixteen bytes ok"
    browser = ec.generate_private_key(curve)
    point = browser.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    keys = {"p256dh": urlsafe_b64encode(point).decode(), "auth": urlsafe_b64encode(secret).decode()}
    with pytest.raises(InvalidError, match="keys"):
        duel.choose(duel.mara.id, duel.mara.seat, "push", **keys | {"p256dh": "AAAA"})
    duel.choose(duel.mara.id, duel.mara.seat, "push", **keys)
    duel.say("Ren: pass")
    duel.round()
    duel.round()
    (sent,) = duel.service.received

    def derived(size, salt, info, material):
        return HKDF(hashes.SHA256(), size, salt, info).derive(material)

    salt, theirs, sealed = sent.body[:16], sent.body[21:86], sent.body[86:]
    shared = browser.exchange(
        ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(curve, theirs)
    )
    material = derived(32, secret, b"WebPush: info\0" + point + theirs, shared)
    key = derived(16, salt, b"Content-Encoding: aes128gcm\0", material)
    opened = AESGCM(key).decrypt(
        derived(12, salt, b"Content-Encoding: nonce\0", material), sealed, None
    )
    assert json.loads(opened.rstrip(b"\0").removesuffix(b"\2")) == {
        "title": "Saga 龍",
        "text": "It is Mara's post.",
        "path": f"/t/{duel.campaign.id}",
    }
    assert (sent.headers["Content-Encoding"], int(sent.headers["TTL"]) > 0) == ("aes128gcm", True)

    token, public = sent.headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert public == duel.server(duel.store).ways.push_key
    signed, _, signature = token.rpartition(".")
    raw = urlsafe_b64decode(f"{signature}==")
    ec.EllipticCurvePublicKey.from_encoded_point(curve, urlsafe_b64decode(f"{public}==")).verify(
        utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        signed.encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    claims = json.loads(urlsafe_b64decode(f"{signed.partition('.')[2]}=="))
    assert claims["aud"] == f"https://{duel.service.host}"
