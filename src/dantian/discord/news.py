"""What a channel reads: the rulings and the status, as a spectator may know them."""

from itertools import pairwise
from typing import NamedTuple

from dantian.discord.buttons import MY_MOVES
from dantian.discord.channel_table import Stage
from dantian.discord.messages import Message, safe
from dantian.posts.blocks import post_block, ruling_block
from dantian.posts.write.markup import Format
from dantian.posts.write.pieces import CONTENT, clip, size, split
from dantian.table.ruling import Ruling

_PAGE = 50
_ONE_BY_ONE = 10
_PROMPTS = 4


class Page(NamedTuple):
    messages: dict[int, list[Message]]
    """By the last line in them. They are blocks that an audit can replay."""
    talk: set[int]
    """The lines among them that are only talk."""
    struck: set[int]
    """The earlier talk that has been struck."""
    last: int
    """The last line that was looked at."""


def page(stage: Stage, after: int) -> Page:
    """What comes next. A long backlog is packed, so as not to flood the channel."""
    last = min(after + _PAGE, stage.table.version)
    records = {record.number: record for record in stage.since(after, _PAGE)}
    told = {
        number: _stacked(_teller(record.ruling), block, _footer(record.ruling)) if record else block
        for number in range(after + 1, last + 1)
        if not (record := records.get(number)) or stage.follows(record)
        if (block := post_block(stage.table, number, Format.MARKDOWN, totals=False))
    }
    talk = {number: record for number, record in records.items() if record.kind == "talk"}
    if len(told) > _ONE_BY_ONE:
        for earlier, later in pairwise(list(told)):
            both = f"{told[earlier]}\n\n{told[later]}"
            if size(both) <= CONTENT and talk.keys().isdisjoint((earlier, later)):
                told[later] = both
                del told[earlier]
    struck = {number for record in talk.values() for number in record.undoes}
    return Page({n: _messages(text) for n, text in told.items()}, set(talk), struck, last)


def _teller(ruling: Ruling) -> str:
    """Prose with no line under it needs a name."""
    is_bare = ruling.speaker and ruling.narration and not (ruling.paragraphs or ruling.voice)
    return f"**{safe(ruling.speaker)}**" if is_bare else ""


def _messages(text: str) -> list[Message]:
    """Long narration may go into a file. The line may not, since an export holds no files."""
    narration, opening, rest = text.partition("**[[ ")
    if size(text) <= CONTENT or not opening:
        return [Message(text)]
    return [Message(piece) for piece in (narration, *split(opening + rest)) if piece]


def post(ruling: Ruling) -> str:
    """A ruling under its line, for a private reply."""
    heading = (
        f"**{safe(ruling.line)}**"
        if ruling.paragraphs and ruling.line and "\n" not in ruling.line
        else ""
    )
    return _stacked(heading, ruling_block(ruling, Format.MARKDOWN), _footer(ruling))


def _footer(ruling: Ruling) -> str:
    """The number that `veto line` takes, and the rules for `why`."""
    small = [f"Line {ruling.number}", safe(ruling.seat)] if ruling.number else []
    small += ["since taken back"] * ruling.undone
    small += [" ".join(f"`{rule}`" for rule in ruling.rules)] if ruling.rules else []
    return f"-# {' · '.join(small)}" if small else ""


def _stacked(*rows: str) -> str:
    return "\n".join(filter(None, rows))


def status(stage: Stage) -> Message:
    """One message, to be pinned and edited. It is a quotation, so that an audit passes over it."""
    binding = stage.binding
    title = " · ".join(filter(None, (stage.campaign.name, binding.group, stage.table.game.title)))
    ending = [f"*{safe(clip(p.text, 150))}*" for _, p in stage.owed(stage.public)[:_PROMPTS]]
    if stage.is_over:
        ending.append("This bout is over. The GM frees the channel with `/table close`.")
    elif not stage.cast(stage.public):
        ending.append("Nobody is on stage. Bring a character with `/join`, or see `/help`.")
    if allowed := stage.public.state.rules.time_limit:
        ending.append(f"-# A turn has {hours(float(allowed))}.")

    rows, panels = [f">>> ### {safe(title)}"], stage.panels(stage.public)
    room = CONTENT - size("\n".join([*rows, *ending])) - 60
    for index, panel in enumerate(panels):
        row = ruling_block(Ruling(panels=(panel,)), Format.MARKDOWN)
        room -= size(row) + 1
        if room < 0:
            rows.append(f"…and {len(panels) - index} more. See them all with `/show`.")
            break
        rows.append(row)
    return Message(clip("\n".join([*rows, *ending]), CONTENT), ((MY_MOVES,),))


def hours(number: float) -> str:
    return "1 hour" if number == 1 else f"{number:g} hours"
