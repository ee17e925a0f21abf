"""The odds in play, against every roll of small pools."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dantian import Seat
from dantian.kit import Fact, Grid, chance
from tests.support import Play


def best(dice, held=()):
    """The best Set of every roll."""
    rolls = (Counter((*roll, *held)) for roll in product(range(10), repeat=dice))
    return Counter(max((10 * n + face for face, n in roll.items()), default=0) for roll in rolls)


def share(attack, defence, holds):
    pairs = product(attack.items(), defence.items())
    ways = sum(m * n for (a, m), (d, n) in pairs if holds(a - d))
    return chance(Fraction(ways, attack.total() * defence.total()))


def facts(panel):
    return {part.label: part.value for part in panel.parts if isinstance(part, Fact)}


def plus(sets, points):
    return Counter({value + points: ways for value, ways in sets.items()})


@pytest.fixture
def small():
    return Play(
        "lone-wolf",
        """Ren: join effort 4, focus 1, boxes 3, mastery heart, mastery spirit
        Mara: join effort 2, boxes 2, aura 3
        set Mara: health 14
        afflict Ren left arm effort""",
    )


def test_hits_boxes_and_ranks(small):
    small.say("Ren: odds Mara", "lone-wolf.odds")
    found = facts(small.table.play("Ren: odds Mara").panels[0])
    assert found["Chance to hit"] == share(best(4), best(2), lambda left: left > 0)
    assert found["Empties a box, and they stand"] == share(
        best(4), best(2), lambda left: 7 <= left <= 17
    )
    assert found["Vanquishes"] == share(best(4), best(2), lambda left: left > 17)
    assert found["Sway adds a Rank"] == share(plus(best(4), 10), best(2), lambda left: left >= 10)


def test_what_a_choice_costs(small):
    small.say("Ren: wield Scrap Sabre")
    (panel,) = small.table.preview("Ren: choose left arm mechanical").panels
    rows = {row[0]: row[1:] for row in next(p for p in panel.parts if isinstance(p, Grid)).rows}
    # Dramatic keeps four dice but loses the sabre's free Rank.
    attacks = best(4), plus(best(3), 10)
    assert rows["Chance to hit"] == tuple(share(a, best(2), lambda left: left > 0) for a in attacks)
    for attack, told in zip(attacks, rows["Expected damage"], strict=True):
        pairs = product(attack.items(), best(2).items())
        total = sum(max(0, a - d) * m * n for (a, m), (d, n) in pairs)
        assert Fraction(told) == round(Fraction(total, attack.total() * 100), 1)
    assert "no Power Mastery" in facts(panel)["Dramatic"]


def test_a_transfer_counts_held_dice_and_mastery(small):
    small.say("Ren: roll 7 1 2 3; hold 7")
    (panel,) = small.table.preview("Ren: roll").panels
    # Rank 5 takes four more 7s.
    assert facts(panel)["Spirit Rank 6, for a transfer"] == "0.01%"


def test_a_preview_uses_what_is_known_of_the_defence(small):
    small.say("Ren: roll 7 7 1 2")
    (panel,) = small.table.preview("Ren: attack Mara 27").panels
    assert facts(panel)["Chance to hit"] == share(Counter([27]), best(2), lambda left: left > 0)
    small.say("Mara: roll 9 9")
    assert facts(small.table.preview("Ren: attack Mara 27").panels[0])["Chance to hit"] == "0%"


def test_aggravation_that_is_there_brings_a_rank_nearer(small):
    small.say("afflict Mara fear effort\nset Mara: fear aggravation 18\nRen: roll 7 7 1 2")
    (panel,) = small.table.preview("Ren: sway Mara 11 fear").panels
    assert facts(panel)["Adds a Rank"] == share(Counter([21]), best(2), lambda left: left >= 2)


def test_a_hidden_foe_is_guessed_from_those_in_sight(small):
    small.say("hide Mara figures; assign Ren to Guest\nRen: roll 7 7 1 2")
    guest = Seat("player", "Guest")
    for line, attack in (("odds Mara", best(4)), ("attack Mara 27", Counter([27]))):
        panel = small.table.preview(line, guest).panels[0]
        assert facts(panel)["Chance to hit"] == share(attack, best(4), lambda left: left > 0)
        assert "a guess: Effort 4, Aura 0, Health 30" in str(panel)


def test_too_large_a_question_is_refused_but_spoils_no_preview(small):
    small.say("set all: effort 100; afflict Ren head effort")
    small.refuses("Ren: odds", "table.odds")
    assert "too much to count" in small.say("preview Ren: choose all mechanical")
