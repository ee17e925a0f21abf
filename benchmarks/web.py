"""The web table under load, on loopback, with the load made on the same machine.

    python -m benchmarks.web            pages, as real ones behave
    python -m benchmarks.web --taps     at lower rates, each move previewed as a tapped one is
    python -m benchmarks.web --events   the API's event stream, which brings no moves

One `dantian serve` on SQLite holds 200 Ki duels, no two alike, each with five pages on sockets. Two
players on phones and the GM on a laptop get each change with their own moves, confirm another's,
and store a bookmark each minute. Two spectators get the change. Commands arrive on a fixed schedule
for 20 seconds, at 30, 60 and then 100 a second. Each has a sentence of prose and is sent as a typed
line is, with no preview or completion. Its time runs from when it was due until the last of its
pages has all of it. Meanwhile one more watcher never reads, and a heavy question of odds is asked
every four seconds. Memory is the peak of the server and its workers added up, and so is the cost in
processor time (Linux only). The database is made beforehand, as it is at every start but the first.

The round trip is measured with nothing else going on: the API's commands alternate with calls of a
bare synchronous FastAPI route, in its own process, that commits one row through the store's engine.
"""

import asyncio
import json
import multiprocessing
import os
import re
import sys
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import uvicorn
import uvloop
from fastapi import FastAPI
from sqlalchemy import text
from websockets.asyncio.client import connect

from dantian.campaigns import Campaigns
from dantian.campaigns.sql import engines
from dantian.web.access import SEAT_COOKIE
from dantian.web.server import listen
from tests.web.serving import Served

TABLES, SECONDS = 200, 20
RATES = (20, 30, 40) if "--taps" in sys.argv else (30, 60, 100)
MOVES = ("take; punch {rival} {amount}; move", "block; blast {rival} {amount}")
PROSE = "Dust rises as {name} turns on one heel, and *strikes* again. That makes {number}."
HEAVY = {"verb": "ritual", "dice": 20, "needed": 100, "rolls": 100}


