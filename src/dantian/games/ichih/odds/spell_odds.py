"""Odds: the chances of a spell, before it is paid for and while it is worked."""

from collections.abc import Iterator

from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.odds.roll_odds import Attempt
from dantian.games.ichih.rules import book, casting, pricing, receipt, rolling, rolls
from dantian.games.ichih.rules.ordinary_tests import OrdinaryTest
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
    RealDice,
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

_NETS = "Successes less 1s, in one roll"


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
    yield Fact("One roll", chance(once.success), "chance")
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
    yield Fact("As a ritual", chance(course.success), "ritual chance")
    yield Fact("Botch in the ritual", chance(course.botch))
    if course.unfinished:
        yield Fact("Out of rolls", chance(course.unfinished))
    time = casting.time_of(round(course.rolls * minutes))
    yield Fact("Expected rolls", f"{shown(round(course.rolls, 1))}, about {time}")


def _panel(rules: IChihRules, caster: Caster, begun: Casting, willpower: int = 0) -> Panel:
    left = attempt(rules, caster, begun)
    left = left._replace(willpower=max(left.willpower, willpower))
    chart = outcome_chart(_NETS, left.nets())
    parts = (*facts(rules, caster, left, begun.minutes), chart)
    return Panel("Odds", parts, receipt.task(left.needed, left.dice, left.difficulty))


def _of_test(rules: IChihRules, caster: Caster, test: OrdinaryTest) -> Panel:
    dice = test.adjusted(test.handful(rules, caster))
    difficulty = pricing.bounded(rules, dice.difficulty)
    roll = Attempt(dice.pool, difficulty, 1, 1, rules.botch, rules.tens, test.willpower)
    parts = (*facts(rules, caster, roll, 0), outcome_chart(_NETS, roll.nets()))
    return Panel("Odds", parts, receipt.task(1, dice.pool, difficulty))


def for_command(view: IChihView, caster: Caster, command: Command) -> Iterator[Panel]:
    """The chances to show beside a preview. Too large a question does not spoil the preview."""
    rules, points = view.state.rules, 0
    match command:
        case OrdinaryTest() if not RealDice.given(command.dice):
            yield _of_test(rules, caster, command)
            return
        case Plan() | book.Prepare() | casting.BeginSpell():
            act = suppose(view, caster, command)
            caster = act.me
            paid = caster.casting if isinstance(command, casting.BeginSpell) else None
            begun = paid or casting.unpaid(rules, book.quote(act, ""))
        case rolling.Roll() if caster.casting and not RealDice.given(command.dice):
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
    """Show the exact chances of your plan, or of a spell by its name."""

    verb = "odds"
    looks = True
    example = "Yan: odds"
    spell: book.PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        me = act.me
        begun = me.casting_of(book.find(act, self.spell))
        asked = begun or casting.unpaid(act.rules, book.quote(act, self.spell))
        subject = "for the rest of" if begun else "of a fresh casting of" if me.casting else "of"
        act.say(CHANCES, "The odds {} {}.", subject, asked.spell.title)
        act.show(_panel(act.rules, me, asked))
