"""The lab: its results against what can be worked out, its options and its refusals."""

import csv
import io
import json
import re
from fractions import Fraction
from html.parser import HTMLParser

import pytest

from dantian import Refusal, lab, odds
from tests.support import Play

DUEL = "Ren: join pl 1500\nMara: join pl 1500"


def duel(script="", **options):
    table = Play("ki", f"{DUEL}\n{script}").table
    return lab.simulate(table, **{"fights": 4, "seed": 1, "shuffle": False} | options)


def test_equal_blasters_fight_seven_rounds_and_the_first_wins():
    (trial,) = duel().trials  # 3,000 durability ÷ 450 a post
    assert (trial.tally.wins, trial.tally.lengths) == ({"Ren": 4}, {7: 4})
    assert trial.tally.mean_wounds("Mara") == {"durability lost": 3000, "stamina spent": 6 * 450}
    assert trial.tally.mean_wounds("Ren") == {"durability lost": 6 * 450, "stamina spent": 7 * 450}


def test_the_order_is_shuffled():
    rate = duel(fights=60, shuffle=True).trials[0].tally.win_rate("Ren")
    assert 0 < rate.low < 0.5 < rate.high < 1


def one_blow(turn):
    if turn.me.damage:
        return "absorb"
    if turn.me.incoming:
        return "defend best" if turn.me.name == "Crane" else "defend"
    if not turn.me.rolled:
        return "roll"
    return "attack Crane best; pass" if turn.me.name == "Nuke" else "pass"


def test_the_dice_agree_with_the_exact_odds():
    table = Play(
        "lone-wolf", "Nuke: join effort 5\nCrane: join effort 4\nset Crane: health 0"
    ).table
    results = lab.simulate(table, fights=600, rounds=1, strategies={"all": one_blow}, seed=1)
    tally = results.trials[0].tally
    hits = sum(share for margin, share in odds.margin(5, 4).items() if margin > 0)
    assert tally.win_rate("Nuke").low < hits < tally.win_rate("Nuke").high
    assert tally.wins["Nuke"] + tally.stalemates == 600


@pytest.mark.parametrize(
    ("count", "fights", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_wilson_intervals(count, fights, low, high):
    rate = lab.Rate.of(count, fights)
    assert rate == pytest.approx((count / fights, low, high), abs=5e-5)
    for end in {rate.low, rate.high} - {0, 1}:  # each end is 1.96 of its own errors away
        assert abs(rate.share - end) == pytest.approx(
            1.96 * (end * (1 - end) / fights) ** 0.5, 1e-4
        )


def test_a_stalemate_is_counted_apart():
    results = duel(strategies={"all": "blocker"}, rounds=30)
    tally = results.trials[0].tally
    assert (tally.stalemates, tally.wins, tally.mean_rounds) == (4, {}, None)
    assert "still going after 30 rounds" in str(results)


def test_a_fight_in_which_all_fall_is_a_draw():
    lines = "\n".join(f"{n}: join\nafflict {n} torso effort rank 11 deadly" for n in "AB")
    results = lab.simulate(Play("lone-wolf", lines).table, fights=2)
    assert results.trials[0].tally.draws == 2
    assert "Draws" in str(results)


def test_a_seed_gives_the_same_results_on_any_number_of_cores():
    options = {"fights": 75, "shuffle": True, "strategies": {"Ren": ["wild", "dodger"]}}
    alone = duel("rule dodging rolled", jobs=1, **options)
    heard = []
    assert (
        duel("rule dodging rolled", jobs=3, progress=lambda *n: heard.append(n), **options) == alone
    )
    assert heard[-1] == (150, 150)
    assert duel("rule dodging rolled", seed=2, **options).trials != alone.trials


def test_the_table_does_not_change():
    table = Play("ki", DUEL).table
    before = table.version, table.state
    lab.simulate(table, fights=1, setup=["rule budget 50%"], sweep=lab.Sweep("Ren: pl", [900]))
    assert (table.version, table.state) == before


def test_sweeps_of_a_rule_a_field_and_a_line():
    def rounds(*sweep):
        return {t.value: t.tally.mean_rounds for t in duel(sweep=lab.Sweep(*sweep)).trials}

    assert rounds("budget", "20%..50% by 15%") == {"20%": 10, "35%": 6, "50%": 4}
    assert rounds("Mara: normal pl", "225, 1,125") == {"225": 1, "1,125": 5}
    assert rounds("rule durability {}x", range(1, 3)) == {"1": 4, "2": 7}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1..3", "1 2 3"),
        ("1k to 2k step 500", "1000 1500 2000"),
        ("0..30%", "0% 10% 20% 30%"),
        ("100,200,300", "100 200 300"),
        ("on, off,  on", "on off"),
    ],
)
def test_ways_to_write_values(text, values):
    assert [value for value, _ in lab.Sweep("x", text).lines()] == values.split()


