"""Ki's moves on the page, by tapping alone."""

from playwright.sync_api import expect

TRIO = "Ren: join pl 1500\nMara: join pl 2k\nKai: join pl 900"


def phone(person, served, script, name="Ren"):
    path = served.campaign("ki", script)
    player = person(served.invite(path, "player", name)["token"], phone=True)
    player.settle()
    return path, player


def test_nobody_is_a_target_and_no_level_is_set_until_it_is_chosen(person, served):
    _, ren = phone(person, served, f"{TRIO}\nfight")
    asked = {"target": "the target", "attack": "the attack", "to": "what it becomes"}
    for move, needed in (("punch", "target"), ("charge", "attack"), ("lower", "to")):
        ren.option(move)
        ren.sees(f"Still to choose: {asked[needed]}.", ".preview")
        expect(ren.sheet.locator(f'[name="{needed}"]:checked')).to_have_count(0)
        ren.press("Close")


def test_the_aura_is_open_when_a_punch_and_a_blast_both_wait(person, served):
    script = f"{TRIO}\nfight\nRen: punch Mara 100; blast Mara 200"
    path, mara = phone(person, served, script, "Mara")
    mara.option("aura")
    mara.sees("misses", ".preview")
    mara.check_access()
    mara.commit("4,000 → 3,800")
    assert served.lines(path)[-1] == "Mara: aura Ren, then take"


def test_a_charge_is_released_before_the_hit(person, served):
    script = f"{TRIO}\nfight Ren, Mara\nRen: charge blast\nMara: blast Ren"
    _, ren = phone(person, served, script)
    ren.move("release", preview="It flies before Ren is hit")
    ren.sees("Mara must answer [[ 450 @ 750 ]]", "#prompts")


def test_a_second_bout_starts_beside_the_first_and_a_restart_says_what_it_wipes(person, served):
    path = served.campaign("ki", f"{TRIO}\nLin: join pl 800\nfight Ren, Mara\nRen: blast Mara")
    gm = person(served.token)
    gm.open(path)
    gm.speak_for("GM")
    gm.move("start another bout", "Kai", "Lin", preview="Bout 2 begins")
    gm.sees("Mara must answer", "#prompts")
    gm.speak_for("GM")
    gm.option("restart the fight")
    gm.sees("This wipes bout 1 (Ren and Mara) in round 1, with no result.", ".preview")
    gm.sees("This wipes bout 2 (Kai and Lin)", ".preview")


def test_an_explosion_is_learnt_from_the_library_and_shared_out(person, served):
    path, ren = phone(person, served, f"{TRIO}\nfight")
    ren.press("Menu")
    ren.press("Library")
    card = ren.sheet.get_by_role("group", name="Thunder Ring", exact=True)
    card.get_by_role("button", name="learn").click()
    ren.commit("Ren knows Thunder Ring")
    ren.option("Thunder Ring")
    expect(ren.sheet).not_to_contain_text("Sun Spear")
    ren.sheet.locator('[name="target"][value="Mara"]').check()
    ren.sheet.locator('[name="others"][value="Kai"]').check()
    ren.sees("Against Kai", ".preview")
    ren.check_access()
    ren.commit("share is 300")
    assert served.lines(path)[-1] == "Ren: use Thunder Ring Mara Kai"


def test_giving_with_nobody_there_is_closed_with_its_reason(person, served):
    _, ren = phone(person, served, "Ren: join pl 1500, technique Shared Breath")
    ren.press("Shared Breath", "#moves")
    expect(ren.sheet).to_contain_text("Shared Breath needs a target")


def test_a_hidden_fighters_forms_start_safe_and_warn_of_more(person, served):
    script = "Ogre: join pl 5170\nRen: join pl 1500\nhide Ogre figures\nfight"
    path, ren = phone(person, served, script)
    gm = person(served.token)
    gm.open(path)
    gm.speak_for("Ogre")
    gm.option("blast")
    expect(gm.sheet.get_by_label("amount", exact=True)).to_have_value("1000")
    gm.sheet.get_by_role("slider").press("End")
    gm.sees("can give away Ogre's PL", ".preview")
    gm.fill(amount="100")
    gm.commit("[[ 100 @ 2,585 ]]")
    ren.sees("[[ 100 @ faster ]]", ".incoming-attack")
    assert "2,585" not in ren.page.content()
