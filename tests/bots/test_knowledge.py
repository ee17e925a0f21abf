"""Twin tables that differ only in what a character cannot know get the same move."""

import pytest

from dantian.table.bots.players import PLAYERS
from tests.support import Play

KI = "preset contest\nRen: join pl 1500\nMara: join pl 1500\n{}\nRen: pass"
WOLF = """Crane: join effort 5, boxes 3
Nuke: join effort 4, {}
scene action; round; initiative Crane 9, Nuke 1
Crane: roll 8 8 5 2 1
Nuke: roll {}"""

SECRETS = {
    "hidden wounds": (
        "ki",
        "Mara",
        KI.format("fight\nhide Ren figures"),
        KI.format("fight\nhide Ren figures\nset Ren: durability 10, stamina 5"),
        "Ren",
    ),
    "a hidden fighter": (
        "ki",
        "Mara",
        KI.format("fight"),
        KI.format("Ninja: join pl 900; hide\nfight\nset Ninja: durability 10"),
        "Ninja",
    ),
    "hidden dice": (
        "lone-wolf",
        "Crane",
        WOLF.format("boxes 9; hide figures", "9 9 9 9"),
        WOLF.format("boxes 0; hide figures", "1 2 3 4"),
        "Nuke",
    ),
}


def move(play, name, level="master"):
    return play.table.computer.line_for(play.table.view().named(name), level)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_no_move_until_it_is_told(secret):
    game, name, *scripts, hider = SECRETS[secret]
    one, other = (Play(game, script) for script in scripts)
    for level in PLAYERS:
        assert move(one, name, level) == move(other, name, level)
    assert one.say(f"{name}: hint") == other.say(f"{name}: hint")
    for play in (one, other):
        if hider in [sheet.name for sheet in play.table.state.cast.values()]:
            play.say(f"reveal {hider}")
    assert one.say(f"{name}: hint") != other.say(f"{name}: hint")


@pytest.mark.parametrize(
    ("game", "name", "script"),
    [
        ("ki", "Mara", KI.format("rule dodging rolled\nfight").replace("pass", "blast Mara")),
        ("lone-wolf", "Crane", WOLF.format("boxes 3", "").removesuffix("Nuke: roll ")),
    ],
)
def test_the_dice_to_come_change_no_move(game, name, script):
    assert len({move(Play(game, script, seed), name, "veteran") for seed in range(8)}) == 1
