"""Two campaigns that follow one thread, which names no authors."""

import re
from itertools import cycle

import pytest

from dantian.campaigns import Campaigns, InvalidError
from dantian.posts import forum
from dantian.posts.audit import Options, audit


class Player:
    def __init__(self, store, campaign, character):
        self.store, self.campaign = store, campaign
        campaign.play(f"{character}: join pl 1000")
        forum.pick(campaign, character)

    def post(self, *lines, style="bbcode"):
        for line in lines:
            self.campaign.play(line)
        return forum.copy(self.campaign, style)

    def paste(self, *posts, accept=False):
        return forum.paste(self.store, self.campaign, "\n\n".join(posts).encode(), accept=accept)


@pytest.fixture
def bout(tmp_path):
    with Campaigns(tmp_path / "forum.db") as store:
        ren = Player(store, store.create("Ours", "ki"), "Ren")
        thread = [ren.post()]
        _, id_ = forum.begin(store, thread[0].encode(), Options())
        mara = Player(store, store.by_id(id_), "Mara")
        thread.append(mara.post("Mara: challenge Ren"))
        assert ren.paste(thread[-1]).stored == 1
        thread.append(ren.post("Ren: accept", "Ren: pass"))
        assert mara.paste(*thread).stored == 1
        yield ren, mara, thread


@pytest.mark.parametrize("style", ["plain", "markdown", "bbcode"])
@pytest.mark.parametrize("pasted", [1, 2, 3, 99])
def test_the_same_post_can_be_made_again_and_none_is_taken_twice(bout, pasted, style):
    ren, mara, thread = bout
    for mover, reader, name in [(mara, ren, "Mara"), (ren, mara, "Ren")] * 3:
        thread.append(mover.post(f"{name}: pass", style=style))
        assert reader.paste(*thread[-pasted:]).stored == 1
        assert reader.paste(*thread[-pasted:]).stored == 0
    standing = list(map(str, audit("\n\n".join(thread)).standing))
    assert "round 4" in standing[0]
    for player in ren, mara:
        assert list(map(str, player.campaign.table().panels())) == standing


def test_a_line_that_was_undone_unseen_is_left_out(bout):
    ren, mara, _ = bout
    mara.campaign.play("Mara: blast Ren")
    with pytest.raises(InvalidError, match="not in the thread yet"):
        mara.paste("[[ Ren: pass ]]")
    post = mara.post("undo", "Mara: kick Ren 100")
    assert ("blast" in post, "undo" in post, mara.post()) == (False, False, post)
    assert ren.paste(post).report.passed
    assert ren.campaign.table().value("Mara", "stamina") == 3900


def test_a_doctored_figure_or_a_line_for_ones_own_character_stops_the_paste(bout):
    ren, mara, _ = bout
    post, version = mara.post("Mara: kick Ren 100"), ren.campaign.table().version
    taking = post.replace("[[ end", "[[ Ren: take ]] [[ end")
    for cheat in post.replace("3,900", "4,000"), taking:
        kept = ren.paste(cheat)
        assert (kept.stored, kept.report.passed) == (0, False)
    assert ren.campaign.table().version == version
    assert ren.paste(taking, accept=True).stored == 1


def rendered(*posts):
    """As a browser copies a forum's page: with no markup, and the forum's own text among it."""
    shown = (re.sub(r"\[/?[bi]\]|\u200b", "", post) for post in posts)
    return "Home Forums\n" + "".join(f"someone\nToday\n{post}\nLike Reply\n" for post in shown)


def quoting(old, new):
    return f"otter wrote:\n{old}\nClick to expand...\n{new}\nOOC: your go!"


def stamina(player, name="Mara"):
    return player.campaign.table().value(name, "stamina")


