"""The moves that every game with a computer player has, beside its own."""

from collections.abc import Iterator
from typing import get_args

from dantian.core.game import AnyGame
from dantian.core.moves import Offer
from dantian.core.state import Level, Sheet
from dantian.core.view import AnyView
from dantian.table.bots.hints import is_fighting
from dantian.table.commands.autoplay import Autoplay, Hint, Review

_GROUP = "Computer"


def offers(game: AnyGame, view: AnyView, me: Sheet | None, *, paused: bool) -> Iterator[Offer]:
    state, tactics = view.state, game.tactics()
    if tactics is None:
        return
    if me is None and paused:
        yield Offer(Autoplay(), label="go on", group=_GROUP, note="The computer is waiting")
    if any(tactics.is_decided(state, sheet) for sheet in ([me] if me else state.on_stage())):
        yield Offer(Review(), label="review the fight", group=_GROUP)
    elif me and state.rules.hints and _owes(view, me) and is_fighting(tactics, state, me):
        yield Offer(Hint(), group=_GROUP, note="What the computer would do, and why")
    if me is None:
        yield from _handing_over(state.on_stage())


def _owes(view: AnyView, me: Sheet) -> bool:
    return any(prompt.character == me.name and prompt.yours for prompt in view.prompts())


def _handing_over(stage: list[Sheet]) -> Iterator[Offer]:
    stage = sorted(stage, key=lambda sheet: sheet.player is None)  # the GM's own are likelier
    if names := [sheet.name for sheet in stage if not sheet.autoplay]:
        command = Autoplay(characters=(names[-1],), level="veteran")
        choices = {"characters": names, "level": get_args(Level)}
        yield Offer(command, choices, "let the computer play", _GROUP)
    if names := [sheet.name for sheet in stage if sheet.autoplay]:
        command = Autoplay(characters=(names[-1],), level="off")
        label = "take back from the computer"
        yield Offer(command, {"characters": names}, label, _GROUP)
