"""The log, on both databases."""

import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from benchmarks import store_durability as trials
from dantian import GM, SPECTATOR, Illegal, Refusal, Seat, Table, Unreadable
from dantian.campaigns import Campaigns, InvalidError, NameTakenError, NotFoundError, Stale, log
from dantian.campaigns.sql import entries, schema


def lines(campaign, seat=GM):
    return [ruling.line for ruling in campaign.table().log(seat)]


def test_campaigns_are_made_listed_renamed_and_deleted(store, other, campaign, sql):
    _, token = campaign.invite("spectator")
    campaign.notes.put("post", 1)
    store.create("  L’été   du 龍 ", "KI")
    assert [(s.name, s.game, s.version) for s in other.list()] == [
        ("L'été du 龍", "ki", 1),
        ("Saga", "ki", 3),
    ]
    with pytest.raises(NameTakenError):
        store.create("SAGA", "ki")
    with pytest.raises(NameTakenError):
        store.rename("Saga", "l'ÉTÉ du 龍")
    with pytest.raises(NotFoundError, match='Did you mean "Saga"'):
        store.open("Sgaa")
    assert other.rename("saga", "Epic").id == campaign.id == store.seat_for(token).campaign
    assert (campaign.table().version, campaign.name) == (3, "Epic")

    other.delete("epic")
    for attempt in (
        lambda: campaign.play("fight"),
        lambda: campaign.notes.put("post", 2),
        campaign.table,
        campaign.export,
        lambda: store.by_id(campaign.id),
        lambda: store.by_id("\0"),
    ):
        with pytest.raises(NotFoundError):
            attempt()
    assert store.seat_for(token) is None
    assert sql("SELECT count(*) FROM entries") == [(1,)]
    assert sql("SELECT * FROM campaign_notes") == []


def test_a_campaign_needs_a_name_and_a_game(store):
    for name in ("", " ", "x" * 101, "a\0b", "\x1b[31m", "\ud800"):
        with pytest.raises(InvalidError):
            store.create(name, "ki")
    with pytest.raises(Unreadable, match="no game"):
        store.create("Saga", "chess")
    assert store.list() == []


def test_a_stored_game_is_the_same_as_one_in_memory(db, store, other, monkeypatch):
    """With two writers, and undos and vetoes that reach across snapshots and past the cache."""
    monkeypatch.setattr(entries, "SPAN", 7)
    monkeypatch.setattr(log, "SPAN", 7)
    handles, chance = [store.create("Saga", "ki"), other.open("Saga")], random.Random(3)
    plain = Table("ki")
    moves = ["{}: join pl 9{}", "set {}: stamina {}", "set {}: durability 1{}", "veto {}", "undo"]
    script = [
        chance.choice(moves).format(chance.choice(["Ren", "Mara", "Oda"]), n) for n in range(160)
    ]
    for index, line in enumerate([*script, *["undo"] * 15]):
        answers = []
        for table in (plain, handles[chance.random() < (0.5 if index < 80 else 0.1)]):
            try:
                answers.append(table.play(line))
            except Refusal as refusal:
                answers.append(str(refusal))
        assert answers[0] == answers[1]
    with Campaigns(db) as fresh:
        for table in (*(handle.table() for handle in handles), fresh.open("Saga").table()):
            assert table.state == plain.state
            for after, limit in ((0, None), (-5, 3), (40, 20), (plain.version - 9, 5), (9999, 1)):
                assert table.log(after=after, limit=limit) == plain.log(
                    after=max(after, 0), limit=limit
                )
    assert plain.version > 80
    assert any(ruling.restores for ruling in plain.log())


def test_snapshots_are_only_a_cache(db, campaign, sql):
    with campaign.batch() as batch:
        for number in range(4, 206):
            batch.play(f"set Ren: stamina {number}")
    good = sql("SELECT * FROM snapshots ORDER BY number")
    assert [row.number for row in good] == [100, 200]
    for harm in (
        "DELETE FROM snapshots",
        "UPDATE snapshots SET state = '{\"cast\": 1'",
        "UPDATE snapshots SET release = '0.1', state = replace(state, 'Mara', 'Nobody')",
    ):
        sql(harm)
        with Campaigns(db) as fresh:
            table = fresh.open("Saga").table()
            assert (table.value("Ren", "stamina"), table.value("Mara", "pl")) == (205, 2000)
        assert sql("SELECT * FROM snapshots ORDER BY number") == good


def test_a_repeated_request_gets_its_first_answer_and_does_nothing(campaign, other):
    first = campaign.play("set Ren: stamina 5", request="a", version=3)
    campaign.play("set Ren: stamina 6")
    for handle in (campaign, other.open("Saga")):
        for line in ("set Ren: stamina 5", "undo", "nonsense", "show"):
            assert handle.play(line, request="a") == first
        assert handle.play("set Ren: stamina 5", request="a", version=3) == first
        with handle.batch() as batch:
            assert batch.play("undo", request="a") == first
    assert campaign.table().version == 5


def test_request_ids_count_per_seat_and_a_refusal_uses_none_up(campaign):
    campaign.play("Ninja: join pl 777; hide", request="a")
    with pytest.raises(Illegal):
        campaign.play("Ren: join pl 1", Seat("player", "GM"), request="a")
    assert "Oda joins" in str(campaign.play("Oda: join pl 5", Seat("player", "GM"), request="a"))
    for request in ("x" * 201, "\0", "\ud800"):
        with pytest.raises(Unreadable, match="request id"):
            campaign.play("fight", request=request)


def test_a_double_tap_acts_once(campaign, other):
    handles = [campaign, other.open("Saga")] * 4
    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(lambda c: c.play("set Ren: stamina 5", request="tap"), handles))
    assert (len(answers), campaign.table().version) == (1, 4)


