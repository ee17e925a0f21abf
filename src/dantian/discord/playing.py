"""Making moves and looking at the table, by command, button or form."""

from dantian.campaigns import Stale
from dantian.core.panels import Note, Panel, Suggestion
from dantian.core.refusal import Refusal
from dantian.discord import buttons, modals, news, offered
from dantian.discord.buttons import Ticket
from dantian.discord.channel_table import Stage
from dantian.discord.messages import FILE_BYTES, CannotError, Message, Rows, safe
from dantian.discord.visit import Reply, Visit
from dantian.language.cursor import quote
from dantian.language.forms import written
from dantian.language.lines import known_name
from dantian.posts.blocks import transcript as whole_log
from dantian.posts.write.markup import Format
from dantian.table.commands.show import Show
from dantian.table.grammar import scope_of
from dantian.table.options import Option
from dantian.table.ruling import Ruling

PREVIEW = "-# This is a preview. Nothing has changed."
_TRIES = 5


def play(
    visit: Visit, line: str, narration: str = "", character: str = "", version: int | None = None
) -> Reply:
    speaker = speaker_of(visit, visit.stage(), character)
    try:
        ruling = visit.campaign.play(
            line,
            visit.seat,
            request=visit.request,
            version=version,
            speaker=speaker,
            narration=narration,
        )
    except Refusal as refusal:
        if not _is_seated(visit):
            refusal.hint("You have no seat yet. Bring a character with /join, or ask the GM.")
        raise
    return _reply(visit, ruling)


def join(visit: Visit, name: str, details: str, narration: str) -> Reply:
    """Anyone in the channel may take a player's seat, unless the GM has given them another."""
    if not _is_seated(visit):
        visit.seating.give(visit.campaign, visit.user, "player")
    return play(visit, joining(name) + details, narration)


def joining(name: str) -> str:
    return f"{quote(' '.join(name.split()))}: join "


def preview(visit: Visit, line: str, character: str) -> Reply:
    stage = visit.stage()
    ruling = stage.table.preview(line, visit.seat, speaker=speaker_of(visit, stage, character))
    return Reply(Message(f"{news.post(ruling)}\n{PREVIEW}", _suggested(visit, ruling)))


def show(visit: Visit, character: str) -> Reply:
    """The channel's part of the table, which may be one bout."""
    if character:
        return play(visit, written(Show(character=character)))
    stage = visit.stage()
    view = stage.table.view(visit.seat)
    notes = tuple(Note(prompt.text) for _, prompt in stage.owed(view))
    panels = (*stage.panels(view), *[Panel("Next", notes)] * bool(notes))
    return Reply(Message(news.post(Ruling(panels=panels)) or "Nobody is on stage."))


def moves(visit: Visit, character: str) -> Reply:
    stage = visit.stage()
    view = stage.table.view(visit.seat)
    id_ = view.known(known_name(character, scope_of(view))).id if character else ""
    return Reply(buttons.menu(stage, visit.seat, id_))


def transcript(visit: Visit) -> Reply:
    campaign = visit.campaign
    text = whole_log(campaign.table(), visit.seat, Format.MARKDOWN, campaign.name)
    if len(text.encode()) > FILE_BYTES:
        raise CannotError(
            "The transcript is too large for Discord. Whoever runs the bot can make it with "
            "`dantian transcript`."
        )
    return Reply(Message(f"{safe(campaign.name)}, as your seat may read it.", file=text))


def form(visit: Visit, ticket: Ticket) -> modals.Dialog:
    return modals.for_option(_redeem(visit, visit.stage(), ticket))


def press(visit: Visit, ticket: Ticket, answers: modals.Answers) -> Reply:
    """Answers a button, or the form that it opened."""
    narration, line = ("".join(answers.get(f, ())) for f in (modals.NARRATION, modals.MOVE))
    if ticket.kind == "menu":
        return Reply(buttons.menu(visit.stage(), visit.seat, ticket.character))
    if ticket.kind == "line":
        return play(visit, offered.line_of(visit, ticket), version=ticket.version or None)
    if ticket.kind == "post":
        return play(visit, line, narration)
    for _ in range(_TRIES):
        stage = visit.stage()
        option = _redeem(visit, stage, ticket)
        said = line or option.line
        if answers and not line:
            cells = modals.cells(option, answers)
            said = stage.table.compose(option.character, option.verb, cells, visit.seat)
        try:
            ruling = visit.campaign.play(
                said,
                visit.seat,
                request=visit.request,
                version=stage.table.version,
                speaker=option.character,
                narration=narration,
            )
        except Stale:  # another line got in first, and may or may not matter
            continue
        return _reply(visit, ruling)
    raise _moved_on(visit)


def speaker_of(visit: Visit, stage: Stage, character: str) -> str | None:
    if character:
        return known_name(character, scope_of(stage.table.view(visit.seat)))
    sheet = stage.speaker(visit.seat)
    return sheet.name if sheet else None


def _is_seated(visit: Visit) -> bool:
    return visit.user.id in visit.seating.seats(visit.campaign)


def _redeem(visit: Visit, stage: Stage, ticket: Ticket) -> Option:
    sheet = stage.table.view(visit.seat).state.cast.get(ticket.character)
    if visit.seat.role != "gm" and (ticket.kind == "late" or not ticket.character):
        raise CannotError("That button is the GM's.")
    if sheet and not visit.seat.plays(sheet):
        raise CannotError(f"That button is for whoever plays {safe(sheet.name)}. Try `/moves`.")
    option = buttons.redeem(stage, visit.seat, ticket)
    if option is None:
        raise _moved_on(visit, sheet.id if sheet and ticket.kind != "late" else "")
    if option.closed:
        raise option.closed
    return option


def _moved_on(visit: Visit, character: str = "") -> CannotError:
    menu = buttons.menu(visit.stage(), visit.seat, character)
    text = f"The table has moved on since that was offered, so nothing was done.\n{menu.text}"
    return CannotError(text, menu.rows)


def _suggested(visit: Visit, ruling: Ruling) -> Rows:
    parts = (part for panel in ruling.panels for part in panel.parts)
    labels = {part.line: part.label for part in parts if isinstance(part, Suggestion)}
    return offered.rows(visit, labels, visit.campaign.table().version)


def _reply(visit: Visit, ruling: Ruling) -> Reply:
    message = Message(news.post(ruling) or "That changes nothing.", _suggested(visit, ruling))
    if ruling.number is None:
        return Reply(message)
    stage = visit.stage()
    seen = [r.ruling for r in stage.since(ruling.number - 1, 1) if stage.follows(r)]
    return Reply(message, changed=True, public=seen == [ruling])
