"""Opening the store from the command line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli.inputs import fail, refusal_ends

if TYPE_CHECKING:
    from dantian.campaigns import Campaigns

Db = Annotated[
    str | None,
    typer.Option(metavar="PATH|URL", help="The database: by default DANTIAN_DB, or your own file."),
]


@contextmanager
def open_store(db: str | None) -> Iterator[Campaigns]:
    """The store, for a command that ends with a message if it fails."""
    from dantian.campaigns import Campaigns, StoreError

    try:
        with Campaigns(db) as store, refusal_ends():
            yield store
    except StoreError as error:
        fail(str(error))
