"""The calculator's questions, as a form asks them and as `dantian odds` does."""

import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dantian import Refusal, odds
from dantian.calculator import QUESTIONS
from dantian.core.panels import Chart
from dantian.language.cursor import Scope
from dantian.language.forms import form_of
from tests.support import dantian


def answer(verb, **cells):
    return form_of(QUESTIONS[verb]).fill(cells, Scope()).answer()


def charts(panels):
    return {p.label: p.rows for panel in panels for p in panel.parts if isinstance(p, Chart)}


@pytest.mark.parametrize("verb", QUESTIONS)
def test_every_input_has_a_default_and_help(verb):
    assert all(blank.help and not blank.required for blank in form_of(QUESTIONS[verb]).blanks)
    assert answer(verb)


def test_one_die_against_none():
    (panel,) = answer("attack", attack="1", defence="0")
    assert charts([panel])["Damage"] == tuple((str(n), Fraction(1, 10)) for n in range(10, 20))
    assert "Average damage: 14.5" in str(panel)


def test_yans_ritual():
    assert "Chance to finish: 74.75%" in str(answer("ritual", dice="8", difficulty="7")[0])
    assert "Chance to finish: 93.38%" in str(answer("ritual", botch="revised")[0])


@settings(max_examples=40)
@given(st.integers(0, 25), st.integers(0, 25), st.integers(0, 60), st.integers(1, 30))
def test_each_bar_holds_just_the_outcomes_that_it_names(attack, defence, bonus, rank_value):
    cells = {"attack": attack, "defence": defence, "attack_bonus": bonus, "rank_value": rank_value}
    rows = charts(answer("attack", **{name: str(n) for name, n in cells.items()}))["Damage"]
    margins = odds.margin(attack, defence, attack_bonus=bonus, rank_value=rank_value)
    assert sum(share for _, share in rows) == 1
    for name, share in rows:
        words = name.split()
        low = 0 if "less" in words else int(words[0])
        high = 10**6 if "more" in words else int(words[-1 if "to" in words else 0])
        assert share == sum(p for margin, p in margins.items() if low <= max(margin, 0) <= high)


@pytest.mark.parametrize("verb", QUESTIONS)
@pytest.mark.parametrize("end", ["low", "high"])
def test_the_ends_of_each_range_answer_or_are_refused(verb, end):
    for blank in form_of(QUESTIONS[verb]).blanks:
        slot = getattr(blank.slot, "inner", blank.slot)
        if hasattr(slot, end):
            try:
                panels = answer(verb, **{blank.name: blank.bound(getattr(slot, end))})
            except odds.Uncountable:
                assert end == "high"
            else:
                assert len(json.dumps([panel.to_json() for panel in panels])) < 10_000


def test_a_fighter_needs_some_power():
    with pytest.raises(Refusal, match="too low"):
        answer("ki", pl="0")


def test_the_command_draws_bars_and_reads_inputs_in_any_style():
    done = dantian("odds", "net-successes", "1", "6")
    assert done.returncode == 0
    assert "1   50%  " + "█" * 30 in done.stdout
    assert dantian("odds", "net_successes", "--difficulty=6,", "--dice", "1").stdout == done.stdout


def test_the_command_gives_json():
    found = json.loads(dantian("odds", "best-set", "2", "--json").stdout)
    assert found["panels"][0]["parts"][1]["rows"] == [["1", "90%"], ["2", "10%"]]


def test_the_command_lists_and_explains_its_questions():
    listing = dantian("odds").stdout
    assert all(question.example in listing for question in QUESTIONS.values())
    assert "2 to 10" in dantian("odds", "help", "ritual").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [("ritul", '"ritual"?'), ("ritual 101", "0 to 100"), ("ritual 100 6 9000 9000", "too much")],
)
def test_the_command_refuses(words, cause):
    done = dantian("odds", *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
