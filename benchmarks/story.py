"""Does a long story open as quickly as a short one?

    python -m benchmarks.story

Two Ki campaigns hold 100 and 10,000 posts: prose with a move, speech, a chapter every hundred and
an edit every fifty. Each is asked for in turn from one `dantian serve`, over HTTP: the table, and
the first, a middle and the last page of the story. The figures are the medians of 15, after one
round to warm up. Last, the long one is saved as one file.
"""

import tempfile
from itertools import count, cycle
from statistics import median
from time import perf_counter

from dantian.campaigns import Campaigns
from tests.web.serving import Served

SIZES = (100, 10_000)
START = ("Ren: join pl 1b", "Mara: join pl 1b", "fight", "Ren: blast Mara 10")
ROUND = ("Mara: take; kick Ren 10", "Mara: say", "Ren: take; blast Mara 10", "narrate")
PROSE = "Rain drums on the *tiles*, and neither of them will be the first to look away. " * 5


def build(store, size):
    campaign, lines, chapters = store.create(f"{size} posts", "ki"), cycle(ROUND), count(1)
    with campaign.batch() as batch:
        for line in START:
            batch.play(line)
        for post in range(size):
            if post % 100 == 0:
                batch.play(f"chapter The night, part {next(chapters)}")
            number = batch.play(next(lines), narration=PROSE).number
            if post % 50 == 0:
                batch.play(f"edit line {number}", narration=PROSE)
    return campaign.id, number


def timed(served, path):
    start = perf_counter()
    answer = served.owner.get(served.url + path).raise_for_status()
    return 1000 * (perf_counter() - start), len(answer.content)


def main():
    with tempfile.TemporaryDirectory() as folder:
        with Campaigns(f"{folder}/story.db") as store:
            built = [build(store, size) for size in SIZES]
        with Served(f"{folder}/story.db") as served:
            for what, page in {
                "The table": lambda _: "",
                "The first page": lambda _: "/story",
                "A middle page": lambda last: f"/story?line={last // 2}",
                "The last full page": lambda last: f"/story?line={last - 100}",
            }.items():
                paths = [f"/t/{id_}{page(last)}" for id_, last in built]
                rounds = [[timed(served, path)[0] for path in paths] for _ in range(16)]
                short, long = map(median, zip(*rounds[1:], strict=True))
                print(f"{what}: {long:.0f} ms, {long / short:.2f} times {short:.0f} ms (target: 2)")
            took, size = timed(served, f"/api/v1/campaigns/{built[1][0]}/story")
            print(f"One file of {SIZES[1]:,} posts: {took / 1000:.1f} s, {size / 10**6:.1f} MB")


if __name__ == "__main__":
    main()