def test_sides_and_the_strategies_of_groups():
    (trial,) = duel(
        "Kai: join pl 1500, team red\nBo: join pl 9k\nbench Bo",
        sides={"ren": "Red"},
        strategies={"Kai": "adept", "red": "blaster", "all": "charger"},
    ).trials
    assert trial.strategies == {"Ren": "blaster", "Mara": "charger", "Kai": "adept"}
    assert trial.tally.wins == {"Red": 4}


def test_a_strategy_sees_no_more_than_its_player_would():
    seen = set()

    def spy(turn):
        seen.update(foe.level for foe in turn.foes)
        return "pass"

    duel(
        "Mara: learn Quiet Pond\nMara: use Quiet Pond",
        strategies={"Ren": spy, "Mara": lambda _: "pass"},
        rounds=2,
    )
    assert seen == {Fraction(0)}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strategies": {"Ren": "blastr"}}, 'Did you mean "blaster"'),
        ({"strategies": {"Ren": "nowhere.py:plan"}}, "Cannot open"),
        ({"strategies": {"Ren": lambda _: "blast Mara 90%"}}, 'said "Ren: blast Mara 90%". 1,350'),
        ({"strategies": {"Ren": lambda _: "set Mara: durability 0"}}, "said"),
        ({"strategies": {"Ren": lambda _: None}}, "gave None for Ren"),
        ({"strategies": {"Ren": lambda _: 1 / 0}}, "ZeroDivisionError"),
        ({"strategies": {"Ren": lambda _: "gain 1 stamina"}}, "never ends"),
        ({"strategies": {"Ren": lambda _: "pass"}, "jobs": 2, "fights": 100}, "another process"),
        ({"sides": {"Ren": "a", "Mara": "A"}}, "two sides"),
        ({"fights": 0}, "out of range"),
        ({"rounds": 10**9}, "out of range"),
        ({"sweep": lab.Sweep("budget", "1%..900% by 1%")}, "900 trials"),
        ({"sweep": lab.Sweep("budget", "5..1")}, "not a range"),
        ({"sweep": lab.Sweep("budget", "10%..50% by 5")}, "mixes"),
        ({"sweep": lab.Sweep("budget", "")}, "no values"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(Refusal, match=re.escape(cause)) as caught:
        duel(**options)
    assert caught.value.rule == "table.lab"


def test_a_game_with_no_fights():
    with pytest.raises(Refusal, match="no fights"):
        lab.simulate(Play("ichih").table)


def test_csv_and_json_carry_the_same_figures():
    results = duel(sweep=lab.Sweep("budget", "20%, 50%"), sides={"Mara": "=1+1"})
    rows = list(csv.DictReader(io.StringIO(results.to_csv())))
    trials = json.loads(json.dumps(results.to_json()))["trials"]
    assert [(row["value"], row["side"], row["wins"], row["mean_rounds"]) for row in rows] == [
        ("20%", "Ren", "4", "10.0"),
        ("20%", "'=1+1", "0", "10.0"),
        ("50%", "Ren", "4", "4.0"),
        ("50%", "'=1+1", "0", "4.0"),
    ]
    assert trials[1]["sides"][0]["win_rate_low"] == float(rows[2]["win_rate_low"]) == 0.5101
    assert trials[1]["ended_in_round"] == {"4": 4}


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.attributes = [], set()
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names.append(tag)
        self.attributes.update(name for name, _ in attrs)


@pytest.mark.parametrize("sweep", [None, lab.Sweep("budget", "20%, 50%")])
@pytest.mark.parametrize("rounds", [1, 50])
def test_the_page_has_charts_needs_nothing_else_and_keeps_names_as_text(sweep, rounds):
    side = '"><script>'
    page = lab.to_html(
        duel(
            sweep=sweep,
            rounds=rounds,
            sides={"Ren": side},
            strategies={"Mara": ["blaster", "wild"]},
        )
    )
    tags = Tags(page)
    assert {"svg", "table", "circle" if sweep else "rect"} <= set(tags.names)
    assert "script" not in tags.names
    assert not tags.attributes & {"src", "href"}
