"""One visitor cannot keep the server from the others."""

import asyncio
import subprocess
import sys
from functools import partial

import pytest
from starlette.exceptions import HTTPException

from dantian import Refusal, Seat
from dantian.campaigns import Campaigns, quota
from dantian.web.workers import Lane, Workers
from tests.support import Play


class Asker:
    """Stands for a request."""

    def __init__(self, *, has_left=False):
        self.has_left = has_left

    async def is_disconnected(self):
        return self.has_left


def with_workers(scene):
    async def staged():
        workers = Workers()
        try:
            await scene(workers)
        finally:
            await workers.close()

    asyncio.run(staged())


def test_a_job_ends_at_its_deadline_and_the_next_one_runs():
    async def scene(workers):
        run = partial(workers.run, Asker(), Lane("one", seconds=1))
        with pytest.raises(Refusal, match="over 1 seconds"):
            await run(exec, "while True:\n try: 3**9999\n except Exception: pass")
        assert await run(abs, -7) == 7

    with_workers(scene)


def test_a_flood_holds_one_worker_and_is_dropped_when_its_askers_leave(tmp_path):
    gate = tmp_path / "gate"
    held = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.05)"

    async def scene(workers):
        asker, lane = Asker(), Lane("flood")
        flood = [asyncio.ensure_future(workers.run(asker, lane, exec, held)) for _ in range(17)]
        try:
            assert await workers.run(Asker(), Lane("another"), abs, -7) == 7
            assert [job.done() for job in flood] == [False] * 16 + [True]
        finally:
            asker.has_left = True
            gate.touch()
        first, *rest = await asyncio.gather(*flood, return_exceptions=True)
        assert first is None
        assert all(isinstance(error, HTTPException) for error in rest)
        assert [error.status_code for error in rest] == [408] * 15 + [429]

    with_workers(scene)


def test_a_job_ends_with_its_server():
    server = """
import asyncio
from dantian.web.workers import Lane, Workers
job = "import time; print('begun', flush=True); time.sleep(600)"
asyncio.run(Workers().run(None, Lane("one"), exec, job))
"""
    with subprocess.Popen([sys.executable, "-c", server], stderr=subprocess.PIPE) as process:
        assert process.stderr.readline().strip() == b"begun"
        process.kill()
        assert process.communicate(timeout=60) == (None, b"")  # the worker shares that pipe


def test_a_job_that_is_stopped_asks_for_another_try(tmp_path):
    begun = tmp_path / "begun"

    async def scene(workers):
        long = f"import time; open({str(begun)!r}, 'w'); time.sleep(600)"
        job = asyncio.ensure_future(workers.run(Asker(), Lane("one"), exec, long))
        while not begun.exists():
            await asyncio.sleep(0.02)
        workers.stop_jobs()
        with pytest.raises(HTTPException, match="Try again"):
            await job
        assert await workers.run(Asker(), Lane("one"), abs, -7) == 7

    with_workers(scene)


def test_a_crowd_cannot_hang_its_questions_on_a_move():
    play = Play("lone-wolf", "add 13 Bandit")
    assert "one line" in play.refuses("all: team a; odds", "table.limits")
    assert play.table.draft("all: odds").panels == []
    play.say("all: team a\nall: odds")


def test_a_players_quota_runs_out_and_fills_again(tmp_path, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(quota, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    ana, bo, prose = Seat("player", "Ana"), Seat("player", "Bo"), "x" * 19_500
    with Campaigns(tmp_path / "quota.db") as store:
        campaign = store.create("Saga", "ki")
        for count in range(250):  # each stores a little over its prose
            campaign.play("ooc", ana, narration=prose, request=str(count))

        def go_on():
            for _ in range(7):
                campaign.play("ooc", ana, narration=prose)

        with pytest.raises(Refusal, match="5 MB a day"):
            go_on()
        assert campaign.play("ooc", ana, narration=prose, request="0").number == 2
        assert campaign.play("help", ana).panels
        campaign.play("ooc", bo, narration=prose)
        clock[0] += 3600
        go_on()
