"""Mooks that play themselves, and the GM's question whether an encounter is fair."""

from playwright.sync_api import expect

HEROES = "Nuke", "Crane", "Sparrow"
ANSWERS = {
    "must defend": "defend",
    "must absorb": "absorb",
    "must roll": "roll",
    "chooses Mechanical": "choose all dramatic",
    "turn to act": "pass",
}


def play_the_heroes(gm, served, path):
    """Answers for the players, and waits for the computer, until the next round is the GM's."""
    while True:
        state = served.owner.get(path).json()
        who, text = (state["prompts"][0][part] for part in ("character", "text"))
        if who is None:
            return text
        if who in HEROES:
            answer = next(line for owed, line in ANSWERS.items() if owed in text)
            served.say(path, f"{who}: {answer}")
        else:
            gm.page.wait_for_function(
                "seen => document.body.dataset.version > seen", arg=state["version"], timeout=60_000
            )


def test_five_mooks_cost_the_gm_two_taps_a_round(person, served):
    gm = person(served.token, phone=True, by_link=True)
    gm.press("New campaign", '[data-game="lone-wolf"]')
    gm.press("Open the table")
    gm.settle()
    path = f"/campaigns/{gm.page.get_attribute('body', 'data-campaign')}"
    for hero in HEROES:
        served.say(path, f"{hero}: join effort 6, boxes 30")
        served.invite(path, "player", hero)
    served.say(path, "add 5 Bandit; scene action")
    gm.page.evaluate("document.addEventListener('click', () => window.taps++, true); taps = 0")
    for number in (1, 2):
        gm.move(f"start round {number}")
        assert "next round" in play_the_heroes(gm, served, path)
    assert gm.page.evaluate("taps") == 4
    assert sum(": attack" in line or ": sway" in line for line in served.lines(path)) >= 5


def test_a_campaign_from_the_api_leaves_the_mooks_to_the_gm(served):
    path = served.campaign("lone-wolf", "add Bandit")
    assert "off" in str(served.say(path, "rule mooks novice")["text"])


def ask(person, served, game, script):
    gm = person(served.token, phone=True)
    gm.open(path := served.campaign(game, script))
    gm.press("Menu")
    gm.press("Is this encounter fair?")
    gm.press("Play it out")
    return gm, path


def test_the_answer_sharpens_and_changes_nothing(person, served):
    gm, path = ask(person, served, "lone-wolf", "Giant: join effort 30, boxes 9\nadd Bandit hidden")
    expect(gm.sheet.locator("output")).to_contain_text("in favour of Giant", timeout=60_000)
    gm.sees("Foes: Bandit #1.", "#sheet")
    bar = gm.sheet.locator("progress")
    assert bar.evaluate("bar => getComputedStyle(bar).getPropertyValue('--fill')"), "it is unseen"
    gm.check_access()
    assert served.version(path) == 3


def test_one_side_alone_is_told_what_is_missing(person, served):
    gm, _ = ask(person, served, "ki", "Ren: join pl 900")
    gm.sees("A fight needs two sides", "#sheet")
    expect(gm.sheet.get_by_role("progressbar")).to_be_hidden()


def test_only_the_gm_may_ask(served):
    path = served.campaign("lone-wolf", "Ann: join\nadd Bandit hidden")
    with served.client(served.invite(path, "player", "Ann")["token"]) as player:
        page = served.url + path.replace("/campaigns/", "/t/")
        assert player.post(f"{page}/parts/fairness?level=novice", json={}).status_code == 403
