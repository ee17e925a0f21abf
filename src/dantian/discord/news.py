"""What a channel reads: the rulings and the status, as a spectator may know them."""

from itertools import pairwise

from dantian.discord.buttons import MY_MOVES
from dantian.discord.channel_table import Stage
from dantian.discord.messages import CONTENT, Message, clip, safe, size, split
from dantian.posts.blocks import post_block, ruling_block
from dantian.posts.write.markup import Format
from dantian.table.ruling import Ruling

_PAGE = 50
_ONE_BY_ONE = 10
_PROMPTS = 4


def page(stage: Stage, after: int) -> tuple[dict[int, list[Message]], int]:
    """The next messages, by the last line in them, and the last line that was looked at.

    They are blocks that an audit can replay. A long backlog is packed, so as not to flood.
    """
    last = min(after + _PAGE, stage.table.version)
    records = {record.number: record for record in stage.since(after, _PAGE)}
    told = {
        number: _stacked(block, _footer(record.ruling) if record else "")
        for number in range(after + 1, last + 1)
        if not (record := records.get(number)) or stage.follows(record)
        if (block := post_block(stage.table, number, Format.MARKDOWN, totals=False))
    }
    if len(told) > _ONE_BY_ONE:
        for earlier, later in pairwise(list(told)):
            if size(both := f"{told[earlier]}\n\n{told[later]}") <= CONTENT:
                told[later] = both
                del told[earlier]
    return {number: _messages(text) for number, text in told.items()}, last


def _messages(text: str) -> list[Message]:
    """Long narration may go into a file. The line may not, since an export holds no files."""
    narration, opening, rest = text.partition("**[[ ")
    if size(text) <= CONTENT or not opening:
        return [Message(text)]
    return [Message(piece) for piece in (narration, *split(opening + rest)) if piece]


def post(ruling: Ruling) -> str:
    """A ruling under its line, for a private reply."""
    heading = f"**{safe(ruling.line)}**" if ruling.line and "\n" not in ruling.line else ""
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
    if binding.deadline_hours:
        ending.append(f"-# A turn has {hours(binding.deadline_hours)}.")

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