class Connection:
    """Just enough HTTP, so that the load takes little from the server's two cores."""

    async def open(self, port):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        return self

    def send(self, path, token, body=None):
        data = json.dumps(body).encode() if body else b""
        table = re.match("/t/([^/]+)", path)
        proof = f"Cookie: {SEAT_COOKIE}{table[1]}=" if table else "Authorization: Bearer "
        head = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"{proof}{token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n"
        )
        self.writer.write(head.encode() + data)

    async def ask(self, path, token="none", body=None):
        self.send(path, token, body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        answer = await self.reader.readexactly(int(length[1]) if length else 0)
        assert head.startswith(b"HTTP/1.1 20"), answer
        return answer


class Duel:
    def __init__(self, served, number):
        mark = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        ren, mara = f"Ren{mark}", f"Mara{mark}"
        setup = f"{ren}: join pl {1500 + number}\n{mara}: join pl {2000 + number}\nfight"
        self.port, self.path = served.port, served.campaign("ki", f"{setup}\n{ren}: punch {mara} 1")
        self.place = self.path.replace("/campaigns", "/t")
        self.players = {
            name: served.invite(self.path, "player", name)["token"] for name in (mara, ren)
        }
        self.version = served.version(self.path)
        self.others = [
            served.invite(self.path, role)["token"] for role in ("gm", "spectator", "spectator")
        ]
        self.played = count()
        self.arrivals = defaultdict(list)
        self.turn = asyncio.Lock()

    async def open(self):
        self.line = await Connection().open(self.port)
        seats = zip(
            (*self.players.values(), *self.others), (*self.players, "", None, None), strict=True
        )
        for token in (*self.players.values(), self.others[0]):  # as a page does when it opens
            await self.line.ask(f"{self.place}/parts/moves", token)
        watch = self.stream if "--events" in sys.argv else self.page
        self.watchers = [asyncio.create_task(watch(token, who)) for token, who in seats]

    async def stream(self, token, _):
        stream = await Connection().open(self.port)
        stream.send(f"/api/v1{self.path}/events?html=true", token)
        while event := await stream.reader.readuntil(b"\n\n"):
            if found := re.search(rb"^id: (\d+)", event, re.MULTILINE):
                self.arrivals[int(found[1])].append(perf_counter())

    async def page(self, token, who):
        """With no `who`, it is a spectator's."""
        id_ = self.path.rpartition("/")[2]
        url = f"ws://127.0.0.1:{self.port}/t/{id_}/live"
        cookie = {"Cookie": f"{SEAT_COOKIE}{id_}={token}"}
        how = {"proxy": None, "ping_interval": None, "open_timeout": None}
        async with connect(url, additional_headers=cookie, **how) as socket:
            await socket.send(
                json.dumps({"after": 10**9, "who": who, "follow": True, "folds": bool(who)})
            )
            reached = None
            async for message in socket:
                version = int(re.search(r'"version": (\d+)', message)[1])
                if message.startswith('{"event":"change"'):
                    if who is not None:
                        assert '"answer":{"version": ' in message, "its moves are missing"
                    if who is not None and '"requests":{}' in message:  # it is another's line
                        await socket.send(json.dumps({"after": version}))
                    for number in range(reached + 1, version + 1):  # several, if it was behind
                        self.arrivals[number].append(perf_counter())
                    reached = version
                reached = reached or version

    async def play(self, by_api="--events" in sys.argv):
        number = next(self.played)
        name, rival = list(self.players)[:: -1 if number % 2 else 1]
        async with self.turn:
            said = {
                "line": MOVES[number % 2].format(rival=rival, amount=number + 2),
                "narration": PROSE.format(name=name, number=number),
                "request_id": str(number),
                "version": self.version,
            }
            if "--taps" in sys.argv and not by_api:
                for query in (f"odds=false&since={self.version}", "odds=true"):
                    url = f"/api/v1{self.path}/previews?html=true&{query}"
                    await self.line.ask(url, self.players[name], {"line": said["line"]})
            url = f"/api/v1{self.path}/lines?html=true" if by_api else f"{self.place}/lines"
            answer = json.loads(await self.line.ask(url, self.players[name], said))
            self.version = answer.get("ruling", answer)["number"]
        return self.version

    async def mark(self, seat):
        token = (*self.players.values(), self.others[0])[seat]
        url = f"{self.place}/parts/bookmark"
        async with self.turn:
            await self.line.ask(url, token, {"number": self.version})


async def load(duels, served, rate):
    async def timed(duel, due):
        await asyncio.sleep(due - perf_counter())
        return duel, due, await duel.play()

    async def ask_heavily():
        for _ in range(SECONDS // 4):
            asker = await Connection().open(served.port)
            await asyncio.gather(asker.ask("/api/v1/odds", body=HEAVY), asyncio.sleep(4))

    async def mark(duel, due):
        await asyncio.sleep(due - perf_counter())
        await duel.mark(RATES.index(rate))

    start, before = perf_counter() + 0.5, processor_seconds(served.process.pid)
    marks = (mark(duel, start + n * SECONDS / TABLES) for n, duel in enumerate(reversed(duels)))
    plays = (timed(duels[n % TABLES], start + n / rate) for n in range(rate * SECONDS))
    played, *_ = await asyncio.gather(asyncio.gather(*plays), ask_heavily(), *marks)
    await asyncio.sleep(1)
    times = [1000 * (max(d.arrivals[n]) - due) for d, due, n in played if len(d.arrivals[n]) == 5]
    lost, slow = len(played) - len(times), quantiles(times, n=100)[98]
    cost = 1000 * (processor_seconds(served.process.pid) - before) / len(played)
    return f"median {median(times):.0f} ms, 99% in {slow:.0f} ms, {lost} lost, {cost:.1f} ms each"


def family(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [pid, *(child for task in tasks for child in (task / "children").read_text().split())]


def processor_seconds(pid):
    stats = (Path(f"/proc/{n}/stat").read_text().rpartition(")")[2].split() for n in family(pid))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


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
        await duel.play(by_api=True)
        between = perf_counter()
        await bare.ask("/", body={"line": MOVES[0]})
        ours.append(between - start)
        theirs.append(perf_counter() - between)
        await asyncio.sleep(0.002)
    return 1000 * median(ours), 1000 * median(theirs)


def peak_megabytes(pid):
    statuses = (Path(f"/proc/{n}/status").read_text() for n in family(pid))
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1024


async def measure(served, bare_port):
    duels = [Duel(served, number) for number in range(TABLES)]
    for duel in duels:
        duel.line = await Connection().open(served.port)
    ours, theirs = await round_trips(duels, bare_port)
    print(
        f"Round trip: {ours:.2f} ms, {ours / theirs:.2f} times a bare {theirs:.2f} ms (target: 3)"
    )
    for duel in duels:
        await duel.open()
        await asyncio.sleep(0.02)  # within the limit of requests for one address
    slow = await Connection().open(served.port)
    slow.send(f"/api/v1{duels[0].path}/events?html=true", served.token)
    slow.writer.transport.pause_reading()
    await asyncio.sleep(4)
    for rate in RATES:
        print(f"{rate} commands a second: {await load(duels, served, rate)}")
    print(f"Memory: {peak_megabytes(served.process.pid):.0f} MB")
    print("Target, without --taps: at 100 a second, 99% within 100 ms, none lost, under 250 MB")


def main():
    with tempfile.TemporaryDirectory() as folder, listen("127.0.0.1", 0) as listener:
        bare = multiprocessing.Process(
            target=bare_server, args=(listener, f"{folder}/bare.db"), daemon=True
        )
        bare.start()
        Campaigns(f"{folder}/web.db").close()
        with Served(f"{folder}/web.db") as served:
            uvloop.run(measure(served, listener.getsockname()[1]))
        bare.terminate()


if __name__ == "__main__":
    main()
