"""Questions that may take a second go to other processes, so that they hold up nobody."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, partial
from typing import ParamSpec, TypeVar

from starlette.exceptions import HTTPException

from dantian.calculator import QUESTIONS
from dantian.campaigns import Campaigns
from dantian.core.panels import Panel
from dantian.core.seats import GM, Seat
from dantian.language.cursor import Scope
from dantian.language.forms import Cells, form_of
from dantian.posts.audit import Options, audit
from dantian.posts.keeping import keep
from dantian.posts.report import Report
from dantian.table.ruling import Ruling
from dantian.table.table import Table
from dantian.web.schemas import Trial

P = ParamSpec("P")
T = TypeVar("T")

_PROCESSES = 2
_MOST_WAITING = 32


class Workers:
    """The processes start with the first question, and a second only if the first is busy."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._waiting >= _MOST_WAITING:
            raise HTTPException(429, "Many questions are being worked out. Try again in a moment.")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                _PROCESSES, multiprocessing.get_context("spawn"), _prepare
            )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(partial(job, *args, **kwargs)))
        except BrokenExecutor:
            self.close()
            raise HTTPException(503, "That question could not be finished. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _prepare() -> None:
    """Ctrl-C is the server's to handle, and a worker ends with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()


@cache
def own_store(db: str | None) -> Campaigns:
    return Campaigns(db)


def preview(db: str | None, campaign: str, line: str, seat: Seat, speaker: str | None) -> Ruling:
    return own_store(db).by_id(campaign).table().preview(line, seat, speaker=speaker)


def try_out(game: str, trial: Trial) -> Ruling:
    table = Table(game)
    for said in trial.setup:
        table.play(said.text(table, GM), speaker=said.speaker)
    return table.preview(trial.text(table, GM), speaker=trial.speaker)


def calculate(verb: str, cells: Cells) -> tuple[Panel, ...]:
    return tuple(form_of(QUESTIONS[verb]).fill(cells, Scope()).answer())


def check(
    db: str | None, thread: bytes, options: Options, campaign: str, accept: bool
) -> tuple[Report, str]:
    """The report, and what became of the campaign if one is named."""
    if not campaign:
        return audit(thread, options), ""
    report, _, told = keep(own_store(db), campaign, thread, options, accept=accept)
    return report, told
