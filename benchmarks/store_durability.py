"""Does the store keep its word? Kills, many writers at once, and an export's round trip.

    python benchmarks/store_durability.py [POSTGRESQL_URL]

It runs on a temporary SQLite file, and on PostgreSQL if a URL is given or DANTIAN_TEST_POSTGRES is
set; there it works in a schema of its own, which it drops. It takes a few minutes.
The tests run the same trials, smaller.

Kills: a process plays numbered lines, each of which sets the stamina of two fighters to its number,
and reports each once `play` has returned. It gets SIGKILL at a random moment up to 30 ms after its
first report. A fresh store must then hold every reported line, in order, and both fighters must
show the last stored number. The next process repeats the first unreported request, as a client
would. This shows what the death of a process does, not what a power cut does.

Writers: processes wait at a barrier, then all open one new database, start the same campaign and
play their own numbered lines. Every answer's number must hold that line in the log, with no others.

Round trip: the campaign of the writers is exported, imported, and exported again.
"""

import multiprocessing
import os
import random
import secrets
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import create_engine, make_url

from dantian.campaigns import Campaigns, NameTakenError

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload(["dantian.campaigns", "dantian.games.ki.game"])
else:
    PROCESSES = multiprocessing.get_context("spawn")


@contextmanager
def own_schema(server):
    """The URL of an empty schema on a PostgreSQL server."""
    url, schema = make_url(server), f"dantian_{secrets.token_hex(6)}"
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        try:
            own = {"options": f"-csearch_path={schema}", "application_name": schema}
            yield url.update_query_dict(own).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()


def _both(number):
    return f"set Ren: stamina {number}; set Mara: stamina {number}"


def _write_until_killed(db, number, reports):
    campaign = Campaigns(db).open("Kills")
    while True:
        campaign.play(_both(number), request=str(number))
        reports.send(number)
        number += 1


def kills(db, count):
    """The number of lines that were reported, and a list of faults."""
    with Campaigns(db) as store:
        campaign = store.create("Kills", "ki")
        campaign.play("Ren: join pl 1000000")
        opening = campaign.play("Mara: join pl 1000000").number
    reported, faults, chance = 0, [], random.Random(1)
    for kill in range(count):
        checked = reported
        reports, sender = PROCESSES.Pipe(duplex=False)
        writer = PROCESSES.Process(target=_write_until_killed, args=(db, reported + 1, sender))
        writer.start()
        sender.close()
        reported = reports.recv()
        time.sleep(chance.uniform(0, 0.03))
        writer.kill()
        writer.join()
        with reports, suppress(EOFError):
            while True:
                reported = reports.recv()
        with Campaigns(db) as store:
            table = store.open("Kills").table()
            since = 0 if kill == count - 1 else checked
            lines = [ruling.line for ruling in table.log(after=opening + since)]
            stored = table.version - opening
            if stored < reported or lines != list(map(_both, range(since + 1, stored + 1))):
                faults.append(f"kill {kill}: a line is lost or doubled")
            if {table.value(name, "stamina") for name in ("Ren", "Mara")} != {stored}:
                faults.append(f"kill {kill}: half a line")
    return reported, faults


def _write_among_others(db, name, count, barrier, results):
    barrier.wait()
    with Campaigns(db, patience=60) as store:
        with suppress(NameTakenError):
            store.create("Crowd", "ki")
        campaign = store.open("Crowd")
        lines = [
            f"{name}: join pl 1000000",
            *(f"set {name}: stamina {n + 1}" for n in range(count)),
        ]
        results.send([(campaign.play(line, request=line).number, line) for line in lines])


def writers(db, processes, count):
    """The number of lines that were answered, and a list of faults. `db` must be new."""
    barrier, names = PROCESSES.Barrier(processes), [f"Writer{n}x" for n in range(processes)]
    running, answers = [], []
    for name in names:
        results, sender = PROCESSES.Pipe(duplex=False)
        process = PROCESSES.Process(
            target=_write_among_others, args=(db, name, count, barrier, sender)
        )
        process.start()
        sender.close()
        running.append((process, results))
    for process, results in running:
        with results:
            answers += results.recv()
        process.join()
    with Campaigns(db) as store:
        table = store.open("Crowd").table()
        logged = [(ruling.number, ruling.line) for ruling in table.log(after=1)]
        faults = [
            f"{name} lost a change" for name in names if table.value(name, "stamina") != count
        ]
    return len(answers), faults + ([] if logged == sorted(answers) else ["the log differs"])


def round_trip(db):
    with Campaigns(db) as store:
        first = store.open("Crowd").export()
        store.delete("Crowd")
        return store.import_campaign(first).export() == first


def _report(label, db):
    answered, lost = writers(db, 8, 250)
    print(f"{label}: 8 writers, {answered:,} lines: {len(lost)} faults (target 0)", *lost)
    same = round_trip(db)
    print(
        f"{label}: exported, imported and exported: {'same' if same else 'DIFFERS'} (target same)"
    )
    reported, harmed = kills(db, 200)
    print(f"{label}: 200 kills, {reported:,} lines: {len(harmed)} faults (target 0)", *harmed)
    return same and not lost and not harmed


def main():
    server = sys.argv[1] if sys.argv[1:] else os.environ.get("DANTIAN_TEST_POSTGRES")
    with tempfile.TemporaryDirectory() as folder:
        sound = _report("SQLite", str(Path(folder) / "trial.db"))
    if server:
        with own_schema(server) as db:
            sound &= _report("PostgreSQL", db)
    else:
        print("PostgreSQL: not run. Give a URL.")
    sys.exit(not sound)


if __name__ == "__main__":
    main()
