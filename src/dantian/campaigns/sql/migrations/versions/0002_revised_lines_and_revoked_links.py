"""Entries can hold lines that were refereed again, and talk. A revoked invitation is remembered."""

from alembic import op
from sqlalchemy import Column, Text, text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Old entries stay as they are."""
    op.add_column("invitations", Column("revoked", Text))
    op.drop_index("entries_that_rewind")
    op.alter_column("entries", "rewinds", new_column_name="landmark")
    marked = text("landmark IS NOT NULL")
    op.create_index(
        "entries_that_are_landmarks",
        "entries",
        ["campaign", "number", "landmark"],
        sqlite_where=marked,
        postgresql_where=marked,
    )
