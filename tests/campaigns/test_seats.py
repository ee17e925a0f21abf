"""Seats and secrets, as the service enforces them."""

import json

import pytest

from dantian import SPECTATOR, NotPermitted, Refusal, Seat
from dantian.campaigns import InvalidError, NameTakenError, NotFoundError

PLAYER, BO = Seat("player", "Guest"), Seat("player", "Bo")


def test_invitations(store, other, campaign, sql):
    name = 'none; "Guest", of course'
    invitation, token = campaign.invite("player", name, ["ren", "Mara"])
    again, second = campaign.invite("player", name)
    assert other.seat_for(token) == other.seat_for(token) == invitation
    assert invitation[1:4] == (campaign.id, Seat("player", name), True)
    assert {sheet.player for sheet in campaign.table().state.cast.values()} == {name}
    assert token not in str(sql("SELECT * FROM invitations")) + campaign.export()
    for wrong in ("", token[:-1], invitation.id, "\ud800\0"):
        assert store.seat_for(wrong) is None

    with pytest.raises(NotFoundError):
        store.create("Other", "ki").revoke(invitation.id)
    campaign.revoke(invitation.id)
    assert (other.seat_for(token), other.seat_for(second)) == (None, again)
    assert campaign.invitations() == [again]


def test_an_invitation_is_whole_or_not_at_all(campaign):
    with pytest.raises(Refusal):
        campaign.invite("player", "Guest", ["Ren", "Nobody"])
    for wrong in (("player", " "), ("king", "Guest"), ("spectator", "Guest", ["Ren"])):
        with pytest.raises(InvalidError):
            campaign.invite(*wrong)
    assert (campaign.table().version, campaign.invitations()) == (3, [])


def test_a_token_survives_any_chat_and_a_revoked_one_is_known(store, campaign):
    made = [campaign.invite("spectator") for _ in range(20)]
    assert all(token.isalnum() for _, token in made)
    (invitation, token), (_, standing) = made[:2]
    campaign.revoke(invitation.id)
    assert (store.was_revoked(token), store.was_revoked(standing)) == (True, False)
    with pytest.raises(NotFoundError):
        campaign.revoke(invitation.id)


@pytest.mark.parametrize("name", ["", "Sam", 'Zoë "Z" \\'])
@pytest.mark.parametrize("then", ["show", "assign Ninja to none", "remove Ninja"])
def test_a_newcomer_never_gets_an_earlier_seat(store, campaign, name, then):
    first, _ = campaign.invite("player", name, newcomer=True)
    campaign.play("Ninja: join pl 73519", first.seat)
    campaign.play("hide Ninja")
    campaign.revoke(first.id)
    campaign.play(then)
    for table in (campaign, store.import_campaign(campaign.export(), "Copy")):
        second, _ = table.invite("player", name.upper(), newcomer=True)
        assert second.seat.identity != first.seat.identity
        assert "Ninja" not in table.export(second.seat)


def test_the_same_name_is_the_same_seat_again(campaign):
    first, _ = campaign.invite("player", "Sam", ["Ren"])
    campaign.revoke(first.id)
    assert campaign.play("team Red", campaign.invite("player", "Sam")[0].seat).speaker == "Ren"


def test_a_renamed_seat_keeps_its_links_and_its_characters(store, campaign):
    first, token = campaign.invite("player", "Player 1", ["Ren"])
    _, second = campaign.invite("player", "player 1")
    campaign.play("Ninja: join pl 5", first.seat)
    campaign.play("bench Ninja")
    sam = campaign.rename_seat(first.id, "Sam")
    assert store.seat_for(token).seat == store.seat_for(second).seat == Seat("player", "Sam")
    campaign.play("undo")
    assert [s.name for s in campaign.table().state.cast.values() if sam.plays(s)] == [
        "Ren",
        "Ninja",
    ]
    other, _ = campaign.invite("player", "Bo")
    for name in ("sam", "Player 1"):
        with pytest.raises(NameTakenError):
            campaign.rename_seat(other.id, name)
    assert campaign.rename_seat(first.id, "Player 1").name == "Player 1"
    watchers = [campaign.invite("spectator")[0].id for _ in range(2)]
    campaign.rename_seat(watchers[0], "The club")
    assert [each.seat.name for each in campaign.invitations() if each.id in watchers].count("") == 1


@pytest.mark.parametrize("name", ["GM", "gm", "the G.M.", "ＧＭ", "Game Master #2", "Gм", "Alex"])
def test_nobody_passes_for_a_gm(campaign, name):
    campaign.invite("gm", "Alex")
    for role in ("player", "spectator"):
        with pytest.raises(InvalidError):
            campaign.invite(role, name)
    with pytest.raises((InvalidError, NameTakenError)):
        campaign.rename_seat(campaign.invite("player", "Bo")[0].id, name)


def test_a_player_who_was_called_gm_is_shown_as_a_player(campaign):
    assert campaign.play("Oda: join pl 5", Seat("player", "GM")).seat == "GM (a player)"
    with pytest.raises(Refusal, match="would pass for the GM"):
        campaign.play("GM: join pl 5", PLAYER)


