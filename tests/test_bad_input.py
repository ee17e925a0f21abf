"""What fuzzing and the trials of the limits have found. See docs/programmers/reliability.md."""

import io
import json
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

from benchmarks.limits import accents, workbook
from dantian import Table, Unreadable
from dantian.campaigns import Campaigns, InvalidError
from dantian.files.spreadsheets import read_grids
from dantian.language.text import normalise
from dantian.posts.read.formats import read_posts
from dantian.table.script import numbered_lines
from tests.support import Play, dantian

TECHNIQUE = '[[technique]]\nname = "Moth Fist"\nkind = "attack"\n'


@pytest.fixture
def store():
    with Campaigns() as campaigns:
        yield campaigns


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


# Lines


@pytest.mark.parametrize("effect", ["one rule: take it", "the cry: join us"])
def test_a_colon_in_quotes_ends_neither_a_title_nor_a_speaker(effect):
    table = Table("lone-wolf")
    said = table.read(f'emotion envy effect "{effect}"')
    assert (said.speaker, said.commands[0].name, said.commands[0].effect) == (None, "envy", effect)
    assert table.read(str(said)) == said


@pytest.mark.parametrize(
    "cells",
    [
        {"mechanical": "focus"},
        {"mechanical": "focus", "deadly": "on"},
        {"site": "focus"},
        {"site": "chakra point", "mechanical": "effort"},
    ],
)
def test_a_field_left_empty_does_not_take_the_next_ones_word(cells):
    table = Play("lone-wolf", "Ren: join").table
    line = table.compose(None, "harm", {"target": "Ren", "damage": "3", **cells})
    [harm] = table.read(line).commands
    assert (harm.site, harm.mechanical) == (cells.get("site", ""), cells.get("mechanical"))


def test_a_reason_in_quotes_is_not_the_start_of_a_name():
    table = Play("ki", "Nobu: join pl 100").table
    [veto] = table.read(table.compose(None, "veto", {"reason": "no"})).commands
    assert (veto.character, veto.reason) == (None, "no")


def test_a_pile_of_accents_is_left_as_it_is():
    assert normalise("e\u0301") == "é"
    assert normalise(f"“a{accents(5000)}”") == f'"a{accents(5000)}"'


# Scripts and files


def test_empty_lines_are_counted_and_not_kept():
    script = "game ki" + "\r\n" * 500_000 + " \u200b# a note\n\u00a0\nfight"
    assert list(numbered_lines(script)) == [(1, "game ki"), (500_003, "fight")]
    assert peak_bytes(lambda: list(numbered_lines(script))) < 3 * len(script)


def test_files_copied_from_a_chat_lose_their_fence(store):
    assert list(numbered_lines("\r\n```text\r\ngame ki\r\n```\r\n")) == [(3, "game ki")]
    saga = store.create("Saga", "ki")
    saga.load_pack('```toml\n[rules]\nbudget = "40%"\n```')
    saga.import_roster(b"```csv\nname,pl\nRen,1000\n```\n")
    assert saga.table().value("Ren", "budget") == 400


def test_a_file_over_the_limit_is_refused_from_a_path_and_from_a_pipe(tmp_path):
    script = b"game ki".ljust(50_000_001, b"\n")
    (tmp_path / "long.txt").write_bytes(script)
    for done in (dantian("run", tmp_path / "long.txt"), dantian("run", "-", stdin=script)):
        assert (done.returncode, "limit of 50 MB" in done.stderr) == (2, True)


# Packs


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        pytest.param("#" * 1_000_001, "at most 1 MB", id="long file"),
        pytest.param("\n" + "a." * 5000 + "a = 1", "line 2 has too many dots", id="deep key"),
        pytest.param("[" + "'a'\t.\"b\"." * 500 + "a]", "too many dots", id="deep heading"),
        pytest.param("a = {" + "a．" * 500 + "a = 1}", "too many dots", id="wide dots"),
        pytest.param("a = " + "[" * 5000, "A value must be", id="deep list"),
        pytest.param(f"{TECHNIQUE}power = [{'1,' * 201}]", "200 values", id="long list"),
        pytest.param("[rules]\nbudget = 0." + "1" * 5000, "4,000 letters", id="long number"),
        pytest.param("[rules]\nbudget = 0.1234567890123", "12 decimals", id="cut decimals"),
        pytest.param(f'"{accents(5000)}" = 1', "4,000 letters", id="long key"),
    ],
)
def test_an_outsize_pack_is_refused(pack, cause):
    with pytest.raises(Unreadable, match=cause):
        Table("ki").load_pack(pack)


