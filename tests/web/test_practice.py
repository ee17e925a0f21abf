"""Someone alone, on a small phone, against the computer."""

import pytest
from playwright.sync_api import expect


def practise(person, served, game):
    alone = person(served.token, phone=True, by_link=True)
    alone.page.set_viewport_size({"width": 360, "height": 640})
    alone.press("Practise", f'[data-game="{game}"]')
    alone.check_access()
    alone.press("Begin")
    alone.settle()
    return alone


def coach(alone, name):
    return alone.page.locator(".coach, .asks").get_by_role("button", name=name)


@pytest.mark.parametrize("game", ["ki", "lone-wolf"])
def test_two_taps_lead_to_a_guided_duel_and_a_hint_can_be_played(person, served, game):
    alone = practise(person, served, game)
    expect(coach(alone, "Hint")).to_be_in_viewport(ratio=0.99)
    expect(alone.page.get_by_role("button", name="Hint")).to_have_count(1)
    expect(alone.page.locator(".coach p")).to_be_in_viewport(ratio=0.99)
    expect(alone.page.locator(".first .option").first).to_be_in_viewport(ratio=0.99)
    assert alone.page.locator("h1").evaluate("h => h.scrollHeight - h.clientHeight") < 5
    assert alone.page.locator("h1").evaluate("h => h.scrollWidth == h.clientWidth")
    alone.check_access()
    alone.page.get_by_label("Your post").fill("I trust the old master.")
    coach(alone, "Hint").click()
    alone.sheet.locator(".suggestion").click()
    alone.commit()
    alone.sees("I trust the old master.")
    expect(alone.page.get_by_label("Your post")).to_have_value("")

    first = alone.page.url
    path = first.removeprefix(alone.url).replace("/t/", "/campaigns/")
    served.say(path, {"ki": "forfeit Mara", "lone-wolf": "harm Viper 200; settle"}[game])
    expect(coach(alone, "Practise again")).to_be_in_viewport(ratio=0.99)
    expect(alone.page.locator("#prompts")).to_be_hidden()
    expect(coach(alone, "Hint")).to_have_count(0)
    coach(alone, "Practise again").click()
    alone.page.wait_for_url(lambda url: url != first)
    expect(coach(alone, "Hint")).to_be_visible()
    alone.open("/")
    over = alone.page.locator(f'.campaigns a[href="{first.removeprefix(alone.url)}"]')
    expect(over).not_to_contain_text("Waits on you")


def test_the_computer_answers_waits_after_an_undo_and_the_bout_is_reviewed(person, served):
    alone = practise(person, served, "ki")
    path = alone.page.url.removeprefix(alone.url).replace("/t/", "/campaigns/")
    served.say(path, "rule post-limit 2")
    alone.sees("round 1 of 2", "#board")
    alone.move("blast")
    alone.sees("round 2 of 2", "#board")
    served.say(path, "undo")
    coach(alone, "Go on").click()
    alone.sees("round 2 of 2", "#board")
    expect(alone.page.locator(".moves")).to_have_attribute("data-who", "Ren")
    served.say(path, "Ren: yield")
    coach(alone, "Review").click()
    expect(alone.sheet.locator(".trend")).to_contain_text(["Durability", "Stamina"])
    alone.check_access()


def test_there_is_no_practice_where_the_computer_cannot_play(person, served):
    gm = person(served.token, by_link=True)
    expect(gm.page.locator('[data-game="ichih"] [data-practise]')).to_have_count(0)
    before = served.owner.get("/campaigns").json()
    for wish in ({"game": "ichih"}, {"game": "ki", "example": True}):
        assert (
            served.owner.post("/campaigns", json={**wish, "practice": "novice"}).status_code == 422
        )
    assert served.owner.get("/campaigns").json() == before
