"""How strong the computer is, and how long it thinks.

    python benchmarks/strength.py [PART ...] [--fights N]

Every trial goes through `lab.simulate`, half of its fights from each seat, and prints Wilson's 95%
interval. Ki is a contest between fighters with no techniques, who post in a fixed order. Lone
Wolf's seat is the order of joining, which settles ties. The thinking times are the processor's,
beside that of `dantian run` on 3,000 lines of referee.py's script in the same run.
"""

import argparse
import statistics
from time import process_time

import lab as lab_benchmark
import referee

from dantian import Table, lab
from dantian.core.seats import COMPUTER

SHEET = lab_benchmark.CASTS["lone-wolf"][1].partition(": ")[2]
KI = ("blaster", "blocker", "dodger", "charger", "adept", "wild")
WOLF = ("balanced", "mechanical", "dramatic", "berserker", "cautious")


def wall(turn):
    """`block; pass`, for as long as a block can be paid for."""
    blocks = min(turn.me.level * 3 / 10 - turn.me.post.used, turn.me.stamina - 1)
    if not turn.me.incoming:
        return "pass"
    return f"block {float(min(blocks, turn.me.incoming[0].amount)):.2f}" if blocks >= 1 else "take"


def table_of(game, *lines):
    table = Table(game, seed=1)
    for line in lines:
        table.play(line)
    return table


def trial(game, ours, theirs, fights, level=1000):
    joins = {
        "ki": (f"Us: join pl {level}", "Them: join pl 1000"),
        "lone-wolf": (f"Us: {SHEET}", f"Them: {SHEET}"),
    }[game]
    tally, ways, seats = lab.Tally(), {"Us": ours, "Them": theirs}, []
    for seed, order in enumerate((joins, joins[::-1]), 1):
        table = table_of(game, *["preset contest"] * (game == "ki"), *order)
        (half,) = lab.simulate(
            table, fights=fights // 2, strategies=ways, shuffle=False, seed=seed, jobs=None
        ).trials
        tally.add(half.tally)
        seats.append(f"{half.tally.wins['Us']}-{half.tally.wins['Them']}")
    won, lost = tally.wins["Us"], tally.wins["Them"]
    print(f"  {ours} v {getattr(theirs, '__name__', theirs)}, {tally.fights} fights:", end=" ")
    print(f"{seats[0]} first, {seats[1]} second; won {share(won, tally.fights)},", end=" ")
    print(f"or {share(won, won + lost)} of the decided", flush=True)


def share(count, fights):
    return "{:.0%} ({:.0%} to {:.0%})".format(*lab.Rate.of(count, fights)) if fights else "none"


def equals(fights=20):
    """Ki between equals (target: never loses, and beats wall, charger and wild in 90%)"""
    for theirs in (wall, *KI, "master"):
        trial("ki", "master", theirs, fights)


def stronger(fights=20):
    """Ki with 25% more PL (target: wins 95%)"""
    for theirs in (wall, *KI, "master"):
        trial("ki", "master", theirs, fights, level=1250)


def wolf(fights=100):
    """Lone Wolf with equal sheets (target: 60% against the best of them)"""
    for theirs in WOLF:
        trial("lone-wolf", "master", theirs, fights)


def levels(fights=60):
    """Each level against the one below, in Ki and Lone Wolf (target: 65% of the decided)"""
    for game in ("ki", "lone-wolf"):
        trial(game, "veteran", "novice", fights)
        trial(game, "master", "veteran", fights)


def thoughts(table):
    """The time of each move, until the computer stops at the end of a round."""
    table.play("autoplay")
    while True:
        start = process_time()
        line = table.computer.line()
        if line is None:
            return
        table.play(line, COMPUTER)
        yield process_time() - start


def speed(_=None):
    """Thinking (target: within the time of 3,000 lines)"""
    script, lines = referee.repeated(200)
    print(f"  3,000 lines: {referee.seconds(referee.RUN, script) * 3000 / lines:.2f} s")
    for game in ("ki", "lone-wolf"):
        practice = Table(game).game.tactics().practice
        table = table_of(game, *(line.format(level="master") for line in practice))
        table.play("autoplay all master")
        times = [time for _ in range(8) for time in thoughts(table)]
        print(f"  a master's move in {game}: median {statistics.median(times):.2f} s,", end=" ")
        print(f"longest {max(times):.2f} s, of {len(times)}")
    heroes = [f"Hero {name}: join effort 7, boxes 30, team Heroes" for name in "ABC"]
    table = table_of("lone-wolf", *heroes, "add 10 Bandit", "autoplay all", "scene action")
    rounds = [sum(thoughts(table)) for _ in range(3)]
    print(f"  a round of ten veteran mooks and three such heroes: longest {max(rounds):.2f} s")


PARTS = {part.__name__: part for part in (speed, equals, stronger, wolf, levels)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--fights", type=int, help="in each trial; each part has its default")
    arguments = parser.parse_args()
    for name in arguments.parts or PARTS:
        print(PARTS[name].__doc__)
        PARTS[name](*filter(None, [arguments.fights]))
