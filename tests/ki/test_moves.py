"""What is offered, and what its form starts with."""

from tests.support import Play


def offered(play, who, label):
    return next(option for option in play.table.options(who) if option.label == label)


def test_the_aura_is_open_when_a_punch_and_a_blast_both_wait(duel):
    duel.say("Ren: punch Mara 100; blast Mara 200")
    duel.say(offered(duel, "Mara", "aura").line)
    duel.say("expect Mara: durability 3800, auras 1")


def test_a_release_is_open_while_a_hit_waits(duel):
    duel.say("Ren: charge blast\nMara: blast Ren")
    duel.say(offered(duel, "Ren", "release").line, "ki.release-first")


def test_giving_with_nobody_to_give_to_is_closed_with_its_reason():
    play = Play("ki", "Ren: join pl 1000, technique Shared Breath")
    assert "needs a target" in offered(play, "Ren", "Shared Breath").closed.reason


def test_a_second_bout_leaves_the_first_alone_and_a_restart_says_what_it_wipes():
    play = Play("ki", "\n".join(f"{name}: join pl 100" for name in ("Ren", "Mara", "Tao", "Lin")))
    play.say("fight Ren, Mara\nRen: blast Mara")
    play.say(offered(play, None, "start another bout").line)
    play.say("expect Ren: stamina 370")
    assert "already in a bout" in offered(play, None, "start another bout").closed.reason
    preview = str(play.table.preview(offered(play, None, "restart the fight").line))
    assert (
        "Note: This wipes bout 1 (Ren and Mara) in round 1, with no result. This wipes bout 2"
        in preview
    )
