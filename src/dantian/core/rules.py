"""A rule: its stable id, where it comes from, and what it says in our words."""

from enum import StrEnum
from typing import NamedTuple


class Mark(StrEnum):
    """Whose rule it is."""

    TEXT = "Text"
    CONTEXT = "Context"
    READING = "Reading"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Mark.TEXT: "stated in the game's rule text",
    Mark.CONTEXT: "from the wider game, by way of public fan material",
    Mark.READING: "Dantian's own decision, not the author's",
}


class Rule(NamedTuple):
    """One entry of the rules reference, which rulings and refusals cite."""

    id: str
    mark: Mark
    text: str


LANGUAGE = Rule(
    "table.language",
    Mark.READING,
    "A line is `Name: command`, or the GM's command with no name. `;` joins commands, and the "
    "line takes effect whole or not at all.",
)
AMOUNTS = Rule(
    "table.amounts",
    Mark.READING,
    "Amounts are exact and never negative: `1500`, `1,500`, `1.5k`, `15 million`, `30%`, `0.3x`. "
    "`1.500` could mean two things, so it is refused.",
)
NAMES = Rule(
    "table.names",
    Mark.READING,
    "One word of a name, or its beginning, is enough. A full name wins over a part, a part that "
    "fits two characters is refused, and no two characters share a name.",
)
LIMITS = Rule(
    "table.limits",
    Mark.READING,
    "At most 100 dice in a pool, amounts up to 10^30, names of 100 letters, lines of 4,000 and "
    "a cast of 500.",
)
CAST = Rule(
    "table.cast",
    Mark.READING,
    "`join` adds a character. The GM can `bench` one with all their state, `enter` them again, "
    "`rename` or `remove` them. A benched character neither acts nor is acted on. `copy` makes a "
    "new character from a sheet, as if they had just joined, and as hidden as that sheet is.",
)
CROWDS = Rule(
    "table.crowds",
    Mark.READING,
    "Wherever several characters can stand, so can `all`, a team or a state: `Foes: roll`, `bench "
    "Foes`, `remove vanquished`. Those who have nothing to do are passed over, but any other "
    "refusal stops the whole line. A character's name wins, and `all Red` then means the team.",
)
SEATS = Rule(
    "table.seats",
    Mark.READING,
    "A player speaks only for their own characters: those they brought, or that the GM gave them "
    "with `assign`. Lines with no name are the GM's. A spectator only looks. A player's line ends "
    "with any dice that the referee rolls for it.",
)
SECRETS = Rule(
    "table.secrets",
    Mark.READING,
    "The GM can `hide` a character, or only their figures, from every seat but their player's. "
    "What is hidden now is hidden in the whole log too, until `reveal`. One who is removed while "
    "hiding anything stays hidden altogether.",
)
ODDS = Rule(
    "table.odds",
    Mark.READING,
    "Odds are counted exactly, from what the asker may know. A question that would take more than "
    "about a second is refused at once.",
)
LAB = Rule(
    "table.lab",
    Mark.READING,
    "The lab plays a fight among everyone on stage until one side stands. Each character follows "
    "a strategy, which knows what their own player would. Nothing is stored.",
)
AUTOPLAY = Rule(
    "table.autoplay",
    Mark.READING,
    "After each line the computer plays what its characters owe, each move as a line of its own. "
    "It knows what their own player would, and no dice to come. It stops after an undo, a veto or "
    "an amend, and after each round of a fight with no person in it; a bare `autoplay` has it go "
    "on, and it does not repeat a vetoed move if it has another.",
)
DEFINITIONS = Rule(
    "table.definitions",
    Mark.READING,
    "Techniques and the like are data that the table writes, in a line or a pack. Defining a "
    "name again replaces it from then on. Those who have one keep it under a new name, and lose it "
    "when it is removed. Neither can be done while it is in play, as a wound or a charge is.",
)
