"""Lowering and recharging."""

from fractions import Fraction
from typing import Annotated

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import effects, figures, posts, technique_use
from dantian.games.ki.rules.attacks import worked_out
from dantian.games.ki.state import ZERO, Fighter, KiAct, KiState
from dantian.kit import (
    Amount,
    Command,
    Help,
    Illegal,
    Labelled,
    Mark,
    Quantity,
    Refusal,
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
    whole = figures.budget(rules, fighter)
    share = (
        figures.left(rules, fighter) / whole
        if whole
        else Fraction("recharge" not in fighter.post.did)
    )
    return figures.part(share, full_recharge(rules, fighter))


def _say_change(act: KiAct, rule: Rule, before: Fighter) -> None:
    me, level = act.me, figures.pl(act.me)
    act.say(rule, "PL {} → {}.", figure(me, "pl", figures.pl(before)), figure(me, "pl", level))
    budget, speed = figures.budget(act.rules, me, level), figures.speed(act.rules, me, level)
    template = "That makes a budget of {} and a speed of {}."
    act.say(
        figures.EFFECTIVE_PL, template, figure(me, "budget", budget), figure(me, "speed", speed)
    )


def _whole_post() -> Refusal:
    return Illegal(RECHARGE, "A full recharge is the whole post.").hint(
        "Recharge less, or do nothing else."
    )


class Lower(Command):
    """Lower your power."""

    verb = "lower"
    example = "Ren: lower to 40%"
    to: Annotated[Amount, Quantity(), Labelled(), Help("A figure or a share of normal PL")]

    def decide(self, act: KiAct) -> None:
        me = posts.start_acting(act, "mixed", "lower")
        if me.fresh_gain and me.fresh_gain >= full_recharge(act.rules, me):
            raise _whole_post()
        level, floor, now = worked_out(self.to, me.normal_pl), lowest(act.state, me), figures.pl(me)
        if level > now:
            raise Illegal(
                LOWER, "{} is above {}'s PL of {}.", level, me, figure(me, "pl", now)
            ).hint("To go up, recharge.")
        if level < floor:
            raise Illegal(
                LOWER, "{} is below {}'s floor of {}.", level, me, figure(me, "pl", floor)
            ).hint("Lower to {}; going further takes a technique.", figure(me, "pl", floor))
        act.say(LOWER, "{} powers down.", me)
        if any(effect.figure == "mode" for effect in me.effects):
            act.say(LEAVING_A_MODE, "That leaves the mode.")
            effects.end_where(act, me, lambda effect: effect.figure == "mode")
        before = act.me
        # The figure named is the effective one, so what techniques add or take is allowed for.
        shift = sum(effect.amount for effect in before.effects if effect.figure == "pl")
        level = min(me.level, max(floor, level - shift))
        act.change(me, level=level, fresh_gain=max(ZERO, me.fresh_gain - (me.level - level)))
        _say_change(act, LOWER, before)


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
        me = posts.start_acting(act, "mixed", "recharge")
        full, missing = full_recharge(rules, me), me.normal_pl - me.level
        asked = most if self.amount is None else worked_out(self.amount, me.normal_pl)
        if missing <= 0:
            raise Illegal(OF_NORMAL, "{} is already at full power.", me).hint(
                "There is nothing to recharge."
            )
        if asked > full:
            raise Illegal(
                RECHARGE,
                "{} is over the {} that {} can recharge in a post ({} of normal PL).",
                asked,
                figure(me, "pl", full),
                me,
                percent(rules.recharge),
            ).hint("Use {}.", percent(rules.recharge))
        gain = min(asked, missing)
        if gain > most or not gain:
            raise Illegal(
                RECHARGE_SHARE,
                "The rest of {}'s post can recharge {}.",
                me,
                figure(me, "pl", most or "nothing"),
            ).hint("Ask for an amount within that." if most else "Recharge in the next one.")
        if gain == full and len(me.post.did) > 1:
            raise _whole_post()
        act.say(RECHARGE, "{} stands still and recharges.", me)
        act.change(me, level=me.level + gain, fresh_gain=me.fresh_gain + gain)
        _say_change(act, OF_NORMAL, me)
        posts.use_budget(act, figures.rounded(figures.budget(rules, me) * gain / full))
        if gain < full:
            posts.say_what_is_left(act)
