"""Opening a table in a channel, and running it.

To have the bot in one's server gives no right to the campaigns in its database. A user reaches one
only by starting it, by an invitation, or in a channel where its GM has opened it.
"""

from dantian.campaigns import Campaign
from dantian.core.names import key
from dantian.core.seats import SPECTATOR, Role
from dantian.discord.bindings import Binding
from dantian.discord.messages import CannotError, Message, mention, safe
from dantian.discord.news import hours
from dantian.discord.turns import time_limit
from dantian.discord.user_seats import User
from dantian.discord.visit import Reply, Visit
from dantian.language.cursor import quote

_TAKEN = "A campaign is played here already. Use another channel, or `/table close` first."
_ROLES: dict[Role, str] = {"gm": "a GM", "player": "a player", "spectator": "a spectator"}


def new(visit: Visit, name: str, game: str) -> Reply:
    _require_free(visit)
    campaign = visit.store.create(name, game)
    visit.seating.give(campaign, visit.user, "gm")
    return _bind(visit, campaign, None)


def open_(visit: Visit, campaign: str, bout: str) -> Reply:
    """`campaign` is one that the user runs, or a GM's invitation."""
    _require_free(visit)
    found = own_campaign(visit, campaign)
    if found is None:
        invitation = visit.seating.invitation(campaign)
        if invitation is None or invitation.seat.role != "gm":
            raise CannotError(
                "You run no campaign of that name, and it is not a GM's invitation. "
                "Pick one from the list, or paste a GM's invitation from the web table."
            )
        visit.seating.accept(invitation, visit.user.id)
        found = visit.store.by_id(invitation.campaign)
    return _bind(visit, found, _group(found, bout) if bout else None)


def own_campaign(visit: Visit, name: str) -> Campaign | None:
    return next((c for c in visit.seating.run_by(visit.user.id) if key(c.name) == key(name)), None)


def groups(campaign: Campaign) -> list[str]:
    return list(campaign.game.groups(campaign.table().view(SPECTATOR).state))


def close(visit: Visit) -> Reply:
    if not visit.manages:
        visit.require_gm()
    text = f"{safe(visit.campaign.name)} is kept, and `/table open` brings it back."
    visit.bindings.remove(visit.channel)
    return _done(f"This channel is free. {text}")


def deadline(visit: Visit, allowed: float) -> Reply:
    visit.require_gm()
    visit.campaign.play(time_limit(allowed), visit.seat, request=visit.request)
    if not allowed:
        return _done("Turns have no deadline.")
    return _done(f"A turn has {hours(allowed)}. The player is warned first.")


def seat(visit: Visit, user: User, role: Role, character: str) -> Reply:
    visit.require_gm()
    if user.id == visit.user.id and role != "gm":
        raise CannotError("You cannot give up your own seat as GM. Ask another GM to do it.")
    if character and role != "player":
        raise CannotError("Only a player's seat has characters. A GM speaks for them all.")
    given = visit.seating.give(visit.campaign, user, role)
    text = f"{mention(user.id)} is {_ROLES[role]}, in the seat {safe(given.name)}."
    if character:
        line = f"assign {quote(character, always=True)} to {quote(given.name, always=True)}"
        ruling = visit.campaign.play(line, visit.seat, request=visit.request)
        text += "".join(f" {safe(paragraph.text)}" for paragraph in ruling.paragraphs)
    return _done(text)


def sit(visit: Visit, pasted: str) -> Reply:
    """Takes the seat of an invitation, so that a player is the same here and on the web."""
    invitation = visit.seating.invitation(pasted)
    if invitation is None:
        raise CannotError("That is not an invitation, or it has been revoked. Ask the GM for one.")
    campaign, role = visit.store.by_id(invitation.campaign), invitation.seat.role
    if role != "gm" and visit.seating.seat(campaign, visit.user.id).role == "gm":
        raise CannotError("You are a GM of that campaign, and this invitation would end that.")
    visit.seating.accept(invitation, visit.user.id)
    return _done(f"You are {_ROLES[role]} of {safe(campaign.name)}.")


def _require_free(visit: Visit) -> None:
    if not visit.manages:
        raise CannotError(
            "Opening a table takes the Manage Channels permission. In a thread, it is enough to "
            "have started it or to have Manage Threads."
        )
    if visit.bindings.get(visit.channel):
        raise CannotError(_TAKEN)


def _group(campaign: Campaign, wanted: str) -> str:
    running = groups(campaign)
    for name in running:
        if key(wanted) in (key(name), *key(name).split()[-1:]):
            return name
    way_out = f"Pick one of: {safe(', '.join(running))}." if running else "None is running."
    raise CannotError(f"There is no such bout. {way_out} Leave it out for the whole campaign.")


def _bind(visit: Visit, campaign: Campaign, group: str | None) -> Reply:
    version = campaign.table().version
    start = version if version > 1 else 0  # an audit of the channel needs the `game` line
    binding = Binding(id=visit.id, campaign=campaign.id, start=start, group=group)
    if not visit.bindings.add(visit.channel, binding):
        raise CannotError(_TAKEN)
    what = safe(f"{group} of {campaign.name}" if group else campaign.name)
    return _done(f"This channel plays {what}, and you are its GM. Players come in with `/join`.")


def _done(text: str) -> Reply:
    return Reply(Message(text), changed=True)
