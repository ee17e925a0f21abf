import pytest

from tests.support import Play

# Yan's Yin Metal spells roll 8 dice at difficulty 4.
BLANK = "2 2 2 2 2 2 2 2"


def test_a_cast_pays_and_has_one_roll(play):
    play.refuses("Yan: cast", "ichih.plan")
    play.refuses("Yan: roll", "ichih.cast")
    play.say("Yan: plan yin metal 2; cast", "ichih.cast")
    play.say("expect Yan: yugen 19, outcome pending")
    play.refuses("Yan: ritual", "ichih.cast")
    text = play.say("Yan: roll 4 9 0 1 3 3 3 3", "ichih.successes")
    assert "Successes: 4 9 10; a 1 cancels the 4." in text
    play.say("expect Yan: yugen 19, gathered 2, outcome failure")
    play.refuses("Yan: roll", "ichih.cast")
    play.say("Yan: cast; roll 4 4 4 2 2 2 2 2\nexpect Yan: yugen 18, outcome success")


def test_too_little_yugen(play):
    play.say("set Yan: yugen 1\nYan: plan yin metal 1, earth 1")
    assert "costs 2 Yugen" in play.refuses("Yan: cast", "ichih.cast")


def test_a_hopeless_cast_is_refused_with_the_ways_out(play):
    play.say("Yan: plan yin metal 8")
    text = play.refuses("Yan: cast", "ichih.hopeless")
    assert all(words in text for words in ("1 short", "ritual", "cast willpower", "advise"))
    play.say("Yan: cast willpower; abandon; cast bonus 1; abandon; plan yin metal 16")
    play.say("rule tens double")
    assert "1 short" in play.refuses("Yan: cast", "ichih.hopeless")
    play.say("rule tens reroll\nYan: cast; abandon\nrule tens plain\nrule ritual-rolls 1")
    play.refuses("Yan: ritual", "ichih.hopeless")


def test_a_ritual_keeps_its_price_and_a_botch_loses_all(play):
    play.say("Yan: fortune metal offering; plan yin metal 9; ritual", "ichih.ritual")
    play.say("Yan: roll 5 5 5 5 2 2 2 2; fortune metal doll; fortune metal skill; save Ward")
    play.say("set Yan: perception 1\nexpect Yan: needed 9, pool 8, gathered 4, yugen 19")
    play.say("Yan: roll 1 5 2 2 2 2 2 2\nexpect Yan: gathered 4, outcome pending")
    assert "A botch!" in play.say("Yan: roll 1 1 5 2 2 2 2 2", "ichih.botch")
    play.say("expect Yan: gathered 0, outcome botch, yugen 19, needed 8, pool 5")


def test_the_revised_botch(play):
    play.say("rule botch revised\nYan: plan yin metal 9; ritual; roll 5 5 2 2 2 2 2 2")
    play.say("Yan: roll 1 1 1 5 2 2 2 2\nexpect Yan: gathered 2, outcome pending")
    play.say(f"Yan: roll {BLANK}; roll 1 2 2 2 2 2 2 2\nexpect Yan: outcome botch")


def test_a_ritual_can_be_capped_abandoned_or_overruled(play):
    play.say("rule ritual-rolls 2\nYan: plan yin metal 3; ritual")
    play.say(f"Yan: roll {BLANK}; roll {BLANK}\nexpect Yan: outcome failure")
    play.say("Yan: ritual; abandon\nexpect Yan: outcome failure, yugen 18")
    play.say("Yan: ritual\nset Yan: gathered 4\nexpect Yan: outcome success")


@pytest.mark.parametrize(("magnitude", "time"), [(17, "2 minutes"), (18, "2 hours")])
def test_ritual_time(play, magnitude, time):
    play.say(f"Yan: plan yin metal {magnitude}; ritual; roll {BLANK}")
    assert f"Time spent: {time}." in play.say(f"Yan: roll {BLANK}", "ichih.ritual-time")


def test_willpower(play):
    play.say("Yan: plan yin metal 5; ritual; roll 1 1 1 5 2 2 2 2 willpower", "ichih.willpower")
    play.say("expect Yan: gathered 1, willpower 1, outcome pending")
    play.say("Yan: abandon; cast willpower; roll 5 5 5 5 5 2 2 2 willpower")
    play.say("expect Yan: gathered 6, willpower 0, outcome success")
    play.refuses("Yan: cast willpower", "ichih.willpower")


def test_specialty_tens(play):
    play.say("rule tens double\nYan: plan yin metal 20; ritual")
    play.say("Yan: roll 10 10 1 2 2 2 2 2", "ichih.tens")
    play.say("expect Yan: gathered 3\nrule tens reroll")
    play.refuses("Yan: roll 10 2 2 2 2 2 2 2", "ichih.roll")
    play.refuses(f"Yan: roll {BLANK} 10", "ichih.roll")
    play.say("Yan: roll 10 10 2 2 2 2 2 2 10 1 5\nexpect Yan: gathered 6")


def test_the_referee_rolls_again_for_each_ten():
    play = Play("ichih", "rule tens reroll\nLi: join fire 50, cha 50, yugen 1; plan yin fire 99")
    text = play.say("Li: ritual; roll", "ichih.tens")
    first = text.partition("At difficulty 10: ")[2].partition(".")[0].split()
    again = text.partition("roll again: ")[2].partition(".")[0].split()
    assert len(first) == 100
    assert len(again) == (first + again).count("10")


def test_bonus_and_penalty_are_summed_before_any_bound(play):
    play.say("Yan: plan yin metal 9; ritual penalty 6, easier 4", "ichih.adjustments")
    play.say("expect Yan: pool 2, difficulty 2")
    play.say("Yan: roll 2 3 4 bonus 1, harder 3\nexpect Yan: gathered 2, pool 2")
    play.refuses("Yan: roll 5 5 5", "ichih.roll")
    play.refuses("Yan: roll penalty 2", "ichih.adjustments")
    play.refuses("Yan: roll bonus 99", "ichih.adjustments")


def test_roll_until_done(play):
    play.say("Yan: plan yin metal 30; ritual")
    play.refuses(f"Yan: roll {BLANK} until done", "ichih.roll")
    assert play.say("Yan: roll until done willpower").count("Yan rolls") >= 4
    assert play.table.value("Yan", "outcome") in ("success", "botch")
    play.say("expect Yan: willpower 0")


def test_roll_until_done_pauses():
    play = Play("ichih", "Li: join fire 1, willpower 999, yugen 1; plan yin fire 100, fire 100")
    assert "not done yet" in play.say("Li: ritual; roll until done willpower")
    play.say("expect Li: outcome pending")


def test_whoever_began_a_spell_owes_the_roll(play):
    play.say("Yan: plan yin metal 1; cast")
    assert [prompt.character for prompt in play.table.prompts()] == ["Yan"]
    assert play.table.options("Yan")[0].line == "Yan: roll"
    play.say("bench Yan")
    assert not play.table.prompts()