def test_a_line_is_judged_against_the_latest_version(campaign, other):
    elsewhere = other.open("Saga")
    elsewhere.play("Oda: join pl 5")
    with pytest.raises(Stale):
        campaign.play("fight", version=3)
    elsewhere.play("Suki: join pl 5")
    assert campaign.play("set Suki: stamina 1", version=5).number == 6
    elsewhere.play("set Suki: stamina 2")
    campaign.play("expect Suki: stamina 2")
    elsewhere.play("remove Oda")
    with pytest.raises(Unreadable):
        campaign.play("set Oda: stamina 1")


def test_a_table_is_pinned_and_only_for_reading(campaign):
    table = campaign.table()
    for number in range(12):
        campaign.play("undo" if number < 2 else f"Extra{number}x: join pl 5")
    assert (table.version, table.value("Mara", "pl")) == (3, 2000)
    assert not any(ruling.undone for ruling in table.log())
    with pytest.raises(RuntimeError):
        table.play("fight")
    assert campaign.rehearsal().play("fight").number == 16
    assert campaign.table().version == 15


def test_a_line_costs_two_statements_and_reading_it_none(store, campaign):
    statements = []
    event.listen(
        store._database.engine, "before_cursor_execute", lambda *a: statements.append(a[2])
    )
    ruling = campaign.play("fight", request="a")
    assert campaign.table(at_least=ruling.number).log(after=2)[-1] == ruling
    assert [statement.split()[0] for statement in statements] == ["UPDATE", "INSERT"]


def test_the_cache_is_bounded(store, monkeypatch):
    monkeypatch.setattr(log, "_CAMPAIGNS_AT_HAND", 2)
    campaigns = [store.create(name, "ki") for name in "abcd"]
    assert [campaign.play("Ren: join pl 5").number for campaign in campaigns] == [2] * 4
    assert len(store._cache._logs) == 2


def test_a_batch_is_saved_whole_or_not_at_all(campaign, other):
    with suppress(KeyError), campaign.batch() as batch:
        batch.play("Oda: join pl 5")
        batch.notes.put("post", 1)
        assert batch.table().value("Oda", "pl") == 5
        assert campaign.table().version == other.open("Saga").table().version == 3
        raise KeyError
    assert (campaign.table().version, campaign.notes.list()) == (3, {})
    with campaign.batch() as batch:
        batch.play("Suki: join pl 5")
        with pytest.raises(Illegal):
            batch.play("Suki: join pl 5")
        with pytest.raises(RuntimeError):
            campaign.play("fight")
        batch.play("set Suki: stamina 1")
        batch.notes.put("post", 2)
    assert lines(other.open("Saga"))[3:] == ["Suki: join pl 5", "set Suki: stamina 1"]
    assert other.open("Saga").notes.list() == {"post": 2}


def test_changes_are_followed_whoever_writes_them(store, campaign, other):
    stop = threading.Event()
    changes = campaign.follow(2, Seat("spectator"), every=0.01, stop=stop)
    assert next(changes).line == "Mara: join pl 2000"
    other.open("Saga").play("Ninja: join pl 5; hide")
    other.open("Saga").play("Oda: join pl 5")
    assert store.versions() == {campaign.id: 5}
    assert next(changes).line == "Oda: join pl 5"
    stop.set()
    assert list(changes) == []


def test_notes(store, other, campaign):
    for key in ("a%b", "a_c", "A:d", "ab"):
        store.notes.put(key, {"key": [key, "\0"]})
    store.notes.put("ab", None)
    campaign.notes.put("ab", 1)
    assert other.notes.list("a%") == {"a%b": {"key": ["a%b", "\0"]}}
    assert list(other.notes.list("a")) == ["a%b", "a_c", "ab"]
    assert (store.notes.get("ab", 5), campaign.notes.get("ab")) == (None, 1)
    assert store.create("Other", "ki").notes.get("ab", 5) == 5
    assert [store.notes.delete("ab"), store.notes.delete("ab")] == [True, False]
    with ThreadPoolExecutor(6) as pool:
        won = list(pool.map(lambda n: (store, other)[n % 2].notes.put_if_absent("k", n), range(6)))
    assert [n for n in range(6) if won[n]] == [store.notes.get("k")]


def test_the_migrations_make_the_schema(store, sql):
    with sql.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "dantian_schema"})
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


def test_alembic_is_not_imported_when_the_schema_is_current(sqlite):
    Campaigns(sqlite).close()
    check = "import sys, dantian.campaigns as c; c.Campaigns(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", check, sqlite], text=True).split()
    assert {"sqlalchemy", "alembic", "openpyxl", "psycopg"} & set(modules) == {"sqlalchemy"}


def test_killing_a_writer_loses_nothing(db):
    reported, faults = trials.kills(db, 5)
    assert (reported >= 5, faults) == (True, [])


def test_eight_processes_share_a_new_database(db):
    assert trials.writers(db, 8, 12) == (8 * 13, [])
    assert trials.round_trip(db)


def test_reading_in_order_gives_the_states_that_were_played(campaign, other):
    """Past a snapshot, with lines that a spectator skips and undos that reach back."""
    turn = ["set Ren: stamina {}", "set Ninja: stamina {}", "set Mara: stamina {}", "undo"]
    with campaign.batch() as batch:
        batch.play("Ninja: join pl 777; hide")
        seen = {}
        for count in range(250):
            before = batch.table().view(SPECTATOR).state
            number = batch.play(turn[count % 4].format(count)).number
            seen[number] = before, batch.table().view(SPECTATOR).state
    read = other.open("Saga").table().records(SPECTATOR, after=4)
    states = {record.number: (record.before.state, record.after.state) for record in read}
    assert len(states) == 250 - 63
    assert states == {number: seen[number] for number in states}
