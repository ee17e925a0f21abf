"""Odds: the chances of a spell, before it is paid for and while it is worked."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from dantian.games.ichih.house_rules import Botch, IChihRules, Tens
from dantian.games.ichih.odds import roll_odds
from dantian.games.ichih.odds.roll_odds import Course
from dantian.games.ichih.rules import book, casting, pricing, receipt, rolling
from dantian.games.ichih.rules.planning import Plan
from dantian.games.ichih.rules.pricing import Price
from dantian.games.ichih.state import Caster, Casting, IChihAct, IChihState
from dantian.kit import (
    Chart,
    Command,
    Fact,
    Illegal,
    Mark,
    Note,
    Panel,
    Part,
    Rule,
    chance,
    shown,
)

CHANCES = Rule(
    "ichih.chances",
    Mark.READING,
    "`chance` is that of one roll, and `ritual chance` that of finishing before a botch. Both are "
    "exact, follow the house rules and assume no Willpower that is not yet spent. For a spell "
    "under way they start from what it has gathered.",
)

_MOST_BARS = 16
_FAINT = Fraction(1, 2000)


class Attempt(NamedTuple):
    """All that the chances of a spell depend on."""

    dice: int
    difficulty: int
    needed: int
    rolls: int | None
    """The most that a ritual may take."""
    botch: Botch
    tens: Tens
    willpower: int = 0
    """Sure successes, one on each of the first rolls."""

    @classmethod
    def at(cls, rules: IChihRules, price: Price) -> "Attempt":
        dice, limit = price.pool.dice, rules.ritual_rolls
        return cls(dice, price.difficulty, price.needed, limit, rules.botch, rules.tens)

    @classmethod
    def rest_of(cls, rules: IChihRules, begun: Casting, gathered: int = 0) -> "Attempt":
        limit = rules.ritual_rolls if begun.ritual else 1
        return cls(
            begun.pool,
            pricing.bounded(rules, begun.difficulty),
            begun.needed - gathered,
            None if limit is None else max(1, limit - begun.rolls),
            rules.botch,
            rules.tens,
            begun.willpower,
        )

    @property
    def once(self) -> Course:
        """How one roll ends."""
        return _course(self._replace(rolls=1))

    @property
    def ritual(self) -> Course:
        return _course(self)


@lru_cache(maxsize=256)
def _course(attempt: Attempt) -> Course:
    dice, difficulty, needed, rolls, botch, tens, willpower = attempt
    if rolls != 1:
        return roll_odds.course(
            dice, difficulty, needed, rolls, botch=botch, tens=tens, willpower=willpower
        )
    # One roll is far less work than a ritual, so it is answered even where a ritual is not.
    willed = willpower > 0
    works = roll_odds.chance(dice, difficulty, needed, botch=botch, tens=tens, willpower=willed)
    fails = roll_odds.botch_chance(dice, difficulty, botch=botch, tens=tens, willpower=willed)
    return Course(works, fails, 1 - works - fails, Fraction(1))


def of_plan(state: IChihState, caster: Caster) -> Attempt:
    if begun := caster.working(caster.plan):
        return Attempt.rest_of(state.rules, begun, caster.gathered)
    return Attempt.at(state.rules, pricing.price(state, caster, book.find(caster, "")))


def mean(rolls: Fraction) -> str:
    return shown(round(rolls, 1))


def one_roll(attempt: Attempt) -> Chart:
    """What one roll adds. Results too rare to draw, or beyond the last bar, are taken together."""
    nets = roll_odds.net_successes(
        attempt.dice, attempt.difficulty, tens=attempt.tens, willpower=attempt.willpower > 0
    )
    botch = attempt.once.botch
    gains = {0: sum((p for net, p in nets.items() if net <= 0), -botch)}
    gains |= {net: p for net, p in nets.items() if net > 0}
    likeliest = sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_BARS]
    drawn = [gain for gain in likeliest if gains[gain] >= _FAINT] or likeliest[:1]
    low, high = min(drawn), max(drawn)
    bars: dict[int, Fraction] = {}
    for gain, share in sorted(gains.items()):
        place = max(low, min(high, gain))
        bars[place] = bars.get(place, Fraction(0)) + share
    labels = {gain: str(gain) for gain in bars}
    if bars[low] != gains[low]:
        labels[low] = f"{low} or fewer"
    if bars[high] != gains[high] or attempt.tens == "reroll":
        labels[high] = f"{high} or more"
    rows = [(labels[gain], share) for gain, share in bars.items()]
    return Chart("Successes in one roll", (*([("botch", botch)] if botch else []), *rows))


def _parts(attempt: Attempt, caster: Caster, rules: IChihRules, minutes: int) -> Iterator[Part]:
    yield Fact("One roll", chance(attempt.once.success))
    if not attempt.willpower and caster.willpower >= rules.willpower_cost:
        yield Fact("With Willpower", chance(attempt._replace(willpower=1).once.success))
    yield Fact("Botch in one roll", chance(attempt.once.botch))
    if attempt.rolls != 1:
        yield from _ritual(attempt, minutes)
    yield one_roll(attempt)


def _ritual(attempt: Attempt, minutes: int) -> Iterator[Part]:
    try:
        course = attempt.ritual
    except Illegal as refusal:
        yield Fact("As a ritual", refusal.reason)
        return
    yield Fact("As a ritual", chance(course.success))
    yield Fact("Botch in the ritual", chance(course.botch))
    if course.unfinished:
        yield Fact("Out of rolls", chance(course.unfinished))
    time = casting.time_of(round(course.rolls * minutes))
    yield Fact("Expected rolls", f"{mean(course.rolls)}, about {time}")


def panel(rules: IChihRules, caster: Caster, attempt: Attempt, minutes: int = 0) -> Panel:
    minutes = minutes or casting.minutes_a_roll(rules, attempt.needed, attempt.dice)
    task = receipt.task(attempt.needed, attempt.dice, attempt.difficulty)
    return Panel("Odds", tuple(_parts(attempt, caster, rules, minutes)), task)


def for_command(state: IChihState, caster: Caster, command: Command) -> Iterator[Panel]:
    """The chances to show beside a preview. Too large a question does not spoil the preview."""
    rules, minutes = state.rules, 0
    match command:
        case Plan():
            attempt = Attempt.at(rules, pricing.price(state, caster, command.spell(state, caster)))
        case book.Prepare():
            attempt = Attempt.at(rules, book.quote(state, caster, command.spell))
        case casting.Beginning():
            begun = command.adjusted(command.casting(state, caster))
            attempt, minutes = Attempt.rest_of(rules, begun), begun.minutes
        case rolling.Roll(dice=()) if caster.casting:
            attempt, minutes = _roll(rules, caster, command), caster.casting.minutes
        case _:
            return
    try:
        yield panel(rules, caster, attempt, minutes)
    except Illegal as refusal:
        yield Panel("Odds", (Note(refusal.reason),))


def _roll(rules: IChihRules, caster: Caster, roll: rolling.Roll) -> Attempt:
    begun = rolling.under_way(caster)
    shifted = roll.adjusted(begun)
    attempt = Attempt.rest_of(rules, shifted, caster.gathered)
    if roll.willpower:
        points = caster.willpower // rules.willpower_cost if roll.until_done else 1
        attempt = attempt._replace(willpower=max(1, points))
    # A shift for one roll says nothing of the rolls after it.
    return attempt if roll.until_done or shifted == begun else attempt._replace(rolls=1)


class ShowOdds(Command):
    """Show the exact chances of your plan, or of a spell in your book."""

    verb = "odds"
    looks = True
    example = "Yan: odds"
    spell: book.PlanOrName = ""

    def decide(self, act: IChihAct) -> None:
        me, rules = act.me, act.rules
        spell = book.find(me, self.spell)
        if begun := me.working(spell):
            act.say(CHANCES, "The odds for the rest of {}.", spell.title)
            act.show(panel(rules, me, Attempt.rest_of(rules, begun, me.gathered), begun.minutes))
        else:
            price = book.quote(act.state, me, self.spell)
            act.say(CHANCES, "The odds of {}.", spell.title)
            act.show(panel(rules, me, Attempt.at(rules, price)))
