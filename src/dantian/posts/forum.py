"""Playing on a forum. The thread is the record, and each player's campaign follows it.

The others' posts are pasted in. One's own lines are played at the table, and then copied out.
"""

from collections.abc import Iterator

from pydantic import BaseModel, ValidationError

from dantian.campaigns import Campaign, Campaigns, InvalidError
from dantian.core.refusal import NotPermitted, Refusal
from dantian.core.seats import GM, Seat
from dantian.posts import saving
from dantian.posts.audit import Options
from dantian.posts.blocks import post_block, ruling_block
from dantian.posts.read import numbered
from dantian.posts.write.evidence import SECRET
from dantian.posts.write.markup import Format, escape, stacked
from dantian.table.commands.talk import OutOfCharacter
from dantian.table.commands.whole_lines import UNDO, Undo
from dantian.table.table import Table

_NOTE = "forum"


class Following(BaseModel):
    id: str = ""
    """Of the character who is played here."""
    character: str = ""
    """Their name, as it is now."""
    opened: bool = True
    """Whether the thread began here, which makes this player its GM."""
    shared: int = 0
    """The last line that is in the thread."""
    before_copy: int | None = None
    """If the thread ends with a post from here, the last line before it."""
    serial: int = 0
    """The number that the last post from here was given."""


def following(campaign: Campaign) -> Following | None:
    """None for a campaign that is not played on a forum. A note may have been edited by hand."""
    try:
        note = Following.model_validate(campaign.notes.get(_NOTE))
    except ValidationError:
        return None
    sheet = campaign.table().view().state.cast.get(note.id)
    note.character = sheet.name if sheet else ""
    return note


def begin(campaigns: Campaigns, thread: bytes, options: Options) -> tuple[saving.Kept, str | None]:
    """Makes a campaign of someone else's thread, and gives its id if that could be done."""
    name = campaigns.unused_name("Forum thread")
    kept = saving.keep(campaigns, name, thread, options, accept=True)
    made = next((summary for summary in campaigns.list() if summary.name == name), None)
    if made:
        note = Following(opened=False, shared=made.version)
        campaigns.by_id(made.id).notes.put(_NOTE, note.model_dump())
    return kept, made and made.id


def pick(campaign: Campaign, character: str) -> None:
    note = following(campaign) or Following()
    note.id = campaign.table().view().named(character).id
    campaign.notes.put(_NOTE, note.model_dump())


def paste(campaigns: Campaigns, campaign: Campaign, posts: bytes, *, accept: bool) -> saving.Kept:
    """Takes in the new posts, with or without older ones before them."""
    note = following(campaign) or Following()
    if unposted(campaign.table(), note):
        raise InvalidError("Your own lines are not in the thread yet. Copy and post them, or undo.")
    kept = saving.keep(campaigns, campaign.name, posts, Options(), accept=accept, own=note.id)
    if kept.stored:
        note.shared, note.before_copy = campaign.table().version, None
        campaign.notes.put(_NOTE, note.model_dump())
    return kept


def guard_undo(
    campaign: Campaign, table: Table, line: str, seat: Seat, speaker: str | None
) -> None:
    """Nothing brings back a line that was undone, and a paste would pass over it as known."""
    try:
        is_undo = table.read(line, seat, speaker=speaker).commands == (Undo(),)
    except Refusal:  # it may be the repeat of a request, whose names are gone
        return
    if not (is_undo and (note := following(campaign))):
        return
    for number in table.preview(Undo.verb, seat).undoes[:1]:
        target = next(table.records(GM, after=number - 1, limit=1))
        if number <= note.shared and target.speaker != note.id:
            raise NotPermitted(UNDO, "Line {} came from the thread.", str(number)).hint(
                "Its author can mend their post. Or tap its number, and veto it."
            )


def unposted(table: Table, note: Following) -> bool:
    return any(_blocks(table, note.shared, Format.PLAIN, note.character))


def copy(campaign: Campaign, style: Format) -> str:
    """The lines that are not in the thread yet, as one post. With none, it is the last again."""
    with campaign.batch() as batch:
        note, table = following(campaign) or Following(), batch.table()
        if is_new := unposted(table, note):
            note.before_copy, note.shared = note.shared, table.version
            note.serial = saving.next_serial(batch)
        if note.before_copy is None:
            raise InvalidError("There is nothing to post yet. Make a move, or write something.")
        start, end = numbered.marks(note.serial, escape(note.character, style))
        blocks = _blocks(table, note.before_copy, style, note.character)
        post = stacked([f"[[ {start} ]]", *blocks, f"[[ {end} ]]"], style)
        if f"[[ {SECRET}" in post:
            raise InvalidError(
                "A thread cannot carry hidden figures, so nobody could answer. "
                "Undo the hiding, or unmask."
            )
        if is_new:
            saving.remember(batch, post, is_opener=note.opened)
            batch.notes.put(_NOTE, note.model_dump())
    return post


def withdraw(campaign: Campaign) -> None:
    """The last copy was never posted, so its lines go into the next."""
    with campaign.batch() as batch:
        note = following(campaign) or Following()
        if note.before_copy is not None:
            note.shared, note.before_copy = note.before_copy, None
            saving.forget_last(batch)
            batch.notes.put(_NOTE, note.model_dump())


def _blocks(table: Table, after: int, style: Format, character: str) -> Iterator[str]:
    """A line that was taken back before anyone saw it is left out, unless it rolled dice."""
    records = list(table.records(GM, after=after))
    unseen = {r.number for r in records if r.ruling.undone and r.kind == "line" and not r.dice}
    for record in records:
        is_moot = record.kind == "undo" and record.target in unseen
        is_vetoed = any(r.kind != "undo" and record.number in r.undoes for r in records)
        is_left_out = is_moot or (record.number in unseen and not is_vetoed) or record.ruling.edits
        if is_left_out or not (block := post_block(table, record.number, style)):
            continue
        is_table_talk = record.ruling.voice == OutOfCharacter.verb and character
        # Each player has the GM's seat of their own campaign, which means nothing on the forum.
        yield (
            ruling_block(record.ruling._replace(seat=character), style) if is_table_talk else block
        )
