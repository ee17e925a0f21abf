"""Undo, veto and amend. The oracle is a fresh table that plays the surviving lines."""

import json
import random
import re

import pytest

from dantian import GM, SPECTATOR, Illegal, NotPermitted, Refusal, Seat, Table
from dantian.campaigns import Campaigns
from dantian.table.log import stored
from dantian.table.log.entry import MemoryLog
from tests.campaigns.make_samples import SAMPLES
from tests.ichih import test_machine as ichih
from tests.ki import test_machine as ki
from tests.lone_wolf import test_machine as lone_wolf
from tests.support import Play

DUEL = "Ren: join pl 1500\nMara: join pl 2k\nfight\n"
TWO_BOUTS = (
    "Ren: join pl 1500\nMara: join pl 2k\nKai: join pl 900\nOtto: join pl 800\n"
    "assign Ren to Pat\nassign Kai to Sam\nfight Ren, Mara\nfight Kai, Otto\n"
)
PAT, SAM = Seat("player", "Pat"), Seat("player", "Sam")


class SameDice:
    """Every pool of a line starts with the same faces, however often it is played."""

    def __init__(self, seed):
        self.seed = seed

    def roll(self, count, sides):
        source = random.Random(self.seed)
        # The first is never the highest, or a re-rolled 10 would be a 10 for ever.
        return tuple(source.randint(1, sides - (not place)) for place in range(count))


def by_names(state):
    """A state with names for ids, which depend on the numbers of lines."""
    names = {id_: sheet.name for id_, sheet in state.cast.items()}
    text = json.dumps(stored.dump_state(state))
    return json.loads(re.sub(r'"(\d+\.\d+\+*)"', lambda m: json.dumps(names.get(m[1], "")), text))


def fresh(game, lines):
    """Plays `{number: (line, dice)}` anew. Gives the state and story, and the lines that held."""
    table, held = Table(game), {}
    for number, (line, dice) in lines.items():
        try:
            table.play(line, dice=dice)
        except Refusal:
            continue
        held[number] = line, dice
    return (by_names(table.state), story(table)), held


def story(table):
    posts = (post for post in table.posts(GM, 0, table.version) if post.kind == "line")
    return [(post.ruling.gist, post.ruling.paragraphs) for post in posts if not post.ruling.undone]


def some_line(table, source):
    owing = [prompt.character for prompt in table.prompts()]
    names = [sheet.name for sheet in table.state.on_stage()]
    options = table.options(source.choice([*owing[:1] * 8, *names, None]))
    lines = [option.line for option in options if not option.closed and not option.looks]
    return source.choice(lines * 9 + [f"hide {name} figures" for name in names] or ["show"])


def changed_figure(line, source):
    return re.sub(r"\b[1-9]\b|\b\d{2,3}\b", lambda m: str(int(m[0]) + source.randint(-1, 1)), line)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("game", "setups"),
    [("ki", ki.SETUPS), ("lone-wolf", lone_wolf.SETUPS), ("ichih", ichih.SETUPS)],
)
def test_the_state_is_that_of_a_fresh_table_with_the_surviving_lines(game, setups, seed):
    source, table, standing, before = random.Random(seed), Table(game), {}, []

    def play(line):
        dice = SameDice(source.random())
        if number := table.play(line, dice=dice).number:
            before.append(dict(standing))
            standing[number] = str(table.read(line)) if "join" not in line else line, dice

    for line in setups[seed % len(setups)].splitlines():
        play(line)
    compared = 0
    for _ in range(25):
        for _ in range(source.randint(0, 4)):
            play(some_line(table, source))
        number = source.choice(list(standing)[-source.choice([1, 3, 8, 8, 20]) :] or [0])
        if not number:
            break
        line, dice = standing[number]
        new, kind = changed_figure(line, source), source.choice(["veto", "amend", "amend", "undo"])
        said = {"veto": f"veto line {number}", "amend": f"amend line {number} and strike to {new}"}
        try:
            ruling = table.play(said.get(kind, kind), dice=SameDice(0))
        except Refusal:
            assert kind == "amend"
            earlier = dict(list(standing.items())[: list(standing).index(number)])
            assert 0 not in fresh(game, earlier | {0: (new, dice)})[1]
            continue
        if next(table.records(GM, after=ruling.number - 1)).dice:  # the oracle has no such dice
            table.play("undo")
            continue
        if kind == "undo":
            wanted = before.pop()
        else:
            before.append(dict(standing))
            swap = {ruling.number: (new, dice)} if kind == "amend" else {}
            wanted = {}
            for other, played in standing.items():
                wanted |= swap if other == number else {other: played}
        state, standing = fresh(game, wanted)
        assert by_names(table.state) == state[0]
        assert story(table) == state[1]
        if kind != "undo":
            assert set(ruling.undoes) == {number} | (wanted.keys() - standing.keys())
        compared += 1
    assert compared


