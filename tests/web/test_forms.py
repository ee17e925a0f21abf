"""A form says only what the user chose."""

import random

import pytest
from playwright.sync_api import expect

from dantian.campaigns import Campaigns
from dantian.core.refusal import Illegal
from dantian.core.registry import load_game
from dantian.table.script import example_lines
from dantian.table.table import Table

GAMES = ["ki", "lone-wolf", "ichih"]
DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight"
ODD = {
    "ki": [
        'technique "Fist of 7 Winds, Again": power 33.3%, rate 1.25%, cap 2x, note "a; b"',
        "rule concentration 12.5%",
        "Odd: join pl 1000.125",
    ],
    "lone-wolf": [
        'template "No. 9": mastery spirit, mastery agility, training spine, effort 0, kept secret',
        'site spine: hampers power, hampers agility, effect "stoops; groans"',
    ],
    "ichih": ['modifier domain: 0 touch, 2 "a li, or 2"'],
}
"""Values that a form might round, reorder or cut short."""

UNTOUCHED = """async ([part, label]) => {
  const { commandsOf, missingIn, speakerOf } = await import("/static/forms.js");
  const { $, $$, closeSheet, openSheet } = await import("/static/dom.js");
  const get = async (part) => (await fetch(`${location.pathname}/parts/${part}`)).text();
  const [sent, place] = [[], document.createElement("div")];
  place.innerHTML = part ? await get(part) : $("#moves").innerHTML;
  for (const button of $$("[data-option], [data-edit]", place)) {
    if (!button.textContent.match(label)) continue;
    const { form: verb, edit } = button.dataset;
    const content = edit && (await get(`form?${new URLSearchParams({ verb, edit })}`));
    const form = $("form", openSheet(content ?? button.nextElementSibling));
    form.dispatchEvent(new Event("opened", { bubbles: true }));
    const values = $$("[data-now]", form);
    do {
      values.pop()?.click();
      if (!missingIn(form)) sent.push({ speaker: speakerOf(form), commands: commandsOf(form) });
    } while (values.length);
  }
  closeSheet();
  return sent;
}"""
"""What the forms behind the buttons with such a label would send, in a part or among the moves."""


def played_at_random(game, seed):
    """The lines of the game's example, and of some moves after it."""
    chance, table = random.Random(seed), Table(game, seed=1)
    lines = [*example_lines(load_game(game)), *ODD[game]]
    for line in lines:
        table.play(line)
    for _ in range(15 * seed):
        who = chance.choice([None, *(sheet.name for sheet in table.view().state.on_stage())])
        if options := [o for o in table.options(who) if not (o.closed or o.looks)]:
            lines.append(chance.choice(options).line)
            table.play(lines[-1])
    return lines


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize("game", GAMES)
def test_a_form_that_is_reopened_and_sent_unchanged_changes_nothing(person, served, game, seed):
    path, gm = served.campaign(game), person(served.token)
    with Campaigns(served.db) as store:
        campaign = store.by_id(path.rpartition("/")[2])
        for line in played_at_random(game, seed):
            campaign.play(line, seed=1)
        gm.open(path)
        sent = gm.page.evaluate(UNTOUCHED, ["library", "^Edit$"])
        sent += gm.page.evaluate(UNTOUCHED, ["house-rules", "^(?!Preset)"])
        for number in range(campaign.table().version, 1, -7):
            sent += gm.page.evaluate(UNTOUCHED, [f"entry?number={number}", "^Amend"])
        cast = campaign.table().view().state.on_stage()
        for sheet in (*cast[:2], cast[-1]):
            sent += gm.page.evaluate(UNTOUCHED, [f"sheet?name={sheet.name}", "^Overrule"])
            gm.speak_for(sheet.name)
            sent += gm.page.evaluate(UNTOUCHED, ["", "^change "])
        assert len(sent) > 15
        changed = []
        for said in sent:
            table = campaign.rehearsal()
            before = table.state
            forms = [(command.pop("verb"), command) for command in said["commands"]]
            line = table.compose_all(said["speaker"], forms)
            try:
                table.play(line)
            except Illegal:  # such as new ratings in mid-fight
                assert said["speaker"], line
            if table.state != before:
                changed.append(line)
        assert changed == []


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_is_folded_away_holds_a_value(person, served, game):
    path, gm = served.campaign(game, example=True), person(served.token)
    gm.open(path)
    gm.settle()
    folded = """() => [...document.querySelectorAll("#moves template")].flatMap((template) =>
      [...template.content.querySelectorAll("details:not([open]) [name]")]
        .filter((it) => it.value && (it.checked || !["radio", "checkbox"].includes(it.type)))
        .map((it) => it.outerHTML))"""
    for name in [*gm.page.locator(".speakers .name").all_text_contents()[:3], "GM"]:
        gm.speak_for(name)
        assert gm.page.evaluate(folded) == []


