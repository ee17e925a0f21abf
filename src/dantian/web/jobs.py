"""What the worker processes do. Each job imports what it needs, which keeps a worker small."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from dantian.core import limits
from dantian.core.panels import Panel
from dantian.core.seats import GM, Seat
from dantian.language.cursor import Scope
from dantian.language.forms import Cells, form_of
from dantian.table.ruling import Ruling
from dantian.table.table import Table

if TYPE_CHECKING:
    from dantian.campaigns import Campaigns
    from dantian.posts.audit import Options
    from dantian.posts.check.report import Report
    from dantian.posts.saving import Kept
    from dantian.web.schemas import Trial


@cache
def _store(db: str | None) -> Campaigns:
    from dantian.campaigns import Campaigns

    return Campaigns(db)


def preview(
    db: str | None, campaign: str, line: str, seat: Seat, speaker: str | None
) -> tuple[Ruling, int]:
    """The ruling, and the version that it holds for."""
    table = _store(db).by_id(campaign).table()
    return table.preview(line, seat, speaker=speaker), table.version


def portray(db: str | None, campaign: str, seat: Seat, name: str, picture: bytes | None) -> str:
    """Gives the character's id."""
    journal = _store(db).by_id(campaign).journal(seat)
    journal.set_portrait(name, picture)
    return journal.character(name).id


def think(db: str | None, campaign: str) -> tuple[str | None, int]:
    """The computer's next line, and the version that it holds for."""
    table = _store(db).by_id(campaign).table()
    return table.computer.line(limits.THOUGHT_SECONDS), table.version


def try_out(game: str, trial: Trial) -> Ruling:
    table = Table(game)
    for said in trial.setup:
        table.play(said.text(table, GM), speaker=said.speaker)
    return table.preview(trial.text(table, GM), speaker=trial.speaker)


def calculate(verb: str, cells: Cells) -> tuple[Panel, ...]:
    from dantian.calculator import QUESTIONS

    return tuple(form_of(QUESTIONS[verb]).fill(cells, Scope()).answer())


def story(db: str | None, campaign: str, seat: Seat) -> str:
    from dantian.pages.reading import one_file

    return one_file(_store(db).by_id(campaign), seat)


def begin_following(db: str | None, thread: bytes, options: Options) -> tuple[Kept, str | None]:
    from dantian.posts import forum

    return forum.begin(_store(db), thread, options)


def paste(db: str | None, campaign: str, posts: bytes, accept: bool) -> Kept:
    from dantian.posts import forum

    return forum.paste(_store(db), _store(db).by_id(campaign), posts, accept=accept)


def check(
    db: str | None, thread: bytes, options: Options, campaign: str, accept: bool
) -> tuple[Report, str]:
    """The report, and what became of the campaign if one is named."""
    from dantian.posts.audit import audit
    from dantian.posts.saving import keep

    if not campaign:
        return audit(thread, options), ""
    report, _, told = keep(_store(db), campaign, thread, options, accept=accept)
    return report, told