def test_each_seat_does_only_its_own_part(campaign):
    campaign.invite("player", "Guest", ["Ren"])
    for seat, attempt in [
        (PLAYER, lambda seat: campaign.play("Mara: team Red", seat)),
        (PLAYER, lambda seat: campaign.play("team Red", seat, speaker="Mara")),
        (PLAYER, lambda seat: campaign.play("set Ren: stamina 9", seat)),
        (PLAYER, lambda seat: campaign.play("assign Mara to Guest", seat)),
        (PLAYER, lambda seat: campaign.load_pack('[rules]\nbudget = "90%"', seat)),
        (PLAYER, lambda seat: campaign.import_roster(b"name,pl,player\nOda,5,Bo", seat)),
        (PLAYER, lambda seat: campaign.import_roster(b"name,pl,hidden\nOda,5,yes", seat)),
        (SPECTATOR, lambda seat: campaign.play("Oda: join pl 5", seat)),
        (SPECTATOR, lambda seat: campaign.import_roster(b"name,pl\nOda,5", seat)),
        (SPECTATOR, lambda seat: campaign.play("undo", seat)),
    ]:
        with pytest.raises(NotPermitted):
            attempt(seat)
    assert campaign.table().version == 4
    campaign.import_roster(b"name,pl,player\nOda,5,Guest", PLAYER)
    assert campaign.play("Oda: team Red", PLAYER).seat == "Guest"


def test_undo_rights_outlast_the_process(campaign, other):
    campaign.invite("player", "Guest", ["Ren"])
    campaign.invite("player", "Bo", ["Mara"])
    campaign.play("team Red", PLAYER)
    campaign.play("team Blue", BO)
    elsewhere = other.open("Saga")
    with pytest.raises(NotPermitted):
        elsewhere.play("undo", PLAYER)
    elsewhere.play("undo", BO)
    elsewhere.play("undo")
    elsewhere.play("set Ren: stamina 1")
    log = campaign.table().log(SPECTATOR, after=5)
    assert [(ruling.line, ruling.undone) for ruling in log] == [
        ("Ren: team Red", True),
        ("Mara: team Blue", True),
        ("undo", False),
        ("undo", False),
        ("set Ren: stamina 1", False),
    ]


def test_a_player_cannot_undo_dice(store, other):
    campaign = store.create("Spells", "ichih")
    campaign.play("Yan: join hou tan 3, charisma 3, yin 5, yugen 9", PLAYER)
    campaign.play("Yan: plan yin fire 1; cast; roll", PLAYER)
    with pytest.raises(NotPermitted, match="rolled dice"):
        other.open("Spells").play("undo", PLAYER)


def everything_told(campaign, seat):
    table = campaign.table()
    told = [
        campaign.export(seat),
        campaign.roster_csv(seat).decode(),
        table.view(seat).state,
        table.panels(seat),
        table.log(seat),
        table.prompts(seat),
        table.options("Ren", seat),
        *(table.complete(text, seat) for text in ("", "Z", "Ren: blast ", "show ")),
    ]
    for line in ("show", "show Mara", "show Zatoch", "preview Ren: blast Mara 5", "preview undo"):
        try:
            told.append(campaign.play(line, seat, request="secret"))
        except Refusal as refusal:
            told.append(refusal.to_json())
    return str(told).replace(",", "")


def test_nothing_hidden_reaches_another_seat(store, campaign, other):
    campaign.invite("player", "Guest", ["Ren"])
    campaign.play("Zatoichi: join pl 73519; hide", narration="A cane taps.", request="secret")
    campaign.import_roster(b"name,pl,hidden\nZenobia,64217,yes")
    campaign.play("hide Mara figures")
    campaign.play("set Mara: stamina 5813")
    campaign.play("set Mara: durability 3907")
    campaign.play("undo")
    campaign.play("Zorro: join pl 41893; hide")
    campaign.play("remove Zorro")
    campaign.notes.put("plan", "an ambush")
    secrets = [
        "Zatoichi",
        "73519",
        "cane taps",
        "Zenobia",
        "64217",
        "5813",
        "3907",
        "Zorro",
        "ambush",
    ]
    assert [word for word in secrets if word not in campaign.export()] == []

    copy = store.import_campaign(campaign.export(), "Copy")
    for handle in (campaign, other.open("Saga"), copy):
        for seat in (PLAYER, SPECTATOR):
            told = everything_told(handle, seat)
            assert "Mara" in told
            assert [word for word in secrets if word in told] == []
    campaign.play("reveal Zatoichi")
    assert "73519" in everything_told(campaign, SPECTATOR)


def test_only_the_gms_export_can_be_imported(store, campaign):
    export = campaign.export(PLAYER)
    assert json.loads(export)["complete"] is False
    with pytest.raises(InvalidError, match="Ask the GM"):
        store.import_campaign(export, "Copy")
