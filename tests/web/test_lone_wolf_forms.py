"""Lone Wolf's forms, as a GM and a player tap them."""

import pytest
from playwright.sync_api import expect

CAST = """Nuke: join effort 7, focus 2, boxes 8, team Heroes
Old "Iron" Bo: join effort 6, boxes 7, team Foes
Thug #1: join degree 0, effort 3, boxes 2, team Foes"""
FIGHT = "scene action; round; initiative"


@pytest.fixture
def table(person, served):
    """Plays a script, and seats Nuke's player, or else the GM, at a phone."""

    def sit(script="", *, gm=False):
        path = served.campaign("lone-wolf", f"{CAST}\n{script}".strip())
        token = served.token if gm else served.invite(path, "player", "Nuke")["token"]
        seated = person(token, phone=True)
        if gm:
            seated.open(path)
            seated.speak_for("GM")
        seated.settle()
        return seated, lambda: served.lines(path)[-1]

    return sit


def test_initiative_takes_real_dice_and_rolls_the_rest(table):
    gm, last = table("scene action; round", gm=True)
    gm.option("initiative")
    assert gm.previewed() == "initiative"
    gm.sheet.get_by_label("Nuke").select_option(label="10")
    gm.sheet.get_by_label('Old "Iron" Bo').select_option(label="3")
    gm.check_access()
    gm.commit()
    assert last() == 'initiative Nuke 10, "Old ""Iron"" Bo" 3'
    gm.sees("Nuke on 10 (entered)")


def test_learning_opens_with_nothing_ticked(table):
    player, last = table()
    player.option("learn a Technique")
    player.sees("Still to choose", ".preview")
    expect(player.sheet.locator(".inputs input:checked")).to_have_count(0)
    player.pick("Willow Bends")
    player.commit("Willow Bends")
    assert last() == "Nuke: learn Willow Bends"


@pytest.mark.parametrize("label", ["harm", "afflict", "rest", "add mooks", "put on auto"])
def test_the_gms_forms_choose_nothing_for_them(table, label):
    gm, _ = table(gm=True)
    gm.option(label)
    gm.sees("Still to choose", ".preview")
    form = gm.sheet.locator("form")
    assert not any(form.evaluate("form => [...new FormData(form).values()]"))


def test_a_player_leaves_auto(table):
    player, last = table("auto Nuke")
    player.move("leave auto", preview="waits to be asked")
    assert last() == "Nuke: auto off"


def test_a_transfer_out_of_reach_says_why(table):
    player, _ = table("afflict Bo head effort\nNuke: roll 1 1 2 3 4 5 6")
    player.press("transfer an Imbalance")
    player.sees("takes Spirit Rank 6", "#sheet")


def test_the_defence_that_is_ticked_is_a_whole_set(table):
    dice = "Nuke: roll 5 5 5 5 7 7 1\nBo: roll 3 3 1 2 4 6; attack Nuke 23"
    player, last = table(f"{FIGHT}\n{dice}")
    player.move("defend", preview="nothing gets through")
    assert last() == "Nuke: defend 27"


def test_a_second_fear_is_stirred_by_its_object(table):
    player, _ = table("afflict Bo fear focus about spiders\nauto Bo\nNuke: roll 9 9 9 9 9 9 9")
    player.option("sway")
    player.sheet.get_by_role("radio", name="Iron").check()
    player.pick("fear", "effort")
    player.fill(about="the dark")
    player.commit("fear (the dark)")
    for fear in ("fear (spiders)", "fear (the dark)"):
        player.sees(fear, "#stage")


def test_both_legs_are_stated_on_the_button(table):
    legs = "afflict Nuke left leg effort; afflict Nuke right leg effort"
    player, _ = table(f"{legs}\nscene action; round")
    buttons = player.page.locator("#moves .option", has_text="keep Dramatic")
    expect(buttons).to_contain_text(["every defence is 10 lower"] * 2)
    player.check_access()


def test_the_gm_copies_a_sheet_and_benches_its_team(table):
    gm, last = table(gm=True)
    gm.page.locator('.card[data-character="Thug #1"]').click()
    gm.press("Copy", "#sheet")
    gm.commit("Thug #2 is a copy of Thug #1")
    gm.press("Every command")
    gm.press("bench", "#sheet")
    gm.pick("Foes")
    gm.commit("Thug #2 goes off stage")
    assert last() == "bench Foes"


def test_a_hidden_foe_is_warned_of_once_and_is_not_uncovered_unawares(person, served):
    path, gm = served.campaign("lone-wolf", "Nuke: join"), person(served.token)
    gm.open(path)
    gm.move("add hidden mooks", "Bandit", preview="Players can read Bandit")
    gm.press("Lurker #1", "#stage")
    gm.sees("Reveal, but not the figures", "#sheet")
    expect(gm.sheet.get_by_role("button", name="Hide figures")).to_have_count(0)
