"""Dantian's exact odds beside icepool's, on the same questions.

Method: each question is asked cold, once, in a fresh process, and timed after the imports. Both
sides end with a dict of Fractions, and the answers must be equal. The two take turns, and each
figure is the median of several such processes. icepool is asked through its own operations.
The largest questions that the work budget must admit are then timed the same way.

    python benchmarks/odds.py [--runs N]
"""

import argparse
import pickle
import subprocess
import sys
from fractions import Fraction
from statistics import geometric_mean, median
from time import perf_counter

QUESTIONS = {
    "best_set(10)": lambda odds: odds.best_set(10),
    "best_set(30)": lambda odds: odds.best_set(30),
    "net_successes, 180 pools": lambda odds: [
        odds.net_successes(dice, difficulty) for difficulty in range(2, 11) for dice in range(1, 21)
    ],
    "ritual(8, 7, 12, 10)": lambda odds: odds.ritual(8, 7, 12, 10),
    "ranks_gained(10, 8, 5)": lambda odds: odds.ranks_gained(10, 8, 5),
}
LARGE = {
    "best_set(100)": lambda odds: odds.best_set(100),
    "best_set(100, held=[7])": lambda odds: odds.best_set(100, held=[7]),
    "net_successes(100, 6), re-rolling": lambda odds: odds.net_successes(100, 6, tens="reroll"),
    "ranks_gained(20, 20, 10)": lambda odds: odds.ranks_gained(20, 20, 10),
    "ritual(20, 6, 100, 100)": lambda odds: odds.ritual(20, 6, 100, 100),
    "the same, re-rolling": lambda odds: odds.ritual(20, 6, 100, 100, tens="reroll"),
}


class Icepool:
    """The same questions in icepool's terms."""

    def __init__(self):
        import icepool

        self.icepool = icepool

    @staticmethod
    def chances(die):
        whole = die.denominator()
        return {outcome: Fraction(count, whole) for outcome, count in die.items() if count}

    def best(self, dice):
        pool = self.icepool.z(10).pool(dice)
        return pool.largest_count_and_outcome().map(lambda rank, facing: 10 * rank + facing)

    def net(self, dice, difficulty):
        return dice @ self.icepool.Die({-1: 1, 0: difficulty - 2, 1: 11 - difficulty})

    def best_set(self, dice):
        return self.chances(self.best(dice))

    def net_successes(self, dice, difficulty):
        return self.chances(self.net(dice, difficulty))

    def ritual(self, dice, difficulty, needed, rolls):
        def step(gathered, net):
            if gathered in (-1, needed):
                return gathered
            return -1 if net < 0 else min(gathered + net, needed)

        end = self.icepool.Die([0]).map(step, self.net(dice, difficulty), repeat=rolls)
        return end.probability(needed)

    def ranks_gained(self, attack_dice, defence_dice, attacks):
        left = (self.best(attack_dice) - self.best(defence_dice)).clip(0, None)
        return self.chances((attacks @ left) // 10)


def answer_here(side, name):
    if side == "icepool":
        odds = Icepool()
    else:
        from dantian import odds
    question = (QUESTIONS | LARGE)[name]
    start = perf_counter()
    answer = question(odds)
    pickle.dump((perf_counter() - start, answer), sys.stdout.buffer)


def ask(side, name):
    command = [sys.executable, __file__, "--ask", side, name]
    return pickle.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def compare(runs):
    print(f"{'Question':36}{'Dantian':>12}{'icepool':>12}{'Faster':>9}")
    ratios = []
    for name in QUESTIONS:
        times = []
        for _ in range(runs):
            (ours, answer), (theirs, expected) = ask("dantian", name), ask("icepool", name)
            if answer != expected:
                sys.exit(f"{name}: the answers differ.")
            times.append((ours, theirs))
        ours, theirs = map(median, zip(*times, strict=True))
        ratios.append(theirs / ours)
        print(f"{name:36}{ours * 1000:9.2f} ms{theirs * 1000:9.2f} ms{ratios[-1]:8.1f}x")
    print(f"Geometric mean {geometric_mean(ratios):.1f}x (target: 25x; goal: 100x)")
    print(f"Least {min(ratios):.1f}x (target: 5x). The answers are the same.\n")
    print("The largest questions (target: about a second)")
    for name in LARGE:
        print(f"{name:36}{ask('dantian', name)[0] * 1000:9.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--ask", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.ask:
        answer_here(*arguments.ask)
    else:
        compare(arguments.runs)
