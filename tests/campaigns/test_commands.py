"""Stored campaigns from the command line."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from dantian.campaigns import Campaigns
from dantian.cli.main import app
from tests.support import SCRIPTS, dantian

OPENING = "game ki\nRen: join pl 1500\nNinja: join pl 777; hide\nassign Ren to Guest\n"


def call(*arguments, stdin="", status=0):
    done = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def versions():
    return {
        row["name"]: row["version"] for row in map(json.loads, call("list", "--json").splitlines())
    }


def test_a_stored_run_prints_what_an_unstored_one_does(db):
    script = SCRIPTS / "ki-duel.txt"
    assert call("run", script, "--campaign", "Duel", "--db", db) == call("run", script)
    assert "Duel" in call("list", "--db", db)
    assert "no campaigns" in call("list")


def test_a_campaign_is_continued():
    call("run", "-", "--campaign", "Saga", stdin=OPENING + "Ren: juggle\nfight", status=1)
    call("run", "-", "--campaign", "saga", stdin="game ki\nset Ren: stamina 5")
    call("play", "Saga", stdin="expect Ren: stamina 5\nundo")
    call("play", "Saga", "--no-save", stdin="undo\nundo\nexpect Ren: stamina 6000")
    call("play", stdin=OPENING)
    assert "must name the game" in call("run", "-", "--campaign", "Sgaa", stdin="undo", status=1)
    assert "plays ki" in call("play", "Saga", "--game", "ichih", status=2)
    assert versions() == {"Saga": 6}
    assert "> 5 (undone) [GM] set Ren: stamina 5" in call("log", "Saga", "--last", 2)
    assert "Ninja" in call("log", "Saga")
    for command in ("log", "export", "roster"):
        for seat in (["--player", "guest"], ["--spectator"]):
            told = call(command, "Saga", *seat)
            assert ("Ren" in told, "Ninja" in told) == (True, False)
    assert "The players are: Guest" in call("log", "Saga", "--player", "Bo", status=2)


def test_rename_delete_and_backup(tmp_path):
    call("play", "Saga", stdin=OPENING)
    call("rename", "saga", "Epic")
    call("backup", tmp_path / "copy.db")
    assert "already exists" in call("backup", tmp_path / "copy.db", status=2)
    for answer in ("", "\n", "no\n"):
        assert "Nothing was deleted" in call("delete", "Epic", stdin=answer, status=1)
    call("delete", "Epic", stdin="y\n")
    assert "no campaign called" in call("delete", "Epic", "--yes", status=2)
    assert "Epic" in call("list", "--db", tmp_path / "copy.db")


def test_files_go_in_and_out(tmp_path):
    file = tmp_path / "file"
    call("play", "Saga", stdin=OPENING)
    file.write_text("[rules]\r\nbudget = “40%”", encoding="utf-16")
    call("pack", "Saga", file)
    file.write_text("Name;PL\nZoë;94,5\n", encoding="cp1252")
    assert "budget 37.8" in call("roster", "Saga", file)
    assert "Nobody was added" in call("roster", "Saga", file, status=1)
    export = dantian("export", "Saga").stdout
    file.write_text(export, encoding="utf-16")  # as PowerShell's > saves it
    assert "--as NAME" in call("import", file, status=2)
    call("import", file, "--as", "Copy")
    assert call("export", "Copy") == export.replace('"Saga"', '"Copy"')
    assert "cut short" in call("import", "-", stdin=export[:500], status=2)


@pytest.mark.parametrize("command", ["export", "roster", "transcript"])
def test_output_holds_what_is_printed(command, tmp_path):
    call("play", "Saga", stdin=OPENING + "Zoë: join pl 5")
    file = tmp_path / "out" / "file"
    assert "a folder that exists" in call(command, "Saga", "--output", file, status=2)
    assert "is the database" in call(command, "Saga", "-o", os.environ["DANTIAN_DB"], status=2)
    file.parent.mkdir()
    file.write_text("old")
    file.chmod(0o600)
    call(command, "Saga", "--output", file)
    assert file.read_bytes().decode() == dantian(command, "Saga").stdout
    assert (list(file.parent.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)


def with_little_room(room, *arguments, **options):
    """Runs the real command on a disk where no file grows past `room` bytes."""
    resource = pytest.importorskip("resource", reason="this system cannot limit a file's size")
    return subprocess.run(
        [sys.executable, "-m", "dantian", *map(str, arguments)],
        **{"stdout": subprocess.PIPE} | options,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )


def test_an_output_that_does_not_fit_leaves_the_old_file(tmp_path):
    call("play", "Saga", stdin=OPENING + "set Ren: stamina 5\n" * 300)
    file = tmp_path / "out" / "saga.json"
    file.parent.mkdir()
    file.write_text("old")
    done = with_little_room(50_000, "export", "Saga", "--output", file)
    assert (done.returncode, "left as it was" in done.stderr) == (2, True), done.stderr
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "old")


@pytest.mark.parametrize(
    ("command", "unbuffered"),
    [("export Saga", "1"), ("export Saga", ""), ("transcript Saga", "1"), ("list", "")],
)
def test_printing_to_a_full_disk_fails_plainly(command, unbuffered, tmp_path, monkeypatch):
    call("play", "Saga", stdin=OPENING)
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with (tmp_path / "out").open("wb") as file:
        file.seek(100_000 - 20)
        done = with_little_room(100_000, *command.split(), stdout=file)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "not complete" in done.stderr


def test_a_run_that_stores_nothing_does_not_load_the_store():
    command = [sys.executable, "-X", "importtime", "-m", "dantian", "run", "-"]
    done = subprocess.run(command, input=OPENING, capture_output=True, text=True, check=True)
    assert "dantian.table.engine" in done.stderr
    assert "sqlalchemy" not in done.stderr


def test_a_disk_that_fills_keeps_every_printed_line():
    call("play", "Saga", stdin=OPENING)
    lines = "".join(f"set Ren: stamina {number}\n" for number in range(1, 2000))
    done = with_little_room(300_000, "run", "-", "--campaign", "Saga", input=lines)
    assert (done.returncode, "disk is full" in done.stderr) == (2, True), done.stderr
    printed = done.stdout.count("> set")
    assert printed > 0
    call("play", "Saga", stdin=f"expect Ren: stamina {printed}")


def test_the_keyboard_saves_and_shows_what_others_play():
    from tests.cli.test_terminal import Keyboard

    keyboard = Keyboard("--game", "ki")
    try:
        keyboard.press("", "Every line is saved", "Which way?")
        keyboard.press("Ren: join pl 1500\r", "Ren joins", "GM>")
        with Campaigns() as store:
            campaign = store.by_id(store.list()[0].id)
            keyboard.press("undo", "undo")
            campaign.play("Oda: join pl 5")
            keyboard.press("\r", "Too late", "From the other seats", "Oda joins", "GM>")
            keyboard.press("undo\r", "Line 3 is taken back", "GM>")
            keyboard.press("\x04", f"dantian play {campaign.name}")
            assert keyboard.process.wait(60) == 0
            assert campaign.table().version == 4
    finally:
        keyboard.process.kill()
        os.close(keyboard.fd)
