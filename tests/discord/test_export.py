"""The bot's own channel passes the audit."""

import pytest

from dantian.posts.audit import audit
from tests.posts.play import OPENINGS, random_play


@pytest.mark.parametrize(("seed", "secrets"), [(0, False), (1, True)])
@pytest.mark.parametrize("game", OPENINGS)
def test_random_play_passes(world, game, seed, secrets):
    world.gm("table new", name="Arena", game=game)
    campaign = world.campaign

    def play(line, seat):
        return campaign.play(line, seat, seed=seed, narration="Round 3 of 7, or so.")

    for number in random_play(game, campaign.table, play, seed, secrets=secrets):
        if not 10 < number < 25:  # those come as a backlog
            world.settle()
    world.settle()
    report = audit(world.export())
    assert report.passed, str(report)
    assert report.checked > 10
    assert secrets or not report.unvouched


def test_a_line_stays_in_the_channel_when_its_narration_goes_into_a_file(duel):
    duel.one.do("blast Mara 450", narration="Light. " * 2000)
    duel.two.do("take")
    assert audit(duel.export()).passed
    (fault,) = audit(duel.export().replace("3,550.", "3,950.")).faults
    assert (fault.claimed, fault.true) == ("3,950", "3,550")
