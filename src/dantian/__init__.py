"""Dantian, a referee for martial-arts role-play. docs/programmers/python.md has its promises."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dantian.core.refusal import (
        Ambiguous,
        Illegal,
        Mismatch,
        NotPermitted,
        Refusal,
        Uncountable,
        Unreadable,
    )
    from dantian.core.registry import game_names
    from dantian.core.seats import GM, SPECTATOR, Seat
    from dantian.table.ruling import Ruling
    from dantian.table.table import Table

__version__ = "1.1.0"

__all__ = [
    "GM",
    "SPECTATOR",
    "Ambiguous",
    "Illegal",
    "Mismatch",
    "NotPermitted",
    "Refusal",
    "Ruling",
    "Seat",
    "Table",
    "Uncountable",
    "Unreadable",
    "game_names",
]


def __getattr__(name: str) -> object:
    """Imports the engine on first use, so that the command line can prepare for it."""
    if name in __all__:
        for home in ("core.refusal", "core.seats", "core.registry", "table.ruling", "table.table"):
            if (found := vars(import_module(f"dantian.{home}")).get(name)) is not None:
                globals()[name] = found
                return found
    raise AttributeError(f"module 'dantian' has no attribute {name!r}")
