"""Spreading fights over the cores. Only a few batches exist at a time, however many are to come."""

import os
import pickle
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, as_completed
from multiprocessing import get_context, parent_process
from threading import Thread

from dantian.core.refusal import Illegal
from dantian.core.rules import LAB
from dantian.lab.fights import Matchup, play
from dantian.lab.tally import Tally

_BATCH = 10
_QUEUED = 3
"""Batches for each worker, so that none idles while this process plays one of its own."""
_MOST_JOBS = 60
"""Windows cannot wait on more."""


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def run(matchups: Sequence[Matchup], fights: int, jobs: int) -> Iterator[tuple[int, Tally]]:
    """The tallies of batches, in any order, each with the place of its matchup."""
    starts = range(0, fights, _BATCH)
    batches = (
        (place, range(start, min(start + _BATCH, fights)))
        for start in starts
        for place in range(len(matchups))
    )
    workers = min(jobs, _MOST_JOBS, len(starts) * len(matchups) // (_QUEUED + 1)) - 1
    if workers < 1:
        yield from ((place, play(matchups[place], numbers)) for place, numbers in batches)
        return
    _require_portable(matchups)
    # Spawning works the same on every system, and is safe beside other threads.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
    pending: dict[Future[Tally], int] = {}
    try:
        for place, numbers in batches:
            for done in [future for future in pending if future.done()]:
                yield pending.pop(done), done.result()
            if len(pending) < _QUEUED * workers:
                pending[pool.submit(play, matchups[place], numbers)] = place
            else:
                yield place, play(matchups[place], numbers)
        for done in as_completed(pending):
            yield pending[done], done.result()
    except BrokenExecutor as error:
        raise Illegal(LAB, "Another process stopped short.").hint(
            'Use one job. A Python script with more needs: if __name__ == "__main__"'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """It leaves Ctrl-C to its parent, and ends with it even if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _require_portable(matchups: Sequence[Matchup]) -> None:
    try:
        pickle.dumps([matchup.strategies for matchup in matchups])
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Illegal(LAB, "A strategy cannot be sent to another process.").hint(
            "Define it at the top level of a module, or use one job."
        ) from error
