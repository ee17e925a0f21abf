"""The commands that look after stored campaigns."""

import json
import os
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli.inputs import REFUSED, fail, read_bytes, read_text, refusal_ends
from dantian.cli.output import choose_screen, show
from dantian.cli.run import AsJson
from dantian.cli.saving import Output, deliver
from dantian.cli.store import Db, open_store
from dantian.core.names import key
from dantian.core.panels import Grid, Panel
from dantian.core.seats import GM, SPECTATOR, Seat
from dantian.core.sentences import counted
from dantian.language.text import printable
from dantian.posts.write.markup import Format

if TYPE_CHECKING:
    from dantian.campaigns import Campaign

_EXPORT_BYTES = 1_000_000_000  # above the usual limit, so that a long campaign can come back

Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign.")]
Player = Annotated[
    str | None, typer.Option(metavar="SEAT", help="Only what this player's seat may see.")
]
Spectator = Annotated[bool, typer.Option("--spectator", help="Only what everyone may see.")]
Secrets = Annotated[
    bool, typer.Option("--secrets", help="Include what is hidden from the players.")
]


def list_(as_json: AsJson = False, db: Db = None) -> None:
    """List your campaigns, the last played first."""
    with open_store(db) as store:
        summaries = store.list()
    if as_json:
        for summary in summaries:
            print(json.dumps(summary._asdict() | {"updated": summary.updated.isoformat()}))
    elif summaries:
        rows = tuple(
            (s.name, s.game, f"{s.version:,}", f"{s.updated.astimezone():%Y-%m-%d %H:%M}")
            for s in summaries
        )
        grid = Grid("", ("Name", "Game", "Lines", "Last played"), rows)
        show(Panel("Campaigns", (grid,), store.place))
    else:
        print(f"There are no campaigns in {store.place}. Start one with: dantian play NAME")


def log(
    name: Name,
    last: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Only the last N lines.")
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Go on to print new lines, until Ctrl-C.")
    ] = False,
    player: Player = None,
    spectator: Spectator = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Print a campaign's lines and rulings. Undone lines are marked."""
    screen, stop = choose_screen(as_json=as_json), Event()
    if not follow:
        stop.set()
    with open_store(db) as store:
        campaign = store.open(name)
        after = 0 if last is None else max(0, campaign.table().version - last)
        for ruling in campaign.follow(after, _seat(campaign, player, spectator), stop=stop):
            screen.logged(ruling)
            sys.stdout.flush()


def transcript(
    name: Name,
    style: Annotated[
        Format, typer.Option("--format", metavar="STYLE", help="plain, markdown or bbcode.")
    ] = Format.PLAIN,
    secrets: Secrets = False,
    state: Annotated[
        bool, typer.Option("--state", help="Only how things stand, to paste into a post.")
    ] = False,
    output: Output = None,
    db: Db = None,
) -> None:
    """Print a campaign as a readable transcript, with its narration and without its secrets."""
    from dantian.posts import blocks

    seat = GM if secrets else SPECTATOR
    with open_store(db) as store:
        campaign = store.open(name)
        table = campaign.table()
        if state:
            text = blocks.state_block(table.view(seat), style) + "\n"
        else:
            text = blocks.transcript(table, seat, style, campaign.name)
        deliver(text.encode(errors="replace"), output, store.place)


def story(
    name: Name,
    secrets: Secrets = False,
    output: Output = None,
    db: Db = None,
) -> None:
    """Write a campaign's story as one web page, with its portraits, to keep or to print."""
    from dantian.pages.reading import one_file

    with open_store(db) as store:
        text = one_file(store.open(name), GM if secrets else SPECTATOR)
        deliver(text.encode(errors="replace"), output, store.place)


def rename(
    name: Name,
    new_name: Annotated[str, typer.Argument(metavar="NEW_NAME", help="Its new name.")],
    db: Db = None,
) -> None:
    """Give a campaign another name. Its invitations still work."""
    with open_store(db) as store:
        campaign = store.open(name)
        _say(f'"{campaign.name}" is now called "{store.rename(campaign, new_name).name}".')


