"""`dantian simulate`, as a user runs it."""

import json

import pytest

from tests.support import ROOT, dantian

DUEL = ROOT / "examples/lab/charging.txt"


def test_a_table_from_a_script():
    done = dantian("simulate", DUEL, "-n", 10, "--in-order", "--seed", 3)
    assert done.returncode == 0
    assert "10 fights, seed 3" in done.stdout
    assert "100.0% (72.2–100.0)" in done.stdout


def test_a_stored_campaign_is_left_as_it_was():
    dantian("run", DUEL, "--campaign", "Dojo")
    before = dantian("log", "Dojo").stdout
    done = dantian(
        "simulate", "--campaign", "Dojo", "-n", 3, "--setup", "rule budget 50%", "--json"
    )
    assert json.loads(done.stdout)["trials"][0]["mean_rounds"] == 4
    assert "Mara" in before
    assert dantian("log", "Dojo").stdout == before


def test_ones_own_strategy_runs_in_every_process(tmp_path):
    plans = tmp_path / "my plans.py"
    plans.write_text('def meek(turn):\n    return "take" if turn.me.incoming else "pass"\n')
    output = tmp_path / "results.csv"
    done = dantian("simulate", DUEL, "-n", 100, "-j", 2, "-s", f"Ren={plans}:meek", "-o", output)
    assert done.returncode == 0, done.stderr
    assert ",Mara,Mara,blaster," in output.read_text("utf-8-sig")
    assert ",100,100,1.0," in output.read_text("utf-8-sig")


def test_a_report_and_the_list_of_strategies(tmp_path):
    output = tmp_path / "report.html"
    dantian("simulate", DUEL, "-n", 2, "--sweep", "budget", "--over", "20%..22%", "-o", output)
    assert output.read_text("utf-8").count("<figure>") == 3
    listing = dantian("simulate", "--strategies").stdout
    assert "charger" in listing
    assert "berserker" in listing


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 2, "either a script or --campaign"),
        (["--campaign", "Nowhere"], 2, "Nowhere"),
        ([DUEL, "--sweep", "budget"], 2, "go together"),
        ([DUEL, "-o", DUEL], 2, "is the script"),
        ([DUEL, "--sweep", "budgte", "--over", "10%"], 1, 'Did you mean "budget"'),
        ([DUEL, "-s", "Rin=wild"], 1, 'Nobody here is called "Rin"'),
    ],
)
def test_a_wrong_call(arguments, status, cause):
    done = dantian("simulate", *arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
