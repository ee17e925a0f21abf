import pytest

from dantian.games.ichih.rules.fortunes import checklist

CLAIMED = "colour direction offering festival doll poetry season sense skill wani"


def test_only_the_rolled_elements_fortunes_count(play):
    play.say("Yan: fortune metal colour; fortune fire doll")
    text = play.say("Yan: plan yin fire 3, metal 3", "ichih.fortunes")
    assert "Fortunes: Fire doll, so 8 − 1 = 7" in text
    assert "Not counted: Metal colour, since the pool rolled is Fire's" in text


def test_all_eleven_kinds_count_but_never_for_the_base(play):
    play.say("Yan: advance affinity metal")
    play.say("Yan: " + "; ".join(f"fortune metal {kind}" for kind in CLAIMED.split()))
    play.say("Yan: plan yin metal 20", "ichih.fortune-kinds")
    play.say("expect Yan: needed 10\nrule fortune-worth 2\nexpect Yan: needed 1")
    assert "no Fortune lowers the base" in play.say("Yan: plan yin metal 3")
    play.say("expect Yan: needed 1\nrule fortune-cap 1\nexpect Yan: needed 2")
    assert "at most 1" in play.say("Yan: price")


def test_claims(play):
    play.say("Yan: plan yin metal 9")
    assert "now needs 9" in play.say("Yan: fortune metal color", "ichih.claims")
    play.say("Yan: fortune metal colour; wear white\nexpect Yan: needed 9")
    play.say("Yan: fortune fire wani; fortune wani\nexpect Yan: needed 8")
    play.say("Yan: unclaim wani\nexpect Yan: needed 9")
    for line in ("fortune metal affinity", "fortune doll", "unclaim metal doll"):
        play.refuses(f"Yan: {line}", "ichih.claims")


def test_casting_uses_up_only_what_counted(play):
    play.say("Yan: fortune metal offering; fortune metal doll; fortune metal skill")
    play.say("Yan: fortune fire poetry; plan yin metal 2")
    assert "uses up the Metal offering." in play.say("Yan: cast")
    play.say("Yan: abandon; plan yin metal 9\nexpect Yan: needed 8")
    play.say("Yan: plan yin fire 9\nexpect Yan: needed 9")


@pytest.mark.parametrize(
    ("element", "colour", "direction", "season", "kind"),
    [
        ("wood", "green", "to the east", "spring", "Fu Hsi"),
        ("fire", "red", "south", "summer", "Nyan"),
        ("earth", "yellow", "in the centre", "winter", "Komuko"),
        ("metal", "white", "west", "autumn", "Tanuki"),
        ("water", "black", "north", "winter", "Suijen"),
    ],
)
def test_fortunes_follow_from_facts_which_outlast_the_scene(
    play, element, colour, direction, season, kind
):
    play.say(f"Li: join {kind}, {element} 1; plan yin {element} 9\nexpect Li: needed 9")
    play.say(f"Li: wear {colour}; stand {direction}", "ichih.facts")
    play.say(f"it is {season}\nLi: fortune {element} doll\nexpect Li: needed 5")
    play.say("scene\nexpect Li: needed 6")
    play.say("Li: wear none; stand none\nseason none\nexpect Li: needed 9")


def test_a_claim_against_the_stated_season_is_flagged_and_not_advised(play):
    play.say("season winter\nYan: plan yin fire 9")
    assert "summer" not in play.say("Yan: advise")
    assert "the GM must judge" in play.say("Yan: fortune fire season")


def test_the_checklist_tells_what_a_player_can_tick(play):
    play.say("Yan: wear white; fortune metal doll; fortune fire skill")
    state = play.table.state
    boxes = checklist(state, state.on_stage()[0], "metal")
    assert len(boxes) == 11
    assert {box.kind for box in boxes if box.ticked} == {"colour", "doll"}
    assert {box.kind for box in boxes if box.fixed} == {"colour", "affinity"}
