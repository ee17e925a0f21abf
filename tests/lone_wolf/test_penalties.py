"""The choice of penalty, and what each one does."""

import pytest

SKILLS = ("power", "agility", "endurance", "senses", "intellect", "heart", "spirit")
ROLL = "Nuke: roll 7 7 7 1 2 3 4"


def afflict(play, *names):
    for name in names:
        play.say(f"afflict Nuke {name} effort")


def test_a_choice_takes_effect_at_initiative_and_stands(play):
    play.say("afflict Nuke head effort rank 2\nscene action; round")
    assert play.table.prompts()[0].text == "Nuke chooses Mechanical or Dramatic for head."
    play.say("Nuke: choose head mechanical", "lone-wolf.choice")
    play.say("expect Nuke: effort 7")
    play.say("initiative", "lone-wolf.choice-timing")
    play.refuses("Nuke: choose head dramatic", "lone-wolf.choice")
    play.say("round; initiative\nexpect Nuke: effort 5")


def test_degree_zero_cannot_choose(play):
    play.say("afflict Nuke head effort\nNuke: choose head mechanical; roll\nset Nuke: degree 0")
    play.say("expect Nuke: effort 7")
    play.refuses("Nuke: choose head mechanical", "lone-wolf.degree-zero")


@pytest.mark.parametrize(("rank", "slots"), [(1, 0), (2, 1), (3, 1), (4, 2), (9, 2)])
def test_mechanical_penalties_by_rank(play, rank, slots):
    for name, penalty in (("head", "effort"), ("eyes", "focus"), ("ears", "chakra")):
        play.say(f"afflict Nuke {name} {penalty} rank {rank}", "lone-wolf.mechanical")
    play.say("Nuke: choose all mechanical; roll")
    left = 2 - slots
    play.say(
        f"expect Nuke: effort {max(0, 7 - rank)}, focus {left}, chakra {left}, prana {5 * left}"
    )


def test_each_imbalance_rounds_down_by_itself(play):
    play.say("afflict Nuke eyes focus; afflict Nuke ears focus\nNuke: choose all mechanical; roll")
    play.say("expect Nuke: focus 2")


def test_a_worse_rank_tells_at_once_but_not_on_rolled_dice(play):
    play.say("afflict Nuke eyes focus; afflict Nuke head effort\nNuke: choose all mechanical")
    play.say("Nuke: roll 7 7 7 7 1 2; hold 1 2")
    assert "held: 2" in play.say("afflict Nuke eyes rank 2", "lone-wolf.sealing")
    play.say("afflict Nuke head rank 6\nexpect Nuke: effort 1, held 1\nNuke: act power 47")


def test_a_house_rule_can_seal_a_slot(play):
    play.say("afflict Nuke eyes focus\nNuke: choose eyes mechanical; roll 1 2 3 4 5 6 7; hold 1 2")
    play.say("rule focus-ranks 1\nexpect Nuke: focus 1, held 1")


def test_a_closed_chakra_yields_nothing_and_gives_nothing_back(play):
    play.say("afflict Nuke eyes chakra rank 2\nscene action; round\nNuke: choose eyes mechanical")
    play.say("initiative\nexpect Nuke: prana 5\nround\nexpect Nuke: prana 11")
    play.say("Nuke: choose eyes dramatic\ninitiative\nexpect Nuke: prana 11, chakra 2")


@pytest.mark.parametrize(
    ("sites", "changed"),
    [
        (["left arm"], {"power": 3}),
        (["right arm"], {"power": 3}),
        (["left leg"], {"agility": 2}),
        (["right leg"], {"agility": 2}),
        (["left arm", "right arm"], {"power": None}),
        (["left leg", "right leg"], {"agility": None}),
        (["flesh"], {"senses": 3}),
        (["torso"], {"endurance": 3}),
        (["head"], {"intellect": 3}),
        (["eyes", "ears", "mouth", "anger"], {}),
    ],
)
def test_what_each_site_does_to_each_skill(play, sites, changed):
    """With every Mastery, 37 is Rank 4."""
    play.say("Nuke: advance " + ", ".join(f"mastery {skill}" for skill in SKILLS))
    afflict(play, *sites)
    for skill in SKILLS:
        line, result = f"{ROLL}; act {skill} 37", changed.get(skill, 4)
        if result is None:
            play.refuses(line, "lone-wolf.dramatic")
        else:
            play.say(f"{line}\nexpect Nuke: result {result}")


@pytest.mark.parametrize(
    ("name", "word"),
    {
        "left arm": "useless",
        "right leg": "needs a roll",
        "eyes": "blind",
        "ears": "deaf",
        "flesh": "large shapes",
        "torso": "staggers",
        "head": "no tools",
        "mouth": "cannot speak",
        "obsession": "guards",
        "confusion": "false",
        "anger": "calm",
        "sorrow": "initiative",
        "shame": "hides",
        "guilt": "penance",
        "fear": "flees",
        "hiccups": "as the GM rules",
    }.items(),
)
def test_what_has_no_number_is_recalled(play, name, word):
    afflict(play, name)
    ruling = play.table.play(f"{ROLL}; act heart 27; act senses 17; attack Crane 14")
    (reminder,) = [p.text for p in ruling.paragraphs if p.tone == "reminder"]
    assert word in reminder
    assert "veto" in reminder
    assert "Remember" not in play.say(f"Nuke: choose {name} mechanical; roll; act heart best")


