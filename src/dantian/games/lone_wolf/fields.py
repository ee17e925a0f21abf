"""The values that `expect` checks and `set` overrules."""

import re
from typing import get_args

from dantian.games.lone_wolf.house_rules import Mechanical
from dantian.games.lone_wolf.rules import afflictions, damage, figures, imbalances
from dantian.games.lone_wolf.rules.joining import MOST, SHEET
from dantian.games.lone_wolf.state import Condition, Fighter, WolfAct, WolfState, among
from dantian.kit import Field, Illegal, Unreadable, did_you_mean, key, limits, stored


def _within(name: str, value: int, most: int) -> int:
    if value > most:
        raise Illegal(SHEET, "That would take {} past {}.", name, most).hint("Give less.")
    return value


def _rating(name: str) -> Field:
    def write(act: WolfAct, fighter: Fighter, value: int) -> None:
        imbalances.alter(act, fighter, **{name: _within(name, value, MOST)})

    return Field(name, lambda _, fighter: getattr(fighter, name), write)


def _after_penalties(name: Mechanical, most: int) -> Field:
    """Setting it moves the rating by as much, so that the penalties still count."""
    derive = {"effort": figures.effort, "focus": figures.focus, "chakra": figures.chakra}[name]

    def write(act: WolfAct, fighter: Fighter, value: int) -> None:
        full = _within(name, value + figures.lost(act.rules, fighter, name), most)
        imbalances.alter(act, fighter, **{f"full_{name}": full})

    return Field(name, lambda state, fighter: derive(state.rules, fighter), write)


def _set_health(act: WolfAct, fighter: Fighter, value: int) -> None:
    act.change(fighter, health=_within("health", value, figures.full_health(act.rules, fighter)))


def _set_boxes(act: WolfAct, fighter: Fighter, value: int) -> None:
    boxes = _within("boxes", value, MOST)
    act.change(fighter, boxes=boxes, health=min(fighter.health, boxes * act.rules.box))


def _set_state(act: WolfAct, fighter: Fighter, state: Condition) -> None:
    if state == "standing":
        act.change(fighter, state=state)
    else:
        damage.fall(act, fighter, state)


FIELDS = (
    _after_penalties("effort", limits.DICE),
    _after_penalties("focus", MOST),
    Field("held", lambda _, fighter: len(fighter.held)),
    _after_penalties("chakra", MOST),
    stored("prana", spendable=True),
    Field("health", lambda _, fighter: fighter.health, _set_health),
    stored("aura"),
    stored("kharma", spendable=True),
    stored("zui", spendable=True),
    stored("result"),
    Field("imbalances", lambda _, fighter: len(fighter.imbalances)),
    Field("state", lambda _, fighter: fighter.state, _set_state, "word", get_args(Condition)),
    *map(_rating, ("degree", "pool", "recovery")),
    Field("boxes", lambda _, fighter: fighter.boxes, _set_boxes),
    stored("full aura"),
)


def imbalance_names(state: WolfState) -> list[str]:
    """Every name that an Imbalance has or could have at this table."""
    cast = state.cast.values()
    names = [imbalance.name for fighter in cast for imbalance in fighter.imbalances]
    curses = [curse for fighter in cast for curse in fighter.curses]
    return list(dict.fromkeys([*names, *afflictions.names_of(state), *curses]))


def of_imbalance(text: str) -> Field | None:
    """`left arm rank` or `anger aggravation`. Both are 0 for an Imbalance that is not there."""
    name, _, attribute = key(text).rpartition(" ")
    if not name or attribute not in ("rank", "aggravation"):
        return None

    def read(state: WolfState, fighter: Fighter) -> int:
        if imbalance := imbalances.meant(fighter, name):
            return int(getattr(imbalance, attribute))
        # Any name could be a curse that has healed, so only a likely slip is refused.
        known = imbalance_names(state)
        form = re.split(" (?:about|of) ", name)[0]
        if not (among(name, known) or among(form, known)) and (slip := did_you_mean(name, known)):
            raise Unreadable(imbalances.IMBALANCES, 'No Imbalance is called "{}".', name).hint(
                "{}", slip
            )
        return 0

    def write(act: WolfAct, fighter: Fighter, value: int) -> None:
        imbalances.put(act, fighter, imbalances.borne(fighter, name).but(**{attribute: value}))

    return Field(key(text), read, write)
