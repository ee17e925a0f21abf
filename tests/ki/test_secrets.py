"""What others learn of a hidden fighter, or of hidden power."""

import pytest

from dantian import SPECTATOR, NotPermitted, Seat
from tests.support import SCRIPTS, Play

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


def pond(level, line):
    play = Play("ki", f"Ren: join pl 1000\nBoss: join pl {level}, technique Quiet Pond\nfight")
    play.say(f"assign Ren to Rival\norder Boss\nBoss: blast Ren 100\nRen: take; pass\n{line}")
    return play


def test_hiding_names_neither_technique_nor_share():
    play = Play("ki", (SCRIPTS / "quiet-pond.txt").read_text(encoding="utf-8"))
    assert last_seen(play) == "Others now sense Boss at PL 1,800. [ki.sensing]"
    assert "Quiet Pond" not in repr(play.table.log(RIVAL))


def test_the_hider_chooses_what_is_sensed_and_earlier_speeds_are_hidden_too():
    logs = [pond(pl, "Boss: use Quiet Pond, sensed 2500").table.log(RIVAL) for pl in (9000, 4000)]
    assert logs[0] == logs[1]
    assert "[[ 100 @ faster ]]" in repr(logs[0])
    assert "Others now sense Boss at PL 2,500." in str(logs[0][-1])


@pytest.mark.parametrize("level", [1799, 9001])
def test_what_is_sensed_lies_between_the_floor_and_the_truth(level):
    text = pond(9000, "").refuses(f"Boss: use Quiet Pond, sensed {level}", "ki.seeming")
    assert "1,800 to 9,000" in text


def test_hiding_again_gives_no_glimpse_of_the_truth():
    play = pond(9000, "Boss: use Quiet Pond\nRen: pass\nBoss: use Quiet Pond, sensed 3000")
    assert "9,000" not in repr(play.table.log(RIVAL))


@pytest.mark.parametrize(("level", "pace"), [(5170, "faster"), (2000, "no faster")])
def test_of_a_hidden_speed_the_defender_learns_only_whether_it_is_faster(duel, level, pace):
    duel.say(f"assign Mara to Rival\nOgre: join pl {level}\nhide Ogre figures\norder Ogre")
    assert f"[[ 100 @ {level // 2:,} ]]" in duel.say("Ogre: blast Mara 100")
    prompts = " ".join(prompt.text for prompt in duel.table.prompts(RIVAL))
    for seen in (last_seen(duel), prompts, duel.say("show Mara", seat=RIVAL)):
        assert f"[[ 100 @ {pace} ]]" in seen
    duel.say("rule dodging rolled")
    for line in ("Mara: odds", "preview Mara: dodge", "Mara: dodge"):
        assert "chance" not in duel.say(line, seat=RIVAL)


@pytest.mark.parametrize("move", ["blast Mara", "aura Mara", "charge blast; release Mara"])
def test_a_preview_says_when_a_move_gives_a_secret_away(duel, move):
    assert "give away" not in duel.say(f"preview Ren: {move}")
    duel.say("hide Ren figures")
    assert "can give away Ren's PL of 1,000" in duel.say(f"preview Ren: {move}", "ki.telling")
    assert "give away" not in duel.say("preview Ren: blast Mara 299")


@pytest.mark.parametrize(
    ("secret", "verb", "line"),
    [
        ("hide Boss figures", "blast", "Boss: blast Ren 2000"),  # of a budget of 2,700
        ("Boss: use Quiet Pond\nRen: pass", "blast", "Boss: blast Ren 540"),  # 30% of 1,800
        ("", "use", "Boss: use Quiet Pond, sensed 2000"),
    ],
)
def test_forms_start_at_a_safe_amount(secret, verb, line):
    play = Play("ki", "Boss: join pl 9000, technique Quiet Pond\nRen: join pl 1000\nfight")
    play.say(secret)
    offered = next(option.line for option in play.table.options("Boss") if option.verb == verb)
    assert play.table.read(offered) == play.table.read(line)
    assert not {"ki.telling", "ki.given-away"} & set(play.table.preview(offered).rules)


def test_a_guess_goes_by_what_is_sensed_or_by_the_strongest_in_sight(masked):
    masked.say("Ogre: join pl 7777\nhide Ogre figures\nset Ogre: durability 0")
    ren, _, ogre = masked.table.view(RIVAL).guessed().cast.values()
    assert (ren.level, ren.durability, ren.stamina) == (200, 400, 800)
    assert (ogre.level, ogre.durability, ogre.state) == (2000, 0, "incapacitated")


def test_a_player_cannot_find_a_secret_technique_by_trying_to_learn_it(duel):
    duel.say("assign Mara to Rival")
    unknown = [duel.refuses(f"Mara: learn {name}", seat=RIVAL) for name in ("Dragon", "Dragn")]
    duel.say("technique Dragon: power 90%, kept secret")
    assert [duel.refuses(f"Mara: learn {n}", seat=RIVAL) for n in ("Dragon", "Dragn")] == unknown
    duel.say("Mara: learn Dragon\nRen: pass")
    duel.say("Mara: use Dragon Ren", seat=RIVAL)


POND = "Ren: join pl 1500, technique Quiet Pond\nMara: join pl 2000\n"


def test_only_the_hider_is_told_that_the_least_gives_them_away():
    play = Play("ki", POND)
    assert "can give away Ren's PL of 1,500" in play.say("Ren: use Quiet Pond")
    assert "give away" not in str(play.table.log(SPECTATOR)[-1])


def test_with_no_safe_amount_left_a_form_asks_for_one():
    blows = "fight\nRen: use Quiet Pond sensed 400\nMara: blast Ren 450"
    table = Play("ki", f"{POND}{blows}\nRen: block 120").table
    (punch,) = [option for option in table.options("Ren") if option.verb == "punch"]
    assert ("amount" in punch.needs, punch.note) == (True, "It shows your true power")


def test_a_correction_says_whom_it_would_uncover():
    table = Play("ki", f"{POND}Ren: use Quiet Pond sensed 400").table
    assert "That uncovers Ren's figures" in str(table.preview("veto"))


def test_a_scan_cannot_be_undone_once_it_is_read():
    cast = "Ren: join pl 9k, technique Heron's Eye\nOgre: join pl 9137; hide figures"
    play = Play("ki", f"{cast}\nassign Ren to Rival\nfight")
    assert "9,137" in play.say("Ren: use Heron's Eye Ogre", seat=RIVAL)
    assert "told you a secret" in play.refuses("undo", kind=NotPermitted, seat=RIVAL)
