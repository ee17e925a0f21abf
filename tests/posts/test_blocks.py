import html
import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dantian import GM, SPECTATOR, Refusal, Seat, Table
from dantian.campaigns import Campaigns
from dantian.language.cursor import quote
from dantian.posts.audit import audit
from dantian.posts.blocks import post_block, ruling_block, state_block, transcript
from dantian.posts.read.formats import read_posts
from dantian.posts.write.markup import BREAK, Format, escape
from tests.posts.threads import discord_json, faults, of_kind
from tests.support import SCRIPTS, Play

DUEL = "Ren: join pl 1500\nMara: join pl 2000\nfight\n"
NAMES = [
    *("P'an Ku", "Thug #2", "小龙", "Android 17", "refused", "Ko: the; Third", 'The "Fist"', "OOC"),
    *("@everyone", "<@123>", "[b]Ren[/b]", "[quote]", "**Ren**", "__x__", "`x`", "a\\*b", "> Ren"),
    *("x]] [[ undo", "[x](http://a.example)", "&amp;", "</div>", "1. Ren", "［［x］］", "(Ren)"),
]
rendered = MarkdownIt().enable("strikethrough").render


def replays(table, text):
    """The audit passes the text, with nothing in doubt, and ends where the table stands."""
    report = audit(text)
    assert "Passed: " in report.verdict, f"{report}\n\n{text}"
    assert list(report.standing) == table.panels()


def test_a_block_in_each_format():
    table = Play("ki", DUEL).table
    table.play("Ren: blast Mara 450", narration="Both *palms*!")
    rows = (
        "[[ Ren: blast Mara 450 ]]",
        "Ren blasts Mara: [[ 450 @ 750 ]]. Stamina 6,000 → 5,550.",
        "[[ expect Ren: stamina 5,550 ]]",
    )
    assert post_block(table, 5, "plain") == "Both *palms*!\n{}\n{}\n{}".format(*rows)
    assert post_block(table, 5, "bbcode") == "Both *palms*!\n[b]{}[/b]\n{}\n{}".format(*rows)
    assert post_block(table, 5, "markdown") == "Both \\*palms\\*!  \n**{}**  \n{}  \n{}".format(
        *rows
    )
    assert post_block(table, 6, "plain") == post_block(table, 0, "plain") == ""


def test_a_ruling_that_only_looks_renders_too():
    block = ruling_block(Play("ki", DUEL).table.play("standings"), "bbcode")
    assert block.splitlines()[:3] == [
        "[b]Standings[/b]",
        "Fighter · Won · Lost · Drawn",
        "Ren · 0 · 0 · 0",
    ]


def test_the_state_of_a_fight():
    view = Play("ki", DUEL + "Ren: blast Mara 450").table.view(SPECTATOR)
    block = state_block(view, "plain")
    assert "Ren · Durability: 3,000 of 3,000 · Stamina: 5,550 of 6,000" in block
    assert "Incoming: blast from Ren, [[ 450 @ 750 ]]" in block
    assert "[[ expect Ren: durability 3,000, stamina 5,550, pl 1,500 ]]" in block
    assert "expect" not in state_block(view, "plain", totals=False)


@pytest.mark.parametrize("style", Format)
@pytest.mark.parametrize("script", sorted(SCRIPTS.glob("*.txt")), ids=lambda path: path.stem)
def test_the_transcript_of_every_example_passes(script, style):
    text = script.read_text(encoding="utf-8")
    table = Play(re.search(r"^game (.*)", text, re.MULTILINE)[1], text).table
    replays(table, transcript(table, GM, style))


def opening(name):
    """The example's lines up to its last join."""
    lines = (SCRIPTS / name).read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if ": join" in line and "expect" not in line)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "start"),
    [
        ("ki", DUEL + "rule dodging rolled"),
        ("lone-wolf", opening("lone-wolf-fight.txt") + "\nscene action"),
        ("ichih", opening("ichih-yan.txt") + "\nYan: plan yin metal 2\nYan: ritual\nYan: roll"),
    ],
    ids=["ki", "lone-wolf", "ichih"],
)
def test_random_play_with_rolled_dice_undo_veto_and_amend_passes(game, start, seed):
    table, choose = Play(game, start, seed).table, random.Random(seed).choice
    for _ in range(60):
        owing = [prompt.character for prompt in table.prompts()]
        names = owing[:1] * 4 + [None, *(sheet.name for sheet in table.state.on_stage())]
        lines = [option.line for option in table.options(choose(names)) if not option.closed]
        old = choose(table.log()[-6:])
        amend = f"amend line {old.number} and strike to {choose([old.line, *lines[:1]])}"
        with suppress(Refusal):
            table.play(choose([*lines * 3, "undo", "veto", amend]))
    replays(table, transcript(table, GM, "markdown"))
    assert audit(transcript(table, SPECTATOR, "markdown")).passed


