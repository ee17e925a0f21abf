"""The interactive table, in a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys

import pytest

from dantian.campaigns import Campaigns

pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")


class Keyboard:
    def __init__(self, *arguments):
        self.fd, terminal = pty.openpty()
        env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = [sys.executable, "-m", "dantian", "play", *arguments]
        self.process = subprocess.Popen(
            command, stdin=terminal, stdout=terminal, stderr=terminal, env=env
        )
        os.close(terminal)
        self.seen = b""
        self.read_to = 0

    def press(self, keys, *until):
        os.write(self.fd, keys.encode())
        for text in until:
            while (found := self.seen.find(text.encode(), self.read_to)) < 0:
                assert select.select([self.fd], [], [], 30)[0], self.seen.decode()
                self.seen += os.read(self.fd, 65536)
            self.read_to = found + len(text.encode())


@pytest.fixture
def sit(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("DANTIAN_DB", str(tmp_path / "games.db"))
    monkeypatch.setenv("COLUMNS", "80")
    keyboards = []

    def sit(*arguments):
        keyboards.append(Keyboard(*arguments))
        return keyboards[-1]

    yield sit
    for keyboard in keyboards:
        keyboard.process.kill()
        keyboard.process.wait()
        os.close(keyboard.fd)


def test_a_newcomer_is_guided_through_a_fight(sit):
    keyboard = sit()
    keyboard.press("", "Which game?")
    keyboard.press("\r", "As written, or a contest?", "Which way?")
    keyboard.press("\r", "Ren: join pl 1500")
    for line in ("Mara: join pl 2k", "> fight", "blast Mara 20%", "kick Ren", "charge blast"):
        keyboard.press("\r", "Enter plays", line.removeprefix("> "))
    keyboard.press("\r", "█", "It is Mara's post.", "Open to Mara: punch", "Mara>")
    keyboard.press("oops\x03", "The line is dropped", "Mara>")
    keyboard.press("stre\t", "am")
    keyboard.press("Ren 5\r", "[[ 5 @ 1,000 ]]", "Ren>")
    keyboard.press("\x04")
    assert keyboard.process.wait(60) == 0
    assert not re.search(rb"\x1b\[(\d+;)*3[1-6]m", keyboard.seen)


def paste(*lines):
    return "\x1b[200~" + "\n".join(lines) + "\x1b[201~\r"


def test_a_contest_is_asked_for_once(sit):
    keyboard = sit("Cup", "--game", "ki")
    keyboard.press("", "blocks cost", "Which way?")
    keyboard.press("contset\r", "Type 1 or 2.", "Which way?")
    keyboard.press("contest\r", "block-cost", "GM>")
    keyboard.press("\x04", "Saved.")
    keyboard = sit("Cup")
    keyboard.press("log\r", "2 [GM] preset contest")
    assert b"Which way?" not in keyboard.seen


def test_what_others_say_comes_without_a_key(sit):
    keyboard = sit("Saga", "--game", "ki")
    keyboard.press("", "Which way?")
    keyboard.press("Ren: join pl 1500\r", "Ren joins", "GM>")
    keyboard.press("narrate Rain; then thunder.\r", "GM>")
    with Campaigns() as store:
        next(store.open("Saga").follow(after=2))  # the prompt shows before the line is stored
        store.open("Saga").play("Ren: say Who is there?")
    keyboard.press("", "From the other seats", "Ren says: Who is there?", "GM>")
    keyboard.press("log\r", "3 [GM] narrate", "Rain; then thunder.", "4 [GM] say", "GM>")


def test_typing_replaces_the_guides_suggestion(sit):
    keyboard = sit()
    keyboard.press("", "Which game?")
    keyboard.press("lone\r", "Nuke: join")
    keyboard.press("help\r", "For the GM", "log lists the last lines", "Nuke: join")
    keyboard.press("\t, degree 3\r", "Nuke joins. Degree 3")


def test_an_evening_with_a_slip_and_a_restart(sit):
    keyboard = sit("Roof", "Top", "--game", "ki")
    keyboard.press("", 'campaign "Roof Top"', "Which way?")
    lines = ("Ren: join pl 1500", "Mara: join pl 2k", "fight", "blast Mara 451", "take", "pass")
    keyboard.press(paste(*lines), "451 is over", "Not played: the 2 lines after it.", "Ren>")
    keyboard.press("why\r", "A mixed post is worth", "Ren>")
    keyboard.press("blast Mara 450\r", "Mara>")
    keyboard.press("save\r", "Every line is saved as you play it.", "Mara>")
    keyboard.press("quit\r", 'dantian play "Roof Top"')

    keyboard = sit("Roof Top")
    keyboard.press("", "Where you left off", "5 [GM] Ren: blast Mara 450", "Mara>")
    keyboard.press("log\r", "2 [GM] Ren: join pl 1500", "Mara>")


def test_a_line_that_is_posted_still_shows_what_it_asked_for(sit):
    keyboard = sit("--game", "ki", "--post", "plain", "--no-save")
    keyboard.press("", "Which way?")
    keyboard.press("Ren: join pl 1500; standings\r", "Won", "To post:", "GM>")
    keyboard.press("Ninja: join pl 900; hide\r", "Nothing to post")


def test_undo_in_practice_leaves_you_your_own_character(sit):
    keyboard = sit("--practice", "--game", "ki")
    keyboard.press("", "Ren>")
    keyboard.press("blast Mara 10\r", "Mara: ", "Ren>")
    keyboard.press("undo\r", "The computer is waiting", "Ren>")
