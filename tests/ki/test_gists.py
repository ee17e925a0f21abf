"""Each move in a few words, for the story."""

import pytest

from dantian import SPECTATOR


@pytest.mark.parametrize(
    ("script", "gist"),
    [
        ("Ren: move; blast Mara 20%", ["Ren moves.", "Ren blasts Mara, 200."]),
        (
            "Ren: punch Mara 50; kick Mara 50; blast Mara\nMara: take; graze; block 150",
            ["Mara takes 50.", "Mara is grazed for 25.", "Mara blocks; 50 lands."],
        ),
        (
            "Ren: charge kick; release Mara",
            ["Ren charges a kick to 300.", "Ren releases a kick at Mara, 300."],
        ),
        ("Ren: punch Mara\nMara: aura Ren", ["Mara's aura explodes.", "Ren's punch misses."]),
        ("Ren: lower to 40%", ["Ren powers down to 400."]),
        (
            "Ren: learn Cinder Kiss; use Cinder Kiss Mara\nMara: take; pass",
            ["Mara takes 150.", "Mara catches fire.", "Mara passes.", "Mara burns for 80."],
        ),
        (
            "Ren: learn Heron's Eye\nRen: use Heron's Eye Mara",
            ["Ren uses Heron's Eye on Mara.", "Ren senses that Mara's true PL is 2,000."],
        ),
    ],
)
def test_the_gist_of_a_post(duel, script, gist):
    duel.say(script)
    assert list(duel.table.log()[-1].gist) == gist


def test_a_gist_keeps_a_hidden_figure(duel):
    duel.say("hide Ren figures\nRen: lower to 40%\nMara: blast Ren\nRen: block\nRen: pass")
    lowered, _, blocked, _ = (ruling.gist for ruling in duel.table.log(SPECTATOR)[-4:])
    assert (lowered, blocked) == (("Ren powers down.",), ("Ren blocks.",))
