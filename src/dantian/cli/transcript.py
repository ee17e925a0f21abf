"""`dantian transcript`: a stored campaign as text to read or to post."""

import sys
from typing import Annotated

import typer

from dantian.cli.store import Db, open_store
from dantian.core.seats import GM, SPECTATOR
from dantian.posts.write.markup import Format


def transcript(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The campaign.")],
    style: Annotated[
        Format, typer.Option("--format", metavar="STYLE", help="plain, markdown or bbcode.")
    ] = Format.PLAIN,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Include what is hidden from the players.")
    ] = False,
    state: Annotated[
        bool, typer.Option("--state", help="Only how things stand, to paste into a post.")
    ] = False,
    db: Db = None,
) -> None:
    """Print a campaign as a readable transcript, with its narration and without its secrets."""
    from dantian.posts import blocks

    seat = GM if secrets else SPECTATOR
    with open_store(db) as store:
        campaign = store.open(name)
        table = campaign.table()
        if state:
            print(blocks.state_block(table.view(seat), style))
        else:
            sys.stdout.write(blocks.transcript(table, seat, style, campaign.name))
