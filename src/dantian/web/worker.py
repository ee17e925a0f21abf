"""A worker process. It reads pickled jobs from its input, until the server closes that or dies."""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from _thread import interrupt_main
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar

from dantian.web.pickling import LENGTH, framed

T = TypeVar("T")

_WATCH_SECONDS = 0.1


class OverdueError(Exception):
    """A job used up its time."""


class _Stop(BaseException):
    """No job's own handler catches this, but its transaction is rolled back."""


def serve() -> None:
    """Each answer is a result and an error, of which one is None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    gc.set_threshold(20_000, 20, 100)
    jobs, answers, sys.stdout = SimpleQueue[bytes](), sys.stdout.buffer, sys.stderr
    Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        try:
            answer = framed((pickle.loads(jobs.get())(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = framed((None, error))
        with suppress(OSError):  # the server is gone, and `_listen` is about to see it
            answers.write(answer)
            answers.flush()


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """A job must not outlive the server, or it would keep the database from the next one."""
    while head := sys.stdin.buffer.read(LENGTH.size):
        jobs.put(sys.stdin.buffer.read(*LENGTH.unpack(head)))
    os._exit(0)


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
