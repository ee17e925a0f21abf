"""The story for reading: a page at a time, or whole, in one file that needs no server."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from dantian.campaigns import Campaign
from dantian.core.seats import Seat
from dantian.pages import changes
from dantian.pages.faces import face, post_at
from dantian.pages.rendering import render
from dantian.table.commands.plain_dice import PLAIN_DICE
from dantian.table.commands.values import OVERRIDE
from dantian.table.record import Record
from dantian.table.ruling import Ruling
from dantian.table.table import Table

PAGE = 100
"""Lines to a page, so that a line's page never changes, and no page costs more than another."""

_NO_STORY = ("ooc", "edit", "proposal")
_BEARS_ON_PLAY = {PLAIN_DICE.id, OVERRIDE.id}
_BLANK = "data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22/%3E"


def story(table: Table, seat: Seat, after: int, limit: int, cited: int = 0) -> list[Ruling]:
    """Those lines without table talk, housekeeping and what was taken back. Every roll stays."""
    posts = table.posts(seat, after, limit)
    return [p.ruling for p in posts if _is_story(p) or p.number == cited or p.dice]


def _is_story(post: Record) -> bool:
    """An amended move is told in its own place."""
    ruling = post.ruling
    if (
        ruling.undone
        or ruling.voice in _NO_STORY
        or (post.kind == "amend" and not ruling.narration)
    ):
        return False
    is_play = (not rule.startswith("table.") or rule in _BEARS_ON_PLAY for rule in ruling.rules)
    return bool(ruling.narration) or any(is_play)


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


@dataclass(frozen=True)
class AsStory:
    """A change as the last page of a campaign's story takes it."""

    campaign: str

    def __call__(self, table: Table, seat: Seat, after: int) -> tuple[int, object]:
        start = max(after, table.version - PAGE)
        revises = any(ruling.undoes or ruling.edits for ruling in table.log(seat, after=start))
        rulings, face_of = story(table, seat, start, PAGE), changes.faces_of(self.campaign)
        return table.version, {
            "version": table.version,
            "sight": changes.sight(table.view(seat)),
            "rewritten": start > after or revises,
            "log": render("parts/story.html", rulings=rulings, game=table.game, face_of=face_of),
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
