"""Dantian, a referee for martial-arts role-play. See docs/python.md for what is promised stable."""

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

__version__ = "1.0.0"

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
