"""Practice: a duel against the computer, with a guide for the first few rounds."""

from dantian.core.bot_hooks import tactics_of
from dantian.core.game import AnyGame
from dantian.core.state import Level, Sheet
from dantian.core.view import AnyView


def setup(game: AnyGame, level: Level = "novice") -> list[str]:
    """The GM's lines. The person's character joins first, and the last line begins the fight."""
    return [line.format(level=level) for line in tactics_of(game).practice]


def coaching(view: AnyView) -> str:
    """What to tell a newcomer at this moment of such a duel, if anything."""
    duel = _duel(view)
    return tactics_of(view.game).coach(view.state, duel[0]) if duel else ""


def rematch(view: AnyView) -> Level | None:
    """Once such a duel is decided, the level at which the computer fought it."""
    duel = _duel(view)
    return (
        duel[1].autoplay if duel and tactics_of(view.game).is_decided(view.state, duel[0]) else None
    )


def _duel(view: AnyView) -> list[Sheet]:
    """The GM's own character, and then the computer's. A table with players is no practice."""
    stage = sorted(view.state.on_stage(), key=lambda sheet: bool(sheet.autoplay))
    is_duel = [bool(sheet.autoplay) for sheet in stage] == [False, True]
    return stage if is_duel and view.seat.role == "gm" and not stage[0].player else []
