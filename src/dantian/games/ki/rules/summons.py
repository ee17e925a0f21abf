"""Summoned fighters."""

from fractions import Fraction

from dantian.games.ki.rules import effects, figures, order
from dantian.games.ki.state import Fighter, KiAct
from dantian.games.ki.techniques import KINDS_OF_TECHNIQUE, Technique
from dantian.kit import Illegal, Mark, Rule, counted, figure, free_name, key

SUMMON = Rule(
    "ki.summon",
    Mark.READING,
    "A summon brings in a fighter of that PL, on its user's side and seat, who posts last. It "
    "costs that PL in stamina. With neither `posts` nor `upkeep` the fighter stays for good. Any "
    "other is gone when the technique ends, when it or its user falls or leaves the bout, or when "
    "the bout does.",
)


def summon(act: KiAct, technique: Technique, level: Fraction) -> None:
    if level < 1:
        why = "{} would have a PL of {}, and a fighter needs 1."
        raise Illegal(SUMMON, why, technique.name, level).hint("Raise your power first.")
    me, fleeting = act.me, bool(technique.posts or technique.upkeep)
    name, taken = technique.name, [seen.name for seen in act.view.state.cast.values()]
    name = free_name(name, taken) if key(name) in map(key, taken) else name
    ties = {"team": me.team, "summoner": me.summoner or me.id, "fleeting": fleeting}
    helper = act.join(name, hidden=me.hidden, **ties, **figures.at_full(act.rules, level))
    helper = act.change(helper, player=me.player)
    act.paragraph()
    act.say(KINDS_OF_TECHNIQUE, "{} appears on {}'s side.", helper, me)
    act.say(SUMMON, "It has PL {}.", figure(helper, "pl", level))
    if technique.posts:
        act.say(effects.DURATION, "It stays for {} of {}'s.", counted(technique.posts, "post"), me)
    if fleeting:
        effects.begin(act, helper, me.id, technique, "summon", level, figures.pl(me))
    if bout := act.board.bout_of(me):
        order.enter(act, bout, helper)


def dismiss_spent(act: KiAct) -> None:
    while spent := next(
        (f for f in act.state.cast.values() if f.fleeting and _spent(act, f)), None
    ):
        act.flag(SUMMON, "{} is gone.", spent)
        act.remove(spent)


def _spent(act: KiAct, helper: Fighter) -> bool:
    tie = next((effect for effect in helper.effects if effect.figure == "summon"), None)
    if tie is None or not helper.standing:
        return True
    return act.board.bout_of(helper) is not act.board.bout_of(act.state.cast[tie.owner])
