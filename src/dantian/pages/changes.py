"""What a stream carries: a change as JSON for programs, or as HTML for our own page."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import urlencode

from dantian.core.seats import Seat
from dantian.core.view import AnyView
from dantian.pages.rendering import link, render
from dantian.table.table import Table

PAGE = 40
"""Lines of the log that go out at a time."""


def sight(view: AnyView) -> str:
    """A mark of whom this seat can see, and how well. When it changes, so may the whole log."""
    seen = sorted((id_, view.knows(id_)) for id_ in view.state.cast)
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


def as_json(table: Table, seat: Seat, after: int) -> tuple[int, object]:
    rulings = [ruling.to_json() for ruling in table.log(seat, after=after, limit=PAGE)]
    return min(table.version, after + PAGE), {"rulings": rulings, "state": state_json(table, seat)}


@dataclass(frozen=True)
class AsHtml:
    """Those of one campaign are equal, so that its watchers can share a rendering."""

    campaign: str

    def __call__(self, table: Table, seat: Seat, after: int) -> tuple[int, object]:
        view, start = table.view(seat), max(after, table.version - PAGE)
        rulings, face = table.log(seat, after=start), faces_of(self.campaign)
        seen = {"view": view, "game": table.game, "prompts": view.prompts(), "face_of": face}
        return table.version, {
            "version": table.version,
            "sight": sight(view),
            "rewritten": start > after or any(ruling.undoes or ruling.edits for ruling in rulings),
            "log": render("parts/log.html", **seen, rulings=rulings, earlier=0),
            **{
                part: render(f"parts/{part}.html", **seen) for part in ("prompts", "board", "stage")
            },
        }
