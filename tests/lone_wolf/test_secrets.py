"""What others learn of a sheet whose figures are hidden."""

import pytest

from dantian import Seat

RIVAL, OWNER = Seat("player", "Rival"), Seat("player", "Owner")


@pytest.fixture
def veiled(play):
    play.say("assign Nuke to Rival\nassign Crane to Owner\nhide Crane figures")
    return play


def test_nobody_else_sees_that_a_hidden_sheet_owes_a_choice(veiled):
    veiled.say("Sage: join\nafflict Sage head effort\nscene action; round")
    unhurt = veiled.table.prompts(RIVAL)
    veiled.say("afflict Crane head effort")
    assert veiled.table.prompts(RIVAL) == unhurt
    assert any(prompt.yours and "head" in prompt.text for prompt in veiled.table.prompts(OWNER))


@pytest.mark.parametrize("line", ["curse Crane 47 hunger effort", "sway Crane 47 hunger effort"])
@pytest.mark.parametrize("feeding", ["own", "any"])
def test_guessing_at_a_curse_tells_nothing(veiled, line, feeding):
    veiled.say(f"rule aggravate {feeding}\nNuke: roll 7 7 7 7 3 3 10")
    uncursed = veiled.refuses(f"Nuke: {line}", seat=RIVAL)
    veiled.say("afflict Crane hunger effort")
    assert veiled.refuses(f"Nuke: {line}", seat=RIVAL) == uncursed


def test_settling_does_not_name_the_worst_wound(veiled):
    veiled.say("afflict Crane head effort\nharm Crane 20\nsettle\nexpect Crane: head rank 2")
    assert "head" not in " ".join(map(str, veiled.table.log(RIVAL)))


def names_seen(play):
    return [sheet.name for sheet in play.table.view(RIVAL).state.cast.values()][2:]


def test_a_typed_ambush_keeps_its_names_and_warns_the_gm_alone(play):
    assert "gap in the numbers" in play.say("add Bandit hidden", "lone-wolf.mooks")
    play.say("add 3 Bandit")
    assert names_seen(play) == ["Bandit #2", "Bandit #3", "Bandit #4"]
    assert "gap" not in " ".join(map(str, play.table.log(RIVAL)))


DRAGON = "template Dragon: effort 12, boxes 30, aura 50"


def test_a_hidden_foe_from_an_open_template_warns_the_gm(play):
    assert "kept secret" in play.say(f"{DRAGON}\nadd Dragon hidden")
    assert "kept secret" not in " ".join(map(str, play.table.log(RIVAL)))


def test_a_secret_template_opens_with_the_first_sheet_that_is_seen(play):
    assert "library" not in play.say(f"{DRAGON}, kept secret\nadd Dragon hidden")
    play.say("library rename Dragon to Wyrm")
    for line, is_open in (("show", False), ("hide Dragon figures", False), ("reveal Dragon", True)):
        play.say(line)
        assert ("aura 50" in play.say("library template", seat=RIVAL)) == is_open


@pytest.mark.parametrize(
    ("definition", "guess"),
    [
        ("technique Dragon Fang: boosts attack", "learn Dragon Fang"),
        ("weapon Dragon Fang: boosts attack", "wield Dragon Fan"),
        ("site dragon fang: anyone", "attack Crane best dragon fan effort"),
        ("emotion dragon fang", "sway Crane best dragon fang effort"),
    ],
)
def test_a_secret_definition_is_refused_as_if_there_were_none(veiled, definition, guess):
    unknown = veiled.refuses(f"Nuke: {guess}", seat=RIVAL)
    veiled.say(f"{definition}, kept secret")
    assert veiled.refuses(f"Nuke: {guess}", seat=RIVAL) == unknown


def test_a_hidden_sheet_keeps_its_defence_and_shows_what_landed(veiled):
    veiled.say("Nuke: roll 7 7 7 7 3 3 10\nCrane: roll 2 2 5 5 9 1")
    veiled.say("Nuke: attack Crane 47\nCrane: defend 25\nCrane: absorb")
    told = [str(ruling) for ruling in veiled.table.log(RIVAL)[-3:]]
    assert "Nuke attacks Crane with 47" in told[0]
    assert "Crane meets 47 with a Set: 22 damage." in told[1]
    assert "Crane absorbs 22." in told[2]
    assert "?" not in "".join(told)


def test_ones_own_line_does_not_carry_the_dice_of_a_hidden_foe(veiled):
    veiled.say("auto Crane\nNuke: roll 7 7 7 7 3 3 10")
    veiled.say("attack Crane 47", seat=RIVAL)
    assert [len([*veiled.table.records(seat)][-1].dice) for seat in (OWNER, RIVAL)] == [6, 0]


def test_the_form_gives_an_ambush_a_series_of_its_own(play):
    (ambush,) = (option for option in play.table.options() if option.label == "add hidden mooks")
    assert "gap" not in play.say(ambush.line)
    play.say("add 2 Bandit")
    assert names_seen(play) == ["Bandit #1", "Bandit #2"]
