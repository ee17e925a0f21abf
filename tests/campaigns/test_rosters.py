"""Rosters as people keep them."""

import csv
import io
import re
import zipfile
from fractions import Fraction
from unittest.mock import patch

import pytest
from openpyxl import Workbook

from dantian import SPECTATOR, Refusal
from dantian.campaigns import Campaigns
from tests.campaigns import make_samples

CLEAN = "name,pl,team,techniques\nRen,1500,Red,Sun Spear; Rust Palm\nZoë Voss,94.5,,\n"
FIGHTERS = [
    ("Ren", 1500, "Red", ("Sun Spear", "Rust Palm")),
    ("Zoë Voss", Fraction(189, 2), "", ()),
]


@pytest.fixture
def store(sqlite):
    with Campaigns(sqlite) as store:
        yield store


@pytest.fixture
def empty(store):
    return store.create("Empty", "ki")


def fighters(campaign):
    cast = campaign.table().state.cast.values()
    return [(sheet.name, sheet.normal_pl, sheet.team, sheet.techniques) for sheet in cast]


def workbook(*sheets, merge=(), hide=False):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cells in merge:
        sheet.merge_cells(cells)
    sheet.sheet_state = "hidden" if hide else "visible"
    book.save(file)
    return file.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "excel": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows": CLEAN.encode("cp1252"),
    "formatted": (CLEAN.replace("1500", "1.50E+03") + "TOTAL,1594.5,,").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": (
        "sep=;\nOur fighters, by name;;;\n;;;\nNAME;Power Level;Side;Tech\n"
        'Ren;1 500;Red;"Sun Spear; Rust Palm"\n;;;\n\nZoë Voss;94,5;-;\n'
    ).encode(),
    "short names": (
        "#, Char., Pow, Team:, Technique 1, Technique 2\n"
        '1, Ren, "1,500", Red, sun spear, Rust Palm\n2, Zoë  Voss , 94.50\n'
    ).encode(),
    "xlsx": workbook(
        [["Read me"]],
        [
            [None, "Name"],
            [],
            [None, "Fighter", "PL (base)", "Team", "Techniques"],
            [None, "Ren", 1500.0, "Red", "Sun Spear\nRust Palm"],
            [None, "Zoë Voss", 94.50000000000001],
        ],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_fighters(empty, way):
    assert empty.import_roster(SAVED[way]).number == 2
    assert fighters(empty) == FIGHTERS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Title\nname,pl\nRen,5\n\nMara,lots", r"row 5, column B \(pl\): Expected an amount"),
        (b"name,pl\nRen,5\nMara", r"row 3, column B \(pl\): The cell is empty"),
        (b"name,pl\nRen,N/A", r'row 2, column B \(pl\): "N/A" gives no value'),
        (b"pl,name\n5,Ren\n6,", r"row 3, column B \(name\): The cell is empty"),
        (b"name,pl\nRen,5\nREN,6\nOda,7", r"row 3, column A \(name\): Ren is already here"),
        (b"name,pl\nRen,5\nOda,0", r"row 3, column B \(pl\): A PL of 0"),
        (b"name,pl,tech\nRen,5,Moon Spear", r"row 2, column C \(tech\)"),
        (b"name,pl\nRen,1,500", "row 2, column C: the row is longer"),
        (b"name;pl\nRen;1.500", "row 2, column B.*two amounts"),
        (b"name;pl\nRen;1,125", "row 2, column B.*two amounts"),
        (b'name,pl\n"Ren,5\nMara,6', "row 2: a quote is not closed"),
        (b'name,pl,notes\nRen,1500,"tall\nMara,2000,short\nKai,900,x', "row 2: a quote"),
        (b'name,pl,notes\nRen,5,"a\nb"\nOda,5,"tall\nMara,6,"short"\nKai,9', "row 3: a quote"),
        (
            b'name\tpl\tnotes\nRen\t5\t"tall\n' + b"Mara\t6\tshort and broad\n" * 9_000,
            "row 2: a quote",
        ),
        (b'"Our fighters\nname,pl\nRen,5', "row 1: a quote"),
        (b"name,pl,Visible\nRen,5,yes\nBoss,9,no", r"column C \(Visible\) may say who is hidden"),
        (b"name,pl,GM only\nRen,5,\nBoss,9,x", "may say who is hidden"),
        (b"name,pl,Visibility\nRen,5,\nBoss,9,hidden", "may say who is hidden"),
        (b"name,pl,Secret\nBoss,9,secret", "may say who is hidden"),
        (b"name,pl,hidden\nBoss,9,maybe", r"row 2, column C \(hidden\)"),
        (b"name,pl,team\nRen,5,#REF!", r"row 2, column C \(team\): The formula failed"),
        (
            workbook([["name", "pl", "team"], ["Ren", 5, '="R"&"ed"']]),
            r'row 2 of sheet "Sheet1", column C \(team\): The formula has no saved value',
        ),
        (
            workbook([["name", "pl"], ["Ren", 5]], [["name", "pl"], ["Mara", "lots"]]),
            'row 2 of sheet "Sheet2", column B',
        ),
        (b"name,pl,power\nRen,5,6", r"column C \(power\) repeats column B"),
        (b"name,team\nRen,Red", 'no "pl" column'),
        (b"Ren,5", "no header"),
        (b"", "no header"),
        (b"name,pl\n,\n", "no characters"),
        (b"PK\x03\x04 torn", "damaged"),
        (b"\xd0\xcf\x11\xe0", "not CSV, TSV or xlsx"),
        (b"name,pl\n" + b"".join(b"F%dx,5\n" % n for n in range(501)), "row 502.*holds 500"),
        (b"name,pl\n" + b"Ren,5\n" * 10_001, "at most 10,000 rows"),
        (b"x" * 5_000_001, "at most 5 MB"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_roster_says_where_and_adds_nobody(empty, data, message):
    with pytest.raises(Refusal, match=message):
        empty.import_roster(data)
    assert empty.table().version == 1


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused(empty):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51_000_000))
    with pytest.raises(Refusal, match="when unpacked"):
        empty.import_roster(file.getvalue())


