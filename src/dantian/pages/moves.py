"""The panel of a seat's moves."""

from itertools import takewhile
from typing import NamedTuple

from dantian.core.seats import SPECTATOR, Seat
from dantian.core.state import Sheet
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
    """None, while it is another's turn in the character's bout."""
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


def _awaited_by(view: AnyView, sheet: Sheet) -> str | None:
    """Whom a character waits for in their own bout, while their seat owes nothing."""
    bout = next((ids for ids in view.game.groups(view.state).values() if sheet.id in ids), ())
    mates, prompts = {view.name(id_) for id_ in bout}, view.prompts()
    if any(prompt.yours or prompt.character == sheet.name for prompt in prompts):
        return None
    return next((prompt.character for prompt in prompts if prompt.character in mates), None)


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
        awaited = _awaited_by(view, sheet) if sheet else None
        folded = bool(awaited) and self._folds
        found = options(game, self._draft, name, begun=self._begun, paused=self._paused, brief=True)
        groups: dict[str, list[Option]] = {}
        asks: list[Option] = []
        for option in () if folded else found:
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
            picture=game.picture(drafted, sheet) if sheet and not folded else {},
            folded=folded,
            awaited=awaited,
            first=first,
            rest=listed[len(first) :],
            asks=asks,
            owing=owing,
            paused=self._paused,
            coaching=coaching(drafted),
            rematch=rematch(drafted) if self._is_owner else None,  # nobody else makes campaigns
        )
        return {"version": self._version, "who": name or "", "html": html}
