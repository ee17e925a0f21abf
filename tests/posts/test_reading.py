import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dantian import Unreadable
from dantian.posts.audit import audit
from dantian.posts.read import formats
from dantian.posts.read.formats import read_posts
from tests.posts.threads import (
    DECOY,
    DUEL,
    MORE,
    OPENING,
    SIGNED,
    THREADS,
    discord_csv,
    discord_json,
    duel,
    faults,
    irc,
    phpbb,
    unsigned,
)
from tests.support import ROOT

WRONG = [*DUEL, ("player1", "Ouch, Zoë. [[ Ren: take; pass ]] [[ expect Ren: durability 2,700 ]]")]


def test_the_example_passes():
    report = audit((ROOT / "examples" / "thread-example.txt").read_bytes())
    assert (report.passed, report.posts, report.checked) == (True, 4, 9)


@pytest.mark.parametrize("save", SIGNED)
def test_every_format_gives_the_posts_with_their_authors(save):
    data = save(WRONG).encode()
    assert [post.author for post in read_posts(data)] == [author for author, _ in WRONG]
    (fault,) = audit(data).faults
    assert (fault.post, fault.author, fault.claimed, fault.true) == (7, "player1", "2,700", "2,600")


@pytest.mark.parametrize("software", MORE)
def test_other_forums_and_chats(software):
    report = audit(MORE[software](WRONG).encode())
    assert "gm1 is the GM, player1 plays Ren, player2 plays Mara" in str(report)
    assert [(f.author, f.claimed, f.true) for f in report.faults] == [("player1", "2,700", "2,600")]
    assert not report.unvouched


@pytest.mark.parametrize(
    "path",
    sorted(set(THREADS.glob("*-honest.*")) - set(THREADS.glob("discourse-*"))),
    ids=lambda path: path.stem,
)
def test_saved_threads_and_their_twins_with_a_slip(path):
    honest = audit(path.read_bytes())
    assert honest.verdict.startswith("Passed: 9 claims")
    assert "keeper is the GM, heron plays Ren, otter plays Mara" in str(honest)
    slipped = audit(path.with_name(path.name.replace("honest", "slipped")).read_bytes())
    assert [fault.author for fault in slipped.faults] == ["otter"]


@pytest.mark.parametrize("kind", ["honest", "slipped"])
def test_a_page_with_empty_shells_says_which_posts_it_lacks(kind):
    report = audit((THREADS / f"discourse-cloaked-{kind}.html").read_bytes())
    (fault,) = report.faults
    assert (report.passed, fault.kind, fault.author) == (False, "missing", "")
    assert fault.message.startswith("Posts 6 to 7 are empty in this file.")
    assert "/print" in fault.message


@pytest.mark.parametrize(
    "start",
    [
        [],
        [("gm1", "[[ game ki ]]")],
        [("player3", "[[ Kai: join pl 900 ]] [[ skip ]]")],
        [("gm1", "[[ expect Ren: stamina 6,000 ]]")],
        [("player2", "Mara takes [[ 100 @ 750 ]].")],
    ],
    ids=["bare", "with its game", "with a latecomer", "with totals", "with notation"],
)
def test_a_paste_from_mid_fight_asks_for_the_opening_posts(start):
    report = audit(phpbb([*start, *DUEL[4:]]))
    assert faults(report) == [(0, "missing")]
    assert "no post brings in Ren. Add the opening posts" in str(report)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"]
)
def test_encodings_and_line_endings_make_no_difference(encoding, ending):
    for save in {unsigned, *SIGNED} - {SIGNED[4]}:
        clean = save(WRONG).replace("Mara", "Mára")
        assert read_posts(clean.replace("\n", ending).encode(encoding)) == read_posts(clean)


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = phpbb(DUEL).replace("Ren", "Рен").replace("utf-8", "windows-1251")
    assert audit(page.encode("cp1251")).standing[1].title == "Рен"


@pytest.mark.parametrize(
    "quotation",
    [
        f"> {DECOY}",
        f"  >> {DECOY}",
        f"&gt; {DECOY}",
        f"[QUOTE=Ren]one\n\ntwo {DECOY}\n[/quote]",
        f"[quote author=Ren date=1][quote]a[/quote]{DECOY}[/quote]",
        f"<blockquote>{DECOY}</blockquote>",
        "[quote]This one is never closed, so it is only text.",
    ],
)
def test_quotations_are_skipped(quotation):
    report = duel(f"{quotation}\n[[ Ren: blast Mara 450 ]]")
    assert (report.passed, report.checked, report.posts) == (True, 4, 2)


