"""The five elements: their cycle, and what belongs to each."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from dantian.kit import Choice, Mark, Rule

COHORTS = Rule(
    "ichih.cohorts",
    Mark.TEXT,
    "An element's Cohorts are its two neighbours in the constructive cycle: Wood, Fire, Earth, "
    "Metal, Water, and Wood again.",
)
CORRESPONDENCES = Rule(
    "ichih.correspondences",
    Mark.CONTEXT,
    "Each element has a Wu Tan, a Yin and a Yang Attribute, a Soul, a colour, a direction, a "
    "season, a sense and two kinds of hsien. `elements` lists them.",
)

Element = Literal["wood", "fire", "earth", "metal", "water"]
Polarity = Literal["yin", "yang"]
Attribute = Literal[
    "strength", "dexterity", "stamina", "charisma", "manipulation", "appearance", "perception",
    "intelligence", "wits",
]  # fmt: skip
Soul = Literal["morality", "propriety", "wisdom", "honesty", "faith"]
Colour = Literal["green", "red", "yellow", "white", "black"]
Direction = Literal["east", "south", "centre", "west", "north"]
Season = Literal["spring", "summer", "autumn", "winter"]
Hsien = Literal[
    "hou-chi", "fu hsi", "chu jung", "nyan", "komuko", "hanumen", "chu-ih-yu", "tanuki", "suijen",
    "heng po",
]  # fmt: skip
Trait = Attribute | Soul
"""What a spell can raise or lower."""
Subject = Element | Soul | Attribute
"""What a part of a spell can work on."""

CYCLE: tuple[Element, ...] = get_args(Element)
POLARITIES: tuple[Polarity, ...] = get_args(Polarity)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SOULS: tuple[Soul, ...] = get_args(Soul)
TRAITS: tuple[Trait, ...] = (*ATTRIBUTES, *SOULS)


class Nature(NamedTuple):
    """What belongs to one element."""

    wu_tan: str
    yin: Attribute
    yang: Attribute
    soul: Soul
    colour: Colour
    direction: Direction
    season: Season | None
    """None for Earth, which has all of them."""
    sense: str
    hsien: tuple[Hsien, Hsien]

    def attribute(self, polarity: Polarity) -> Attribute:
        return self.yin if polarity == "yin" else self.yang


# fmt: off
NATURES: Mapping[Element, Nature] = {
    "wood": Nature("lin tan", "appearance", "strength", "morality",
                   "green", "east", "spring", "touch", ("hou-chi", "fu hsi")),
    "fire": Nature("hou tan", "charisma", "wits", "propriety",
                   "red", "south", "summer", "sight", ("chu jung", "nyan")),
    "earth": Nature("di tan", "intelligence", "intelligence", "wisdom",
                    "yellow", "centre", None, "smell", ("komuko", "hanumen")),
    "metal": Nature("tieh tan", "perception", "dexterity", "honesty",
                    "white", "west", "autumn", "hearing", ("chu-ih-yu", "tanuki")),
    "water": Nature("shui tan", "stamina", "manipulation", "faith",
                    "black", "north", "winter", "taste", ("suijen", "heng po")),
}
# fmt: on

ELEMENT_OF: Mapping[str, Element] = {
    name: element
    for element, nature in NATURES.items()
    for name in (element, nature.yin, nature.yang, nature.soul, *nature.hsien)
}
"""The element of a subject, or of a kind of hsien."""

WU_TAN_NAMES = {nature.wu_tan: element for element, nature in NATURES.items()}
SHORT_FORMS = {attribute[:3]: attribute for attribute in ATTRIBUTES}

ELEMENT = Choice(Element, WU_TAN_NAMES)
ATTRIBUTE = Choice(ATTRIBUTES, SHORT_FORMS)
DIRECTION = Choice(Direction, {"center": "centre"})


def cohorts(element: Element) -> tuple[Element, Element]:
    """The element that feeds this one, and the one that it feeds."""
    place = CYCLE.index(element)
    return CYCLE[place - 1], CYCLE[(place + 1) % len(CYCLE)]


def titled(name: str) -> str:
    """One of the game's words as players write it: Tieh Tan, Chu-ih-yu."""
    return " ".join(word.capitalize() for word in name.split())
