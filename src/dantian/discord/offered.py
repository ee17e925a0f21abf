"""Buttons for whole lines, under a private answer. The lines are too long for their ids."""

from collections.abc import Mapping

from dantian.discord.bindings import Offering, Offerings
from dantian.discord.buttons import Ticket, chunks
from dantian.discord.messages import ROW, ROWS, Button, CannotError, Rows, digest
from dantian.discord.visit import Visit


def rows(visit: Visit, labels: Mapping[str, str], version: int = 0) -> Rows:
    """`labels` are by line. With a `version`, the buttons are good only until play moves on."""
    lines = tuple(labels)[: ROW * ROWS]
    if lines:
        Offerings(visit.store).put(visit.user.id, Offering(lines=lines))
    tickets = (Ticket("line", visit.campaign.id, version, line=digest(line)) for line in lines)
    return chunks([Button(labels[line], str(t)) for line, t in zip(lines, tickets, strict=True)])


def line_of(visit: Visit, ticket: Ticket) -> str:
    kept = Offerings(visit.store).get(visit.user.id)
    for line in kept.lines if kept and ticket.campaign == visit.campaign.id else ():
        if digest(line) == ticket.line:
            return line
    raise CannotError("That button is out of date, so nothing was done. Ask again.")
