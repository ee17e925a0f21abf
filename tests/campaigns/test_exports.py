"""Export, import and backup."""

import json
import random
import shutil

import pytest

from dantian import Seat
from dantian.campaigns import (
    Campaigns,
    InvalidError,
    NameTakenError,
    NewerReleaseError,
    StoreError,
)
from dantian.files.exports import VERSION
from tests.campaigns import make_samples

PACK = '[rules]\nbudget = "40%"\n[[technique]]\nname = "Moth Fist"\nkind = "attack"\npower = "9%"'


@pytest.fixture
def rich(campaign):
    campaign.load_pack(PACK)
    campaign.invite("player", "Guest", ["Ren"])
    campaign.play(
        '"Zoë ""龍"" O\'Hara": join pl 94.5', narration="Line one.\n“Two” 🐉", request="r"
    )
    campaign.play("set Ren: stamina 1")
    campaign.play("fight")
    campaign.play("veto line 7")
    campaign.play("undo")
    campaign.notes.put("post:1", {"hash": "é", "lines": [6]})
    return campaign


def test_an_export_comes_back_the_same(store, rich, tmp_path):
    export = rich.export()
    with Campaigns(tmp_path / "elsewhere.db") as elsewhere:
        assert elsewhere.import_campaign(export).export() == export
    with pytest.raises(NameTakenError):
        store.import_campaign(export)
    resaved = "\ufeff" + json.dumps(json.loads(export), indent=2).replace("\n", "\r\n")
    copy = store.import_campaign(resaved, "Copy")
    assert copy.export() == export.replace('"Saga"', '"Copy"')
    assert (copy.table().state, copy.table().log()) == (rich.table().state, rich.table().log())
    copy.play("expect Ren: budget 600")
    assert "Moth Fist" in str(copy.play("library"))
    assert copy.play("show", request="r").number == 6

    assert [(i.seat, i.usable) for i in copy.invitations()] == [(Seat("player", "Guest"), False)]
    invitation, _ = copy.invite("player", "Guest")
    assert copy.invitations() == [invitation]


def test_an_export_is_ascii(rich):
    for seat in (Seat("gm"), Seat("spectator")):
        assert rich.export(seat).isascii()
        assert "“Two” 🐉" in json.dumps(json.loads(rich.export(seat)), ensure_ascii=False)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_an_old_export_that_powershell_garbled_is_mended_or_refused(store, rich):
    rich.play("Ren: lower to 10%")
    export = rich.export()
    old = json.dumps(json.loads(export), ensure_ascii=False).encode()
    for page in ("utf-8", "cp437", "cp850", "cp852", "cp866"):
        copy = store.import_campaign(old.decode(page), page)
        assert copy.export() == export.replace('"Saga"', f'"{page}"')
    for page in ("cp932", "gbk", "cp949", "big5", "ascii"):
        with pytest.raises(InvalidError, match="lost some letters"):
            store.import_campaign(old.decode(page, "replace").replace("\ufffd", "?"), page)


def test_a_note_that_looks_like_a_line_stays_a_note(store, rich):
    note = {"written": "today", "entry": {"written": 1, "entry": [2]}}
    rich.notes.put("odd", note)
    assert store.import_campaign(rich.export(), "Copy").notes.get("odd") == note


def test_a_bad_export_imports_nothing(store, rich, sql):
    export, before = rich.export(), sql("SELECT count(*) FROM entries")
    for text in ("", "[]", "game ki", '{"format": 1}', export[:-40], "[" * 100_000, "\ud800"):
        with pytest.raises(InvalidError):
            store.import_campaign(text, "Copy")
    for old, new, error in [
        (f'"version": {VERSION}', f'"version": {VERSION + 1}', NewerReleaseError),
        (f'"version": {VERSION}', '"version": "one"', InvalidError),
        ('"type":"changed"', '"type":"hatched"', NewerReleaseError),
        ('"game": "ki"', '"game": "chess"', InvalidError),
        ('"number":10', '"number":11', InvalidError),
        ('"previous":6', '"previous":0', InvalidError),
        ('"character":"2.0"', '"character":"9.9"', InvalidError),
        ('"text":"fight"', '"text":"fight","request":"r"', InvalidError),
        ('"role": "player"', '"role": "king"', InvalidError),
        ('"post:1"', '"\\u0000"', InvalidError),
        ('"lines": [6]', '"lines": [1e999]', InvalidError),
        ('"written":"2', '"written":"\\"', InvalidError),
    ]:
        assert old in export
        with pytest.raises(error):
            store.import_campaign(export.replace(old, new), "Copy")
    assert (len(store.list()), sql("SELECT count(*) FROM entries")) == (1, before)


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_an_edited_export_is_refused_or_can_be_played(store, rich):
    def places(node):
        if isinstance(node, dict | list):
            for key in node if isinstance(node, dict) else range(len(node)):
                yield node, key
                yield from places(node[key])

    chance, data, refused = random.Random(1), json.loads(rich.export()), 0
    for node, key in chance.sample(list(places(data["log"][1:])), 120):
        kept, node[key] = node[key], chance.choice([None, 0, -1, 10**40, "", "x", [], {}, 1.5])
        try:
            copy = store.import_campaign(json.dumps(data), "Copy")
        except (InvalidError, NewerReleaseError):
            refused += 1
        else:
            assert copy.export(Seat("spectator"))
            assert copy.play("undo").number == 11
            store.delete(copy)
        node[key] = kept
    assert 60 < refused < 120


def test_a_backup_is_a_whole_store(store, rich, tmp_path):
    _, token = rich.invite("spectator")
    store.notes.put("owner", "hash")
    export, folder = rich.export(), tmp_path / "backups"
    folder.mkdir()
    path = store.backup(folder / "copy.db")
    rich.play("undo")
    for place in (path, folder / "missing" / "copy.db"):
        with pytest.raises(StoreError):
            store.backup(place)
    assert list(folder.iterdir()) == [path]
    with Campaigns(path) as restored:
        assert restored.by_id(restored.seat_for(token).campaign).export() == export
        assert restored.notes.get("owner") == "hash"
        assert restored.open("Saga").play("undo").number == 11


@pytest.mark.parametrize("game", make_samples.SCRIPT_OF)
@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_files_of_every_format_still_open(version, game, tmp_path):
    """The values come from the scripts: each sample stops at a run of `expect` lines."""
    folder = make_samples.SAMPLES / str(version)
    export = (folder / f"{game}.json").read_text(encoding="utf-8")
    with Campaigns(shutil.copy(folder / "store.db", tmp_path)) as store:
        assert json.loads(store.open(game).export()) == json.loads(export) | {"version": VERSION}
        for campaign in (store.open(game), store.import_campaign(export, "Copy")):
            for line in make_samples.lines_of(game)[1]:
                campaign.play(line)
            table = campaign.table()
            assert len(table.log()) == table.version == len(json.loads(export)["log"])
            assert campaign.play("undo").undoes
