"""Forms: the parts of a move that are left to choose, and its narration."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dantian.discord.messages import CHOICE, CHOICES, size
from dantian.table.options import Input, Option

NARRATION = "narration"
MOVE = "move"

_MOST_QUESTIONS = 4  # a modal holds five things

Answers = Mapping[str, Sequence[str]]


class Field(NamedTuple):
    """A list to pick from if it has choices, else a box to type in."""

    id: str
    label: str
    hint: str
    required: bool
    values: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    many: bool = False


class Form(NamedTuple):
    title: str
    fields: tuple[Field, ...]


_NARRATION = Field(NARRATION, "Narration", "What everyone sees happen.", required=False, many=True)
_MOVE = Field(MOVE, "Move", "One line, as you would give it to /do.", required=True)

POST = Form("Your post", (_NARRATION, _MOVE))


def questions(option: Option) -> list[Input]:
    """The parts of a move for which the game offers more than one value."""
    return [
        part
        for part in option.inputs
        if part.offered and (part.span[0] != part.span[1] if part.span else len(part.choices) > 1)
    ]


def form_for(option: Option) -> Form:
    """A field for each question, or one for the whole line if they are too many."""
    asked = questions(option)
    if len(asked) > _MOST_QUESTIONS:
        hint = f"You can add or change: {', '.join(part.name for part in asked)}."
        fields = [_MOVE._replace(values=(option.line,), hint=hint)]
    else:
        fields = list(map(_field, asked))
    title = f"{option.character}: {option.label}" if option.character else option.label
    return Form(title, (*fields, _NARRATION))


def cells(option: Option, answers: Answers) -> dict[str, Sequence[str]]:
    """Each part of the move as it was answered, or else as it was offered."""
    return {part.name: answers.get(_id(part), part.values) for part in option.inputs}


def _id(part: Input) -> str:
    return f"part {part.name}"


def _field(part: Input) -> Field:
    field = Field(_id(part), part.name.capitalize(), part.help, part.required, part.values)
    if part.span:
        return field._replace(hint=f"From {part.span[0]} to {part.span[1]}. {part.help}".strip())
    choices = tuple(dict.fromkeys([*part.values, *part.choices]))
    if len(choices) <= CHOICES and all(0 < size(choice) <= CHOICE for choice in choices):
        return field._replace(
            choices=tuple(dict.fromkeys([*part.choices, *choices])), many=part.many
        )
    return field._replace(hint=f"Such as: {', '.join(part.choices)}")
