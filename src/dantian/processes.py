"""Worker processes that leave Ctrl-C to their parent, and end with it even if it is killed."""

import os
import signal
import time
from _thread import interrupt_main
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Event, Thread
from typing import TypeVar

T = TypeVar("T")

_WATCH_SECONDS = 0.1


class OverdueError(Exception):
    """A job used up its time."""


class _Stop(BaseException):
    """No job's own handler catches this, but its transaction is rolled back."""


def process_pool(workers: int) -> ProcessPoolExecutor:
    # Spawning works the same on every system, and is safe beside other threads.
    return ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)


def within(seconds: float, job: Callable[[], T]) -> T:
    """Runs a job in a worker. The time is the processor's, so a busy machine refuses no more."""
    end, done = time.process_time() + seconds, Event()

    def stop(*_: object) -> None:
        if time.process_time() > end and not done.is_set():  # or it was a real Ctrl-C
            done.set()
            raise _Stop

    def watch() -> None:
        while not done.wait(_WATCH_SECONDS):
            interrupt_main()  # Windows has no alarm signal

    signal.signal(signal.SIGINT, stop)
    Thread(target=watch, daemon=True).start()
    try:
        try:
            return job()
        finally:
            done.set()
    except _Stop:
        raise OverdueError from None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
