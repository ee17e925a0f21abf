"""The web table under load, on loopback, with the load made on the same machine.

    python -m benchmarks.web

One `dantian serve` on SQLite holds 200 Ki duels. Each has five streams of the page's own HTML: the
GM, two players and two spectators. Commands arrive on a fixed schedule, 100 a second for 20
seconds, and a command's time runs from when it was due until the last of its watchers has it.
Meanwhile one more watcher never reads, and a heavy question of odds is asked every four seconds.
Memory is the peak of the server and its workers together (Linux only).

A page also fetches its own moves after a change. A second run adds that, for both players, at 30
commands a second; at 100 one process cannot keep up with it.

The round trip is measured with nothing else going on: commands alternate with calls of a bare
synchronous FastAPI route, in its own process, that commits one row through the store's engine.
"""

import asyncio
import json
import multiprocessing
import re
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import uvicorn
from fastapi import FastAPI
from sqlalchemy import text

from dantian.campaigns.sql import engines
from dantian.web.server import listen
from tests.web.serving import Served

TABLES, RATE, SECONDS = 200, 100, 20
SETUP = "Ren: join pl 1500\nMara: join pl 2k\nfight\nRen: punch Mara 1"
MOVES = (("Mara", "take; punch Ren 1; move"), ("Ren", "block; blast Mara 1"))
HEAVY = {"verb": "ritual", "dice": 20, "needed": 100, "rolls": 100}


class Connection:
    """Just enough HTTP, so that the load takes little from the server's two cores."""

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        return self

    def send(self, path, token, body=None):
        data = json.dumps(body).encode() if body else b""
        head = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n"
        )
        self.writer.write(head.encode() + data)

    async def ask(self, path, token="none", body=None):
        self.send(path, token, body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 200"), answer
        return answer


class Duel:
    def __init__(self, served):
        self.port, self.path = served.port, served.campaign("ki", SETUP)
        self.players = {
            name: served.invite(self.path, "player", name)["token"] for name, _ in MOVES
        }
        self.others = [
            served.invite(self.path, role)["token"] for role in ("gm", "spectator", "spectator")
        ]
        self.played = count()
        self.arrivals = defaultdict(list)
        self.fetch_moves = False
        self.turn = asyncio.Lock()

    async def open(self):
        self.line = await Connection().open(self.port)
        self.watchers = [
            asyncio.create_task(self.watch(t)) for t in (*self.players.values(), *self.others)
        ]

    async def watch(self, token):
        stream = await Connection().open(self.port)
        stream.send(f"/api/v1{self.path}/events?html=true", token)
        while event := await stream.reader.readuntil(b"\n\n"):
            if found := re.search(rb"^id: (\d+)", event[:100], re.MULTILINE):
                self.arrivals[int(found[1])].append(perf_counter())
                if self.fetch_moves and token in self.players.values():
                    async with self.turn:
                        await self.line.ask(
                            self.path.replace("/campaigns", "/t") + "/parts/moves", token
                        )

    async def play(self):
        number = next(self.played)
        name, line = MOVES[number % 2]
        said = {"line": line, "request_id": str(number)}
        async with self.turn:
            answer = await self.line.ask(f"/api/v1{self.path}/lines", self.players[name], said)
        return json.loads(answer)["ruling"]["number"]


async def load(duels, port, rate=RATE):
    async def timed(duel, due):
        await asyncio.sleep(due - perf_counter())
        return duel, due, await duel.play()

    async def ask_heavily():
        for _ in range(SECONDS // 4):
            await asyncio.gather(
                (await Connection().open(port)).ask("/api/v1/odds", body=HEAVY), asyncio.sleep(4)
            )

    start = perf_counter() + 0.5
    plays = (timed(duels[n % TABLES], start + n / rate) for n in range(rate * SECONDS))
    *played, _ = await asyncio.gather(*plays, ask_heavily())
    await asyncio.sleep(1)
    times = [1000 * (max(d.arrivals[n]) - due) for d, due, n in played if len(d.arrivals[n]) == 5]
    lost, slow = len(played) - len(times), quantiles(times, n=100)[98]
    return f"median {median(times):.1f} ms, 99% within {slow:.1f} ms, {lost} lost"


def bare_server(listener, db):
    engine = engines.open_engine(engines.locate(db), 15)
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("CREATE TABLE rows (line TEXT)")
    app, insert = FastAPI(), text("INSERT INTO rows VALUES (:line)")

    @app.post("/")
    def commit(body: dict[str, str]) -> dict[str, str]:
        with engine.begin() as connection:
            connection.execute(insert, body)
        return body

    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


async def round_trips(duels, bare_port):
    bare, ours, theirs = await Connection().open(bare_port), [], []
    for duel in duels * 4:
        start = perf_counter()
        await duel.play()
        between = perf_counter()
        await bare.ask("/", body={"line": MOVES[0][1]})
        ours.append(between - start)
        theirs.append(perf_counter() - between)
        await asyncio.sleep(0.002)
    return 1000 * median(ours), 1000 * median(theirs)


def peak_megabytes(pid):
    children = [
        int(n)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for n in (task / "children").read_text().split()
    ]
    own = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return own + sum(map(peak_megabytes, children))


async def measure(served, bare_port):
    duels = [Duel(served) for _ in range(TABLES)]
    for duel in duels:
        duel.line = await Connection().open(served.port)
    ours, theirs = await round_trips(duels, bare_port)
    print(
        f"Round trip: {ours:.2f} ms, {ours / theirs:.2f} times a bare {theirs:.2f} ms (target: 3)"
    )
    for duel in duels:
        await duel.open()
    slow = await Connection().open(served.port)
    slow.send(f"/api/v1{duels[0].path}/events?html=true", served.token)
    slow.writer.transport.pause_reading()
    await asyncio.sleep(4)
    print(f"Streams: {await load(duels, served.port)} (target: 99% within 100 ms, none lost)")
    print(f"Memory: {peak_megabytes(served.process.pid):.0f} MB (target: under 200)")
    for duel in duels:
        duel.fetch_moves = True
    print(f"With the players' fetches, 30 a second: {await load(duels, served.port, 30)}")


def main():
    with tempfile.TemporaryDirectory() as folder, listen("127.0.0.1", 0) as listener:
        bare = multiprocessing.Process(
            target=bare_server, args=(listener, f"{folder}/bare.db"), daemon=True
        )
        bare.start()
        with Served(f"{folder}/web.db") as served:
            asyncio.run(measure(served, listener.getsockname()[1]))
        bare.terminate()


if __name__ == "__main__":
    main()
