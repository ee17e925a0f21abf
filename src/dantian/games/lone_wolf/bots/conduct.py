"""The computer: how it plays out the Dramatic Penalties that have no number.

People are reminded of these, and the GM has a veto. The computer holds itself to them.
"""

from typing import Literal

from dantian.games.lone_wolf.rules import figures
from dantian.games.lone_wolf.state import Fighter, Imbalance, WolfState
from dantian.kit import key

Deed = Literal["strike", "sway", "curse", "plan"]

_HOSTILE: tuple[Deed, ...] = ("strike", "sway", "curse")
BANS: dict[str, tuple[Deed, ...]] = {
    **dict.fromkeys(("sorrow", "shame", "guilt", "fear"), _HOSTILE),
    "anger": ("sway", "curse", "plan"),
    "eyes": ("strike",),
    "mouth": ("sway",),
}


def bans(imbalance: Imbalance, deed: Deed, target: Fighter | None = None) -> bool:
    name = key(imbalance.name)
    if name == "fear" and imbalance.about:
        feared = set(key(imbalance.about).removeprefix("the ").split())
        named = set(key(target.name).split()) if target else set()
        return bool(named) and (feared <= named or named <= feared)
    return deed in BANS.get(name, ())


def allows(state: WolfState, me: Fighter, deed: Deed, target: Fighter | None = None) -> bool:
    dramatic = (i for i in me.imbalances if figures.in_force(state.rules, me, i) == "dramatic")
    return not any(bans(imbalance, deed, target) for imbalance in dramatic)
