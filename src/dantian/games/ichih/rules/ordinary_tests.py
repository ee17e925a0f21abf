"""Ordinary tests: an Attribute rolled outside any spell."""

from typing import Annotated

from dantian.games.ichih.elements import ATTRIBUTE, Attribute, titled
from dantian.games.ichih.house_rules import IChihRules
from dantian.games.ichih.rules import casting, effects, pricing, receipt, rolling, rolls
from dantian.games.ichih.state import Caster, Handful, IChihAct
from dantian.kit import Flag, Help, Illegal, Labelled, Mark, RealDice, Rule, Whole, figure, limits

TESTS = Rule(
    "ichih.tests",
    Mark.CONTEXT,
    "`test` rolls an Attribute as it stands now, plus any dice for an Ability. The difficulty is "
    "6 (`test-difficulty`) unless the GM says otherwise. Successes, 1s, botches and Willpower "
    "count as in a spell's roll.",
)


class OrdinaryTest(casting.DiceCommand):
    """Roll an Attribute as it stands now, plus any dice for an Ability."""

    verb = "test"
    example = "Yan: test dexterity, ability 2, difficulty 7"
    attribute: Annotated[Attribute, ATTRIBUTE]
    dice: Annotated[tuple[int | str, ...], RealDice(), Help("Real dice; else they are rolled")] = ()
    ability: Annotated[
        int, Whole(0, limits.DICE), Labelled("ability", "plus", "+"), Help("Its dice")
    ] = 0
    difficulty: Annotated[
        int | None, Whole(2, 10), Labelled("difficulty", "diff"), Help("If the GM named one")
    ] = None
    willpower: Annotated[bool, Flag(), Help("Spend a point for one sure success")] = False

    def needs_approval(self) -> bool:
        """No sheet holds an Ability, so its dice are a bonus too."""
        return super().needs_approval() or bool(self.ability or self.difficulty)

    def handful(self, rules: IChihRules, caster: Caster) -> Handful:
        """Before any adjustment."""
        pool = caster.attribute(self.attribute) + self.ability
        return Handful(pool=pool, difficulty=self.difficulty or rules.test_difficulty)

    def decide(self, act: IChihAct) -> None:
        me, name = act.me, titled(self.attribute)
        plain = self.handful(act.rules, me)
        shifted = self.adjusted(plain)
        real = RealDice.given(self.dice)
        if len(self.dice) == 1 < shifted.pool and isinstance(self.dice[0], int):
            raise Illegal(TESTS, "One die is too few for this test.").hint(
                "Enter a face for each, or for an Ability say: ability {}", self.dice[0]
            )
        what = figure(me, "attributes", name, otherwise="an Attribute")
        act.say(TESTS, "{} tests {}{}.", me, what, " with real dice" if real else "")
        ability = f" + Ability {self.ability}" if self.ability else ""
        terms = f"{name} {me.attribute(self.attribute)}{ability}"
        act.say(TESTS, "{}.", me.secret(f"{terms} = {receipt.dice(plain.pool)}"))
        if me.shift(self.attribute):
            natural = figure(me, self.attribute, me.natural(self.attribute))
            act.say(effects.LATER_POOLS, "Without spells, {} is {}.", name, natural)
        self.say_adjustments(act, plain)
        if self.willpower:
            casting.spend_willpower(act, rolls.WILLPOWER)
        difficulty = pricing.bounded(act.rules, shifted.difficulty)
        throw = rolling.throw_dice(
            act, shifted.pool, difficulty, self.dice, willpower=self.willpower
        )
        act.change(me, successes=throw.gain)
        act.paragraph()
        if throw.botched:
            act.flag(rolls.BOTCH, "{} for {}!", me.secret("A botch"), me)
        else:
            verdict = f"succeeds, with {receipt.successes(throw.gain)}" if throw.gain else "fails"
            act.say(TESTS, "{} {}.", me, me.secret(verdict))
