from tests.support import Play


def test_take_block_and_graze(duel):
    duel.say("Ren: punch Mara 100; punch Mara 100; punch Mara 100")
    duel.say("Mara: take", "ki.take")
    assert "blocks 60 of [[ 100 @ 500 ]]; 40 lands. Durability 3,900 → 3,860. 540 of 600" in (
        duel.say("Mara: block 3%", "ki.block")
    )
    duel.refuses("Mara: graze 100", "ki.graze")
    duel.say("Mara: graze 30; blast Ren\nexpect Mara: durability 3830, stamina 7530")


def test_a_block_fits_both_the_attack_and_the_budget(duel):
    duel.say("Ren: punch Mara 100")
    duel.refuses("Mara: block 101", "ki.block")
    duel.say("Mara: block; blast Ren 500")
    duel.refuses("Ren: block 301", "ki.budget")
    duel.say("Ren: block\nexpect Ren: durability 1800, stamina 3900")
    duel.refuses("Ren: punch Mara 1", "ki.budget")


def test_a_sound_dodge_is_not_flagged_and_a_doubtful_one_is(duel):
    assert "veto" not in duel.say("Ren: punch Mara 100\nMara: dodge", "ki.dodge")
    duel.refuses("Mara: blast Ren 501", "ki.budget")
    text = duel.say("Mara: blast Ren 500\nRen: dodge", "ki.doubtful-dodge")
    assert "faster (1,000 against 500)" in text
    assert "500 is more than the 300" in text
    duel.say("veto Ren because the alley is narrow\nRen: take\nexpect Ren: durability 1500")


def test_the_tournament_preset_is_strict_and_limited(duel):
    duel.say("preset tournament")
    for _ in range(3):
        duel.say("Ren: punch Mara 1\nMara: dodge; punch Ren 1")
        duel.refuses("Ren: dodge", "ki.doubtful-dodge")
        duel.say("Ren: take")
    duel.say("Ren: punch Mara 1")
    duel.refuses("Mara: graze", "ki.doubtful-dodge")


def test_a_rolled_dodge_works_at_own_speed_over_both():
    dodged = 0
    for seed in range(300):
        play = Play("ki", "rule dodging rolled\nRen: join pl 100\nMara: join pl 300\nfight", seed)
        assert "75%" in play.say("Ren: punch Mara 10\nMara: dodge")
        dodged += play.table.value("Mara", "durability") == 600
    assert 195 <= dodged <= 255  # 225 expected, within four standard deviations


def test_the_aura_pushes_once_a_fight(duel):
    assert "[[ 1,000 @ 500 ]]" in duel.say("Ren: aura Mara", "ki.aura")
    duel.refuses("Mara: block", "ki.block")
    duel.refuses("Mara: collide 333.34", "ki.collision")
    duel.say("Mara: take; pass\nexpect Mara: durability 4000\nexpect Ren: stamina 4000")
    duel.refuses("Ren: aura", "ki.aura")
    duel.say("fight", "ki.fresh-start")
    duel.say("Ren: aura")


def test_the_aura_wards_off_melee_but_not_blasts(duel):
    duel.say("Ren: punch Mara 100; blast Mara 50")
    duel.refuses("Mara: aura Ren", "ki.post")
    duel.say("Mara: aura Ren; take", "ki.aura-reach")
    duel.say("expect Mara: durability 3950")


def test_only_a_collision_breaks_a_charge(duel):
    duel.say("Ren: charge blast\nMara: aura Ren\nRen: take\nexpect Ren: charge 300\nundo")
    duel.say("Ren: collide 100\nexpect Ren: charge 0")