@pytest.mark.parametrize(
    "post",
    [
        "[b][[Ren: blast Mara 450]][/b]",
        "[[ [color=#f00]Ren[/color]: blast Mara [b]450[/b] ]]",
        "`[[ **Ren**: blast Mara 450 ]]`",
        r"\[\[ Ren: blast Mara 450 \]\]",
        "［［ Ren： blast Mara ４５０ ］］",
        "[[&nbsp;Ren: blast Mara 450 ]]",
        "[[ Ren: move;\nblast Mara\n450 ]]",
        "[[\nRen: blast Mara 450\n\nexpect Ren: pl 1500\n]]",
        "[[[ Ren: blast Mara 450 ]]]",
    ],
)
def test_a_line_is_found_however_it_is_dressed(post):
    assert duel(post, "[[ expect Ren: stamina 5550 ]]").passed


def test_a_page_with_no_marked_posts_is_read_as_text():
    page = f"<html><body><p>{OPENING}<p>[[ expect Ren: pl 1 ]]<blockquote>{DECOY}</blockquote>"
    assert [kind for _, kind in faults(audit(page))] == ["wrong total"]


def test_a_fault_in_a_text_file_has_its_row():
    (fault,) = duel("[quote]a\n\nb[/quote]\nProse.\n[[ expect Ren: pl 1 ]]").faults
    assert (fault.post, fault.row) == (2, 7)


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// the duel\n{}"])
def test_pasted_json_may_be_wrapped(wrapping):
    assert read_posts(wrapping.format(discord_json(DUEL))) == read_posts(discord_json(DUEL))


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: f"sep=,\r\nThe duel\r\n\r\n{text}\r\n,,,\r\n",
        lambda text: text.replace("AuthorID,Author,Date,Content", 'No, AUTHOR ,Date,"content"'),
        lambda text: f"```csv\n{text}```",
    ],
    ids=["under a title", "with other headings", "in a fence"],
)
def test_a_csv_export_as_a_spreadsheet_saves_it(resaved):
    assert read_posts(resaved(discord_csv(DUEL))) == read_posts(discord_csv(DUEL))


def test_a_log_with_no_break_spaces_and_a_terminals_colours():
    dressed = irc(DUEL).replace("<", "\x1b[1;32m<").replace("> ", ">\x1b[0m\u00a0")
    assert read_posts(dressed) == read_posts(irc(DUEL))


def test_a_bots_embeds_are_read():
    embed = {"description": OPENING, "fields": [{"value": "[[ expect Ren: pl 1 ]]"}]}
    export = {"messages": [None, {"content": None, "author": {"name": "bot"}, "embeds": [embed]}]}
    assert faults(audit(json.dumps(export))) == [(2, "wrong total")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"messages": [{"content": "[[ game', "cut short"),
        (b'{"a":' * 100_000, "damaged"),
        (b'{"name": "a campaign"}', "no list of messages"),
        (b"%PDF-1.7", "document"),
        (b"[[" * (formats.MOST_BRACKETS + 1), "200,000"),
        (b"<div></p>" * 1001, "1,000 tags inside"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_a_thread_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        audit(data)


PIECES = [
    *("[[", "]]", "[", "]", "\n", "\n\n", " ", "[quote]", "[/quote]", ">", ":", ";", '"', "#", "0"),
    *("<div class=post>", "</div>", "<![x", "<!--", "&#", "<a> ", "\0", "\ud800", "@", "1.500"),
    *(
        "Ren",
        "Mara",
        "blast",
        "expect",
        "stamina",
        "undo",
        "veto",
        "dice 3",
        "lines back 2",
        "Kai",
        "secret line",
        "join",
    ),
    *("[[ Ren: blast Mara 900 ]]", "[[ undo ]]", "[[ remove Ren ]]", "[[ game ichih ]]"),
]


@given(st.booleans(), st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gets_a_report(opened, pieces):
    report = audit(OPENING * opened + "".join(pieces))
    assert str(report).encode().endswith(report.verdict.encode())


@pytest.mark.parametrize("name", ["dce-forward-honest.txt", "irc-hexchat-honest.log"])
@pytest.mark.parametrize("padded", ["{}  \t", "  {}"])
def test_spaces_round_each_row_accuse_nobody(name, padded):
    rows = (THREADS / name).read_text(encoding="utf-8").splitlines()
    report = audit("\n".join(map(padded.format, rows)))
    assert (report.passed, report.checked, report.posts) == (True, 9, 8)
