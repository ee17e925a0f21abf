import pytest

from dantian import GM
from dantian.campaigns import Campaigns
from dantian.posts.audit import Options
from dantian.posts.blocks import post_block, state_block, transcript
from dantian.posts.saving import keep
from tests.posts.threads import DUEL, THREADS, discord_json, faults, irc, of_kind, phpbb, unsigned
from tests.support import Play

PAGE_TWO = [
    ("player1", "It lands. [[ Ren: take; pass ]] [[ expect Ren: durability 2,600 ]]"),
    ("player2", "[[ Mara: kick Ren 100 ]]"),
    ("player1", "[[ Ren: take; pass ]]"),
    ("player2", "[[ Mara: kick Ren 100 ]]"),
    ("player1", "[[ Ren: take; pass ]]"),
]
every_format = pytest.mark.parametrize("save", [phpbb, discord_json, irc, unsigned])


@pytest.fixture
def store():
    with Campaigns() as campaigns:
        yield campaigns


def check(store, text, **flags):
    return keep(store, "Duel", text, Options(), **flags)


def durability(store):
    return store.open("Duel").table().value("Ren", "durability")


@every_format
def test_a_thread_that_has_grown_is_taken_from_where_it_was_left(store, save):
    assert check(store, save(DUEL)).stored == 6
    for known in (6, 11):
        report, stored, _ = check(store, save(DUEL + PAGE_TWO))
        assert (report.passed, report.known, stored) == (True, known, 11 - known)
        assert durability(store) == 2400


@every_format
@pytest.mark.parametrize("overlap", [0, 2])
def test_the_next_page_alone_is_taken(store, save, overlap):
    check(store, save(DUEL))
    page = (DUEL + PAGE_TWO)[6 - overlap :]
    numbered = save in (phpbb, discord_json)
    report, stored, _ = check(store, save(page, 106 - overlap) if numbered else save(page))
    assert (report.passed, report.known, stored, durability(store)) == (True, overlap, 5, 2400)
    assert check(store, save(DUEL)).stored == 0


@every_format
@pytest.mark.parametrize("post", [5, 6])
def test_an_edited_line_is_flagged_until_it_is_accepted(store, save, post):
    check(store, save(DUEL))
    edited = save(DUEL + PAGE_TWO).replace(*[("450", "45"), ("400", "40")][post - 5])
    assert faults(check(store, edited).report) == [(post, "edited")]
    assert durability(store) == 2400
    assert faults(check(store, edited, accept=True).report) == [(post, "edited")]
    assert check(store, edited).report.passed


@every_format
def test_edited_prose_is_only_noted(store, save):
    check(store, save(DUEL))
    report = check(store, save(DUEL).replace("Both palms", "One palm")).report
    assert report.passed
    assert [finding.post for finding in of_kind(report, "note") if "edited" in finding.message] == [
        5
    ]


def test_posts_that_have_gone_or_were_put_in_are_flagged(store):
    check(store, irc(DUEL))
    assert faults(check(store, irc(DUEL[:2] + DUEL[3:])).report) == [(0, "edited")]
    longer = irc([*DUEL[:4], ("player1", "[[ Ren: gain 9 stamina ]]"), *DUEL[4:]])
    assert faults(check(store, longer, accept=True).report) == [(5, "edited")]
    assert check(store, longer).report.passed


def test_storing_stops_at_a_fault_until_it_is_mended(store):
    wrong = irc(DUEL + PAGE_TWO).replace("kick Ren 400", "kick Ren 401")
    kept = check(store, wrong)
    assert (kept.stored, durability(store)) == (5, 3000)
    assert "stopped at post 6" in kept.told
    assert check(store, irc(DUEL + PAGE_TWO)).report.passed
    assert durability(store) == 2400


def test_an_accepted_slip_stands_and_leaves_the_rules_as_they_were(store):
    wrong = irc(DUEL + PAGE_TWO[1:][1:]).replace("kick Ren 400", "kick Ren 500")
    assert check(store, wrong, accept=True).stored == 9
    assert durability(store) == 2400
    assert store.open("Duel").table().value("Mara", "budget") == 600
    assert check(store, wrong).report.passed


