"""Two campaigns that follow one thread, which names no authors."""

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
    for cheat in post.replace("3,900", "4,000"), f"{post} [[ Ren: take ]]":
        kept = ren.paste(cheat)
        assert (kept.stored, kept.report.passed) == (0, False)
    assert ren.campaign.table().version == version
    assert ren.paste(f"{post} [[ Ren: take ]]", accept=True).stored == 1
