"""What a channel reads: the rulings and the status, as a spectator may know them."""

from dantian.discord.buttons import MY_MOVES
from dantian.discord.channel_table import Stage
from dantian.discord.messages import CONTENT, Message, clip, safe, size
from dantian.posts.blocks import ruling_block
from dantian.posts.write.markup import Format
from dantian.table.ruling import Ruling

_PAGE = 50
_ONE_BY_ONE = 10
_PROMPTS = 4


def page(stage: Stage, after: int) -> tuple[list[tuple[int, Message]], int]:
    """The next messages, each with the last line in it, and the last line that was looked at.

    A long backlog comes as one message, so as not to flood the channel.
    """
    told = {r.number: post(r.ruling) for r in stage.since(after, _PAGE) if stage.follows(r)}
    if len(told) > _ONE_BY_ONE:
        told = {max(told): "\n\n".join(told.values())}
    messages = [(number, Message(text)) for number, text in told.items()]
    return messages, min(after + _PAGE, stage.table.version)


def post(ruling: Ruling) -> str:
    """A ruling under its line, with the number that `veto line` takes and the rules for `why`."""
    heading = f"**{safe(ruling.line)}**" if ruling.line and "\n" not in ruling.line else ""
    small = [f"Line {ruling.number}", safe(ruling.seat)] if ruling.number else []
    small += ["since taken back"] * ruling.undone
    small += [" ".join(f"`{rule}`" for rule in ruling.rules)] if ruling.rules else []
    rows = [heading, ruling_block(ruling, Format.MARKDOWN), small and f"-# {' · '.join(small)}"]
    return "\n".join(row for row in rows if row)


def status(stage: Stage) -> Message:
    """Always one message, so that it can be pinned and edited."""
    binding = stage.binding
    title = " · ".join(filter(None, (stage.campaign.name, binding.group, stage.table.game.title)))
    ending = [f"*{safe(clip(p.text, 150))}*" for _, p in stage.owed(stage.public)[:_PROMPTS]]
    if stage.is_over:
        ending.append("This bout is over. The GM frees the channel with `/table close`.")
    elif not stage.cast(stage.public):
        ending.append("Nobody is on stage. Bring a character with `/join`, or see `/help`.")
    if binding.deadline_hours:
        ending.append(f"-# A turn has {hours(binding.deadline_hours)}.")

    rows, panels = [f"### {safe(title)}"], stage.panels(stage.public)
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
