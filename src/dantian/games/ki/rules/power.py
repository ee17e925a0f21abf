"""Lowering and recharging."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import budget, effects, figures, posts, technique_use
from dantian.games.ki.state import ZERO, Deed, Fighter, KiAct, KiState
from dantian.kit import (
    Amount,
    Command,
    Help,
    Illegal,
    Labelled,
    Mark,
    Quantity,
    Rule,
    figure,
    percent,
)

LOWER = Rule(
    "ki.lower",
    Mark.TEXT,
    "A fighter can lower their power by any amount at once, down to 10% of normal "
    "(`lowest-power`). Going below that takes a technique. Neither lowering nor recharging costs "
    "stamina.",
)
RECHARGE = Rule(
    "ki.recharge",
    Mark.TEXT,
    "A post recharges up to 25% of PL (`recharge`), and a full 25% is the whole post.",
)
OF_NORMAL = Rule(
    "ki.recharge-of-normal",
    Mark.CONTEXT,
    "A recharge is a share of normal PL, and never goes above it.",
)
RECHARGE_SHARE = Rule(
    "ki.recharge-share",
    Mark.READING,
    "A smaller recharge uses its share of the budget: 10% uses two fifths. With no amount it is as "
    "much as the post allows.",
)
LEAVING_A_MODE = Rule("ki.lower-ends-mode", Mark.READING, "Lowering one's power ends a mode.")


def lowest(state: KiState, fighter: Fighter) -> Fraction:
    floors = [t.power for t in technique_use.known_by(state, fighter) if t.kind == "suppress"]
    return max(
        figures.LEAST, figures.part(min([state.rules.lowest_power, *floors]), fighter.normal_pl)
    )


def full_recharge(rules: KiRules, fighter: Fighter) -> Fraction:
    return figures.part(rules.recharge, fighter.normal_pl)


def most_recharge(rules: KiRules, fighter: Fighter) -> Fraction:
    """What the rest of this post could recharge, were that much missing."""
    whole, full = figures.budget(rules, fighter), full_recharge(rules, fighter)
    if whole:
        return figures.part(figures.left(rules, fighter) / whole, full)
    return ZERO if Deed.RECHARGE in fighter.post.did else full


def _require_room(rules: KiRules, fighter: Fighter, gain: Fraction) -> None:
    if gain and gain >= full_recharge(rules, fighter) and len(fighter.post.did) > 1:
        why = "A full recharge is the whole post."
        raise Illegal(RECHARGE, why).hint("Recharge less, or do nothing else.")


class Lower(Command):
    """Lower your power."""

    verb = "lower"
    example = "Ren: lower to 40%"
    to: Annotated[Amount, Quantity(), Labelled(), Help("A figure or a share of normal PL")]

    def decide(self, act: KiAct) -> None:
        me = posts.act_with(act, Deed.LOWER)
        _require_room(act.rules, me, me.fresh_gain)
        level, floor = figures.worked_out(self.to, me.normal_pl), lowest(act.state, me)
        if level > figures.pl(me):
            why = "{} is above {}'s PL of {}."
            raise Illegal(LOWER, why, level, me, figures.pl(me)).hint("To go up, recharge.")
        if level < floor:
            raise Illegal(LOWER, "{} is below {}'s floor of {}.", level, me, floor).hint(
                "Lower to {}; going further takes a technique.", floor
            )
        act.say(LOWER, "{} powers down.", me)
        if any(effect.figure == "mode" for effect in me.effects):
            act.say(LEAVING_A_MODE, "That leaves the mode.")
            effects.end_where(act, me, lambda effect: effect.figure == "mode")
        before = act.me
        # The figure named is the effective one, so what techniques add or take is allowed for.
        shift = sum(effect.amount for effect in before.effects if effect.figure == "pl")
        level = min(me.level, max(floor, level - shift))
        act.change(me, level=level, fresh_gain=max(ZERO, me.fresh_gain - (me.level - level)))
        figures.say_changes(act, figures.EFFECTIVE_PL, before)
        act.gist("{} powers down to {}.", me, figure(me, "pl", figures.pl(act.me)))


class Recharge(Command):
    """Stand still and raise your lowered power."""

    verb = "recharge"
    aliases = ("power up",)
    example = "Ren: recharge 10%; punch Mara"
    amount: Annotated[
        Amount | None, Quantity(), Help("A figure or a share of normal PL; by default, all you can")
    ] = None

    def decide(self, act: KiAct) -> None:
        rules, most = act.rules, most_recharge(act.rules, act.me)
        me = posts.act_with(act, Deed.RECHARGE)
        full, missing = full_recharge(rules, me), me.normal_pl - me.level
        asked = figures.worked_out(self.amount, me.normal_pl) if self.amount else most
        if missing <= 0:
            why = "{} is already at full power."
            raise Illegal(OF_NORMAL, why, me).hint("There is nothing to recharge.")
        if asked > full:
            why = "{} is over the {} that {} can recharge in a post ({} of normal PL)."
            share = percent(rules.recharge)
            raise Illegal(RECHARGE, why, asked, full, me, share).hint("Use {}.", share)
        gain = min(asked, missing)
        if not 0 < gain <= most:
            why = "The rest of {}'s post can recharge {}."
            way_out = "Ask for an amount within that." if most else "Recharge in the next one."
            raise Illegal(RECHARGE_SHARE, why, me, most or "nothing").hint(way_out)
        _require_room(rules, me, gain)
        act.say(RECHARGE, "{} stands still and recharges.", me)
        act.change(me, level=me.level + gain, fresh_gain=me.fresh_gain + gain)
        figures.say_changes(act, OF_NORMAL, me)
        act.gist("{} recharges to {}.", me, figure(me, "pl", figures.pl(act.me)))
        budget.spend(act, figures.part(gain / full, figures.budget(rules, me)))
        if gain < full:
            budget.say_what_is_left(act)