@pytest.mark.parametrize(
    ("name", "bears", "does_not"),
    [
        ("eyes", "defend 17", "act heart 17"),
        ("head", "act intellect 17", "attack Crane 17"),
        ("mouth", "sway Crane 17 fear effort", "attack Crane 17"),
        ("fear", "attack Crane 17", "defend 17"),
        ("stoop", "defend 17", "attack Crane 17"),
    ],
)
def test_it_is_recalled_only_where_it_bears(play, name, bears, does_not):
    play.say('curse stoop: bears on defence, effect "cannot duck"\nCrane: roll; attack Nuke best')
    afflict(play, name)
    assert "Remember" not in play.say(f"{ROLL}; {does_not}")
    play.say(f"Nuke: {bears}", "lone-wolf.recalling")


def test_rank_zero_has_neither_penalty(play):
    play.say("afflict Nuke left leg effort rank 0")
    assert "Remember" not in play.say(f"{ROLL}; act agility 37")
    play.say("expect Nuke: result 3")


def test_hurt_arms_and_weapons(play):
    play.say("Nuke: wield Scrap Sabre")
    afflict(play, "left arm")
    assert "left arm: never free" in play.say(f"{ROLL}; attack Crane 37 using weapon")
    play.say("expect Nuke: prana 7")
    afflict(play, "right arm")
    play.refuses(f"{ROLL}; attack Crane 37 using weapon", "lone-wolf.dramatic")
    play.say(f"{ROLL}; attack Crane 11; attack Crane 12")  # unarmed now


def test_both_legs_lower_every_defence_once(play):
    afflict(play, "left leg", "right leg")
    play.say("Crane: roll 9 9 9 8 8 8; attack Nuke 39; sway Nuke 38 fear effort")
    assert "12 damage" in play.say(f"{ROLL}; defend 37", "lone-wolf.pairs")
    assert "38 Aggravation" in play.say("Nuke: defend 14 penalty 1")


def test_a_pair_needs_both_to_be_dramatic(play):
    afflict(play, "left leg", "right leg")
    play.say("Nuke: choose left leg mechanical; roll 7 7 7 1 2 3; act agility 37")
    play.say("expect Nuke: result 2")
    play.refuses("Nuke: drag 13", "lone-wolf.drag-skill")


def test_dragging_is_a_power_action(play):
    play.say("Nuke: advance mastery power")
    afflict(play, "left leg", "right leg")
    play.say(f"{ROLL}; drag 37", "lone-wolf.drag")
    play.say("expect Nuke: result 2")
    afflict(play, "left arm")
    play.say(f"{ROLL}; drag 37\nexpect Nuke: result 1")
    afflict(play, "right arm")
    play.refuses(f"{ROLL}; drag 37", "lone-wolf.dramatic")


def test_clutching_takes_an_arm(play):
    play.refuses("Nuke: clutch", "lone-wolf.clutch")
    afflict(play, "torso")
    play.say("Nuke: wield Scrap Sabre; clutch", "lone-wolf.clutch")
    assert "staggers" not in play.say(f"{ROLL}; attack Crane 37 using weapon")
    afflict(play, "left arm")
    play.refuses(f"{ROLL}; attack Crane 37 using weapon")
    assert "staggers" in play.say("Nuke: clutch off; roll; attack Crane best using weapon")
    afflict(play, "right arm")
    play.refuses("Nuke: clutch", "lone-wolf.clutch")


def test_a_table_adds_its_own_forms(play):
    play.say("site spine: anyone, hampers power, hampers power\nemotion envy: effect covets")
    play.say("pair senseless: sites eyes, sites ears, forbids senses")
    afflict(play, "spine", "eyes", "ears")
    assert "covets" not in play.say(f"{ROLL}; act power 37; sway Crane 14 envy effort")
    play.say("expect Nuke: result 1")
    assert "covets" in play.say("Crane: defend")
    play.refuses("Nuke: act senses 13")
    play.refuses("curse envy: effect sulks", "lone-wolf.forms")
    play.refuses("pair odd: sites eyes, sites wings", "lone-wolf.forms")


def test_the_sheet_shows_both_penalties_and_both_paths(play):
    play.say("afflict Nuke left arm effort rank 2\nNuke: choose left arm mechanical; roll")
    sheet = play.say("show Nuke")
    for part in ("Rank 2", "Mechanical (in force)", "2 dice fewer", "no Power Mastery", "nurse it"):
        assert part in sheet
    assert "Discordant Path: strain it" in sheet