def test_a_campaign_that_the_first_release_stored_is_refereed_again(tmp_path):
    """It holds a pack, a roster, and two vetoes that spared lines and kept a spy hidden."""
    surviving = """rule concentration 50%
        technique Big Bang power 50%
        Ren: join pl 1500; learn Big Bang
        Mara: join pl 2000
        assign Ren to Pat
        Kai: join pl 900
        Otto: join pl 800
        Spy: join pl 60; hide
        fight Ren, Mara
        fight Kai, Otto
        Ren: blast Mara 400
        Kai: punch Otto 100
        Otto: take; punch Kai 50
        Kai: take; pass
        Mara: take; kick Ren 300"""
    with Campaigns(tmp_path / "store.db") as store:
        campaign = store.import_campaign((SAMPLES / "1" / "vetoed.json").read_text("utf-8"))

        def holds(script):
            """The starter library aside, which has grown since."""
            one, other = (by_names(t.state) for t in (campaign.table(), Play("ki", script).table))
            for state in (one, other):
                state["library"] = state["library"]["technique"]["big bang"]
            return one == other

        assert holds(surviving)
        campaign.play("amend line 11 to Kai: punch Otto 200")
        assert holds(surviving := surviving.replace("Otto 100", "Otto 200"))
        campaign.play("amend line 4 to Kai: join pl 1000")
        assert holds(surviving := surviving.replace("pl 900", "pl 1000"))
        ruling = campaign.play("veto line 2")
        assert ruling.undoes[:2] == (2, 3)  # Ren cannot learn what the pack had defined
        campaign.play("undo")
        campaign.play("amend line 2 to technique Big Bang power 60%")
        assert holds(surviving.replace("rule concentration 50%", "").replace("50%", "60%"))
        again = store.import_campaign(campaign.export(), "Again")
        assert again.table().state == campaign.table().state


def test_an_amend_that_breaks_a_later_line_names_it_and_offers_to_strike_it():
    play = Play("ki", DUEL + "Ren: blast Mara 400\nMara: take; kick Ren 600")
    told = play.refuses("amend line 3 to Mara: join pl 1500", "table.amend")
    assert 'Line 6, "Mara: take; kick Ren 600"' in told
    way_out = re.search(r"say: (.*) \[", told)[1]
    assert "What came of it goes too: line 6." in play.say(way_out)
    play.say("expect Mara: pl 1500, durability 3000")


def test_the_log_shows_both_lines_and_either_number_names_the_new_one():
    play = Play("ki", DUEL + "Ren: blast Mara 400\nMara: take; pass")
    assert "Mara's durability 3,600 → 3,960." in play.say("amend line 5 to blast Mara 40")
    assert [(r.line, r.undone) for r in play.table.log(after=4)] == [
        ("Ren: blast Mara 400", True),
        ("Mara: take; pass", False),
        ("amend line 5 to blast Mara 40", False),
    ]
    play.say("amend line 5 to blast Mara 50\nexpect Mara: durability 3950")
    play.say("amend line 8 to blast Mara 60\nexpect Mara: durability 3940")
    play.say("veto line 5\nexpect Mara: durability 4000")


def test_a_preview_of_an_amend_tells_what_changes_and_changes_nothing():
    play = Play("ki", DUEL + "Ren: blast Mara 400\nMara: take; pass")
    assert "durability 3,600 → 3,960" in play.say("preview amend line 5 to Ren: blast Mara 40")
    assert play.table.version == 6


def test_only_the_gm_amends_and_only_to_a_move():
    play = Play("ki", DUEL + "assign Ren to Pat\nRen: blast Mara 400")
    play.refuses("amend line 6 to Ren: blast Mara 4", "table.seats", NotPermitted, PAT)
    for line in ("line 6 to undo", "line 6 to show", "line 1 to fight", "line 99 to fight"):
        play.refuses(f"amend {line}", "table.amend")


def test_a_pool_keeps_its_dice_and_only_its_growth_is_rolled():
    play = Play("lone-wolf", "Nuke: join effort 5\nNuke: roll")
    fell = next(play.table.records(GM, after=2)).dice
    assert "they decide the rest" in play.say("preview amend line 2 to Nuke: join effort 7")
    assert "Line 3 needs new dice." in play.say("amend line 2 to Nuke: join effort 7")
    more = next(play.table.records(GM, after=3)).dice
    assert len(more) == 2

    def in_hand():
        return sorted(next(iter(play.table.state.cast.values())).dice)

    assert in_hand() == sorted(face % 10 for face in fell + more)
    play.say("amend line 2 to Nuke: join effort 3")
    assert in_hand() == sorted(face % 10 for face in fell[:3])


def test_a_short_name_still_means_whom_it_meant():
    play = Play("ki", "Ren: join pl 9\nMara: join pl 20\nOtto: join pl 5\nset Ma: stamina 7")
    play.say("amend line 4 to Maro: join pl 5\nexpect Mara: stamina 7")


def test_a_struck_line_gives_no_secret_away():
    play = Play("ki", DUEL + "Ninja: join pl 9\nSpy: join pl 9\nhide Ninja, Spy\nveto line 5")
    play.say("amend line 2 to Ren: join pl 10")
    assert "Spy" not in repr([play.table.log(SPECTATOR), play.table.panels(SPECTATOR)])


