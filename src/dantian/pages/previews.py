"""A preview as a form shows it."""

from dantian.core.seats import Seat
from dantian.pages.changes import PAGE
from dantian.pages.rendering import render
from dantian.table.ruling import Ruling
from dantian.table.table import Table


def as_html(
    table: Table, seat: Seat, ruling: Ruling, speaker: str | None, since: int | None
) -> dict[str, str]:
    """The ruling with the lines that it takes back, and what its speaker has said `since`.

    Two people can choose the same move for one character at once. Its preview may then read just
    as it did, so the second of them is shown what the first has done.
    """
    undone = (old.ruling for n in ruling.undoes[:PAGE] for old in table.posts(seat, n - 1, 1))
    start = table.version if since is None else max(since, table.version - PAGE)
    moves = (record.ruling for record in table.records(seat, after=start) if record.kind != "talk")
    meanwhile = [new for new in moves if new.speaker == (speaker or "")]
    return {
        "html": render("parts/answer.html", ruling=ruling, game=table.game, undone=list(undone)),
        "meanwhile": "".join(
            render("parts/answer.html", ruling=new, game=table.game) for new in meanwhile
        ),
    }
