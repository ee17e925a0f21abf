from tests.support import Play


def test_figures_follow_from_the_power_level():
    play = Play("ki")
    play.say("Ren: join pl 15 million", "ki.figures")
    play.say("expect Ren: budget 4.5m, speed 7.5m, durability 30m, stamina 60m")


def test_ki_excludes_a_physical_level_and_needs_some_power():
    play = Play("ki")
    play.refuses("Golem: join pl 900, physical 200", "ki.no-physical")
    play.refuses("Ghost: join pl 0", "ki.sheet")


def test_the_background_is_left_to_the_gm():
    assert "for the GM to judge" in Play("ki").explains("ki.background")


def test_the_budget_refusal_shows_its_working():
    play = Play("ki", "Ren: join pl 1500\nMara: join pl 2k\nfight")
    assert play.refuses("Ren: blast Mara 451", "ki.budget") == (
        "Refused: 451 is over Ren's budget of 450 (30% of PL 1,500). "
        "Use 450, or charge for two posts to reach 600. [ki.budget]"
    )


def test_percentages_are_exact():
    play = Play("ki", "Ren: join pl 90\nMara: join pl 90\nfight")
    play.say("Ren: punch Mara 10%; punch Mara 10%; punch Mara 10%", "ki.attacks")
    play.say("expect Ren: stamina 333")


def test_derived_amounts_round_down():
    play = Play("ki", "Ren: join pl 100.99\nexpect Ren: budget 30.29, speed 50.49")
    assert "0.01" in play.explains("ki.rounding")


def test_a_share_that_was_rounded_says_so():
    play = Play("ki", "Ren: join pl 7.77\nMara: join pl 9\nfight")
    assert "rounds down to 0.77." in play.say("Ren: punch Mara 10%")
    assert "rounds" not in play.say("Mara: take; punch Ren 10%")


def test_a_lower_shrinks_the_budget_at_once_and_a_recharge_raises_it_later(duel):
    duel.refuses("Ren: lower to 50%; punch Mara 151", "ki.budget")
    duel.say("Ren: lower to 50%; punch Mara 30%\nexpect Ren: stamina 3850\nMara: take; pass")
    duel.say("Ren: recharge 5%; punch Mara", "ki.budget-timing")
    duel.say("expect Ren: pl 550, stamina 3730, budget 165")


def test_one_bracket_a_post(duel):
    for line in ("punch Mara 1; charge blast", "aura; move", "move; aura", "charge blast; aura"):
        assert duel.refuses(f"Ren: {line}").endswith(("[ki.brackets]", "[ki.while-charging]"))
    duel.refuses("Ren: move; charge blast", "ki.brackets")
    duel.say("Ren: move; blast Mara", "ki.move")
    duel.say("expect Ren: stamina 3700")


def test_answers_come_first_and_may_come_early():
    play = Play(
        "ki", "A: join pl 100\nB: join pl 100\nC: join pl 100\nfight\nA: punch C 10; kick C 20"
    )
    play.refuses("C: take; take; pass", "ki.turn")
    play.say("C: take\nexpect C: durability 190\nB: pass")
    play.refuses("C: pass", "ki.post")
    play.say("C: block; punch A\nexpect C: stamina 390")
    play.refuses("B: take", "ki.post")


def test_stamina_is_paid_hit_or_miss(duel):
    duel.say("Ren: blast Mara 300", "ki.stamina")
    duel.say("Mara: dodge; pass\nexpect Ren: stamina 3700\nset Ren: stamina 10")
    duel.refuses("Ren: blast Mara 11", "ki.paying")


def test_targets(duel):
    duel.refuses("Ren: blast Ren 1", "ki.targets")
    duel.refuses("Ren: blast Mara 0", "ki.attack-amount")


def test_a_bonus_changes_only_the_damage(duel):
    duel.say("Ren: blast Mara 300 bonus 50", "ki.bonus")
    duel.say("Mara: take\nexpect Mara: durability 3650\nexpect Ren: stamina 3700")


def test_fainting_and_being_winded(duel):
    duel.say("set Ren: stamina 100")
    duel.say("Ren: blast Mara 100", "ki.falling")
    duel.say("expect Ren: state unconscious\nundo\nrule empty-stamina winded\nRen: blast Mara 100")
    duel.say("expect Ren: state fighting, stamina 0")


def test_a_knock_out_ends_the_line_and_lands_what_waits(duel):
    duel.say("set Mara: durability 50\nRen: punch Mara 100; kick Mara 100")
    duel.refuses("Mara: take; take; kick Ren 1", "ki.post")
    duel.say("Mara: take; pass", "ki.injuries")
    duel.say("expect Mara: durability 0, state incapacitated, losses 1\nexpect Ren: wins 1")


def test_each_number_is_a_house_rule():
    play = Play("ki", "rule budget 50%\nrule speed 1x\nrule durability 300%\nrule stamina 500%")
    play.say("Ren: join pl 100\nexpect Ren: budget 50, speed 100, durability 300, stamina 500")