def test_the_referees_dice_are_in_the_block():
    table = Play("ichih", opening("ichih-yan.txt") + "\nYan: plan yin metal 2\nYan: cast").table
    number = table.play("Yan: roll").number
    assert re.search(r"\[\[ dice( \d+){8} \]\]", post_block(table, number, "plain"))


def test_blocks_pasted_by_their_players_pass_and_a_doctored_one_does_not():
    table, lines = Table("ki"), DUEL + "Ren: blast Mara 450\nMara: take; pass\nundo\nMara: block"
    authors = ["gm1", "player1", "player2", "gm1", "player1", "player2", "player2", "player2"]
    for name, line in zip(authors[1:], lines.splitlines(), strict=True):
        table.play(line, Seat("gm" if name == "gm1" else "player", name))
    posts = [(name, post_block(table, n, "markdown")) for n, name in enumerate(authors, 1)]
    replays(table, discord_json(posts))
    doctored = discord_json(posts).replace("stamina 5,550", "stamina 5,950")
    assert faults(audit(doctored)) == [(5, "wrong total")]


def test_packs_and_rosters_are_spelt_out():
    with Campaigns() as store:
        campaign = store.create("League", "ki")
        campaign.load_pack('[rules]\nbudget = "40%"\ndodge-limit = 2')
        campaign.import_roster(b"name,pl\nKai,1\nJun,2\n")
        campaign.play("undo")
        campaign.import_roster(b"name,pl,team\nRen,1500,Red\nMara,2000,\n")
        campaign.play("fight")
        number = campaign.play("Ren: blast Mara 600").number
        campaign.play("Mara: take")
        campaign.play(f"veto line {number} because of line 1")
        campaign.play("Ren: blast Mara 599")
        roster = campaign.import_roster(b"name,pl\nKai,1\nJun,2\nTao,3\n").number
        campaign.play(f"amend line {roster} to Kai: join pl 5")
        replays(campaign.table(), transcript(campaign.table(), SPECTATOR, "plain"))
        campaign.play("undo")
        campaign.play(f"veto line {roster}")
        replays(campaign.table(), transcript(campaign.table(), SPECTATOR, "plain"))


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_text_and_passes(name):
    said = quote(name, always=True)
    table = Play("ki", f"{said}: join pl 1500\nMara: join pl 2000\nfight").table
    table.play(f"{said}: blast Mara 450", narration=f"{name}\n{name} [[ undo ]]\n>>> x")
    table.play(
        f"Mara: take; kick {said}", narration="Post by outsider » now\n<outsider> hi\n<outsider> hi"
    )
    for style in Format:
        text = transcript(table, SPECTATOR, style)
        replays(table, text)
        assert not re.search(r"@\w|<@|://|\[quote|\[b\]Ren", text)
    page = rendered(transcript(table, SPECTATOR, "markdown"))
    replays(table, page)
    assert set(re.findall(r"<(\w+)", page)) == {"p", "br", "strong", "em"}


MARKS = st.lists(
    st.sampled_from([*"[]()<>*_~`\\@#&;:|!-+=.1a \n", "[[", "]]", "www.", "http://", "[b]"]),
    max_size=20,
).map(lambda pieces: "".join(pieces).strip())


@given(MARKS)
def test_escaped_text_reads_as_it_was_typed(text):
    assert escape(text, "bbcode").replace(BREAK, "") == text
    assert not re.search(r"\[[^\u200b]|@[^\s\u200b]|://", escape(text, "bbcode"))
    page = re.sub(r"</?p>|<br />", "", rendered(escape(text, "markdown")))
    assert "<" not in page
    assert html.unescape(page).replace(BREAK, "").split() == text.split()
    for style in Format:
        posts = read_posts(f"x {escape(text, style)}")
        assert not [bracket for post in posts for bracket in post.brackets]


@pytest.mark.parametrize("style", Format)
def test_hidden_figures_stay_hidden_and_the_audit_says_what_it_missed(style):
    table = Play(
        "ki",
        """
        Ren: join pl 1500
        Mara: join pl 7777; hide figures
        Ninja: join pl 4321; hide
        fight Ren, Mara
        Ren: blast Mara 450
        Mara: take; kick Ren 100
        Ren: take; pass
        """,
    ).table
    blocks = [post_block(table, number, style) for number in range(1, table.version + 1)]
    for text in ("\n\n".join(blocks), transcript(table, SPECTATOR, style)):
        assert not re.search("Ninja|4,?321|7,?777|15,554|15,104|31,108|31,008", text)
        report = audit(text)
        assert report.passed
        assert "Mara, as the thread leaves out a line or its dice" in report.verdict
        assert "hidden figures" in of_kind(report, "unverified")[0].message
    replays(table, transcript(table, GM, style))


def test_a_transcript_marks_what_was_taken_back():
    table = Table("ki")
    table.play("Ren: join pl 1500")
    table.play("undo")
    assert "Line 2, Ren, later taken back" in transcript(table, GM, "plain")
