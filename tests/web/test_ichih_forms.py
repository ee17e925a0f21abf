"""I Chih's forms and its spell builder, on a phone."""

import pytest
from playwright.sync_api import expect

YAN = (
    "Yan: join tanuki, tieh tan 4, di tan 3, hou tan 1, per 4, dex 4, int 2, wits 2, yin 7, "
    "yang 4, yugen 10, willpower 3"
)
SHOPKEEPER = "Yan: plan yin propriety 3, honesty 3, wisdom 3"


@pytest.fixture
def at_table(person, served):
    """Yan's player, at a table that has played a script. `gm` says more lines."""

    def sit(script=""):
        path = served.campaign("ichih", f"{YAN}\n{script}".strip())
        player = person(served.invite(path, "player", "Yan")["token"], phone=True)
        player.gm = lambda line: served.say(path, line)
        player.settle()
        return player

    return sit


def tap(player, *names):
    for name in names:
        player.page.locator("form:has(.spell)").get_by_role("button", name=name).first.click()


def says(player, line):
    expect(player.sheet.locator(".preview > .ruling")).to_have_attribute("data-said", line)


def tick(player, name):
    return player.page.get_by_role("checkbox", name=name)


def test_a_newcomer_of_any_kind_has_only_the_ratings_given(person, served):
    path = served.campaign("ichih", YAN)
    gm = person(served.token)
    gm.open(path)
    gm.page.locator('#cast [data-form="join"]').click()
    gm.sheet.get_by_label("Name", exact=True).fill("Mei")
    gm.fill(shui_tan="2")
    kinds = gm.sheet.get_by_label("Kind of hsien")
    for kind in kinds.locator("option").all_inner_texts()[1:]:
        kinds.select_option(label=kind)
        says(gm, f"Mei: join {kind.lower()} shui tan 2")
    gm.check_access()
    gm.commit("Water")
    served.say(path, "expect Mei: affinity water, tieh tan 0, perception 1, yin 1, yugen 0")


def test_a_new_plan_has_no_part_and_asks_for_one_gently(at_table):
    player = at_table(SHOPKEEPER)
    for intent in ("strengthen", "weaken", "read a Soul", "affect a thing"):
        player.option(intent)
        player.sees("What do you want to do?", "#sheet")
        player.sees("Tap what the spell works on", ".tally")
        expect(player.sheet.locator(".part")).to_have_count(0)
        expect(player.sheet).not_to_contain_text("needs parts")
        player.press("Close")


def test_the_texts_first_example_is_built_by_tapping(at_table):
    player = at_table()
    player.option("strengthen")
    tap(player, "Perception", "Dexterity", "Intelligence", *["More: Raise Intelligence"] * 2)
    tap(player, "a scene")
    parts = "raise perception 1, raise dexterity 1, raise intelligence 3"
    says(player, f"Yan: plan yang {parts}, continuance 1")
    player.sees("2Yugen11needed8dice at 7", ".tally")
    expect(player.sheet.locator('[data-intent="weaken"]')).to_be_disabled()
    player.check_access()


def test_a_thing_of_two_elements_waits_for_yin_or_yang(at_table):
    player = at_table()
    player.option("affect a thing")
    tap(player, "Fire")
    player.sheet.locator('[data-share="metal"]').click()
    player.sees("Choose Yin or Yang", ".tally")
    player.pick("yang")
    says(player, "Yan: plan yang fire and metal 1")


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("yang raise dex 1, continuance a scene", "yang raise dexterity 1, continuance 1"),
        ("yin metal 1, domain a village, continuance 4", "yin metal 1, continuance 4, domain 3"),
        ("yang fire 1, earth 1, using earth", None),
        ("yin metal and fire and earth 2, yin lower honesty 1, metal 7, metal 7", None),
    ],
)
def test_changing_the_plan_starts_from_all_of_it(at_table, typed, line):
    setup = "modifier domain: 3 a village\nYan: advance wits 4"
    player = at_table(f"{setup}\nYan: plan {typed}; save Ward")
    player.option("change the plan")
    says(player, f"Yan: plan {line or typed}")
    for control in player.sheet.locator(".level input, [name=using]:checked").all():
        assert control.is_visible() or not control.input_value()
    player.commit()
    assert "Plan: Ward" in player.gm("show Yan")["text"]


def test_every_continuance_can_be_picked(at_table):
    player = at_table("Yan: plan yin metal 1")
    player.option("change the plan")
    for level in range(1, 6):
        tap(player, "More continuance")
        says(player, f"Yan: plan yin metal 1, continuance {level}")
    tap(player, "a turn")
    says(player, "Yan: plan yin metal 1")


def test_a_pick_is_offered_in_a_tie_and_goes_with_it(at_table):
    player = at_table("Yan: advance wits 4; plan yang fire 1, earth 1")
    player.option("change the plan")
    player.sheet.get_by_role("radio", name="Earth").check()
    says(player, "Yan: plan yang fire 1, earth 1, using earth")
    tap(player, "Remove: Fire")
    says(player, "Yan: plan yang earth 1")
    expect(player.sheet.locator(".tie")).to_be_hidden()


