"""Time limits, on a clock that the test turns."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from dantian import Illegal, NotPermitted, Seat, Unreadable
from dantian.campaigns.deadlines import MOST_UNATTENDED, Deadlines

HOUR = 3600
ONE = Seat("player", "One")
DUEL = "Ren: join pl 1500\nMara: join pl 2k\nassign Ren to One\nassign Mara to Two\nfight"
BRAWL = """Ren: join effort 5, boxes 5
assign Ren to One
Mara: join effort 5, boxes 5
scene action; round; initiative Ren 9, Mara 1"""


class Timed:
    def __init__(self, store, game, script):
        self.now, self.campaign = 1e9, store.create("Slow", game)
        self.deadlines = Deadlines(store, lambda: self.now)
        self.say(f"{script}\nrule time-limit 1 day")

    def say(self, script, **how):
        for line in script.splitlines():
            self.campaign.play(line, **how)
        return self.after(0)

    def after(self, seconds):
        """Each name that is waited for, with how far its wait has come."""
        self.now += seconds
        waits = self.deadlines.keep(self.campaign).by_character.values()
        return {w.name: "late" if w.late else "reminded" if w.reminded else "" for w in waits}

    def runs_out(self):
        self.after(18 * HOUR)
        return self.after(6 * HOUR)

    @property
    def by_the_clock(self):
        return [r.line for r in self.campaign.table().log() if r.seat == "The clock"]


@pytest.fixture
def duel(store):
    return Timed(store, "ki", DUEL)


def test_a_reminder_comes_first_and_then_the_gm_is_asked(duel):
    assert duel.after(18 * HOUR - 1) == {"Ren": ""}
    assert duel.after(1) == duel.after(6 * HOUR - 1) == {"Ren": "reminded"}
    assert duel.after(1) == duel.after(500 * HOUR) == {"Ren": "late"}
    assert duel.by_the_clock == []
    assert duel.say("Ren: pass") == {"Mara": ""}


def test_talk_buys_no_time(duel):
    duel.after(17 * HOUR)
    duel.say("Ren: say Give me a moment.")
    assert duel.after(HOUR) == {"Ren": "reminded"}


def test_nobody_is_skipped_without_notice_after_the_server_was_off(duel):
    duel.say("rule when-late skip")
    assert duel.after(500 * HOUR) == duel.after(6 * HOUR - 1) == {"Ren": "reminded"}
    assert duel.after(1) == {"Mara": ""}
    assert duel.by_the_clock == ["skip Ren"]


def test_no_fight_plays_itself_out(duel):
    duel.say("rule when-late skip")
    for _ in range(MOST_UNATTENDED + 3):
        waits = duel.runs_out()
    assert (waits, len(duel.by_the_clock)) == ({"Ren": "late"}, MOST_UNATTENDED)
    duel.say("Ren: pass")
    assert duel.runs_out() == {"Ren": ""}


def test_several_servers_skip_once(duel):
    duel.say("rule when-late skip")
    duel.after(18 * HOUR)
    duel.now += 6 * HOUR
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(duel.after, [0] * 4)) == [{"Mara": ""}] * 4
    assert duel.by_the_clock == ["skip Ren"]


def test_each_bout_has_its_own_clock_and_the_gms_characters_none(store):
    more = "".join(f"{name}: join pl 900\n" for name in ("Kai", "Tao", "Bo", "Li"))
    bouts = "assign Kai to Three\nfight Ren, Mara\nfight Kai, Tao\nfight Bo, Li"
    table = Timed(store, "ki", DUEL.replace("fight", f"{more}{bouts}"))
    table.after(10 * HOUR)
    table.say("Ren: pass")
    assert table.after(8 * HOUR) == {"Mara": "", "Kai": "reminded"}


def test_the_clock_goes_on_in_lone_wolf(store):
    table = Timed(store, "lone-wolf", f"{BRAWL}\nrule when-late skip")
    owed = table.campaign.table().prompts()[0]
    table.runs_out()
    assert len(table.by_the_clock) == 1
    assert table.campaign.table().prompts()[0] != owed


def test_the_computer_makes_one_whole_turn_and_gives_the_character_back(duel):
    duel.say("rule when-late computer\nRen: punch Mara 100")
    assert duel.runs_out() == {"Ren": ""}
    assert {line.partition(":")[0] for line in duel.by_the_clock} == {"Mara"}
    assert not any(sheet.autoplay for sheet in duel.campaign.table().state.cast.values())
    for _ in range(MOST_UNATTENDED - 1):
        assert "late" not in duel.runs_out().values()
    assert "late" in duel.runs_out().values()


def test_the_computer_rolls_for_a_late_player_in_lone_wolf(store):
    table = Timed(store, "lone-wolf", f"{BRAWL}\nrule when-late computer")
    table.runs_out()
    assert table.by_the_clock[0] == "Ren: roll"


@pytest.mark.parametrize("when_late", ["skip", "computer"])
def test_the_clock_benches_nobody(store, when_late):
    casting = "Yan: join metal 4, yugen 3; cast Ear for Lies\nassign Yan to One"
    table = Timed(store, "ichih", f"{casting}\nrule when-late {when_late}")
    assert table.runs_out() == {"Yan": "late"}


def test_no_time_runs_for_one_who_is_away(duel):
    duel.after(17 * HOUR)
    assert duel.say("Ren: away until Friday", seat=ONE) == duel.after(500 * HOUR) == {}
    assert "away until Friday" in str(duel.campaign.play("show Ren"))
    with pytest.raises(NotPermitted):
        duel.say("Mara: away", seat=ONE)
    assert duel.say("Ren: back", seat=ONE) == duel.after(17 * HOUR) == {"Ren": ""}
    with pytest.raises(Illegal, match="not away"):
        duel.say("Ren: back")


def test_going_away_is_no_move(duel):
    before = duel.campaign.table().prompts()
    duel.say("Mara: away\nRen: away\nall: back")
    assert duel.campaign.table().prompts() == before


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("10 minutes", "10 minutes"),
        ("30m", "30 minutes"),
        ("24H", "24 hours"),
        ("1.5d", "36 hours"),
        ("1 week", "168 hours"),
    ],
)
def test_a_limit_in_other_units(duel, typed, told):
    assert f"→ {told}" in str(duel.campaign.play(f"rule time-limit {typed}"))


@pytest.mark.parametrize("hours", ["0", "9000", "400 days"])
def test_a_limit_has_bounds(duel, hours):
    with pytest.raises(Unreadable, match="at most a year"):
        duel.say(f"rule time-limit {hours}")


def test_nothing_is_kept_of_a_limit_or_a_campaign_that_is_gone(store, duel):
    assert duel.deadlines.kept() == [duel.campaign.id]
    assert duel.say("rule time-limit none") == {}
    assert duel.deadlines.kept() == []
    duel.say("rule time-limit 0.5")
    duel.campaign.bookmarks.move(ONE, 3)
    assert "reminded" not in duel.campaign.export()
    store.delete(duel.campaign)
    assert store.notes.list() == {}
