"""The forum player's way, on the server."""

from playwright.sync_api import expect

from tests import forum_bout


def test_two_people_fight_a_whole_bout_by_pastes(person, served):
    otter, heron = (person(served.token, phone=True, by_link=True) for _ in range(2))
    forum_bout.fight(otter, heron)
    heron.press("Thread")
    heron.check_access()


def test_a_forum_table_waits_only_for_ones_own_character_and_warns_of_hiding(person, served):
    duel = "Ren: join pl 1500, technique Quiet Pond\nMara: join pl 2k\nfight"
    path, ren = served.campaign("ki", duel, name="Followed"), person(served.token, phone=True)
    table = f"{served.url}/t/{path.rpartition('/')[2]}/thread"
    served.owner.put(f"{table}/character", json={"name": "Ren"}).raise_for_status()

    def listed():
        ren.open("/")
        return ren.page.locator(".campaigns li", has_text="Followed").inner_text()

    assert "It is Ren's post" in listed()
    served.say(path, "Ren: pass")
    assert "Your post is not copied yet" in listed()
    served.owner.post(f"{table}/copies?style=plain").raise_for_status()
    assert "Waits" not in listed()
    served.say(path, "Mara: pass")
    ren.open(path)
    expect(ren.page.locator(".forum-only")).to_have_count(0)
    served.say(path, "Ren: use Quiet Pond sensed 400")
    expect(ren.page.locator(".forum-only")).to_be_visible()
