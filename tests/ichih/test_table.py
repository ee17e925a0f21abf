"""The game as front ends and other seats meet it."""

import pytest

from dantian import SPECTATOR, NotPermitted, Seat
from dantian.games.ichih.game import GAME
from dantian.games.ichih.odds import roll_odds
from dantian.language.forms import written
from tests.support import Play

GUEST = Seat("player", "Guest")


def example():
    return Play("ichih", GAME.resource("example.txt").read_text(encoding="utf-8"))


def test_the_example_has_a_ritual_under_way():
    play = example()
    play.say("expect Yan: outcome pending, gathered 4")
    assert "At My Best" in play.say("Yan: book")


def test_the_first_steps_can_be_played():
    play = Play("ichih", "\n".join(line for _, line in GAME.first_steps))
    play.say("expect Yan: yugen 8")


@pytest.mark.parametrize("change", ["Yan: roll 9 9 9 9 9 9 9 9", "set Yan: affinity fire"])
def test_a_caster_can_join_another_table(change):
    play = example()
    play.say(f"{change}\nYan: gain 2m yugen")
    line = written(GAME.rejoin(play.table.state.on_stage()[0]))
    other = Play("ichih", f"Yan: {line}")
    other.say("expect Yan: yugen 2000008, willpower 3, int 2, tieh tan 4, yin 7")
    assert other.table.value("Yan", "affinity") == play.table.value("Yan", "affinity")
    assert "colour, direction" in other.say("show Yan")


def test_a_form_takes_one_cell_for_each_part(play):
    cells = {"polarity": "yang", "parts": ["raise dex 1", "fire and earth 2"], "continuance": "1"}
    line = play.table.compose("Yan", "plan", cells)
    assert line == "Yan: plan yang raise dexterity 1, fire and earth 2, continuance 1"


@pytest.mark.parametrize(
    ("begun", "word"),
    [
        ("Yan: plan yang metal 1, raise de", "raise dexterity"),
        ("Yan: plan yin hon", "honesty"),
        ("Yan: plan yin metal 1, continuance te", "ten days"),
        ("Yan: cast At", "At My Best"),
    ],
)
def test_completion(begun, word):
    assert word in [found for _, found in example().table.complete(begun)]


def test_playing_and_drawing_the_table_count_no_odds(monkeypatch):
    monkeypatch.setattr(roll_odds, "afford", lambda *_: pytest.fail("odds were counted"))
    play = example()
    play.say("Mei: plan yin water 37\nshow\nshow Yan")
    for name in ("Mei", None):
        assert play.table.options(name)


def seen_by_others(ratings, script):
    play = Play(
        "ichih", f"Mei: join water 1\nassign Mei to Guest\nLi: join {ratings}; hide figures"
    )
    play.say(script)
    for line in ("Li: odds", "Li: advise", "Li: book", "Li: price", "preview Li: ritual"):
        play.refuses(line, kind=NotPermitted, seat=GUEST)
    play.refuses("expect Li: needed 1", kind=NotPermitted, seat=GUEST)
    table = play.table
    return [
        (
            table.log(seat),
            table.panels(seat),
            table.prompts(seat),
            table.play("show Li", seat),
            table.complete("Mei: cast ", seat),
            table.options("Mei", GUEST),
        )
        for seat in (GUEST, SPECTATOR)
    ]


def test_two_hidden_casters_who_do_the_same_deeds_look_the_same():
    first = seen_by_others(
        "nyan, fire 1, wits 1, yang 6, yugen 9, willpower 3",
        "Li: plan yang fire 2; save Spark; cast on Mei willpower; roll 9 9\n"
        "Li: plan yang raise wits 1; ritual; roll 1 9; roll 9 9\nscene\n"
        "Li: fortune fire doll; ritual; roll 2 2",
    )
    second = seen_by_others(
        "earth 2, metal 1, int 1, dex 1, yang 3, yugen 77",
        "Li: plan yang earth and metal 1; save Stone; cast on Mei; roll 8 8 3\n"
        "Li: plan yang raise int 1; ritual; roll 2 2 3; roll 8 9 10\nscene\n"
        "Li: fortune earth skill; ritual; roll 8 2 2",
    )
    assert "Li's spell works" in str(first)
    assert repr(first) == repr(second)


def test_a_hidden_casters_spell_shows_only_what_it_does(play):
    play.say("hide Yan\nYan: plan yang raise dex 1; save Secret Art; cast on Mei")
    play.say("Yan: roll 9 9 9 9 9 9 9 9")
    card = play.say("show Mei", seat=SPECTATOR)
    assert "Dexterity +1" in card
    assert "Secret Art" not in card + str(play.table.log(SPECTATOR))


def test_a_guess_at_a_hidden_caster_owes_nothing_to_their_sheet(play):
    play.say("hide Yan figures\nhide Mei figures")
    yan, mei = play.table.view(SPECTATOR).guessed().on_stage()
    assert yan.but(id=mei.id, name=mei.name) == mei
    assert yan.rating("wood") > 0


def test_ratings_that_are_sent_unchanged_change_nothing(play):
    before = play.table.state
    (option,) = (option for option in play.table.options("Mei") if option.verb == "advance")
    play.say(option.line)
    assert play.table.state == before
