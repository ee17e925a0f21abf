import pytest

from tests.support import Play


@pytest.fixture
def four():
    return Play("ki", "\n".join(f"{name}: join pl 100" for name in ("Ren", "Mara", "Kai", "Otto")))


def turn(play):
    return [prompt.character for prompt in play.table.prompts()]


def test_a_new_fight_restores_all_but_lowered_power(duel):
    duel.say("Ren: lower to 50%\nMara: charge blast\nset Ren: durability 0")
    duel.say("fight", "ki.fight")
    duel.say("expect Ren: pl 500, durability 2000, state fighting\nexpect Mara: charge 0")
    duel.say("rule wounds-carry-over on\nset Ren: durability 7, stamina 7\nfight")
    duel.say("expect Ren: durability 7, stamina 4000")


def test_nobody_attacks_outside_a_fight(four):
    four.refuses("Ren: punch Mara 1", "ki.turn")
    four.say("Ren: lower to 50%\nRen: advance pl 300\nexpect Ren: pl 300, durability 600")


def test_bouts_run_side_by_side(four):
    four.say("fight Ren, Mara\nfight Kai vs Otto", "ki.bouts")
    four.refuses("fight Ren, Kai", "ki.bouts")
    four.refuses("Ren: punch Kai 1", "ki.targets")
    four.say("Kai: punch Otto 10\nRen: punch Mara 10\nKai: yield", "ki.decided")
    four.say("Otto: take\nexpect Otto: durability 190, wins 1\ndraw\nexpect Ren: draws 1")
    assert "Kai, Otto  Otto" in four.say("standings")


def test_a_team_wins_together(four):
    four.say("Ren: team Red\nMara: team red\nfight\nforfeit Kai\nset Ren: durability 0")
    assert turn(four) == ["Mara"]
    four.say("Otto: yield\nexpect Ren: wins 1\nexpect Mara: wins 1\nexpect Kai: losses 1")


@pytest.mark.parametrize(
    ("change", "order"),
    [
        ("remove Ren", "Mara Kai Otto Mara"),
        ("remove Mara", "Kai Otto Ren Kai"),
        ("bench Kai", "Mara Otto Ren Mara"),
        ("skip", "Kai Otto Ren Mara"),
        ("skip Kai", "Mara Otto Ren Mara Kai"),
        ("order Otto, Ren", "Otto Mara Kai Otto Ren"),
        ("Yuki: join pl 5", "Mara Kai Otto Yuki Ren"),
        ("set Kai: stamina 0", "Mara Otto Ren Mara Otto"),
    ],
)
def test_nobody_else_gains_or_loses_a_turn(four, change, order):
    four.say(f"fight\nRen: pass\n{change}")
    for name in order.split():
        assert turn(four) == [name]
        four.say(f"{name}: pass")


def test_adding_to_a_bout_and_posting_freely(four):
    four.say("fight Ren, Mara\nadd Kai", "ki.order")
    four.say("rule turn-order free\nKai: pass\nKai: punch Ren 1")


def test_twenty_fighters():
    play = Play("ki", "\n".join(f"Thug #{n}: join pl 100" for n in range(1, 21)) + "\nfight")
    for n in range(1, 20):
        play.say(f"Thug {n}: punch Thug #20 10")
    play.say("Thug 20: " + "take; " * 19 + "pass\nexpect Thug #20: durability 10")


@pytest.mark.parametrize("vetoed", ["Ren: punch Mara", "Ren: yield"])
def test_a_bout_that_begins_later_keeps_nothing_of_a_vetoed_line(four, vetoed):
    four.say(f"fight Ren, Mara\n{vetoed}\nfight Kai, Otto\nveto Ren")
    assert turn(four) == ["Ren", "Kai"]
    four.say("expect Mara: wins 0")


def test_a_veto_of_one_bout_spares_the_posts_of_another(four):
    four.say("fight Ren, Mara\nfight Kai, Otto\nRen: punch Mara\nveto line 7")
    assert turn(four) == ["Mara"]


def test_a_veto_of_a_fight_among_everyone_brings_back_the_bouts_that_it_ended(four):
    four.say("fight Ren, Mara\nfight Kai, Otto\nfight\nveto")
    assert turn(four) == ["Ren", "Kai"]
