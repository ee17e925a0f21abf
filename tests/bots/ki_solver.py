"""An exact solver of small Ki contests between equals, written from the rules and not the engine.

Amounts are whole hundredths of PL 1, which is the grain that the referee rounds to. Every amount
and every split of an attack is tried. Nobody has a technique or an aura, or lowers their power.
"""

from functools import cache
from typing import NamedTuple

BUDGET, NATURAL, CAP = 3, 3, 5
RULES = (
    "preset contest", "rule budget 3%", "rule natural-charge 3%", "rule charge-rate 1%",
    "rule charge-cap 5%", "rule concentration 1%", "rule aura-uses 0",
)  # fmt: skip
_SPLITS = ((1,), (2,), (3,), (1, 1), (1, 2), (2, 1), (1, 1, 1))


class Fighter(NamedTuple):
    durability: int
    stamina: int
    dodges: int
    charge: int = 0
    paused: bool = False
    incoming: tuple[int, ...] = ()
    used: int = 0
    """Of this post's budget, by blocks and dodges."""

    @property
    def charging(self):
        return self.charge and not self.paused

    def hit(self, amount):
        charge = 0 if amount and self.charging else self.charge
        return self._replace(durability=self.durability - amount, charge=charge)


@cache
def value(me, foe, posts):
    """1, 0 or -1 for the one to move, with so many posts left to both together."""
    if me.durability <= 0 or me.stamina <= 0:
        return -1
    if foe.durability <= 0 or foe.stamina <= 0:
        return 1
    if not (posts or me.incoming):
        return (me.durability > foe.durability) - (me.durability < foe.durability)
    values = [value(answered, foe, posts) for answered in _answers(me)]
    if me.charge:
        values.append(value(me._replace(charge=0, paused=False), foe, posts))
    for after, attacks in _posts(me) if posts else ():
        values.append(-value(foe._replace(incoming=attacks), after._replace(used=0), posts - 1))
    return max(values)


def _answers(me):
    for amount in me.incoming[:1]:
        rest = me._replace(incoming=me.incoming[1:])
        yield rest.hit(amount)
        for stopped in () if me.charging else range(1, min(amount, BUDGET - me.used) + 1):
            hurt = rest.hit(amount - stopped)._replace(used=me.used + stopped)
            yield hurt._replace(stamina=me.stamina - stopped)
            if me.dodges:
                yield hurt._replace(dodges=me.dodges - 1)


def _posts(me):
    """The fighter after each way to end the post, and the attacks that it sends."""

    def released(amount):
        paid = me._replace(stamina=me.stamina - amount, charge=0, paused=False, incoming=())
        return paid.hit(sum(me.incoming)), (amount,)

    if me.charge and not me.used:
        yield released(me.charge)
    if me.incoming:
        return
    if not (me.used or me.paused):
        grown = min(CAP, me.charge + 1) if me.charge else NATURAL
        yield me._replace(charge=grown), ()
        yield released(grown)
    if me.charging:
        yield me._replace(paused=True), ()
        return
    yield me, ()
    for attacks in _SPLITS:
        if sum(attacks) <= BUDGET - me.used:
            yield me._replace(stamina=me.stamina - sum(attacks)), attacks
