"""One emotion with two objects is two Imbalances."""

import pytest

from dantian import Seat
from tests.support import Play

SPIDERS, DARK = "fear about spiders", "fear about the dark"


@pytest.fixture
def afraid(play):
    play.say("afflict Crane fear focus rank 2 about spiders")
    play.say("afflict Crane fear effort about the dark", "lone-wolf.objects")
    play.say("Nuke: roll 7 7 7 7 7 7 3")
    return play


def borne(play):
    crane = play.table.view().named("Crane")
    return [
        (imbalance.about, imbalance.rank, imbalance.mechanical) for imbalance in crane.imbalances
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Nuke: sway Crane 27 fear effort",
        "Crane: choose fear mechanical",
        "Crane: path fear harmonious",
        "Nuke: transfer Crane fear to anger effort with 67",
        "afflict Crane fear rank 3",
        "cure Crane fear",
        "set Crane: fear rank 1",
        "expect Crane: fear rank 2",
    ],
)
def test_a_bare_name_is_ambiguous_between_two(afraid, line):
    assert f"{SPIDERS} and {DARK}" in afraid.refuses(line, "lone-wolf.objects")


@pytest.mark.parametrize("name", [DARK, "fear of the dark", "Fear about dark", "fear (the dark)"])
def test_each_is_named_by_its_object(afraid, name):
    afraid.say(f"Crane: choose {name} mechanical; path {name} harmonious; roll 1 2 3 4 5")
    afraid.say(f"expect Crane: {name} rank 1, effort 5, focus 3\ncure Crane {name}")
    afraid.say(f"expect Crane: {name} rank 0, fear rank 2, imbalances 1")


def test_a_sway_feeds_the_one_that_it_names_and_says_what_it_ignores(afraid):
    sway = "Nuke: sway Crane 27 fear chakra of the dark"
    assert "keeps its effort penalty, not chakra" in afraid.say(f"preview {sway}")
    assert "keeps its effort penalty, not chakra" in afraid.say(f"{sway}\nCrane: defend")
    assert borne(afraid) == [("spiders", 2, "focus"), ("the dark", 3, "effort")]


def test_a_third_object_is_new_and_needs_its_penalty(afraid):
    afraid.refuses("Nuke: sway Crane 27 fear about fire", "lone-wolf.imbalances")


def test_one_with_no_object_takes_the_first(play):
    play.say("afflict Crane fear focus\nafflict Crane fear rank 2 about spiders")
    assert borne(play) == [("spiders", 2, "focus")]


def test_both_are_recalled_healed_and_moved_apart(afraid):
    told = afraid.say("Crane: roll; act senses best")
    assert "Fear (spiders)" in told
    assert "Fear (the dark)" in told
    afraid.say(f"Crane: gain 2 kharma; heal {SPIDERS}")
    afraid.refuses(f"Nuke: transfer Crane {DARK} to fear chakra with 67, about spiders")
    afraid.say(f"Nuke: transfer Crane {DARK} to fear chakra with 67, about fire")
    assert borne(afraid) == [("spiders", 1, "focus"), ("fire", 1, "chakra")]


def test_a_hidden_sheet_is_never_ambiguous(afraid):
    afraid.say("hide Crane figures\nassign Nuke to Rival")
    afraid.say("sway Crane 17 fear effort", seat=Seat("player", "Rival"))
    afraid.say("Crane: defend")
    assert borne(afraid) == [("spiders", 3, "focus"), ("the dark", 1, "effort")]


def test_every_move_about_them_is_open(afraid):
    afraid.say("gain all 2 kharma\nCrane: roll 1 1 1 1 1 1")
    options = [option for who in ("Nuke", "Crane", None) for option in afraid.table.options(who)]
    assert not [option.line for option in options if option.closed and "fear" in option.line]
    (sway,) = (option for option in afraid.table.options("Nuke") if option.label == "sway")
    assert "about" in sway.line


def test_the_odds_count_the_aggravation_of_the_one_that_is_meant(afraid):
    afraid.say(f"set Crane: {DARK} aggravation 9\nCrane: roll 1 2 3 4 5 6")
    for about, adds in (("spiders", "0%"), ("the dark", "100%")):
        assert f"Adds a Rank: {adds}" in afraid.say(
            f"preview Nuke: sway Crane 17 fear about {about}"
        )


def test_an_emotion_that_gains_an_object_says_so():
    play = Play("lone-wolf", "Nuke: join\nafflict Nuke fear effort rank 3")
    assert "the fear that was there" in play.say("afflict Nuke fear focus about fire")


def test_a_bare_emotion_that_lands_after_two_says_which_it_feeds(fight):
    fight.say("Nuke: sway Crane 47 fear focus about bees; sway Crane 23 fear focus about wasps")
    fight.say("Nuke: sway Crane 10 fear effort")
    assert "that is the oldest" in fight.say("Crane: defend; defend; defend")