def test_the_roles_and_the_prose_are_kept(store):
    check(store, discord_json(DUEL))
    page = [("outsider", "[[ Ren: take ]]"), ("player2", "[[ skip ]]"), ("gm1", "[[ skip ]]")]
    assert faults(check(store, discord_json(page, 200)).report) == [
        (1, "not permitted"),
        (2, "not permitted"),
    ]
    last = store.open("Duel").table().log()[-1]
    assert (last.seat, last.narration) == ("player2", "A heel.")


def test_a_campaign_gets_the_threads_own_dice(store):
    script = "Ren: join pl 1500\nMara: join pl 2000\nrule dodging rolled\nfight\n"
    table = Play("ki", script + "Ren: blast Mara 100\nMara: dodge; pass\n" * 12).table
    assert check(store, transcript(table, GM, "plain")).report.passed
    assert store.open("Duel").table().panels() == table.panels()


def test_a_file_with_no_lines_makes_no_campaign(store):
    assert not check(store, "<goro> [[ 300 @ 500 ]]").report.passed
    assert store.list() == []


@pytest.mark.parametrize(
    "part",
    [(THREADS / "discourse-cloaked-honest.html").read_bytes(), irc([DUEL[0], *DUEL[4:]])],
    ids=["empty shells", "no opening"],
)
def test_part_of_a_thread_makes_no_campaign(store, part):
    assert not check(store, part, accept=True).report.passed
    assert store.list() == []


def test_a_veto_finds_its_line_on_an_earlier_page(store):
    check(store, irc(DUEL))
    veto = "[[ veto line 71 ]] [[ meaning: Mara: block 200; kick Ren 400 ]]"
    assert check(store, irc([("gm1", veto)])).report.passed
    assert store.open("Duel").table().value("Mara", "stamina") == 8000


def test_storing_stops_where_a_secret_line_was_left_out(store):
    kept = check(store, irc([*DUEL, ("gm1", "[[ secret line ]]"), *PAGE_TWO]))
    assert (kept.report.passed, kept.stored) == (True, 6)


def test_the_text_below_a_thread_is_no_new_post(store):
    check(store, unsigned(DUEL) + "\n\nIt is now 10:03.")
    assert check(store, unsigned(DUEL) + "\n\nIt is now 11:30.").stored == 0


def story(store):
    return [(r.speaker, r.prose) for r in store.open("Duel").table().log() if r.prose]


@pytest.mark.parametrize("save", [phpbb, discord_json, irc])
def test_posts_with_no_line_are_kept_once(store, save):
    thread = [*DUEL, ("player1", "Ren waits."), ("outsider", "What a fight!")]
    for posts in (DUEL, thread, thread, [*thread, ("player1", "[[ say Enough. ]]")]):
        assert check(store, save(posts)).report.passed
    assert story(store)[0] == ("", "Rooftop duel.")
    assert story(store)[-4:] == [
        ("Mara", "A heel."),
        ("Ren", "Ren waits."),
        ("", "(outsider, at the table: What a fight!)"),
        ("Ren", "Ren says: Enough."),
    ]


def test_kept_prose_does_not_shift_the_threads_own_numbers(store):
    posts = [*DUEL[:4], ("player2", "Mara yawns."), *DUEL[4:], ("gm1", "[[ veto line 6 ]]")]
    assert check(store, irc(posts)).report.passed
    table = store.open("Duel").table()
    assert (table.value("Ren", "stamina"), table.value("Mara", "stamina")) == (5550, 8000)


@pytest.mark.parametrize("style", ["plain", "markdown", "bbcode"])
def test_a_copied_block_brings_its_prose_and_not_its_ruling(store, style):
    table = Play("ki", "Ren: join pl 1500\nMara: join pl 2000\nfight").table
    table.play("Ren: blast Mara 450", narration="Both palms.\n\nAnd 2 feet.")
    table.play("Mara: say Hah!")
    blocks = [post_block(table, number, style) for number in range(1, table.version + 1)]
    blocks.append(state_block(table.view(), style))
    assert check(store, discord_json([("gm1", block) for block in blocks])).report.passed
    assert story(store) == [("Ren", "Both palms.\n\nAnd 2 feet."), ("", "Mara says: Hah!")]
