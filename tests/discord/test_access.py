"""Who may open a table, who sits where, and what stays secret."""

from tests.discord.world import OTHER_CHANNEL, THREAD, Person


def test_a_stranger_cannot_reach_a_stored_campaign(world):
    campaign = world.web.create("Arena", "ki")
    campaign.play("Ren: join pl 1500")
    _, token = campaign.invite("player", "Guest")
    assert world.gm.suggestions("table open", campaign="") == []
    unknown = world.gm("table open", campaign="Nowhere").text
    for attempt in "Arena", campaign.id, token:
        assert world.gm("table open", campaign=attempt).text == unknown
    assert "Choose another name" in world.gm("table new", name="arena", game="ki").text
    assert "No campaign is played here" in world.gm("show").text
    assert world.posts() == []


def test_a_gms_invitation_opens_it_until_that_is_revoked(world):
    campaign = world.web.create("Arena", "ki")
    campaign.play("Ren: join pl 1500")
    invitation, token = campaign.invite("gm")
    world.gm("table open", campaign=f"http://127.0.0.1:8642/join#{token}")
    assert "Ren" in world.status().text
    assert token not in world.text()
    assert world.gm.suggestions("table open", campaign="ar") == ["Arena"]
    world.gm.do("set Ren: stamina 10")
    campaign.revoke(invitation.id)
    assert "spectator" in world.gm.do("set Ren: stamina 20").text
    assert world.value("Ren", "stamina") == 10
    assert "You run no campaign" in world.gm("table open", OTHER_CHANNEL, campaign="Arena").text


def test_opening_takes_the_right_to_manage_the_place(world):
    assert "Manage Channels" in world.one("table new", name="A", game="ki").text
    assert "Manage Channels" in world.two("table new", THREAD, name="A", game="ki").text
    assert world.web.list() == []
    assert "you are its GM" in world.one("table new", THREAD, name="A", game="ki").text


def test_only_the_gm_runs_the_table(duel):
    moderator = Person(duel, 104, "Moderator", manages=True)
    for person in duel.one, moderator:
        assert "Only a GM" in person("table seat", user=person, role="gm").text
        assert "Only a GM" in person("table deadline", hours=1).text
    assert "Only a GM" in duel.one("table close").text
    assert "played here already" in moderator("table new", name="Mine", game="ki").text
    assert "cannot give up" in duel.gm("table seat", user=duel.gm, role="player").text
    assert "Arena is kept" in moderator("table close").text
    assert not any(message.pinned or message.buttons for message in duel.posts())
    duel.gm("table open", campaign="Arena")
    duel.one.do("pass")
    assert duel.text().count("Ren: pass") == duel.text().count("A fight begins") == 1


def test_a_nickname_takes_over_no_seat(duel):
    duel.say("Kai: join pl 100\nassign Kai to Absent")
    for id_, nickname, character in (104, "one", "Ren"), (105, "Absent", "Kai"):
        twin = Person(duel, id_, nickname)
        twin("join", name=f"Twin {id_}", details="pl 100")
        assert "not your character" in twin.do(f"{character}: spend 1 stamina").text


def test_the_gm_gives_seats_and_takes_them_away(duel):
    guest = Person(duel, 104, "Guest")
    assert "no seat yet" in guest.do("Ren: pass").text
    assert "/join" in guest("moves").text
    duel.gm("table seat", user=guest, character="Ren")
    guest.do("spend 1 stamina")
    assert duel.value("Ren", "stamina") == 5999
    duel.gm("table seat", user=guest, role="spectator")
    assert "spectator" in guest("join", name="Again", details="pl 100").text
    assert [i.seat.role for i in duel.campaign.invitations()].count("player") == 2
    duel.gm("table seat", user=duel.two, role="gm")
    duel.two.do("set Ren: stamina 7")
    assert duel.value("Ren", "stamina") == 7


def test_a_web_player_keeps_their_seat(duel):
    _, token = duel.campaign.invite("player", "Traveller", ["Mara"])
    guest = Person(duel, 104, "Guest")
    assert "not an invitation" in guest("sit", invitation="x" * 32).text
    assert "would end that" in duel.gm("sit", invitation=token).text
    assert "a player of Arena" in guest("sit", invitation=token).text
    duel.pings()
    duel.one.do("punch Mara")
    assert duel.pings() == [guest.id]
    guest.press(duel.last(), "take")
    assert duel.campaign.table().log()[-1].seat == "Traveller"


def test_an_export_holds_no_discord_id(duel):
    guest = Person(duel, 987654321012345678, "Guest")
    guest("join", name="Kai", details="pl 100")
    assert str(guest.id) not in duel.campaign.export()


def test_a_hidden_character_never_reaches_the_channel(duel):
    assert "7,777" in duel.gm.do("Ninja: join pl 7777; hide").text
    duel.gm.do("order Ninja")
    assert "waits for the GM" in duel.last().text
    assert list(duel.last().buttons) == ["My moves"]
    assert "Ninja" in duel.gm.press(duel.last(), "My moves").text
    duel.gm.do("punch Ren 100")
    duel.gm.do("Ninja: spend 5 stamina", narration="Ninja waits.")
    seen = [
        *(
            message.text + str(message.buttons)
            for message in list(duel.fake.messages.values())
            if not message.private
        ),
        *(duel.one(command).text for command in ("show", "moves", "transcript")),
        *duel.one.suggestions("do", move="take; punch "),
        *duel.one.suggestions("show", character=""),
    ]
    assert "Someone punches Ren" in duel.text()
    assert not any("Ninja" in text or "7,777" in text for text in seen)


def test_public_buttons_do_not_come_from_the_gms_view(duel):
    duel.say("Ninja: join pl 7777; hide\nassign Ren to none")
    assert "It is Ren's post" in duel.last().text
    assert list(duel.last().buttons) == ["My moves"]


def test_hidden_figures_go_to_their_own_player_alone(duel):
    duel.gm.do("hide Ren figures")
    assert list(duel.last().buttons) == ["My moves"]
    assert "5,877" in duel.one.do("punch Mara 123").text
    assert "5,877" in duel.one("show", character="Ren").text
    others = duel.two("show", character="Ren").text + duel.two("moves", character="Ren").text
    assert "5,877" not in duel.text() + others
    assert "punches Mara" in duel.text()
