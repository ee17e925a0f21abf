"""Can one visitor spoil the server for the others?

    python benchmarks/visitors.py

A real server on loopback, each of whose processes may have 2 GB of address space and 120 s of the
processor's. A stranger sends eight costly previews at once, while another table asks `show`. Then
a player sends the longest line there is until the quota refuses it, and the page is opened.
The worst wait includes the start of a worker. It needs Linux.
"""

import resource
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.web.serving import Served

MB = 10**6
CROWD = [{"line": "add 100 Bandit"}] * 5
COSTLY = {
    "a line that multiplies a crowd": {"setup": CROWD, "line": "all: " + "team a; team b; " * 240},
    "the odds of a crowd": {"setup": CROWD, "line": "all: odds; odds; odds; odds"},
}


def timed(ask):
    start = perf_counter()
    return ask(), perf_counter() - start


def peak_megabytes(pid):
    """Of the server, and of its largest worker."""

    def peak(process):
        status = Path(f"/proc/{process}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1000

    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    workers = [peak(child) for task in tasks for child in task.read_text().split()]
    return f"peak {peak(pid):.0f} MB, and {max(workers):.0f} MB in a worker"


def stranger(served, other):
    with served.client() as client, ThreadPoolExecutor(8) as pool:
        client.timeout = 600
        for name, trial in COSTLY.items():

            def ask(trial=trial):
                return client.post("/games/lone-wolf/previews", json=trial)

            answer, seconds = timed(ask)
            flood, waits = [pool.submit(ask) for _ in range(8)], []
            while wait(flood, 0.5).not_done:
                waits.append(timed(lambda: served.say(other, "show"))[1])
            told = answer.json().get("error", {}).get("text", "answered")
            print(f"{name}, in {seconds:.1f} s: {told}")
            print(f"  another's show meanwhile: {median(waits):.2f} s, at worst {max(waits):.2f} s")


def player(served):
    path = served.campaign("ki", "Ren: join pl 9m\nMara: join pl 9m\nfight")
    with served.client(served.invite(path, "player", "Ren", "Mara")["token"]) as client:
        for turn in count():
            me, foe = ("Mara", "Ren") if turn % 2 else ("Ren", "Mara")
            line = f"{me}: " + "take;" * 220 * (turn > 0) + f"kick {foe} 1;" * 220
            answer = client.post(f"{path}/lines", json={"line": line})
            if answer.is_error:
                break
        size = len(served.owner.get(f"{path}/export").content)
        print(f"After {turn} long lines and {size / MB:.1f} MB: {answer.json()['error']['reason']}")
        page, seconds = timed(lambda: client.get(served.url + path.replace("/campaigns", "/t")))
        print(f"  the page then: {page.raise_for_status().status_code} in {seconds:.1f} s")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (2000 * MB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    with tempfile.TemporaryDirectory() as folder, Served(f"{folder}/web.db") as served:
        other = served.campaign("ki", "Ren: join pl 1500")
        stranger(served, other)
        player(served)
        print(peak_megabytes(served.process.pid))
