"""A channel's part of a table: all of it, or one bout."""

from dantian.campaigns import Campaign
from dantian.core.panels import Panel
from dantian.core.seats import SPECTATOR, Seat
from dantian.core.state import Sheet
from dantian.core.view import AnyView, Prompt
from dantian.discord.bindings import Binding
from dantian.table.record import Record
from dantian.table.table import Table


class Stage:
    """One version of a table, as one channel follows it."""

    def __init__(self, campaign: Campaign, table: Table, binding: Binding) -> None:
        self.campaign = campaign
        self.table = table
        self.binding = binding
        self.public: AnyView = table.view(SPECTATOR)
        self.groups = table.game.groups(self.public.state)

    @property
    def is_over(self) -> bool:
        return self.binding.group is not None and self.binding.group not in self.groups

    def holds(self, character: str) -> bool:
        group = self.binding.group
        return group is None or character in self.groups.get(group, ())

    def follows(self, record: Record) -> bool:
        """Whether that line belongs in the channel. A bout's first and last lines both do."""
        if (group := self.binding.group) is None:
            return True
        if record.kind == "talk" and not record.involves and record.seat.role == "gm":
            return True  # the GM's story is for every bout
        bouts = (view.game.groups(view.state) for view in (record.before, record.after))
        return any(record.involves.intersection(bout.get(group, ())) for bout in bouts)

    def since(self, number: int, limit: int | None = None) -> list[Record]:
        """The lines after that one, as anyone may know them."""
        return list(self.table.records(SPECTATOR, after=number, limit=limit))

    def group_of(self, character: str) -> str | None:
        return next((name for name, ids in self.groups.items() if character in ids), None)

    def cast(self, view: AnyView) -> list[Sheet]:
        return [sheet for sheet in view.state.on_stage() if self.holds(sheet.id)]

    def panels(self, view: AnyView) -> list[Panel]:
        others = self.groups.keys() - {self.binding.group} if self.binding.group else set()
        scene = [panel for panel in view.game.scene(view) if panel.title not in others]
        return [*scene, *map(view.card, self.cast(view))]

    def owed(self, view: AnyView) -> list[tuple[Sheet | None, Prompt]]:
        """Who owes what here, the most pressing first. The GM has no sheet."""
        owed = [(view.named(p.character) if p.character else None, p) for p in view.prompts()]
        if self.binding.group is None:
            return owed
        if any(sheet and self.holds(sheet.id) for sheet, _ in owed):
            return [(sheet, prompt) for sheet, prompt in owed if sheet and self.holds(sheet.id)]
        return [(None, prompt) for sheet, prompt in owed if not sheet and not self.is_over]

    def speaker(self, seat: Seat) -> Sheet | None:
        """Who speaks when this seat gives no name: whoever of theirs is due, or their only one."""
        view = self.table.view(seat)
        due = (sheet for sheet, _ in self.owed(view) if sheet and belongs(sheet, seat))
        own = [sheet for sheet in self.cast(view) if belongs(sheet, seat)]
        return next(due, own[0] if len(own) == 1 else None)


def belongs(sheet: Sheet, seat: Seat) -> bool:
    """A GM may speak for anyone, but their own characters are those with no player."""
    return seat.plays(sheet) and (seat.role != "gm" or sheet.player is None)
