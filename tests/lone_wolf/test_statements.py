"""Every statement of a choice gives what will really be in force."""

import re

import pytest

from tests.support import Play

BOTH = {
    "leg": ("no Agility actions", "every defence is 10 lower"),
    "arm": ("no Power", "no weapons"),
}
ONE = {"leg": "Agility needs 1 Rank more", "arm": "no Power Mastery"}


def statements(play, site, penalty):
    """The button, the sheet, the odds and the ruling."""
    line, table = f"Crane: choose {site} {penalty}", play.table
    (option,) = (option for option in table.options("Crane") if option.line == line)
    (grid,) = (
        part
        for part in table.play("show Crane").panels[0].parts
        if getattr(part, "rows", None) and part.label.startswith(site)
    )
    preview = table.preview(line)
    facts = {getattr(part, "label", ""): part for part in preview.panels[0].parts}
    return [
        option.note,
        grid.rows[0][penalty == "dramatic"],
        facts[penalty.title()].value,
        preview.paragraphs[0].text,
    ]


@pytest.mark.parametrize("limb", BOTH)
def test_a_pair_is_stated_while_it_would_be_in_force(play, limb):
    assert ONE[limb] in play.say(f"afflict Crane left {limb} effort")
    told = [play.say(f"afflict Crane right {limb} effort")]
    play.say("scene action; round")
    for text in told + statements(play, f"left {limb}", "dramatic"):
        assert all(effect in text for effect in BOTH[limb]), text
        assert ONE[limb] not in text
    for text in statements(play, f"left {limb}", "mechanical"):
        assert f"1 die fewer; avoids the penalty for both {limb}s" in text
    play.say(f"Crane: choose right {limb} mechanical")
    assert all(ONE[limb] in text for text in statements(play, f"left {limb}", "dramatic"))
    on_the_sheet = statements(play, f"left {limb}", "dramatic")[1]
    assert BOTH[limb][0] in on_the_sheet.partition("Once the choices take effect")[0]
    groups = [option.group for option in play.table.options("Crane") if option.verb == "choose"]
    assert groups[::2] == [f"Penalty for left {limb}", f"Penalty for right {limb}, chosen"]


def test_choosing_all_states_the_pair_and_so_does_initiative(play):
    play.say("afflict Crane left leg effort; afflict Crane right leg effort")
    play.say("Crane: choose all mechanical; roll\nscene action; round")
    assert play.say("Crane: choose all dramatic").count("no Agility actions") == 2
    assert "That makes both legs: no Agility actions" in play.say("initiative", "lone-wolf.pairs")
    assert "Dramatic (both legs)" in play.say("show")


def test_a_mechanical_choice_states_what_it_takes_at_once(fight):
    fight.say("Crane: hold 9 5 5\nafflict Crane head focus rank 4")
    assert "loses 3 Prana at once" in fight.say("afflict Crane eyes chakra rank 2")
    fight.say("round")
    assert all("loses the held 5, 5 at once" in s for s in statements(fight, "head", "mechanical"))
    assert all("loses 3 Prana at once" in s for s in statements(fight, "eyes", "mechanical"))
    fight.say("expect Crane: prana 18\nCrane: choose all mechanical\ninitiative")
    fight.say("expect Crane: held 1, prana 15")
    assert not any("at once" in s for s in fight.say("round\nshow Crane").splitlines())


def test_a_penalty_with_less_to_take_says_so():
    play = Play("lone-wolf", "Crane: join effort 2")
    assert "3 dice fewer; only 2 to lose" in play.say("afflict Crane head effort rank 3")
    assert "there is none to lose" in play.say("afflict Crane eyes focus rank 2")


def test_a_torso_with_no_arm_to_clutch_it(play):
    play.say("afflict Crane left arm effort; afflict Crane right arm effort")
    assert "no arm is left to clutch it" in play.say("afflict Crane torso effort")


def test_no_sentence_takes_eyes_or_ears_for_one_thing(play):
    play.say("Old Bo: join effort 6, boxes 5, kharma 9\nafflict Bo ears effort deadly")
    told = [
        play.refuses("Bo: heal ears kharma 5"),
        play.refuses("emotion ears"),
        *map(play.say, ["scene action; round", "Bo: choose ears mechanical", "initiative"]),
        play.say(
            "scene montage\nBo: roll 1 1 1 1 1; transfer Bo ears to eyes effort with 51 bonus 1"
        ),
        play.say("Bo: heal eyes"),
        play.refuses("Bo: path eyes harmonious"),
        play.say("scene real-time"),
    ]
    assert "Old Bo is healed: eyes." in told[-1]
    assert not re.findall(r"(?:eyes|ears) (?:is|has|moves|costs|needs)", " ".join(told))


def test_degree_zero_needs_no_penalty_named(fight):
    fight.say("Farmer: join degree 0, boxes 9\nNuke: attack Farmer 17 head; sway Farmer 23 fear")
    fight.say("Farmer: defend; defend; absorb", "lone-wolf.no-penalty")
    fight.say("afflict Farmer hiccups\nNuke: transfer Farmer head to eyes with 37 bonus 3")
    borne = fight.table.view().named("Farmer").imbalances
    assert [imbalance.mechanical for imbalance in borne] == ["effort"] * 3
    fight.refuses("afflict Crane head", "lone-wolf.imbalances")
