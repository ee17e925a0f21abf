import json

import pytest

from tests.posts.threads import DUEL, irc, phpbb
from tests.support import ROOT, SCRIPTS, dantian

SECRETIVE = "game ki\nRen: join pl 1500\nMara: join pl 7777; hide figures\nshow\nshow Mara\n"


def test_the_example_passes():
    done = dantian("check", ROOT / "examples" / "thread-example.txt")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (
        0,
        "Cannot vouch for who posted each line, as the thread names no authors. "
        "Passed: 9 claims checked in 4 posts.",
    )


def test_a_fault_is_told_with_its_post_and_figures():
    done = dantian("check", "-", stdin=phpbb(DUEL).replace("5,550", "5,650").encode("utf-16"))
    assert done.returncode == 1
    assert "Post 5 by player1: [[ expect Ren: stamina 5,650 ]]" in done.stdout
    assert "Wrong total: Ren's stamina is 5,550, not 5,650." in done.stdout


def test_a_bare_log_asks_for_levels_and_is_checked_by_them():
    log = irc([("goro", "[[ 301 @ 500 ]]")])
    done = dantian("check", "-", stdin=log)
    assert (done.returncode, "--pl" in done.stdout) == (1, True)
    report = json.loads(dantian("check", "-", "--pl", "goro=1k", "--json", stdin=log).stdout)
    assert (report["passed"], report["findings"][0]["true"]) == (False, "300")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["no-such-file"], "Cannot open"), (["-", "--pl", "goro"], "both sides of an =")],
)
def test_a_wrong_call(arguments, cause):
    done = dantian("check", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_a_thread_becomes_a_campaign_and_then_a_transcript():
    done = dantian("check", "-", "--campaign", "Duel", stdin=irc(DUEL))
    assert (done.returncode, '"Duel" took 6 new posts.' in done.stdout) == (0, True)
    text = dantian("transcript", "Duel", "--format", "bbcode").stdout
    assert "Both palms.\n[b][[ Ren: move; blast Mara 450 ]][/b]" in text


def test_the_blocks_of_a_script_pass():
    blocks = dantian("run", SCRIPTS / "ki-duel.txt", "--post", "markdown").stdout
    assert blocks.startswith("**[[ game ki ]]**")
    assert "Passed: " in dantian("check", "-", stdin=blocks).stdout.splitlines()[-1]


def test_blocks_hold_no_secret_that_the_gm_looks_at():
    blocks = dantian("run", "-", "--post", "plain", stdin=SECRETIVE).stdout
    assert "Mara (figures hidden)" in blocks
    assert not any(figure in blocks for figure in ("7777", "7,777", "15,554", "31,108"))
