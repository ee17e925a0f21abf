"""When the database fails, the message is clear and nothing is harmed."""

import re
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from sqlalchemy import event, make_url

from dantian.campaigns import BusyError, Campaigns, NewerReleaseError, StoreError


def test_a_locked_database(db, campaign, sql):
    with Campaigns(db, patience=0.1) as store, sql.engine.connect() as rival:
        waiting = store.open("Saga")
        rival.exec_driver_sql("UPDATE campaigns SET version = version")
        with pytest.raises(BusyError, match="locked"):
            waiting.play("fight", request="a")
        assert waiting.play("show").panels
        rival.rollback()
        assert waiting.play("fight", request="a").number == 4


def test_a_read_only_database(db, campaign):
    if db.startswith("postgres"):
        url = make_url(db)
        options = url.query["options"] + " -cdefault_transaction_read_only=on"
        db = url.update_query_dict({"options": options}).render_as_string(hide_password=False)
    else:
        db = f"sqlite:///file:{db}?mode=ro&uri=true"
    with Campaigns(db) as store:
        frozen = store.open("Saga")
        for attempt in (lambda: frozen.play("fight"), lambda: store.delete("Saga")):
            with pytest.raises(StoreError, match="is read-only"):
                attempt()
        assert frozen.export() == campaign.export()
        assert frozen.table().version == 3


def test_a_full_disk(sqlite):
    def fill(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # it stays at the present size

    with Campaigns(sqlite) as store:
        campaign = store.create("Saga", "ki")
        event.listen(store._database.engine, "checkout", fill)
        with pytest.raises(StoreError, match="disk is full"):
            campaign.play("Ren: join pl 5", narration="x" * 19_000)

        def carry_on_regardless():
            with campaign.batch() as batch:
                batch.play("Oda: join pl 5")
                with suppress(StoreError):
                    batch.play("Ren: join pl 5", narration="x" * 19_000)

        with pytest.raises(StoreError, match="disk is full"):
            carry_on_regardless()
        assert campaign.table().version == 1
    with Campaigns(sqlite) as store:
        assert store.open("Saga").play("Ren: join pl 5", narration="x" * 19_000).number == 2


def drop_connections(postgres):
    """What a restart does to them. The URL's application name is one test's own."""
    import psycopg

    with psycopg.connect(postgres) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE application_name = current_setting('application_name') "
            "AND pid <> pg_backend_pid()"
        )


def test_a_lost_connection(postgres):
    with Campaigns(postgres) as store:
        campaign = store.create("Saga", "ki")
        drop_connections(postgres)
        assert campaign.play("Ren: join pl 5").number == 2

        def lose_it_midway():
            with campaign.batch() as batch:
                drop_connections(postgres)
                batch.play("Mara: join pl 5", request="a")

        with pytest.raises(StoreError, match="connection was lost"):
            lose_it_midway()
        assert campaign.play("Mara: join pl 5", request="a").number == 3


def test_a_bad_address_is_refused_and_its_password_is_not_shown(tmp_path):
    (tmp_path / "file").touch()
    for db in (
        f"postgresql://gm:sesame@/dantian?host={tmp_path}",  # no server has its socket here
        f"postgresql://gm:open@sesame@/dantian?host={tmp_path}",
        f"postgresql://gm:sesame@:port/dantian?host={tmp_path}",
        "mysql://gm:sesame@/dantian",
        "sqlite://",
        tmp_path,
        tmp_path / "file" / "campaigns.db",
    ):
        with pytest.raises(StoreError) as caught:
            Campaigns(db)
        assert "sesame" not in str(caught.value)


def test_a_missing_driver(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(
        StoreError, match=re.escape(f'{sys.executable} -m pip install ".[postgres]"')
    ):
        Campaigns(f"postgresql:///dantian?host={tmp_path}")


@pytest.mark.parametrize("harm", ["text", "cut short", "scribbled on", "foreign"])
def test_a_damaged_or_foreign_file_is_left_as_it_is(sqlite, harm):
    path = Path(sqlite)
    if harm == "foreign":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("CREATE TABLE recipes (name)")
    else:
        with Campaigns(path) as store:
            store.create("Saga", "ki")
        whole = path.read_bytes()
        path.write_bytes(
            {
                "text": b"Dear diary\n" * 500,
                "cut short": whole[:9000],
                "scribbled on": whole[:8192].ljust(len(whole), b"\xff"),
            }[harm]
        )
    before = path.read_bytes()
    with pytest.raises(StoreError, match=r"damaged|another program"), Campaigns(path) as store:
        store.open("Saga").play("Ren: join pl 5")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("harm", "error", "message"),
    [
        ("UPDATE dantian_schema SET version_num = '9999'", NewerReleaseError, "Upgrade"),
        (
            "UPDATE entries SET record = replace(record, '\"joined\"', '\"hatched\"')",
            NewerReleaseError,
            "Upgrade",
        ),
        ("UPDATE entries SET record = '{' WHERE number = 2", StoreError, "cannot be read near"),
        ("DELETE FROM entries WHERE number = 2", StoreError, "cannot be read near"),
        ("UPDATE campaigns SET game = 'chess'", StoreError, "chess, which is not installed"),
    ],
)
def test_data_that_cannot_be_read_is_not_written_to(db, campaign, sql, harm, error, message):
    sql(harm)
    before = sql("SELECT * FROM entries ORDER BY number")
    with pytest.raises(error, match=message), Campaigns(db) as store:
        store.open("Saga").play("fight")
    assert sql("SELECT * FROM entries ORDER BY number") == before
