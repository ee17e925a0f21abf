"""The computer uses the whole of each game, where the position plainly calls for it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dantian import lab
from tests.lab.test_strategies import KI_RULES, WOLF_PARTS, WOLF_RULES, WOLF_WOUNDS, some
from tests.support import Play


def move(game, script, name):
    table = Play(game, script).table
    return table.computer.line_for(table.view().named(name), "master").removeprefix(f"{name}: ")


def ki(setup, known="", limit=1):
    """Ren's move in a contest that is about to be decided."""
    cast = f"Mara: join pl 1000\nRen: join pl 1000{known and ', technique '}{known}"
    rules = f"preset contest\nrule dodge-limit 0\nrule post-limit {limit}"
    return move("ki", f"{rules}\n{cast}\nfight\n{setup}", "Ren")


def test_ki_healing_takes_the_lead():
    setup = "set Ren: durability 1800\nset Mara: durability 1900\nMara: pass"
    assert ki(setup, "Spring Rain") == "use Spring Rain Ren"


def test_ki_a_technique_passes_a_block():
    assert ki("Mara: pass", "Rust Palm") == "use Rust Palm Mara"


def test_ki_a_mode_outgrows_a_block():
    setup = "rule block-cost 0%\nrule charge-cap 30%\nset Mara: stamina 50\nMara: pass"
    assert ki(setup, "Furnace Heart", limit=2) == "use Furnace Heart"


def test_ki_a_charge_outgrows_the_block_of_one_who_cannot_break_it():
    setup = "rule block-cost 0%\nset Mara: stamina 50\nMara: pass"
    assert ki(setup, limit=2) == "charge blast"


def test_ki_the_aura_wards_off_what_no_block_could():
    setup = "set Ren: durability 100, stamina 1\nset Mara: durability 50\nMara: punch Ren"
    assert ki(setup) == "aura Mara"


def test_ki_a_pause_saves_a_charge_that_cannot_fly_yet():
    table = Play(
        "ki", "Ren: join pl 1k\nMara: join pl 1k\nfight\nRen: charge blast\nMara: pass"
    ).table
    offers = table.game.offers(table.view(), ren := table.view().named("Ren"))
    tried = table.game.tactics().candidates(table.state, ren, offers)
    assert {"pause", "release", "charge", "drop"} <= {command.verb for m in tried for command in m}


def test_ki_no_flagged_dodge_even_to_survive():
    script = "Mara: join pl 9000\nRen: join pl 1000\nfight\nMara: blast Ren"
    assert move("ki", script, "Ren").split()[0] in ("take", "block")


def wolf(sheet, dice, setup="", foe="effort 1, boxes 9", foe_dice="1"):
    script = f"""Crane: join effort {len(dice.split())}, boxes 9{sheet}
        Nuke: join {foe}\n{setup}
        scene action; round; initiative Crane 9, Nuke 1
        Crane: roll {dice}\nNuke: roll {foe_dice}"""
    return move("lone-wolf", script, "Crane")


def test_wolf_a_technique_for_the_last_blow():
    sheet = ", chakra 2, pool 3, technique Falling Mountain"
    assert "using Falling Mountain" in wolf(sheet, "9 9", foe="effort 1, boxes 3")


def test_wolf_a_die_that_cannot_strike_is_held():
    assert wolf(", focus 1", "7", "rule lone-unarmed 0") == "hold 7; pass"


@pytest.mark.parametrize(
    ("sheet", "verb"),
    [(", mastery heart", "sway"), (", mastery spirit, curse Leaden Shadow", "curse")],
)
def test_wolf_heart_and_spirit_reach_whom_no_blow_can(sheet, verb):
    barred = "afflict Crane eyes effort" + "\nafflict Crane mouth effort" * (verb == "curse")
    assert wolf(sheet, "9 9 9", barred).startswith(f"{verb} Nuke")


def test_wolf_it_waits_for_a_quicker_fighter_to_roll():
    script = "Crane: join\nNuke: join\nautoplay Crane\nscene action; round"
    table = Play("lone-wolf", f"{script}\ninitiative Nuke 9, Crane 1").table
    assert [ruling.line for ruling in table.autoplay()] == ["Crane: roll"]
    table.play("Nuke: roll; pass")
    assert next(table.autoplay()).line.startswith("Crane: ")


