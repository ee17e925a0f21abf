"""Forms: the parts of a move that are left to choose, and its narration."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from discord import SelectOption, TextStyle, ui

from dantian.discord.messages import CHOICE, CHOICES
from dantian.posts.write.pieces import clip, size
from dantian.table.options import Input, Option

NARRATION = "narration"
MOVE = "move"
STRIKE = "strike"

_MOST_QUESTIONS = 4  # a modal holds five things
_TITLE = 45
_TEXT_BOX = 4_000

Answers = Mapping[str, Sequence[str]]


class Dialog(NamedTuple):
    title: str
    fields: Sequence[ui.Label[Any]]

    def modal(self, id_: str) -> ui.Modal:
        """Only on the event loop can it be stopped, which keeps the library from holding it."""
        modal = ui.Modal(title=clip(self.title, _TITLE), custom_id=id_)
        for field in self.fields:
            modal.add_item(field)
        modal.stop()
        return modal


def post() -> Dialog:
    hint = "One line, as you would give it to /do. Leave it empty for prose alone."
    return Dialog("Your post", [_narration(), _field("Move", hint, _box(MOVE, required=False))])


def for_option(option: Option) -> Dialog:
    """A field for each question, or one for the whole line if they are too many."""
    asked = questions(option)
    hint = f"You can add or change: {', '.join(part.name for part in asked)}."
    fields = [_move(hint, option.line)] if len(asked) > _MOST_QUESTIONS else map(_question, asked)
    title = f"{option.character}: {option.label}" if option.character else option.label
    return Dialog(title, [*fields, _narration()])


def for_amending(number: int, line: str) -> Dialog:
    strike = [SelectOption(label="Strike them")]
    picker = ui.Select[Any](custom_id=STRIKE, options=strike, required=False, min_values=0)
    later = _field("Later lines", "If some no longer hold, it is refused, unless you:", picker)
    return Dialog(f"Amend line {number}", [_move("What should stand in its place.", line), later])


def questions(option: Option) -> list[Input]:
    """The parts of a move that nobody has chosen yet, or that could be chosen otherwise."""
    return [part for part in option.inputs if _is_open(part)]


def _is_open(part: Input) -> bool:
    is_fixed = part.span[0] == part.span[1] if part.span else len(part.choices) == 1
    return (part.offered and not is_fixed) or (part.unchosen and not part.start)


def answers(labels: Iterable[Mapping[str, Any]]) -> Answers:
    """What was typed or picked in a form, by field."""
    fields = (label["component"] for label in labels)
    return {f["custom_id"]: f.get("values", [f.get("value") or ""]) for f in fields}


def cells(option: Option, given: Answers) -> Answers:
    """Each part of the move as it was answered, or else as it was offered."""
    return {part.name: given.get(f"part {part.name}", part.values) for part in option.inputs}


def _question(part: Input) -> ui.Label[Any]:
    """A list to pick from if the choices fit in one, else a box to type in."""
    id_, label = f"part {part.name}", part.name.capitalize()
    choices = part.menu
    whole = f"Such as: {'; '.join(part.values)}"
    example = clip(whole, CHOICE) if part.values else None
    if part.span:
        hint = f"From {part.span[0]} to {part.span[1]}. {part.help}".strip()
    elif not choices:
        hint = part.help
    elif len(choices) > CHOICES or not all(0 < size(choice) <= CHOICE for choice in choices):
        hint = f"Such as: {', '.join(part.choices)}"
    else:
        picker = ui.Select[Any](
            custom_id=id_,
            placeholder=example,
            options=[SelectOption(label=c, default=c in part.start) for c in choices],
            required=part.needed,
            min_values=int(part.needed),
            max_values=len(choices) if part.many else 1,
        )
        return _field(label, part.help, picker)
    start = part.start or (part.values if size(whole) > CHOICE else ())  # too long to type
    box = _box(id_, "; ".join(start), required=part.needed, placeholder=example)
    return _field(label, hint, box)


def _move(hint: str, line: str = "") -> ui.Label[Any]:
    return _field("Move", hint, _box(MOVE, line))


def _narration() -> ui.Label[Any]:
    box = _box(NARRATION, required=False, style=TextStyle.paragraph)
    return _field("Narration", "What everyone sees happen.", box)


def _box(id_: str, text: str = "", **more: Any) -> ui.TextInput[Any]:
    default = clip(text, _TEXT_BOX) or None
    return ui.TextInput(custom_id=id_, default=default, max_length=_TEXT_BOX, **more)


def _field(label: str, hint: str, item: ui.Item[Any]) -> ui.Label[Any]:
    description = clip(hint, CHOICE) or None
    return ui.Label(text=clip(label, _TITLE), description=description, component=item)
