def test_a_saved_spell_is_cast_at_todays_price(play):
    play.say("Yan: plan yin honesty 3; save Ear on the Door 2", "ichih.book")
    play.say("Yan: plan yin fire 1; wear white; advance tieh tan 5")
    play.say("Yan: cast ear on the door 2 on Mei\nexpect Yan: needed 3, pool 9, yugen 19")


def test_the_book_is_one_page_with_a_price_for_each_number_of_fortunes(play):
    assert "empty" in play.say("Yan: book")
    play.say("Yan: plan yin honesty 3; save Ear; plan yin fire 1, metal 1; save as Eye")
    (page,) = play.table.play("Yan: book").panels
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