def test_wolf_healing():
    sheet = ", chakra 1, pool 4, technique Warm Spring Palm"
    setup = "set Crane: health 5\nrule lone-unarmed 0"
    assert wolf(sheet, "1", setup, "effort 2, boxes 9", "2 2").startswith("use Warm Spring Palm")


@pytest.mark.parametrize(
    ("imbalance", "attacks"),
    [
        ("sorrow", False),
        ("fear about Nuke", False),
        ("fear about the mighty Nuke", False),
        ("fear about spiders", True),
        ("ears", True),
    ],
)
def test_wolf_a_dramatic_ban_is_played_out(imbalance, attacks):
    name, _, about = imbalance.partition(" ")
    said = wolf("", "9 9 9", f"afflict Crane {name} effort {about}")
    assert said.startswith("attack") if attacks else said == "pass"


@pytest.mark.parametrize(
    ("wound", "penalty"),
    [("sorrow effort rank 1", "mechanical"), ("torso effort rank 3", "dramatic")],
)
def test_wolf_the_lighter_penalty(wound, penalty):
    script = f"Crane: join effort 7\nNuke: join\nafflict Crane {wound}\nscene action; round"
    assert move("lone-wolf", script, "Crane").endswith(penalty)


def test_wolf_a_die_is_given_up_to_keep_a_weapon_that_no_prana_could_pay_for():
    script = "Crane: join effort 7, weapon Scrap Sabre\nNuke: join\nafflict Crane left arm effort"
    assert move("lone-wolf", f"{script}\nscene action; round", "Crane").endswith("mechanical")


def test_wolf_a_mook_chooses_too_and_says_that_it_plays_the_penalty_out():
    script = "Nuke: join\nadd Champion as Boss\nafflict Boss torso effort rank 3\nautoplay Boss"
    table = Play("lone-wolf", f"{script}\nscene action; round").table
    assert "lone-wolf.conduct" in next(table.autoplay()).rules


def play_out(game, lines, start):
    """The table never waits on the computer for anything but leave to go on."""
    play = Play(game, "\n".join([*lines, "autoplay all novice", start]))
    for _ in range(4):
        list(play.table.autoplay())
        assert not play.table.computer.is_due, play.table.prompts()
        play.say("autoplay")
    return play.table


@settings(max_examples=12)
@given(st.data(), KI_RULES, st.integers(2, 3))
def test_no_ki_table_stops_it(data, rules, cast):
    shelf = Play("ki").table.state.library["technique"].values()
    lines = list(rules)
    for name in "ABC"[:cast]:
        known = "".join(f", technique {t}" for t in data.draw(some(*(t.name for t in shelf))))
        lines.append(f"{name}: join pl {data.draw(st.sampled_from([2, 333, 1500]))}{known}")
        lines += data.draw(some(f"{name}: lower to 50%", f"hide {name}", f"hide {name} figures"))
    lab.simulate(
        Play("ki", "\n".join(lines)).table, fights=1, rounds=3, strategies={"all": "veteran"}
    )
    play_out("ki", lines, "fight")


@settings(max_examples=12)
@given(st.data(), WOLF_RULES, st.integers(2, 3))
def test_no_lone_wolf_table_stops_it(data, rules, cast):
    lines = list(rules)
    for name in "ABC"[:cast]:
        parts = [f"effort {data.draw(st.integers(0, 7))}, boxes 4", *data.draw(WOLF_PARTS)]
        lines.append(f"{name}: join {', '.join(parts)}")
        lines += [f"afflict {name} {wound}" for wound in data.draw(WOLF_WOUNDS)]
        lines += data.draw(some(f"hide {name}", f"hide {name} figures"))
    table = Play("lone-wolf", "\n".join(lines)).table
    lab.simulate(table, fights=1, rounds=2, strategies={"all": "veteran"})
    play_out("lone-wolf", lines, "scene action; round; initiative")
