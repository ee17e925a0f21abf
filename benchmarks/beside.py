"""The referee, the lab, vetoes and the audit, beside another release in one run.

    python benchmarks/beside.py PYTHON

PYTHON is an interpreter that has the other release installed. Each job runs in a fresh process,
ours and theirs in turn, and its figure is the least processor time of three runs, start-up aside.
The referee's script is that of referee.py, and the lab's fights are those of lab.py.
"""

import subprocess
import sys
from functools import partial
from time import process_time

import lab
import referee
import threads

from dantian import Table
from dantian.posts.audit import audit


def script():
    table = Table("ki", seed=1)
    for line in referee.repeated(100)[0].splitlines():
        str(table.play(line))


def vetoes(count):
    table = Table("ki")
    table.play("Ren: join pl 1500")
    for _ in range(count):
        table.play("set Ren: stamina 5")
    for _ in range(count):
        table.play("veto")


JOBS = {
    "100 scripted Ki duels": script,
    "100 Ki fights in the lab": partial(lab.simulate, "ki", 100, 1),
    "100 Lone Wolf fights in the lab": partial(lab.simulate, "lone-wolf", 100, 1),
    "an audit of 10,000 posts as text": partial(audit, threads.as_text(threads.duel(10_000))),
    "an audit of 10,000 posts as a page": partial(audit, threads.as_page(threads.duel(10_000))),
    "an audit of 10,000 posts as JSON": partial(audit, threads.as_json(threads.duel(10_000))),
    "20 vetoes": partial(vetoes, 20),
    "200 vetoes": partial(vetoes, 200),
}


def measure(name):
    JOBS[name]()  # imports and caches are start-up
    start = process_time()
    JOBS[name]()
    print(process_time() - start)


def main(other):
    for name in JOBS:
        runs = [
            [
                float(subprocess.check_output([python, __file__, "--job", name]))
                for python in (sys.executable, other)
            ]
            for _ in range(3)
        ]
        ours, theirs = map(min, zip(*runs, strict=True))
        print(f"{name}: {ours * 1000:,.0f} ms against {theirs * 1000:,.0f}, {ours / theirs:.2f}x")


if __name__ == "__main__":
    measure(sys.argv[2]) if sys.argv[1] == "--job" else main(sys.argv[1])
