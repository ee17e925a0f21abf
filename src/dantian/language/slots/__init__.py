"""Slots are the field types of commands. Each owns its parsing, printing, completion and widget."""

from dantian.language.slots.base import MISS, Help, Labelled, Many, OrNone, Slot, Wrapper
from dantian.language.slots.names import Character, Phrase, Title
from dantian.language.slots.numbers import Face, Number, Quantity, Share, Whole
from dantian.language.slots.words import Choice, Flag, InnerLine, Switch, Text

__all__ = [
    "MISS", "Character", "Choice", "Face", "Flag", "Help", "InnerLine", "Labelled", "Many",
    "Number", "OrNone", "Phrase", "Quantity", "Share", "Slot", "Switch", "Text", "Title", "Whole",
    "Wrapper",
]  # fmt: skip
