"""Does a long campaign open as quickly as a short one, and what does a stored line cost?

    python benchmarks/store_scale.py

Opening: two SQLite campaigns are played, of 1,000 and of at least 100,000 events, from the same
round of Ki moves. The long one goes on until it stands as far past a snapshot as the short one.
Fresh processes take turns to open a copy of one and add a line. Each times that from
`Campaigns(...)` to the answer, with the service and the game already imported, and reports its peak
memory where the system tells it. The figures are the medians of 5.

A line: in one process, 2,000 lines with request ids go to 200 campaigns in turn, each followed by a
bare commit of one row through an engine with the same settings. This is the service alone, with no
HTTP on either side, so it has no target of its own.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from sqlalchemy import text

from dantian.campaigns import Campaigns
from dantian.campaigns.sql import engines
from dantian.campaigns.sql.entries import SPAN
from dantian.core.registry import load_game

CAST = [f"{name}: join pl 1000000000" for name in ("Ren", "Mara", "Oda", "Suki")]
ROUND = ["Ren: take; move; blast Mara 10", "Mara: take; move; kick Ren 10"]
START = [*CAST, "fight Ren, Mara", "Ren: blast Mara 10", "Mara: take; blast Ren 10"]


def build(path, events, offset=None):
    """Gives the numbers of events and of lines."""
    with Campaigns(path) as store, store.create("Long", "ki").batch() as batch:
        for line in START:
            batch.play(line)
        moves, count, number = cycle(ROUND), 0, 0
        while count < events or offset not in (None, number % SPAN):
            number = batch.play(next(moves)).number
            count += len(batch.table()._log.entry(number).events)
    return count, number


def open_and_add(path):
    load_game("ki")
    start = perf_counter()
    with Campaigns(path) as store:
        store.open("Long").play("set Oda: stamina 5")
        print(perf_counter() - start, peak_megabytes())


def peak_megabytes():
    status = Path("/proc/self/status")  # getrusage would count the parent's memory too
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1000 for line in lines if line.startswith("VmHWM")), "nan")


def opening(folder):
    short, long = folder / "short.db", folder / "long.db"
    built = {short: build(short, 1_000)}
    built[long] = build(long, 100_000, built[short][1] % SPAN)
    samples = {path: [] for path in built}
    for _ in range(5):
        for path in built:
            copy = shutil.copy(path, folder / "copy.db")
            with copy.open("ab") as file:
                os.fsync(file.fileno())  # or the line's own sync would pay for the copy
            output = subprocess.check_output([sys.executable, __file__, copy])
            samples[path].append([float(word) for word in output.split()])
    times = []
    for path, (events, lines) in built.items():
        seconds, memory = map(median, zip(*samples[path], strict=True))
        times.append(seconds)
        print(
            f"{events:,} events in {lines:,} lines: open and add a line {seconds * 1000:.0f} ms, "
            f"peak {memory:.0f} MB (target under 200 MB)"
        )
    print(f"Long against short: {times[1] / times[0]:.2f} times (target at most 2)")


def one_line(folder):
    bare = engines.open_engine(engines.locate(folder / "bare.db"), 15)
    with bare.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("CREATE TABLE rows (id INTEGER PRIMARY KEY, text TEXT)")
    insert, ours, theirs = text("INSERT INTO rows (text) VALUES ('row')"), [], []
    with Campaigns(folder / "many.db") as store:
        campaigns = [store.create(f"Table {number}", "ki") for number in range(200)]
        for campaign in campaigns:
            with campaign.batch() as batch:
                for line in START:
                    batch.play(line)
        for turn, line in enumerate(ROUND * 5):
            for campaign in campaigns:
                start = perf_counter()
                campaign.play(line, request=str(turn))
                middle = perf_counter()
                with bare.begin() as connection:
                    connection.execute(insert)
                ours.append(middle - start)
                theirs.append(perf_counter() - middle)
    bare.dispose()
    print(
        f"A post of three commands, refereed and stored: {median(ours) * 1000:.2f} ms; "
        f"a bare commit: {median(theirs) * 1000:.2f} ms"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        open_and_add(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            opening(Path(scratch))
            one_line(Path(scratch))
