"""Whatever Dantian writes, Dantian passes; and no figure of it can be changed unseen."""

import random
import re

import pytest

from dantian import GM, SPECTATOR, Table
from dantian.posts.audit import audit
from dantian.posts.blocks import post_block, state_block, transcript
from tests.posts.play import OPENINGS, random_play
from tests.posts.threads import discord_json, faults, irc
from tests.support import Play

SEEDS = range(6)
DUEL = "Ren: join pl 1500\nMara: join pl 2000\nfight\nRen: blast Mara 450\nMara: take; pass\n"


def played(game, seed, *, secrets):
    """The table, and each line's record with its block as it was copied then."""
    table = Table(game, seed=seed)

    def copied(number):
        return next(table.records(GM, after=number - 1)), post_block(table, number, "markdown")

    lines = random_play(game, lambda: table, table.play, seed, secrets=secrets)
    return table, [copied(1), *map(copied, lines)]


def signed(copies):
    return discord_json([(str(record.seat), block) for record, block in copies if block])


def passes(text):
    report = audit(text)
    assert report.passed, str(report)
    return report


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", OPENINGS)
def test_random_play_with_secrets_passes(game, seed):
    table, copies = played(game, seed, secrets=True)
    assert audit(transcript(table, SPECTATOR, "bbcode")).faults == []
    passes(signed(copies))
    assert len(passes(transcript(table, GM, "plain")).unvouched) == 1  # it names no authors


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", OPENINGS)
def test_random_play_in_the_open_passes_with_nothing_in_doubt(game, seed):
    table, copies = played(game, seed, secrets=False)
    report = passes(signed(copies))
    assert (report.unvouched, list(report.standing)) == ((), table.panels())


@pytest.mark.parametrize("secrets", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_blocks_of_one_bout_pass(seed, secrets):
    _, copies = played("ki", seed, secrets=secrets)
    ids = {sheet.name: id_ for id_, sheet in copies[5][0].after.state.cast.items()}
    bouts = {"bout 1", ids["Ren"], ids["Mara"]}, {"bout 2", ids["Kai"], ids["Tao"]}
    for ours, others in bouts, bouts[::-1]:
        bout = [c for c in copies if c[0].involves & ours or not c[0].involves & others]
        crossing = (i for i, (r, _) in enumerate(bout) if r.involves & ours and r.involves & others)
        passes(signed(bout[: next(crossing, None)]))


def test_a_veto_finds_its_line_among_the_blocks_of_one_bout():
    table = Play("ki", OPENINGS["ki"]).table
    blast = table.play("Kai: blast Tao 100").number
    for line in "Ren: pass", "Mara: pass", "Ren: pass", "Tao: take; pass", f"veto line {blast}":
        table.play(line)
    blocks = [post_block(table, number, "plain") for number in range(1, table.version + 1)]
    report = passes("\n\n".join(b for b in blocks if "Ren" not in b and "Mara" not in b))
    assert [panel.title for panel in report.standing[1:]] == ["Kai", "Tao"]
    assert "Stamina: 3,600 of 3,600" in str(report.standing[1])


@pytest.mark.parametrize(
    ("game", "script"),
    [
        ("lone-wolf", "add Bandit hidden\nadd 3 Bandit"),
        (
            "lone-wolf",
            """scene action
            add 3 Bandit
            scene montage
            Bandit #1: learn curse Leaden Shadow from teacher
            undo
            add 3 Soldier
            Soldier #3: roll
            hide Bandit #2""",
        ),
    ],
    ids=["hidden mooks", "undo, then hide"],
)
def test_the_public_transcript_passes(game, script):
    passes(transcript(Play(game, script).table, SPECTATOR, "plain"))


@pytest.mark.parametrize(
    ("true", "false", "figures"),
    [
        ("Durability 4,000 → 3,550.", "Durability 4,000 → 3,950.", ("3,950", "3,550")),
        ("Durability 4,000 → 3,550.", "Durability 4,000 -> 3.9k left!", ("3.9k", "3,550")),
        ("Durability 4,000 → 3,550.", "Durability: 4,000 => ~3,950.", ("3,950", "3,550")),
        ("Durability 4,000 → 3,550.", "Durability 4,000 ➔ 3 950.", ("3 950", "3,550")),
        ("Durability 4,000 → 3,550.", "Durability 4,000 to 3,5500.", ("3,5500", "3,550")),
        ("Mara: [[ 450 @ 750 ]]", "Mara: [[ 950 @ 750 ]]", ("950", "450")),
        ("Stamina: 5,550 of 6,000", "Stamina: 5,950 of 6,000", ("5,950", "5,550")),
        ("Speed: 1,000", "Speed: 1,400", ("1,400", "1,000")),
    ],
)
@pytest.mark.parametrize("save", ["as text", "on IRC"])
def test_a_doctored_figure_is_a_fault(true, false, figures, save):
    text = transcript(Play("ki", DUEL).table, SPECTATOR, "plain")
    if save == "on IRC":
        text = irc([("gm1", row) for row in text.splitlines() if row])
    assert true in text
    passes(text)
    (fault,) = audit(text.replace(true, false)).faults
    assert (fault.kind, (fault.claimed, fault.true)) == ("wrong total", figures)


@pytest.mark.parametrize("game", OPENINGS)
def test_any_figure_of_a_ruling_or_of_the_state_is_checked(game):
    table, copies = played(game, 0, secrets=False)
    text = "\n\n".join([*(block for _, block in copies), state_block(table.view(), "plain")])
    passes(text)
    not_figures = r"\*\*\[\[.*|(?:[Ll]ines?|Bout) [0-9]+(?:(?:,| and) [0-9]+)*|#[0-9]+"
    digits = [m.start(1) for m in re.finditer(rf"{not_figures}|([0-9])\b", text) if m[1]]
    for at in random.Random(0).sample(digits, 20):
        doctored = f"{text[:at]}{(int(text[at]) + 1) % 10}{text[at + 1 :]}"
        assert not audit(doctored).passed, (
            doctored[at - 80 : at + 1] + "<<" + doctored[at + 1 : at + 30]
        )


@pytest.mark.parametrize(
    "post",
    [
        "[[ Ren: blast Mara 450 ]]\nRen blasts Mara 3 times, it seems. Stamina is for 2 fools.",
        "Stamina 6,000 → 5,900.\n[[ Ren: punch Mara 100 ]] [[ Mara: take; kick Ren 200 ]]",
        "[[ Ren: punch Mara 100; blast Mara 200 ]]\nStamina 5,900 → 5,700.",
        "[[ Ren: punch Mara 100 ]]\nStamina 6 000 → 5 900.",
        "Stamina: 6,000 to 5,700.\n[[ Ren: punch Mara 100; blast Mara 200 ]]\n"
        "Stamina 6,000 → 5,900.\nStamina 5,900 → 5,700.",
    ],
    ids=[
        "words of the poster's own",
        "figures before their line",
        "a trimmed block",
        "spaced thousands",
        "a summary above the block",
    ],
)
def test_honest_prose_is_not_accused(post):
    opening = "[[ game ki ]] [[ Ren: join pl 1500 ]] [[ Mara: join pl 2000 ]] [[ fight ]]"
    passes(f"{opening}\n\n{post}")


def test_a_doctored_line_is_one_fault_though_later_figures_follow_from_it():
    text = transcript(Play("ki", DUEL).table, SPECTATOR, "plain")
    text = re.sub(r"\[\[ expect.*", "", text.replace("blast Mara 450 ]]", "blast Mara 400 ]]"))
    assert [kind for _, kind in faults(audit(text))] == ["wrong total"]
