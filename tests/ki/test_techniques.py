from typing import get_args

import pytest

from dantian import SPECTATOR, NotPermitted, Table
from dantian.games.ki.techniques import Kind, Technique
from tests.support import Play


def test_the_starter_pack_shows_every_kind():
    kinds = {technique.kind for technique in Technique.shelf(Table("ki").state).values()}
    assert kinds == set(get_args(Kind))
    assert "Text" in Play("ki").explains("ki.technique-kinds")


@pytest.mark.parametrize(
    "terms",
    ["power 10% rate 5%", "power 50% rate 5% cap 40%", "power 10% least 20%", "kind mode power 50%",
     "kind disruption power 10%", "kind raise power 10%", "kind heal power 10% posts 2"],
)  # fmt: skip
def test_a_senseless_technique_is_refused(duel, terms):
    duel.refuses(f"technique Oops: {terms}", "ki.technique-data")


def test_a_technique_must_be_learned_and_charged_enough(duel):
    duel.say("technique Full Power Wave: power 40%, rate 20%, cap 90%, least 60%, speed 80%")
    duel.refuses("Ren: charge Full Power Wave", "ki.using")
    duel.refuses("Ren: learn Full Power Wave; use full power wave on Mara", "ki.least-charge")
    duel.say("Ren: learn Full Power Wave; charge Full Power Wave\nMara: pass")
    assert "[[ 600 @ 800 ]]" in duel.say("Ren: charge; release Mara")


def test_disruption_passes_through_part_of_a_block(duel):
    duel.say("Ren: learn Rust Palm; use Rust Palm Mara\nMara: block 200")
    duel.say("expect Mara: durability 3830\nexpect Ren: stamina 3650")


def test_an_effect_ends_with_its_owners_last_post(duel):
    duel.say("Ren: learn Furnace Heart; use Furnace Heart", "ki.duration")
    for _ in range(3):
        duel.say("Mara: pass\nexpect Ren: pl 2000, budget 600, durability 2000\nRen: pass")
    duel.say("expect Ren: pl 1000, stamina 3000")


def test_lowering_ends_a_mode(duel):
    duel.say("Ren: learn Furnace Heart; use Furnace Heart\nMara: pass")
    duel.say("Ren: lower to 80%", "ki.lower-ends-mode")
    duel.say("expect Ren: pl 800")


def test_lowering_a_foes_figure_waits_for_an_answer(duel):
    duel.say("Ren: learn Leaden Air; use Leaden Air Mara")
    duel.refuses("Mara: block", "ki.block")
    duel.say("Mara: take; pass", "ki.effects")
    duel.say("Ren: pass\nMara: pass\nexpect Mara: speed 800\nRen: pass\nexpect Mara: speed 1000")


def test_raised_durability_takes_the_hits_first_and_does_not_stack(duel):
    duel.say("technique Iron Skin: kind raise, figure durability, power 40%, posts 1")
    duel.say("Ren: learn Iron Skin; use Iron Skin\nMara: pass\nRen: use Iron Skin")
    duel.say("expect Ren: durability 2400\nMara: punch Ren 300\nRen: take; pass")
    duel.say("expect Ren: durability 2000")


def test_healing_giving_and_draining(duel):
    duel.say("Ren: learn Spring Rain, Shared Breath, Hungry Tide\nset Ren: durability 1900")
    duel.say("Ren: use Spring Rain", "ki.restoring")
    duel.say("expect Ren: durability 2000, stamina 3800\nMara: pass\nRen: use Hungry Tide Mara")
    duel.say("Mara: take; pass\nexpect Mara: stamina 7700\nexpect Ren: stamina 4000")
    duel.say("Ren: use Shared Breath Mara\nexpect Mara: stamina 8000\nexpect Ren: stamina 3500")


def test_suppressing_goes_below_the_floor(duel):
    duel.say(
        "Ren: learn Cold Ember; lower to 5%\nMara: pass\nRen: use Cold Ember\nexpect Ren: pl 10"
    )


def seen(play):
    table = play.table
    return repr((table.log(SPECTATOR), table.play("show Ren", SPECTATOR), table.prompts(SPECTATOR)))


def hider(pl, power):
    script = f"""technique Veil: kind hide, power {power}
    Ren: join pl {pl}, technique Veil
    Mara: join pl 500
    Ren: use Veil
    fight
    Ren: punch Mara 50
    Mara: take; punch Ren 20
    Ren: block; pass
    Mara: pass"""
    return Play("ki", script)


def test_hidden_power_looks_the_same_whatever_it_is():
    strong, stronger = hider(1000, "20%"), hider(4000, "5%")
    assert seen(strong).replace("power 20%", "power 5%") == seen(stronger)
    assert "Sensed PL" in seen(strong)
    assert "[[ 50 @ 100 ]]" in seen(strong)
    assert strong.table.value("Ren", "sensed", SPECTATOR) == 200
    strong.refuses("expect Ren: pl 1000", kind=NotPermitted, seat=SPECTATOR)


def test_using_hidden_power_shows_it():
    play = hider(1000, "20%")
    assert "[[ 61 @ 500 ]]" in play.say("Ren: punch Mara 61", "ki.given-away")
    assert play.table.value("Ren", "pl", SPECTATOR) == 1000
    play.refuses("Ren: unmask", "ki.sensing")
