"""Opening the store from the command line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from dantian.cli.inputs import REFUSED, fail
from dantian.core.refusal import Refusal

if TYPE_CHECKING:
    from dantian.campaigns import Campaigns

Db = Annotated[
    str | None,
    typer.Option(
        metavar="PATH|URL",
        help="The database. Without it: DANTIAN_DB, or a file in your data folder.",
        show_default=False,
    ),
]


@contextmanager
def open_store(db: str | None) -> Iterator[Campaigns]:
    """The store, for a command that ends with a message if it fails."""
    from dantian.campaigns import Campaigns, StoreError

    try:
        with Campaigns(db) as store:
            yield store
    except StoreError as error:
        fail(str(error))
    except Refusal as refusal:
        fail(str(refusal), REFUSED)
