"""Amending a line from its message's menu: a form, then a preview, and then a button."""

import re

from dantian.discord import modals, news, playing
from dantian.discord.bindings import Amendment, Amendments
from dantian.discord.buttons import Ticket
from dantian.discord.messages import Button, CannotError, Message, digest
from dantian.discord.visit import Reply, Visit
from dantian.language.forms import written
from dantian.table.commands.whole_lines import Amend

_FOOTER = re.compile(r"^-# Line ([0-9]{1,12}) ", re.MULTILINE)


def number_in(content: str) -> int:
    """The last line that one of the bot's messages tells, or 0."""
    return max(map(int, _FOOTER.findall(content)), default=0)


def form(visit: Visit, number: int) -> modals.Form:
    visit.require_gm()
    told = visit.campaign.table().log(visit.seat, after=number - 1, limit=1) if number else []
    if not told:
        raise CannotError("That message is no ruling. Pick one that ends with its line's number.")
    return modals.for_amending(number, told[0].line)


def preview(visit: Visit, number: int, answers: modals.Answers) -> Reply:
    to, strike = "".join(answers[modals.MOVE]), bool(answers.get(modals.STRIKE))
    line, table = written(Amend(line=number, and_strike=strike, to=to)), visit.campaign.table()
    text = news.post(table.preview(line, visit.seat))
    Amendments(visit.store).put(visit.channel, Amendment(line=line))
    ticket = Ticket("draft", visit.campaign.id, table.version, line=digest(line))
    return Reply(Message(f"{text}\n{playing.PREVIEW}", ((Button("Amend", str(ticket)),),)))


def confirm(visit: Visit, ticket: Ticket) -> Reply:
    kept = Amendments(visit.store).get(visit.channel)
    if not kept or (digest(kept.line), visit.campaign.id) != (ticket.line, ticket.campaign):
        raise CannotError("That preview is out of date, so nothing was done. Ask for it again.")
    return playing.play(visit, kept.line, version=ticket.version)
