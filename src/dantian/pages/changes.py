"""What a stream carries: a change as JSON for programs, or as HTML for our own page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from urllib.parse import urlencode

from dantian.core.seats import Seat
from dantian.core.view import AnyView
from dantian.pages.rendering import Drawing, link, render
from dantian.table.commands.plain_dice import PLAIN_DICE
from dantian.table.commands.values import OVERRIDE
from dantian.table.record import Record
from dantian.table.ruling import Ruling
from dantian.table.table import Table

PAGE = 40
"""Lines of the log that go out at a time."""

_NO_STORY = ("ooc", "edit", "proposal")
_BEARS_ON_PLAY = {PLAIN_DICE.id, OVERRIDE.id}


def sight(view: AnyView) -> str:
    """A mark of whom this seat can see, how well, and by what name. The whole log follows it."""
    seen = sorted((id_, sheet.name, view.knows(id_)) for id_, sheet in view.state.cast.items())
    return sha256(repr(seen).encode()).hexdigest()[:12]


def state_json(table: Table, seat: Seat) -> dict[str, object]:
    view = table.view(seat)
    return {
        "version": table.version,
        "sight": sight(view),
        "board": [panel.to_json() for panel in table.game.scene(view)],
        "characters": [
            {
                "name": s.name,
                "player": s.player,
                "benched": s.benched,
                "card": view.card(s).to_json(),
            }
            for s in view.state.cast.values()
        ],
        "prompts": [{"character": p.character, "text": p.text} for p in view.prompts()],
    }


def faces_of(campaign: str) -> Callable[..., str]:
    def face_of(name: str, line: int = 0) -> str:
        query = urlencode({"name": name, "line": line} if line else {"name": name})
        return link(f"/t/{campaign}/face?{query}")

    return face_of


def is_story(post: Record) -> bool:
    """Not table talk, housekeeping or what was taken back. Every roll is."""
    ruling = post.ruling
    is_moved = post.kind == "amend" and not ruling.narration  # it is told in the place of its line
    is_left_out = ruling.undone or ruling.voice in _NO_STORY or is_moved
    is_play = (not rule.startswith("table.") or rule in _BEARS_ON_PLAY for rule in ruling.rules)
    return (not is_left_out and (bool(ruling.narration) or any(is_play))) or bool(post.dice)


def as_json(table: Table, seat: Seat, after: int) -> tuple[int, Drawing]:
    rulings = [ruling.to_json() for ruling in table.log(seat, after=after, limit=PAGE)]
    drawing = partial(dict[str, object], rulings=rulings, state=state_json(table, seat))
    return min(table.version, after + PAGE), drawing


@dataclass(frozen=True)
class AsHtml:
    """Those of one campaign are equal, so that its watchers can share a rendering."""

    campaign: str

    def __call__(self, table: Table, seat: Seat, after: int) -> tuple[int, Drawing]:
        start = max(after, table.version - PAGE)
        records = list(table.records(seat, after=start))
        rulings = [record.ruling for record in records]
        about = {
            "version": table.version,
            "rewritten": start > after or any(ruling.undoes or ruling.edits for ruling in rulings),
            "story": [record.number for record in records if is_story(record)],
        }
        return table.version, partial(self._draw, table.view(seat), rulings, about)

    def _draw(self, view: AnyView, rulings: list[Ruling], about: dict[str, object]) -> object:
        face = faces_of(self.campaign)
        seen = {"view": view, "game": view.game, "prompts": view.prompts(), "face_of": face}
        return {
            **about,
            "sight": sight(view),
            "log": render("parts/log.html", **seen, rulings=rulings, earlier=0),
            **{
                part: render(f"parts/{part}.html", **seen) for part in ("prompts", "board", "stage")
            },
        }
