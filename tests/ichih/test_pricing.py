from itertools import combinations

import pytest

from dantian import Unreadable
from tests.support import SCRIPTS, Play

# As the rule text lists them, and not by way of the cycle.
COHORTS = {
    "earth": {"fire", "metal"},
    "wood": {"water", "fire"},
    "water": {"metal", "wood"},
    "fire": {"wood", "earth"},
    "metal": {"earth", "water"},
}
SETS = [chosen for size in range(1, 6) for chosen in combinations(COHORTS, size)]
ADEPT = (
    "Li: join wood 1, fire 2, earth 3, metal 4, water 5, app 1, cha 2, int 3, per 4, sta 5, "
    "str 9, wit 6, dex 1, man 2"
)
POOLS = {
    "yin": {"wood": 2, "fire": 4, "earth": 6, "metal": 8, "water": 10},
    "yang": {"wood": 10, "fire": 8, "earth": 6, "metal": 5, "water": 7},
}


@pytest.mark.parametrize("script", ["ichih-yan.txt", "ichih-odds.txt"])
def test_the_worked_games(script):
    assert Play("ichih", (SCRIPTS / script).read_text(encoding="utf-8")).table.version > 4


@pytest.mark.parametrize("polarity", POOLS)
def test_all_31_sets_of_elements(polarity):
    play, pools = Play("ichih", ADEPT), POOLS[polarity]
    assert len(SETS) == 31
    for chosen in SETS:
        size = len(chosen)
        if size == 1:
            rule, cost, base, pick = "ichih.single", 1, 1, max
        elif size == 2 and chosen[1] in COHORTS[chosen[0]]:
            rule, cost, base, pick = "ichih.cohort", 2, 1, max
        else:
            rule, cost, base, pick = "ichih.non-cohort", 2 * size, size, min
        element = pick(chosen, key=pools.get)
        play.say(f"Li: plan {polarity} " + ", ".join(f"{name} 2" for name in chosen), rule)
        play.say(
            f"expect Li: spell {rule.removeprefix('ichih.')}, cost {cost}, base {base}, "
            f"total {base + 2 * size}, element {element}, pool {pools[element]}"
        )


def test_the_price_reads_like_a_receipt(play):
    line = "Yan: plan yang raise per 1, raise dex 1, raise int 3, continuance 1"
    for rule in ("ichih.total", "ichih.parts", "ichih.pool", "ichih.cohorts", "ichih.plan"):
        text = play.say(line, rule)
    for receipt in (text, play.say("Yan: price")):
        assert (
            "1 base + 2 Perception + 2 Dexterity + 6 Intelligence + 1 Continuance = 12" in receipt
        )
        assert "Tieh Tan 4 + Dexterity 4 = 8 dice. It is the better" in receipt
        assert "Di Tan 3 + Intelligence 2 = 5 dice" in receipt
    play.say("expect Yan: yugen 20")


@pytest.mark.parametrize(
    "parts", ["metal 3", "honesty 3", "Tieh Tan 3", "metal MoC 3", "yin metal magnitude 3"]
)
def test_ways_to_name_a_part(play, parts):
    play.say(f"Yan: plan yin {parts}\nexpect Yan: element metal, total 4")


@pytest.mark.parametrize(
    ("parts", "way_out"),
    [
        ("metal", "Say: metal 1"),
        ("metl 2", 'Did you mean "metal"'),
        ("dex 1", "Say: raise dexterity 1"),
        ("raise dexterty 1", 'Did you mean "dexterity"'),
        ("fire and 2", "Name wood"),
        ("metal 101", "Use 1 to 100"),
        ("metal 1, harm -1", "negative"),
    ],
)
def test_an_unreadable_part_says_what_would_do(play, parts, way_out):
    assert way_out in play.refuses(f"Yan: plan yang {parts}", kind=Unreadable)


def test_one_polarity(play):
    play.refuses("Yan: plan yang fire 2, yin metal 2", "ichih.polarity")
    assert "plan yang raise wits 1" in play.refuses("Yan: plan yin raise wits 1", "ichih.raising")
    play.refuses("Yan: plan yang lower wits 1", "ichih.raising")
    play.say("Yan: plan yin lower wits 2", "ichih.lowering")
    play.say("expect Yan: total 5, element fire")
    play.say("rule raising-is-yang off\nYan: plan yin raise wits 1")


def test_a_shared_magnitude_is_paid_once_and_only_by_elements(play):
    assert "GM can veto" in play.say("Yan: plan yin fire and metal and earth 3", "ichih.shared")
    play.say("expect Yan: cost 6, total 6")
    assert "honesty 3, wisdom 3" in play.refuses(
        "Yan: plan yin honesty and wisdom 3", "ichih.shared"
    )
    play.refuses("Yan: plan yang raise per and dex 1", "ichih.shared")


