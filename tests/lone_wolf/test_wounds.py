"""From an attack to its wounds."""

import pytest


def test_attack_minus_defence(fight):
    fight.say("Nuke: attack Crane 47", "lone-wolf.attack")
    assert "25 damage" in fight.say("Crane: defend 22")
    fight.say("Crane: absorb", "lone-wolf.damage")
    fight.say("expect Crane: aura 0, health 55")


def test_a_defence_that_holds_leaves_nothing_owed(fight):
    fight.say("Nuke: attack Crane 23\nCrane: defend best")
    assert "22, 19, 11" in fight.say("show Crane")
    fight.refuses("Crane: absorb", "lone-wolf.damage")


def test_a_bare_defence_needs_no_roll(play):
    play.say("Nuke: roll 7 7 1 2 3 4 5; attack Crane 27")
    play.refuses("Crane: defend bonus 1", "lone-wolf.defence")
    assert "27 damage" in play.say("Crane: defend", "lone-wolf.defence")


def test_mastery_is_no_help_in_a_brawl(play):
    play.say("Nuke: advance mastery power, mastery agility; roll 7 7 1 2 3 4 5")
    assert "with 27" in play.say("Nuke: attack Crane 27")


def test_a_stated_split(play):
    play.say("harm Crane 15", "lone-wolf.absorb")
    play.refuses("Crane: absorb aura 5, health 5", "lone-wolf.absorb")
    play.refuses("Crane: absorb aura 15", "lone-wolf.absorb")
    play.say("Crane: absorb aura 6, health 9\nexpect Crane: aura 4, health 61")


@pytest.mark.parametrize(
    ("damage", "boxes"), [(19, 0), (20, 1), (29, 1), (30, 2), (79, 6), (80, 7)]
)
def test_each_emptied_box_is_a_rank(play, damage, boxes):
    play.say(f"harm Crane {damage} head focus\nCrane: absorb")
    play.say(f"expect Crane: head rank {boxes}, health {80 - damage}, state standing")


@pytest.mark.parametrize("answer", ["absorb", "yield"])
def test_the_vanquished_spend_nothing(play, answer):
    play.say(f"harm Crane 81\nCrane: {answer}")
    play.say("expect Crane: state vanquished, aura 10, health 70, imbalances 0")
    play.refuses("Crane: roll", "lone-wolf.roll-timing")
    play.say("Nuke: roll 7 7 1 2 3 4 5")
    play.refuses("Nuke: attack Crane 27")


def test_wounds_are_named_once_per_box_by_their_dealer(fight):
    fight.say("Nuke: attack Crane 47\nCrane: defend 11; absorb")
    assert fight.table.prompts()[0].text == "Nuke must name 2 wounds on Crane."
    fight.refuses("Crane: wound Crane head effort", "lone-wolf.wounds")
    fight.refuses("Nuke: wound Crane head", "lone-wolf.imbalances")
    fight.say("Nuke: wound Crane head focus", "lone-wolf.wounds")
    for line in ("round", "scene montage"):
        fight.refuses(line, "lone-wolf.scene-end")
    assert "keeps its focus" in fight.say(
        "Nuke: wound Crane head effort", "lone-wolf.naming-wounds"
    )
    fight.say("expect Crane: head rank 2, imbalances 1\nround")


def test_special_wounds_need_training(fight):
    fight.refuses("Nuke: attack Crane 47 mouth effort", "lone-wolf.training")
    fight.refuses("Nuke: attack Crane 47 flesh effort", "lone-wolf.training")
    fight.refuses("Nuke: attack Crane 47 anger effort", "lone-wolf.sites")
    fight.refuses("Nuke: attack Crane 47 head effort deadly", "lone-wolf.sites")
    fight.refuses("Nuke: attack Crane 47 deadly", "lone-wolf.naming-wounds")
    fight.say("rule flesh anyone\nNuke: attack Crane 47 flesh effort")


@pytest.mark.parametrize("site", ["mouth", "tail"])
def test_training_opens_a_site(play, site):
    play.say(f"Nuke: advance training {site}, training deadly; roll 7 7 1 2 3 4 5; attack Crane 27")
    assert "Deadly" in play.say(f"Crane: defend; absorb\nNuke: wound Crane {site} effort deadly")


def test_the_gm_needs_no_training(play):
    play.say("harm Crane 20\nCrane: absorb")
    assert play.table.prompts()[0].character is None
    play.say("wound Crane mouth chakra deadly\nexpect Crane: mouth rank 1")


def test_a_deadly_wound_worsens_and_kills(play):
    play.say("afflict Crane torso effort rank 4 deadly\nset Crane: health 13\nscene action")
    play.say("round", "lone-wolf.deadly")
    play.say("expect Crane: health 9, aura 10, torso rank 5\nround\nexpect Crane: health 4")
    play.say("round", "lone-wolf.deadly-loss")
    play.say("expect Crane: state dead")
    play.refuses("rest Crane 8")


def test_afflict_tells_the_kind_from_the_name(play):
    for name in ("Left Arm", "fear", "hiccups"):
        play.say(f"afflict Nuke {name} effort", "lone-wolf.afflict")
    borne = play.table.view().named("Nuke").imbalances
    assert [(i.name, i.kind, i.rank) for i in borne] == [
        ("left arm", "physical", 1),
        ("fear", "emotional", 1),
        ("hiccups", "spiritual", 1),
    ]
    play.say("afflict Nuke fear rank 3\ncure Nuke hiccups\nexpect Nuke: fear rank 3, imbalances 2")


def test_afflict_catches_likely_slips(play):
    assert 'Did you mean "left arm"?' in play.say("afflict Nuke left amr effort")
    assert "left leg and right leg" in play.refuses("afflict Nuke both legs effort")


def test_techniques_cost_prana_and_boost_one_thing(fight):
    fight.say("Nuke: learn Falling Mountain, Willow Bends", "lone-wolf.technique-data")
    fight.refuses("Nuke: attack Crane 47 using Willow Bends", "lone-wolf.techniques")
    fight.refuses("Nuke: attack Crane 47 using Ember Fist", "lone-wolf.techniques")
    assert "with 67" in fight.say("Nuke: attack Crane 47 using Falling Mountain")
    fight.say("expect Nuke: prana 4")
    fight.refuses("Nuke: attack Crane 23 using Falling Mountain", "lone-wolf.techniques")


def test_a_technique_opens_a_site_for_its_own_blow(fight):
    fight.say("Nuke: learn Ember Fist; attack Crane 23 using Ember Fist")
    fight.say("Crane: defend 11; absorb\nNuke: wound Crane flesh focus")
    fight.refuses("Nuke: attack Crane 47 mouth effort")


def test_a_weapon_is_free_once_a_round(fight):
    fight.say("Nuke: wield Scrap Sabre; attack Crane 27 using weapon", "lone-wolf.weapons")
    fight.say(
        "expect Nuke: prana 10\nNuke: attack Crane 27 using Scrap Sabre\nexpect Nuke: prana 7"
    )
    fight.say("settle; round; initiative\nNuke: roll; attack Crane best using weapon")
    fight.say("expect Nuke: prana 19")


@pytest.mark.parametrize(
    "line", ["technique Idle: cost 1", "technique Scrap Sabre: heals 5", "weapon Pin: deadly"]
)
def test_a_senseless_definition_is_refused(play, line):
    play.refuses(line, "lone-wolf.technique-data")


def test_a_new_size_of_box_keeps_each_ones_share_of_health(play):
    play.say("set Nuke: health 35")
    play.say("rule box 5", "lone-wolf.rescaling")
    play.say("expect Nuke: health 18\nexpect Crane: health 35")
