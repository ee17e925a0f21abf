"""What the story shows of each move, unasked."""

import pytest

from dantian import Seat
from tests.support import Play

HEROES = "Nuke", "Crane", "Sparrow"


def gist(play, script):
    return [told for line in script.splitlines() for told in play.table.play(line).gist]


def test_a_blow_from_start_to_finish(fight):
    assert gist(fight, "Nuke: attack Crane 47\nCrane: defend 22\nCrane: absorb") == [
        "Nuke attacks Crane with 47.",
        "Crane takes 25 damage.",
        "Crane absorbs 25.",
    ]
    assert gist(fight, "Nuke: wound Crane eyes effort; attack Crane 23\nCrane: defend 25") == [
        "Crane's eyes: Rank 1.",
        "Nuke attacks Crane with 23.",
        "Crane stops it.",
    ]


def test_a_hidden_sheet_shows_that_it_is_wounded_and_no_more(fight):
    fight.say("hide Crane figures; auto Crane\nNuke: attack Crane 47 eyes effort")
    told = fight.table.log(Seat("spectator"))[-1].gist
    assert told[1:] == ("Crane takes 22 damage.", "Crane is wounded.")


def words_of_a_round(seed):
    """Each hero bears a wound and attacks twice, and each mook who stands attacks once."""
    cast = "\n".join(f"{hero}: join effort 7, boxes 8, aura 10" for hero in HEROES)
    hurt = "; ".join(f"afflict {hero} left leg effort" for hero in HEROES)
    play = Play("lone-wolf", f"{cast}\n{hurt}\nadd 5 Soldier\nscene action", seed)
    table, start = play.table, play.table.version
    play.say("round\nall: choose all mechanical\ninitiative\nall: roll")
    for turn, hero in enumerate(HEROES * 2):
        mooks = [sheet for sheet in table.state.on_stage() if sheet.auto and sheet.standing]
        play.say(f"{hero}: attack {mooks[turn % len(mooks)].name} best head effort")
    for turn, mook in enumerate(s for s in table.state.on_stage() if s.auto and s.dice):
        play.say(f"{mook.name}: attack {HEROES[turn % 3]} best torso effort\nsettle")
    play.say("\n".join(f"{hero}: pass" for hero in HEROES))
    return len(" ".join(told for ruling in table.log(after=start) for told in ruling.gist).split())


@pytest.mark.parametrize("seed", range(10))
def test_a_round_of_three_heroes_and_five_mooks_is_under_200_words(seed):
    assert 100 < words_of_a_round(seed) < 200
