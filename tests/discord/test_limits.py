"""Nothing that users write breaks a limit, or pings anyone."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dantian.discord.messages import Message
from tests.discord import limits
from tests.discord.world import CHANNEL


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "🐉", r"\*", "\\\\", " ", "\n"]), st.integers(1, 2500)),
        max_size=6,
    )
)
def test_pieces_fit_and_lose_nothing(runs):
    text = "x" + "".join(piece * times for piece, times in runs)
    pieces = Message(text).pieces()
    assert len(pieces) <= 4
    for piece in pieces:
        limits.check_message({"content": piece.text}, {})
        assert (len(piece.text) - len(piece.text.rstrip("\\"))) % 2 == 0
    whole = pieces[0].file or "".join(piece.text for piece in pieces)
    assert "".join(whole.split()) == "".join(text.split())


def test_long_narration_is_split_or_attached(duel):
    duel.one.do("spend 1 stamina", narration="龍🐉 " * 1000)
    assert duel.text().count("龍🐉") == 1000
    assert not any(message.files for message in duel.posts())
    duel.campaign.play("Ren: pass", narration="*" * 20_000)
    duel.settle()
    assert "*" * 20_000 in duel.text()
    assert sum(bool(message.files) for message in duel.posts()) == 1


def test_a_large_cast_fits_everywhere(duel):
    with duel.campaign.batch() as batch:
        for number in range(60):
            batch.play(f"{'_🐉' * 45} {number}: join pl 1500")
    duel.settle()
    assert "more. See them all with `/show`" in duel.status().text
    assert "It is Ren's post" in duel.status().text
    assert duel.one("show").text.count("Durability") >= 62
    assert len(duel.one.suggestions("do", move="")) == 25
    duel.one.submit(duel.one.press(duel.last(), "punch…"), target="Mara")
    assert "Ren punches Mara" in duel.text()
    assert any(label.startswith("As _🐉") for label in duel.gm("moves").buttons)


def test_names_and_narration_are_only_text(duel):
    duel.pings()
    bait = f"@everyone <@{duel.gm.id}> <@&5> **loud**"
    duel.one.do("pass", narration=bait)
    duel.gm.do(f'rename Ren to "{bait}"')
    duel.two.do("pass")
    assert duel.pings() == [duel.two.id, duel.one.id]
    assert bait in duel.status().text
    for markup in "@everyone", f"<@{duel.gm.id}>", "**loud":
        assert not any(markup in message.body["content"] for message in duel.posts())


def test_the_fake_refuses_what_discord_would(world):
    channel = world.bot.get_partial_messageable(CHANNEL)
    fields = discord.Embed()
    for _ in range(7):
        fields.add_field(name="n", value="v" * 1000)
    for message in {"content": "x" * 2001}, {"embed": fields}, {"content": "x", "nonce": "n" * 26}:
        with pytest.raises(discord.HTTPException):
            world.run(channel.send(**message))
        assert world.fake.breaches.pop()
    assert limits.pinged({"content": "@everyone <@7>"}) == {"everyone", 7}
