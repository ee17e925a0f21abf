"""All that a game is built from. The three built-in games import nothing else of the engine."""

from dantian.core import limits
from dantian.core.act import Act
from dantian.core.amounts import Amount
from dantian.core.audit_hooks import Allowance, Auditing, Finding, Noted
from dantian.core.bot_hooks import WON, Move, Tactics
from dantian.core.command import Command, Joining
from dantian.core.declarations import Answer, FirstQuestion
from dantian.core.events import Event, Whispered
from dantian.core.fields import Field, stored
from dantian.core.game import Game
from dantian.core.lab_hooks import Sparring, Turn
from dantian.core.model import Exact, Model
from dantian.core.moves import Duty, Offer, Span
from dantian.core.names import EVERYONE, did_you_mean, free_name, key
from dantian.core.numbers import chance, percent, shown
from dantian.core.panels import Bar, Chart, Fact, Grid, Note, Panel, Part, Suggestion
from dantian.core.questions import Question, grouped, outcome_chart
from dantian.core.refusal import (
    Illegal,
    NothingToDo,
    NotPermitted,
    Refusal,
    Uncountable,
    Unreadable,
    afford,
)
from dantian.core.registry import load_game
from dantian.core.rules import ODDS, Mark, Rule
from dantian.core.seats import GM
from dantian.core.sentences import Value, Words, counted, figure, listed, openly, spell, words
from dantian.core.state import Board, Sheet, State
from dantian.core.view import View
from dantian.language.cursor import Cursor, Scope
from dantian.language.dice import RealDice
from dantian.language.lines import line_of
from dantian.language.slots import (
    MISS,
    Choice,
    Face,
    Flag,
    Help,
    Labelled,
    Many,
    Number,
    OrNone,
    Quantity,
    Share,
    Slot,
    Switch,
    Whole,
)
from dantian.language.word_slots import Character, Phrase, Text, Title
from dantian.table.commands.house_rules import HouseRules
from dantian.table.commands.library import Definition
from dantian.table.commands.talk import Whisper
from dantian.table.commands.values import Gain, GainFor
from dantian.table.engine import suppose

__all__ = [
    "EVERYONE",
    "GM",
    "MISS",
    "ODDS",
    "WON",
    "Act",
    "Allowance",
    "Amount",
    "Answer",
    "Auditing",
    "Bar",
    "Board",
    "Character",
    "Chart",
    "Choice",
    "Command",
    "Cursor",
    "Definition",
    "Duty",
    "Event",
    "Exact",
    "Face",
    "Fact",
    "Field",
    "Finding",
    "FirstQuestion",
    "Flag",
    "Gain",
    "GainFor",
    "Game",
    "Grid",
    "Help",
    "HouseRules",
    "Illegal",
    "Joining",
    "Labelled",
    "Many",
    "Mark",
    "Model",
    "Move",
    "NotPermitted",
    "Note",
    "Noted",
    "NothingToDo",
    "Number",
    "Offer",
    "OrNone",
    "Panel",
    "Part",
    "Phrase",
    "Quantity",
    "Question",
    "RealDice",
    "Refusal",
    "Rule",
    "Scope",
    "Share",
    "Sheet",
    "Slot",
    "Span",
    "Sparring",
    "State",
    "Suggestion",
    "Switch",
    "Tactics",
    "Text",
    "Title",
    "Turn",
    "Uncountable",
    "Unreadable",
    "Value",
    "View",
    "Whisper",
    "Whispered",
    "Whole",
    "Words",
    "afford",
    "chance",
    "counted",
    "did_you_mean",
    "figure",
    "free_name",
    "grouped",
    "key",
    "limits",
    "line_of",
    "listed",
    "load_game",
    "openly",
    "outcome_chart",
    "percent",
    "shown",
    "spell",
    "stored",
    "suppose",
    "words",
]
