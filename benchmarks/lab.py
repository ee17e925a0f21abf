"""The lab's speed, its gain from a second core, and its memory.

Method: each game plays the same seeded fights through `lab.simulate`, on one core and then on
two. The time is the wall clock's for the whole call, so it includes starting the second process.
A command is one verb decided by the referee. For comparison a plain CPU loop of about the same
length is run whole in one process, then halved over two, with their start left out of the time.
Memory is the peak that tracemalloc sees in this process on two jobs, for few fights and for many.

    python benchmarks/lab.py [--seconds N]
"""

import argparse
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import perf_counter

from dantian import Table, lab

CASTS = {
    "ki": ("wild", "Ren: join pl 1500", "Mara: join pl 1600"),
    "lone-wolf": (
        "balanced",
        "Nuke: join effort 7, focus 1, chakra 2, pool 3, recovery 2, boxes 5, weapon Scrap Sabre",
        "Crane: join effort 7, chakra 1, pool 3, recovery 3, boxes 6, technique Willow Bends",
    ),
}


def timed(work, *arguments):
    start = perf_counter()
    result = work(*arguments)
    return perf_counter() - start, result


def simulate(game, fights, jobs):
    strategy, *lines = CASTS[game]
    table = Table(game)
    for line in lines:
        table.play(line)
    results = lab.simulate(table, fights=fights, strategies={"all": strategy}, seed=1, jobs=jobs)
    return results.trials[0].tally


def loop(turns):
    total = 0
    for number in range(turns):
        total += number % 7
    return total


def plain_gain(seconds):
    turns = int(seconds / timed(loop, 10**6)[0]) * 10**6
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(loop, [10**7] * 2))  # both processes are now running
        alone, _ = timed(loop, turns)
        shared, _ = timed(lambda: list(pool.map(loop, [turns // 2] * 2)))
    return alone / shared


def peak(fights):
    tracemalloc.start()
    simulate("ki", fights, 2)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def main(seconds):
    plain = plain_gain(seconds / 2)
    print(f"A plain loop runs {plain:.2f}x as fast on two cores.")
    if plain < 1.2:
        sys.exit("No second core is free, so the figures would mean nothing.")
    for game in CASTS:
        simulate(game, 10, 1)
        fights = int(seconds / timed(simulate, game, 40, 1)[0] * 40)
        alone, expected = timed(simulate, game, fights, 1)
        shared, tally = timed(simulate, game, fights, 2)
        if tally != expected:
            sys.exit(f"{game}: the results differ between one core and two.")
        gain = alone / shared
        print(f"{game}: {fights:,} fights, {tally.commands:,} commands")
        print(f"  one core   {tally.commands / alone:8,.0f} commands a second")
        print(f"  two cores  {tally.commands / shared:8,.0f} commands a second (target: 8,000)")
        print(f"  {gain:.2f}x as fast, which is {gain / plain:.0%} of the loop's speed-up")
        print(f"  and {(gain - 1) / (plain - 1):.0%} of what it gained (target: 85%)")
    for fights in (150, 1200):
        print(f"Peak memory for {fights:,} fights: {peak(fights) / 1000:,.0f} kB (target: level)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=12, help="of each run on one core")
    main(parser.parse_args().seconds)
