"""What a stream carries: a change as JSON for programs, or as HTML for our own page."""

from hashlib import sha256

from dantian.core.seats import Seat
from dantian.core.view import AnyView
from dantian.pages.rendering import render
from dantian.table.ruling import Ruling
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


def requests(table: Table, seat: Seat, after: int) -> tuple[str, ...]:
    """The ids of this seat's own lines since that version, which settle its outbox."""
    return tuple(record.request for record in table.records(seat, after=after) if record.request)


def as_json(table: Table, seat: Seat, after: int) -> tuple[int, object]:
    rulings = [ruling.to_json() for ruling in table.log(seat, after=after, limit=PAGE)]
    return min(table.version, after + PAGE), {"rulings": rulings, "state": state_json(table, seat)}


def as_html(table: Table, seat: Seat, after: int) -> tuple[int, object]:
    view, start = table.view(seat), max(after, table.version - PAGE)
    rulings, prompts = table.log(seat, after=start), view.prompts()
    return table.version, {
        "version": table.version,
        "sight": sight(view),
        "rewritten": start > after or any(ruling.undoes for ruling in rulings),
        "requests": requests(table, seat, start),
        "log": log_html(table, rulings),
        "prompts": render("parts/prompts.html", prompts=prompts),
        "stage": render("parts/stage.html", view=view, game=table.game, prompts=prompts),
    }


def log_html(table: Table, rulings: list[Ruling], earlier: int = 0) -> str:
    """Entries, the newest first, and a way to the `earlier` ones if there are any."""
    return render("parts/log.html", rulings=rulings[::-1], game=table.game, earlier=earlier)
