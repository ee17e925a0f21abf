"""The parts of techniques, alone and together. Ren has PL 1,000 and Mara 2,000."""

from itertools import permutations

import pytest

from dantian import SPECTATOR, Seat
from dantian.games.ki.techniques import Technique
from dantian.lab import simulate
from tests.support import Play

RIVAL = Seat("player", "Rival")


def knowing(terms, more=""):
    """Ren knows the technique Art, and posts first; then Mara, then anyone in `more`."""
    script = f"technique Art: {terms}\nRen: join pl 1000, technique Art\nMara: join pl 2000"
    return Play("ki", f"{script}\n{more}\nfight")


def names(play):
    return [sheet.name for sheet in play.table.state.cast.values()]


@pytest.mark.parametrize("part", ["area", "burn", "weaken", "drain", "pierce", "upkeep", "uses"])
def test_the_starter_pack_shows_every_part(duel, part):
    assert any(getattr(technique, part) for technique in Technique.shelf(duel.table.state).values())


@pytest.mark.parametrize(
    "terms",
    ["burn 5%", "weaken 5%", "figure speed", "upkeep 5%", "burn 5%, posts 2, upkeep 5%",
     "kind heal, drain 5%", "kind summon, area", "kind scan, posts 2", "kind barrier, pierce 5%"],
)  # fmt: skip
def test_a_part_that_does_not_fit_is_refused(duel, terms):
    duel.refuses(f"technique Oops: power 10%, {terms}", "ki.technique-data")


@pytest.mark.parametrize("name", ["Blast", "punch", "STREAM"])
def test_no_technique_takes_the_name_of_a_plain_attack(duel, name):
    duel.refuses(f"technique {name}: power 50%, rate 10%, cap 90%", "ki.technique-data")


@pytest.mark.parametrize("name", ["Slow Burn", "Soul Drain", "Wide Area"])
def test_a_name_may_hold_the_word_for_a_part(duel, name):
    assert f"technique {name} is defined" in duel.say(f"technique {name} power 10%")


def test_an_area_attack_that_burns_and_slows_from_a_pack():
    play = Play("ki")
    play.table.load_pack(
        '[rules]\nblock-cost = "10%"\n[[technique]]\nname = "Ash"\npower = "50%"\narea = true\n'
        'burn = "5%"\nweaken = "20%"\nfigure = "speed"\ndrain = "3%"\nposts = 1\nuses = 2'
    )
    play.say("Ren: join pl 1000, technique Ash\nMara: join pl 2000\nKai: join pl 1000\nfight")
    play.say("Ren: use Ash on Mara and Kai", "ki.area-shares")
    play.say("Mara: block; pass\nexpect Mara: durability 4000, speed 1000, stamina 7975")
    play.say("Kai: graze 10", "ki.riders")
    play.say("expect Kai: durability 1990, speed 300, stamina 3970\nexpect Ren: stamina 3530")
    play.say("Kai: pass", "ki.burn")
    play.say("Ren: pass\nMara: pass\nKai: pass\nexpect Kai: durability 1940, speed 500")


def test_only_an_area_takes_several_targets():
    play = knowing("power 10%", "Kai: join pl 900")
    play.refuses("Ren: use Art Mara, Kai", "ki.area")
    play.refuses("Ren: charge blast; release Mara, Kai", "ki.area")


def test_a_charged_area_heals_in_equal_shares_for_one_price():
    play = knowing("kind heal, power 10%, rate 10%, cap 50%, area", "Kai: join pl 900")
    play.say("set Ren: durability 1000\nset Kai: durability 1000\nRen: charge Art\nskip\nskip")
    play.say("Ren: charge; release Ren, Kai, Kai")
    play.say("expect Ren: durability 1100, stamina 3800\nexpect Kai: durability 1100")


def test_a_burn_passes_a_barrier_breaks_no_charge_and_outlives_its_maker():
    play = knowing("power 1%, burn 30%, posts 3", "Kai: join pl 900")
    play.say("Ren: use Art Mara\nMara: take; learn Temple Bell; use Temple Bell\nRen: yield")
    play.say("Kai: pass\nMara: charge blast\nexpect Mara: durability 3390, barrier 800, charge 600")
    play.say("Kai: yield\nMara: pass\nexpect Mara: durability 3390")


def test_what_a_barrier_takes_has_not_landed():
    play = knowing("power 30%, burn 5%, posts 2")
    play.say("Ren: pass\nMara: learn Temple Bell; use Temple Bell\nRen: pass\nMara: charge blast")
    assert "nothing lands; the barrier takes 300" in play.say("preview Ren: use Art Mara")
    play.say("Ren: use Art Mara\nMara: take; charge", "ki.barrier")
    play.say("expect Mara: durability 4000, barrier 500, charge 800")
    play.say("Ren: pass\nMara: charge\nexpect Mara: barrier 0")


