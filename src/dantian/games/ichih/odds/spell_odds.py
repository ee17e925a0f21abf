"""Odds: the chances of a spell, before it is paid for and while it is worked."""

from collections.abc import Iterator

from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.ichih.rules import book, casting, pricing, receipt, rolling, rolls
from dantian.games.ichih.rules.planning import Plan
from dantian.games.ichih.state import Caster, Casting, IChihAct, IChihView
from dantian.kit import (
    Command,
    Fact,
    Illegal,
    Mark,
    Note,
    Panel,
    Part,
    Rule,
    chance,
    outcome_chart,
    shown,
    suppose,
)

CHANCES = Rule(
    "ichih.chances",
    Mark.READING,
    "`chance` is that of one roll, and `ritual chance` that of finishing before a botch. Both are "
    "exact, follow the house rules and assume no Willpower that is not yet spent. For a spell "
    "under way they start from what it has gathered.",
)


def attempt(rules: IChihRules, caster: Caster, begun: Casting) -> Attempt:
    """What is left to do of a casting. One that is not yet paid for has gathered nothing."""
    limit = casting.rolls_allowed(rules, begun)
    gathered = caster.gathered if caster.casting and begun.target else 0
    return Attempt(
        begun.pool,
        pricing.bounded(rules, begun.difficulty),
        begun.needed - gathered,
        None if limit is None else max(1, limit - begun.rolls),
        rules.botch,
        rules.tens,
        begun.willpower,
    )


def facts(rules: IChihRules, caster: Caster, left: Attempt, minutes: int) -> Iterator[Part]:
    once = left.once()
    yield Fact("One roll", chance(once.success))
    if not left.willpower and rolls.sure_successes(rules, caster):
        yield Fact("With Willpower", chance(left._replace(willpower=1).once().success))
    yield Fact("Botch in one roll", chance(once.botch))
    if left.rolls == 1:
        return
    try:
        course = left.ritual()
    except Illegal as refusal:
        yield Fact("As a ritual", refusal.reason)
        return
    yield Fact("As a ritual", chance(course.success))
    yield Fact("Botch in the ritual", chance(course.botch))
    if course.unfinished:
        yield Fact("Out of rolls", chance(course.unfinished))
    time = casting.time_of(round(course.rolls * minutes))
    yield Fact("Expected rolls", f"{shown(round(course.rolls, 1))}, about {time}")


def _panel(rules: IChihRules, caster: Caster, begun: Casting, willpower: int = 0) -> Panel:
    left = attempt(rules, caster, begun)
    left = left._replace(willpower=max(left.willpower, willpower))
    chart = outcome_chart("Successes less 1s, in one roll", left.nets())
    parts = (*facts(rules, caster, left, begun.minutes), chart)
    return Panel("Odds", parts, receipt.task(left.needed, left.dice, left.difficulty))


def for_command(view: IChihView, caster: Caster, command: Command) -> Iterator[Panel]:
    """The chances to show beside a preview. Too large a question does not spoil the preview."""
    rules, points = view.state.rules, 0
    match command:
        case Plan() | book.Prepare() | casting.BeginSpell():
            act = suppose(view, caster, command)
            caster = act.me
            paid = caster.casting if isinstance(command, casting.BeginSpell) else None
            begun = paid or casting.unpaid(rules, book.quote(act.state, caster, ""))
        case rolling.Roll(dice=()) if caster.casting:
            begun = command.adjusted(caster.casting)
            if command.willpower:
                points = rolls.sure_successes(rules, caster) if command.until_done else 1
            if begun != caster.casting and not command.until_done:
                begun = begun.but(ritual=False)  # a shift for one roll says nothing of the next
        case _:
            return
    try:
        yield _panel(rules, caster, begun, points)
    except Illegal as refusal:
        yield Panel("Odds", (Note(refusal.reason),))


class ShowOdds(Command):
    """Show the exact chances of your plan, or of a spell in your book."""

    verb = "odds"
    looks = True
    example = "Yan: odds"
    spell: book.PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        me = act.me
        begun = me.casting_of(book.find(me, self.spell))
        asked = begun or casting.unpaid(act.rules, book.quote(act.state, me, self.spell))
        act.say(CHANCES, "The odds {} {}.", "for the rest of" if begun else "of", asked.spell.title)
        act.show(_panel(act.rules, me, asked))
