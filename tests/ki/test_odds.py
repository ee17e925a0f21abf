"""Ki's odds, against sums done by hand and fights played out."""

import pytest

from dantian import NotPermitted, Seat
from tests.support import Play

DUEL = "Ren: join pl 1500\nMara: join pl 2000\nfight"


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_posts_to_the_knock_out_and_whether_stamina_lasts():
    text = Play("ki", DUEL).say("Ren: odds", "ki.odds")
    assert "Ren knocks Mara out: in 9 posts; stamina lasts (4,000 of 6,000)" in text  # 4,000 ÷ 450
    assert "If Mara always blocks: never" in text
    assert "Mara knocks Ren out: in 5 posts" in text  # 3,000 ÷ 600
    assert "If Ren always blocks: in 20 posts; stamina runs out (12,000 of 8,000)" in text


def test_the_count_is_what_happens():
    play = Play("ki", DUEL + "\nRen: blast Mara")
    for _ in range(8):
        play.say("Mara: take; pass\nexpect Mara: state fighting\nRen: blast Mara")
    play.say("Mara: take\nexpect Mara: state incapacitated")


def test_the_last_point_of_stamina_lasts_only_for_the_winded():
    play = Play("ki", DUEL + "\nset Ren: stamina 4000")
    assert "in 9 posts; stamina runs out" in play.say("Ren: odds Mara")
    assert "in 9 posts; stamina lasts" in play.say("rule empty-stamina winded\nRen: odds Mara")


def test_each_length_of_charge():
    table = rows(Play("ki", DUEL).say("Ren: learn Sun Spear\nRen: odds Mara"))
    assert "2 600 300 14 posts never" in table
    assert "5 1,050 210 20 posts 45 posts, too tiring" in table
    spear = table[table.index("Sun Spear:") + 2 : -1]  # 35%, then 15% a post, from 50% to 110%
    assert [row.split()[1] for row in spear] == ["750", "975", "1,200", "1,425", "1,650"]


def test_previews():
    play = Play("ki", DUEL + "\nrule dodging rolled\nMara: learn Rust Palm")
    text = play.say("preview Ren: blast Mara 400")
    assert "If Mara takes it: 400 lands; 9 more" in text
    assert "If Mara blocks: nothing lands" in text
    assert "Mara's chance to dodge: 57.14%" in text  # 1,000 ÷ 1,750
    assert "5 1,050 210 20 posts 45 posts, too tiring" in rows(play.say("preview Ren: charge kick"))
    assert "450 lands" in play.say("preview Ren: charge kick; release Mara")
    assert "57.14%" in play.say("Ren: blast Mara\npreview Mara: dodge")
    # Of 500, Ren blocks 450, and 60% of that passes.
    assert "If Ren blocks: 320 lands" in play.say("preview Mara: take; use Rust Palm Ren")
    assert "a knock-out" in play.say("set Ren: durability 600\npreview Mara: take; kick Ren")


def test_several_foes_and_none():
    play = Play("ki", "Ren: join pl 1500, team Red")
    assert "pays for 13 whole posts" in play.say("Ren: odds")
    play.say("Kai: join pl 900, team red\nMara: join pl 2000\nBo: join pl 450")
    table = rows(play.say("Ren: odds"))
    assert "Mara 9 posts 5 posts" in table
    assert "Bo 2 posts 23 posts, too tiring" in table
    assert not any("Kai" in row for row in table)


def test_odds_give_no_hidden_figure_away():
    guest, seen = Seat("player", "Guest"), set()
    for level in (2000, 7777):
        play = Play("ki", "rule dodging rolled")
        play.say("Ren: join pl 1500", seat=guest)
        play.say(f"Mara: join pl {level}\nhide Mara figures\nfight")
        lines = ("Ren: odds", "preview Ren: blast Mara", "preview Ren: charge blast")
        seen.add(tuple(play.say(line, seat=guest) for line in lines))
        with pytest.raises(NotPermitted):
            play.say("Ren: odds Mara", seat=guest)
    assert len(seen) == 1


def test_a_preview_knows_that_a_charging_fighter_cannot_block():
    play = Play("ki", DUEL + "\nRen: charge blast")
    assert "If Ren blocks: not allowed. Ren is charging." in play.say("preview Mara: blast Ren")
