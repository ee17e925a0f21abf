"""Amending a line from its message's menu."""

import pytest

MENU = "Amend this line"


@pytest.fixture
def slip(duel):
    duel.say("Ren: blast Mara 400\nMara: take; kick Ren 600\nRen: take; punch Mara 100")
    return duel


def ruling(world, words):
    return next(message for message in world.posts() if words in message.text)


def test_the_gm_sees_what_changes_before_it_does(slip):
    form = slip.gm.pick(ruling(slip, "Ren blasts Mara"), MENU)
    assert form.modal["components"][0]["component"]["value"] == "Ren: blast Mara 400"
    before = slip.text()
    preview = slip.gm.submit(form, move="Ren: blast Mara 40")
    assert "3,600 → 3,960" in preview.text
    assert (slip.value("Mara", "durability"), slip.text()) == (3600, before)
    slip.restart()
    slip.gm.press(preview.messages[0], "Amend")
    assert (slip.value("Mara", "durability"), slip.value("Ren", "durability")) == (3960, 2400)
    assert "Durability: 3,960 of 4,000" in slip.status().text
    assert "has changed" in slip.gm.press(preview.messages[0], "Amend").text


def test_later_lines_are_struck_only_if_the_gm_says_so(slip):
    form = slip.gm.pick(ruling(slip, "Ren: join"), MENU)
    refused = slip.gm.submit(form, move="Ren: join pl 300")
    assert ("Refused" in refused.text, refused.buttons) == (True, {})
    preview = slip.gm.submit(form, move="Ren: join pl 300", later_lines="Strike them")
    slip.gm.press(preview.messages[0], "Amend")
    assert slip.value("Ren", "pl") == 300


def test_a_preview_that_is_out_of_date_does_nothing(slip):
    form = slip.gm.pick(ruling(slip, "Ren blasts Mara"), MENU)
    first, second = (slip.gm.submit(form, move=f"Ren: blast Mara {n}") for n in (40, 50))
    assert "out of date" in slip.gm.press(first.messages[0], "Amend").text
    slip.say("Mara: take")
    assert "has changed" in slip.gm.press(second.messages[0], "Amend").text
    assert slip.value("Mara", "durability") == 3500


def test_only_the_gm_and_only_a_ruling(slip):
    assert "Only a GM" in slip.one.pick(ruling(slip, "Ren blasts Mara"), MENU).text
    assert "no ruling" in slip.gm.pick(slip.status(), MENU).text
