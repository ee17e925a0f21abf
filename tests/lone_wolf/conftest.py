import pytest

from tests.support import Play

CAST = """
Nuke: join degree 2, effort 7, focus 2, chakra 2, pool 5, recovery 6, boxes 8, aura 20
Crane: join degree 2, effort 6, focus 3, chakra 2, pool 3, recovery 6, boxes 7, aura 10
"""


@pytest.fixture
def play():
    """Two heroes in a Real-time scene."""
    return Play("lone-wolf", CAST)


@pytest.fixture
def fight(play):
    """The same, in the first round: Nuke has 47, 23 and 10, and Crane 25, 22, 19 and 11."""
    play.say("scene action; round; initiative Nuke 9, Crane 2")
    play.say("Nuke: roll 7 7 7 7 3 3 10\nCrane: roll 2 2 5 5 9 1")
    return play
