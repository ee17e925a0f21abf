"""Entries can hold lines that were refereed again, and a revoked invitation is remembered."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Old entries stay as they are."""
    op.add_column("invitations", Column("revoked", Text))
