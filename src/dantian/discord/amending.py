"""Amending a line from its message's menu: a form, then a preview, and then a button."""

import re

from dantian.discord import modals, news, offered, playing
from dantian.discord.messages import CannotError, Message
from dantian.discord.visit import Reply, Visit
from dantian.language.forms import written
from dantian.table.commands.whole_lines import Amend

_FOOTER = re.compile(r"^-# Line ([0-9]{1,12}) ", re.MULTILINE)


def number_in(content: str) -> int:
    """The last line that one of the bot's messages tells, or 0."""
    return max(map(int, _FOOTER.findall(content)), default=0)


def form(visit: Visit, number: int) -> modals.Dialog:
    visit.require_gm()
    told = visit.campaign.table().log(visit.seat, after=number - 1, limit=1) if number else []
    if not told:
        raise CannotError("That message is no ruling. Pick one that ends with its line's number.")
    return modals.for_amending(number, told[0].line)


def preview(visit: Visit, number: int, answers: modals.Answers) -> Reply:
    to, strike = "".join(answers[modals.MOVE]), bool(answers.get(modals.STRIKE))
    line, table = written(Amend(line=number, and_strike=strike, to=to)), visit.campaign.table()
    text = news.post(table.preview(line, visit.seat))
    rows = offered.rows(visit, {line: "Amend"}, table.version)
    return Reply(Message(f"{text}\n{playing.PREVIEW}", rows))
