import json

import pytest

from tests.support import SCRIPTS, dantian

SCRIPT = "game ki\nRen: join pl 100\nRen: blsat\n\nexpect Ren: pl 1\nexpect Ren: pl 100\n"


def test_a_scenario_passes_as_windows_saves_it(tmp_path):
    text = (SCRIPTS / "ki-duel.txt").read_text(encoding="utf-8")
    (tmp_path / "duel.txt").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    saved, clean = dantian("run", tmp_path / "duel.txt"), dantian("run", "-", stdin=text)
    assert (saved.returncode, saved.stdout) == (0, clean.stdout)
    assert "Durability 3,850 → 3,750" in clean.stdout
    assert "\x1b" not in clean.stdout


def test_it_stops_at_the_first_failure_and_names_the_line():
    done = dantian("run", "-", stdin=SCRIPT)
    assert done.returncode == 1
    assert done.stderr.startswith("Line 3: Unreadable at column 6")
    assert "Line 5" not in done.stderr


def test_keep_going_in_json():
    done = dantian("run", "-", "--json", "--keep-going", stdin=SCRIPT)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [(a["line"], a["ok"]) for a in answers] == [
        (1, True),
        (2, True),
        (3, False),
        (5, False),
        (6, True),
    ]
    assert answers[3]["refusal"]["kind"] == "mismatch"


def test_a_seed_repeats_the_dice():
    script = "game push-hands\nrule footing 100\nA: join\nB: join\n" + "A: push B\n" * 12
    first, again, other = (dantian("run", "-", "--seed", s, stdin=script).stdout for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("script", "words"),
    [("", "nothing to referee"), ("Ren: pass", "game ki"), ("game kii", '"ki"')],
)
def test_a_script_must_name_its_game(script, words):
    done = dantian("run", "-", stdin=script)
    assert done.returncode == 1
    assert words in done.stderr


def test_a_file_that_cannot_be_opened(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(50_000_001)
    for name, words in [
        ("missing.txt", "Cannot open"),
        (".", "Cannot open"),
        ("huge.txt", "50 MB"),
    ]:
        done = dantian("run", tmp_path / name)
        assert done.returncode == 2
        assert words in done.stderr


def test_play_takes_a_pipe():
    done = dantian("play", stdin="game ki\nRen: join pl 100\nshow Ren")
    assert done.returncode == 0
    assert "Stamina: 400 of 400" in done.stdout


def test_why():
    assert "Reading" in dantian("why", "ki.rounding").stdout
