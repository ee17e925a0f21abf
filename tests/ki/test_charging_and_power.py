def test_a_charge_grows_to_its_cap(duel):
    duel.say("Ren: charge blast", "ki.charge")
    for amount in (400, 500, 600, 700, 700):
        duel.say(f"Mara: pass\nRen: charge\nexpect Ren: charge {amount}, stamina 4000")
    assert "[[ 700 @ 500 ]]" in duel.say("Mara: pass\nRen: release Mara", "ki.release")
    duel.say("expect Ren: stamina 3300")


def test_only_whole_posts_count(duel):
    duel.refuses("Ren: charge blast; charge", "ki.charge")
    duel.say("Ren: charge blast\nMara: pass")
    duel.refuses("Ren: charge punch", "ki.release")
    duel.refuses("Ren: release Mara; charge blast", "ki.charge")
    duel.say("Ren: release Mara", "ki.release-cost")


def test_a_charging_fighter_does_nothing_else_until_they_drop(duel):
    duel.say("Ren: charge blast\nMara: punch Ren 10")
    for line in ("block", "dodge", "take; move", "take; pass", "take; punch Mara 1"):
        duel.refuses(f"Ren: {line}", "ki.while-charging")
    duel.say("Ren: drop; block; punch Mara 290", "ki.drop")


def test_concentration(duel):
    duel.say("Ren: charge blast\nMara: punch Ren 99; punch Ren 99; punch Ren 100")
    duel.say("Ren: take; take", "ki.significant")
    duel.say("expect Ren: charge 300\nRen: take", "ki.charge-broken")
    duel.say("undo\nrule concentration 50%\nRen: take\nexpect Ren: charge 300")


def test_a_pause_bars_a_second_charge(duel):
    duel.say("Ren: charge blast\nMara: pass")
    duel.refuses("Ren: pause; release Mara", "ki.pause")
    duel.say("Ren: pause\nMara: pass")
    duel.refuses("Ren: charge blast", "ki.pause")
    duel.say("Ren: drop; charge blast\nundo\nrule second-charge never")
    duel.refuses("Ren: drop; charge blast", "ki.second-charge")


def test_lowering(duel):
    duel.refuses("Ren: lower to 99", "ki.lower")
    duel.say("Ren: lower to 600", "ki.effective-pl")
    duel.say("expect Ren: budget 180, speed 300, durability 2000, stamina 4000\nMara: pass")
    duel.refuses("Ren: lower to 61%", "ki.lower")


def test_recharging(duel):
    duel.refuses("Ren: recharge", "ki.recharge-of-normal")
    duel.say("Ren: lower to 60%\nMara: punch Ren 1")
    duel.refuses("Ren: dodge; recharge 1%", "ki.stand-still")
    duel.refuses("Ren: take; recharge 251", "ki.recharge")
    duel.refuses("Ren: take; lower to 50%; recharge 25%", "ki.recharge")
    duel.refuses("Ren: take; punch Mara 90; recharge 13%", "ki.recharge-share")
    duel.say("Ren: take; punch Mara 90; recharge\nexpect Ren: pl 725\nMara: take; pass")
    duel.say("Ren: recharge\nMara: pass\nRen: recharge 25%\nexpect Ren: pl 1000, stamina 3910")


def test_an_interruption_takes_back_one_posts_gain(duel):
    duel.say("Ren: lower to 10%\nMara: pass\nRen: recharge\nMara: pass\nRen: recharge")
    duel.say("Mara: punch Ren 59; punch Ren 60\nRen: take\nexpect Ren: pl 600")
    for answer in ("take", "dodge", "graze"):
        duel.say(f"Ren: {answer}", "ki.interruption")
        duel.say("expect Ren: pl 350\nundo")
    duel.say("Ren: block; pass\nMara: punch Ren 500")
    assert "ki.interruption-timing" not in duel.say("Ren: take")
