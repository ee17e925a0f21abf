"""What others learn of a hidden fighter, or of hidden power."""

import pytest

from dantian import Seat

RIVAL = Seat("player", "Rival")


@pytest.fixture
def masked(duel):
    """Ren seems to have PL 200, and it is Mara's post."""
    duel.say("assign Mara to Rival\nRen: learn Quiet Pond; use Quiet Pond")
    return duel


def last_seen(play):
    return str(play.table.log(RIVAL)[-1])


def test_a_hit_a_healing_and_a_drain_show_no_figure_of_hidden_power(masked):
    masked.say("Mara: learn Spring Rain, Hungry Tide; blast Ren 500\nRen: take; pass")
    masked.say("Mara: use Spring Rain on Ren\nRen: pass\nMara: use Hungry Tide Ren\nRen: take")
    masked.say("expect Ren: durability 1900, stamina 3400, sensed 200")
    seen = " ".join(map(str, masked.table.log(RIVAL))) + masked.say("show Ren", seat=RIVAL)
    assert [figure for figure in ("1,500", "1,900", "3,400") if figure in seen] == []


def test_a_drain_that_runs_dry_ends_the_hiding(masked):
    masked.say("set Ren: stamina 77\nMara: learn Hungry Tide; use Hungry Tide Ren")
    masked.say("Ren: take", "ki.given-away")


def test_nobody_seems_stronger_than_they_are(masked):
    masked.say("Mara: pass\nRen: lower to 10%")
    masked.say("expect Ren: sensed 100", seat=RIVAL)


def test_the_turn_and_the_order_tell_of_no_hidden_fighter(duel):
    duel.say("assign Mara to Rival\norder Ren")
    plain = last_seen(duel)
    duel.say("Ninja: join pl 900; hide\norder Ninja")
    assert last_seen(duel) == plain
    assert "someone" not in duel.refuses("Mara: pass", "ki.turn", seat=RIVAL)