def test_a_tick_goes_with_its_element(at_table):
    player = at_table()
    player.option("read a Soul")
    tap(player, "Honesty")
    tick(player, "use a doll").check()
    says(player, "Yan: fortune metal doll; plan yin honesty 1")
    tap(player, "Wisdom", "Remove: Honesty")
    says(player, "Yan: plan yin wisdom 1")
    tap(player, "Honesty")
    says(player, "Yan: plan yin wisdom 1, honesty 1")


def test_a_tick_goes_with_its_scene(at_table):
    player = at_table("Yan: fortune metal doll; plan yin metal 5")
    player.option("change the plan")
    expect(tick(player, "use a doll")).to_be_checked()
    player.sees("4needed", ".tally")
    player.gm("scene")
    expect(tick(player, "use a doll")).not_to_be_checked()
    player.sees("5needed", ".tally")
    says(player, "Yan: plan yin metal 5")


def test_the_builder_has_the_advice_and_takes_it(at_table):
    player = at_table(f"{SHOPKEEPER}, continuance 1")
    player.option("change the plan")
    tap(player, "Advice: split it")
    expect(player.sheet).not_to_contain_text("Say advise")
    tap(player, "Propriety 3, Wisdom 3")
    says(player, "Yan: plan yin propriety 3, wisdom 3, continuance 1")
    player.sees("2Yugen", ".tally")


def test_advice_is_taken_with_a_tap(at_table):
    player = at_table(SHOPKEEPER)
    for advice, preview in (("wear red", "Fire colour"), ("Honesty 3", "1 Yugen"), ("Begin", "")):
        player.press("advise", "#moves")
        player.press(advice, "#sheet")
        player.commit(preview)
    player.gm("expect Yan: yugen 9, needed 3, outcome pending")


def test_no_table_is_cut_off(at_table):
    player = at_table(f"{SHOPKEEPER}; save The Measure of a Shopkeeper")
    for label, text in (("advise", "Ritual"), ("open the book", "number of Fortunes")):
        player.press(label, "#moves")
        player.sees(text, "#sheet")
        cut_off = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
        assert player.sheet.locator(".grid, .suggestion").evaluate_all(cut_off) == 0
        player.check_access()
        player.press("Close")


def test_refilling_testing_and_a_ready_spell_need_no_typing(at_table):
    player = at_table()
    player.option("refill Yugen")
    player.fill(amount="3")
    player.commit("10 → 13")
    player.move("test an Attribute", "dexterity", preview="4 dice")
    player.move("pick a ready spell", "Measure of a Man", preview="6 Yugen")
    player.gm("expect Yan: yugen 13, needed 12")


def test_an_open_form_never_ends_another_spell(at_table):
    casts = (
        f"Yan: plan yang raise {what}; save {name}; ritual\nset Yan: gathered 9"
        for name, what in (
            ("A", "dex 1"),
            ("B", "per 1, continuance 1"),
            ("C", "wits 1, continuance 1"),
        )
    )
    player = at_table("\n".join(casts))
    player.option("end B")
    player.previewed()
    player.gm("turn")
    player.commit("Perception 5 → 4")
    player.gm("expect Yan: perception 4, wits 3")


def test_the_builder_alone_opens_with_the_question_and_is_the_same_after_back(person):
    visitor = person(phone=True)
    visitor.open("/builder/ichih")
    visitor.sees("What do you want to do?", ".spell")
    visitor.check_access()
    visitor.page.get_by_text("The caster", exact=True).click()
    visitor.page.get_by_label("hou tan").fill("1")
    tap(visitor, "Measure of a Man")
    visitor.sees("6Yugen12needed4dice", ".tally")
    tick(visitor, "wear red").check()
    visitor.sees("11needed", ".tally")
    visitor.open("/odds")
    visitor.page.go_back()
    expect(tick(visitor, "wear red")).to_be_checked()
    visitor.sees("6Yugen11needed4dice", ".tally")
    visitor.check_access()
    tap(visitor, "Start again")
    expect(visitor.page.locator(".part")).to_have_count(0)


def test_a_whisper_reaches_one_open_page_of_three(person, served):
    path = served.campaign("ichih", f"{YAN}\nMei: join")
    seats = (("player", "Yan"), ("player", "Mei"), ("spectator",))
    caster, *others = (person(served.invite(path, *seat)["token"], phone=True) for seat in seats)
    gm = person(served.token)
    gm.open(path)
    served.say(path, "Yan: cast Ear for Lies on Mei; roll 9 9 9 9 9 9 9 9")
    gm.option("whisper to Yan")
    gm.fill(text="She has the jade.")
    gm.commit("jade")
    caster.sees("She has the jade.")
    gm.move("answer Yan")
    for other in others:
        other.sees("The GM has answered Yan.")
        assert "jade" not in other.page.content()
