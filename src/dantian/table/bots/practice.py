"""Practice: a duel against the computer, with a guide for the first few rounds."""

from dantian.core.bot_hooks import tactics_of
from dantian.core.game import AnyGame
from dantian.core.state import Level
from dantian.core.view import AnyView


def setup(game: AnyGame, level: Level = "novice") -> list[str]:
    """The GM's lines. The person's character joins first, and the last line begins the fight."""
    return [line.format(level=level) for line in tactics_of(game).practice]


def coaching(view: AnyView) -> str:
    """What to tell a newcomer at this moment of such a duel, if anything."""
    stage = view.state.on_stage()
    people = [sheet for sheet in stage if not sheet.autoplay]
    if len(stage) != 2 or len(people) != 1 or not view.seat.plays(people[0]):
        return ""
    return tactics_of(view.game).coach(view.state, people[0])