def test_pierce_passes_a_barrier_as_it_passes_a_block():
    play = knowing("power 50%, pierce 60%")
    play.say("technique Shell: kind barrier, power 10%\nRen: pass\nMara: learn Shell; use Shell")
    play.say("Ren: use Art Mara\nMara: take\nexpect Mara: barrier 0, durability 3580")  # 300 + 120


def test_the_blinded_can_neither_dodge_nor_graze():
    play = knowing("kind blind, power 10%, posts 2")
    play.say("Ren: use Art Mara")
    play.refuses("Mara: block", "ki.block")
    play.say("Mara: take; pass\nRen: blast Mara 100")
    play.refuses("Mara: dodge", "ki.blind")
    play.refuses("Mara: graze", "ki.blind")
    play.say("Mara: block; pass\nRen: blast Mara 100\nMara: dodge")


@pytest.mark.parametrize(("level", "found"), [(3000, "is 3,000"), (3001, "is beyond 3,000")])
def test_a_scan_tells_its_users_seat_alone(level, found):
    play = knowing("kind scan, power 3x", f"Ogre: join pl {level}\nhide Ogre figures")
    play.say("assign Ren to Rival\nassign Mara to Other")
    assert "true PL" not in play.say("preview Ren: use Art Ogre", seat=RIVAL)
    play.say("Ren: use Art Ogre", "ki.scan")
    assert f"Ogre's true PL {found}." in str(play.table.log(RIVAL)[-1])
    for seat in (SPECTATOR, Seat("player", "Other")):
        assert str(play.table.log(seat)[-1]) == "Ren uses Art on Ogre. [ki.using]"


def test_a_summon_fights_on_its_users_side_and_seat_for_its_posts():
    play = knowing("kind summon, power 50%, posts 1")
    play.say("assign Ren to Rival\nRen: use Art", "ki.summon")
    play.say("expect Ren: stamina 3500\nexpect Art: pl 500, durability 1000\nMara: pass")
    play.say("Art: blast Mara", seat=RIVAL)
    assert "Art is gone." in play.say("Ren: pass")
    play.say("Mara: take; pass\nexpect Mara: durability 3850")
    assert names(play) == ["Ren", "Mara"]


@pytest.mark.parametrize(
    "ending",
    ["set Ren: durability 0", "set Art: durability 0", "Ren: end Art", "bench Ren", "remove Ren",
     "Art: yield", "Mara: yield", "draw", "fight", "rule turn-order free\nall: pass\nall: pass"],
)  # fmt: skip
def test_a_summon_for_a_while_goes_with_its_user_or_the_bout(ending):
    play = knowing("kind summon, power 50%, posts 2")
    play.say(f"Ren: use Art\n{ending}")
    assert "Art" not in names(play)


def test_a_summon_for_good_stays_and_wins_with_its_user():
    play = knowing("kind summon, power 50%")
    play.say("Ren: use Art\nMara: pass\nArt: pass\nRen: use Art\nfight\nMara: yield")
    play.say("expect Ren: wins 1\nexpect Art #2: wins 1\nRen: team Red\nfight\nMara: yield")
    play.say("expect Art #2: wins 2")


def test_a_summon_needs_a_pl():
    knowing("kind summon, power 0.05%").refuses("Ren: use Art", "ki.summon")


def test_attacks_can_be_made_cheaper_or_dearer():
    play = knowing("kind lower, figure cost, power 50%")
    play.say("technique Lead: kind raise, figure cost, power 80%\nMara: learn Lead")
    play.say("Ren: use Art", "ki.cost")
    play.say("Mara: pass\nRen: blast Mara 200\nexpect Ren: stamina 3900")
    assert "stamina lasts (2,000 of 3,900)" in play.say("Ren: odds")
    play.say("Mara: take; use Lead Ren\nRen: take; charge blast; release Mara")
    play.say("expect Ren: stamina 3510")  # 130% of 300


def test_upkeep_is_paid_once_a_post_until_it_cannot_be():
    play = knowing("kind raise, figure speed, power 20%, area, upkeep 10%")
    play.say("set Ren: stamina 250\nRen: use Art Ren, Mara", "ki.upkeep")
    play.say("Mara: pass\nRen: pass\nexpect Ren: stamina 50, speed 600\nexpect Mara: speed 1100")
    play.say("Mara: pass\nRen: pass\nexpect Ren: stamina 50, speed 500\nexpect Mara: speed 1000")


