"""What the web table draws of a character: dice, boxes, slots and a body."""

from dantian.games.lone_wolf.rules import choosing, figures, sets
from dantian.games.lone_wolf.state import Fighter, WolfView


def picture(view: WolfView, fighter: Fighter) -> dict[str, object]:
    rules, board = view.state.rules, view.state.board
    hurt = {imbalance.name.casefold(): imbalance.rank for imbalance in fighter.imbalances}
    left = (fighter.health - box * rules.box for box in range(fighter.boxes))
    return {
        "sets": sets.sets_of(fighter),
        "box": rules.box,
        "boxes": [max(0, min(rules.box, health)) for health in left],
        "open_slots": figures.focus(rules, fighter),
        "open_chakra": figures.chakra(rules, fighter),
        "hurt": hurt,
        "choosing": board.choosing and bool(choosing.undecided(rules, fighter)),
    }
