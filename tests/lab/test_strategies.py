"""The games' own strategies: no sheet or house rule makes the referee refuse them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dantian import Table, lab
from dantian.games.lone_wolf.bots.strategies import balanced
from tests.support import ROOT, SCRIPTS, Play


def some(*options):
    return st.lists(st.sampled_from(options), unique=True, max_size=5)


def fight(data, game, lines):
    table = Play(game, "\n".join(lines)).table
    names = st.sampled_from(list(table.game.sparring().strategies))
    picks = {sheet.name: data.draw(names) for sheet in table.state.on_stage()}
    tally = lab.simulate(table, fights=2, rounds=15, strategies=picks, seed=1).trials[0].tally
    assert tally.wins.total() + tally.draws + tally.stalemates == 2


KI_RULES = some(
    "preset tournament", "rule dodging rolled", "rule dodge-limit 0", "rule stamina 50%",
    "rule empty-stamina winded", "rule turn-order free", "rule concentration 90%",
    "rule charge-rate 45%", "rule charge-cap 10%", "rule budget 1%", "rule natural-charge 60%",
    "rule wounds-carry-over on", "rule speed 1%", "rule stamina 4000%",
)  # fmt: skip
KI_TECHNIQUES = some("Sun Spear", "Rust Palm", "Furnace Heart", "Quiet Pond", "Nova", "Jab")
KI_LIBRARY = (
    "technique Nova: power 20%, rate 60%, cap 300%, least 100%, stamina 150%",
    "technique Jab: power 45%",
)


@settings(max_examples=80)
@given(st.data(), KI_RULES, st.integers(2, 4))
def test_ki(data, rules, cast):
    lines = [*KI_LIBRARY, *rules]
    for name in "ABCD"[:cast]:
        known = data.draw(KI_TECHNIQUES)
        level = data.draw(st.sampled_from(["1", "333.33", "1500", "2k", "1 million"]))
        lines.append(f"{name}: join pl {level}" + "".join(f", technique {t}" for t in known))
        lines += [f"{name}: use Quiet Pond"] if "Quiet Pond" in known else []
        lines += data.draw(some(f"{name}: lower to 10%", f"hide {name}"))[:1]
    fight(data, "ki", lines)


WOLF_RULES = some(
    "rule lone-armed 0", "rule lone-unarmed 0", "rule free-benefits 0", "rule box 3",
    "rule choosing-degree 2", "rule effort-loss 3", "rule defence-loss 50", "rule focus-ranks 1",
    'site left leg: effect "takes training"', "rule deadly-loss 0",
)  # fmt: skip
WOLF_PARTS = some(
    "degree 0", "focus 2", "chakra 2, pool 3, recovery 3", "aura 15", "training deadly", "auto",
    "technique Falling Mountain", "technique Willow Bends", "technique Heron's Needle",
)  # fmt: skip
WOLF_WEAPONS = ("", ", weapon Scrap Sabre", ", weapon Iron Fan", ", weapon Hooked Spear")
WOLF_WOUNDS = some(
    "left arm effort", "right arm chakra rank 2", "left leg focus rank 4", "right leg effort",
    "fear effort rank 0", "torso effort deadly",
)  # fmt: skip


@settings(max_examples=60)
@given(st.data(), WOLF_RULES, st.integers(2, 3))
def test_lone_wolf(data, rules, cast):
    lines = list(rules)
    for name in "ABC"[:cast]:
        parts = ", ".join(
            [f"effort {data.draw(st.integers(0, 9))}, boxes 4", *data.draw(WOLF_PARTS)]
        )
        lines.append(f"{name}: join {parts}{data.draw(st.sampled_from(WOLF_WEAPONS))}")
        lines += [f"afflict {name} {wound}" for wound in data.draw(WOLF_WOUNDS)]
    fight(data, "lone-wolf", lines)


def test_a_wound_that_nobody_names_is_settled():
    def vague(turn):
        me = turn.me
        if me.dice and not (me.damage or me.incoming):
            return f"attack {turn.foes[0].name} best; pass"
        return balanced(turn)

    table = Play("lone-wolf", "Nuke: join effort 9, boxes 9\nCrane: join effort 2, boxes 9").table
    tally = lab.simulate(table, fights=3, strategies={"Nuke": vague}, seed=1).trials[0].tally
    assert tally.mean_wounds("Crane")["ranks gained"] > 3


@pytest.mark.parametrize("script", ["ki-duel.txt", "lone-wolf-fight.txt"])
def test_a_fight_can_start_from_any_moment_of_a_campaign(script):
    lines = [
        line
        for line in (SCRIPTS / script).read_text("utf-8").splitlines()
        if line and line[0] != "#"
    ]
    table, fought = Table(lines[0].split()[1], seed=1), 0
    for line in lines:
        table.play(line)
        if len(table.state.cast) > 1 and not line.startswith("expect"):
            fought += lab.simulate(table, fights=1, rounds=5, seed=1).trials[0].tally.fights
    assert fought > 10


def wins(script, side, fights, **options):
    first, *lines = (
        line
        for line in (ROOT / "examples/lab" / script).read_text("utf-8").splitlines()
        if line[0] != "#"
    )
    table = Play(first.split()[1], "\n".join(lines)).table
    return [
        t.tally.win_rate(side) for t in lab.simulate(table, fights=fights, seed=1, **options).trials
    ]


def test_the_documented_finding_on_an_injured_arm():
    options = {
        "strategies": {"Crane": ["mechanical", "dramatic"]},
        "sweep": lab.Sweep("Crane: left arm rank", "1, 4"),
    }
    mechanical_1, dramatic_1, mechanical_4, dramatic_4 = wins(
        "injured-arm.txt", "Crane", 80, **options
    )
    assert dramatic_1 == dramatic_4
    assert mechanical_1.low > dramatic_1.high
    assert dramatic_4.share > mechanical_4.share


def test_the_documented_finding_on_charging():
    options = {"strategies": {"Ren": "charger"}, "sweep": lab.Sweep("charge-rate", "30%, 40%")}
    assert [rate.share for rate in wins("charging.txt", "Ren", 8, **options)] == [0, 0]
    steady = wins("charging.txt", "Ren", 8, setup=["rule concentration 35%"], **options)
    assert [rate.share for rate in steady] == [0, 1]
