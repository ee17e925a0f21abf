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
