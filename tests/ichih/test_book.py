from dantian import SPECTATOR, Seat
from tests.support import Play


def test_a_saved_spell_is_cast_at_todays_price(play):
    play.say("Yan: plan yin honesty 3; save Ear on the Door 2", "ichih.book")
    play.say("Yan: plan yin fire 1; wear white; advance tieh tan 5")
    play.say("Yan: cast ear on the door 2 on Mei\nexpect Yan: needed 3, pool 9, yugen 19")


def test_the_book_is_one_page_with_a_price_for_each_number_of_fortunes(play):
    assert "empty" in play.say("Yan: book")
    play.say("Yan: plan yin honesty 3; save Ear; plan yin fire 1, metal 1; save as Eye")
    page, _ = play.table.play("Yan: book").panels
    assert page.parts[-1].header == ("Spell", "0", "1", "2", "3")
    assert page.parts[-1].rows == (("Ear", "4", "3", "2", "1"), ("Eye", "4", "3", "2", "2"))


def test_rewriting_preparing_and_forgetting(play):
    play.say("Yan: plan yin metal 1; save Ward; plan yin metal 2; save WARD; plan yin fire 1")
    play.say("Yan: prepare ward\nexpect Yan: total 3")
    assert 'Did you mean "WARD"' in play.refuses("Yan: cast Wart", "ichih.book")
    play.refuses("Mei: cast Ward", "ichih.book")
    play.say("Yan: forget Ward")
    play.refuses("Yan: prepare Ward", "ichih.book")


def test_a_book_has_limits(play):
    play.say("Yan: plan yin metal 1; " + "; ".join(f"save Ward {n}" for n in range(50)))
    play.refuses("Yan: save One more", "ichih.book")
    assert "letters" in play.refuses("Yan: save " + "x" * 101, "ichih.book")


def book(play):
    return {spell.name: str(spell) for spell in play.table.state.on_stage()[0].book}


def test_saving_under_a_used_name_loses_nothing_and_ends_nothing(play):
    play.say("Yan: plan yang raise dex 1, continuance 1; save Ward; ritual\nset Yan: gathered 9")
    assert "kept as Ward #2" in play.say("Yan: plan yang raise per 1; save Ward")
    play.say("Yan: save Ward; ritual Ward\nset Yan: gathered 9\nexpect Yan: dex 5, per 5")
    assert book(play) == {
        "Ward": "yang raise perception 1",
        "Ward #2": "yang raise dexterity 1, continuance 1",
    }
    play.say("Yan: dismiss Ward #2\nexpect Yan: dex 4, per 5")


def test_rewriting_says_what_is_lost(play):
    play.say("Yan: plan yang raise dex 1; save Ward; ritual\nset Yan: gathered 9")
    assert "lost: yang raise dexterity 1" in play.say("Yan: plan yang raise per 1; rewrite ward")
    assert book(play) == {"Ward": "yang raise perception 1"}
    play.say("Yan: ritual Ward\nset Yan: gathered 9\nexpect Yan: dex 5, per 5")
    play.refuses("Yan: rewrite Quick Hands", "ichih.book")


def test_a_new_name_follows_the_spell_everywhere(play):
    play.say("Yan: plan yin fire 1; save Other; plan yang raise dex 1; save Ward; ritual on Mei")
    play.say("set Yan: gathered 9\nYan: ritual")
    play.say("Yan: rename spell Ward to Deft as Rain", "ichih.book")
    assert "Ward" not in play.say("show Yan") + play.say("show Mei")
    assert "Other #2" in play.refuses("Yan: rename spell Deft as Rain to Other", "ichih.book")
    play.refuses("Yan: rename spell Other to " + "x" * 101, "ichih.book")
    play.say("dismiss Mei Deft as Rain\nexpect Mei: dex 1")


def test_the_starter_book_has_the_texts_examples_and_marks_the_rest(play):
    play.say("Yan: prepare At My Best", "ichih.table-spells")
    play.say("expect Yan: spell cohort, cost 2, total 12, pool 8, difficulty 7")
    play.say("Yan: prepare Measure of a Man")
    play.say("expect Yan: spell non-cohort, cost 6, base 3, total 12, pool 2, difficulty 4")
    shelf = play.table.state.library["spell"].values()
    assert [entry.credit for entry in shelf].count("Our invention") == len(shelf) - 2 == 8
    play.say("Yan: advance wood 1, water 1")
    for entry in shelf:
        assert entry.credit in play.say(f"Yan: prepare {entry.name}")


def test_a_casters_own_spell_wins_over_the_tables(play):
    play.say("Yan: plan yin fire 9; save Quick Hands; plan yin fire 1; prepare quick hands")
    play.say("expect Yan: total 10\nYan: forget Quick Hands; prepare Quick Hands")
    play.say("expect Yan: total 3")


def test_the_gm_writes_spells_by_line_or_pack(play):
    play.say("spell Long Ear: yin honesty 2, continuance ten days\nmodifier continuance: 1 a while")
    play.table.load_pack('[[spell]]\nname = "Lamp"\npolarity = "yang"\nparts = ["fire 2"]')
    play.say("Yan: prepare Long Ear\nexpect Yan: total 7\nYan: cast Lamp\nexpect Yan: needed 3")
    play.refuses("spell Muddle: yin raise wits 1", "ichih.raising")


def test_a_secret_spell_is_unknown_until_it_is_used():
    guest = Seat("player", "Guest")
    play = Play("ichih", "Li: join fire 1\nassign Li to Guest")
    unknown = play.refuses("Li: prepare Black Flame", seat=guest)
    play.say("spell Black Flame: yin fire 2, kept secret")
    assert play.refuses("Li: prepare Black Flame", seat=guest) == unknown
    assert "Black" not in play.say("Li: book", seat=guest) + str(play.table.log(SPECTATOR))
    play.say("Li: prepare Black Flame")
    assert "Black Flame" in play.say("library", seat=guest)


def test_a_name_may_begin_like_a_part_of_the_line(play):
    play.say("Yan: ritual At My Best on Mei\nexpect Yan: needed 12\nYan: abandon")
    play.say("Yan: plan yin metal 1; save On Guard; plan yin metal 2\nYan: cast on guard at Mei")
    play.say("expect Yan: needed 2\nYan: abandon; plan yin metal 2; cast on Mei")
    play.say("expect Yan: needed 3")


def test_a_spell_on_another_is_not_only_said_to_have_ended(play):
    play.say("Yan: plan yang raise dexterity 1, continuance 1; save Deft; cast")
    play.say("Yan: roll 8 8 8 8 8 8 8 8\nYan: plan yang raise perception 1; save Keen; cast on Mei")
    play.say("Yan: roll 8 8 8 8 8 8 8 8 8")
    assert "on someone else" in play.refuses("Yan: dismiss Keen", "ichih.time")
    play.say("dismiss Mei Keen")
