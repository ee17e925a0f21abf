"""Buttons. Each says in its id all that it stands for, so it outlives the process that made it."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Literal, NamedTuple, cast, get_args

from dantian.core.seats import GM, Seat
from dantian.core.state import Sheet
from dantian.discord import modals
from dantian.discord.channel_table import Stage, belongs
from dantian.discord.messages import ROW, ROWS, Button, Message, Rows, digest, safe
from dantian.language.forms import written
from dantian.table.options import Option
from dantian.table.ways_past import ways_past

Kind = Literal["move", "form", "late", "menu", "post", "amend", "line"]

_TICKET = re.compile(rf"({'|'.join(get_args(Kind))}):(\w*):([0-9]{{1,15}}):([^:]*):(\w*)")
_THE_GM = "gm"
_LOOK_BACK = 200


class Ticket(NamedTuple):
    """A move as it was offered, a menu, or a form. An `amend` has its line as `version`."""

    kind: Kind
    campaign: str = ""
    version: int = 0
    character: str = ""
    line: str = ""
    """A digest, since the line itself may not fit."""

    def __str__(self) -> str:
        return ":".join(map(str, self))

    @classmethod
    def read(cls, text: str) -> "Ticket | None":
        found = _TICKET.fullmatch(text)
        if found is None:
            return None
        return cls(cast(Kind, found[1]), found[2], int(found[3]), found[4], found[5])


MY_MOVES = Button("My moves", str(Ticket("menu")))


def owed_rows(stage: Stage, sheets: Sequence[Sheet]) -> Rows:
    """Buttons for all to see: what these characters owe, and then the way to a private menu."""
    runs = [(sheet, _owed(stage, sheet)) for sheet in sheets[: ROWS - 1]]
    rows: Rows = ()
    for sheet, groups in runs:
        for group in groups:
            prefix = [sheet.name] * (len(runs) > 1) + [group[0].group] * (len(groups) > 1)
            rows += chunks([_button(stage, sheet, option, prefix) for option in group])
    return (*rows[: ROWS - 1], (MY_MOVES,))


def late_rows(stage: Stage, sheet: Sheet) -> Rows:
    """The GM's ways to go on without a character."""
    return chunks([_button(stage, sheet, way, kind="late") for way in _ways_past(stage, sheet)])


def menu(stage: Stage, seat: Seat, character: str = "") -> Message:
    """A seat's own moves, for a private reply: that character's, or else whoever's is due."""
    view = stage.table.view(seat)
    own = [sheet for sheet in stage.cast(view) if belongs(sheet, seat)]
    owed = [(sheet, prompt) for sheet, prompt in stage.owed(view) if prompt.yours]
    if character:
        sheet = view.state.cast.get(character)
    elif seat.role == "gm":
        sheet = next((sheet for sheet, _ in owed if sheet is None or sheet in own), None)
    else:
        sheet = stage.speaker(seat) or next(iter(own), None)
    if sheet is None and seat.role != "gm":
        return Message("You have no character here. Bring one with `/join`, or ask the GM for one.")

    options = _options(stage, sheet, seat)
    open_ = [option for option in options if not option.closed]
    shown = open_[: ROW * (ROWS - 1)]
    labels = [option.label for option in shown]
    buttons = [_button(stage, sheet, o, [o.group] * (labels.count(o.label) > 1)) for o in shown]
    text = [f"**{safe(sheet.name) if sheet else 'The GM'}**"]
    text += [safe(prompt.text) for debtor, prompt in owed if debtor == sheet]
    text += [
        f"-# {safe(b.label)}: {safe(o.note)}" for b, o in zip(buttons, shown, strict=True) if o.note
    ]
    if not open_:
        text += [safe(option.closed.reason) for option in options[:1] if option.closed]
    text.append("Type any other move with `/do`.")

    others = {other.id: other.name for other in own if other != sheet}
    others = ({_THE_GM: "the GM"} if sheet and seat.role == "gm" else {}) | others
    switches = [
        Button(f"As {name}", str(Ticket("menu", character=i))) for i, name in others.items()
    ]
    return Message("\n".join(text), (*chunks(buttons), *chunks(switches[:ROW])))


def redeem(stage: Stage, seat: Seat, ticket: Ticket) -> Option | None:
    """The move that a button stands for, or None if the table has moved on from it."""
    sheet = stage.table.view(seat).state.cast.get(ticket.character)
    if (ticket.character and sheet is None) or _has_moved_on(stage, seat, ticket):
        return None
    is_late = ticket.kind == "late"
    options = _ways_past(stage, sheet) if sheet and is_late else _options(stage, sheet, seat)
    return next((option for option in options if digest(option.line) == ticket.line), None)


def _has_moved_on(stage: Stage, seat: Seat, ticket: Ticket) -> bool:
    """Other characters' lines that leave this one alone do not count, so all can answer at once."""
    behind = stage.table.version - ticket.version
    if ticket.campaign != stage.campaign.id or not 0 <= behind <= _LOOK_BACK:
        return True
    return any(
        ticket.character in record.involves
        or (not (ticket.character and record.speaker) and stage.follows(record))
        for record in stage.table.records(seat, after=ticket.version)
        if record.kind != "talk"
    )


def _owed(stage: Stage, sheet: Sheet) -> list[list[Option]]:
    """The first group of open moves, and those after it that ask the same of something else.

    There are none if the character's seat knows a secret, since any move might betray it.
    """
    seat = GM if sheet.player is None else Seat("player", sheet.player)
    view = stage.table.view(seat)
    if any(view.knows(id_) and not stage.public.knows(id_) for id_ in view.state.cast):
        return []
    open_ = [o for o in _options(stage, sheet, seat) if not o.closed]
    groups = [list(group) for _, group in groupby(open_, lambda option: option.group)]
    return list(takewhile(lambda group: group[0].verb == open_[0].verb, groups))


def _ways_past(stage: Stage, sheet: Sheet) -> list[Option]:
    lines = {way.verb: written(way) for way in ways_past(stage.table.view(), sheet)}
    return [Option(None, verb, line, "", "", line, (), None) for verb, line in lines.items()]


def _options(stage: Stage, sheet: Sheet | None, seat: Seat) -> list[Option]:
    """Each line once, since Discord refuses a message in which two buttons have one id."""
    first: dict[str, Option] = {}
    for option in stage.table.options(sheet.name if sheet else None, seat):
        first.setdefault(option.line, option)
    return list(first.values())


def _button(
    stage: Stage,
    sheet: Sheet | None,
    option: Option,
    prefix: Sequence[str] = (),
    kind: Kind = "move",
) -> Button:
    asks = bool(modals.questions(option))
    ticket = Ticket(
        "form" if asks else kind,
        stage.campaign.id,
        stage.table.version,
        sheet.id if sheet else "",
        digest(option.line),
    )
    return Button(": ".join([*prefix, option.label]) + "…" * asks, str(ticket))


def chunks(buttons: Sequence[Button]) -> Rows:
    return tuple(tuple(buttons[start : start + ROW]) for start in range(0, len(buttons), ROW))