def test_a_fold_cannot_close_over_what_was_entered(person, served):
    gm = person(served.token)
    gm.open(served.campaign("lone-wolf"))
    gm.press("Add a character", "#moves")
    gm.sheet.locator("summary").click()
    expect(gm.sheet.get_by_role("checkbox", name="auto")).to_be_visible()
    expect(gm.sheet.locator("summary")).to_be_hidden()


@pytest.mark.parametrize(("game", "needed"), [("ki", "pl"), ("lone-wolf", ""), ("ichih", "")])
def test_every_newcomer_starts_empty(person, served, game, needed):
    path, gm = served.campaign(game), person(served.token)
    gm.open(path)
    for name in ("Ann", "Bo", "Cy"):
        gm.press("+ Add a character")
        gm.sees("Still to choose: the name", ".preview")
        gm.fill(Name=name, **({needed: "900"} if needed else {}))
        gm.commit(name)
        assert served.lines(path)[-1] == f"{name}: join" + (" pl 900" if needed else "")


def test_a_newcomer_whose_figures_are_hidden_never_shows_them(person, served):
    path, gm = served.campaign("ki"), person(served.token)
    guest = person(served.invite(path, "spectator")["token"])
    gm.open(path)
    gm.press("+ Add a character")
    gm.fill(Name="Ogre", pl="5170")
    gm.sheet.get_by_role("radio", name="no figures").check()
    gm.commit("figures are hidden")
    guest.sees("Ogre", "#stage")
    expect(guest.page.locator("main")).not_to_contain_text("5,170")
    expect(guest.page.locator("main")).not_to_contain_text("5170")


def test_a_slider_and_its_box_agree(person, served):
    player = person(served.invite(served.campaign("ki", DUEL), "player", "Ren")["token"])
    player.option("punch")
    slider, box = (
        player.sheet.get_by_role("slider"),
        player.sheet.get_by_label("amount", exact=True),
    )
    box.fill("225")
    expect(slider).to_have_value("10")
    slider.press("End")
    expect(box).to_have_value("450")
    player.press("Close")
    player.option("lower")
    player.sheet.get_by_label("to", exact=True).fill("1500")
    expect(slider).to_have_value("20")
    slider.press("Home")
    expect(player.sheet.get_by_label("to", exact=True)).to_have_value(
        slider.get_attribute("data-low")
    )


def library(gm, shelf=None):
    gm.press("Menu")
    gm.press("Library")
    if shelf:
        gm.sheet.locator("summary", has_text=shelf).click()


def card(gm, name):
    return gm.sheet.get_by_role("group", name=name, exact=True)


def test_a_new_template_cannot_blank_an_old_one(person, served):
    gm = person(served.token)
    gm.open(served.campaign("lone-wolf"))
    library(gm, "Templates")
    gm.press("+ New template")
    expect(gm.sheet.get_by_role("button", name="Champion")).to_have_count(0)
    gm.fill(name="champion")
    gm.sees("The Library has Champion already", ".preview")
    expect(gm.sheet.get_by_role("button", name="Do it")).to_be_disabled()


def test_a_card_is_learnt_from_edited_renamed_and_removed(person, served):
    path, gm = served.campaign("lone-wolf", "Nuke: join"), person(served.token)
    player = person(served.invite(path, "player", "Nuke")["token"], phone=True)
    player.settle()
    library(player, "Techniques")
    expect(card(player, "Ember Fist")).to_contain_text("Boosts attack")
    expect(player.sheet.get_by_role("button", name="Edit")).to_have_count(0)
    player.check_access()
    card(player, "Ember Fist").get_by_role("button", name="learn").click()
    player.commit("Ember Fist")
    assert served.lines(path)[-1] == "Nuke: learn Ember Fist"
    gm.open(path)
    for button, name, values, preview in (
        ("Edit", "Ember Fist", {"cost": "9"}, "redefined"),
        ("Rename", "Ember Fist", {"Its name": "Ash Fist"}, "now called Ash Fist"),
    ):
        library(gm, "Techniques")
        card(gm, name).get_by_role("button", name=button).click()
        gm.fill(**values)
        gm.commit(preview)
    library(gm, "Techniques")
    expect(card(gm, "Ash Fist")).to_contain_text("Cost 9")
    card(gm, "Ash Fist").get_by_role("button", name="Remove").click()
    gm.commit("Nuke no longer has the technique Ash Fist")
