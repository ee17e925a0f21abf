"""Reading the dice: successes, 1s, botches and Willpower."""

from collections.abc import Sequence
from typing import NamedTuple

from dantian.games.ichih.house_rules import IChihRules, Tens
from dantian.games.ichih.state import Caster
from dantian.kit import Mark, Rule

SUCCESSES = Rule(
    "ichih.successes",
    Mark.CONTEXT,
    "A die at or over the difficulty is a success, and each 1 cancels one.",
)
BOTCH = Rule(
    "ichih.botch",
    Mark.CONTEXT,
    "More 1s than successes is a botch. With `botch revised`, only a 1 with no success rolled is "
    "one.",
)
WILLPOWER = Rule(
    "ichih.willpower",
    Mark.CONTEXT,
    "A point of Willpower (`willpower-cost`) buys one success that no 1 cancels, and that roll "
    "cannot botch. This is the rule of the 20th-anniversary editions.",
)
WU_TAN_ROLLS = Rule(
    "ichih.wu-tan-rolls",
    Mark.READING,
    "Willpower works on a Wu Tan roll as on any other, once a roll, and `cast willpower` pays for "
    "it in advance. A roll that nets below 0 without botching adds nothing, and takes nothing "
    "away.",
)
TENS = Rule(
    "ichih.tens",
    Mark.READING,
    "A 10 is one success, unless the table gives Wu Tan a specialty's 10s. With `tens double` it "
    "is two. With `tens reroll` it earns one more die, which counts like any other.",
)

TEN = 10


class Throw(NamedTuple):
    """What one roll came to."""

    hits: tuple[int, ...]
    """The face behind each success, lowest first. A doubled 10 is here twice."""
    ones: int
    botched: bool
    gain: int

    @property
    def cancelled(self) -> tuple[int, ...]:
        return self.hits[: self.ones]


def worth(tens: Tens, face: int, difficulty: int) -> int:
    """The successes that one face gives."""
    return 2 if face == TEN and tens == "double" else int(face >= difficulty)


def read(rules: IChihRules, faces: Sequence[int], difficulty: int, *, willpower: bool) -> Throw:
    hits = [face for face in sorted(faces) for _ in range(worth(rules.tens, face, difficulty))]
    ones = faces.count(1)
    botched = ones > len(hits) if rules.botch == "original" else ones > 0 and not hits
    return Throw(tuple(hits), ones, botched and not willpower, max(0, len(hits) - ones) + willpower)


def dice_due(rules: IChihRules, pool: int, faces: Sequence[int]) -> int:
    """The pool, and one more die for each 10 that earns one."""
    due = pool
    for place, face in enumerate(faces):
        due += rules.tens == "reroll" and face == TEN and place < due
    return due


def most_successes(rules: IChihRules, dice: int) -> int | None:
    """What the best roll gives without Willpower, or None if there is no best."""
    return None if rules.tens == "reroll" else dice * worth(rules.tens, TEN, TEN)


def sure_successes(rules: IChihRules, caster: Caster) -> int:
    """As many as a caster's Willpower would buy."""
    return caster.willpower // rules.willpower_cost
