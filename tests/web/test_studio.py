"""A busy server draws in a second process, and no page can tell."""

import asyncio
import json
import os
import signal
from functools import partial

import pytest

from dantian import GM, Refusal, Seat, Table
from dantian.core.registry import load_game
from dantian.core.seats import SPECTATOR
from dantian.pages.changes import AsHtml, as_json
from dantian.pages.moves import MovesPanel, Wish
from dantian.pages.rendering import finish
from dantian.web.studio import Studio

SMALL = Table("ki")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that a slow machine's process is not taken for a hung one."""
    monkeypatch.setattr("dantian.web.studio._PATIENCE_SECONDS", 60)
    monkeypatch.setattr("dantian.web.studio._REST_SECONDS", 0)


def with_studio(scene, busy_at=1):
    async def staged():
        studio = Studio(busy_at)
        try:
            async with asyncio.timeout(120):
                await scene(studio)
        finally:
            await studio.close()

    asyncio.run(staged())


async def drawn(studio, drawing):
    return json.loads(await studio.draw(SMALL, lambda: drawing))


async def helper_of(studio):
    """Keeps it busy until its other process draws, and gives the id of that."""
    while (pid := await drawn(studio, os.getpid)) == os.getpid():
        await asyncio.sleep(0.01)
    return pid


def drawings_of(table, seat):
    yield from (paint(table, seat, table.version - 1)[1] for paint in (AsHtml("id"), as_json))
    for name in ("", *(sheet.name for sheet in table.view(seat).state.on_stage())):
        yield MovesPanel("id", table, seat, Wish(name, folds=True), is_owner=False)


@pytest.mark.parametrize("game", ["ki", "lone-wolf", "ichih"])
def test_the_other_process_draws_the_same_and_keeps_the_same_secrets(game):
    table = Table(game, seed=1)
    for line in load_game(game).resource("example.txt").read_text("utf-8").splitlines():
        if line and not line.startswith(("#", "game ")):
            table.play(line)
    first, *_, last = (sheet.name for sheet in table.state.on_stage())
    table.play(f'assign "{first}" to Pat; hide "{last}"')
    table.play(f'"{first}": say Who is there?')

    async def scene(studio):
        for seat in (GM, Seat("player", "Pat"), SPECTATOR):
            for drawing in drawings_of(table, seat):
                await helper_of(studio)
                text = await studio.draw(table, lambda drawing=drawing: drawing)
                assert text == finish(drawing)
                assert seat == GM or last not in text

    with_studio(scene)


@pytest.mark.parametrize("busy_at", [0, 1000])
def test_a_quiet_server_starts_no_process(busy_at, monkeypatch):
    started = []
    monkeypatch.setattr(asyncio, "create_subprocess_exec", lambda *a, **_: started.append(a))

    async def scene(studio):
        for _ in range(50):
            assert await drawn(studio, os.getpid) == os.getpid()
            await asyncio.sleep(0)

    with_studio(scene, busy_at)
    assert started == []


@pytest.mark.skipif(os.name == "nt", reason="it has no such signals")
@pytest.mark.parametrize("fate", ["SIGKILL", "SIGSTOP"])
def test_nothing_is_lost_with_the_other_process(fate, monkeypatch):
    async def scene(studio):
        first = await helper_of(studio)
        os.kill(first, getattr(signal, fate))
        with monkeypatch.context() as hurried:
            hurried.setattr("dantian.web.studio._PATIENCE_SECONDS", 0.1)
            many = (drawn(studio, partial(abs, -n)) for n in range(100))
            assert await asyncio.gather(*many) == list(range(100))
        assert await helper_of(studio) != first

    with_studio(scene)


def test_a_process_that_cannot_start_is_not_tried_again_at_once(monkeypatch):
    tries = []

    async def failing(*command, **_):
        tries.append(command)
        raise OSError

    monkeypatch.setattr(asyncio, "create_subprocess_exec", failing)
    monkeypatch.setattr("dantian.web.studio._REST_SECONDS", 600)

    async def scene(studio):
        for _ in range(50):
            assert await drawn(studio, os.getpid) == os.getpid()
            await asyncio.sleep(0)

    with_studio(scene)
    assert len(tries) == 1


def test_a_refusal_spoils_no_other_drawing():
    async def scene(studio):
        pid = await helper_of(studio)
        refused, other = await asyncio.gather(
            drawn(studio, partial(load_game, "chess")),
            drawn(studio, partial(abs, -7)),
            return_exceptions=True,
        )
        assert (isinstance(refused, Refusal), other) == (True, 7)
        assert await helper_of(studio) == pid

    with_studio(scene)


def test_what_cannot_be_sent_is_drawn_here():
    async def scene(studio):
        await helper_of(studio)
        assert [await drawn(studio, lambda: 7) for _ in range(3)] == [7] * 3

    with_studio(scene)