def test_a_row_number_past_any_spreadsheets_is_refused(empty):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["name", "pl"], ["Ren", 5]]))) as sound,
        zipfile.ZipFile(file, "w") as damaged,
    ):
        for name in sound.namelist():
            damaged.writestr(name, sound.read(name).replace(b'<row r="2"', b'<row r="2000000"'))
    with pytest.raises(Refusal, match="MB of cells"):
        empty.import_roster(file.getvalue())


def test_unknown_columns_are_named(empty):
    assert '"Notes", "Taem"' in str(empty.import_roster(b"name,Notes,pl,Taem\nRen,tall,5,Red"))


def test_a_column_with_no_heading_is_named(empty):
    assert "left out: column B" in str(empty.import_roster(b"name,,pl\nRen,Red,5"))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Гоку", "cp1251"), ("Zoë", "cp1252"), ("孫悟空", "cp932"), ("Γιώργος", "cp1253")],
)
def test_a_name_in_a_windows_code_page(empty, name, encoding):
    empty.import_roster(f"name;pl\r\n{name};1500\r\n".encode(encoding))
    assert fighters(empty)[0][0] == name


def test_quotes_that_swallow_nothing_are_harmless(empty):
    told = empty.import_roster(b'name,notes,pl\nRen,"Iron" fist,5\nMara,"tall,\nthin" ,6\n')
    assert [name for name, *_ in fighters(empty)] == ["Ren", "Mara"]
    assert "quotes" not in str(told)


def test_two_stray_quotes_that_make_a_valid_cell_are_doubted(empty):
    told = empty.import_roster(b'name,pl,notes\nRen,5,"tall\nMara,6,short\nKai,9,6\'2"')
    assert "row 2 runs over lines that look like rows" in str(told)


@pytest.mark.parametrize("heading", ["Hidden?", "Is hidden", "HIDDEN (y/n)", "Hidden Y/N"])
def test_every_way_of_ticking_hides(empty, heading):
    yes, no = ["yes", "x", "X", "Y", "1", "TRUE", "✔️"], ["", "no", "N", "0", "FALSE", "-"]
    rows = [f"{name},5,{tick},{tick}" for name, tick in zip("ABCDEFGHIJKLM", yes + no, strict=True)]
    empty.import_roster("\n".join([f"Name,PL,{heading},Benched?", *rows]).encode())
    placed = [(sheet.hidden, sheet.benched) for sheet in empty.table().state.cast.values()]
    assert placed == [("everything", True)] * len(yes) + [("nothing", False)] * len(no)


