"""The interactive table, in a real pseudo-terminal."""

import os
import re
import select
import subprocess
import sys

import pytest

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
                assert select.select([self.fd], [], [], 60)[0], self.seen.decode()
                self.seen += os.read(self.fd, 65536)
            self.read_to = found + len(text.encode())


def test_a_newcomer_is_guided_through_a_fight():
    keyboard = Keyboard()
    try:
        keyboard.press("", "Which game?")
        keyboard.press("\r", "Ren: join pl 1500")
        for line in ("Mara: join pl 2k", "> fight", "blast Mara 20%", "kick Ren", "charge blast"):
            keyboard.press("\r", "Enter plays", line.removeprefix("> "))
        keyboard.press("\r", "█", "It is Mara's post.", "Open to Mara: punch", "Mara>")
        keyboard.press("oops\x03", "The line is dropped", "Mara>")
        keyboard.press("stre\t", "am")
        keyboard.press("Ren 5\r", "[[ 5 @ 1,000 ]]", "Ren>")
        keyboard.press("\x04")
        assert keyboard.process.wait(60) == 0
    finally:
        keyboard.process.kill()
        os.close(keyboard.fd)
    assert not re.search(rb"\x1b\[(\d+;)*3[1-6]m", keyboard.seen)
