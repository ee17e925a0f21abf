"""The budget: what a mixed post can hold."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.rules import figures, hiding
from dantian.games.ki.state import KiAct
from dantian.kit import Amount, Help, Illegal, Mark, Quantity, Refusal, Rule, figure, percent, words

BUDGET = Rule("ki.budget", Mark.TEXT, "A mixed post is worth up to 30% of PL in damage (`budget`).")
TIMING = Rule(
    "ki.budget-timing",
    Mark.READING,
    "The budget goes by effective PL as the post's acting begins. A `lower` earlier in the line "
    "shrinks it; a `recharge` raises it only from the next post. A percentage in an attack or a "
    "block is of that same PL.",
)


Asked = Annotated[
    Amount | None, Quantity(), Help("A figure or a share of PL; by default, all you can")
]


def asked(act: KiAct, amount: Amount | None, way_out: str) -> tuple[Fraction, Fraction]:
    """What an attack or a block asks for, and what is left. With no amount they are the same."""
    left = figures.left(act.rules, act.me)
    if not left:
        raise Illegal(BUDGET, "{} has no budget left in this post.", act.me).hint(way_out)
    if not amount:
        return left, left
    level = figures.post_pl(act.me)
    worked_out = figures.worked_out(amount, level)
    if amount.share and worked_out != amount.value * level:
        act.say(figures.ROUNDING, "The share rounds down to {}.", figure(act.me, "pl", worked_out))
    return worked_out, left


def exceeded(act: KiAct, amount: Fraction, left: Fraction) -> Refusal:
    me, whole = act.me, figures.budget(act.rules, act.me)
    if me.post.used:
        return Illegal(
            BUDGET, "{} is over the {} left of {}'s budget of {}.", amount, left, me, whole
        )
    working = words("{} of PL {}", percent(act.rules.budget), figures.post_pl(me))
    return Illegal(BUDGET, "{} is over {}'s budget of {} ({}).", amount, me, whole, working)


def spend(act: KiAct, amount: Fraction) -> None:
    post = act.me.post
    me = act.change(act.me, post=post.but(used=post.used + amount if post.used else amount))
    if me.sensed is not None and hiding.spare(act.rules, me) < 0:
        hiding.show_true_power(act, me)


def say_what_is_left(act: KiAct) -> None:
    rules, me = act.rules, act.me
    act.say(
        BUDGET,
        "{} of {} is left for this post.",
        lambda: figure(me, "budget", figures.left(rules, me)),
        lambda: figures.budget(rules, me),
    )