def test_a_column_of_secrets_in_prose_is_only_left_out(empty):
    assert '"Secret"' in str(empty.import_roster(b"name,pl,Secret\nRen,5,fears moths"))


def test_every_sheet_of_characters_is_read_and_the_others_are_named(empty):
    told = empty.import_roster(
        workbook(
            [["Name", "PL"], ["Ren", 5], ["Total", 5]],
            [["Name", "Power"], ["Moon Spear", "30%"]],
            [["Villains"], ["PL", "Name", "Team"], [9, "Boss", "Red"]],
            [["Name", "PL"], ["Old Ren", 1]],
            hide=True,
        )
    )
    assert fighters(empty) == [("Ren", 5, "", ()), ("Boss", 9, "Red", ())]
    assert 'These sheets are left out: "Sheet2", "Sheet4".' in str(told)
    assert 'totals in row 3 of sheet "Sheet1" are left out' in str(told)


def test_a_merged_cell_holds_for_all_that_it_covers(empty):
    rows = [["Fighters"], ["Name", "PL", "Team"], ["Ren", 5, "Red"], ["Mara", 6], [], ["Kai", 7]]
    rows += [["Oda", 8, "Blue"], []]
    empty.import_roster(workbook(rows, merge=["A1:C1", "C3:C5", "A7:A8", "B7:B8"]))
    teams = {name: team for name, _, team, _ in fighters(empty)}
    assert teams == {"Ren": "Red", "Mara": "Red", "Kai": "", "Oda": "Blue"}


def test_a_formula_counts_by_its_saved_value(empty):
    data = workbook([["name", "pl", "team", "notes"], ["Ren", "=2+3", '=""', "=TODAY()"]])
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            xml = re.sub(rb"(2\+3</f>)<v ?/>", rb"\1<v>5</v>", old.read(name))
            new.writestr(name, xml.replace(b'<c r="C2"', b'<c r="C2" t="str"'))
    empty.import_roster(saved.getvalue())
    assert fighters(empty) == [("Ren", 5, "", ())]


def test_a_game_that_cannot_rejoin_gives_its_fields(store):
    campaign = store.create("Fields", "ki")
    campaign.play("Ren: join pl 1500")
    with patch.object(campaign.game, "rejoin", return_value=None):
        (row,) = csv.DictReader(io.StringIO(campaign.roster_csv().decode("utf-8-sig")))
    assert (row["name"], row["stamina"]) == ("Ren", "6000")


def test_a_short_heading_is_not_taken_for_another_figure(store):
    campaign = store.create("Wolves", "lone-wolf")
    assert '"Health"' in str(campaign.import_roster(b"Name,Deg,Health\nNuke,2,80"))
    assert campaign.roster_csv().decode("utf-8-sig").split() == ["name,degree", "Nuke,2"]


def test_a_roster_comes_back_and_holds_no_formula(store, empty):
    empty.play('technique "Cut, ""Thrust""; Run": kind attack, power 9%')
    for name in ("=1+1", "@Sum", "-", "+x", "'=quoted", "a;=b", 'Ren ""Fox"", Jr', "007", "name"):
        empty.play(f'"{name}": join pl 1.1250, team "=Red", tech "Cut, ""Thrust""; Run"')
    empty.play('hide "@Sum"; hide "+x" figures; bench "007"; assign "=1+1" to "-Guest"')
    data = empty.roster_csv()
    for separator in ",;":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    copy = store.create("Copy", "ki")
    copy.play('technique "Cut, ""Thrust""; Run": kind attack, power 9%')
    copy.import_roster(data)
    assert fighters(copy) == fighters(empty)
    assert copy.roster_csv() == data
    assert b"@Sum" not in copy.roster_csv(SPECTATOR)


@pytest.mark.parametrize("game", make_samples.SCRIPT_OF)
def test_every_games_roster_comes_back(store, game):
    first, second = store.create("First", game), store.create("Second", game)
    for line in make_samples.lines_of(game)[0]:
        if ": join" in line:
            first.play(line)
    data = first.roster_csv()
    assert "left out" not in str(second.import_roster(data))
    assert second.roster_csv() == data
    assert len(second.table().state.cast) == len(first.table().state.cast) > 0
