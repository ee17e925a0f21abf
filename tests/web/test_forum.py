"""The forum player's way, on the server."""

from tests import forum_bout


def test_two_people_fight_a_whole_bout_by_pastes(person, served):
    otter, heron = (person(served.token, phone=True, by_link=True) for _ in range(2))
    forum_bout.fight(otter, heron)
    heron.press("Thread")
    heron.check_access()