def test_an_amend_of_hidden_figures_shows_none():
    play = Play(
        "ki", "Ogre: join pl 5170; hide figures\namend line 2 to Ogre: join pl 6170; hide figures"
    )
    assert not re.search("170", repr(play.table.log(SPECTATOR)))


def test_a_veto_reads_no_more_of_the_log_for_the_vetoes_before_it():
    class Counting(MemoryLog):
        reads = 0

        def entry(self, number):
            self.reads += 1
            return super().entry(number)

    log, reads = Counting(), []
    table = Table("ki", log=log)
    table.play("Ren: join pl 1500")
    for _ in range(50):
        table.play("set Ren: stamina 5")
    for _ in range(50):
        log.reads = 0
        table.play("veto")
        reads.append(log.reads)
    assert reads[-1] == reads[1]


def test_a_player_undoes_their_line_past_another_bouts():
    play = Play("ki", TWO_BOUTS)
    play.say("blast Mara 400", seat=PAT)
    play.say("punch Otto 100", seat=SAM)
    play.say("Otto: take; pass")
    assert "Line 10 is taken back." in play.say("undo", seat=PAT)
    play.say("expect Ren: stamina 6000\nexpect Otto: durability 1500")
    play.refuses("undo", "table.undo", NotPermitted, PAT)
    play.refuses("undo", "table.undo", NotPermitted, SAM)  # Otto is of Kai's own bout
    assert [play.table.play("undo").undoes for _ in range(3)] == [(12,), (11,), (9,)]


def test_a_player_cannot_undo_past_the_gms_house_rule():
    play = Play("ki", TWO_BOUTS)
    play.say("blast Mara 400", seat=PAT)
    play.say("rule concentration 50%")
    play.refuses("undo", "table.undo", NotPermitted, PAT)


def test_undo_passes_over_an_assignment_for_good():
    play = Play("ki", DUEL + "Ren: blast Mara 400\nassign Mara to Pat for good")
    assert [play.table.play("undo").undoes for _ in range(2)] == [(5,), (4,)]
    assert play.table.view().named("Mara").player == "Pat"
    assert play.table.play("undo").undoes == (3, 6)
    play.say("undo")
    play.refuses("undo", "table.undo", Illegal)


def test_a_fork_goes_on_alone_and_can_reach_back():
    play = Play("ki", DUEL + "Ren: blast Mara 400")
    fork = play.table.fork()
    fork.play("Mara: take; pass")
    fork.play("amend line 5 to Ren: blast Mara 40")
    assert (fork.value("Mara", "durability"), len(fork.log())) == (3960, 7)
    assert (play.table.value("Mara", "durability"), play.table.version) == (4000, 5)


def test_states_that_are_reached_in_two_ways_have_one_key():
    one = Play("ki", DUEL + "set Ren: stamina 5\nset Mara: stamina 6").table
    other = Play("ki", DUEL + "set Mara: stamina 6\nset Ren: stamina 5").table
    assert len({one.state.key, other.state.key}) == 1
    other.play("set Ren: stamina 4")
    assert one.state.key != other.state.key


@pytest.mark.parametrize("hiding", ["hide", "hide figures"])
def test_an_amend_that_leaves_the_hiding_off_is_refused(hiding):
    play = Play("ki", f"Ninja: join pl 900; {hiding}")
    assert "uncover Ninja" in play.refuses("amend line 2 to Ninja: join pl 950", "table.amend")
    play.say(f"amend line 2 to Ninja: join pl 950; {hiding}")
    assert "950" not in repr([post.ruling for post in play.table.posts(SPECTATOR, 0, 9)])
    play.say("reveal Ninja\namend line 2 to Ninja: join pl 970\nexpect Ninja: pl 970")


def test_a_veto_of_an_amend_says_that_the_move_goes():
    play = Play("ki", f"{DUEL}Ren: blast Mara 200\namend line 5 to Ren: blast Mara 150")
    assert "the place of line 5" in play.say("veto line 6")


@pytest.mark.parametrize(
    ("hiding", "new", "secret"),
    [("hide", "Ren: challenge Ninja", "Ninja"), ("hide figures", "set Ninja: stamina 777", "777")],
)
def test_an_amended_line_tells_its_first_author_no_secret(hiding, new, secret):
    play = Play("ki", f"Ren: join pl 1500\nassign Ren to Pat\nNinja: join pl 4321; {hiding}")
    number = play.table.play("spend 1 stamina // He jogs.", PAT).number
    play.say(f"amend line {number} to {new}")
    told = repr([post.ruling for post in play.table.posts(PAT, 0, 9)])
    assert (secret in told, "He jogs" in told) == (False, True)


@pytest.mark.parametrize("typed", ["3", "#3", "line3", "3.", "3, too strong", "3 because I say"])
def test_a_bare_number_after_veto_is_a_line(typed):
    play = Play("ki", "Ren: join pl 1\nMara: join pl 1\nKai: join pl 1")
    assert play.table.play(f"veto {typed}").undoes == (3,)


def test_a_reason_may_begin_with_a_number():
    play = Play("ki", "Ren: join pl 1\nMara: join pl 1\nKai: join pl 1")
    assert play.table.play("veto 3 is a crowd").undoes == (4,)