def delete(
    name: Name,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    db: Db = None,
) -> None:
    """Delete a campaign for good. It asks first."""
    with open_store(db) as store:
        campaign = store.open(name)
        lines = counted(store.versions().get(campaign.id, 0), "line")
        if not (yes or _agrees(f'Delete "{campaign.name}" and its {lines} for good?')):
            fail("Nothing was deleted. Answer yes, or add --yes.", REFUSED)
        store.delete(campaign)
        _say(f'"{campaign.name}" is deleted.')


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A folder, or a new file such as copy.db.")
    ] = None,
    db: Db = None,
) -> None:
    """Copy every campaign to one new file. It is safe while people play."""
    path = file or Path()
    if not path.suffix:  # a folder is meant, though it may not be there yet
        with suppress(OSError):  # the backup says why it cannot write there
            path.mkdir(parents=True, exist_ok=True)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where this says no
        path /= f"dantian-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    with open_store(db) as store:
        store.backup(path)
        count = counted(len(store.versions()), "campaign")
    _say(f'Copied {count} to {path}. To look inside: dantian list --db "{path}"')


def export(
    name: Name,
    player: Player = None,
    spectator: Spectator = False,
    output: Output = None,
    db: Db = None,
) -> None:
    """Print a campaign as one JSON file, which import reads back."""
    with open_store(db) as store:
        campaign = store.open(name)
        text = campaign.export(_seat(campaign, player, spectator))
        deliver(text.encode(), output, store.place)


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An export, or - for standard input.")
    ],
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Its name here, if not its own.")
    ] = None,
    db: Db = None,
) -> None:
    """Make a new campaign from an export. It never overwrites one."""
    text = read_text(file, _EXPORT_BYTES)  # its peak of memory has passed before the store loads
    from dantian.campaigns import NameTakenError

    with open_store(db) as store:
        try:
            campaign = store.import_campaign(text, name)
        except NameTakenError as error:
            fail(f"{error} Add: --as NAME")
        _say(f'Imported "{campaign.name}", with {counted(campaign.table().version, "line")}.')


def roster(
    name: Name,
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="Characters to add, as CSV, TSV or xlsx.")
    ] = None,
    player: Player = None,
    spectator: Spectator = False,
    output: Output = None,
    db: Db = None,
) -> None:
    """Add characters from a spreadsheet, or with no file, print them as CSV."""
    if file is not None and output is not None:
        fail("Give a FILE to read or --output to write, not both.")
    if output and str(output).lower().endswith((".xlsx", ".xls", ".ods")):
        fail("A roster is written as CSV, which any spreadsheet opens. Name it .csv.")
    with open_store(db) as store, refusal_ends("{}: {}\nNobody was added.", file):
        campaign = store.open(name)
        seat = _seat(campaign, player, spectator)
        if file is None:
            deliver(campaign.roster_csv(seat), output, store.place)
        else:
            choose_screen().ruling(campaign.import_roster(read_bytes(file), seat))


def pack(
    name: Name,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The pack, in TOML.")],
    db: Db = None,
) -> None:
    """Store house rules and techniques from a file in a campaign."""
    with open_store(db) as store, refusal_ends("{}: {}", file):
        choose_screen().ruling(store.open(name).load_pack(read_text(file)))


def _seat(campaign: "Campaign", player: str | None, spectator: bool) -> Seat:
    if player is None:
        return SPECTATOR if spectator else GM
    if spectator:
        fail("Give --player or --spectator, not both.")
    seats = sorted({sheet.player for sheet in campaign.table().state.cast.values() if sheet.player})
    fitting = [seat for seat in seats if key(seat) == key(player)]
    if not fitting:
        fail(
            f'No character is played by "{player}". The players are: {", ".join(seats) or "none"}.'
        )
    return Seat("player", player if player in fitting else fitting[0])


def _agrees(question: str) -> bool:
    try:
        return typer.confirm(printable(question))
    except typer.Abort:
        return False


def _say(text: str) -> None:
    print(printable(text))