def test_each_wu_tan_needs_a_rating_when_planned_and_when_cast(play):
    play.refuses("Yan: plan yin metal 1, water 1", "ichih.rating")
    play.say("Yan: plan yin fire 1\nset Yan: hou tan 0")
    play.refuses("Yan: cast", "ichih.rating")
    play.say("rule least-wu-tan 0\nYan: ritual")


def test_a_spell_has_a_limit_of_parts(play):
    play.refuses("Yan: plan yin " + "metal 1, " * 21, "ichih.plan")


def test_modifiers_are_paid_once(play):
    modifiers = "continuance 1, abundance 2, circumstances 3, domain 4, harm 5, form 6"
    play.say(f"Yan: plan yin metal 1, {modifiers}, earth 1", "ichih.modifiers")
    play.say("expect Yan: total 24\nrule modifier-successes 2\nexpect Yan: total 45")


def test_a_table_can_name_levels(play):
    play.say("Yan: plan yin metal 1, continuance ten days\nexpect Yan: total 6")
    play.refuses("Yan: plan yin metal 1, domain a village", "ichih.modifier-levels")
    play.refuses("modifier domain: 1 a room, 2 room", "ichih.modifier-levels")
    play.say("modifier domain: 1 a room, 3 a village")
    play.say("Yan: plan yin domain village, continuance a scene metal 1\nexpect Yan: total 6")


def test_ties():
    play = Play("ichih", "Li: join wood 2, fire 2, earth 2, metal 4")
    assert "first named" in play.say("Li: plan yin earth 1, fire 1", "ichih.ties")
    play.say("expect Li: element earth\nLi: wear red\nexpect Li: element fire")
    assert "more Fortunes" in play.say("Li: price")
    play.say("Li: plan yin earth 1, fire 1, using earth\nexpect Li: element earth, needed 3")
    play.say("Li: advance hou tan 3\nexpect Li: element fire")
    play.refuses("Li: plan yin earth 1, fire 1, using fire", "ichih.ties")
    play.refuses("Li: plan yin earth 1, using earth", "ichih.ties")
    play.say("Li: plan yin wood 1, earth 1, metal 1, using earth\nexpect Li: element earth")
    play.refuses("Li: plan yin wood 1, earth 1, metal 1, using metal", "ichih.ties")


def test_difficulty(play):
    play.say("Yan: plan yin metal 1", "ichih.difficulty")
    play.say("expect Yan: difficulty 4\nset Yan: yin 10")
    play.say("Yan: plan yin metal 1", "ichih.difficulty-bounds")
    play.say("expect Yan: difficulty 2\nset Yan: yin 0\nexpect Yan: difficulty 10")
    play.say("rule difficulty opposite-chi\nexpect Yan: difficulty 4")


@pytest.mark.parametrize(
    ("rule", "parts", "expected"),
    [
        ("single-yugen 3", "metal 1", "cost 3"),
        ("cohort-yugen 5", "metal 1, earth 1", "cost 5"),
        ("non-cohort-yugen 3", "metal 1, fire 1", "cost 6"),
        ("base-successes 2", "metal 1", "base 2"),
        ("extra-base 2", "metal 1, fire 1, earth 1", "base 5"),
        ("magnitude-per-dot 3", "raise dex 2", "total 7"),
        ("difficulty-base 10", "metal 1", "difficulty 6"),
        ("easiest 8", "metal 1", "difficulty 8"),
        ("hardest 5", "metal 1", "difficulty 5"),
    ],
)
def test_house_rules_move_the_price(play, rule, parts, expected):
    play.say(f"Yan: plan yang {parts}\nrule {rule}\nexpect Yan: {expected}")


def test_joining_and_advancing(play):
    play.say("Bo: join", "ichih.sheet")
    play.say("expect Bo: wits 1, yin 1, yang 1, yugen 0, willpower 0, di tan 0, affinity none")
    play.say("Ko: join kind Heng Po, wears red, stands center", "ichih.correspondences")
    play.say("Lu: join Chu-ih-yu\nexpect Ko: affinity water\nexpect Lu: affinity metal")
    play.refuses("Po: join tanuki, affinity fire", "ichih.sheet")
    play.refuses("Po: join kind frog", "ichih.sheet", Unreadable)
    play.refuses("Yan: advance", "ichih.sheet")
    play.refuses("set Yan: yin 101", "ichih.sheet")
    assert "Wits 2 → 3" in play.say("Yan: advance wits 3, lin tan 1")
    play.say("expect Yan: wits 3, lin tan 1, perception 4, tieh tan 4, yin 7")
    assert "Fu Hsi" in play.say("elements")
