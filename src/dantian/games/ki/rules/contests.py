"""Contests: house rules that make a fight which can be played to win."""

from fractions import Fraction

from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import figures
from dantian.games.ki.state import Bout, Fighter, KiAct
from dantian.kit import Answer, FirstQuestion, Mark, Rule, figure, listed, openly, percent

BLOCK_COST = Rule(
    "ki.block-cost",
    Mark.READING,
    "`block-cost` is the stamina that each blocked point costs, and a block is then limited by the "
    "stamina in hand. By default blocks are free, so whoever attacks first tires first.",
)
POST_LIMIT = Rule(
    "ki.post-limit",
    Mark.READING,
    "With `post-limit N`, a bout has N rounds, of one post each. When the last attacks are "
    "answered, the standing side with the largest share of its durability left wins, and equal "
    "shares draw. A fighter who left the bout counts as having none, and the summoned do not "
    "count. `preset contest` is `block-cost 100%`, `dodging strict`, `dodge-limit 3` and "
    "`post-limit 20`.",
)

QUESTION = FirstQuestion(
    "As written, or a contest?",
    (
        Answer(
            "As written",
            "For telling a story: blocks are free, the GM judges dodges, and a bout has no limit.",
        ),
        Answer(
            "A contest",
            "For playing to win, by our own house rules: blocks cost stamina, dodges are strict "
            "and few, and after 20 posts each the less hurt side wins.",
            "preset contest",
        ),
    ),
)


def posts_left(rules: KiRules, bout: Bout | None) -> int | None:
    """The rounds that a bout can still run, this one included, if it has a limit."""
    if bout is None or rules.post_limit is None:
        return None
    return max(0, rules.post_limit - bout.round + 1)


def leaders(act: KiAct, bout: Bout, standing: set[str]) -> set[str]:
    """The sides with the largest share of their durability left."""
    act.flag(POST_LIMIT, "Bout {} has reached its limit of posts.", openly(bout.number))
    sides: dict[str, list[Fighter]] = {}
    for fighter in (act.state.cast[id_] for id_ in bout.fighters if id_ in act.state.cast):
        if fighter.side in standing:
            sides.setdefault(fighter.side, []).append(fighter)
    shares = {side: _share_left(act, bout, fighters) for side, fighters in sides.items()}
    return {side for side, share in shares.items() if share == max(shares.values())}


def _share_left(act: KiAct, bout: Bout, side: list[Fighter]) -> Fraction:
    side = [fighter for fighter in side if not fighter.summoner] or side
    fulls = [(fighter, figures.full(act.rules, fighter, "durability")) for fighter in side]
    left = sum(min(f.durability, full) for f, full in fulls if f.id in bout.order)
    share = Fraction(left) / sum(full for _, full in fulls)
    names = listed(figure(fighter, "durability", fighter.name) for fighter in side)
    told = "{}: {} of durability left.", names, percent(figures.rounded(share * 100) / 100)
    act.say(POST_LIMIT, *told)
    act.gist(*told)
    return share
