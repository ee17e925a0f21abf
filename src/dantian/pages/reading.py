"""The story for reading: a page at a time, or whole, in one file that needs no server."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files

from dantian.campaigns import Campaign
from dantian.core.seats import Seat
from dantian.pages import changes
from dantian.pages.faces import face, post_at
from dantian.pages.rendering import render
from dantian.table.record import Record
from dantian.table.ruling import Ruling
from dantian.table.table import Table

PAGE = 100
"""Lines to a page, so that a line's page never changes, and no page costs more than another."""

_BLANK = "data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22/%3E"


def story(table: Table, seat: Seat, after: int, limit: int, cited: int = 0) -> list[Ruling]:
    posts = table.posts(seat, after, limit)
    return [p.ruling for p in posts if changes.is_story(p) or p.number == cited]


def page(table: Table, seat: Seat, line: int) -> dict[str, object]:
    """The page that holds a line, for its template."""
    after = (min(max(line, 1), table.version) - 1) // PAGE * PAGE
    return {
        "rulings": story(table, seat, after, PAGE, cited=line),
        "chapters": table.chapters(),
        "earlier": after and after - PAGE + 1,
        "later": after + PAGE + 1 if after + PAGE < table.version else 0,
        "sight": changes.sight(table.view(seat)),
    }


def one_file(campaign: Campaign, seat: Seat) -> str:
    """Each picture is in it once, as a style, however many posts show it."""
    table, journal = campaign.table(), campaign.journal(seat)
    marks: dict[tuple[str, str | None], tuple[int, Record | None]] = {}

    def face_of(name: str, line: int = 0) -> str:
        post = post_at(table, seat, line)
        mark, _ = marks.setdefault((name, post.speaker if post else None), (len(marks), post))
        return f"{_BLANK}#face-{mark}"

    def pictures() -> Iterator[tuple[int, str]]:
        for (name, _), (mark, post) in marks.items():
            picture, media_type = face(journal, name, post)
            yield mark, f"data:{media_type};base64,{b64encode(picture).decode()}"

    pages = (story(table, seat, after, 5 * PAGE) for after in range(0, table.version, 5 * PAGE))
    names = [sheet.name for sheet in table.view(seat).state.cast.values()]
    static = files("dantian.pages") / "static"
    sheets = (static / f"{name}.css" for name in ("base", "panels", "story", "reading"))
    return render(
        "story-file.html",
        name=campaign.name,
        game=table.game,
        styles="\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets),
        chapters=table.chapters(),
        described=[(name, text) for name in names if (text := journal.description(name))],
        rulings=(ruling for each in pages for ruling in each),
        face_of=face_of,
        pictures=pictures(),
    )