@pytest.mark.parametrize(
    "page",
    [
        lambda thread, new: rendered(*thread, new),
        lambda thread, new: rendered(new, *reversed(thread)),
        lambda thread, new: rendered(*thread, quoting(thread[-1], new)),
        lambda thread, new: rendered(quoting(thread[0], new), thread[-1]),
        lambda thread, new: rendered(quoting(thread[-1].rpartition("\n")[0], new)),
        lambda thread, new: rendered(quoting(thread[-1].partition("\n")[2], new)),
        lambda thread, new: rendered(*thread, new, new),
        lambda thread, new: rendered(*thread, new.replace("3,900", "3,999", 1), new),
        lambda thread, new: "".join(
            f"Post by {name} on Dec 29, 2026\n{post}\nTop\n"
            for name, post in zip(cycle(["otter", "heron"]), [*thread, quoting(thread[-1], new)])
        ),
    ],
    ids=[
        *("whole", "newest first", "quoted", "an old quotation", "a quotation with no end"),
        *("a quotation with no start", "posted twice", "mended", "with headings"),
    ],
)
def test_a_page_as_it_is_copied_from_the_screen(bout, page):
    ren, mara, thread = bout
    mara.campaign.play("Mara: kick Ren 100", narration="A heel.\n\nThen dust.")
    pasted = page(thread, mara.post())
    for stored in 1, 0:
        kept = ren.paste(pasted)
        assert (kept.stored, kept.report.passed, stamina(ren)) == (stored, True, 3900), kept.report
    assert [r.narration for r in ren.campaign.table().log() if r.narration] == [
        "A heel.\n\nThen dust."
    ]
    if "[[ post 2" in pasted:
        assert audit(pasted).passed


def test_an_old_post_alone_is_known(bout):
    ren, _, thread = bout
    kept = ren.paste(thread[1])
    assert (kept.stored, kept.report.passed) == (0, True)


def test_a_post_that_is_left_out_or_cut_short_is_asked_for(bout):
    ren, mara, _ = bout
    words, kick = mara.post("Mara: say Ready?"), mara.post("Mara: kick Ren 100")
    for pasted, told in ((kick,), "post 4 ]] is not here"), ((words, kick[:-20]), "cut short"):
        kept = ren.paste(*pasted)
        assert (kept.stored, told in str(kept.report)) == (0, True)
    assert ren.paste(words, kick).stored == 2
    assert ren.campaign.table().log()[-2].speaker == "Mara"


@pytest.mark.parametrize("edit", [("→ 3,900", "→ 3,990"), ("kick Ren 100 ]]", "kick Ren 10 ]]")])
def test_a_post_that_is_changed_once_it_is_known_is_flagged(bout, edit):
    ren, mara, _ = bout
    post = mara.post("Mara: kick Ren 100")
    ren.paste(post)
    for pasted in (post.replace(*edit),), (post, post.replace(*edit)):
        assert [fault.kind for fault in ren.paste(*pasted).report.faults] == ["edited"]
    assert stamina(ren) == 3900


@pytest.mark.parametrize(
    "line",
    ["Mara: pass\nRen: yield", "@ren: yield", "set Ren durability 10", "remove Ren", "veto line 5"],
)
def test_the_rival_is_no_gm_and_plays_only_their_own(bout, line):
    ren, _, _ = bout
    before = ren.campaign.table().state
    kept = ren.paste(f"[[ {line} ]]")
    assert (kept.stored, kept.report.passed, ren.campaign.table().state) == (0, False, before)


def test_the_opener_may_overrule_but_not_play_the_rival(bout):
    ren, mara, _ = bout
    assert mara.paste("[[ Mara: yield ]]").stored == 0
    kept = mara.paste(ren.post("set Mara: stamina 5"))
    assert (kept.stored, "Overrides" in str(kept.report)) == (1, True)


