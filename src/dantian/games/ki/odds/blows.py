"""What an attack comes to. The referee is asked, so no rule is written here."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, get_args

from dantian.games.ki.rules import answers, attacks, charging, releasing
from dantian.games.ki.rules.posts import Pass
from dantian.games.ki.state import ZERO, Arena, Bout, Fighter, KiAct, KiView
from dantian.games.ki.techniques import BattleFigure, Technique
from dantian.kit import GM, Command, Illegal, View, limits, suppose

LONGEST_CHARGE = 12
_AMPLE = Fraction(limits.AMOUNT**2)
_STEADY = (*get_args(BattleFigure), "mode")


class Blow(NamedTuple):
    """An attack that takes so many posts. A plain one can be made smaller to save stamina."""

    posts: int = 1
    amount: Fraction = ZERO
    speed: Fraction = ZERO
    cost: Fraction = ZERO
    taken: Fraction = ZERO
    blocked: Fraction = ZERO
    """What lands when the defender blocks all that they can."""
    effort: Fraction = ZERO
    """The stamina that such a block costs."""
    technique: Technique | None = None
    plain: bool = False


def tried(view: KiView, me: Fighter, *commands: Command, finish: bool = False) -> KiAct | None:
    """What a line would do, or None if the rules refuse it."""
    try:
        return suppose(view, me, *commands, finish=finish)
    except Illegal:
        return None


def plain(view: KiView, me: Fighter, foe: Fighter) -> Blow:
    """A whole budget."""
    blow = _blow(_alone(view, me, foe), 1, attacks.Blast(target="foe"))
    return blow._replace(plain=True) if blow else Blow()


def charged(view: KiView, me: Fighter, foe: Fighter, technique: Technique | None) -> Iterator[Blow]:
    """Each length of charge that can be released, until it stops growing."""
    view, held = _alone(view, me, foe), None
    if technique and technique.rate is None:
        yield _blow(view, 1, releasing.Use(technique=technique.name, target="foe")) or Blow()
    charge = charging.ChargeUp(attack=technique.name if technique else "blast")
    for posts in range(1, LONGEST_CHARGE + 1):
        after = tried(view, view.named("me"), charge, finish=True)
        if after is None or after.me.charge == held:
            return
        if blow := _blow(view, posts, charge, releasing.Release(target="foe")):
            yield blow
        view, held = after.view, after.me.charge


def _alone(view: KiView, me: Fighter, foe: Fighter) -> KiView:
    """A bout of `me` and `foe`, between posts, in which nobody falls and no effect runs out."""
    cast = {
        name: Fighter(
            id=name,
            name=name,
            normal_pl=fighter.normal_pl,
            level=fighter.level,
            durability=_AMPLE,
            stamina=_AMPLE,
            techniques=fighter.techniques,
            effects=tuple(
                e.but(posts=None, upkeep=ZERO) for e in fighter.effects if e.figure in _STEADY
            ),
        )
        for name, fighter in {"me": me, "foe": foe}.items()
    }
    ids, rules = tuple(cast), view.state.rules.but(turn_order="free", post_limit=None)
    board = Arena(bouts=(Bout(number=1, fighters=ids, order=ids, waiting=ids),))
    return View(view.game, view.state._replace(cast=cast, board=board, rules=rules), GM)


def _blow(view: KiView, length: int, *line: Command) -> Blow | None:
    thrown = tried(view, view.named("me"), *line)
    if thrown is None:
        return None
    (attack,), cost = thrown.named("foe").incoming, _AMPLE - thrown.me.stamina
    taken = _answered(thrown.view, answers.Take(), length)
    assert taken is not None
    blocked = _answered(thrown.view, answers.Block(), length) or taken
    lands, passes = _AMPLE - taken.durability, _AMPLE - blocked.durability
    effort = max(ZERO, taken.stamina - blocked.stamina)
    return Blow(length, attack.amount, attack.speed, cost, lands, passes, effort, attack.technique)


def _answered(view: KiView, answer: Command, length: int) -> Fighter | None:
    """The foe after that answer, and after whatever burns before the next blow."""
    act = tried(view, view.named("foe"), answer)
    for _ in range(length):
        if act and any(effect.figure == "burn" for effect in act.me.effects):
            act = tried(act.view, act.me, Pass(), finish=True)
    return act.me if act else None
