"""Talk, whispers, proposals and advice."""

from dantian.posts.audit import audit


def test_talk_is_told_with_its_teller_and_leaves_the_buttons_good(duel):
    duel.one.do("punch Mara")
    call = duel.last()
    duel.pings()
    duel.two.do("say Is that all, @everyone?")
    duel.one.do("/me grins.")
    duel.one.submit(duel.one("post"), narration="Rain.\n\nMore rain.")
    duel.gm.do("chapter The roof")
    for told in ("Mara says: Is that all", "Ren grins.", "**Ren**\nRain.", "**Chapter: The roof**"):
        assert duel.text().count(told) == 1
    assert duel.pings() == []
    duel.two.press(call, "take")
    assert duel.value("Mara", "durability") == 3550
    assert audit(duel.export()).verdict.startswith("Passed:")


def test_a_whisper_reaches_its_hearer_and_the_gm_alone(duel):
    duel.gm("table open", 12, campaign="Arena")
    before = duel.text()
    assert "Fall on three" in duel.one.do("whisper Mara Fall on three.").text
    duel.restart()
    assert duel.text() == before
    letters = [
        duel.text(person.id).count("Fall on three") for person in (duel.one, duel.two, duel.gm)
    ]
    assert letters == [0, 1, 1]
    duel.two.do("whisper gm I will not.")
    assert "I will not" not in duel.text(duel.one.id) + duel.one("inbox").text
    assert "Ren whispers to Mara: Fall on three." in duel.two("inbox").text


def test_closed_direct_messages_hold_nothing_up(duel):
    duel.fake.closed[duel.two.id] = 403, 50007
    duel.say("whisper Mara Behind you.\nRen: punch Mara")
    assert "Ren punches Mara" in duel.text()
    assert "Behind you." in duel.two("inbox").text


def test_the_gm_answers_proposals_from_the_inbox(duel):
    duel.say("rule approval on")
    assert "waits for the GM" in duel.one.do("gain 9 stamina").text
    duel.two.do("spend 100 stamina")
    duel.two.do("gain 50 stamina")
    assert "gain" not in duel.text()
    assert "gain 9 stamina" in duel.text(duel.gm.id)
    assert duel.one("inbox").buttons == {}
    inbox = duel.gm("inbox").messages[0]
    duel.gm.press(inbox, "Reject line 6")
    duel.gm.press(inbox, "Approve line 8")
    assert (duel.value("Ren", "stamina"), duel.value("Mara", "stamina")) == (6000, 7950)
    assert "No whisper or proposal" in duel.gm("inbox").text
    assert ["rejects" in text for text in (duel.one("inbox").text, duel.text())] == [True, False]
    assert audit(duel.export()).passed


def test_struck_talk_leaves_the_channel(duel):
    duel.one.do("say Something rude.")
    duel.gm.do("veto line 5")
    assert "rude" not in duel.text()


def test_advice_can_be_pressed(world):
    world.gm("table new", name="Arena", game="ichih")
    world.one("join", name="Yan", details="perception 2, tieh tan 2, yin 4, yugen 7")
    world.one.do("plan yin metal 3")
    advice, version = world.one.do("advise").messages[-1], world.campaign.table().version
    label = next(iter(advice.buttons))
    world.one.press(advice, label)
    assert world.campaign.table().version == version + 1
    assert "has changed" in world.one.press(advice, label).text
