"""A secret line excuses what it may have touched, and nothing else."""

import random
from contextlib import suppress

import pytest

from dantian import Refusal, Table
from dantian.posts.audit import audit
from dantian.posts.blocks import post_block
from tests.posts.threads import DUEL, discord_json, faults

TABLES = {
    "ki": """Ren: join pl 1500, technique Quiet Pond
        Mara: join pl 2k
        Kai: join pl 900
        Tao: join pl 800
        Ren: use Quiet Pond""",
    "lone-wolf": """Nuke: join effort 7, boxes 8, aura 20
        Crane: join effort 6, boxes 7
        Moth: join effort 5, boxes 7
        scene action; round; initiative
        hide Crane figures""",
    "ichih": """Yan: join tieh tan 4, dex 4, yin 7, yugen 10
        Fox: join tieh tan 4, dex 4, yin 7, yugen 10
        Wu: join tieh tan 3, dex 4, yin 6, yugen 10
        hide Fox figures
        Yan: plan yin metal 2
        Wu: plan yin metal 1
        Fox: plan yin lower dexterity 1; ritual on Yan; roll until done""",
}


class Forum:
    """Each line's block is posted as it is played, by its speaker's player or by the GM."""

    def __init__(self, game, lines="", seed=1):
        self.table = Table(game, seed=seed)
        self.posts = [("gm1", post_block(self.table, 1, "plain"))]
        self.say(*lines.splitlines())

    def say(self, *lines):
        for line in lines:
            ruling = self.table.play(line)
            author = f"player of {ruling.speaker}" if ruling.speaker else "gm1"
            if ruling.number and (block := post_block(self.table, ruling.number, "plain")):
                self.posts.append(("gm1" if "Ninja" in author else author, block))

    def audit(self, *more):
        return audit(discord_json([*self.posts, *more]))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", TABLES)
def test_our_own_blocks_pass_when_someone_has_secrets(game, seed):
    forum, choose = Forum(game, TABLES[game], seed), random.Random(seed).choice
    if game == "ki":
        forum.say(*choose([["fight"], ["fight Ren, Mara", "fight Kai, Tao"]]))
    table = forum.table
    for _ in range(25):
        owing = [prompt.character for prompt in table.prompts()]
        names = owing[:2] * 4 + [None, *(sheet.name for sheet in table.state.on_stage())]
        lines = [option.line for option in table.options(choose(names)) if not option.closed]
        with suppress(Refusal):
            forum.say(choose([*lines * 6, "undo"]))
    assert forum.audit().faults == []


@pytest.mark.parametrize("marker", ["secret line", "Secret Line: Ren", "secret line: Ren, Ghost"])
def test_a_player_with_nothing_to_hide_cannot_blind_the_audit(marker):
    cheat = [("player1", f"[[ {marker} ]]"), ("player1", "[[ expect Ren: stamina 6,000 ]]")]
    assert faults(audit(discord_json([*DUEL, *cheat]))) == [
        (7, "not permitted"),
        (8, "wrong total"),
    ]


def test_an_onlooker_cannot_blind_it_for_a_friend():
    cheat = [("outsider", "[[ secret line: Ren ]]"), ("player1", "[[ expect Ren: stamina 6,000 ]]")]
    assert faults(audit(discord_json([*DUEL, *cheat]))) == [
        (7, "not permitted"),
        (8, "wrong total"),
    ]


@pytest.mark.parametrize(
    ("claim", "kind"),
    [
        ("expect Kai: stamina 3,601", "wrong total"),
        ("Kai: blast Tao 271", "illegal"),
        ("Kai: blsat Tao 200", "near miss"),
        ("secret line", "not permitted"),
    ],
)
def test_those_whom_a_secret_did_not_touch_are_still_checked(claim, kind):
    forum = Forum("ki", TABLES["ki"].replace("Ren: use", "fight Kai, Tao\nRen: use"))
    report = forum.audit(("player of Kai", f"[[ {claim} ]]"))
    assert faults(report) == [(len(forum.posts) + 1, kind)]


@pytest.mark.parametrize(
    "ruse",
    [
        "[[ secret line ]]",
        "[[ Zed: join pl lots ]] [[ Zed: pass ]]",
        "[[ reveal Zed ]]",
        "[[ Ren: blsat 20 ]]",
    ],
)
def test_a_hiding_fighters_doubt_stays_with_those_they_name(ruse):
    forum = Forum("ki", TABLES["ki"].replace("Ren: use", "fight Kai, Tao\nRen: use"))
    report = forum.audit(("player of Ren", ruse), ("player of Kai", "[[ expect Kai: pl 901 ]]"))
    assert faults(report)[-1] == (len(forum.posts) + 2, "wrong total")


def test_a_secret_line_may_have_ended_a_turn():
    forum = Forum("ki", TABLES["ki"].replace("Ren: use", "fight\nRen: use"))
    forum.say("Mara: blast Kai 100", "Kai: take; pass")
    assert forum.audit().passed
    cheat = ("player of Kai", "[[ expect Kai: durability 1,800 ]]")
    assert faults(forum.audit(cheat)) == [(len(forum.posts) + 1, "wrong total")]


def test_a_marker_names_those_in_sight_and_no_other():
    forum = Forum("ki", "Ren: join pl 1500\nKai: join pl 900\nNinja: join pl 900; hide")
    forum.say("fight Ninja, Ren", "order Ninja", "Ninja: blast Ren 100")
    assert forum.posts[-1][1].startswith("[[ secret line: Ren ]]")


def test_a_hidden_foe_can_be_revealed():
    forum = Forum("ki", "Ren: join pl 1500\nKai: join pl 900\nfight\nNinja: join pl 900; hide")
    forum.say("reveal Ninja", "Ren: blast Ninja 100", "Kai: pass", "Ninja: take; kick Ren")
    assert forum.audit().passed


def test_a_thread_with_souls_tests_and_a_whisper_is_audited():
    forum = Forum(
        "ichih",
        """Yan: join metal 4, earth 3, per 4, yin 7, yang 9, yugen 10
        spell Clear Water: yang raise wisdom 1, honesty 1, continuance 1
        Yan: prepare Clear Water; save Mine; rename spell Mine to Ours
        Yan: cast; roll 9 9 9 9 9
        whisper Yan Look under the jade.
        answer Yan The room falls quiet.
        Yan: dismiss Ours; test per 6 7 8 1""",
    )
    assert "jade" not in str(forum.posts)
    assert forum.audit(("player of Yan", "[[ expect Yan: successes 2 ]]")).faults == []
    assert faults(forum.audit(("player of Yan", "[[ expect Yan: successes 3 ]]"))) == [
        (len(forum.posts) + 1, "wrong total")
    ]
