"""What do a transcript and an import cost?

    python benchmarks/files.py

Transcript: a Ki campaign of 1,000 stored lines. `dantian log` and `dantian transcript` take turns,
and the figure is the least processor time of 3 runs each, start-up included.

Import: that campaign is played on until its export has 50 MB. The figure is the peak memory of
`dantian import`, whole and less that of importing a campaign of a few lines. The same export is
also tried in UTF-8, as release 1.0.0 wrote it. It needs Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from limits import LAUNCHER
from store_scale import ROUND, START

from dantian.campaigns import Campaigns

LINES = 1_000
MB = 10**6
EXPORT_BYTES = 50 * MB


def cost(*arguments):
    """The processor's seconds, and the peak of memory."""
    command = [sys.executable, "-m", "dantian", *arguments]
    told = subprocess.check_output([sys.executable, "-c", LAUNCHER, os.devnull, *command])
    status, seconds, memory = map(float, told.split())
    assert status == 0, arguments
    return seconds, memory


def play(campaign, lines):
    with campaign.batch() as batch:
        for line in lines:
            batch.play(line)


def transcript(db):
    runs = [[cost(c, "Long", "--db", db)[0] for c in ("log", "transcript")] for _ in range(3)]
    log, told = map(min, zip(*runs, strict=True))
    print(
        f"{LINES:,} lines: log {log:.2f} s, transcript {told:.2f} s, "
        f"{told / log:.2f} times (target at most 2)"
    )


def importing(folder, short, long):
    def imported(name, text):
        (file := folder / f"{name}.json").write_text(text, encoding="utf-8")
        return file.stat().st_size, *cost("import", file, "--db", folder / f"{name}.db")

    *_, least = imported("short", short)
    old = json.dumps(json.loads(long), ensure_ascii=False, separators=(",", ":"))
    for name, text in (("ASCII", long), ("UTF-8", old)):
        size, seconds, peak = imported(name, text)
        print(
            f"Importing {size / MB:.0f} MB of {name}: {seconds:.1f} s, peak {peak / MB:.0f} MB, "
            f"{peak / size:.2f} times the file; {(peak - least) / size:.2f} times above a short "
            f"import's {least / MB:.0f} MB (target at most 3)"
        )


def main(folder):
    moves = cycle(ROUND)
    with Campaigns(folder / "long.db") as store:
        campaign = store.create("Long", "ki")
        play(campaign, START)
        short = campaign.export()
        play(campaign, islice(moves, LINES - campaign.table().version))
        transcript(folder / "long.db")
        play(campaign, islice(moves, LINES * EXPORT_BYTES // len(campaign.export()) - LINES))
        importing(folder, short, campaign.export())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