def test_a_copy_that_was_never_posted_goes_into_the_next(bout):
    ren, mara, _ = bout
    mara.post("Mara: say Hm.", "Mara: kick Ren 100")
    for _ in range(2):
        forum.withdraw(mara.campaign)
    post = mara.post("undo", "Mara: blast Ren 200")
    assert ("Hm." in post, "kick" in post, "undo" in post) == (True, False, False)
    assert (ren.paste(post).report.passed, stamina(ren)) == (True, 3800)


def test_a_mend_may_only_take_a_move_out(bout):
    ren, mara, _ = bout
    first = mara.post("Mara: say Ha!", "Mara: kick Ren 100")
    forum.withdraw(mara.campaign)
    assert (ren.paste(first, mara.post("undo")).stored, stamina(ren)) == (1, 4000)


def test_the_opener_can_let_the_rivals_amend_stand(bout):
    ren, mara, _ = bout
    number = mara.campaign.play("Mara: kick Ren 100").number
    post = mara.post(f"amend line {number} to Mara: kick Ren 200")
    assert ren.paste(post).stored == 0
    assert (ren.paste(post, accept=True).stored, stamina(ren)) == (1, 3800)


def test_ones_own_character_is_guarded_under_any_name(bout):
    ren, mara, _ = bout
    mara.paste(ren.post("rename Mara to Crane"))
    assert mara.paste(ren.post("Crane: yield")).stored == 0
    assert forum.following(mara.campaign).character == "Crane"


def test_posts_that_cross_are_flagged_and_neither_is_lost(bout):
    ren, mara, thread = bout
    _, id_ = forum.begin(ren.store, "\n".join(thread).encode(), Options())
    both = mara.post("Mara: pass"), Player(ren.store, ren.store.by_id(id_), "Kai").post()
    assert "cut short" in str(ren.paste(both[0], both[1][:-20]).report)
    kept = ren.paste(*both)
    assert (kept.stored, "at the same time" in str(kept.report)) == (2, True)


def test_a_post_with_hidden_power_is_not_copied(bout):
    _, mara, _ = bout
    with pytest.raises(InvalidError, match="hidden figures"):
        mara.post("Mara: learn Quiet Pond", "Mara: use Quiet Pond")
    assert "Quiet Pond" in mara.post("undo")


def test_a_rival_who_posts_by_hand(bout):
    ren, _, thread = bout
    for number in range(3):
        thread.append(f"She waits, for turn {number}. [[ Mara: pass ]]")
        assert ren.paste(*thread[-2:]).stored == 1
        thread.append(ren.post("Ren: pass"))
        kept = ren.paste(*thread)
        assert (kept.stored, kept.report.passed) == (0, True)


@pytest.mark.parametrize("style", ["plain", "markdown", "bbcode"])
def test_words_stay_with_their_speaker_and_their_move(tmp_path, style):
    def story(campaign):
        return [(r.speaker, r.voice, r.narration) for r in campaign.table().log() if r.narration]

    with Campaigns(tmp_path / "forum.db") as store:
        campaign = store.create("Ours", "ki")
        campaign.play("preset contest")
        ren = Player(store, campaign, "Ren")
        campaign.play("", speaker="Ren", narration="I wait.")
        _, id_ = forum.begin(store, ren.post(style=style).encode(), Options())
        assert story(store.by_id(id_)) == [("Ren", "", "I wait.")]
        mara = Player(store, store.by_id(id_), "Mara")
        mara.campaign.play("Mara: learn Sun Spear", narration="A spear.")
        mara.campaign.play("Mara: challenge Ren", narration="Now.\n\nOr never.")
        post = mara.post("ooc back after dinner", style=style)
        assert "Mara, at the table" in post
        ren.paste(post)
        assert story(campaign)[1:] == story(mara.campaign)[1:]
        assert [voice for _, voice, _ in story(campaign)] == ["", "", "", "ooc"]


def test_a_report_gives_a_post_its_own_number(bout):
    ren, mara, _ = bout
    doctored = mara.post("Mara: kick Ren 100").replace("3,900", "3,999")
    assert "stopped at post 4" in ren.paste(doctored).told
