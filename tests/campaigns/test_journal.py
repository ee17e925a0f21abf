"""Descriptions, portraits and notes."""

import io
import json
from base64 import b64encode

import pytest
from PIL import Image

from dantian import GM, SPECTATOR, NotPermitted, Refusal, Seat
from dantian.campaigns import InvalidError, Stale
from dantian.campaigns import journal as journal_module
from dantian.files.portraits import portrait_of
from dantian.pages.faces import emblem, face, post_at
from dantian.pages.reading import one_file

ANA, BO = Seat("player", "Ana"), Seat("player", "Bo")
RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, kind="PNG", **how):
    file = io.BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


PICTURE = saved(Image.new("RGB", (30, 50), RED))


def colour(portrait, at=(128, 128)):
    """To the nearest of a few levels, since a portrait is compressed."""
    pixel = Image.open(io.BytesIO(portrait)).convert("RGB").getpixel(at)
    return tuple((0, 128, 255)[round(level / 128)] for level in pixel)


@pytest.fixture
def saga(campaign):
    campaign.play("Ninja: join pl 777; hide")
    campaign.play("assign Ren to Ana; assign Mara to Bo")
    return campaign


def texts(campaign, seat):
    return {note.text for note in campaign.journal(seat).notes()}


def test_who_reads_which_note(saga):
    gm, ana = saga.journal(), saga.journal(ANA)
    for audience in ("public", "private", "gm"):
        for about in (None, "Ren", "Ninja"):
            gm.write(f"{about}-{audience}", f"{about} {audience}", audience, character=about)
    ana.write("diary", "diary", "private")
    public = {"None public", "Ren public"}
    assert texts(saga, SPECTATOR) == texts(saga, BO) == public
    assert texts(saga, ANA) == public | {"Ren private", "diary"}
    assert len(texts(saga, GM)) == 10
    saga.play("reveal Ninja; assign Ren to Bo")
    assert texts(saga, ANA) == public | {"Ninja public", "diary"}
    assert texts(saga, BO) == public | {"Ninja public", "Ren private"}


def test_who_writes_what(saga):
    saga.journal().write("law", "No flying.", "public", character="Ren")
    saga.journal(ANA).write("mine", "Mine.", "public")
    for seat, attempt in [
        (ANA, lambda j: j.write("a", "text", "gm")),
        (ANA, lambda j: j.write("a", "text", "public", character="Mara")),
        (ANA, lambda j: j.write("law", "Flying!", "public", revision=1)),
        (BO, lambda j: j.erase("mine")),
        (BO, lambda j: j.describe("Ren", "Short.")),
        (BO, lambda j: j.set_portrait("Ren", PICTURE)),
        (SPECTATOR, lambda j: j.write("a", "text", "public")),
    ]:
        with pytest.raises(NotPermitted):
            attempt(saga.journal(seat))
    assert saga.journal().write("mine", "Mended.", "public", revision=1).seat == ANA
    saga.journal(ANA).erase("mine")
    assert texts(saga, GM) == {"No flying."}


def test_a_private_note_stays_with_its_seat(campaign):
    invitation, _ = campaign.invite("player", "Kit")
    campaign.journal(invitation.seat).write("diary", "Mine.", "private")
    renamed = campaign.rename_seat(invitation.id, "Kitty")
    assert (texts(campaign, renamed), texts(campaign, invitation.seat)) == ({"Mine."}, set())
    campaign.revoke(invitation.id)
    newcomer, _ = campaign.invite("player", "Kitty", newcomer=True)
    assert texts(campaign, newcomer.seat) == set()


def test_a_note_is_neither_doubled_nor_overwritten(saga):
    journal = saga.journal()
    for _ in range(2):
        journal.write("plot", "One.", "gm")
    for _ in range(2):
        journal.write("plot", "Two.", "gm", revision=1)
    with pytest.raises(Stale):
        journal.write("plot", "From an older page.", "gm", revision=1)
    assert [(note.text, note.revision) for note in journal.notes()] == [("Two.", 2)]


def test_the_limits(saga, monkeypatch):
    journal = saga.journal(ANA)
    journal.describe("Ren", "é" * 20_000)
    with pytest.raises(InvalidError, match="20,000"):
        journal.describe("Ren", "é" * 20_001)
    monkeypatch.setattr(journal_module, "MOST_NOTES", 1)
    saga.journal().write("secret", "The GM's own.", "gm")
    journal.write("first", "One.", "private")
    with pytest.raises(Refusal, match="at most 1 notes"):
        journal.write("second", "Two.", "private")


