"""I Chih's house rules. Each default is the text's value, or else Context or our Reading."""

from typing import Annotated, Literal

from dantian.kit import Choice, Help, HouseRules, OrNone, Switch, Whole

Botch = Literal["original", "revised"]
Tens = Literal["plain", "reroll", "double"]
Difficulty = Literal["own-chi", "opposite-chi"]

_Count = Annotated[int, Whole(0, 100)]
_Positive = Annotated[int, Whole(1, 100)]
_Face = Annotated[int, Whole(2, 10)]
_Minutes = Annotated[int, Whole(1, 10_000)]


class IChihRules(HouseRules):
    single_yugen: Annotated[_Count, Help("Yugen for a spell of one element")] = 1
    cohort_yugen: Annotated[_Count, Help("Yugen for a Cohort spell")] = 2
    non_cohort_yugen: Annotated[_Count, Help("Yugen for each element of a Non-cohort spell")] = 2
    base_successes: Annotated[_Positive, Help("Base successes of any spell")] = 1
    extra_base: Annotated[_Count, Help("More for each further Non-cohort element")] = 1
    magnitude_per_dot: Annotated[_Positive, Help("Magnitude for one dot of an Attribute")] = 2
    soul_dot: Annotated[_Positive, Help("Magnitude for one dot of a Soul")] = 2
    modifier_successes: Annotated[_Count, Help("Successes for each level of a Modifier")] = 1
    raising_is_yang: Annotated[bool, Switch(), Help("Raising is Yang and lowering is Yin")] = True
    least_wu_tan: Annotated[_Count, Help("The rating needed in each Wu Tan used")] = 1
    difficulty: Annotated[Difficulty, Choice(Difficulty), Help("Which Chi sets the difficulty")] = (
        "own-chi"
    )
    difficulty_base: Annotated[_Positive, Help("Difficulty is this minus the spell's own Chi")] = 11
    easiest: Annotated[_Face, Help("The lowest difficulty")] = 2
    hardest: Annotated[_Face, Help("The highest difficulty")] = 10
    fortune_worth: Annotated[_Positive, Help("Successes that one Fortune buys off")] = 1
    fortune_cap: Annotated[
        int | None, OrNone(Whole(0, 100)), Help("The most Fortunes that count")
    ] = None
    botch: Annotated[Botch, Choice(Botch), Help("Which edition's botch")] = "original"
    tens: Annotated[Tens, Choice(Tens), Help("What a 10 does")] = "plain"
    willpower_cost: Annotated[_Positive, Help("Willpower for one sure success")] = 1
    ritual_rolls: Annotated[
        int | None, OrNone(Whole(1, 1000)), Help("The most rolls in a ritual")
    ] = None
    ritual_minutes: Annotated[_Minutes, Help("Minutes for a roll of a ritual")] = 1
    long_ritual_minutes: Annotated[_Minutes, Help("Minutes for a roll of a long ritual")] = 60
    long_ritual_gap: Annotated[
        _Count, Help("A ritual is long if it needs more than its pool plus this")
    ] = 10
    scene_continuance: Annotated[_Count, Help("The highest Continuance that a scene ends")] = 1
    attribute_limit: Annotated[_Positive, Help("An Attribute raised past this is flagged")] = 5
    test_difficulty: Annotated[_Face, Help("The usual difficulty of an ordinary test")] = 6


PRESETS = {"anniversary": {"botch": "revised", "tens": "double"}}
