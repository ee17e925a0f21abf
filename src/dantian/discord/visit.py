"""One interaction: who asks, where, and what they are told. All that takes a visit may block."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dantian.campaigns import Campaign, Campaigns
from dantian.core.seats import Seat
from dantian.discord.bindings import Binding, Bindings
from dantian.discord.channel_table import Stage
from dantian.discord.messages import CannotError, Message
from dantian.discord.user_seats import Seating, User


class Reply(NamedTuple):
    """A private answer."""

    message: Message
    changed: bool = False
    """The channel should now be brought up to date."""
    public: bool = False
    """The channel will show all of it, so it is needed only if that fails."""


@dataclass
class Visit:
    store: Campaigns
    seating: Seating
    bindings: Bindings
    id: int
    channel: int
    user: User
    manages: bool
    """Whether Discord lets them manage this channel."""

    @property
    def request(self) -> str:
        return f"discord {self.id}"

    @cached_property
    def binding(self) -> Binding:
        binding = self.bindings.get(self.channel)
        if binding is None:
            raise CannotError(
                "No campaign is played here. A GM starts one with `/table new`, "
                "or brings one with `/table open`."
            )
        return binding

    @cached_property
    def campaign(self) -> Campaign:
        return self.store.by_id(self.binding.campaign)

    @cached_property
    def seat(self) -> Seat:
        return self.seating.seat(self.campaign, self.user.id)

    def require_gm(self) -> None:
        if self.seat.role != "gm":
            raise CannotError("Only a GM of this campaign can do that.")

    def stage(self) -> Stage:
        return Stage(self.campaign, self.campaign.table(), self.binding)