def test_what_is_hidden_changes_nothing_that_others_get(saga):
    def seen():
        journal = saga.journal(ANA)
        with pytest.raises(Refusal) as unknown:
            journal.description("Ninja")
        return saga.export(ANA), face(journal, "Ninja"), str(unknown.value)

    before, gm = seen(), saga.journal()
    gm.describe("Ninja", "All in black.")
    gm.set_portrait("Ninja", PICTURE)
    gm.write("n", "Waits on the roof.", "public", character="Ninja")
    gm.write("m", "Mara is his sister.", "private", character="Mara")
    assert seen() == before
    saga.play("reveal Ninja")
    told = json.loads(saga.export(ANA))["journal"]
    assert (told["descriptions"], list(told["portraits"])) == (
        {"Ninja": "All in black."},
        ["Ninja"],
    )
    assert [note["text"] for note in told["notes"]] == ["Waits on the roof."]


def test_the_posts_of_one_who_has_left_keep_their_name_and_face(saga):
    for name in ("Mara", "Ninja"):
        saga.journal().set_portrait(name, PICTURE)
    saga.play("Ghost: join pl 5; hide")
    saga.journal().set_portrait("Ghost", PICTURE)
    mara, ninja, ghost = (saga.play(f"{n}: say Bye.").number for n in ("Mara", "Ninja", "Ghost"))
    saga.play("undo")
    saga.play("remove Mara, Ninja")
    table, journal = saga.table(), saga.journal(ANA)
    assert post_at(table, ANA, mara).ruling.prose.startswith("Mara")
    kinds = [face(journal, "x", post_at(table, ANA, line))[1] for line in (mara, ninja, ghost)]
    assert kinds == ["image/webp", "image/svg+xml", "image/svg+xml"]
    assert one_file(saga, ANA).count("data:image/webp") == 1


def test_all_of_it_travels_in_an_export(store, saga):
    ana = saga.journal(ANA)
    ana.describe("Ren", "Tall, and *very* 龍.")
    ana.set_portrait("Ren", PICTURE)
    ana.write("debt", "Owes Mara.", "private", title="Debts", character="Ren")
    export = saga.export()
    copy = store.import_campaign(json.dumps(json.loads(export), sort_keys=True), "Copy")
    assert copy.journal(ANA).to_json(portraits=True) == ana.to_json(portraits=True)
    assert colour(copy.journal(BO).portrait("Ren")) == RED
    assert texts(copy, BO) == set()

    for place, value in [
        ("journal/portrait/2.0", b64encode(b"<svg onload=alert(1)>").decode()),
        ("journal/portrait/2.0", b64encode(saved(Image.new("RGB", (900, 900)), "WEBP")).decode()),
        ("journal/portrait/2.0", 5),
        ("journal/description/2.0", ["Tall."]),
        ("journal/note/debt", {"text": "Owes Mara."}),
    ]:
        damaged = json.loads(export)
        assert place in damaged["notes"]
        damaged["notes"][place] = value
        with pytest.raises(InvalidError, match="damaged at journal/"):
            store.import_campaign(json.dumps(damaged), "Damaged")


@pytest.mark.parametrize(
    ("mode", "fill", "kind", "expected"),
    [
        ("RGB", RED, "JPEG", RED),
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("RGBA", (*RED, 255), "WEBP", RED),
        ("RGB", RED, "GIF", RED),
        ("I;16", 2**15, "PNG", (128, 128, 128)),
        ("1", 1, "BMP", (255, 255, 255)),
    ],
)
def test_any_usual_picture_becomes_a_small_square(mode, fill, kind, expected):
    portrait = portrait_of(saved(Image.new(mode, (900, 300), fill), kind))
    assert (Image.open(io.BytesIO(portrait)).size, colour(portrait)) == ((256, 256), expected)


def test_a_phones_photo_stands_upright_and_loses_its_tags():
    photo, tags = Image.new("RGB", (600, 600), BLUE), Image.Exif()
    photo.paste(RED, (0, 0, 300, 600))
    tags.update({274: 6, 270: "Taken at home"})  # 6: the left edge is the top
    portrait = portrait_of(saved(photo, "JPEG", exif=tags) + b"<script>")
    assert (colour(portrait, (200, 20)), colour(portrait, (50, 230))) == (RED, BLUE)
    assert [tag for tag in (b"home", b"<script>") if tag in portrait] == []


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
        (lambda: saved(Image.effect_noise((99, 99), 50))[:2000], "damaged"),
        (lambda: saved(Image.new("1", (5000, 4000))), "17 megapixels"),
        (lambda: saved(Image.new("1", (14_000, 14_000))), "megapixels"),
        (lambda: PICTURE + bytes(20_000_000), "20 MB"),
    ],
)
def test_a_bad_or_huge_picture_is_refused(make, message):
    with pytest.raises(Refusal, match=message):
        portrait_of(make())


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Ren", "R"),
        ("old bo", "OB"),
        ("Mook #12", "M12"),
        ("O'Hara", "O"),
        ("<龍>", "龍"),
        ("&", "?"),
    ],
)
def test_an_emblem_bears_the_initials(name, letters):
    assert f">{letters}</text>" in emblem(name)
