def work(play, plan, on=""):
    play.say(f"Yan: plan {plan}; ritual {on}")
    return play.say("set Yan: gathered 999", "ichih.effects")


def test_only_the_largest_raise_counts_and_it_counts_in_later_pools(play):
    assert "past 5" in work(play, "yang raise dex 2")
    assert "does not move" in work(play, "yang raise dex 1, continuance 1")
    play.say("expect Yan: dexterity 6, pool 10")
    play.say("turn", "ichih.later-pools")
    play.say("expect Yan: dexterity 5, pool 9")
    play.say("scene", "ichih.time")
    play.say("expect Yan: dexterity 4, pool 8")


def test_lowering_another_stops_at_nothing(play):
    play.say("Yan: advance lin tan 1")
    work(play, "yin lower strength 4", "on Mei")
    play.say("expect Mei: strength 0\nexpect Yan: strength 1")
    work(play, "yang raise strength 2", "on Mei")
    play.say("expect Mei: strength 1\nturn\nexpect Mei: strength 3")


def test_long_effects_are_ended_by_hand(play):
    work(play, "yang raise wits 1, continuance 4")
    work(play, "yang raise wits 1, continuance 4")
    work(play, "yang raise per 1, continuance 2")
    work(play, "yang raise per 1, continuance 2", "on Mei")
    play.say("turn\nscene\nexpect Yan: wits 3, perception 5")
    for line in ("Yan: dismiss", "Yan: dismiss 3", "Mei: dismiss"):
        play.refuses(line, "ichih.time")
    play.say("Yan: dismiss 1\ndismiss Mei\nexpect Yan: wits 2, per 5\nexpect Mei: per 1")
    play.refuses("dismiss Mei", "ichih.time")


def test_a_target_who_has_left(play):
    play.say("Yan: plan yin metal 1; cast on Mei\nremove Mei")
    assert "has left" in play.say("Yan: roll 5 5 5 5 5 5 5 5")


def test_time_is_logged_though_nothing_ends(play):
    assert play.table.play("turn").number


def test_a_veto_cannot_leave_a_spell_in_force_past_the_end_of_a_scene(play):
    work(play, "yang raise dex 1")
    play.say("scene\nscene")
    second = play.table.version
    play.say(f"veto line {second - 1}\nexpect Yan: dexterity 4")


def test_a_soul_shows_on_its_bearer_and_counts_in_no_pool(play):
    play.say("Yan: plan yang raise honesty 1", "ichih.souls")
    assert "Wisdom 0 → +2" in work(play, "yang raise honesty 1, raise wisdom 2, continuance 1")
    work(play, "yin lower wisdom 3")
    assert "Souls: Wisdom -1, Honesty +1" in play.say("show Yan")
    play.say("Yan: plan yin earth 1\nexpect Yan: pool 5, intelligence 2")
    play.say("turn", "ichih.soul-dots")
    assert "Souls: Wisdom +2, Honesty +1" in play.say("show Yan")
    assert "Souls" not in play.say("scene\nshow Yan")


def test_a_souls_dot_has_its_own_price_and_polarity(play):
    play.say("rule soul-dot 3\nYan: plan yang raise honesty 2, raise dex 1\nexpect Yan: total 9")
    play.refuses("Yan: plan yin raise honesty 1", "ichih.raising")
    play.refuses("Yan: plan yang raise honesty and wisdom 1", "ichih.shared")


def test_a_spell_renews_itself_by_any_name_or_order(play):
    work(play, "yang raise dex 1, raise per 1; save One")
    work(play, "yang raise per 1, raise dex 1; save Two")
    play.say("Yan: dismiss\nexpect Yan: dex 4")


def test_an_offer_ends_the_spell_that_it_names_or_none(play):
    play.say("Mei: advance metal 9, yang 9; plan yang raise dex 2, continuance 1; save B")
    work(play, "yang raise wits 1; save A")
    work(play, "yang raise per 1, continuance 1; save B")
    play.say("Mei: ritual on Yan\nset Mei: gathered 9")
    own = [option.line for option in play.table.options("Yan") if option.verb == "dismiss"]
    the_gms = [option.line for option in play.table.options() if option.verb == "dismiss"]
    play.say("turn")
    for line in (own[0], the_gms[0], "dismiss Yan B"):
        play.refuses(line, "ichih.time")
    play.say(f"{own[1]}\nexpect Yan: per 4, dex 6")
    for line in (own[1], the_gms[1]):
        play.refuses(line, "ichih.time")
    play.say(f"{the_gms[2]}\nexpect Yan: dex 4")


def test_a_long_spell_with_no_name_can_be_dismissed_by_its_offer(play):
    work(play, "yang " + "raise perception 1, " * 9)
    (offer,) = (option for option in play.table.options("Yan") if option.verb == "dismiss")
    play.say(f"{offer.line}\nexpect Yan: per 4")