def test_an_upkeep_can_be_ended_at_any_time():
    play = knowing("kind mode, power 2x, upkeep 10%")
    play.refuses("Ren: end Art", "ki.effects")
    play.say("Ren: use Art\nexpect Ren: stamina 3900, pl 2000")
    play.say(next(option.line for option in play.table.options("Ren") if option.verb == "end"))
    play.say("Mara: pass\nRen: pass\nexpect Ren: stamina 3900, pl 1000")


def test_uses_count_releases_and_come_back_with_a_fight():
    play = knowing("power 40%, rate 10%, cap 50%, uses 1")
    assert "too few uses" in play.say("Ren: odds")
    play.say("Ren: charge Art\nMara: pass\nRen: drop; use Art Mara", "ki.uses")
    play.say("Mara: take; pass")
    play.refuses("Ren: use Art Mara", "ki.uses")
    play.refuses("Ren: charge Art", "ki.uses")
    assert "Art: 0 uses left" in play.say("show Ren")
    play.say("fight\nRen: use Art Mara")


def test_previews_and_odds_count_the_parts():
    play = knowing(
        "power 30%, area, burn 10%, posts 2, weaken 5%, figure speed", "Kai: join pl 900"
    )
    text = play.say("preview Ren: use Art Mara, Kai")
    burn = "it burns for 100 a post, for 2 posts"
    assert f"If Kai takes it: 150 lands; {burn}; it weakens their speed" in text
    assert "If Mara blocks: nothing lands\n" in text + "\n"
    assert "1 300 300 10 posts" in " ".join(play.say("Ren: odds Mara").split())  # 4,000 ÷ 400


def test_the_lab_plays_a_summon_as_it_plays_its_user():
    def summoner(turn):
        """Summons once, and otherwise blasts."""
        if turn.me.incoming:
            return "take"
        alone = len(turn.view.state.cast) == 2
        return "use Art" if alone else f'blast "{turn.foes[0].name}"'

    table = knowing("kind summon, power 3x").table
    assert simulate(table, fights=2, strategies={"Ren": summoner}).trials[0].tally.wins == {
        "Ren": 2
    }


def test_a_preview_counts_no_blows_to_a_knock_out_that_leave_out_the_burn():
    play = Play("ki", "Ren: join pl 1000, technique Cinder Kiss\nMara: join pl 1000\nfight")
    taken = play.table.preview("Ren: use Cinder Kiss Mara").panels[0].parts[0]
    assert "150 lands; it burns for 80 a post, for 3 posts" in str(taken)
    assert "knock-out" not in str(taken)


@pytest.mark.parametrize("start", [1000, 4000])
def test_raises_and_lowerings_leave_a_pool_as_it_was_in_any_order(start):
    arts = {"Up": "raise, power 100%", "More": "raise, power 30%", "Down": "lower, power 50%"}
    library = "\n".join(f"technique {n}: kind {terms}, figure stamina" for n, terms in arts.items())
    opening = f"{library}\nRen: join pl 1000; learn Up, More, Down\nset Ren: stamina {start}"
    for begun in permutations(arts):
        table = Play("ki", "\n".join([opening, *(f"Ren: use {n} Ren" for n in begun)])).table
        assert table.value("Ren", "stamina") == start + 1000 + 300 - 500
        for ended in permutations(arts):
            fork = table.fork()
            fork.play("Ren: " + "; ".join(f"end {name}" for name in ended))
            assert fork.value("Ren", "stamina") == start, (begun, ended)


def test_damage_comes_out_of_the_extra_of_two_raises():
    library = "\n".join(f"technique {n}: kind raise, figure durability, power 50%" for n in "AB")
    play = Play("ki", f"{library}\nRen: join pl 1000; learn A, B\nset Ren: durability 500")
    play.say("Ren: use A\nRen: use B\nset Ren: durability 900\nRen: end A; end B")
    play.say("expect Ren: durability 500")


def test_a_paused_charge_is_no_second_use():
    play = knowing("power 30%, rate 10%, cap 100%, uses 1")
    for post in ("charge Art", "pause", "use Art Mara"):
        play.say(f"Ren: {post}\nMara: {'take; ' * post.startswith('use')}pass")
    play.refuses("Ren: release Mara", "ki.uses")


def test_a_foes_barrier_does_not_erase_ones_own():
    play = knowing("kind barrier, power 40%", "Mara: learn Art")
    play.say("Ren: use Art\nMara: use Art Ren\nexpect Ren: barrier 1200")
    play.say("Ren: use Art\nexpect Ren: barrier 1200")
