"""Entries can hold lines that were refereed again, which format 1 cannot read."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Old entries stay as they are."""
