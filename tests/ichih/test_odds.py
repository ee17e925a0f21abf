from fractions import Fraction
from itertools import product

import pytest

from dantian.games.ichih.odds import splits as search
from dantian.games.ichih.rules import rolls
from dantian.kit import Chart, Fact
from tests.support import Play

SHOPKEEPER = "Yan: plan yin fire 3, metal 3, earth 3"


def facts(ruling):
    return {p.label: p.value for p in ruling.panels[0].parts if isinstance(p, Fact)}


def splits(play):
    state = play.table.state
    yan = state.on_stage()[0]
    return search.of(state, yan, yan.plan)


@pytest.mark.parametrize("botch", ["original", "revised"])
@pytest.mark.parametrize("tens", ["plain", "double"])
@pytest.mark.parametrize("willpower", [False, True])
def test_the_odds_are_those_of_every_roll_as_the_referee_reads_it(botch, tens, willpower):
    play = Play("ichih", f"rule botch {botch}\nrule tens {tens}")
    play.say("Li: join fire 2, yin 5, yugen 1, willpower 1; plan yin fire 1")
    play.say("Li: cast willpower" if willpower else "Li: cast")
    throws = [
        rolls.read(play.table.state.rules, faces, 6, willpower=willpower)
        for faces in product(range(1, 11), repeat=3)
    ]
    assert play.table.value("Li", "chance") * 1000 == sum(t.gain >= 2 for t in throws)
    assert play.table.value("Li", "botch chance") * 1000 == sum(t.botched for t in throws)


def test_one_die_by_hand():
    # Of the faces that matter, five succeed and one botches; two successes are needed.
    play = Play("ichih", "Li: join fire 1, cha 0, yin 5, yugen 1; plan yin fire 1")
    assert play.table.value("Li", "ritual chance") == Fraction(5, 6) ** 2
    play.say("Li: odds", "ichih.chances")
    shown = facts(play.table.play("Li: odds"))
    assert shown["Botch in the ritual"] == "30.56%"
    assert shown["Expected rolls"] == "3.1, about 3 minutes"  # 10/6 + 5/6 × 10/6
    play.say("Li: ritual; roll 6")
    assert play.table.value("Li", "ritual chance") == Fraction(5, 6)
    play.say("rule ritual-rolls 2\nexpect Li: ritual chance 50%")


@pytest.mark.parametrize("tens", ["plain", "double", "reroll"])
@pytest.mark.parametrize("dice", [1, 8, 60])
def test_the_chart_adds_up(tens, dice):
    play = Play("ichih", f"rule tens {tens}\nLi: join fire {dice}, cha 0, yin 5")
    chart = play.table.preview("Li: plan yin fire 2").panels[0].parts[-1]
    assert isinstance(chart, Chart)
    assert sum(share for _, share in chart.rows) == 1
    assert len(chart.rows) <= 40


def test_previews_carry_odds(play):
    plan = "Yan: plan yang raise dexterity 1"
    assert facts(play.table.preview(plan))["One roll"] == "48.67%"
    play.say(f"{plan}; save Quick")
    for line in ("cast", "ritual", "prepare Quick", "cast bonus 1, penalty 1"):
        assert facts(play.table.preview(f"Yan: {line}"))["One roll"] == "48.67%"
    play.say("Yan: ritual")
    assert facts(play.table.preview("Yan: roll willpower"))["Botch in one roll"] == "0%"
    assert "As a ritual" not in facts(play.table.preview("Yan: roll bonus 1"))


def test_too_large_a_question_spoils_neither_the_plan_nor_its_preview(play):
    play.say("set Yan: tieh tan 90")
    plan = "Yan: plan yin " + "metal 100, " * 20
    assert "too much" in facts(play.table.preview(plan))["As a ritual"]
    play.say(f"{plan}\nexpect Yan: chance 0%")
    play.refuses("expect Yan: ritual chance 0%", "table.odds")
    assert "no parts to split" in play.say("Yan: advise")
    play.say("rule tens reroll")
    assert "too much" in play.table.preview(plan).panels[0].parts[0].text


def test_advice_on_the_shopkeeper(play):
    text = play.say(f"{SHOPKEEPER}\nYan: advise", "ichih.advice")
    assert "As planned: 6 Yugen" in text
    assert "so it takes a ritual" in text
    assert "wear red" in text
    assert "1. Cohort + single, 3 Yugen" in text
    assert "4. " not in text
    assert "wear red" not in play.say("Yan: wear red\nYan: advise")


def test_advice_says_when_the_whole_spell_is_best(play):
    assert "No split is" in play.say("Yan: plan yang raise dex 1, raise int 3; advise")
    assert "No split is" not in play.say(f"{SHOPKEEPER}; advise")


def test_each_split_is_what_its_plans_would_give_and_the_likeliest_comes_first(play):
    play.say(f"{SHOPKEEPER}, harm 1")
    found = splits(play)
    assert sorted(split.yugen for split in found) == [3, 3, 3, 5]
    assert [s.chance for s in found] == sorted((s.chance for s in found), reverse=True)
    for split in found:
        chance = 1
        for price in split.prices:
            play.say(f"Yan: plan {price.spell}\nexpect Yan: needed {price.needed}")
            assert "harm 1" in str(price.spell)
            chance *= play.table.value("Yan", "ritual chance")
        assert chance == split.chance


def test_a_split_uses_an_offering_once(play):
    play.say("Yan: fortune metal offering; plan yin metal 3, honesty 3")
    assert [price.needed for price in splits(play)[0].prices] == [3, 4]


def test_splits_that_can_be_paid_for_come_first(play):
    play.say("set Yan: yugen 2\nYan: plan yin metal 1, metal 1, metal 1")
    assert [split.yugen for split in splits(play)] == [2, 2, 2, 3]


def test_a_long_or_heavy_spell_is_still_advised_on(play):
    play.say("Yan: plan yin " + "fire 9, metal 9, earth 9, " * 6)
    assert [(s.yugen, s.chance) for s in splits(play)] == [(3, None)] * 3 + [(5, None)]
    assert "3 Yugen" in play.say("Yan: advise")