# Rosters


def test_empty_rows_at_the_end_do_not_count():
    rows = read_grids(b"name,pl\r\nRen,1\r\n" + b",\r\n" * 20_000)[0].rows
    assert [row for row in rows if any(row)] == [["name", "pl"], ["Ren", "1"]]


def test_a_last_cell_keeps_its_punctuation():
    assert read_grids(b"pl,name\n1,|Ren|\n")[0].rows[-1] == ["1", "|Ren|"]


@pytest.mark.parametrize(
    ("cell", "cause"), [(5000, "row 2.*4,000 letters"), (200_000, "131,072 letters in a cell")]
)
def test_an_outsize_cell_is_named(store, cell, cause):
    with pytest.raises(Unreadable, match=cause):
        store.create("Saga", "ki").import_roster(b"name,pl,tech\nRen,1," + b"x" * cell)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_zip_with_a_false_size_is_not_unpacked(method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("[Content_Types].xml", b" " * 10_000_000)
        archive.infolist()[0].file_size = 1000

    def read():
        with pytest.raises(Unreadable, match="damaged"):
            read_grids(file.getvalue())

    assert peak_bytes(read) < 2_000_000


def test_a_workbook_of_too_many_tags_or_with_entities_is_refused():
    with pytest.raises(Unreadable, match="500,000 XML tags"):
        read_grids(workbook(f"<row>{'<c/>' * 500_000}</row>"))
    with pytest.raises(Unreadable, match="damaged"):
        read_grids(workbook("", head='<!DOCTYPE a [<!ENTITY a "b">]>'))


def test_a_workbook_holds_no_more_text_than_a_csv():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["x" * 30_000] * 200)
    book.save(file)
    with pytest.raises(Unreadable, match="5 MB of cells"):
        read_grids(file.getvalue())


# Threads


@pytest.mark.parametrize(
    ("start", "piece", "cause"),
    [
        ("", "\r" * 3, "2,000,000 rows"),
        ("<html>", "<b>", "1,000,000 tags"),
        ("", "[quote]", "1,000,000 tags"),
        ('{"messages":[', "{},", "1,000,000 tags"),
    ],
)
def test_a_thread_of_countless_small_parts_is_refused(start, piece, cause):
    with pytest.raises(Unreadable, match=cause):
        read_posts(start + piece * 1_000_001)


# Exports

DUEL = "Ren: join pl 100\nMara: join pl 100\nfight"
PLAN = "Yan: join Chu-ih-yu, tieh tan 3, yin 5\nYan: plan yin honesty 1; save Ear"


@pytest.mark.parametrize(
    ("game", "script", "field", "value"),
    [
        ("ki", DUEL, "order", ["nobody"]),
        ("ki", DUEL + "\nremove Ren", "waiting", ["nobody"]),
        ("lone-wolf", "Ren: join", "box", 0),
        ("lone-wolf", "Ren: join\nRen: roll", "dice", [10**30]),
        ("ki", "", "collision", 0),
        ("lone-wolf", "", "heal_cost", 0),
        ("ichih", "", "willpower_cost", 0),
        ("ichih", PLAN + "\nYan: plan yin honesty 2", "parts", []),
    ],
)
def test_an_export_that_would_break_the_table_later_is_refused(store, game, script, field, value):
    saga = store.create("Saga", game)
    for line in script.splitlines():
        saga.play(line, seed=1)
    holders = []
    document = json.loads(saga.export(), object_hook=lambda part: holders.append(part) or part)
    for part in holders:
        if part.get(field):
            part[field] = value
    with pytest.raises(InvalidError, match="damaged"):
        store.import_campaign(json.dumps(document), "Again")
    assert [summary.name for summary in store.list()] == ["Saga"]
    assert store.import_campaign(saga.export(), "Again").table().state == saga.table().state
