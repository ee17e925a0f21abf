"""The optional parts of an installation."""

import sys


def how_to_install(extra: str) -> str:
    """It names this interpreter, since a bare `pip` often belongs to another."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'In the folder of Dantian, run: {python} -m pip install ".[{extra}]"'
