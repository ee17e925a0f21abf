"""The values that `expect` checks and `set` overrules."""

from fractions import Fraction

from dantian.games.ki.rules import barriers, figures
from dantian.games.ki.rules.charging import CHARGING
from dantian.games.ki.rules.joining import require_power
from dantian.games.ki.state import ZERO, Fighter, KiAct
from dantian.kit import Field, Illegal, stored


def _set_pl(act: KiAct, fighter: Fighter, level: Fraction) -> None:
    require_power(level)
    act.change(fighter, level=level, normal_pl=max(level, fighter.normal_pl), fresh_gain=ZERO)


def _set_normal_pl(act: KiAct, fighter: Fighter, level: Fraction) -> None:
    now = min(fighter.level, level) if fighter.level < fighter.normal_pl else level
    act.change(fighter, normal_pl=require_power(level), level=now, fresh_gain=ZERO)
    if level < fighter.normal_pl:
        figures.rescale(act, act.rules, fighter)


def _set_charge(act: KiAct, fighter: Fighter, amount: Fraction) -> None:
    if amount and fighter.charge is None:
        raise Illegal(CHARGING, "{} holds no charge to change.", fighter).hint(
            "They must start one first."
        )
    charge = fighter.charge.but(amount=amount) if amount and fighter.charge else None
    act.change(fighter, charge=charge)


FIELDS = (
    Field("pl", lambda _, f: figures.pl(f), _set_pl, "amount"),
    Field("normal pl", lambda _, f: f.normal_pl, _set_normal_pl, "amount"),
    Field(
        "sensed",
        lambda _, f: figures.pl(f) if f.sensed is None else f.sensed,
        kind="amount",
        aliases=("sensed pl",),
    ),
    Field("budget", lambda state, f: figures.budget(state.rules, f), kind="amount"),
    Field("speed", lambda state, f: figures.speed(state.rules, f), kind="amount"),
    stored("durability", kind="amount"),
    stored("stamina", kind="amount", spendable=True),
    Field("charge", lambda _, f: f.charge.amount if f.charge else 0, _set_charge, "amount"),
    Field("barrier", lambda _, f: barriers.strength(f), kind="amount"),
    Field("state", lambda _, f: f.state, kind="word"),
    *map(stored, ("auras", "dodges", "wins", "losses", "draws")),
)
