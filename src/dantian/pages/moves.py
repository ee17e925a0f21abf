"""The panel of a seat's moves."""

from collections.abc import Iterator
from itertools import chain, takewhile
from typing import NamedTuple

from dantian.core.seats import SPECTATOR, Seat
from dantian.core.view import AnyView
from dantian.pages.rendering import render
from dantian.table.bots.practice import coaching, rematch
from dantian.table.commands.autoplay import Hint, Review
from dantian.table.options import Option, options
from dantian.table.table import Table


class Wish(NamedTuple):
    """Which moves a page wants."""

    who: str = ""
    follow: bool = False
    """Those of whoever here owes one, before those of `who`."""
    folds: bool = False
    """None, while the character's usual ones are closed and the table waits for another."""
    after: str = ""
    """The start of a line of `who`, to go on from."""


def in_focus(view: AnyView, wish: Wish) -> str | None:
    """Whose moves to show, or None for the GM's."""
    mine, is_gm = _mine(view), view.seat.role == "gm"
    asked = wish.who if wish.who in mine else None if is_gm else next(iter(mine), None)
    others = {s.name for s in view.state.on_stage() if s.autoplay or (s.player and is_gm)}
    owing = [p.character for p in view.prompts() if p.yours and p.character not in others]
    stays = asked is not None and asked in owing  # the GM's own call may wait on a character
    return owing[0] if wish.follow and owing and not stays else asked


def _mine(view: AnyView) -> list[str]:
    return [sheet.name for sheet in view.state.on_stage() if view.seat.plays(sheet)]


class MovesPanel:
    """A `Drawing`."""

    def __init__(self, campaign: str, table: Table, seat: Seat, wish: Wish, is_owner: bool) -> None:
        self._game, self._view, self._version = table.game, table.view(seat), table.version
        self.name = in_focus(self._view, wish)
        start, is_gm = wish.after if self.name == wish.who else "", seat.role == "gm"
        self._draft, self._begun = table.draft(start, seat, speaker=self.name), bool(start)
        self._paused = is_gm and table.computer.is_paused
        self._folds, self._is_owner = wish.folds and not start, is_owner
        self._given = {
            "campaign": campaign,
            "gm": is_gm,
            "proposals": [record.ruling for record in table.proposals(seat)],
            "has_secrets": is_gm and table.view(SPECTATOR).keeps_secrets,
        }

    def __call__(self) -> dict[str, object]:
        view, name, game = self._view, self.name, self._game
        drafted, owing = self._draft.view, {prompt.character for prompt in view.prompts()}
        sheet = drafted.known(name) if name else None
        found = options(game, self._draft, name, begun=self._begun, paused=self._paused, brief=True)
        may_fold = self._folds and name and name not in owing and any(owing)
        shown = _unless_first_are_closed(found) if may_fold else found
        groups: dict[str, list[Option]] = {}
        asks: list[Option] = []
        for option in shown or ():
            is_ask = option.verb in (Hint.verb, Review.verb)
            (asks if is_ask else groups.setdefault(option.group, [])).append(option)
        # What is owed comes first. Groups of one verb, as for two wounds, are owed together.
        listed = list(groups.values())
        first = list(takewhile(lambda group: group[0].verb == listed[0][0].verb, listed))
        html = render(
            "parts/moves.html",
            **self._given,
            game=game,
            view=view,
            mine=_mine(view),
            sheet=sheet,
            picture=game.picture(drafted, sheet) if sheet else {},
            folded=shown is None,
            first=first,
            rest=listed[len(first) :],
            asks=asks,
            owing=owing,
            paused=self._paused,
            coaching=coaching(drafted),
            rematch=rematch(drafted) if self._is_owner else None,  # nobody else makes campaigns
        )
        return {"version": self._version, "who": name or "", "html": html}


def _unless_first_are_closed(found: Iterator[Option]) -> Iterator[Option] | None:
    """The same options, or None if a first group is all closed. The rest are then never tried."""
    passed: list[Option] = []
    for option in found:
        if passed and option.group != passed[0].group:
            return None
        passed.append(option)
        if not option.closed:
            break
    return chain(passed, found)
